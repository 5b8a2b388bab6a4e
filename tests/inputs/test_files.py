"""Files as people save and type them give the same answer as a clean one, or a clear message."""

import io
import re
import zipfile

import numpy as np
import openpyxl
import pytest

from confmat_lib import InputError, cli, report
from confmat_lib.inputs import columns, numbers, source
from confmat_lib.inputs.source import Upload

ROWS = [("spam", "spam", 0.9), ("spam", "ham", 0.45), ("spam", "ham", 0.3), ("ham", "ham", 0.4)]
ROWS += [
    ("ham", "spam", 0.7),
    ("ham", "spam", 0.6),
    ("ham", "spam", 0.5),
    *[("ham", "ham", 0.1)] * 3,
]
HEADER = ("actual", "predicted", "score")
RIGHT = (10, 1, 2, 3, 4, pytest.approx(14 / 21))


def text(rows=ROWS, header=HEADER, separator=",", ending="\n", cell=str):
    return "".join(separator.join(map(cell, row)) + ending for row in [header, *rows])


def renamed(spam, ham):
    return [tuple({"spam": spam, "ham": ham}.get(cell, cell) for cell in row) for row in ROWS]


def read(content, positive="spam", **options):
    content = content.encode() if isinstance(content, str) else content
    options = {"actual": "actual", "predicted": "predicted", "score": "score", **options}
    return report.evaluate(Upload("file", content), positive=positive, **options)


def result(*arguments, **options):
    models = read(*arguments, **options).to_dict()["models"]
    return (
        *(models["predicted"][key] for key in ("n", "tp", "fn", "fp", "tn")),
        models["score"]["auc"],
    )


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


