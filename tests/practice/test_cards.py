"""A card, the code that calls it, and what is left of both the next day."""

import re

import pytest

from confmat_lib import practice
from confmat_lib.practice.catalogue import without_code

NAME = "screening-precision"


def text(card):
    return re.sub(r"<[^>]*>", "", card.html())


@pytest.mark.parametrize("name", [own.id for own in without_code()])
def test_each_card_is_answered_and_is_the_same_after_a_restart(learner, answer, name):
    for right in False, True:
        card = practice.exercise(name)
        card.act("another")
        answer(card, right)
        learner.restart()
        assert practice.exercise(name).html() == card.html()
    assert "✓ done" in text(card)


def test_hints_and_the_solution_are_there_again(learner):
    for action, words in [("hint", "Hint 1 of"), ("hint", "Hint 2 of"), ("solution", "47.1%")]:
        practice.exercise(NAME).act(action)
        learner.restart()
        assert words in text(practice.exercise(NAME))


def test_an_empty_form_is_no_try(learner):
    for name, fields in [(NAME, [" "]), ("count-the-matrix", ["1", "", "2", "3"])]:
        practice.exercise(name).act("check", fields)
    practice.exercise("name-the-outcome").act("check", [])
    assert not learner.record.entries()


def test_a_press_that_was_meant_for_the_last_question_does_nothing(learner):
    card = practice.exercise(NAME)
    asked = card.view().asked
    card.act("another", asked=asked)
    card.act("another", asked=asked)
    card.act("check", ["8/17"], asked=asked)
    assert (card.variant, card.feedback) == (1, None)


def test_what_is_typed_stays_text(learner):
    card = practice.exercise(NAME)
    card.act("check", ['"><b>x</b> **y**'])
    assert "<b>x" not in card.html() + card.fallback()["text/html"]
    assert text(card).count("**y**") == 1


def test_a_chinese_keyboard(learner):
    card = practice.exercise("read-a-textbook")
    card.act(
        "check", [str(card.question.answer).translate({48 + n: 0xFF10 + n for n in range(10)})]
    )
    assert card.feedback


def test_code_and_the_card_keep_in_step(learner):
    card = practice.exercise(NAME)
    card.check(0.8)
    assert "is the recall" in text(card)
    assert 'value="0.8"' in card.html()
    card.hint()
    card.act("hint")
    assert card.hint().heading == "Hint 3 of 3"


def test_run_all_on_a_released_lesson_changes_nothing(learner):
    def run_all():
        cells = {
            "hint": lambda: task.hint(),
            "wrong": lambda: task.check(0.8),
            "right": lambda: task.check(8 / 17),
            "another": lambda: task.another(),
            "again": lambda: task.check(task.question.answer),
        }
        task, results = practice.exercise(NAME), {}
        for learner.cell, run in cells.items():
            results[learner.cell] = run()
        return task.html(), [bool(results[cell]) for cell in ("wrong", "right", "again")]

    first, written = run_all(), learner.record.path.read_bytes()
    assert first[1] == [False, True, True]
    assert run_all() == first
    learner.sleep()
    assert run_all() == first
    assert learner.record.path.read_bytes() == written


def test_a_function_is_recorded_once_and_its_card_shows_the_verdict(learner):
    def my_f1(tp, fn, fp):
        return 2 * tp / (2 * tp + fp + fn) if tp + fp + fn else float("nan")

    for _ in range(2):
        assert practice.exercise("write-f1").check(my_f1)
        learner.restart()
    (entry,) = learner.record.entries()
    assert entry.answer[0].strip().startswith("def my_f1")
    assert "✓ Right." in text(practice.exercise("write-f1"))


def test_a_named_variant_leaves_the_lessons_card_alone(learner, answer):
    answer(practice.exercise(NAME), right=False)
    answer(practice.exercise(NAME, variant=4))
    card = practice.exercise(NAME)
    assert (card.variant, card.feedback.verdict) == (0, "wrong")


def test_a_named_variant_starts_blank_and_is_remembered_for_itself(learner, answer):
    answer(practice.exercise(NAME))
    assert "✓" not in text(practice.exercise(NAME, variant=102))
    answer(practice.exercise(NAME, variant=102))
    learner.restart()
    assert "✓ done" in text(practice.exercise(NAME, variant=102))
    assert "✓" not in text(practice.exercise(NAME, variant=103))


def test_the_first_guess_stands_and_is_no_mistake(learner):
    before = repr(practice.progress())
    assert "99.9%" not in text(practice.outcome("rarer-fraud"))
    for guess in "sideways", "down", "up":
        practice.predict("rarer-fraud").act("", [guess])
    learner.sleep()
    assert re.search("Your guess: it goes down.*99.9%", text(practice.outcome("rarer-fraud")))
    assert repr(practice.progress()) == before


def test_a_guess_at_a_number(learner):
    card = practice.predict("price-of-a-tie")
    card.act("guess", ["lots"])
    assert "needs one number" in text(card)
    card.act("guess", ["10"])
    assert re.search("Your guess: 10.*24", text(practice.outcome("price-of-a-tie")))
