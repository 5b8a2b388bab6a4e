"""Lesson 12: the quiz, and the case as a learner would solve it, from the brief and the file."""

import re
from collections import Counter
from functools import cache

import nbformat
import pytest
from sklearn import metrics as sk

import confmat_lib as cl
from confmat_lib import practice, report, workbook
from confmat_lib.course.lesson12.study import STUDIES, world_of
from confmat_lib.practice import rounds
from confmat_lib.practice.catalogue import exercises_and_tasks
from confmat_lib.practice.lessons import lessons, with_exercises
from confmat_lib.practice.opening import again

AFTERWARDS = {"complaints", "lawyer_letters", "reminders"}


def sit(card, answer, is_right=lambda lesson: True):
    asked = []
    while card.task:
        own = practice.EXERCISES[card.task.call["name"]]
        assert own.id not in repr(card)
        assert lessons()[own.lesson].name not in repr(card)
        asked.append((own.lesson, own.id, card.task.variant))
        answer(card, is_right(own.lesson))
        card.act("next")
    return asked


def test_two_sittings_cover_the_course_and_leave_the_placement_quiz_alone(learner, answer):
    placement = sit(practice.quiz(), answer)
    scores = rounds.quiz_scores(learner.record.entries())
    card = practice.final_check()
    first = sit(card, answer)
    assert "Right: 8 of 8." in repr(card)
    assert not set(first) & set(placement)
    card.act("again")
    second = sit(card, answer, lambda lesson: False)
    assert len({lesson for lesson, *_ in first}) == len(second) == 8
    assert {lesson for lesson, *_ in first + second} == set(with_exercises())
    assert rounds.quiz_scores(learner.record.entries()) == scores


def test_a_miss_names_its_lesson_at_the_end_and_comes_back_tomorrow(learner, answer):
    card = practice.final_check()
    card.act("skip")
    skipped = learner.did("skip")[0].name
    learner.restart()
    card = again(card.call, learner.record)
    card.act("next")
    assert len(sit(card, answer)) == 7
    assert "Right: 7 of 8." in repr(card)
    assert lessons()[practice.EXERCISES[skipped].lesson].name in repr(card)
    learner.sleep()
    assert practice.review().task.call["name"] == skipped


def test_nothing_else_asks_about_the_case(learner):
    assert not STUDIES.draw(1).questions.keys() & exercises_and_tasks().keys()
    practice.case(seed=1).questions().act("solution")
    learner.sleep(3)
    assert practice.review().task is None
    with pytest.raises(cl.InputError, match="from 1 to 11"):
        practice.quiz(lessons=12)


def solved(case, *, careful=True):
    """Each answer in turn, with pandas and scikit-learn, and nothing of the simulation."""
    brief, rows = repr(case), case.rows()
    month, percent, positive, miss, false_alarm, capacity = re.search(
        r"has (\d+) cases and (\d+)% .* `(\w+)`.* costs (\d+) .* costs (\d+).* check (\d+)",
        brief.replace(",", ""),
    ).groups()
    actual = rows["outcome"] == positive
    rate = int(percent) / 100 if careful else actual.mean()
    models = sorted(["model_a", "model_b"], key=lambda m: -sk.roc_auc_score(actual, rows[m]))
    extra = re.search(rf"^{models[0]} .* (\w+)$", brief, re.M)[1]
    model = models[extra in AFTERWARDS]
    yield f"`{model if careful else models[0]}`"

    weight = actual.map({True: rate / actual.sum(), False: (1 - rate) / (~actual).sum()})
    yield sk.precision_score(actual, rows[model] >= 10, sample_weight=weight)

    costs = {}
    for threshold in 2, 5, 10, 20, 50:
        counts = sk.confusion_matrix(actual, rows[model] >= threshold, sample_weight=weight)
        (_tn, fp), (fn, tp) = counts * int(month)
        if tp + fp <= int(capacity):
            costs[threshold] = int(miss) * fn + int(false_alarm) * fp
    yield (threshold := min(costs, key=costs.get))

    found = (rows[model] >= threshold)[actual]
    groups = {
        "at night": rows["time"].dt.hour < 6,
        "Saturday": rows["time"].dt.day_of_week >= 5,
        "joined": (rows["time"] - rows["customer_since"]).dt.days < 30,
        **{region: rows["region"] == region for region in rows["region"].unique()},
    }
    recalls = {name: found[inside].mean() for name, inside in groups.items()}
    worst = min(recalls, key=recalls.get)
    assert not 0.07 < found.mean() - recalls[worst] < 0.2, "neither small nor far larger"
    yield worst if found.mean() - recalls[worst] > 0.2 else "none of these"
    yield lambda asked: next(recall for name, recall in recalls.items() if name in asked)


def give(card, found):
    question = card.task.question
    if isinstance(found, str):
        (found,) = (letter for letter, own in question.lettered.items() if found in own.text)
    card.act("check", [str(found(question.ask[0]) if callable(found) else found)])
    return card.task.feedback


@pytest.mark.parametrize("seed", [*range(24), 10**18])
def test_a_careful_analyst_gets_every_answer(learner, seed):
    case = practice.case(seed=seed)
    card = case.questions()
    for found in solved(case):
        assert give(card, found), repr(card)
        card.act("next")
    assert "Right at the first try: 5 of 5." in repr(card)
    assert re.search(r"12 · The final check\W+✓ 5 of 5", repr(practice.progress()))


