"""What must hold of every exercise, whatever its numbers."""

import re
from collections import Counter
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

import nbformat
import pytest

from confmat_lib import practice, workbook
from confmat_lib.course import misconceptions
from confmat_lib.display.notes import Code
from confmat_lib.practice.catalogue import exercises_and_tasks, tasks
from confmat_lib.practice.checker import Amount, Choice, Count, Function, Matrix, Share
from confmat_lib.practice.checker.number import PERCENT_FOR_FRACTION
from confmat_lib.practice.checker.on_data import OnData
from confmat_lib.practice.checker.question import Misconception
from confmat_lib.practice.lessons import lessons

LESSONS = {int(path.name[:2]): path for path in workbook.lessons()}


@cache
def questions(name):
    return [practice.EXERCISES[name].question(variant) for variant in range(30)]


def of_kind(*kinds):
    names = [name for name, e in practice.EXERCISES.items() if isinstance(e.question(0), kinds)]
    return pytest.mark.parametrize("name", names)


def cells(lesson):
    return nbformat.read(LESSONS[lesson], as_version=4).cells


def slips_of(question):
    if isinstance(question, Function):
        return [slip for _special, case in question.all_cases for slip in question.slips(*case)]
    if isinstance(question, Choice):
        return question.options
    return [*question.slips, *getattr(question, "rarer", ())]


def as_typed(question, value):
    """The forms in which a person might give this value."""
    if isinstance(question, Count | Matrix):
        return [value]
    forms = [value, float(f"{value:.3g}") if abs(value) < 100 else round(value)]
    if isinstance(question, Share) and value < 0.99:
        forms += [float(f"{value:.2g}"), f"{100 * value:.3g}%", f"{value:.5f}".replace(".", ",")]
    return forms


@of_kind(Amount, Matrix)
def test_the_answer_passes_and_each_slip_fails_with_its_own_message(name):
    for question in questions(name):
        assert all(map(question.judge, as_typed(question, question.answer)))
        assert question.slips
        assert len({slip.message for slip in question.slips}) == len(question.slips)
        for slip in question.slips:
            for typed in as_typed(question, slip.value):
                feedback = question.judge(typed)
                assert not feedback
                if feedback.misconception == slip.misconception:
                    assert feedback.blocks[0] == slip.message
                else:  # rounding has made it exactly what a rarer mistake gives
                    assert typed != slip.value
                    assert slip.message in feedback.blocks[1]


@of_kind(Amount)
def test_no_feedback_or_hint_gives_the_number_away(name):
    for question in questions(name):
        forms = (
            [question.answer_text]
            if isinstance(question, Count)
            else [f"{question.answer:.2f}", f"{question.answer:.1%}", f"{question.answer:.3f}"]
        )
        for text in [*question.hints, *(slip.message for slip in question.slips)]:
            assert not any(
                re.search(rf"(?<![\d.,]){re.escape(form)}(?![\d,%]|\.\d)", text) for form in forms
            )


@of_kind(Amount)
def test_the_rarer_slips_are_named_on_the_lessons_own_numbers(name):
    question = questions(name)[0]
    for slip in question.rarer:
        assert slip.message in " ".join(question.judge(slip.value).blocks)


@of_kind(Choice)
def test_one_option_is_right_and_each_has_its_reason(name):
    letters = set()
    for question in questions(name):
        marked = {letter: question.judge(letter) for letter in question.lettered}
        (right,) = [letter for letter, feedback in marked.items() if feedback]
        letters.add(right)
        for letter, option in question.lettered.items():
            assert marked[letter].blocks == [option.reason]
            assert any(option.reason in line for line in question.solution())
    assert len(letters) > 2


@of_kind(Choice)
def test_no_statement_is_right_in_most_variants(name):
    def statement(option):
        return option.text if option.text[0].isdigit() else re.sub(r"[\d.,]+", "", option.text)

    drawn = map(practice.EXERCISES[name].question, range(200))
    right = Counter(statement(o) for q in drawn for o in q.options if o.is_right)
    assert max(right.values()) <= 2 / 3 * right.total()


@of_kind(Function)
def test_the_solution_as_shown_passes_and_each_slip_is_named(name):
    for question in questions(name)[:10]:
        (source,) = [block for block in question.solution() if isinstance(block, Code)]
        defined = {}
        exec(source, defined)
        assert question.judge(defined[question.answer.__name__])
        for mistake in {slip.misconception for slip in slips_of(question)}:

            def mistaken(*case, question=question, mistake=mistake):
                return next(s.value for s in question.slips(*case) if s.misconception == mistake)

            feedback = question.judge(mistaken)
            assert not feedback
            assert feedback.misconception == mistake


