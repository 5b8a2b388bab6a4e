"""Wires an explorer's controls to its picture."""

from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from confmat_lib.display.language import _
from confmat_lib.explore.engine import Explorer
from confmat_lib.explore.engine.frame import Frame
from confmat_lib.explore.engine.live import Stage, wake
from confmat_lib.explore.view import settings
from confmat_lib.explore.view.controls import widgets_for
from confmat_lib.explore.view.painting import paint
from confmat_lib.explore.view.still import still
from confmat_lib.memory import kernel
from confmat_lib.plots.images import SHARPNESS, png_base64


class Dressing(anywidget.AnyWidget):
    """Styles the box that it is put in, and gives it what ipywidgets cannot."""

    _esm = kernel.source(Path(__file__).with_name("controls.js"))
    _css = kernel.source(Path(__file__).with_name("dressing.css"))
    css = traitlets.Unicode().tag(sync=True)
    wake = traitlets.Unicode().tag(sync=True)


class DressedBox(ipywidgets.VBox):  # type: ignore[misc]
    _ipython_display_ = None  # or ipywidgets 7 would show the widget without the rest of its bundle

    def __init__(self, rows: list[Any], css: str = "", **traits: Any) -> None:
        super().__init__([Dressing(css=css, wake=wake()), *rows], **traits)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Made from anywidget's, whose metadata has Colab load a manager that can show it."""
        bundle, metadata = self.children[0]._repr_mimebundle_(**options)
        view = bundle[kernel.WIDGET] | {"model_id": self.model_id}
        return {"text/plain": repr(self), kernel.WIDGET: view}, metadata


class ExplorerWidget(DressedBox):
    def __init__(self, explorer: Explorer, remembered_as: str = "") -> None:
        self.draw, self.main_slider = explorer.draw, explorer.main_slider
        self.controls = {control.name: control for control in explorer.controls}
        self.inputs = widgets_for(explorer.controls)
        self._name = remembered_as
        self._painting = paint(explorer.backdrop) if explorer.backdrop else None
        self.stage = Stage(self._painting[0] if self._painting else None)
        self.picture = ipywidgets.HTML()
        columns = "repeat(auto-fit, minmax(min(370px, 100%), 1fr))"
        panel = ipywidgets.GridBox(
            [*self.inputs.values()], layout={"grid_template_columns": columns}
        )
        self.reset = ipywidgets.Button(description=_("Reset"), layout={"width": "auto"})
        self.reset.add_class("confmat-reset").on_click(self._reset)
        rows = [panel, self.picture, self.reset]
        super().__init__(rows, self.stage.css, _dom_classes=["confmat"])
        for name, position in (settings.last(self._name) if self._name else {}).items():
            if name in self.controls and position in range(len(self.controls[name].values)):
                self.inputs[name].value = self.controls[name].values[position]
        for widget in self.inputs.values():
            widget.observe(self._moved, "value")
        self.picture.value = self.html_at()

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

    def _moved(self, _change: object) -> None:
        self.picture.value = self.html_at()
        if self._name:
            values = self._values().items()
            settings.keep(self._name, {n: self.controls[n].values.index(v) for n, v in values})

    def _reset(self, _button: object) -> None:
        for name, widget in self.inputs.items():
            widget.value = self.controls[name].start

    def __repr__(self) -> str:
        return f"{self.settings()}\n{self.frame}"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, a picture for readers with no kernel, and the numbers for nbval."""
        frame = self.frame
        image = still(frame, self._painting, self.settings())
        bundle, metadata = super()._repr_mimebundle_(**options)
        look = {"width": image.width // SHARPNESS, "alt": frame.says}
        metadata |= {"image/png": look} | kernel.marked(explorer=self._name)
        return bundle | {"image/png": png_base64(image)}, metadata
