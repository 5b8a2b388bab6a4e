import base64
import gzip
import io
import re
from html import unescape

import pandas as pd
import pytest

from confmat_lib import ThresholdSweep, datasets, explore


@pytest.fixture
def explorer():
    return explore.own_file()


def upload(explorer, text, encoding="utf-8"):
    content = text if isinstance(text, bytes) else text.encode(encoding)
    explorer.upload.take({"name": "<mine>.csv", "size": len(content), "start": 0}, content)


def page_of(explorer):
    explorer.make.click()
    return base64.b64decode(re.search('base64,(.*?)"', explorer.link.value)[1]).decode()


def test_the_report_follows_the_controls(explorer):
    explorer.pickers["by"].value = "region"
    explorer.explorer.inputs["threshold"].index = 7
    chosen = explorer.explorer.inputs["threshold"].label
    page = page_of(explorer)
    assert all(words in page for words in (f"at least {chosen},", "candidate_model", "LATAM"))
    explorer.explorer.inputs["threshold"].index = 8
    assert explorer.link.value == ""


def test_every_choice_loads_or_names_a_control(explorer):
    upload(explorer, datasets.simulated_export().head(600).to_csv(index=False))
    for picker in explorer.pickers.values():
        start = picker.value
        for option in picker.options[:8]:
            picker.value = option
            assert bool(explorer.view.children) != ("⚠" in explorer.status.value)
            assert_names_only_what_is_on_screen(explorer)
        picker.value = start


def test_an_upload_is_used_and_not_kept_in_the_widget(explorer):
    upload(explorer, "label;prediction\ncat;cat\ncat;dog\ndog;dog\nfox;fox\n")
    assert "fox" not in str(explorer.upload.get_state())
    assert "&lt;mine&gt;.csv: 4 cases in 3 classes" in explorer.status.value
    assert "75.0%" in explorer.view.children[0].value
    assert "The commonest confusions" in page_of(explorer)


def test_a_bad_upload_gets_a_message_and_a_good_one_recovers(explorer):
    for text, words in (
        ("", "no rows"),
        ("y,score\n", "no rows"),
        ("y,score\n1,0.5\n0,0.2,9\n", "line 3"),
    ):
        upload(explorer, text)
        assert words in explorer.status.value
        assert explorer.make.disabled
        assert_names_only_what_is_on_screen(explorer)
    upload(explorer, "y,score\n1,0.5\n0,0.2\n")
    assert "flags 1 of 2" in explorer.explorer.picture.value


def says(explorer):
    return unescape(re.sub("<.*?>", "", explorer.status.value + explorer.decision.value))


def slider(explorer):
    return explorer.explorer.inputs["threshold"]


def choose(explorer, **values):
    for name, value in values.items():
        (explorer.pickers | explorer.boxes)[name].value = value


def assert_names_only_what_is_on_screen(explorer):
    text = says(explorer)
    assert not re.search(r"--[a-z]|\w=|report\.evaluate", text), text
    controls = [*explorer.pickers.values(), *explorer.boxes.values()]
    usable = [c.description for c in controls if c.layout.display != "none" and not c.disabled]
    usable.append(explorer.upload.label)
    assert explorer.view.children or any(f"“{name}”" in text for name in usable), text


def test_the_threshold_outlasts_every_other_choice(explorer):
    assert "as asked" not in page_of(explorer)
    slider(explorer).value = 0.1
    for change in (
        {"by": "region"},
        {"other": "–"},
        {"model": "candidate_model"},
        {"by": "payment"},  # refused, for its 20,000 groups
        {"by": "–", "positive": "honest"},
    ):
        choose(explorer, **change)
    assert slider(explorer).value == 0.1
    assert "at least 0.1, as asked" in page_of(explorer)


def test_a_visit_to_another_truth_loses_no_choice(explorer):
    choose(explorer, positive="honest", model="candidate_model", by="region")
    before = repr(explorer)
    choose(explorer, actual="payment")
    assert "“Truth” is “payment”" in says(explorer)
    assert "“Class to find” can no longer be “honest”" in says(explorer)
    choose(explorer, actual="outcome")
    assert repr(explorer) == before


