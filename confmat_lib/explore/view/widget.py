"""Wires an explorer's controls to its picture."""

from html import escape
from pathlib import Path
from typing import Any

import ipywidgets

from confmat_lib.explore.engine import Explorer
from confmat_lib.explore.engine.frame import Frame
from confmat_lib.explore.engine.live import Stage
from confmat_lib.explore.view.controls import widgets_for
from confmat_lib.explore.view.painting import paint
from confmat_lib.explore.view.still import still
from confmat_lib.plots.images import SHARPNESS, png_base64


class ExplorerWidget(ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self, explorer: Explorer) -> None:
        self.draw, self.main_slider = explorer.draw, explorer.main_slider
        self.controls = {control.name: control for control in explorer.controls}
        self.inputs = widgets_for(explorer.controls)
        self._painting = paint(explorer.backdrop) if explorer.backdrop else None
        self.stage = Stage(self._painting[0] if self._painting else None)
        self.picture = ipywidgets.HTML()
        columns = "repeat(auto-fit, minmax(min(370px, 100%), 1fr))"
        panel = ipywidgets.GridBox(
            [*self.inputs.values()], layout={"grid_template_columns": columns}
        )
        script = escape(Path(__file__).with_name("controls.js").read_text(encoding="utf-8"))
        sheet = f'<style onload="{script}">{self.stage.css}</style>'
        style = ipywidgets.HTML(sheet, layout={"display": "none"})
        super().__init__([style, panel, self.picture], _dom_classes=["confmat"])
        for widget in self.inputs.values():
            widget.observe(self._redraw, "value")
        self._redraw()

    @property
    def frame(self) -> Frame:
        """What is showing now."""
        return self.draw(**self._values())

    def html_at(self, **changes: Any) -> str:
        """What would show if these controls were moved."""
        return self.stage.html(self.draw(**self._values() | changes))

    def settings(self, without: str = "") -> str:
        return "  ·  ".join(
            f"{self.controls[name].label}: {self.controls[name].show(value)}"
            for name, value in self._values().items()
            if name != without
        )

    def _values(self) -> dict[str, Any]:
        return {name: widget.value for name, widget in self.inputs.items()}

    def _redraw(self, _change: object = None) -> None:
        self.picture.value = self.html_at()

    def __repr__(self) -> str:
        return f"{self.settings()}\n{self.frame}"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, a picture for readers with no kernel, and the numbers for nbval."""
        frame = self.frame
        image = still(frame, self._painting, self.settings())
        bundle = super()._repr_mimebundle_(**options)
        bundle |= {"text/plain": repr(self), "image/png": png_base64(image)}
        return bundle, {"image/png": {"width": image.width // SHARPNESS, "alt": frame.says}}
