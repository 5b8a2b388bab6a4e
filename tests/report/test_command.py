import json
import shlex
import time

import pandas as pd
import pytest

from confmat_lib import InputError, cli, datasets, report

CSV = "id,truth,guess,score\n1,spam,spam,0.9\n2,spam,ham,0.4\n"
CSV += "3,ham,ham,0.6\n4,ham,ham,0.1\n5,ham,ham,0.2\n"
BASIC = "data.csv --actual truth --score score --positive spam"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data.csv").write_text(CSV)
    return lambda typed: (cli.main(["report", *shlex.split(typed)]), *capsys.readouterr())


def test_json_is_all_that_is_printed(run, tmp_path):
    code, out, err = run(f"{BASIC} --predicted guess --json -o page.html")
    guess, score = json.loads(out)["models"].values()
    assert (code, err) == (0, "")
    assert (guess["n"], guess["left_out"], guess["accuracy"], guess["auc"]) == (5, 0, 0.8, None)
    assert score["auc"] == pytest.approx(5 / 6)
    assert "<h1>By accuracy, the data cannot tell" in (tmp_path / "page.html").read_text("utf-8")


def test_the_suggested_command_works(run, tmp_path):
    (tmp_path / "data.csv").write_text(CSV + "6,ham,spam,0.3\n")
    _code, out, _err = run("data.csv")
    assert "'0.9', '0.4'" in out
    (suggested,) = [line.strip() for line in out.splitlines() if "confmat report" in line]
    assert "--actual truth --predicted guess --score score --positive spam" in suggested
    assert run(suggested.removeprefix("confmat report"))[0] == 0


def test_a_table_is_named_table_and_its_rows_are_never_guessed(run, tmp_path):
    (tmp_path / "t.csv").write_text(",1,0\n1,8,2\n0,9,81\n")
    for rows, recall in ("rows-actual", 0.8), ("rows-predicted", 8 / 17):
        assert (
            json.loads(run(f"t.csv --table {rows} --json")[1])["models"]["table"]["recall"]
            == recall
        )
    assert "--table rows-actual" in run("t.csv")[1]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("nowhere.csv --actual a --score b", "Cannot read 'nowhere.csv'"),
        (". --actual a --score b", "Cannot read"),
        ("data.csv --actual truth", "at least one model"),
        ("data.csv --score score", "--actual"),
        ("data.csv --actual truth --score score", "'ham', 'spam' is the one to find"),
        ("data.csv --actual truth --predicted truth", " twice"),
        ("data.csv --actual truth --predicted TRUTH", " twice"),
        (BASIC.replace("spam", "junk"), "not one of the labels"),
        (f"{BASIC} --labels spam", "'ham', which --labels does not list"),
        (f"{BASIC} --miss 5", "together"),
        (
            f"{BASIC} --miss -5 --false-alarm 1",
            "--miss is -5.0, but it must be a number, at least 0",
        ),
        (f"{BASIC} --miss 5 --false-alarm 1 --threshold 0.5", "not both"),
        (f"{BASIC} --max-alerts 3 --recall 0.9", "--recall or --max-alerts, but not both"),
        (f"{BASIC} --precision 0.9 --miss 5 --false-alarm 1", "--precision or the two costs"),
        (f"{BASIC} --recall 95", "as a fraction"),
        (f"{BASIC} --recall 0", "above 0"),
        ("data.csv --actual truth --predicted guess --recall 0.9", "--recall applies to a --score"),
        (f"{BASIC} --threshold high", "--threshold"),
        (f"{BASIC} --threshold nan", "--threshold"),
        (f"{BASIC} --prevalence 5", "as a fraction"),
        (f"{BASIC} --count guess", "line 2, 'spam'"),
        (f"{BASIC} --sheet one", "not a workbook"),
        (f"{BASIC} --encoding klingon", "--encoding"),
        (f"{BASIC} --table rows-actual", "does not apply"),
        (f"{BASIC} --by id --by guess", "--by: it takes one value, but is given twice"),
        (f"{BASIC} --positive=ham", "--positive: it takes one value"),
        (f"{BASIC} -o a.html --output b.html", "--output: it takes one value"),
        (f"{BASIC} --lang en --lang zh", "--lang: it takes one value"),
        (f"{BASIC} --threshold 0.2 --threshold 0.4", "one for each --score"),
        (f"{BASIC} --confidence id", "one --confidence for each --predicted"),
        (f"{BASIC} --miss x --false-alarm 1", "--miss: 'x' is not a number"),
        (f"{BASIC} --cluster nobody", "no column 'nobody'"),
        (f"{BASIC} --frobnicate", "unknown arguments"),
        (f"{BASIC} -o ./data.csv", "replace the input"),
        (f"{BASIC} -o missing/page.html", "no folder"),
    ],
)
def test_bad_input_exits_2_with_one_line(run, tmp_path, typed, words):
    code, out, err = run(typed)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err
    assert [path.name for path in tmp_path.iterdir()] == ["data.csv"]
    assert (tmp_path / "data.csv").read_text() == CSV


