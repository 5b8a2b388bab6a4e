"""An explorer's controls as ipywidgets."""

from collections.abc import Sequence
from typing import Any

import ipywidgets
import traitlets

from confmat_lib.display import formats
from confmat_lib.explore.engine.controls import Control, Slider


class _SelectionSlider(ipywidgets.SelectionSlider):  # type: ignore[misc]
    # Colab's page may send 2.9999999999999996 as it is drawn, before controls.js has mended it.
    index = traitlets.Int().tag(sync=True, from_json=lambda index, _widget: round(index))


def widgets_for(controls: Sequence[Control]) -> dict[str, Any]:
    # One width for all the sliders' labels, so that their tracks line up.
    longest = max((formats.width(c.label) for c in controls if isinstance(c, Slider)), default=0)
    room = f"{0.56 * longest + 0.5:.1f}em"
    return {c.name: _slider(c, room) if isinstance(c, Slider) else _buttons(c) for c in controls}


def _slider(control: Control, label_width: str) -> Any:
    values, shared = control.values, {**_shared(control, label_width), "layout": {"width": "auto"}}
    if isinstance(values, range) and values.step == 1 and control.show is str:
        # This kind also lets the reader type a number over its readout.
        return ipywidgets.IntSlider(min=values[0], max=values[-1], **shared)
    # By identity first, so that a NaN among the values can be chosen.
    shared["equals"] = lambda a, b: a is b or a == b
    return _SelectionSlider(options=_options(control), **shared)


def _buttons(control: Control) -> Any:
    buttons = ipywidgets.ToggleButtons(options=_options(control), **_shared(control, "max-content"))
    buttons.style.button_width = "auto"
    return buttons.add_class("confmat-choice")


def _shared(control: Control, label_width: str) -> dict[str, Any]:
    style = {"description_width": label_width}
    return {"value": control.start, "description": control.label, "style": style}


def _options(control: Control) -> list[tuple[str, Any]]:
    return [(control.show(value), value) for value in control.values]
