"""Every kind of card, by keyboard alone."""

import pytest
from playwright.sync_api import expect

import confmat_lib as cl
from confmat_lib import practice
from confmat_lib.display.language import _

CARDS = [
    "practice.exercise('screening-precision')",
    "practice.exercise('complete-the-matrix')",
    "practice.exercise('name-the-outcome')",
    "practice.exercise('write-f1')",
    "practice.predict('rarer-fraud')",
    "practice.predict('price-of-a-tie')",
    "practice.outcome('price-of-a-tie')",
    "practice.quiz('2-3')",
]


def enter(lab, code):
    """From a cell that is selected, Tab goes through its code and on to its card."""
    card = lab.cell(code).locator(".confmat-card")
    expect(card).to_be_visible(timeout=60_000)
    for _tab in range(8):
        if not card.evaluate("e => e.contains(document.activeElement)"):
            lab.page.keyboard.press("Tab")
    assert card.evaluate("e => e.contains(document.activeElement)")
    return card


def answer_them_all(lab, language, name, serious_findings):
    cl.set_language(language)
    (lab.folder / name).mkdir()
    start = (
        f"import confmat_lib as cl\nfrom confmat_lib import practice\ncl.set_language({language!r})"
    )
    lab.run(f"{name}/cards.ipynb", [start, *CARDS])
    keys, cells = lab.page.keyboard, lab.page.locator(".jp-Cell")
    expect(lab.page.locator(".confmat-card")).to_have_count(len(CARDS), timeout=60_000)
    count = cells.count()

    def look(card, words, kind):
        expect(card).to_contain_text(words)
        lab.cell(kind)
        lab.screenshot(f"card-{name}-{kind.strip('(')}")
        assert serious_findings(lab.page, card.element_handle()) == []

    card = enter(lab, "screening-precision")
    keys.type("abdd\n")  # which are also JupyterLab's keys for adding and deleting cells
    expect(card).to_contain_text(_("This question needs one number."))
    keys.press("Control+a"), keys.type("0.8\n")
    expect(card).to_contain_text(_("✗ Not yet."))
    keys.press("Tab"), keys.press("Tab"), keys.press("Enter")
    look(card, _("Hint {n} of {all}").format(n=1, all=3), "screening-precision")
    enter(lab, "screening-precision")
    keys.press("Control+a"), keys.type("\uff14\uff17\uff05"), keys.press("Shift+Enter")
    expect(card).to_contain_text(_("✓ Right."))
    for _button in range(4):
        keys.press("Tab")
    keys.press("Space")
    expect(card.get_by_role("textbox")).to_have_value("")
    expect(card.get_by_role("textbox")).to_be_focused()
    expect(card.get_by_role("status")).to_be_empty()

    card = enter(lab, "complete-the-matrix")
    for cell in 24, 6, 21, 149:
        keys.type(str(cell)), keys.press("Enter" if cell == 149 else "Tab")
    look(card, _("✓ Right."), "complete-the-matrix")

    card = enter(lab, "name-the-outcome")
    options = practice.EXERCISES["name-the-outcome"].question(0).lettered.values()
    keys.press("Space")
    for _step in range([option.is_right for option in options].index(True)):
        keys.press("ArrowDown")
    keys.press("Enter")
    look(card, _("✓ Right."), "name-the-outcome")

    card = enter(lab, "write-f1")
    keys.press("Tab"), keys.press("Enter")
    look(card, "return", "write-f1")

    card = enter(lab, "rarer-fraud")
    keys.press("Enter")
    look(card, _("Your guess: {guess}").format(guess=_("it goes up")), "rarer-fraud")

    enter(lab, "predict('price")
    keys.type("12\n")
    look(lab.cell("outcome(").locator(".confmat-card"), "24", "outcome(")

    card = enter(lab, "quiz")
    for number in range(1, 7):
        expect(card).to_contain_text(_("question {n} of {all}").format(n=number, all=6))
        card.get_by_role("button", name=_("I don’t know")).press("Enter")
    look(card, _("study it"), "quiz")
    expect(cells).to_have_count(count)


@pytest.mark.journey
def test_in_english(lab, serious_findings):
    answer_them_all(lab, "en", "light", serious_findings)


def test_in_chinese_in_the_dark(lab, serious_findings):
    lab.run("blank.ipynb", ["0"])
    with lab.in_the_dark():
        answer_them_all(lab, "zh", "dark", serious_findings)
