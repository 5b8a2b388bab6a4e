import re

import nbformat
import pytest
from playwright.sync_api import expect

from confmat_lib import explore, workbook
from tools import browser

OURS = ".confmat, .confmat-file, .jp-OutputArea .mathjax_ignore"
CUT_OFF = """explorer => [...explorer.querySelectorAll('label, button, .widget-readout, div')]
    .filter(e => e.matches('label, button, .widget-readout, .confmat-side, .confmat-stage'))
    .filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"""
OUTSIDE = """explorer => [...explorer.querySelectorAll('.confmat-stage text')].filter(text => {
    const a = text.getBoundingClientRect(), b = text.ownerSVGElement.getBoundingClientRect();
    return a.left < b.left - 1 || a.right > b.right + 1
        || a.top < b.top - 1 || a.bottom > b.bottom + 1;
}).map(text => text.textContent)"""


def explorers_in(lesson):
    cells = nbformat.read(lesson, as_version=4).cells
    return sum(cell.source.startswith("explore.") for cell in cells)


def press(explorer, control, key):
    """Press a key on a control, and wait until the picture has changed."""
    picture = explorer.locator(".widget-html-content").last
    before = picture.evaluate("e => e.innerHTML")
    control.press(key)
    explorer.page.wait_for_function(
        "([e, before]) => e.innerHTML !== before",
        arg=[picture.element_handle(), before],
        timeout=10_000,
    )


@pytest.mark.journey
def test_it_opens_on_lesson_one_behind_a_token(lab):
    assert lab.server["hostname"] == "localhost"
    assert lab.page.request.get(lab.server["url"] + "api/contents").status == 403
    lab.page.goto(f"{lab.server['url']}?token={lab.server['token']}")
    lab.wait_for_kernel()
    expect(lab.page.locator("h1").first).to_contain_text("01 · The 2×2 matrix")
    # Before anything has run, each explorer is a picture.
    expect(lab.page.locator(".jp-OutputArea img")).to_have_count(
        explorers_in(workbook.lessons()[0])
    )


@pytest.mark.journey
def test_lesson_one_runs_and_its_explorers_follow_the_keyboard(lab, first_lesson, serious_findings):
    move_every_explorer(lab, first_lesson, serious_findings)


def test_every_explorer_fits_the_screen_and_follows_the_keyboard(lab, lesson, serious_findings):
    move_every_explorer(lab, lesson, serious_findings)


