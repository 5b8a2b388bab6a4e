"""A number means the same in a file, in an option and in an answer."""

import json

import pytest

from confmat_lib import cli
from confmat_lib.inputs import numbers
from confmat_lib.practice.checker.typed import readings

TYPED = {"0,5": 0.5, "50%": 0.5, "12,5 %": 0.125, "5E-01": 0.5, "-0,5": -0.5, "−.5": -0.5}
TYPED |= {
    "1,250.5": 1250.5,
    "1.250,5": 1250.5,
    "1 250": 1250,
    "\uff10.\uff15": 0.5,
    "-1e-3": -0.001,
}


@pytest.fixture
def run(tmp_path, capsys):
    (path := tmp_path / "scores.csv").write_text("y,s\n1,0.9\n0,0.2\n1,0.6\n")

    def report(*options):
        code = cli.main(["report", str(path), "--actual=y", "--score=s", "--json", *options])
        printed = capsys.readouterr()
        return printed.err if code else json.loads(printed.out)["models"]["s"]

    return report


@pytest.mark.parametrize(("text", "value"), TYPED.items())
def test_the_three_agree(run, text, value):
    assert numbers.parse([text]).tolist() == [value]
    assert run("--threshold", text)["threshold"] == value
    assert [reading.value for reading in readings(text)] == [value]


def test_costs_and_limits_are_read_in_the_same_way(run):
    found = run("--miss", "2,5", "--false-alarm", "0,5", "--max-alerts", "1")
    assert (found["fn"], found["cost"]) == (1, 2.5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--miss 1,250 --false-alarm 1", "--miss: '1,250' could have a thousands separator"),
        ("--threshold half", "--threshold: 'half' is not a number"),
        ("--threshold NA", "--threshold is nan"),
        ("--miss 5 --false-alarm 1 --max-alerts 2,5", "--max-alerts is 2.5"),
    ],
)
def test_an_option_that_is_unclear_is_refused_by_name(run, options, message):
    assert message in run(*options.split())