def test_a_rare_class_is_still_there_after_a_visit_to_another_truth(explorer):
    upload(explorer, "sex,truth,score\n" + "F,ok,0.2\nM,ok,0.3\n" * 20_000 + "F,bad,0.7\n")
    choose(explorer, actual="sex")
    choose(explorer, actual="truth")
    assert "40,001 cases, with “bad”" in says(explorer)


def test_a_column_that_is_in_use_is_swapped_or_left_and_the_page_says_which(explorer):
    choose(explorer, model="candidate_model")
    assert explorer.pickers["other"].value == "current_model"
    assert "“Model” and “Compare with” have swapped" in says(explorer)
    choose(explorer, by="candidate_model")
    assert (explorer.pickers["by"].value, explorer.pickers["model"].value) == (
        "–",
        "candidate_model",
    )
    assert "is in use as “Model”" in says(explorer)


def test_the_costs_choose_the_threshold_until_the_slider_is_moved(explorer):
    table = datasets.simulated_export()
    sweep = ThresholdSweep(actual=table.outcome, score=table.current_model, positive="fraud")
    cheapest = sweep.cheapest(miss=1500, false_alarm=10)
    slider(explorer).value = 0.3
    choose(explorer, miss="1500")
    assert (slider(explorer).value, "Give both costs" in says(explorer)) == (0.3, True)
    choose(explorer, false_alarm="10")
    assert "in place of your 0.3" in says(explorer)
    assert sweep.at(slider(explorer).value) == cheapest.matrix
    assert "1,500 for each miss" in page_of(explorer)
    slider(explorer).value = 0.2
    choose(explorer, by="region")
    assert "your threshold, and not the costs" in says(explorer)
    assert "at least 0.2, as asked" in page_of(explorer)
    explorer.explorer.reset.click()
    assert sweep.at(slider(explorer).value) == cheapest.matrix
    assert "as asked" not in page_of(explorer)


@pytest.mark.parametrize("costs", [("x", "1"), ("-1", "1"), ("0", "0"), ("NA", "1")])
def test_a_bad_cost_names_its_box(explorer, costs):
    choose(explorer, miss=costs[0], false_alarm=costs[1])
    assert "“Cost of a miss”" in says(explorer)
    assert explorer.make.disabled


def rows(*labels, times=20):
    return "".join(f"{label},0.{i % 9 + 1}\n" for i, label in enumerate(labels * times))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("truth,score\n" + rows("ok", times=9000) + rows("bad"), "9,020 cases, with “bad”"),
        ("truth,score\n" + rows("ham", "ham", "spam", "NA"), "20 cases of 80 are left out"),
        ("truth,score\n" + rows("1", "0", "NA"), "20 cases of 60 are left out"),
        ("truth,score\n" + rows("ham", "spam") + "unsure,0.5\n", "all count as negative"),
        ("truth,pred\n" + "1.5,1.5\n2.5,1.5\n3,3\n" * 2, "6 cases in 3 classes"),
        ("truth,pred\nNA,NA\nEU,NA\nASIA,ASIA\n", "3 cases in 3 classes"),
    ],
    ids=["sorted", "NA among words", "NA among digits", "a third label", "halves", "NA as a class"],
)
def test_an_awkward_file_loads(explorer, text, words):
    upload(explorer, text)
    assert words in says(explorer)
    assert not explorer.make.disabled