def move_every_explorer(lab, lesson, serious_findings):
    lab.run(lesson.served)
    explorers = lab.page.locator(".confmat")
    expect(explorers).to_have_count(explorers_in(lesson.path), timeout=60_000)
    expect(lab.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    room = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()
    for number, explorer in enumerate(explorers.all(), 1):
        browser.scroll_to(explorer)
        lab.screenshot(f"{lesson.name}-{number}")
        painted = explorer.locator(".confmat-stage").screenshot()
        moves = [
            (handle, key)
            for handle in explorer.locator(".noUi-handle").all()
            for key in ("End", "Home", "ArrowRight")
        ]
        buttons = explorer.locator(".widget-toggle-button").all()
        moves += [(button, "Space") for button in reversed(buttons)]
        repainted = False
        for control, key in moves:
            if key == "End" and control.get_attribute("aria-valuenow") == control.get_attribute(
                "aria-valuemax"
            ):
                continue
            press(explorer, control, key)
            box = explorer.bounding_box()
            assert box["height"] <= room["height"]
            assert box["x"] + box["width"] <= room["x"] + room["width"]
            assert explorer.evaluate(CUT_OFF) == explorer.evaluate(OUTSIDE) == []
            repainted = repainted or explorer.locator(".confmat-stage").screenshot() != painted
        assert repainted
        lab.screenshot(f"{lesson.name}-{number}-moved")
        for handle in explorer.locator(".noUi-handle").all():
            label, _track, readout = handle.locator("xpath=ancestor::*[label][1]/*").all()
            expect(handle).to_have_attribute("aria-label", label.text_content())
            expect(handle).to_have_attribute("aria-valuetext", readout.text_content())
        # Contrast is judged only for what is on the screen.
        assert serious_findings(lab.page, explorer.element_handle()) == []
    assert serious_findings(lab.page, OURS) == []


def test_explorers_read_in_the_dark_at_double_size_and_tab_reaches_each_control(
    lab, serious_findings
):
    cells = [f"explore.{name}()" for name in explore.__all__]
    cells += [
        "practice.exercise('count-the-matrix').check(0)",
        "cl.BinaryMatrix(tp=1, fn=2, fp=3, tn=4)",
    ]
    lab.run(
        "all.ipynb", ["import confmat_lib as cl\nfrom confmat_lib import explore, practice", *cells]
    )
    explorers = lab.page.locator(".confmat")
    expect(explorers).to_have_count(len(explore.__all__), timeout=90_000)
    lab.command("application:toggle-left-area")
    lab.page.set_viewport_size({"width": 640, "height": 540})  # 1280 pixels at 200%
    with lab.in_the_dark():
        for name, explorer in zip(explore.__all__, explorers.all()):
            browser.scroll_to(explorer)
            controls = explorer.locator(".noUi-handle, button").all()
            controls[0].focus()
            for control in controls[1:]:
                for _ in range(2):  # a readout that can be typed in is a stop too
                    if not control.evaluate("e => e === document.activeElement"):
                        lab.page.keyboard.press("Tab")
                expect(control).to_be_focused()
            box = explorer.bounding_box()
            assert box["x"] + box["width"] <= 640
            assert explorer.evaluate(CUT_OFF) == [], name
            browser.scroll_to(explorer, "start")
            lab.screenshot(f"dark-{name}")
            assert serious_findings(lab.page, explorer.element_handle()) == [], name
        browser.scroll_to(lab.page.locator(".jp-OutputArea-output").last)
        assert serious_findings(lab.page, OURS) == []


def test_labels_stay_text_in_the_dark_theme(lab):
    labels = ["$5-$10", "<b>x</b>", r"\(y\)"]
    lab.run(
        "labels.ipynb",
        [
            "import confmat_lib as cl\n"
            f"k = cl.ConfusionMatrix([[9, 0, 1], [2, 0, 3], [0, 0, 7]], labels={labels})\n"
            "display(k, k.one_vs_rest('$5-$10'), k.average('precision', 'macro'))",
            "from IPython.display import HTML\nHTML('$x^2$')",
        ],
    )
    # The second cell shows that MathJax has been over the page.
    expect(lab.page.locator("mjx-container")).to_have_count(1, timeout=30_000)
    expect(lab.page.locator(".jp-OutputArea thead").first.locator("th")).to_contain_text(labels)
    with lab.in_the_dark():
        cells = lab.page.locator(".jp-OutputArea td")
        expect(cells.nth(0)).to_have_css("color", "rgb(26, 26, 26)")  # on its own pale fill
        expect(cells.nth(1)).to_have_css("color", re.compile("255, 255, 255"))
        lab.screenshot("dark")


@pytest.mark.journey
def test_an_exercise_shows_once_and_answers_back(lab):
    lab.run(
        "exercise.ipynb",
        [
            "from confmat_lib import practice\ntask = practice.exercise('screening-precision')",
            "task.check(0.8)",
            "task.another()",
            "def my_f1(tp, fn, fp):\n    return 2 * tp / (2 * tp + fp + fn)\n\n"
            "practice.exercise('write-f1').check(my_f1)",
            "practice.progress()",
        ],
    )
    outputs = lab.page.locator(".jp-OutputArea-output")
    phrases = [
        "its precision?",
        "is the recall",
        "its precision?",
        "Write my_f1",
        "return 2 * tp /",
        "reread",
    ]
    expect(outputs).to_contain_text(phrases, timeout=30_000)
    expect(outputs).to_have_count(len(phrases))
    for number in 1, 4, 5:
        browser.scroll_to(outputs.nth(number))
        lab.screenshot(f"exercise-{number}")


@pytest.mark.journey
def test_the_chinese_edition_opens_on_its_own_lesson_one(tmp_path, chromium):
    with (
        browser.server_in(tmp_path, "--lang", "zh") as server,
        browser.lab_in(chromium, server) as lab,
    ):
        lab.page.goto(f"{server['url']}?token={server['token']}")
        lab.wait_for_kernel()
        expect(lab.page.locator("h1").first).to_contain_text("混淆矩阵")


def test_pale_text_in_an_explorer_would_be_found(lab, serious_findings):
    lab.run("pale.ipynb", ["from confmat_lib import explore\nexplore.fraud_rate()"])
    browser.scroll_to(explorer := lab.page.locator(".confmat"))
    explorer.locator("p").last.evaluate("e => e.style.color = '#ccc'")
    found = serious_findings(lab.page, explorer.element_handle())
    assert [rule for rule, *_ in found] == ["color-contrast"]
