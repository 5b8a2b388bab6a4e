"""Each task on data, solved as a learner would, and with each of the usual slips."""

import re
import subprocess
import sys
from functools import cache

import pytest

import confmat_lib as cl
from confmat_lib import practice
from confmat_lib.display.language import _
from confmat_lib.display.notes import Code
from confmat_lib.memory.record import Record
from confmat_lib.practice import catalogue
from confmat_lib.practice.lessons import title_of
from confmat_lib.practice.overview import overview
from confmat_lib.practice.task import Task

TASKS = catalogue.tasks()

# By the mistake's name, the edit that puts it into the solution's code: (pattern, replacement).
SLIPS = {
    "count-without-labels": {
        "a judge's raw rate taken for the truth": ("answer = .*", "answer = raw"),
        "the wrong positive class": ('"] == 0', '"] == 1'),
        "sensitivity and specificity swapped in the correction": (
            r"raw \+ specificity",
            "raw + sensitivity",
        ),
        "the checked cases' prevalence taken for the batch's": (
            "answer = .*",
            "answer = actual.mean()",
        ),
    },
    "count-real-tumours": {
        "scikit-learn's layout read as ours": (r", labels=.*\]", ""),
        "a transposed table": ("actual, predicted", "predicted, actual"),
    },
    "trust-a-real-alarm": {
        "the wrong positive class": (", pos_label=0", ""),
        "recall in place of precision": ("actual, predicted", "predicted, actual"),
        "accuracy in place of another metric": (
            "precision_score.*",
            "accuracy_score(actual, predicted)",
        ),
    },
    "take-a-real-test-elsewhere": {
        "precision carried to another prevalence": (
            "found / .*",
            "metrics.precision_score(actual, predicted)",
        ),
        "sensitivity for the chance of illness": ("found / .*", "sensitivity"),
        "the prevalence ignored": (r" \* (prevalence|\(1 - prevalence\))", ""),
        "the share of everyone, not of those who test positive": ("found / .*", "found"),
    },
    "average-real-digits": {
        "micro in place of macro": ("macro", "micro"),
        "weighted in place of another average": ("macro", "weighted"),
    },
    "auc-of-a-real-model": {
        "scoring on the training rows": ("test_", "train_"),
        "AUC from hard labels": ("predict_proba.*", "predict(test_x)"),
        "1 − AUC": (":, 1", ":, 0"),
    },
    "error-of-a-real-lasso": {
        "scoring on the training rows": ("test_", "train_"),
        "L2 in place of L1": ("absolute", "squared"),
        "signs left to cancel": ("metrics.*", "(model.predict(test_x) - test_y).mean()"),
    },
    "price-real-tumours": {
        "0.5 used by default": (
            r"actual, score,(?s:(.*))min(\(.*)",
            r"actual, score >= 0.5,\1\2[1]",
        ),
        "the two costs swapped": ("50(.*)10", r"10\g<1>50"),
    },
    "bound-a-real-recall": {
        "the estimate in place of its interval": ("= low", "= hits / n"),
        "the wrong end of an interval": ("= low", "= high"),
        "another method's interval": ('method="wilson"', ""),
        "all the cases taken as the sample size": (
            r"\(hits, n\)",
            "(round(hits / n * len(older)), len(older))",
        ),
        "the overall rate taken for a group's": ("older = .*", "older = patients"),
    },
    "account-for-every-fraud": {
        "lost rows not noticed": ("len.*", '(frauds["candidate_model"] < 0.05).sum()'),
        "FP and FN swapped": (r'"fraud"(?s:(.*))len.frauds. - ', r'"honest"\1'),
    },
    "mend-a-real-leak": {
        "a new row taken for a new patient": (
            r"GroupKFold(?s:(.*))groups=person, ",
            r"StratifiedKFold\1",
        ),
        "AUC read as an accuracy": (', scoring="roc_auc"', ""),
        "scoring on the training rows": (
            r"aucs\.mean\(\)",
            "cross_val_score(model, x, severe, cv=[[np.arange(len(x))] * 2], scoring='roc_auc')[0]",
        ),
    },
}

each_task = pytest.mark.parametrize("name", TASKS)


@cache
def questions(name):
    """The lesson's own first, then a few that differ from it."""
    drawn = (TASKS[name].question(variant) for variant in range(6))
    return list({str(question.ask): question for question in drawn}.values())


def run(question, steps):
    names = {}
    exec(f"{question.given}\n{steps}", names)
    return names["answer"]


def slips_of(question):
    return [*question.result.slips, *getattr(question.result, "rarer", ())]


@each_task
def test_the_solution_as_shown_is_marked_right(name):
    assert len(questions(name)) > 1
    for question in questions(name):
        assert Code(f"{question.given}\n\n{question.steps}") in question.solution()
        assert question.mark(run(question, question.steps))


@each_task
def test_each_slip_made_in_code_is_named(name):
    assert name in SLIPS, f'Add "{name}" to SLIPS in tests/course/test_tasks.py.'
    question = questions(name)[0]
    assert {slip.misconception.name for slip in slips_of(question)} == SLIPS[name].keys()
    for mistake, (pattern, replacement) in SLIPS[name].items():
        feedback = question.mark(run(question, re.sub(pattern, replacement, question.steps)))
        assert feedback.verdict == "wrong", mistake
        assert feedback.misconception, mistake
        assert feedback.misconception.name == mistake


@each_task
def test_it_is_answered_in_code_and_shows_in_progress(name):
    record = Record()
    task = Task(TASKS[name], None, record)
    assert "check" not in task.view().buttons
    assert task.check(...).verdict == "blank"
    assert task.check(print).verdict == "unclear"
    slip = task.question.result.slips[0]
    assert not task.check(slip.value)
    assert slip.misconception.name in repr(overview(record))
    assert task.check(task.question.result.answer)
    assert re.search(rf"{title_of(TASKS[name])}\W+✓ done", repr(overview(record)))
    before = repr(task)
    assert repr(task.another()) != before
    assert len(task.question.hints) >= 2


def test_review_quiz_and_homework_never_ask_one():
    assert TASKS
    assert not TASKS.keys() & practice.EXERCISES.keys()


def test_progress_loads_no_data():
    code = "from confmat_lib import practice; practice.progress(); import sys; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "confmat_lib.course.lesson01.tasks" in loaded.split()
    assert not {"sklearn", "pandas"} & set(loaded.split())


@each_task
@pytest.mark.translated
def test_in_chinese_the_answer_and_the_code_are_the_same(name):
    english = questions(name)[0]
    cl.set_language("zh")
    chinese = TASKS[name].question(0)
    assert (chinese.answer_text, chinese.given) == (english.answer_text, english.given)
    assert chinese.ask != english.ask
    assert all(_(slip.misconception.name) != slip.misconception.name for slip in slips_of(chinese))
