"""Parquet, gzip and polars frames give what the same rows give as CSV."""

import datetime
import gzip
import io
import json
import subprocess
import sys
import uuid
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from confmat_lib import InputError, cli, report
from confmat_lib.homework.roster import read_roster
from confmat_lib.inputs import arrow, source
from confmat_lib.inputs.columns import read_columns
from confmat_lib.inputs.source import Upload, open_source

TRUTH = [1, 1, 1, 0, 0, 0, None, 0]
SCORES = [0.9, 0.7, 0.2, 0.7, 0.1, None, 0.5, 0.3]
WORDS = [{1: "spam", 0: "ham"}.get(label) for label in TRUTH]
DAYS = [datetime.date(2024, 1, 1 + i % 2) for i in range(7)] + [None]
COLUMNS = {
    "integers": pl.Series("y", TRUTH),
    "booleans": pl.Series("y", TRUTH).cast(pl.Boolean),
    "floats with NaN": pl.Series("y", TRUTH, pl.Float64).fill_null(np.nan),
    "words": pl.Series("y", WORDS),
    "a categorical": pl.Series("y", WORDS, pl.Categorical),
    "an enum": pl.Series("y", WORDS, pl.Enum(["ham", "spam"])),
    "float32": pl.Series("p", SCORES, pl.Float32),
    "decimals": pl.Series("p", [s and Decimal(str(s)) for s in SCORES], pl.Decimal(9, 3)),
    "scores as text": pl.Series("p", [s and f"{s:.0%}" for s in SCORES]),
    "dates": pl.Series("g", DAYS),
    "midnights": pl.Series("g", DAYS).cast(pl.Datetime),
    "no groups at all": pl.Series("g", [None] * 8),
    "an unused list": pl.Series("n", [[1, 2]] * 8),
    "a record of whose row it is": pl.Series("user", [{"id": i} for i in range(8)]),
}
BASE = pl.DataFrame({"y": TRUTH, "p": SCORES, "g": [*"abababab"]})


def parquet(frame, **options):
    pq.write_table(frame, file := io.BytesIO(), **options)
    return Upload("file", file.getvalue())


def by_polars(frame):
    frame.write_parquet(file := io.BytesIO())
    return Upload("file", file.getvalue())


def as_csv(frame):
    return frame.select("y", "p", "g").write_csv(datetime_format="%F").encode()


FORMS = {
    "eager": lambda frame: frame,
    "lazy": pl.DataFrame.lazy,
    "Parquet from polars": by_polars,
    "Parquet from Arrow": lambda frame: parquet(frame.to_arrow(), row_group_size=5),
    "gzip": lambda frame: Upload("file", gzip.compress(as_csv(frame))),
}


def judged(table, **options):
    options = {"actual": "y", "score": "p", "threshold": 0.7, **options}
    return report.evaluate(table, **options).to_dict()["models"]["p"]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("column", COLUMNS)
def test_every_type_gives_what_it_gives_as_csv(form, column, monkeypatch):
    monkeypatch.setattr(arrow, "_BATCH", 3)
    frame = BASE.with_columns(COLUMNS[column])
    options = {"by": "g", "positive": "spam" if frame["y"][0] == "spam" else None}
    found, right = (
        judged(FORMS[form](frame), **options),
        judged(Upload("", as_csv(frame)), **options),
    )
    assert [found[key] for key in ("tp", "fn", "fp", "tn", "left_out")] == [2, 1, 1, 2, 2]
    assert (found["auc"], found["groups"]) == (right["auc"], right["groups"])


@pytest.mark.parametrize("form", ["eager", "lazy", "Parquet from polars", "Parquet from Arrow"])
def test_an_enum_keeps_its_order_and_a_categorical_has_none(form):
    def classes(kind):
        frame = pl.DataFrame({"y": ["low", "top", "high"], "p": "low"}).cast(kind)
        return judged(FORMS[form](frame), score=(), threshold=None, predicted="p")["matrix"][
            "labels"
        ]

    assert classes(pl.Enum(["low", "mid", "high", "top"])) == ["low", "mid", "high", "top"]
    assert classes(pl.Categorical) == classes(pl.String)


