"""From a key press to the painted frame in real JupyterLab, for every explorer and the baseline."""

import random
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Locator

from confmat_lib import explore
from tools import browser
from tools.bench.timing import interleaved, row, table, verdict, written

BASELINE = (
    "from tools.bench.baseline import three_panels\nfrom confmat_lib import explore\nthree_panels()"
)
_BLOCKS, _STEPS = 4, 6
_IS_AT = """(slider, end) => (slider.ariaValueNow ?? slider.value) ===
  (slider.getAttribute(`aria-value${end}`) ?? (slider[end] || '0'))"""

# Resolves with the milliseconds from the next key press to the end of the first frame that shows
# a new picture. The posted message is delivered after that frame's layout and paint.
_WATCH = """cell => {
  const picture = () => {
    const image = cell.querySelector('.jp-OutputArea img');
    if (image) return image.complete && image.naturalWidth ? image.src : null;
    return cell.querySelector('.confmat-stage');
  };
  const before = picture();
  let pressed;
  addEventListener('keydown', event => pressed = event.timeStamp, {capture: true, once: true});
  window.step = new Promise(done => (function frame() {
    const now = picture();
    if (!now || now === before) return requestAnimationFrame(frame);
    const channel = new MessageChannel();
    channel.port1.onmessage = () => done(performance.now() - pressed);
    channel.port2.postMessage(0);
  })());
}"""


def main() -> None:
    names = explore.__all__
    in_kernel = {name: _kernel_step(name) for name in names}
    table("Slider steps", "Explorer", "In the kernel", "Key to frame", "Baseline", "We are")
    ratios = []
    with (
        tempfile.TemporaryDirectory() as home,
        browser.server_in(Path(home)) as server,
        browser.chromium() as chromium,
    ):
        # Four to a notebook, as in a lesson, each with a baseline of its own to take turns with.
        for start in range(0, len(names), 4):
            with browser.lab_in(chromium, server) as lab:
                group = names[start : start + 4]
                baseline, *ours = _measure(lab, group, f"bench{start}.ipynb")
            for name, seconds in zip(group, ours, strict=True):
                ratios.append(baseline / seconds)
                row(
                    name,
                    written(in_kernel[name]),
                    written(seconds),
                    written(baseline),
                    verdict(ratios[-1], None)[0],
                )
    table("Slider targets", "Explorer", "We are", "Target")
    row("median", *verdict(statistics.median(ratios), 6))
    row("slowest", *verdict(min(ratios), 4))


def _kernel_step(name: str) -> float:
    widget = getattr(explore, name)()
    widget = getattr(widget, "explorer", widget)
    control = next(iter(widget.controls.values()))
    values = iter(list(control.values) * 10_000)
    return interleaved({name: lambda: setattr(widget.inputs[control.name], "value", next(values))})[
        name
    ]


def _measure(lab: browser.Lab, names: list[str], notebook: str) -> list[float]:
    lab.run(notebook, [BASELINE, *(f"explore.{name}()" for name in names)])
    lab.page.locator(".confmat-stage").nth(len(names) - 1).wait_for()
    cells = lab.page.locator(".jp-CodeCell").all()[: len(names) + 1]
    return median_steps(cells)


def median_steps(cells: list[Locator]) -> list[float]:
    """In seconds. The cells take turns, and may be in JupyterLab or on the site."""
    times: list[list[float]] = [[] for _cell in cells]
    for block in range(_BLOCKS + 1):
        for cell, own in zip(cells, times, strict=True):
            cell.page.bring_to_front()
            browser.scroll_to(cell)
            taken = [_step(cell, step) for step in range(_STEPS)]
            if block:  # the first is a warm-up
                own += taken
    return [statistics.median(own) / 1000 for own in times]


def _step(cell: Locator, step: int) -> float:
    handle = cell.locator(".noUi-handle, [type=range]").first
    if handle.count():
        at_start, at_end = (handle.evaluate(_IS_AT, end) for end in ("min", "max"))
        key = "ArrowLeft" if at_end or (step % 2 and not at_start) else "ArrowRight"
    else:
        unchosen = ".widget-toggle-button:not(.mod-active), [type=radio]:not(:checked)"
        handle, key = cell.locator(unchosen).first, "Space"
    handle.focus()
    cell.page.wait_for_timeout(
        80 + random.uniform(0, 17)
    )  # so as not to lock on to the frame clock
    cell.evaluate(_WATCH)
    cell.page.keyboard.press(key)
    return float(cell.page.evaluate("window.step"))
