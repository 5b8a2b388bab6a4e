"""Whole rows, under the place where the user finds them."""

import datetime
import weakref

import numpy as np
import openpyxl
import pandas as pd
import pytest

from confmat_lib import InputError
from confmat_lib.inputs import source
from confmat_lib.inputs.columns import read_columns
from confmat_lib.inputs.source import open_source

KINDS = {"y": "text", "p": "number"}


def test_rows_of_text_are_as_written_and_start_where_they_say(tmp_path):
    path = tmp_path / "a.csv"
    long = "x" * 200_000
    text = f'Title\n,y,p,note\n007,1,0.50,"two\nlines"\n\n8,0,87%\n9,1,0.1,{long},\n'
    path.write_bytes(text.encode())
    columns = read_columns(open_source(path), KINDS)
    path.write_text("y,p\n0,0\n")
    found = columns.records(np.arange(3))
    assert (found.index.name, [*found.index]) == ("line", [3, 6, 7])
    assert [*found] == ["", "y", "p", "note"]
    assert found.to_numpy().tolist() == [
        ["007", "1", "0.50", "two\nlines"],
        ["8", "0", "87%", ""],
        ["9", "1", "0.1", long],
    ]
    assert columns.records(np.array([2])).equals(found[2:])
    assert columns.records(np.arange(0)).shape == (0, 4)


def test_rows_of_a_sheet_have_its_numbers(tmp_path):
    book = openpyxl.Workbook()
    for row in [], ["y", "p", "note"], [1, 0.5, "a\nb"], [], [0, 0.25, "c"]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    found = read_columns(open_source(tmp_path / "a.xlsx"), KINDS).records(np.arange(2))
    assert (found.index.name, [*found.index]) == ("row", [3, 5])
    assert found.to_numpy().tolist() == [["1", "0.5", "a\nb"], ["0", "0.25", "c"]]


def test_rows_of_a_frame_are_its_own_values_as_they_were():
    frame = pd.DataFrame({"y": [1, 0], "p": [0.5, 0.25], "n": [7, 8]}, index=["a", "b"])
    columns = read_columns(frame, KINDS)
    frame.loc["b", "n"] = 0
    found = columns.records(np.array([1]))
    assert (found.index.name, frame.index.name) == ("row", None)
    assert found.to_dict("index") == {"b": {"y": 0, "p": 0.25, "n": 8}}


def test_a_sheets_cells_read_as_they_are_shown(tmp_path):
    shown = {
        "20240001": 20240001,
        "1.0": "1.0",
        "True": True,
        "#DIV/0!": "#DIV/0!",
        "2024-01-02": datetime.date(2024, 1, 2),
        "2024-01-02 03:04:00": datetime.datetime(2024, 1, 2, 3, 4),
        'a "b", c': 'a "b", c',
    }
    book = openpyxl.Workbook()
    book.active["C4"], book.active["D4"] = "y", "p"
    for row, value in enumerate(shown.values(), 5):
        book.active.cell(row, 3, value)
    book.active.merge_cells("D5:D6")
    book.active["D5"] = 0.5
    book.save(tmp_path / "a.xlsx")
    columns = read_columns(open_source(tmp_path / "a.xlsx"), KINDS)
    assert [*columns.values["y"]] == [*shown]
    assert np.nan_to_num(columns.values["p"][:3]).tolist() == [0.5, 0.5, 0]
    assert (columns.place(1), columns.notes) == ("row 6", [])


def test_a_large_file_is_read_again_unless_it_has_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "_MOST_KEPT", 0)
    (path := tmp_path / "a.csv").write_text("y,p\n1,0.5\n\n0,0.2\nTotal,0.7\n", "utf-16")
    opened = open_source(path)
    columns, held = read_columns(opened, KINDS), weakref.ref(opened)
    del opened
    assert held() is None
    assert columns.records(np.array([1])).to_dict("index") == {4: {"y": "0", "p": "0.2"}}
    path.write_text(path.read_text("utf-16").replace("0.2", "0.3"), "utf-16")
    with pytest.raises(InputError, match="has changed since it was read"):
        columns.records(np.array([1]))
