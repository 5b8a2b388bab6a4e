"""Input that could be misread gives the right result, or a message that names the cause."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import confmat_lib as cl
from confmat_lib import InputError, report
from confmat_lib.homework.roster import read_roster
from confmat_lib.inputs.source import Upload


def file(lines):
    return Upload("f", lines if isinstance(lines, bytes) else lines.replace(" / ", "\n").encode())


def judged(lines, **options):
    options = {"actual": "y", **({} if "score" in options else {"predicted": "p"}), **options}
    found = report.evaluate(file(lines), **options).to_dict()
    return {**next(iter(found["models"].values())), "cautions": " ".join(found["cautions"])}


def from_corner(corner):
    text = f'"{corner}",ill,well\nill,8,2\nwell,9,81'
    return cl.ConfusionMatrix(pd.read_csv(io.StringIO(text), index_col=0)).one_vs_rest("ill").recall


@pytest.mark.parametrize(
    "corner",
    [
        *["actual/predicted", "actual ↓ predicted →", "实际 ↓ 预测 →", "True \\ Pred", "y_true"],
        *["predicted → actual ↓", "Actual vs Predicted", "predator", "prednisone response"],
        "columns: predicted, rows: actual",
    ],
)
def test_a_corner_that_puts_the_truth_in_the_rows(corner):
    assert from_corner(corner) == 8 / 10


@pytest.mark.parametrize(
    "corner",
    ["predicted", "y_pred", "yPred", "Prediction", "预测值", "pred\\true", "actual → pred ↓"],
)
def test_a_corner_that_puts_the_predictions_in_the_rows(corner):
    assert from_corner(corner) == 8 / 17


def test_a_corner_that_could_mean_either_is_refused_and_the_columns_name_counts_too():
    with pytest.raises(InputError, match="which way it runs"):
        from_corner("predicted vs actual")
    table = pd.crosstab(pd.Series([1, 1, 0], name="model"), pd.Series([1, 0, 0], name="actual"))
    assert cl.ConfusionMatrix(table).counts.tolist() == [[1, 1], [0, 1]]


@pytest.mark.parametrize(
    ("actual", "predicted"),
    [
        ("Y N", "yes no"),
        ("yes no", "pos neg"),
        ("cat dog fox", "chat chien chat"),
        ("01 02", "1 2"),
    ],
)
def test_two_vocabularies_are_refused_unless_listed(actual, predicted):
    sides = {"actual": actual.split(), "predicted": predicted.split()}
    with pytest.raises(InputError, match="labels="):
        cl.ConfusionMatrix.from_labels(**sides)
    every = list(dict.fromkeys(f"{actual} {predicted}".split()))
    assert cl.ConfusionMatrix.from_labels(**sides, labels=every).accuracy == 0


@pytest.mark.parametrize("said", ["Y N", "1 0", "TRUE FALSE", "T F", "是 否", "1.0 0.0"])
@pytest.mark.parametrize("options", [{}, {"labels": ["yes", "no"]}])
def test_a_file_merges_two_spellings_of_yes_and_no_and_says_so(said, options):
    yes, no = said.split()
    found = judged(f"y,p / yes,{yes} / yes,{no} / no,{no}", positive="yes", **options)
    assert found["matrix"] == {"labels": ["yes", "no"], "counts": [[1, 1], [0, 1]]}
    assert "merged" in found["cautions"]


def test_what_a_file_does_not_merge():
    assert judged("y,p / F,F / F,N / N,N", positive="F")["recall"] == 0.5
    assert judged("y,p / 007,007 / 7,007 / 8,8")["matrix"]["labels"] == ["7", "8", "007"]
    for lines in "y,p / yes,pos / no,neg", "y,p / 07,7 / 10,10 / 11,11":
        with pytest.raises(InputError, match="labels="):
            judged(lines)
    assert judged("y,p / 07,7 / 10,10 / 11,11", labels=["07", "10", "11"])["accuracy"] == 1


def test_a_categoricals_order_and_unused_level_are_kept():
    levels = pd.CategoricalDtype(["low", "medium", "high", "top"], ordered=True)
    table = pd.DataFrame(
        {"y": ["high", "low", "medium"], "p": ["low", "low", "medium"]}, dtype=levels
    )
    found = report.evaluate(table.assign(g=table.y), actual="y", predicted="p", by="g").models[0]
    assert found.overall.matrix == cl.ConfusionMatrix.from_labels(actual=table.y, predicted=table.p)
    assert list(found.groups) == ["low", "medium", "high"]
    regions = pd.Categorical(["EU", "NA", "US"], ["US", "NA", "EU", "?"])
    found = report.evaluate(pd.DataFrame({"y": regions, "p": regions}), actual="y", predicted="p")
    assert found.cases.classes == ["US", "NA", "EU"]


@pytest.mark.parametrize("mark", ["NA", "NULL", "#NULL!", ".", "?", "nan", "None", "\\N", "#REF!"])
@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("Yes", "No"), ("2", "5"), ("TRUE", "FALSE")])
def test_marks_beside_numbers_or_yes_and_no_are_missing(mark, yes, no):
    found = judged(
        f"y,p / {yes},{yes} / {no},{no} / {yes},{no} / {mark},{mark} / {no},{mark}", positive=yes
    )
    assert (found["accuracy"], found["left_out"]) == (2 / 3, 2)


def test_a_listed_mark_is_a_class():
    assert judged("y,p / 1,1 / 0,1 / NA,NA", labels=[0, 1, "NA"])["n"] == 3


@pytest.mark.parametrize(("cell", "mark"), [("-999", -999), ("-999.0", "-999"), ("lost", "Lost")])
def test_missing_applies_to_scores(cell, mark):
    found = judged(f"y,s / 1,.9 / 0,.2 / 1,{cell}", score="s", missing=mark)
    assert (found["auc"], found["left_out"], found["unscored_positives"]) == (1, 1, 1)


def test_a_code_for_not_known_is_not_taken_for_a_value():
    with pytest.raises(InputError, match=r"also -999.*missing="):
        judged("y,s / 1,.9 / 0,.2 / 1,-999", score="s")
    with pytest.raises(InputError, match=r"label 99 .*missing="):
        judged("y,p / 1,1 / 0,0 / 99,0")
    assert judged("y,s / 1,3.5 / 0,-1 / 0,0.2", score="s")["auc"] == 1


@pytest.mark.parametrize(
    "described", ["discrete,discrete / class,meta", "d,d / class,", "0 1,0 1 / class,meta"]
)
@pytest.mark.parametrize("separator", [",", "\t"])
def test_oranges_header_rows_are_skipped_and_said(described, separator):
    found = judged(f"y,p / {described} / 1,1 / 0,0 / 1,0".replace(",", separator))
    assert (found["n"], found["left_out"], found["accuracy"]) == (3, 0, 2 / 3)
    assert "two rows under the header" in found["cautions"]


@pytest.mark.parametrize(
    "tags",
    [
        ["even;big", "even", "big"],
        ["even|big", "odd|big", "even"],
        ["even, big", "even", "big"],
        ["even big", "even", "big"],
        ["['even', 'big']", "['even']", "['big']", "[]"],
    ],
)
def test_lists_of_tags_are_refused(tags):
    with pytest.raises(InputError, match="list of other labels"):
        cl.ConfusionMatrix.from_labels(actual=tags, predicted=tags)
    with pytest.raises(InputError, match="list of other labels"):
        judged(" / ".join(["y,p", *(f'"{tag}","{tag}"' for tag in tags), ","]))


@pytest.mark.parametrize(
    "names",
    [["animal", "animal;cat", "animal;dog"], ["good", "very good", "very bad"], ["A+", "A", "B+"]],
)
def test_names_that_only_hold_a_separator_are_classes(names):
    assert cl.ConfusionMatrix.from_labels(actual=names, predicted=names).accuracy == 1


@given(
    st.lists(st.sampled_from(["1,.9", "0,.2", "1,", ",.5", ",NA", "NA,NA", ",", ""]), max_size=9)
)
def test_every_row_is_used_left_out_or_said_to_be_empty(rows):
    for ending in "\n", "\r\n":
        found = judged(ending.join(["y,s", "1,.8", *rows, ""]).encode(), score="s")
        empty = rows.count(",")
        assert found["n"] + found["left_out"] == 1 + len(rows) - empty - rows.count("")
        assert (f"{empty} empty row" in found["cautions"]) == bool(empty)


STRAY = ['"I said,1,1', "b,0,0", "c,1,0", 'five feet 2",0,0', "e,1,1", "f,0,1"]


def test_a_stray_quotation_mark_loses_no_row():
    lines = " / ".join(["text,y,p", *STRAY])
    assert judged(lines.replace(",", "\t"))["n"] == 6
    for saved_as in lines, lines.replace(" / ", ", / "), lines.replace(" / ", "\r\n"):
        with pytest.raises(InputError, match="on line 2 joins the rows from there to line 5"):
            judged(saved_as)


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize("note", ["one / two", "Hello, you / Bye, all", "a /  / b, 1"])
def test_a_quoted_line_break_still_reads(separator, note):
    for header, row in ("y,p,text", '1,0,"{}"'), ("text,y,p", '"{}",1,0'):
        header, row = (part.replace(",", separator) for part in (header, row))
        assert judged(" / ".join([header, row.format(note), row.format("x")]))["fn"] == 2


@pytest.mark.parametrize(
    ("lines", "students"),
    [
        ('Name\tID / "Ann\t1 / Bo\t2 / Cy"\t3 / Di\t4', 4),
        ('Name / "Ann / Bo / Cy" / Di', None),
        ('First,Last / "Ann,Lee / Bo,Chan / Cy",Dunn', None),
        ('Name,ID / "Ann / Lee",1 / Bo,2', 2),
    ],
)
def test_a_roster_loses_no_student_to_a_quotation_mark(tmp_path, lines, students):
    (path := tmp_path / "roster").write_bytes(file(lines).content)
    if students:
        assert len(read_roster(path)[0]) == students
    else:
        with pytest.raises(InputError, match="on line 2"):
            read_roster(path)


def saved(rows, *merges):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for merge in merges:
        book.active.merge_cells(merge)
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_merged_cells_hold_their_value():
    table = pd.DataFrame({"region": [*"aaabb"], "y": [1, 1, 0, 0, 0], "p": [1, 0, 0, 0, 1]})
    table.set_index(["region", "y", table.index]).to_excel(content := io.BytesIO())
    found = judged(content.getvalue(), by="region")
    assert found["matrix"]["counts"] == [[1, 1], [1, 2]]
    assert {name: group["n"] for name, group in found["groups"].items()} == {"a": 3, "b": 2}


def test_a_merged_title_heading_or_footnote_is_still_one_cell():
    rows = [["Results"], ["id", "y", "p"], [], [1, 1, None], [2, 0, 1], ["Source: us"]]
    found = judged(saved(rows, "A1:C1", "A2:A3", "B2:B3", "C2:C3", "B4:C4", "A6:C6"))
    assert found["matrix"]["counts"] == [[1, 0], [1, 0]]
    rows = [
        [None, None, "Predicted"],
        [None, None, "a", "b"],
        ["Actual", "a", 8, 2],
        [None, "b", 9, 81],
    ]
    table = report.evaluate_table(file(saved(rows, "C1:D1", "A3:A4")), rows="actual", positive="a")
    assert table.models[0].overall.matrix.cells == (8, 2, 9, 81)


@pytest.mark.parametrize(
    ("lines", "dropped"),
    [
        (",predicted.as.ill,predicted.as.well / ill,8,2 / well,9,81", ""),
        (",pred. ill,pred. well / true ill,8,2 / true well,9,81", ""),
        (
            ",ill,well,Error,Rate / ill,8,2,0.2, =2/10 / well,9,81,0.1, =9/90 / "
            "Totals,17,83,0.11, =11/100",
            "“Totals”, “Error”, “Rate”",
        ),
        (
            ",ill,well,Error,Rate / ill,8,2,0.2, (2.0/10.0) / well,9,81,0.1, (9.0/90.0)",
            "“Error”, “Rate”",
        ),
        (
            ",ill,well,Total,,Recall / ill,8,2,10,,80% / well,9,81,90,,90% / Total,17,83,100 / "
            "Precision,47%,98% / Accuracy,0.89",
            "“Total”, “Precision”, “Accuracy”, “Recall”",
        ),
        (",ill,well,Error / ill,8,2,2.0E-01 / well,9,81,n/a", "“Error”"),
        (";ill;well;Quote / ill;8;2;0,8 / well;9;81;0,9", "“Quote”"),
    ],
)
def test_a_table_gives_its_counts_and_says_what_was_dropped(lines, dropped):
    found = report.evaluate_table(file(lines), rows="actual", positive="ill")
    assert found.models[0].overall.matrix.cells == (8, 2, 9, 81)
    assert "".join(found.cautions).partition(": ")[2].rstrip(".") == dropped


def test_a_class_named_like_a_rate_is_kept():
    found = report.evaluate_table(
        file(",ok,error / ok,1,0 / error,1,1"), rows="actual", positive="error"
    )
    assert np.array_equal(found.models[0].overall.matrix.cells, [1, 1, 0, 1])


@pytest.mark.parametrize("row", ["EU Total,2,1", "Subtotal:,1,3", ",Total,3", "小计,2,2"])
def test_rows_of_subtotals_do_not_become_classes(row):
    with pytest.raises(InputError, match="row of totals on line 5"):
        judged(f"g,y,p / EU,1,1 / EU,1,0 / EU,0,0 / {row} / US,1,1")