def test_only_a_page_is_ever_replaced_and_only_by_a_whole_one(run, tmp_path, monkeypatch):
    for name in "page.html", "notes.csv":
        (tmp_path / name).write_text("mine")
    (tmp_path / "link.html").hardlink_to(tmp_path / "data.csv")
    assert run(f"{BASIC} -o notes.csv")[0] == run(f"{BASIC} -o link.html")[0] == 2
    assert run(f"{BASIC} --by nothing -o page.html")[0] == 2

    def full_disk(path, content):
        path.write_text("half")
        raise OSError("No space left on device")

    monkeypatch.setattr(type(tmp_path), "write_bytes", full_disk)
    assert run(f"{BASIC} -o page.html")[0] == 2
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == [CSV, CSV, "mine", "mine"]


def test_text_from_the_file_stays_text(run, tmp_path):
    label, group, name = "<script>$a$</script>", "{{ 7*7 }}\x1b[2J", "<i>$\\x$`m`"
    rows = [f"truth,{name},g", *[f"{label},0.9,{group}", f"ok,0.1,{group}", f"ok,0.7,{group}"] * 3]
    (tmp_path / "data.csv").write_text("\n".join(rows))
    typed = shlex.join(
        ["data.csv", "--actual", "truth", "--score", name, "--positive", label, "--by", "g"]
    )
    code, out, _err = run(f"{typed} --encoding utf-8 -o page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert code == 0
    assert label in out
    assert "&lt;script&gt;$a$" in page
    assert "{{ 7*7 }}" in page
    assert not any(text in page for text in ("<script", "<i>", "\x1b", str(tmp_path), "://"))
    assert "\x1b" not in out + run("data.csv --encoding utf-8")[1]
    shown = report.evaluate(
        "data.csv", actual="truth", score=name, positive=label, encoding="utf-8"
    )
    assert not any(text in shown._repr_html_() for text in ("<script", "<i>", "<code>"))


def test_a_long_run_shows_progress_away_from_the_json(run, monkeypatch):
    monkeypatch.setattr(cli.report, "_QUIET_SECONDS", 0.01)
    monkeypatch.setattr(report.Report, "save", lambda *_arguments: time.sleep(0.3))
    _code, out, err = run(f"{BASIC} --json -o page.html")
    assert "drawing the page" in err
    assert json.loads(out)["models"]


def test_grouped_rows_negative_labels_and_percentages(run, tmp_path):
    (tmp_path / "g.csv").write_text("actual,predicted,count\n1,1,8\n1,-1,2\n-1,1,9\n-1,-1,81\n")
    assert "--count count" in run("g.csv")[1]
    typed = "g.csv --actual actual --predicted predicted --count count --labels -1,1 --positive 1"
    found = json.loads(run(f"{typed} --prevalence 1% --json")[1])["models"]["predicted"]
    assert found["at_prevalence"]["precision"] == pytest.approx(80 / 1070)


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        ("id,y,m\n1,1,1\n2,0,1\n3,0,0\nTotal:,1,2\n,,\n", "", "“Total”, is left out"),
        ("y,m\n1,1\n0,1\nNA,1\n0,0\n", "--missing NA", "1 case of 4 is left out"),
        ("y,m\n1,1\n0,1\n1,#N/A\n0,0\n", "", "1 case of 4 is left out"),
        ("y,m\nYes,Y\nN,Yes\nNo,No\n", "--positive yes", "merged"),
        ('"y"\t"m"\n"1"\t1\t1\n"2"\t0\t1\n"3"\t0\t0\n', "", "3 cases"),
    ],
)
def test_untidy_exports_of_the_same_three_cases(run, tmp_path, text, options, said):
    (tmp_path / "x.csv").write_text(text)
    command = f"x.csv --actual y --predicted m {options}"
    assert json.loads(run(f"{command} --json")[1])["models"]["m"]["matrix"]["counts"] == [
        [1, 0],
        [1, 1],
    ]
    assert said in run(command)[1]