FORMS = {
    "clean": text(),
    "tabs": text(separator="\t"),
    "semicolons and decimal commas": text(separator=";").replace("0.", "0,"),
    "quoted decimal commas": text(cell=lambda c: f'"{c}"'.replace("0.", "0,")),
    "CRLF and a BOM": "\ufeff" + text(ending="\r\n"),
    "CR": text(ending="\r"),
    "UTF-16": text(separator="\t").encode("utf-16"),
    "a title": "Results, March\n\nsep=,\n" + text(),
    "empty rows": text(ending="\n\n,,\n  \n"),
    "an unnamed index": text([(i, *row) for i, row in enumerate(ROWS)], ("", *HEADER)),
    "a trailing separator": text(ending=",\n"),
    "trailing separators on some rows": text().replace("0.4\n", "0.4,,,,\n"),
    "trailing separators on the first row": text().replace("0.9\n", "0.9,,,,\n"),
    "other case and spaces": text(header=(" Actual", "PREDICTED ", " Score "), separator=", "),
    "percentages": text([(a, p, f"{100 * s:g} %") for a, p, s in ROWS]),
    "exponents": text([(a, p, f"{s:.2E}") for a, p, s in ROWS]),
    "thousands": text([(a, p, f'"{1e7 * s:,.1f}"') for a, p, s in ROWS]),
    "a note over two lines": text([(*row, '"a,\nb"') for row in ROWS], (*HEADER, "note")),
    "a comma in a heading": text([(*row, 1) for row in ROWS], (*HEADER, "sum, EUR"), ";"),
    "a workbook": workbook(notes=[["Read me"]], data=[["Title"], [], HEADER, *ROWS]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_answer(form, monkeypatch):
    assert result(FORMS[form]) == RIGHT
    monkeypatch.setattr(columns, "_CHUNK", 3)
    assert result(FORMS[form]) == RIGHT


@pytest.mark.parametrize(
    ("spam", "ham", "encoding"),
    [
        ("垃圾邮件", "正常邮件", "gbk"),
        ("垃圾邮件", "正常邮件", "utf-8"),
        ("垃圾邮件", "正常邮件", "utf-16"),
        ("indésirable", "légitime", "cp1252"),
    ],
)
def test_encodings_as_excel_saves_them(spam, ham, encoding):
    assert result(text(renamed(spam, ham)).encode(encoding), spam) == RIGHT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("shift", range(4))
def test_the_encoding_is_found_wherever_a_long_file_is_sampled(encoding, shift):
    whole = "x" * shift + "名字,结果\n" + "上海的垃圾邮件😀,正常邮件\n" * 80_000
    assert source.open_source(Upload("f", whole.encode(encoding))).text == whole.encode()


@pytest.mark.parametrize("word", ["sí", "Zürich", "да", "£5", "是"])
def test_utf8_is_never_taken_for_a_code_page(word):
    assert source.open_source(Upload("f", f"y\n{word}\n".encode())).encoding == "utf-8"


def test_an_accent_far_down_a_file_is_still_seen():
    rows = [(*row, "Bern") for row in ROWS] * 3000 + [(*ROWS[0], "Zürich")]
    found = read(text(rows, (*HEADER, "city")), by="city").to_dict()
    assert list(found["models"]["score"]["groups"]) == ["Bern", "Zürich"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łukasz Wójcik", "Małgorzata Dąbrowska", "Paweł Żak"]),
        ("cp1251", ["Иван Петров", "Ольга Смирнова", "Дмитрий Козлов"]),
        ("big5", ["陳大文", "林志玲", "黃美華"]),
        ("cp932", ["山田太郎", "佐藤花子", "高橋さくら"]),
        ("cp1252", ["José García", "Zoë Müller", "François Lefèvre"]),
    ],
)
def test_every_command_names_a_code_page_and_shows_a_word(tmp_path, capsys, encoding, names):
    rows = [(name, i % 2, 1) for i, name in enumerate(names)]
    (path := tmp_path / "f.csv").write_bytes(text(rows, ("name", "y", "p")).encode(encoding))
    for words in (
        ["report", path],
        ["report", path, "--actual=y", "--predicted=p"],
        ["report", path, "--actual=y", "--predicted=nothing"],
        ["homework", path, "--lessons=1", "-o", tmp_path / "out"],
    ):
        cli.main([*map(str, words)])
        said = " ".join("".join(capsys.readouterr()).split())
        assert re.search(f"read as .* such as “{names[0].split()[0]}”.*--encoding", said), words
    assert not read(text(renamed(*names[:2])), names[0]).cautions


@pytest.mark.parametrize(
    ("truth", "said", "positive"),
    [
        (("1", "0"), ("1.0", "0.0"), None),
        (("TRUE", "FALSE"), ("True", "False"), None),
        (("TRUE", "FALSE"), ("1", "0"), None),
        (("1", "0"), ("1.000000e+00", "0.000000e+00"), None),
        (("Spam", "Ham"), ("spam ", "HAM"), "SPAM"),
    ],
)
def test_spellings_are_merged_and_the_report_says_so(truth, said, positive):
    rows = [(a[0], p[1], a[2]) for a, p in zip(renamed(*truth), renamed(*said))]
    assert result(text(rows), positive) == RIGHT
    assert repr(said[0]) in read(text(rows), positive).cautions[0]


def test_one_letter_labels_in_two_cases_are_settled_by_labels():
    content = text(renamed("a", "A"))
    with pytest.raises(InputError, match=r"'A', 'a'.*labels="):
        read(content, "a")
    assert result(content, "a", labels=["a", "A"]) == RIGHT
    mixed = text(renamed("Y", "N")).replace("Y,Y", "y,Y")
    assert result(mixed, "Y", labels=["Y", "N"]) == RIGHT


def test_labels_and_groups_that_look_missing_or_numeric_stay_text():
    rows = [
        (*row, ["NA", "None", "007", "7", ""][i % 5]) for i, row in enumerate(renamed("NA", "007"))
    ]
    content = text(rows, (*HEADER, "region"))
    assert result(content, "NA") == RIGHT
    groups = read(content, "NA", by="region").to_dict()["models"]["score"]["groups"]
    assert set(groups) == {"NA", "None", "007", "7", "(blank)"}


def test_missing_values_are_left_out_for_their_model_alone():
    gaps = [("spam", "spam", gap) for gap in ("", "NA", "NaN", "?", " na ")] + [("", "spam", 0.5)]
    found = read(text([*ROWS, *gaps, ("ham", "", 0.5)]))
    models = found.to_dict()["models"]
    assert [(m["n"], m["left_out"]) for m in models.values()] == [(15, 2), (11, 6)]
    assert found.comparison.n == 10
    assert "6 cases of 17 are left out for “score”" in found.cautions[1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Title\n\n" + text().replace("0.45", "high"), "'score' on line 5, 'high' is not a number"),
        (FORMS["a note over two lines"].replace("0.45", "x"), "on line 5, 'x'"),
        (text().replace("0.45", "0,45"), "more values than headings on line 3: '45'"),
        (text().replace("0.9", "0.9,1,2,3"), "on line 2: '1', '2', '3'"),
        (text().replace("0.3", "0.3,,,x"), "on line 4: 'x'"),
        (text(ending=",\n").replace("0.45,", "0,45"), "on line 3"),
        (text().replace("ham,0.45", '"ham,0.45'), "quotation mark on line 3 joins"),
        (text() + 'ham,"ham,0.1', "quotation mark .* after line 11"),
        (FORMS["percentages"].replace("45 %", "45"), "line 3, '45' has no % sign"),
        (
            text([("spam", "spam", '"1,250"'), ("ham", "ham", 980)]),
            "thousands separator or a decimal",
        ),
        (text() + text(), "'score' on line 12"),
        (
            text(header=("actual", "guess", "score")),
            "no column 'predicted'.*'actual', 'guess', 'score'",
        ),
        (
            text([(*row, 1) for row in ROWS], (*HEADER, "score")),
            "Several columns are called 'score'",
        ),
        (text([]), "no rows below the header"),
        ("", "no rows"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        (b"PK\x03\x04 and nothing more", "damaged"),
        (workbook(a=[HEADER, *ROWS], b=[HEADER, *ROWS]), "sheet=: 'a', 'b'"),
        (workbook(a=[[], HEADER, ROWS[0], ("spam", "spam", "#DIV/0!")]), "on row 4, '#DIV/0!'"),
        (text().replace("ham,ham,0.4", "hma,ham,0.4"), "there are 3: 'ham', 'hma', 'spam'"),
        (text([(a, s, s) for a, _p, s in ROWS]), "look like scores"),
        (text([(a, int(p == "spam"), s) for a, p, s in ROWS]), "in the same words"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_refusals_name_the_cause_and_the_place(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("late", "value"), [("1,250", 1.25), ("0.5", 0.5), ("5%", 0.05), ("1.250,5", 1250.5)]
)
def test_decimal_commas_at_the_top_hold_further_down(late, value, monkeypatch):
    monkeypatch.setattr(columns, "_CHUNK", 2)
    file = source.open_source(Upload("file", f"y;p\n1;0,7\n0;0,1\n1;{late}\n".encode()))
    found = columns.read_columns(file, {"y": "text", "p": "number"})
    assert found.values["p"].tolist() == [0.7, 0.1, value]


def test_a_repeated_header_is_not_a_class():
    with pytest.raises(InputError, match="header is repeated on line 12"):
        read(text() + text(), None, score=())


def test_a_sheet_is_chosen_by_name():
    assert result(workbook(a=[HEADER, ROWS[0]], b=[HEADER, *ROWS]), sheet="B") == RIGHT


def test_files_past_the_limit_are_refused_before_they_are_read(tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(source.MOST_BYTES + 1)
    with pytest.raises(InputError, match="limit of 2 GB"):
        source.open_source(tmp_path / "huge.csv")
    monkeypatch.setattr(source, "MOST_BYTES", 10_000)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", bytes(100_000))
    with pytest.raises(InputError, match="limit of 2 GB"):
        read(packed.getvalue())


@pytest.mark.parametrize(
    ("cells", "options", "values"),
    [
        (["1,250", "0,5"], {}, [1.25, 0.5]),
        (["1.250,5", "980"], {}, [1250.5, 980]),
        (["1 250,5", "−2"], {}, [1250.5, -2]),
        (["0.5", "0,7", "87%"], {}, [0.5, 0.7, 0.87]),
        (["1,000", "12"], {"counts": True, "english": True}, [1000, 12]),
        (["1.250", "3.000"], {"counts": True}, [1250, 3000]),
        (["1.000", "12.0"], {"counts": True, "english": True}, [1, 12]),
    ],
)
def test_numbers(cells, options, values):
    assert np.array_equal(numbers.parse(cells, **options), values)


@pytest.mark.parametrize(
    ("cells", "options"), [(["1.250", "0,7"], {}), (["1.000"], {"counts": True})]
)
def test_a_number_with_two_meanings_is_not_guessed(cells, options):
    with pytest.raises(numbers.BadNumber, match="thousands"):
        numbers.parse(cells, **options)


@pytest.mark.parametrize(
    "table",
    [
        '"","ham","spam"\n"ham",4,3\n"spam",2,1\n',
        "Results\n\n;spam;ham;Total\nspam;1;2;3\nham;3;4;7\nTotal;4;6;10\n",
        ",spam,ham,Gesamt\nspam,1,2,3\nham,3,4,7\nSumme,4,6,\n",
        ",spam,ham,support\nspam,1,2,3\nham,3,4,7\n",
        ",,Predicted,\n,,spam,ham\nActual,spam,1,2\n,ham,3,4\n",
        "spam,ham\nham,3,4\nspam,1,2\n",
        ",,Predicted spam,Predicted ham\n,Actual spam,1,2\n,Actual ham,3,4\n",
        workbook(counts=[["actual", "spam", "ham"], ["spam", 1, 2], ["ham", 3, 4]]),
    ],
)
def test_a_table_of_counts(table):
    file = Upload("file", table.encode() if isinstance(table, str) else table)
    found = report.evaluate_table(file, rows="actual", positive="spam").to_dict()
    assert found["models"]["table"]["matrix"]["counts"] == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (",a,b\na,1,-2\nb,3,4\n", "line 2, the count"),
        (",a,b\na,1,2\nb,x,4\n", "line 3, 'x'"),
        (",a,b,Total\na,1,2,9\nb,3,4,7\n", "do not add up"),
        (",Predicted a,Predicted b\nActual a,1,2\nActual b,3,4\n", "same classes"),
        ("1,2\n3,4\n", "same classes"),
        (",a,b\na,0.8,0.2\nb,0.1,0.9\n", "line 2, the count"),
    ],
)
def test_a_bad_table_of_counts(table, message):
    with pytest.raises(InputError, match=message):
        report.evaluate_table(Upload("file", table.encode()), rows="predicted", positive="a")


def test_a_name_on_one_side_of_a_table_is_a_class_only_if_listed():
    file = Upload("file", b",cat,dog\ncat,40,10\ndog,5,45\nfox,100,\n")
    with pytest.raises(InputError, match="labels="):
        report.evaluate_table(file, rows="actual")
    found = report.evaluate_table(file, rows="actual", labels=["cat", "dog", "fox"])
    assert found.to_dict()["models"]["table"]["accuracy"] == 85 / 200


def test_a_blank_column_in_a_table_is_zeros():
    found = report.evaluate_table(Upload("file", b",0,1\n0,95,\n1,5,\n"), rows="actual")
    assert found.models[0].overall.matrix.cells == (0, 5, 0, 95)


def test_a_wrong_guess_at_the_encoding_is_named_and_can_be_changed():
    content = text(renamed("是", "否")).encode("gbk")
    with pytest.raises(InputError, match=r"read as cp1252.*“ÊÇ”.*encoding="):
        read(content, "是", encoding="cp1252")
    assert result(content, "是", encoding="gbk") == RIGHT


def test_a_footer_is_left_out_and_is_no_class():
    assert result(text() + "(10 rows)\n") == RIGHT


def test_two_codings_of_two_classes_are_not_three_classes():
    with pytest.raises(InputError, match="same words"):
        read("actual,predicted\n0,-1\n1,1\n", None, score=())


def test_a_row_that_adds_up_in_only_some_columns_is_not_taken_for_totals():
    file = Upload("file", b",cat,dog\ncat,40,10\ndog,5,45\nfox,45,7\n")
    with pytest.raises(InputError, match="labels="):
        report.evaluate_table(file, rows="actual")
