"""What lesson 10 says holds over many seeds, and not only for the ones in its cells."""

import re
from contextlib import redirect_stdout
from io import StringIO

import nbformat
import numpy as np
import pytest

from confmat_lib import practice, workbook
from confmat_lib.practice.checker import Choice
from tests.course import expected_leaks as leaks


@pytest.fixture(scope="module")
def mean():
    """The mean of the figure after these words, when the lesson is run with six other seeds."""
    (lesson,) = (path for path in workbook.lessons() if path.name.startswith("10"))
    cells = nbformat.read(lesson, as_version=4).cells
    own = [cell.source for cell in cells if cell.cell_type == "code"]
    code = "\n".join(text for text in own if not re.search(r"(practice|explore|plots|q\d)\.", text))
    code = code.replace("drift=1", "drift=1, seed=0")
    with redirect_stdout(StringIO()) as printed:
        for seed in range(10, 16):
            exec(re.sub(r"(seed|random_state)=\d+", rf"\1={seed}", code), {})

    def of(words):
        figures = re.findall(rf"{words} +([\d.]+)", printed.getvalue())
        assert len(figures) == 6
        return np.mean([*map(float, figures)])

    return of


@pytest.mark.parametrize(
    ("leaky", "flattered", "honest"),
    [
        ("shuffled scans", 0.8, "whole patients"),
        ("chosen on all the rows", 0.9, "chosen inside the pipeline"),
        ("shuffled", 0.7, "by time"),
        ("copy, then split", 0.9, "split, then copy"),
    ],
)
def test_a_leak_finds_skill_in_noise_and_its_cure_finds_none(mean, leaky, flattered, honest):
    assert mean(f"{leaky}: AUC") == pytest.approx(flattered, abs=0.05)
    assert mean(f"{honest}: AUC") == pytest.approx(0.5, abs=0.08)


def test_copied_digits_look_perfect_and_whole_groups_come_nearer(mean):
    leaky, honest, new = map(mean, ["shuffled copies", "groups held out", "other digits"])
    assert leaky > 99
    assert abs(honest - new) < (leaky - new) / 2


def test_rebalancing_moves_the_scores_and_not_the_ranking(mean):
    assert mean("rebalanced: AUC") == pytest.approx(mean("as it is: AUC"), abs=0.01)
    assert mean(r"as it is: .* score") == pytest.approx(mean("prevalence"), abs=0.01)
    assert mean(r"rebalanced: .* score") > 2 * mean("prevalence")


def test_any_likeness_leaks_unless_whole_patients_are_held_out():
    likenesses = 0, 0.1, 0.5, 0.99
    shuffled = [leaks.scan_aucs(x, "scan").mean() for x in likenesses]
    assert min(np.diff(shuffled)) > 0.04
    honest = [leaks.scan_aucs(x, "patient").mean() for x in likenesses]
    assert [shuffled[0], *honest] == pytest.approx([0.5] * 5, abs=0.03)


def test_with_drift_folds_by_time_are_nearer_to_the_next_month():
    assert np.ptp(leaks.month_aucs(0).mean(axis=1)) < 0.01
    for drift in 0.25, 0.5, 1:
        shuffled, by_time, real = leaks.month_aucs(drift).mean(axis=1)
        assert abs(by_time - real) < (shuffled - real) / 2


def test_the_winner_is_flattered_by_more_tries_and_fewer_cases():
    tested, new = np.transpose(
        [leaks.winners(*own).mean(axis=1) for own in [(1, 400), (10, 400), (100, 400), (100, 50)]]
    )
    assert min(np.diff(tested)) > 0.01
    assert new == pytest.approx(0.5, abs=0.015)


@pytest.mark.parametrize(
    "name", [n for n, e in practice.EXERCISES.items() if e.lesson == 10 and e.kind is Choice]
)
def test_no_option_is_right_in_most_variants(name):
    questions = map(practice.EXERCISES[name].question, range(60))
    right = [option.text for own in questions for option in own.options if option.is_right]
    assert max(map(right.count, right)) <= 36
    assert len(set(right)) >= 3
