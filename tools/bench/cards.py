"""From Enter to the painted feedback in real JupyterLab, for a new learner and a long history."""

import random
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Locator

from confmat_lib.memory.record import FILE, Entry, Record
from confmat_lib.practice.catalogue import without_code
from tools import browser
from tools.bench.timing import row, table, written

_TRIES = 15
_WATCH = """card => {
  const status = card.querySelector('[role=status]'), before = status.textContent;
  let pressed;
  addEventListener('keydown', event => pressed = event.timeStamp, {capture: true, once: true});
  window.step = new Promise(done => (function frame() {
    if (status.textContent === before) return requestAnimationFrame(frame);
    const channel = new MessageChannel();
    channel.port1.onmessage = () => done(performance.now() - pressed);
    channel.port2.postMessage(0);
  })());
}"""


def main() -> None:
    table("Checking an answer, in 100 ms", "Steps on record", "Card", "Median", "Slowest")
    cards = {"a number": "lazy-accuracy", "a matrix": "complete-the-matrix"}
    with (
        tempfile.TemporaryDirectory() as home,
        browser.server_in(Path(home)) as server,
        browser.chromium() as chromium,
    ):
        for steps in 0, 10_000:
            with browser.lab_in(chromium, server) as lab:
                _write_history(lab.folder, steps)
                lab.run("01_the_matrix.ipynb")
                lab.cell("practice.progress").get_by_text("Your progress").wait_for()
                lab.wait_for_kernel()
                for kind, name in cards.items():
                    card = lab.cell(name).locator(".confmat-card")
                    times = [_check(card, str(answer)) for answer in range(300, 300 + _TRIES)]
                    row(f"{steps:,}", kind, written(statistics.median(times)), written(max(times)))


def _write_history(folder: Path, steps: int) -> None:
    (folder / FILE).unlink(missing_ok=True)
    record, exercises = Record.beside(folder), without_code()
    for step in range(steps):
        name = exercises[step % len(exercises)].id
        record.add(Entry("answer", name, "review", step, [str(step)], "wrong"))


def _check(card: Locator, answer: str) -> float:
    card.get_by_role("textbox").first.wait_for()
    for box in card.get_by_role("textbox").all():
        box.fill(answer)
    card.page.wait_for_timeout(200 + random.uniform(0, 17))
    card.evaluate(_WATCH)
    card.page.keyboard.press("Enter")
    return float(card.page.evaluate("window.step")) / 1000
