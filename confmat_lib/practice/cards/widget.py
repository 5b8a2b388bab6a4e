"""A card in Jupyter."""

from pathlib import Path
from typing import Any, ClassVar, Protocol
from weakref import WeakSet

import anywidget
import traitlets

from confmat_lib.memory import kernel

_HERE = Path(__file__).parent


class Shown(Protocol):
    call: dict[str, object]
    on_change: Any

    def act(self, action: str, fields: list[str], asked: str) -> None: ...
    def html(self) -> str: ...
    def fallback(self) -> dict[str, str]: ...


class CardWidget(anywidget.AnyWidget):
    _esm = kernel.source(_HERE / "showing.js", _HERE / "card.js")
    _css = kernel.source(_HERE / "card.css")
    _open: ClassVar[WeakSet["CardWidget"]] = WeakSet()
    _ipython_display_ = None  # or ipywidgets 7 would show the widget without the rest of its bundle

    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, card: Shown) -> None:
        super().__init__(html=card.html())
        self._card, card.on_change = card, self._redraw
        self.on_msg(self._pressed)
        self._open.add(self)

    def _redraw(self) -> None:
        self.html = self._card.html()

    def _pressed(self, _widget: object, press: dict[str, Any], _buffers: object) -> None:
        self._card.act(press["action"], press["fields"], press["asked"])
        self._redraw()
        self.send("done")
        # A guess also shows in the card that says what happened.
        for other in self._open - {self}:
            if other._card.call.get("name") == self._card.call.get("name"):
                other._redraw()

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return bundle | self._card.fallback(), metadata | kernel.marked(**self._card.call)
