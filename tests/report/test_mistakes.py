import csv
import shlex

import numpy as np
import pandas as pd
import pytest

from confmat_lib import InputError, cli, report

TEXT = """Exported today
id,y,score,note
a,1,0.9,fine
b,1,0.3,"two
lines"

c,0,0.95,=1+1
d,0,,unscored
e,1,0.01,-0.5
f,0,0.2,猫
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data.csv").write_bytes(TEXT.encode())
    start = ["report", "data.csv", "--actual", "y", "--score", "score"]
    return lambda typed: (cli.main([*start, *shlex.split(typed)]), *capsys.readouterr())


def test_they_come_with_their_lines_the_most_confident_first_and_inert(run, tmp_path):
    for _twice in range(2):
        code, out, _err = run("--mistakes wrong.csv -o page.html")
        assert (code, "at a threshold of 0.5 (3) are in wrong.csv" in out) == (0, True)
    with (tmp_path / "wrong.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [*csv.reader(file)] == [
            ["line", "mistake", "id", "y", "score", "note"],
            ["9", "missed", "e", "1", "0.01", "-0.5"],
            ["7", "false alarm", "c", "0", "0.95", "'=1+1"],
            ["4", "missed", "b", "1", "0.3", "two\nlines"],
        ]
    assert "1+1" not in (tmp_path / "page.html").read_text("utf-8")


@pytest.mark.parametrize("name", ["data.csv", "other.csv", "link.csv", "a.xlsx", "no/such.csv"])
def test_nothing_else_is_written_over(run, tmp_path, name):
    (tmp_path / "other.csv").write_text("line,total\n1,2\n")
    (tmp_path / "link.csv").symlink_to("other.csv")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert run(f"--mistakes {name}")[0] == 2
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_they_are_at_the_recommended_threshold_and_a_counted_row_comes_once():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"y": rng.random(300) < 0.4, "n": rng.integers(9, size=300)})
    table = table.assign(s=rng.normal(table.y * 1.0), mistake="theirs")
    found = report.evaluate(table, actual="y", score="s", count="n", miss=3, false_alarm=1)
    threshold = found.to_dict()["models"]["s"]["threshold"]
    wrong = table[((table.s >= threshold) != table.y) & (table.n > 0)]
    listed = found.mistakes()
    assert listed.row.tolist() == (-abs(wrong.s - threshold)).sort_values().index.tolist()
    assert listed.columns.tolist() == ["row", "mistake_", "y", "n", "s", "mistake"]


def test_more_classes_say_what_each_was_taken_for():
    table = pd.DataFrame(
        [["a", 0.5, 0.3, 0.2], ["b", 0.5, 0.3, 0.2], ["c", 0.1, 0.8, 0.1]],
        columns=["y", "pa", "pb", "pc"],
    )
    listed = report.evaluate(table, actual="y", probabilities="p").mistakes()
    assert listed[["row", "mistake"]].values.tolist() == [[2, "taken for b"], [1, "taken for a"]]


def test_no_mistakes_are_an_empty_list_and_no_threshold_is_refused():
    table = pd.DataFrame({"y": [0, 1], "s": [0.1, 0.9], "logit": [-2, 2]})
    assert report.evaluate(table, actual="y", score="s").mistakes().shape == (0, 5)
    with pytest.raises(InputError, match="no threshold"):
        report.evaluate(table, actual="y", score="logit").mistakes()
