"""The site in Chromium on loopback: a first visit, its size, and a step beside the baseline."""

import gzip
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page

from confmat_lib import workbook
from tools import browser
from tools.bench.sliders import BASELINE, median_steps
from tools.bench.timing import row, table, verdict, written
from tools.site import book
from tools.site.serving import ALL_LIVE, Server, served

_VISITS = 3
_MOST_SECONDS, _MOST_MEGABYTES, _SLOWEST_STEP, _TIMES_AS_FAST = 5, 15, 0.02, 12


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        book.build(site := Path(scratch, "site"))
        pages = [f"notebooks/{lesson.stem}.html" for lesson in workbook.lessons()]
        heaviest = max(pages, key=lambda page: _compressed(site / page))
        with served(site) as host:
            table("A first visit to the site", "Page", "Live after", "The next page", "Compressed")
            for page in "index.html", heaviest:
                _visits(host, page, then=pages[0])
            with (
                browser.server_in(Path(scratch)) as server,
                browser.chromium() as chromium,
                browser.lab_in(chromium, server) as lab,
            ):
                _steps(chromium, lab, [host.url + page for page in pages])


def _visits(host: Server, address: str, then: str) -> None:
    first, second = [], []
    for _visit in range(_VISITS):
        host.sent.clear()
        with browser.chromium() as chromium:  # a new one has nothing cached or compiled
            page = chromium.new_page()
            first.append(_live(page, host.url + address))
            megabytes = sum(_compressed(path) for path in host.sent if path.is_file()) / 1e6
            second.append(_live(page, host.url + then))
    seconds = statistics.median(first)
    row(
        address,
        written(seconds) + _missed(seconds > _MOST_SECONDS, written(_MOST_SECONDS)),
        written(statistics.median(second)),
        f"{megabytes:.1f} MB" + _missed(megabytes > _MOST_MEGABYTES, f"{_MOST_MEGABYTES} MB"),
    )


def _steps(chromium: Browser, lab: browser.Lab, addresses: list[str]) -> None:
    lab.run("baseline.ipynb", [BASELINE])
    lab.page.locator(".jp-OutputArea img").wait_for()
    page = chromium.new_page(viewport=lab.page.viewport_size)
    table("Steps on the site", "Explorer", "Key to frame", "Baseline", "We are", "Target")
    for address in addresses:
        _live(page, address)
        if explorers := page.locator("form.confmat").all():
            baseline, *ours = median_steps([lab.page.locator(".jp-CodeCell").first, *explorers])
            for number, seconds in enumerate(ours, 1):
                row(
                    f"{Path(address).stem}, {number}",
                    written(seconds) + _missed(seconds > _SLOWEST_STEP, written(_SLOWEST_STEP)),
                    written(baseline),
                    *verdict(baseline / seconds, _TIMES_AS_FAST),
                )


def _live(page: Page, address: str) -> float:
    """Seconds from asking for the page until all of its cards and explorers are live."""
    page.goto(address, timeout=120_000)
    page.wait_for_function(ALL_LIVE, polling=20, timeout=120_000)
    return float(page.evaluate("performance.now()")) / 1000


def _compressed(path: Path) -> int:
    return len(gzip.compress(path.read_bytes(), 6))


def _missed(is_missed: bool, target: str) -> str:
    return f": **missed** {target}" if is_missed else ""