@pytest.mark.parametrize("value", [[1], {"a": 1}, b"spam"])
@pytest.mark.parametrize("name", ["y", "p", "g"])
def test_a_nested_or_binary_column_is_refused_when_named(name, value):
    frame = BASE.with_columns(pl.Series(name, [None] + [value] * 7))
    for table in frame, by_polars(frame), frame.to_pandas():
        with pytest.raises(InputError, match=f"'{name}' holds lists, records or bytes"):
            judged(table, by="g")


def test_months_that_pandas_saved_are_months(tmp_path):
    months = pd.period_range("2024-01", periods=2, freq="M").repeat(4)
    BASE.to_pandas().assign(g=months).to_parquet(path := tmp_path / "data")
    script = "from confmat_lib.cli import main; main()"  # here, pandas has yet to name its types
    words = ["report", path, "--actual=y", "--score=p", "--by=g", "--json"]
    printed = subprocess.check_output([sys.executable, "-c", script, *words])
    assert [*json.loads(printed)["models"]["p"]["groups"]] == ["2024-01", "2024-02"]


def test_uuids_say_whose_each_row_is():
    ids = pa.array([uuid.UUID(int=i // 2).bytes for i in range(8)], pa.uuid())
    file = parquet(BASE.to_arrow().append_column("who", ids))
    who = read_columns(open_source(file), {"who": "id"}).values["who"]
    assert pd.factorize(who)[0].tolist() == [0, 0, 1, 1, 2, 2, 3, 3]


def test_parquet_rows_are_counted_from_one_and_keep_their_values():
    frame = pd.DataFrame({"y": [1, 0], "p": ["0.5", "high"], "n": [2**60 + 1, 3]}, ["a", "b"])
    file = Upload("file", frame.to_parquet())
    found = read_columns(open_source(file), {"y": "text"}).records(np.array([0]))
    assert (found.index.name, [*found]) == ("row", ["", "y", "p", "n"])
    assert found.to_dict("index") == {1: {"": "a", "y": 1, "p": "0.5", "n": 2**60 + 1}}
    with pytest.raises(InputError, match="on row 2, 'high'"):
        judged(file)


def test_a_listing_a_roster_and_a_table_of_counts_in_parquet(tmp_path, capsys):
    BASE.with_columns(COLUMNS["an unused list"]).write_parquet(path := tmp_path / "data")
    assert cli.main(["report", str(path)]) == 0
    assert "--actual y --score p" in capsys.readouterr().out
    pl.DataFrame({"Name": ["Ada", "Bo"], "ID": [1001, None]}).write_parquet(path)
    assert [(s.name, s.id) for s in read_roster(path)[0]] == [("Ada", "1001"), ("Bo", "")]
    pd.DataFrame([[8, 2], [9, 81]], [*"ab"], [*"ab"]).to_parquet(path)
    table = report.evaluate_table(path, rows="actual", positive="a")
    assert table.models[0].overall.matrix.cells == (8, 2, 9, 81)


@pytest.mark.parametrize("form", ["gzip", "Parquet from Arrow"])
def test_a_download_that_was_cut_short_says_so(form):
    content = FORMS[form](BASE).content
    for length in range(10, len(content), 7):
        with pytest.raises(InputError, match="cut short"):
            judged(Upload("file", content[:length]))


@pytest.mark.parametrize("form", ["eager", "lazy", "Parquet from polars"])
def test_a_table_with_no_rows_is_refused(form):
    with pytest.raises(InputError, match="no rows"):
        judged(FORMS[form](BASE.clear()))


def test_the_limit_is_for_what_a_file_unpacks_to(monkeypatch):
    numbers = pl.DataFrame({"y": np.ones(20_000), "p": 0.5})
    words = pl.DataFrame({"y": ["spam" * 100] * 1000, "p": 0.5})
    two_members = gzip.compress(bytes(200_000)) + gzip.compress(b"\n")
    packed = [gzip.compress(bytes(200_000)), two_members]
    monkeypatch.setattr(source, "MOST_BYTES", 100_000)
    for table in *map(by_polars, [numbers, words]), words.lazy(), *(Upload("", c) for c in packed):
        with pytest.raises(InputError, match="limit of 2 GB"):
            judged(table)
