"""Progress, the review and the quiz, over several days."""

import pytest

import confmat_lib as cl
from confmat_lib import practice
from confmat_lib.practice import rounds
from confmat_lib.practice.catalogue import without_code
from confmat_lib.practice.lessons import lessons

NAME = "screening-precision"


def lines(shown):
    return [" ".join(line.split()) for line in repr(shown).splitlines()]


def asked_in(card, answer, is_right=lambda name: True):
    names = []
    while card.task:
        names.append(card.task.call["name"])
        answer(card, is_right(names[-1]))
        card.act("next")
    return names


def test_progress_lasts_and_says_what_to_do_next(learner, answer):
    task, other = practice.exercise(NAME), practice.exercise("precision-of-one-class")
    other.check(50 / 60), task.check(0.8), task.check(0.8), task.check(8 / 17)
    copied = practice.exercise("chance-of-illness")
    copied.solution(), answer(copied)
    learner.sleep()
    shown = lines(practice.progress())
    assert [line[:2] for line in shown if " · " in line and " of " in line] == [
        f"{number:02}" for number in lessons()
    ]
    assert any(line.startswith("03 · The medical example 1 of ") for line in shown)
    assert {
        "A screening test's precision ✓ done",
        "After a positive test right after seeing the solution: try another",
        "recall in place of precision 2 lesson 02, “Out of what?”",
        "3 questions are due for review.",
        "Next: “From rates to counts”, in 03 · The medical example.",
    } < set(shown)
    assert 'href="02_derived_metrics.ipynb#Out-of-what%3F"' in practice.progress()._repr_html_()


def test_the_wait_doubles_and_a_miss_comes_back_the_next_day(learner, answer):
    answer(practice.exercise(NAME))
    days, questions = [], set()
    for day in range(1, 22):
        learner.sleep()
        card = practice.review()
        questions |= {str(card.task.question.ask)} if card.task else set()
        days += [day] * len(asked_in(card, answer, lambda name, day=day: day != 14))
    assert days == [2, 6, 14, 15, 17, 21]
    assert len(questions | {str(practice.exercise(NAME).question.ask)}) == 7


def test_a_review_mixes_lessons_puts_misses_first_and_resumes(learner, answer):
    studied = [own for own in without_code() if own.lesson <= 3]
    missed = {studied[0].id, studied[-1].id}
    for own in studied:
        answer(practice.exercise(own.id), own.id not in missed)
    learner.sleep(2)
    card = practice.review()
    first = card.task.call["name"]
    answer(card)
    learner.restart()
    assert practice.review().html() == card.html()
    card.act("next")
    names = [first, *asked_in(card, answer)]
    assert len(names) == rounds.AT_A_TIME
    assert missed < set(names)
    assert len({practice.EXERCISES[name].lesson for name in names[:2]}) == 2
    while "more" in card.view().buttons:
        card.act("more")
        names += asked_in(card, answer)
    assert sorted(names) == sorted(own.id for own in studied)
    assert "Nothing more is due today" in repr(practice.review())


def test_a_question_that_is_passed_over_comes_round_again(learner, answer):
    for name in NAME, "lazy-accuracy":
        answer(practice.exercise(name), right=False)
    learner.sleep()
    card = practice.review()
    passed = card.task.call["name"]
    card.act("next")
    assert asked_in(card, answer)[1:] == [passed]


def test_the_quiz_says_which_lessons_to_skip(learner, answer):
    card = practice.quiz(lessons="1-3")
    names = asked_in(card, answer, lambda name: practice.EXERCISES[name].lesson != 2)
    assert len(set(names)) == 9
    learner.sleep(5)
    assert {
        "01 · The 2×2 matrix 3 / 3 you can skip it",
        "02 · The derived metrics 0 / 3 study it",
    } < set(lines(practice.quiz("1-3")))
    assert lines(practice.progress())[1] == "Next: 02 · The derived metrics."
    assert practice.review().task is None


def test_the_quiz_gives_one_try_and_can_be_taken_again(learner, answer):
    card = practice.quiz(1)
    answer(card, right=False)
    assert "Not right" in repr(card)
    assert "Not yet" not in repr(card)
    card.act("check", ["1"])
    card.act("", ["1"])
    assert len(learner.did("answer")) == 1
    for action in "next", "skip", "skip":
        card.act(action)
    assert "0 / 3" in repr(card)
    card.act("again")
    asked_in(card, answer)
    assert "3 / 3" in repr(card)


@pytest.mark.parametrize("wanted", ["0", "3-1", "one", "1-99", ""])
def test_lessons_that_do_not_exist(wanted):
    with pytest.raises(cl.InputError, match="as in lessons='1-3'"):
        practice.quiz(wanted)