def test_a_class_called_total_is_kept(run, tmp_path):
    (tmp_path / "x.csv").write_text("y,m\ntotal,total\nnone,none\ntotal,none\n")
    assert (
        json.loads(run("x.csv --actual y --predicted m --positive total --json")[1])["models"]["m"][
            "n"
        ]
        == 3
    )


def test_a_models_own_labels_are_not_suggested_as_its_rival(run, tmp_path):
    (tmp_path / "x.csv").write_text("y,pred,prob\n1,1,0.9\n1,0,0.4\n0,1,0.6\n0,0,0.1\n")
    assert "--actual y --score prob -o" in run("x.csv")[1]


def test_a_cross_validated_interval_holds_the_rate_at_the_recommended_threshold():
    for seed in range(8):
        actual, score = datasets.simulated_payments(cases=2000, seed=seed)
        table = pd.DataFrame({"y": actual, "s": score})
        found = report.evaluate(table, actual="y", score="s", miss=50, false_alarm=1).to_dict()
        low, high = found["models"]["s"]["intervals"]["specificity"]
        assert low < (score[actual == 0] < found["models"]["s"]["threshold"]).mean() < high


def test_each_score_gets_its_own_threshold(run, tmp_path):
    (tmp_path / "x.csv").write_text("y,a,b\n1,0.3,0.3\n1,0.9,0.9\n0,0.1,0.1\n")
    typed = "x.csv --actual y --score a --score b --json --threshold 0.2"
    for more, right in ("", [(0.2, 2), (0.2, 2)]), (" --threshold 0.4", [(0.2, 2), (0.4, 1)]):
        models = json.loads(run(typed + more)[1])["models"].values()
        assert [(model["threshold"], model["tp"]) for model in models] == right


def test_the_json_has_the_cautions(run, tmp_path):
    (tmp_path / "data.csv").write_text(CSV + "6,,ham,0.3\n")
    (caution,) = json.loads(run(f"{BASIC} --json")[1])["cautions"]
    assert caution.startswith("1 case of 6 is left out")


def test_a_link_is_judged_by_what_it_leads_to(run, tmp_path):
    (tmp_path / "notes.csv").write_text("mine")
    (tmp_path / "real.html").write_text("old")
    for link, target in [("a", "notes.csv"), ("b", "a.html"), ("c", "gone.csv"), ("d", "d.html")]:
        (tmp_path / f"{link}.html").symlink_to(target)
        assert run(f"{BASIC} -o {link}.html")[0] == 2
    assert (tmp_path / "notes.csv").read_text() == "mine"
    assert not (tmp_path / "gone.csv").exists()
    (tmp_path / "latest.html").symlink_to("real.html")
    assert run(f"{BASIC} -o latest.html")[0] == 0
    assert "<h1>" in (tmp_path / "real.html").read_text("utf-8")


def test_a_message_names_what_its_reader_can_set_and_leaves_their_text_alone(run):
    assert "Give --miss and --false-alarm together" in run(f"{BASIC} --miss 5")[2]
    with pytest.raises(InputError, match="Give miss= and false_alarm= together"):
        report.evaluate("data.csv", actual="truth", score="score", miss=5)
    with pytest.raises(InputError, match=r"^positive='--miss' is not one"):
        report.evaluate("data.csv", actual="truth", score="score", positive="--miss")