@pytest.mark.parametrize(
    ("text", "control", "value"),
    [
        ("y,score\n" + rows("1", "0") + "1,-999\n", "missing", "-999"),
        ("y,pred\na,a\nA,b\nb,b\n", "labels", "a, A, b"),
        ("y,pred,n\n1,1,8\n1,0,2\n0,1,9\n0,0,81\n", "count", "n"),
        (
            "y,score,user\n" + "".join(f"{i % 2},0.4,{i // 3}\n" for i in range(90)),
            "cluster",
            "none",
        ),
    ],
    ids=lambda value: value[:7],
)
def test_the_control_that_a_message_names_settles_it(explorer, text, control, value):
    widget = (explorer.pickers | explorer.boxes)[control]
    name = f"“{widget.description}”"
    assert widget.layout.display == "none"
    upload(explorer, text)
    assert name in says(explorer)
    assert widget.layout.display is None
    choose(explorer, **{control: value})
    assert name not in says(explorer)
    assert not explorer.make.disabled


@pytest.mark.filterwarnings("ignore:Glyph")  # of the script that it is first taken for
@pytest.mark.parametrize(("positive", "negative"), [("欺诈", "正常"), ("是", "否"), ("猫", "狗")])
def test_a_gbk_file_loads_or_does_once_its_encoding_is_chosen(explorer, positive, negative):
    upload(explorer, "label,score\n" + rows(positive, negative, negative, times=2), "gbk")
    assert_names_only_what_is_on_screen(explorer)
    choose(explorer, encoding="gbk")
    assert f"6 cases, with “{positive}”" in says(explorer)


def test_a_wrong_column_is_the_one_that_is_blamed(explorer):
    choose(explorer, model="region")
    assert "“Model” is “region”" in says(explorer)
    choose(explorer, model="current_model", by="payment")
    assert "Change “Groups”" in says(explorer)


def test_a_workbooks_sheets_are_offered(explorer):
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        for name, n in ("small", 2), ("large", 5):
            table = pd.DataFrame({"y": [0, 1] * n, "score": [0.2, 0.7] * n})
            table.to_excel(writer, sheet_name=name, index=False)
    upload(explorer, book.getvalue())
    assert "10 cases" in says(explorer)
    choose(explorer, sheet="small")
    assert "4 cases" in says(explorer)
    assert explorer.pickers["encoding"].layout.display == "none"


def test_parquet_and_gzip_load_as_their_csv_does(explorer):
    table = datasets.simulated_export().head(3000)
    text = table.to_csv(index=False).encode()
    seen = []
    for content in text, gzip.compress(text), table.to_parquet():
        upload(explorer, content)
        seen.append(re.search("<dt>Caught.*?</dd>", page_of(explorer))[0])
    assert len(set(seen)) == 1


def test_a_file_is_put_together_from_its_pieces_after_one_that_was_broken_off(explorer):
    content = b"label,prediction\ncat,cat\ncat,dog\ndog,dog\nfox,fox\n"
    explorer.upload.take({"name": "first.csv", "size": 99, "start": 0}, b"never finished")
    for start in range(0, len(content), 20):
        assert "20,000 cases" in says(explorer)
        about = {"name": "second.csv", "size": len(content), "start": start}
        explorer.upload.take(about, content[start : start + 20])
    assert "second.csv: 4 cases in 3 classes" in says(explorer)


@pytest.mark.parametrize(
    ("about", "words"),
    [({"size": 3 * 1024**3}, "limit of 2 GB"), ({"size": 9, "unreadable": "Gone"}, "Cannot read")],
)
def test_a_file_that_cannot_be_sent_is_refused_at_once(explorer, monkeypatch, about, words):
    monkeypatch.setattr(explorer.upload, "send", (replies := []).append)
    explorer.upload.take({"name": "f.csv", "start": 0, **about}, b"")
    assert words in says(explorer)
    assert replies == [{"wanted": False}]


def test_the_button_is_free_again_before_the_file_shows(explorer, monkeypatch):
    shown = []
    monkeypatch.setattr(explorer.upload, "send", lambda _reply: shown.append(says(explorer)))
    content = b"truth,score\n" + b"ok,0.2\nbad,0.7\n" * 9
    explorer.upload.take({"name": "mine.csv", "size": len(content), "start": 0}, content)
    assert ["mine.csv" in text for text in [*shown, says(explorer)]] == [False, True]
