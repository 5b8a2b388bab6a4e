"""A learner who comes back. Each day has a new server, and a clock that has moved on."""

import json
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from confmat_lib import practice
from confmat_lib.memory.record import Record
from tools import browser

LESSON = "01_the_matrix.ipynb"
LIVE = ".jp-OutputArea :is(input, button:not(.mod-active), .noUi-handle):visible"
CLOCK = "import time\nreal = time.time\ntime.time = lambda: real() + {days} * 86_400\n"


@pytest.fixture
def day(tmp_path, chromium, monkeypatch):
    @contextmanager
    def start(days_later):
        (tmp_path / "sitecustomize.py").write_text(CLOCK.format(days=days_later))
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
        with browser.server_in(tmp_path) as server, browser.lab_in(chromium, server) as lab:
            lab.page.goto(f"{server['url']}?token={server['token']}")
            lab.wait_for_kernel()
            yield lab

    return start


def tries(lab):
    return [(e.name, e.verdict) for e in Record.beside(lab.folder).entries() if e.did == "answer"]


def nothing_pretends_to_be_live(lab, name):
    notebook = lab.page.locator(".jp-Notebook")
    for code in "fraud_rate", "lazy-accuracy", "four_counts":
        cell = lab.cell(code)
        expect(cell).to_contain_text("Run this cell to wake", use_inner_text=True)
        expect(cell.locator(LIVE)).to_have_count(0)
        lab.screenshot(f"{name}-{code}")
    expect(notebook).not_to_contain_text(re.compile("model not found|Error displaying|Loading w"))


@pytest.mark.journey
def test_three_days_in_a_row(day):
    with day(0) as lab:  # half of the lesson
        lab.cell("count-the-matrix")
        lab.command("notebook:run-all-above")
        lab.cell("predict").get_by_role("button", name="it goes down").click()
        explorer = lab.cell("fraud_rate")
        explorer.locator(".noUi-base").click(position={"x": 3, "y": 1})
        lab.page.keyboard.press("ArrowRight")
        expect(explorer).to_contain_text("With fraud at 0.2%")
        expect(lab.cell("practice.outcome")).to_contain_text("Your guess: it goes down")
        card = lab.cell("lazy-accuracy")
        card.get_by_role("textbox", name="Your answer").fill("0.5")
        lab.page.keyboard.press("Enter")
        expect(card).to_contain_text("Not yet")
        lab.command("docmanager:save")
        lab.page.reload()
        lab.wait_for_kernel()
        expect(lab.cell("lazy-accuracy")).to_contain_text("Your answer: 0.5")
        expect(lab.cell("fraud_rate")).to_contain_text("to wake", use_inner_text=True)

    with day(1) as lab:  # opened, and saved with nothing run
        expect(lab.page.locator(".jp-Cell.jp-mod-active")).to_contain_text("lazy-accuracy")
        expect(lab.page.locator(".jp-Cell.jp-mod-active")).to_be_in_viewport()
        nothing_pretends_to_be_live(lab, "second-day")
        lab.command("docmanager:save")

    with day(2) as lab:  # carried on
        nothing_pretends_to_be_live(lab, "third-day")
        explorer = lab.cell("fraud_rate")
        lab.command("notebook:run-cell")
        expect(explorer.locator(".confmat")).to_contain_text("With fraud at 0.2%", timeout=60_000)
        explorer.get_by_role("button", name="Reset").click()
        expect(explorer).to_contain_text("With fraud at 1%")
        card = lab.cell("lazy-accuracy")
        lab.command("notebook:run-cell")
        box = card.get_by_role("textbox", name="Your answer")
        expect(box).to_have_value("0.5")
        box.fill(str(practice.EXERCISES["lazy-accuracy"].question(0).answer))
        box.press("Enter")
        expect(card).to_contain_text("✓ done")
        lab.command("notebook:run-all-cells")
        progress = lab.cell("practice.progress")
        expect(progress).to_contain_text("1 question is due for review", timeout=60_000)
        assert tries(lab) == [("lazy-accuracy", "wrong"), ("lazy-accuracy", "right")]
        lab.screenshot("third-day-progress")
        lab.command("docmanager:save")
        saved = json.loads((lab.folder / LESSON).read_bytes())
        assert "widgets" not in saved["metadata"]

        progress.get_by_role("link", name="due for review").click()
        expect(lab.page.locator("h1:visible")).to_contain_text("Review")
        lab.wait_for_kernel()
        card = lab.cell("practice.review")
        lab.command("notebook:run-cell")
        card.get_by_role("textbox", name="Your answer").fill("1%", timeout=60_000)
        lab.page.keyboard.press("Enter")
        expect(card).to_contain_text("Not yet")
        lab.screenshot("third-day-review")
        card.get_by_role("button", name="Next").click()
        expect(card).to_contain_text("The next review is tomorrow")


@pytest.mark.parametrize("stop", ["restart", "shutdown"])
def test_what_was_live_sleeps_with_its_kernel_and_wakes_alone(lab, first_lesson, stop):
    lab.run(first_lesson.served)
    expect(lab.page.locator(".confmat")).to_have_count(2, timeout=60_000)
    lab.wait_for_kernel()
    context = "jupyterapp.shell.currentWidget.sessionContext"
    lab.page.evaluate(f"{context}.{'restartKernel' if stop == 'restart' else 'shutdown'}()")
    nothing_pretends_to_be_live(lab, stop)
    if stop == "restart":
        explorer = lab.cell("four_counts")
        lab.command("notebook:run-cell")
        expect(explorer.locator(".noUi-handle").first).to_be_visible(timeout=60_000)
        expect(explorer).not_to_contain_text("to wake", use_inner_text=True)
