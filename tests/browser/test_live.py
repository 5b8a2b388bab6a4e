"""The site on a web server, with Python running in the page."""

import json
import re
import shutil
from html import unescape
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

import confmat_lib as cl
from confmat_lib.memory.record import Record
from confmat_lib.practice import catalogue
from confmat_lib.practice.lessons import lessons
from confmat_lib.practice.standing import standings
from tools.firefox import firefox
from tools.site import runtime
from tools.site.serving import ALL_LIVE, served

FIRST, REVIEW = "notebooks/01_the_matrix.html", "notebooks/review.html"
LAZY, COUNTS = "[data-call*=lazy-accuracy]", "[data-call*=write-the-counts]"


@pytest.fixture
def window(chromium):
    trouble = []
    with chromium.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(120_000)
        context.on("weberror", lambda error: trouble.append(error.error.message))
        yield context
    assert trouble == []


@pytest.fixture
def host(site):
    with served(site) as running:
        yield running


def opened(window, address):
    page = window.new_page()
    page.goto(address)
    page.wait_for_function(ALL_LIVE)
    return page


def shows(page, selector, text):
    page.wait_for_function(f"document.querySelector({selector!r}).innerText.includes({text!r})")


def answer(page, card, text, reply):
    page.fill(f"{card} input", text)
    page.press(f"{card} input", "Enter")
    shows(page, card, reply)


def exported(page, path):
    with page.expect_download() as download:
        page.click("[name=export]")
    download.value.save_as(path)
    return Record(path).entries()


def main_journey(page, host):
    """With only what a Firefox tab has too."""
    host.lets_python_load.clear()
    page.goto(host.url + FIRST)
    page.press("form.confmat [type=range]", "End")
    shows(page, "form.confmat", "With fraud at 50%")
    page.type(f"{LAZY} input", "6%\n")
    shows(page, LAZY, "as soon as it is ready")
    host.lets_python_load.set()
    shows(page, LAZY, "Not yet")
    page.wait_for_function(ALL_LIVE)

    page.click("[data-call*=predict][data-call*=rarer-fraud] button")
    shows(page, "[data-call*=outcome][data-call*=rarer-fraud]", "Your guess:")
    page.click("[name=layout][value='2']")
    shows(page, "form:has([name=layout])", "[[55, 5], [10, 30]]")
    page.click(f"{LAZY} [value=hint]")
    shows(page, LAZY, "Hint 1 of")

    page.evaluate(f"document.querySelector('{COUNTS} textarea').select()")
    page.type(f"{COUNTS} textarea", "def my_counts(a, p):\nwhile True:\npass")
    page.click(f"{COUNTS} [value=check]")
    page.click(f"{COUNTS} [value=stop]")
    shows(page, COUNTS, "never ends")
    page.evaluate(f"document.querySelector('{COUNTS} textarea').select()")
    counts = "[[[*zip(a, p)].count((i, j)) for j in (1, 0)] for i in (1, 0)]"
    page.type(f"{COUNTS} textarea", f"def my_counts(a, p):\nreturn {counts}")
    page.click(f"{COUNTS} [value=check]")
    shows(page, COUNTS, "✓ done")

    page.goto(host.url + "index.html")
    shows(page, LAZY, "Your answer: 6%")


@pytest.mark.journey
def test_the_main_journey_in_chromium(small_site, window, serious_findings):
    with served(small_site) as host:
        main_journey(page := window.new_page(), host)
        assert serious_findings(page) == []


def test_the_main_journey_in_firefox(small_site):
    with served(small_site) as host, firefox() as tab:
        main_journey(tab, host)


@pytest.mark.parametrize(("edition", "scheme"), [("", "dark"), ("zh/", "light")])
def test_every_page_comes_alive_on_a_phone_from_one_download(
    site, host, window, edition, scheme, serious_findings
):
    page = window.new_page()
    page.set_viewport_size({"width": 375, "height": 700})
    page.emulate_media(color_scheme=scheme)
    for name in "index.html", *(p.name for p in sorted(site.glob("notebooks/*.html"))):
        page.goto(host.url + edition + "notebooks/" * (name != "index.html") + name)
        page.wait_for_function(ALL_LIVE)
        assert page.locator("form.confmat :disabled").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if not name.startswith(("0", "10", "11")):  # test_site.py looks at the lessons whole
            assert serious_findings(page) == [], name
    page.goto(f"{host.url}{edition}notebooks/03_medical_screening.html")
    page.locator("form.confmat [type=reset]").first.scroll_into_view_if_needed()
    expect(page.locator(".confmat-controls").first).to_be_in_viewport()
    assert sum(path.suffix == ".wasm" for path in host.sent) == 1


def test_two_tabs_lose_nothing_even_with_a_python_each(host, window, tmp_path):
    window.add_init_script("delete window.SharedWorker")
    tabs = [opened(window, host.url + edition + FIRST) for edition in ("", "zh/")]
    burst = """([card, first]) => {
        for (let n = first; n < first + 20; n++) {
            document.querySelector(`${card} input`).value = `${n}%`;
            document.querySelector(`${card} button`).click();
        }
    }"""
    for tab, first in zip(tabs, (10, 30)):
        tab.evaluate(burst, [LAZY, first])
    for tab, last in zip(tabs, ("29%", "49%")):
        shows(tab, f"{LAZY} [role=status]", last)
    answers = [entry.answer[0] for entry in exported(tabs[0], tmp_path / "out")]
    assert sorted(answers) == [f"{n}%" for n in range(10, 50)]