@pytest.mark.parametrize("name", practice.EXERCISES)
def test_it_starts_blank_and_another_changes_it(name):
    task = practice.exercise(name)
    assert task.check(...).verdict == "blank"
    for _ in range(3):
        before = repr(task)
        assert repr(task.another()) != before
    assert len(task.question.hints) >= 2
    for shown in repr(task), repr(task.solution()):
        assert not re.search(r"\{\w+[:}]|np\.|\d\.\d{9}", shown)


def test_there_are_enough_of_each_kind():
    firsts = [exercise.question(0) for exercise in practice.EXERCISES.values()]
    assert len(firsts) >= 60
    assert sum(isinstance(question, Function) for question in firsts) >= 12
    per_lesson = Counter(exercise.lesson for exercise in practice.EXERCISES.values())
    assert per_lesson.keys() == LESSONS.keys() - {12}  # the final check asks the others'


def test_every_misconception_is_used_and_points_to_a_real_section():
    defined = set()
    for module in iter_modules(misconceptions.__path__):
        for value in vars(import_module(f"{misconceptions.__name__}.{module.name}")).values():
            if isinstance(found := getattr(value, "misconception", value), Misconception):
                defined.add(found)
    used = {
        s.misconception for name in practice.EXERCISES for q in questions(name) for s in slips_of(q)
    }
    used |= {
        s.misconception for task in tasks().values() for s in slips_of(task.question(0).result)
    }
    assert used - {None} == defined
    assert len({mistake.name for mistake in defined}) == len(defined) >= 20
    for mistake in [*defined, PERCENT_FOR_FRACTION]:
        headings = [cell.source.splitlines()[0] for cell in cells(mistake.lesson)]
        assert f"## {mistake.section}" in headings


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_asks_each_of_its_exercises_once_and_leaves_it_blank(lesson):
    asked = []
    for cell, after in zip(cells(lesson), cells(lesson)[1:]):
        if call := re.fullmatch(r'(?:(q\d+) = )?practice\.exercise\("([\w-]*)"\)', cell.source):
            asked.append(call[2])
            (shown,) = cell.outputs
            assert shown.data["text/plain"] == practice.exercise(call[2]).fallback()["text/plain"]
            question = exercises_and_tasks()[call[2]].question(0)
            assert bool(call[1]) == isinstance(question, Function | OnData)
            if call[1]:
                blank = rf"def (\w+)\(.*\):\s+return \.\.\.\s+{call[1]}\.check\(\1\)"
                if isinstance(question, OnData):
                    blank = re.escape(f"{question.given}\n\nanswer = ...\n{call[1]}.check(answer)")
                assert re.fullmatch(blank, after.source)
                assert after.outputs[0].data["text/plain"].startswith("This is not answered yet.")
    assert [name for name in asked if name not in tasks()] == [
        name for name, own in practice.EXERCISES.items() if own.lesson == lesson
    ]
    assert all(tasks()[name].lesson == lesson for name in asked if name in tasks())


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_looks_back_at_earlier_ones_with_other_numbers(lesson):
    for cell in cells(lesson):
        if call := re.fullmatch(r'practice\.exercise\("([\w-]*)", variant=(\d+)\)', cell.source):
            own, variant = practice.EXERCISES[call[1]], int(call[2])
            assert own.lesson < lesson
            assert own.kind is not Function
            assert own.unlike(0, variant) == variant


@pytest.mark.parametrize("lesson", [lesson for lesson in LESSONS if lesson <= 11])
def test_a_lesson_opens_with_two_earlier_questions_and_ends_with_a_task(lesson):
    asked = [cell.source for cell in cells(lesson) if "practice.exercise(" in cell.source]
    assert ["variant=" in source for source in asked[:2]] == [lesson > 1] * 2
    assert asked[-1].split('"')[1] in tasks()


def test_screening_precision_comes_before_its_worked_example():
    shown = [cell.source + str(cell.get("outputs")) for cell in cells(3)]
    asked = next(i for i, text in enumerate(shown) if "screening-precision" in text)
    assert next(i for i, text in enumerate(shown) if "47.1%" in text) > asked + 1


def test_every_exercise_and_task_has_a_title_of_its_own():
    titled = {(n, name): own.titles[name] for n, own in lessons().items() for name in own.titles}
    assert titled.keys() == {(own.lesson, own.id) for own in exercises_and_tasks().values()}
    assert len(set(titled.values())) == len(titled)
