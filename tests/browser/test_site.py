import os
import re
from pathlib import Path
from urllib.parse import unquote, urlencode, urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from confmat_lib import explore

CUT_OFF = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.innerText)"
SMALLEST_SCALE = "all => Math.min(1, ...all.map(e => e.clientWidth / e.viewBox.baseVal.width))"


@pytest.fixture(params=[1280, 375], ids=["desktop", "phone"])
def page(request, chromium):
    """Light on the desktop and dark on the phone. Any request that leaves the disk fails."""
    scheme, trouble = "light" if request.param == 1280 else "dark", []
    size = {"width": request.param, "height": 800}
    with chromium.new_context(viewport=size, color_scheme=scheme, offline=True) as context:
        page = context.new_page()
        page.on("requestfailed", lambda request: trouble.append(request.url))
        page.on("pageerror", lambda error: trouble.append(error.message))
        yield page
    assert trouble == []


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_from_a_disk_each_lesson_is_light_and_its_sliders_move(
    site, page, lesson, serious_findings
):
    path = site / lesson.served.replace(lesson.path.name, f"notebooks/{lesson.path.stem}.html")
    assert path.stat().st_size < 3_000_000
    page.goto(path.as_uri())
    sources = [cell.source for cell in nbformat.read(lesson.path, as_version=4).cells]
    moving = [s for s in sources if s.startswith("explore.") and "one_vs_rest" not in s]
    explorers = page.locator(".confmat:has([type=range])")
    expect(explorers).to_have_count(len(moving))
    for number, explorer in enumerate(explorers.all(), 1):
        pictures = set()
        for key in "Home", "End":
            explorer.get_by_role("slider", disabled=False).press(key)
            pictures.add(explorer.locator(".picture").inner_html())
        assert len(pictures) == 2
        if folder := os.environ.get("SCREENSHOTS"):
            name = f"site-{page.viewport_size['width']}-{lesson.name}-{number}.png"
            explorer.screenshot(path=Path(folder, name))
    expect(page.locator("math[display=block]")).to_have_count("".join(sources).count("$$") // 2)
    solutions = page.locator("details[data-action=solution]:visible")
    expect(solutions).to_have_count(sum(".exercise(" in s for s in sources))
    expect(page.locator(".confmat-status [data-when=disk]")).to_be_visible()
    expect(page.locator(".confmat-buttons:visible")).to_have_count(0)
    offered = path.with_name(page.locator("a.notebook").get_attribute("href"))
    assert offered.read_bytes() == lesson.path.read_bytes()
    assert ".check(" not in page.locator("article").inner_text()
    assert not re.search(r"\$|\*\*", " ".join(page.locator("section > p").all_inner_texts()))
    assert fits(page)
    assert page.locator(".picture, .confmat-card > *").evaluate_all(CUT_OFF) == []
    assert page.locator(".confmat-stage > svg").evaluate_all(SMALLEST_SCALE) > 0.8
    assert serious_findings(page) == []


def test_no_page_for_a_learner_says_to_run_a_cell(site):
    pages = [*site.glob("**/notebooks/*.html"), site / "index.html", site / "zh/index.html"]
    assert len(pages) > 20
    for path in pages:
        text = re.sub(r"(?s)<(script|style)\b.*?</\1>|<[^>]*>", "", path.read_text("utf-8"))
        assert re.findall(r"(?i)\brun\b[^.?]{0,30}\bcells?\b|运行[^。]{0,12}单元格", text) == [], (
            path
        )


def test_a_frame_is_the_engines_and_a_solution_unfolds(site, page):
    page.goto((site / "notebooks/03_medical_screening.html").as_uri())
    explorer = page.locator(".confmat").first
    explorer.get_by_role("slider", disabled=False).press("Home")
    expect(explorer).to_contain_text(explore.screening().draw(0.001, 0.8, 0.9).says)
    solution = page.locator("details").get_by_text("The answer is 0.471")
    expect(solution).to_be_hidden()
    page.locator("details", has=page.get_by_text("The answer is 0.471")).click()
    expect(solution).to_be_visible()
    page.get_by_role("link", name="中文").click()
    expect(page.locator("h1")).to_contain_text("医学筛查")
    page.get_by_role("link", name="English").click()
    expect(page.locator("h1")).to_contain_text("The medical example")


def results_for(site, page, query, edition=""):
    page.goto(f"{site.as_uri()}/{edition}search.html?{urlencode({'q': query})}")
    return page.locator("#search-results li")


@pytest.mark.parametrize(
    ("edition", "query", "lesson", "word"),
    [
        ("", "trapezoids", "05", "trapezoid"),
        ("", "What is precision?", "02", "precision"),
        ("", "auc", "05", "AUC"),
        ("zh/", "什么是精确率", "02", "精确率"),
        ("zh/", "调和平均是什么意思？", "02", "调和平均"),
        ("zh/", "弹性网络", "06", "弹性网络"),
    ],
)
def test_a_search_leads_with_the_lesson_that_teaches_it(site, page, edition, query, lesson, word):
    first = results_for(site, page, query, edition).first
    expect(first.get_by_role("link")).to_contain_text(f"{lesson} · ")
    expect(first.locator("p mark").first).to_contain_text(word)
    assert fits(page)


def test_a_search_lists_the_api_last_and_takes_any_text(site, page, serious_findings):
    links = results_for(site, page, "recall").get_by_role("link")
    addresses = links.evaluate_all("links => links.map(link => link.getAttribute('href'))")
    ranks = [address.startswith("api") - address.startswith("notebooks") for address in addresses]
    assert (ranks, set(ranks)) == (sorted(ranks), {-1, 0, 1})
    assert serious_findings(page) == []
    for query in "<xyzzy>(", "*":
        expect(results_for(site, page, query)).to_have_count(0)
        expect(page.get_by_text("Nothing was found")).to_be_visible()


@pytest.mark.parametrize("query", ["AUC", "F1", "TP"])
def test_opening_a_result_marks_the_word_and_leaves_the_charts_alone(site, page, query):
    charts = "[...document.querySelectorAll('article :is(style, svg)')].map(e => e.outerHTML)"
    results_for(site, page, query).get_by_role("link").first.click()
    page.wait_for_function("CSS.highlights.get('found')?.size")
    expect(page.locator(":target")).to_be_in_viewport()
    marked = page.evaluate(charts)
    page.goto(page.url.partition("?")[0])
    assert marked == page.evaluate(charts) != []


@pytest.mark.parametrize("name", ["index", "cheat-sheet", "api", "docs/teaching", "zh/cheat-sheet"])
def test_the_other_pages_fit_and_are_accessible(site, page, name, serious_findings):
    page.goto((site / f"{name}.html").as_uri())
    assert fits(page)
    assert serious_findings(page) == []


def test_every_link_leads_somewhere_and_no_path_of_this_machine_shows(site):
    for path in site.rglob("*.html"):
        text = path.read_text(encoding="utf-8")
        assert str(Path(__file__).parents[2]) not in text
        for address in map(urlsplit, re.findall(r'(?:href|src)="([^"]*)"', text)):
            assert address.scheme or (path.parent / unquote(address.path)).exists(), (path, address)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("name", ["cheat-sheet.html", "cheat-sheet.zh.html"])
def test_the_cheat_sheet_prints_on_one_page(chromium, name, paper):
    page = chromium.new_page()
    page.goto((Path(__file__).parents[2] / "docs" / name).as_uri())
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    page.emulate_media(media="print")
    sizes = "cells => cells.map(cell => parseFloat(getComputedStyle(cell).fontSize))"
    assert min(page.locator("p, li, td, th").evaluate_all(sizes)) * 72 / 96 >= 8.99
    page.close()