def test_progress_comes_from_jupyter_is_reviewed_and_goes_back(host, window, tmp_path):
    jupyters = tmp_path / "jupyters"
    missed = {"format": 1, "at": "2020-01-01T09:00:00+00:00", "did": "answer", "place": "lesson"}
    missed |= {"name": "name-the-outcome", "answer": ["A"], "verdict": "wrong"}
    jupyters.write_text(json.dumps(missed))
    answer(opened(window, host.url + "index.html"), LAZY, "94%", "✓ done")

    page, review, quiz = (
        opened(window, host.url + REVIEW),
        "[data-call*=review]",
        "[data-call*=quiz]",
    )
    shows(page, review, "Nothing more is due")
    page.set_input_files("[type=file]", __file__)
    shows(page, ".confmat-transfer", "holds no progress")
    page.set_input_files("[type=file]", jupyters)
    shows(page, review, "question 1 of 1")
    page.click(f"{review} [type=radio]")
    page.click(f"{review} [value=check]")
    shows(page, review, "Your answer:")
    page.click(f"{quiz} [value=skip]")
    shows(page, quiz, "question 2 of")

    entries = exported(page, tmp_path / "out")
    assert [entry.place for entry in entries] == ["lesson", "lesson", "review", "quiz"]
    assert Record(jupyters).merge((tmp_path / "out").read_bytes()) == 3
    assert standings(Record(jupyters).entries())["lazy-accuracy"].is_done


def test_settings_and_unchecked_code_are_there_after_a_reload(host, window):
    page = opened(window, host.url + FIRST)
    page.fill(f"{COUNTS} textarea", "half = written")
    page.click("[name=layout][value='2']")
    page.wait_for_timeout(1500)
    page.reload()
    shows(page, "form:has([name=layout])", "[[55, 5], [10, 30]]")
    page.wait_for_function(ALL_LIVE)
    expect(page.locator(f"{COUNTS} textarea")).to_have_value("half = written")
    page.click("form:has([name=layout]) [type=reset]")
    shows(page, "form:has([name=layout])", "[[30, 10], [5, 55]]")


def test_a_solution_unfolded_early_counts_as_seen(host, window):
    host.lets_python_load.clear()
    page = window.new_page()
    page.goto(host.url + FIRST)
    page.click(f"{LAZY} [data-action=solution]")
    host.lets_python_load.set()
    page.wait_for_function(ALL_LIVE)
    answer(page, LAZY, "94%", "right after seeing the solution")


def test_a_browser_that_stores_nothing_is_told_so_and_can_still_export(host, window, tmp_path):
    page = window.new_page()
    page.goto(host.url + "api.html")
    # The worker cannot open a database that is of a later version.
    page.evaluate("new Promise(r => indexedDB.open('confmat', 99).onsuccess = () => r())")
    answer(page := opened(window, host.url + FIRST), LAZY, "94%", "✓ done")
    expect(page.locator("[data-when=unsaved]")).to_be_in_viewport()
    assert [entry.verdict for entry in exported(page, tmp_path / "out")] == ["right"]


def test_a_blank_page_neither_reads_nor_writes_progress(site, host, window):
    answer(opened(window, host.url + "index.html"), LAZY, "6%", "Not yet")
    blank = (site / "index.html").read_text("utf-8").replace("<body", "<body data-confmat-blank")
    (site / "blank.html").write_text(blank, "utf-8")
    page = opened(window, host.url + "blank.html")
    (site / "blank.html").unlink()
    expect(page.locator(f"{LAZY} input")).to_have_value("")
    answer(page, LAZY, "94%", "✓ done")
    expect(opened(window, host.url + "index.html").locator(f"{LAZY} input")).to_have_value("6%")


@pytest.mark.parametrize("state", ["missing", "failed"])
def test_without_python_the_page_says_why_and_still_reads(
    small_site, window, tmp_path, monkeypatch, capsys, state
):
    shutil.copytree(small_site, folder := tmp_path / "site")
    if state == "missing":
        monkeypatch.setenv("PATH", "")
        runtime.install(folder)
        assert "npm was not found" in capsys.readouterr().err
    else:
        next(folder.glob("live/*/packages.zip")).unlink()
    with served(folder) as host, window.browser.new_page() as page:
        page.goto(host.url + FIRST)
        page.wait_for_selector(f"[data-when={state}]", timeout=120_000)
        page.locator("form.confmat [type=range]").first.press("End")
        shows(page, "form.confmat", "With fraud at 50%")
        page.click(f"{LAZY} [data-action=solution]")
        shows(page, LAZY, "The answer is")


@pytest.mark.parametrize("edition", ["", "zh/"])
def test_each_section_that_progress_can_link_to_is_on_its_page(site, edition):
    cl.set_language(edition.strip("/") or "en")
    questions = (own.question(0) for own in catalogue.without_code())
    slips = [slip for question in questions for slip in getattr(question, "slips", ())]
    links = {lessons()[s.misconception.lesson].link(s.misconception.section) for s in slips}
    assert len(links) > 20
    for file, _hash, section in (link.partition("#") for link in links):
        page = (site / edition / "notebooks" / file).with_suffix(".html").read_text("utf-8")
        assert unquote(section) in map(unescape, re.findall(r' id="([^"]*)"', page))