@cache
def drawn(seed):
    world = world_of(seed)
    return world.plan, world.threshold


def flaws(seed):
    plan, _threshold = drawn(seed)
    return plan.leaks, plan.is_balanced, plan.group_fails


def test_each_case_has_two_or_three_flaws_and_no_letter_is_always_right():
    kinds = Counter(map(flaws, range(60)))
    assert sorted(map(sum, kinds)) == [2, 2, 2, 3]
    assert min(kinds.values()) > 6
    asked = [STUDIES.draw(seed).questions for seed in range(12)]
    for name in "case-which-model", "case-which-threshold", "case-which-group":
        assert len({own[name].answer_text for own in asked}) > 1


def test_no_threshold_is_worth_guessing():
    assert max(Counter(drawn(seed)[1] for seed in range(60)).values()) <= 30


@pytest.mark.parametrize("seed", range(1, 7))
def test_trusting_the_file_fails_just_where_it_has_a_flaw(learner, seed):
    case = practice.case(seed=seed)
    card, (leaks, is_balanced, group_fails) = case.questions(), flaws(seed)
    for is_flawed, found in zip((leaks, is_balanced), solved(case, careful=False)):
        feedback = give(card, found)
        assert bool(feedback) != is_flawed
        assert bool(feedback.misconception) == is_flawed
        card.act("solution"), card.act("next")
    hidden = case.hidden()
    hidden.act("reveal")
    told = [words in repr(hidden) for words in ("A leaked", "A balanced", "A failing")]
    assert told == [leaks, is_balanced, group_fails]


@pytest.mark.parametrize("seed", [1, 2, 4, 6])  # one for each set of flaws
def test_a_report_on_the_file_as_it_comes_warns_of_nothing(seed):
    plan = world_of(seed).plan
    found = report.evaluate(
        practice.case(seed=seed).rows(),
        actual="outcome",
        positive=plan.story.positive,
        score=["model_a", "model_b"],
        by="region",
    )
    assert not found.to_dict()["cautions"]
    assert "As probabilities" not in repr(found)
    assert "not clearly worse for any group" in " ".join(repr(found).split())


def test_no_report_announces_a_flaw_until_it_is_given_the_derived_column():
    case, plan = practice.case(seed=1), world_of(1).plan
    rows, hidden = case.rows(), case.hidden()

    def findings(by):
        return report.evaluate(
            rows, actual="outcome", positive=plan.story.positive, score=plan.best, by=by
        )

    assert "not clearly worse for any group" in " ".join(repr(findings("region")).split())
    assert not findings("region").to_dict()["cautions"]
    hidden.act("reveal")
    exec(re.search(r'rows\["group"\] = .*', repr(hidden))[0], {"rows": rows})
    assert "not clearly worse" not in " ".join(repr(findings("group")).split())


@pytest.mark.parametrize("seed", [1, 2, 4, 6])
def test_the_memo_judges_no_row_at_a_threshold_that_it_helped_to_choose(seed):
    world, rows = world_of(seed), practice.case(seed=seed).rows()
    plan, total = world.plan, 0
    rows["actual"] = rows["outcome"] == plan.story.positive
    for fold in range(5):
        own, rest = rows[rows.index % 5 == fold], rows[rows.index % 5 != fold]
        costs = {}
        for threshold in 2, 5, 10, 20, 50:
            fpr, recall = (rest[plan.best] >= threshold).groupby(rest["actual"]).mean()
            fp, tp = 20_000 * (1 - plan.prevalence) * fpr, 20_000 * plan.prevalence * recall
            if tp + fp <= plan.capacity:
                costs[threshold] = plan.false_alarm * fp - plan.miss * tp
        total += sk.confusion_matrix(own["actual"], own[plan.best] >= min(costs, key=costs.get))
    m = world.cross_validated()
    assert total.tolist() == [[m.tn, m.fp], [m.fn, m.tp]]


def test_a_question_opens_only_after_the_last_and_each_case_keeps_its_own_place(learner):
    case = practice.case(seed=1)
    card = case.questions()
    assert not give(card, "Neither")
    card.act("next")
    assert "question 1 of 5" in repr(card)
    card.act("solution"), card.act("next")
    case.hidden().act("reveal")
    learner.restart()
    assert "question 2 of 5" in repr(again(card.call, learner.record))
    assert "strong memo" in repr(again(case.hidden().call, learner.record))
    other = practice.case(seed=2)
    assert "question 1 of 5" in repr(other.questions())
    assert "strong memo" not in other.hidden().html()


def test_a_seed_always_gives_the_same_file_which_a_learner_cannot_spoil():
    case = practice.case(seed=3)
    rows = case.rows()
    rows.loc[:, "model_a"] = 0.0
    assert case.rows().equals(practice.case(seed=3).rows())
    for seed in -1, 1.5, "Ada":
        with pytest.raises(cl.InputError, match="whole number"):
            practice.case(seed=seed)


def test_the_stored_lesson_gives_nothing_away():
    notebook = nbformat.read(workbook.lessons()[-1], as_version=4)
    assert "Case study 1: what was hidden" in str(notebook)
    assert not re.search("leak|balanced|night|Saturday|strong memo", str(notebook), re.I)
