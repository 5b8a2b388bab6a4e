"""Wires an explorer's controls to its picture."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets

from confmat_lib.explore.engine.backdrop import Backdrop
from confmat_lib.explore.engine.controls import Control, label_width
from confmat_lib.explore.engine.frame import Frame
from confmat_lib.explore.engine.live import Stage
from confmat_lib.explore.engine.still import still
from confmat_lib.plots.images import SHARPNESS, png_base64


class Explorer(ipywidgets.VBox):  # type: ignore[misc]
    """`draw` takes each control's value by name, and returns the frame to show."""

    def __init__(
        self,
        controls: Sequence[Control],
        draw: Callable[..., Frame],
        backdrop: Backdrop | None = None,
    ) -> None:
        self.controls = {control.name: control for control in controls}
        self.inputs = {c.name: c.widget(label_width(controls)) for c in controls}
        self.draw, self.backdrop, self.stage = draw, backdrop, Stage(backdrop)
        self.picture = ipywidgets.HTML()
        columns = "repeat(auto-fit, minmax(min(370px, 100%), 1fr))"
        panel = ipywidgets.GridBox(
            [*self.inputs.values()], layout={"grid_template_columns": columns}
        )
        style = ipywidgets.HTML(self.stage.style, layout={"display": "none"})
        super().__init__([style, panel, self.picture], _dom_classes=["confmat"])
        for widget in self.inputs.values():
            widget.observe(self._redraw, "value")
        self._redraw()

    @property
    def frame(self) -> Frame:
        """What is showing now."""
        return self.draw(**{name: widget.value for name, widget in self.inputs.items()})

    def _redraw(self, _change: object = None) -> None:
        self.picture.value = self.stage.html(self.frame)

    def _settings(self) -> str:
        return "  ·  ".join(
            f"{control.label}: {control.show(self.inputs[name].value)}"
            for name, control in self.controls.items()
        )

    def __repr__(self) -> str:
        return f"{self._settings()}\n{self.frame}"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, a picture for readers with no kernel, and the numbers for nbval."""
        frame = self.frame
        image = still(frame, self.backdrop, self._settings())
        bundle = super()._repr_mimebundle_(**options)
        bundle |= {"text/plain": repr(self), "image/png": png_base64(image)}
        return bundle, {"image/png": {"width": image.width // SHARPNESS, "alt": frame.says}}
