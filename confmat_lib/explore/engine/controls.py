"""An explorer's controls. Each has a finite list of values, so every setting can be tested."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets

from confmat_lib.display import formats


@dataclass(frozen=True)
class Control:
    name: str  # of the keyword that the explorer's function takes
    label: str
    values: Sequence[Any]
    start: Any
    show: Callable[[Any], str] = str

    def widget(self, label_width: str) -> Any:
        raise NotImplementedError

    def _shared(self, label_width: str) -> dict[str, Any]:
        style = {"description_width": label_width}
        return {"value": self.start, "description": self.label, "style": style}

    def _options(self) -> list[tuple[str, Any]]:
        return [(self.show(value), value) for value in self.values]


class Slider(Control):
    def widget(self, label_width: str) -> Any:
        shared = {**self._shared(label_width), "layout": {"width": "auto"}}
        if isinstance(self.values, range) and self.values.step == 1 and self.show is str:
            # This kind also lets the reader type a number over its readout.
            return ipywidgets.IntSlider(min=self.values[0], max=self.values[-1], **shared)
        # By identity first, so that a NaN among the values can be chosen.
        shared["equals"] = lambda a, b: a is b or a == b
        return ipywidgets.SelectionSlider(options=self._options(), **shared)


class Choice(Control):
    def widget(self, label_width: str) -> Any:
        buttons = ipywidgets.ToggleButtons(options=self._options(), **self._shared("max-content"))
        buttons.style.button_width = "auto"
        return buttons.add_class("confmat-choice")


def label_width(controls: Sequence[Control]) -> str:
    """One width for all the sliders' labels, so that their tracks line up."""
    widths = [formats.width(c.label) for c in controls if isinstance(c, Slider)]
    return f"{0.56 * max(widths, default=0) + 0.5:.1f}em"
