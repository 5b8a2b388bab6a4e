import nbformat
import pytest
from playwright.sync_api import expect

from confmat_lib import workbook

SLIDE = """async last => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.activeCellIndex = last;
    await new Promise(done => requestAnimationFrame(() => setTimeout(done, 60)));
    const shown = [...notebook.node.querySelectorAll('.jp-deck-mod-onscreen')];
    // A cell that JupyterLab has not yet drawn has only a guessed height.
    const drawn = cell => cell.firstElementChild.checkVisibility({contentVisibilityAuto: true});
    for (let frames = 0; frames < 120 && !shown.every(drawn); frames++) {
        await new Promise(requestAnimationFrame);
    }
    const inside = selector => shown.flatMap(cell => [...cell.querySelectorAll(selector)]);
    const sizes = inside('p, li, td, th, pre, label, button, .cm-line')
        .filter(e => e.checkVisibility() && e.textContent.trim() && !e.closest('.jp-Toolbar'))
        .map(e => parseFloat(getComputedStyle(e).fontSize) * e.currentCSSZoom);
    return {
        drawn: shown.every(drawn),
        top: shown[0].getBoundingClientRect().top,
        bottom: shown.at(-1).getBoundingClientRect().bottom,
        smallest: Math.min(99, ...sizes),
        cut: inside('.cm-scroller, .jp-RenderedHTMLCommon, .jp-OutputArea-output')
            .filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent.slice(0, 60)),
    };
}"""


def last_cell_of_each_slide(lesson):
    ends = []
    for index, cell in enumerate(nbformat.read(lesson, as_version=4).cells):
        if cell.metadata.slideshow.slide_type == "slide":
            ends.append(index)
        elif cell.metadata.slideshow.slide_type == "fragment":
            ends[-1] = index
    return ends


@pytest.fixture
def deck(lab):
    def present(name):
        lab.run(name)
        lab.page.set_default_timeout(30_000)
        lab.wait_for_kernel()
        lab.page.locator("h1").click()  # the deck starts from the selected cell
        lab.command("deck:start")
        lab.page.wait_for_timeout(1200)  # the deck closes the side bars after a second
        return lab

    yield present
    lab.command("deck:stop")
    lab.page.wait_for_timeout(500)  # or the next window would open as a deck too


def test_every_slide_fits_the_screen_in_large_type(deck, lesson):
    lab = deck(lesson.served)
    faults = {}
    for number, last in enumerate(last_cell_of_each_slide(lesson.path), 1):
        slide = lab.page.evaluate(SLIDE, last)
        lab.screenshot(f"slide-{lesson.name}-{number:02}")
        fits = slide["drawn"] and slide["top"] >= 0 and slide["bottom"] <= 720
        if not fits or slide["cut"] or slide["smallest"] < 16:
            faults[f"slide {number}, ending at cell {last}"] = slide
    assert not faults


@pytest.mark.journey
def test_space_steps_to_an_explorer_whose_slider_follows_the_mouse_and_the_keys(deck):
    lab = deck(workbook.lessons()[0].name)
    explorer = lab.page.locator(".jp-deck-mod-visible .confmat")
    for _ in range(12):
        if not explorer.count():
            lab.page.keyboard.press("Space")
            lab.page.wait_for_timeout(150)
    handle, track = explorer.locator(".noUi-handle"), explorer.locator(".noUi-base").bounding_box()
    handle.hover()
    lab.page.mouse.down()
    lab.page.mouse.move(track["x"] + track["width"] * 8 / 13, track["y"], steps=4)
    lab.page.mouse.up()
    expect(explorer).to_contain_text("With fraud at 10%")
    handle.press("ArrowRight")
    expect(explorer).to_contain_text("With fraud at 15%")
    for key, words in [
        ("PageDown", "Accuracy goes up"),
        ("ArrowRight", "circuit boards"),
        ("PageUp", "Accuracy goes up"),
        ("ArrowLeft", "With fraud at 15%"),
    ]:
        lab.page.keyboard.press(key)
        expect(lab.page.locator(".jp-deck-mod-visible").first).to_contain_text(words)
    handle.press("Space")
    expect(lab.page.locator(".jp-deck-mod-visible").first).to_contain_text("Accuracy goes up")
