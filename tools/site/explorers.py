"""An explorer as HTML: its controls, what Python needs to draw it, and some frames until then."""

import json
from functools import cache
from html import escape
from typing import Any

from confmat_lib.display import formats
from confmat_lib.display.language import _, current_language
from confmat_lib.explore.engine import Explorer, Slider
from confmat_lib.explore.engine.controls import Control
from confmat_lib.explore.engine.live import Stage
from confmat_lib.explore.view.painting import paint
from confmat_lib.page.explorers import packed, recipe_for

_MOST_STOPS, _MOST_BYTES = 101, {"wide": 500_000, "narrow": 150_000}


def explorer_html(name: str) -> str:
    return _explorer_html(name, current_language())


@cache
def _explorer_html(name: str, _language: str) -> str:
    recipe = recipe_for(name)
    data = recipe.prepare()
    explorer = recipe.build(**data)
    backdrop, main = explorer.backdrop, explorer.main_slider
    stages = {
        layout: Stage(backdrop and paint(backdrop, narrow=layout == "narrow")[0])
        for layout in _MOST_BYTES
    }
    stored = {
        "explorer": packed(name, data, stages),
        "frames": {own: _frames(explorer, stages[own], most) for own, most in _MOST_BYTES.items()},
    }
    controls = "".join(_control(own, own is main) for own in explorer.controls)
    as_json, reset = json.dumps(stored, ensure_ascii=False).replace("</", r"<\/"), _("Reset")
    return (
        f"<style>{''.join(stage.css for stage in stages.values())}</style>"
        f'<form class="confmat" autocomplete="off"><div class="confmat-controls">{controls}</div>'
        f'<div class="picture" tabindex="0">{_html_at(explorer, stages["wide"])}</div>'
        f'<button type="reset">{escape(reset)}</button>'
        f'<script type="application/json">{as_json}</script></form>'
    )


def _control(control: Control, is_main: bool) -> str:
    """Until Python is ready, only the main slider can be moved."""
    label, start = escape(control.label), control.values.index(control.start)
    if isinstance(control, Slider):
        # Room for the longest reading, or the track would shift under a finger.
        room = max(formats.width(control.show(value)) for value in control.values) + 1
        return (
            f'<label><span>{label}</span><input type="range" name="{control.name}" '
            f'max="{len(control.values) - 1}" value="{start}"{"" if is_main else " disabled"}>'
            f'<b aria-hidden="true" style="min-width:{room}ch">'
            f"{escape(control.show(control.start))}</b></label>"
        )
    options = "".join(
        f'<label><input type="radio" name="{control.name}" value="{position}" disabled'
        f"{' checked' * (position == start)}>{escape(control.show(value))}</label>"
        for position, value in enumerate(control.values)
    )
    return f'<div role="radiogroup" aria-label="{label}"><span>{label}</span>{options}</div>'


def _frames(explorer: Explorer, stage: Stage, most_bytes: int) -> list[dict[str, Any]]:
    first, slider = _html_at(explorer, stage), explorer.main_slider
    if slider is None:
        return [{"positions": {}, "readings": {}, "html": first}]
    values, start = slider.values, slider.values.index(slider.start)
    stride = -(-len(values) // min(_MOST_STOPS, most_bytes // len(first)))
    return [
        {
            "positions": {slider.name: stop},
            "readings": {slider.name: slider.show(values[stop])},
            "html": _html_at(explorer, stage, **{slider.name: values[stop]}),
        }
        for stop in sorted({0, *range(start % stride, len(values), stride), len(values) - 1})
    ]


def _html_at(explorer: Explorer, stage: Stage, **changes: Any) -> str:
    return stage.html(explorer.draw(**{c.name: c.start for c in explorer.controls} | changes))
