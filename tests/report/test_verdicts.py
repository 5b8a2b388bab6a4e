"""The report's sentences hold. `make bench` has their error rates, over more runs and settings."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import confmat_lib as cl
from confmat_lib import report
from confmat_lib.inputs.clusters import names_someone
from confmat_lib.metrics import clusters
from confmat_lib.report.findings.dependence import measure_of
from confmat_lib.report.findings.thresholds import with_folds
from tools.bench import verdicts

SIXTY = {"people": 60, "each": 20, "alike": 0.9}


def by_group(**cells):
    outcomes = [(1, 1), (1, 0), (0, 1), (0, 0)]
    rows = [(g, *outcome, n) for g, counts in cells.items() for outcome, n in zip(outcomes, counts)]
    table = pd.DataFrame(rows, columns=["g", "y", "p", "n"])
    return report.evaluate(table, actual="y", predicted="p", count="n", by="g")


@pytest.mark.parametrize("options", [{"groups": 20}, {"groups": 40, "skew": 2}])
def test_random_groups_are_seldom_named(options):
    found = [verdicts.in_groups(np.random.default_rng(seed), **options) for seed in range(40)]
    assert sum(bool(one.models[0].weak_groups) for one in found) <= 2


def test_one_unlucky_case_is_not_a_failing_group():
    assert by_group(a=(970, 30, 30, 970), b=(0, 1, 0, 0)).models[0].weak_groups == []
    assert by_group(a=(90, 10, 0, 50), b=(2, 1, 0, 0)).models[0].weak_groups == []


@pytest.mark.parametrize(
    ("a", "b", "words", "headline"),
    [
        ((6000, 4000, 1000, 9000), (5100, 4900, 1000, 9000), "a gap of 9.0 points", True),
        (
            (800, 200, 100, 900),
            (80, 20, 190, 1710),
            "precision 29.6% (24.5% to 35.3%) against 88.9%",
            True,
        ),
        ((800_000, 200_000, 0, 9), (790_000, 210_000, 0, 9), "a gap of 1.0 points", False),
        ((90, 10, 1000, 99_000), (90, 10, 1400, 98_600), "specificity 98.6%", True),
    ],
)
def test_a_real_gap_is_named_and_its_size_decides_the_headline(a, b, words, headline):
    found = by_group(a=a, b=b)
    assert found.to_dict()["models"]["p"]["weak_groups"] == ["b"]
    assert words in " ".join(found.conclusion)
    assert ("falls short for “b”" in found.conclusion[0]) == headline


@pytest.mark.parametrize("missed", range(18, 36))
def test_a_group_is_named_about_when_fishers_exact_test_would(missed):
    exact = stats.fisher_exact([[100 - missed, missed], [270, 30]], alternative="less").pvalue
    named = by_group(a=(270, 30, 0, 9), b=(100 - missed, missed, 0, 9)).models[0].weak_groups
    bar = 0.025 / 6  # two groups by three metrics
    assert exact < 1.2 * bar if named else exact > bar / 1.5


def test_a_group_can_be_worse_at_ranking_alone():
    table = verdicts.simulated(np.random.default_rng(0), [0.9, 0.7], people=2000)
    table["g"] = np.where(table.who < 400, "new", "old")
    table["s"] = 10 * np.where(table.g == "new", table.b, table.a)
    (weakness,) = report.evaluate(table, actual="y", score="s", by="g").models[0].weaknesses
    assert (weakness.group, weakness.metric) == ("new", "auc")


def test_repeated_customers_make_no_false_winners():
    winners = covered = 0
    for seed in range(60):
        table = verdicts.simulated(np.random.default_rng(seed), [0.85, 0.85], **SIXTY)
        found = report.evaluate(
            table.rename(columns={"who": "customer_id"}), actual="y", score=["a", "b"]
        )
        low, high = found.models[0].overall.interval("auc")
        winners, covered = winners + bool(found.comparison.beaten), covered + (low < 0.85 < high)
    assert winners <= 4
    assert covered >= 55


def test_copies_of_a_row_tell_no_more_than_the_row():
    once = verdicts.simulated(np.random.default_rng(1), [0.85, 0.75], people=300).assign(n=15)
    options = {"actual": "y", "score": ["a", "b"]}
    alone = report.evaluate(once, **options).to_dict()
    for copies, more in (once.loc[once.index.repeat(15)], {}), (once, {"count": "n"}):
        found = report.evaluate(copies, **options, **more, cluster="who").to_dict()
        for name, ends in alone["models"]["a"]["intervals"].items():
            assert found["models"]["a"]["intervals"][name] == pytest.approx(ends, abs=0.004), name
        for name, gap in alone["comparison"]["against"]["b"].items():
            own = found["comparison"]["against"]["b"][name]
            assert own["interval"] == pytest.approx(gap["interval"], abs=0.012), name
            assert own["p_value"] == (gap["p_value"] and pytest.approx(gap["p_value"], rel=0.1)), (
                name
            )


def test_copies_with_many_classes():
    rng = np.random.default_rng(0)
    y = rng.choice(4, 400, p=[0.5, 0.3, 0.1, 0.1])
    once = pd.DataFrame(
        {"y": y, "p": np.where(rng.random(400) < 0.7, y, rng.integers(4, size=400))}
    )
    copies = once.loc[once.index.repeat(8)].rename_axis("patient").reset_index()
    alone, found = (report.evaluate(t, actual="y", predicted="p").to_dict() for t in (once, copies))
    for name, ends in alone["models"]["p"]["intervals"].items():
        assert found["models"]["p"]["intervals"][name] == pytest.approx(ends, abs=0.004), name


def test_the_variance_of_auc_is_obuchowskis():
    table = verdicts.simulated(np.random.default_rng(2), [0.8], people=400, each=3, alike=0.5)
    table["y"] ^= np.random.default_rng(3).random(len(table)) < 0.1  # clusters hold both classes
    good, bad = table[table.y == 1], table[table.y == 0]
    wins = np.greater.outer(good.a.to_numpy(), bad.a.to_numpy())
    v10 = (pd.Series(wins.mean(axis=1) - wins.mean()).groupby(good.who.to_numpy()).sum()) / len(
        good
    )
    v01 = (pd.Series(wins.mean(axis=0) - wins.mean()).groupby(bad.who.to_numpy()).sum()) / len(bad)
    variance = sum(len(v) / (len(v) - 1) * (v**2).sum() for v in (v10, v01))
    variance += 2 * 400 / 399 * (v10 * v01).sum()
    result = report.evaluate(table, actual="y", score="a", cluster="who").models[0].overall
    ours = result.effect("auc").value * result.sweep.auc.standard_error**2
    assert variance < ours < 1.06 * variance  # with the allowance for few clusters


@pytest.mark.parametrize("name", ["accuracy", "macro_f1", "weighted_f1", "mcc", "kappa"])
def test_an_influence_is_what_one_more_case_does(name):
    actual, said = np.divmod(np.arange(9), 3)
    count = np.array([45, 3, 2, 4, 40, 6, 1, 2, 97]) * 10**4

    def value(counts):
        k = cl.ConfusionMatrix(counts.reshape(3, 3))
        return k.average("f1", name[:-3]) if name.endswith("f1") else getattr(k, name)

    steps = [value(count + one) - value(count) for one in np.eye(9, dtype=int)]
    found = clusters.influence_on(measure_of(name, False), actual, said, count, 3)
    assert found == pytest.approx(steps, rel=1e-4)


def test_a_class_that_is_only_predicted_has_a_slope_too():
    actual, said, count = np.array([[0, 0, 0, 1, 1], [0, 1, 2, 1, 0], [50, 4, 3, 30, 6]])

    def value(counts):
        k = cl.ConfusionMatrix.from_labels(actual=actual, predicted=said, count=counts)
        return k.average("recall", "weighted")

    steps = [value(count * 10**5 + one) - value(count) for one in np.eye(5, dtype=int)]
    with np.errstate(invalid="ignore"):
        measure = measure_of("weighted_recall", False)
        found = clusters.influence_on(measure, actual, said, count * 10**5, 3)
    assert found == pytest.approx(steps, rel=1e-4)


@pytest.mark.parametrize(
    ("freedom", "most"), [(1, 2), (2, 1.1), (5, 1.006), (20, 1.001), (1e6, 1.001)]
)
def test_the_allowance_for_few_clusters_is_students_or_a_little_more(freedom, most):
    exact = (stats.t.ppf(0.975, freedom) / stats.norm.ppf(0.975)) ** 2
    assert 0.9995 < clusters.student_allowance(freedom) / exact < most


def test_a_cluster_stays_in_one_fold_and_few_clusters_are_not_cross_validated():
    table = verdicts.simulated(np.random.default_rng(0), [0.85], **SIXTY)
    options = {"actual": "y", "score": "a", "cluster": "who", "miss": 5, "false_alarm": 1}
    _cases, fold = with_folds(report.evaluate(table, **options).cases)
    assert table.assign(fold=fold).groupby("who").fold.nunique().max() == 1
    assert len(set(fold[table.y == 1])) == 5
    assert "too few clusters" in " ".join(report.evaluate(table.head(400), **options).conclusion)


def test_a_cluster_is_used_unasked_and_said_only_where_twenty_values_repeat():
    def found(repeating, **options):
        ids = [f"c{i}" for i in range(40)] + [f"C{i} " for i in range(repeating)] + [None] * 30
        table = pd.DataFrame({"Customer ID": ids, "y": np.arange(len(ids)) % 2, "p": 1})
        return report.evaluate(table, actual="y", predicted="p", **options)

    assert "“Customer ID” seems to name a person" in found(20).cautions[0]
    assert "of which there are 70" in found(20).conclusion[-1]
    assert found(20, by="Customer ID").to_dict()["cluster"] == "Customer ID"
    for independent in found(19), found(20, cluster="none"):
        assert (independent.to_dict()["cluster"], independent.cautions) == (None, [])
        assert "take the rows to be independent" in independent.to_html()


def test_which_headings_name_someone():
    assert all(
        map(names_someone, ["patient", "userID", "anon_user_id", "Account No.", "客户", "用户ID"])
    )
    assert not any(
        map(names_someone, ["customer_age", "account_type", "new_user", "id", "客户年龄"])
    )


ROWS = pd.DataFrame(
    [(1, 0.9, 90), (1, 0.6, 10), (0, 0.6, 10), (0, 0.1, 90)], columns=["y", "s", "n"]
)


def test_the_threshold_is_recommended_for_the_prevalence_and_the_files_own_comes_second():
    found = report.evaluate(
        ROWS, actual="y", score="s", count="n", miss=5, false_alarm=1, prevalence=0.01
    )
    model, words = found.to_dict()["models"]["s"], " ".join(found.conclusion)
    assert (model["threshold"], model["cost"], model["at_prevalence"]["threshold"]) == (
        0.6,
        10,
        0.9,
    )
    assert (model["at_prevalence"]["cost"], model["at_prevalence"]["precision"]) == (
        pytest.approx(50),
        1,
    )
    assert words.index("recommended threshold is 0.9") < words.index("it would be 0.6")
    assert "would cost 50 in every 10,000 cases, against 500" in words


def test_the_model_is_chosen_for_the_prevalence_too():
    rows = [(1, 1, 1, 700), (1, 0, 1, 300), (0, 0, 1, 100), (0, 0, 0, 900)]
    table = pd.DataFrame(rows, columns=["y", "careful", "eager", "n"])
    options = {
        "actual": "y",
        "predicted": ["careful", "eager"],
        "count": "n",
        "miss": 5,
        "false_alarm": 1,
    }
    assert report.evaluate(table, **options).conclusion[0].startswith("“eager” is the cheaper")
    assert (
        report.evaluate(table, **options, prevalence=0.01)
        .conclusion[0]
        .startswith("“careful” is the")
    )


@pytest.mark.parametrize(("costs", "rule"), [((5000, 1), "everything"), ((1, 5000), "nothing")])
@pytest.mark.parametrize(
    "models", [{"predicted": "A"}, {"predicted": ["A", "B"]}, {"score": ["a", "b"]}]
)
def test_a_trivial_rule_that_wins_is_the_headline(costs, rule, models):
    table = verdicts.simulated(np.random.default_rng(4), [0.6, 0.55])
    found = report.evaluate(table, actual="y", miss=costs[0], false_alarm=costs[1], **models)
    trivial = sum(table.y == (rule == "nothing"))
    assert found.conclusion[0].startswith(
        f"On these cases no model is cheaper than flagging {rule}, which costs {trivial},"
    )
    assert found.to_dict()["trivial_rule"] == rule
    assert not {"recommended", "use."} & set(" ".join(found.conclusion).split())


def test_a_saving_that_rests_on_seeing_no_miss_is_not_called_clear():
    table = pd.DataFrame([(1, 1, 40), (0, 1, 300), (0, 0, 600)], columns=["y", "p", "n"])
    options = {"actual": "y", "predicted": "p", "count": "n", "false_alarm": 1}
    assert (
        "not clearly cheaper than flagging everything"
        in report.evaluate(table, **options, miss=5000).conclusion[0]
    )
    assert "cheaper" not in report.evaluate(table, **options, miss=30).conclusion[0]


def test_cases_that_a_model_did_not_score_count_against_it():
    table = verdicts.simulated(np.random.default_rng(0), [0.95, 0.7])
    table.loc[[*table.index[table.y == 1][:30], *table.index[table.y == 0][:2]], "a"] = np.nan
    found = report.evaluate(table, actual="y", score=["a", "b"])
    words = "“a” gave no answer for 32 of the labelled cases, 30 of them “1”."
    assert found.conclusion[0].endswith(words)
    assert f"{words} That counts against it" in found.cautions[0]
    table.loc[table.y == 1, "a"] = np.nan
    assert (
        f"{table.y.sum()} of them “1”" in report.evaluate(table, actual="y", score="a").cautions[0]
    )
