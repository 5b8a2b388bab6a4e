import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.site.serving import served

FIRST = "slides/01_the_matrix.html"
MEASURE = """async number => {
    Reveal.slide(number, 0, 0);
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const sheet = Reveal.getCurrentSlide().firstElementChild;
    const figure = sheet.querySelector('.figure') ?? sheet.firstElementChild;
    const boxes = [figure, ...sheet.querySelectorAll('h2, .line, .answer, .credit')]
        .map(part => part.getBoundingClientRect());
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return {
        outside: boxes.some(box => box.left < 0 || box.right > 1280 || box.bottom > 720),
        overlaps: boxes.some(a => boxes.some(b => a !== b && meet(a, b))),
        cut: figure.scrollWidth > figure.offsetWidth + 1,
        small: !sheet.matches('.picture') && boxes[0].width < 0.7 * figure.offsetWidth,
        hardToRead: sheet.matches('.explorer') && boxes[0].width < 1.2 * figure.offsetWidth,
        spills: [...figure.querySelectorAll('.confmat-side')]
            .some(side => side.scrollWidth > side.offsetWidth + 1),
        markup: /\\$|\\*\\*|\\|--/.test(sheet.innerText),
    };
}"""


@pytest.fixture
def page(chromium):
    trouble = []
    with chromium.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.set_default_timeout(90_000)
        page = context.new_page()
        page.on("requestfailed", lambda request: trouble.append(f"{request.url} {request.failure}"))
        page.on("pageerror", lambda error: trouble.append(error.message))
        yield page
        # A reload aborts the request for the shared worker, which Playwright never sees end.
        assert [own for own in trouble if not own.endswith("host.js net::ERR_ABORTED")] == []


def start(page, address):
    page.goto(address)
    page.wait_for_selector(".reveal.ready")


def wait_for_python(page):
    page.wait_for_selector(":is(.confmat-cell, form.confmat):not([data-live])", state="detached")


def go_to(page, heading):
    number = page.locator(".sheet :is(h1, h2)").all_text_contents().index(heading)
    page.evaluate("number => Reveal.slide(number, 0, -1)", number)
    return page.locator("section.present")


def place(page):
    return page.evaluate("[Reveal.getIndices().h, Reveal.getIndices().f]")


@pytest.mark.journey
def test_a_class_answers_and_explores_and_the_next_starts_blank(small_site, page):
    with served(small_site) as server:
        start(page, server.url + FIRST)
        wait_for_python(page)
        slide = go_to(page, "One filter, three layouts")
        slide.get_by_label("scikit-learn", exact=True).click()
        expect(slide).to_contain_text("[[55, 5], [10, 30]]")

        slide = go_to(page, "Your turn: the trivial baseline")
        expect(slide.locator(".answer")).to_be_hidden()
        slide.get_by_role("textbox").fill("6%")
        slide.get_by_role("button", name="Check").click()
        expect(slide.get_by_role("status")).not_to_be_empty()
        page.keyboard.press("PageDown")
        expect(slide.locator(".answer", has_text="The answer is 0.940")).to_be_visible()
        slide.get_by_role("button", name="Another").click()
        expect(slide.locator(".answer")).to_have_count(0)
        before = place(page)[0]
        page.keyboard.press("PageDown")
        assert place(page)[0] == before + 1

        page.reload()
        wait_for_python(page)
        slide = go_to(page, "Your turn: the trivial baseline")
        expect(slide).to_contain_text("2,500 circuit boards")
        expect(slide.get_by_role("textbox")).to_have_value("")
        expect(slide.get_by_role("status")).to_be_empty()
        assert page.evaluate("localStorage.length") == 0


def test_a_clicker_works_after_any_click(small_site, page):
    clicks = {
        "One filter, three layouts": ["h2", "[type=range]", "[type=radio]", "svg", "[type=reset]"],
        "Your turn: the trivial baseline": ["input", "[value=hint]", ".room"],
        "Your turn: four outcomes": ["[type=radio]"],
        "When fraud gets rarer": ["fieldset button"],
    }
    with served(small_site) as server:
        start(page, server.url + FIRST)
        wait_for_python(page)
        for heading, targets in clicks.items():
            for target in targets:
                for key in "PageDown", "PageUp", "ArrowRight", "ArrowLeft":
                    go_to(page, heading).locator(target).first.click(force=True)
                    before = place(page)
                    page.keyboard.press(key)
                    assert place(page) != before, (heading, target, key)
                    page.evaluate("Reveal.slide(0)")


def test_the_arrows_stay_with_a_slider_reached_by_tab_and_an_answer_being_typed(small_site, page):
    with served(small_site) as server:
        start(page, server.url + FIRST)
        wait_for_python(page)
        slide = go_to(page, "Accuracy and the fraud rate")
        slide.locator("h2").click()
        before, slider = place(page), slide.get_by_role("slider")
        stop = int(slider.input_value())
        page.keyboard.press("Tab")
        page.keyboard.press("ArrowRight")
        assert (place(page), int(slider.input_value())) == (before, stop + 1)
        box = go_to(page, "Your turn: the trivial baseline").get_by_role("textbox")
        box.click()
        for key in "9", "%", "ArrowLeft", "4":
            page.keyboard.press(key)
        expect(box).to_have_value("94%")


def test_every_slide_fits_from_a_disk(site, page, lesson):
    start(page, (site / "slides" / lesson.served).with_suffix(".html").as_uri())
    faults = {}
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        if found := [fault for fault, has in page.evaluate(MEASURE, number).items() if has]:
            faults[number + 1] = found
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"slide-{lesson.name}-{number + 1:02}.png"))
    assert faults == {}


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1024, 768), (375, 667)])
def test_a_slide_fills_any_window(small_site, page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    start(page, (small_site / FIRST).as_uri())
    box = go_to(page, "Summary").locator(".sheet").bounding_box()
    assert (box["x"], box["width"]) == pytest.approx((0, width), abs=1)


def test_full_screen_and_the_speakers_notes(small_site, page, serious_findings):
    start(page, (small_site / FIRST).as_uri())
    go_to(page, "Two kinds of mistake")
    assert serious_findings(page) == []
    page.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    expect(opened.value.locator(".speaker-controls-notes")).to_contain_text("Type II error")


def test_the_pdf_has_a_page_for_each_slide_and_another_for_each_answer(small_site, page):
    start(page, (small_site / FIRST).as_uri())
    pages = page.locator(".sheet").count() + page.locator(".answer").count()
    page.context.add_init_script("window.print = () => (window.wasPrinted = true)")
    with page.expect_popup() as opened:
        page.keyboard.press("Control+p")
    opened.value.wait_for_function("window.wasPrinted")
    pdf = opened.value.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == pages


def test_the_build_leaves_nothing_beside_or_in_the_site(site):
    assert not [*site.parent.glob("jupyter_execute"), *site.rglob("jupyter_execute")]
