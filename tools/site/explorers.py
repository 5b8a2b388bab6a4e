"""An explorer as HTML, with a frame from the engine for each stop of its main slider."""

import json
from html import escape
from typing import Any

from confmat_lib.display.language import _
from confmat_lib.explore.view.widget import ExplorerWidget

_MOST_STOPS, _MOST_BYTES = 101, 600_000


def with_its_slider(widget: Any) -> str:
    """An explorer with no slider gives "", and keeps its still picture."""
    explorer: ExplorerWidget = getattr(widget, "explorer", widget)
    slider = explorer.main_slider
    if slider is None:
        return ""
    values, start = list(slider.values), slider.values.index(slider.start)
    most = min(_MOST_STOPS, _MOST_BYTES // len(explorer.picture.value))
    stride = -(-len(values) // most)
    stops = sorted({0, *range(start % stride, len(values), stride), len(values) - 1})
    frames = [[slider.show(values[i]), explorer.html_at(**{slider.name: values[i]})] for i in stops]
    reading, picture = frames[stops.index(start)]
    fixed = explorer.settings(without=slider.name)
    fixed = fixed and _("Fixed on this page: {settings}").format(settings=fixed)
    stored = json.dumps(frames, ensure_ascii=False).replace("</", r"<\/")
    return (
        f"<style>{explorer.stage.css}</style>"
        f'<div class="confmat"><label><span>{escape(slider.label)}</span>'
        f'<input type="range" max="{len(frames) - 1}" value="{stops.index(start)}">'
        f'<b aria-hidden="true">{escape(reading)}</b></label>'
        f'<div class="fixed">{escape(fixed)}</div><div class="picture" tabindex="0">{picture}</div>'
        f'<script type="application/json">{stored}</script></div>'
    )
