"""`confmat report`, from the file to a finished page, beside a script that only prints."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import openpyxl
import pandas as pd

from confmat_lib.inputs.columns import read_columns
from confmat_lib.inputs.source import open_source
from tools.bench.metrics import MILLION, two_classes
from tools.bench.timing import race, races, row, table, written

_SCRIPT = """
import sys, pandas as pd
from sklearn import metrics as m
table = pd.{read}
y = table.outcome == "fraud"
for name in sys.argv[2:]:
    score, said = table[name], table[name] >= 0.5
    print(m.confusion_matrix(y, said), m.roc_auc_score(y, score))
    print(m.average_precision_score(y, score))
    print(m.precision_recall_fscore_support(y, said, average=None), m.accuracy_score(y, said))
    print(m.balanced_accuracy_score(y, said), m.matthews_corrcoef(y, said))
"""
_READERS = {
    ".csv": "read_csv(sys.argv[1])",
    ".gz": "read_csv(sys.argv[1])",
    ".txt": "read_csv(sys.argv[1], sep=';', decimal=',')",
    ".parquet": "read_parquet(sys.argv[1])",
    ".xlsx": "read_excel(sys.argv[1], engine='openpyxl')",
}
# A child's own peak, from Linux. The figure that its parent is told includes the parent's memory.
_WITH_PEAK = "from confmat_lib.cli import main; main(); print(open('/proc/self/status').read())"
_EVERYTHING = ["--miss", "50", "--false-alarm", "1", "--by", "region", "--prevalence", "0.01"]
_BOTH = ["a", "b"]
_QUIET: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for part in _to_a_page, _workbook, _wide, _memory:
            part(Path(folder))


def _to_a_page(folder: Path) -> None:
    races("`confmat report`, 1 million rows to a page")
    export = _export(MILLION)
    plain = _saved(export, folder / "plain.csv")
    _race("one model", plain, ["a"], target=2)
    _race("two models", plain, _BOTH, target=2)
    _race("two models, costs, groups and prevalence", plain, _BOTH, _EVERYTHING)
    for work, other, name in [
        ("in 50,000 clusters", _export(MILLION, customers=50_000), "clusters.csv"),
        ("with 30 unused columns", _export(MILLION, unused=30), "unused.csv"),
        ("with semicolons and decimal commas", export, "commas.txt"),
        ("in .csv.gz", export, "packed.csv.gz"),
        ("in Parquet", export, "plain.parquet"),
    ]:
        _race(f"two models, {work}", _saved(other, folder / name), _BOTH)


def _workbook(folder: Path) -> None:
    races("A workbook of 100,000 rows")
    path = _saved(_export(100_000), folder / "book.xlsx")

    def with_openpyxl() -> object:
        return [*openpyxl.load_workbook(path, read_only=True, data_only=True).worksheets[0].values]

    race(
        "reading",
        lambda: read_columns(open_source(path), {"outcome": "text", "a": "number", "b": "number"}),
        {"openpyxl, streaming": (with_openpyxl, 5)},
        rounds=3,
    )
    _race("two models, to a page", path, _BOTH)


def _wide(folder: Path) -> None:
    races("Listing the columns of 2,000 rows")
    for width in 1500, 5000:
        path = _saved(_export(2000, unused=width), folder / "wide.csv")
        whole = _command(path, _BOTH, [])
        peers = {"a report on them": (partial(_run, whole), 1 / 3)}
        race(f"{width:,} columns", partial(_run, whole[:3]), peers, rounds=3)


def _memory(folder: Path) -> None:
    title = "`confmat report` with two models, costs and groups"
    table(title, "Rows", "File", "Time", "Peak memory", "Of the file", "Target")
    for rows, size, unused, most in [
        ("1 million", MILLION, 0, None),
        ("10 million", 10 * MILLION, 0, 3),
        ("1 million, with 30 unused columns", MILLION, 30, None),
        ("10,000, with 5,000 unused columns", 10_000, 5000, None),
    ]:
        path = _saved(_export(size, unused=unused), folder / "measured.csv")
        command = [sys.executable, "-c", _WITH_PEAK, *_command(path, _BOTH, _EVERYTHING)[1:]]
        start = time.perf_counter()
        printed = subprocess.check_output(command, stderr=subprocess.DEVNULL, text=True)
        seconds = time.perf_counter() - start
        file, peak = path.stat().st_size, 1024 * int(printed.split("VmHWM:")[1].split()[0])
        target = f"within {most}×" + (": **missed**" if peak > most * file else "") if most else ""
        figures = f"{file / 1e6:.0f} MB", written(seconds), f"{peak / 1e6:,.0f} MB"
        row(rows, *figures, f"{peak / file:.1f}×", target)


def _export(size: int, customers: int = 0, unused: int = 0) -> pd.DataFrame:
    actual, _said, score = two_classes(size, 0.05)
    rng = np.random.default_rng(1)
    columns = {
        "id": np.arange(size),
        "outcome": pd.Categorical.from_codes(actual, ["honest", "fraud"]),
        "region": pd.Categorical.from_codes(
            rng.integers(4, size=size), ["EU", "US", "APAC", "LATAM"]
        ),
        "a": score.round(6),
        "b": (0.8 * score + 0.2 * rng.random(size)).round(6),
    }
    if customers:
        columns["customer_id"] = np.char.add("c", rng.integers(customers, size=size).astype(str))
    return pd.DataFrame(columns | {f"x{i}": rng.random(size).round(3) for i in range(unused)})


def _saved(export: pd.DataFrame, path: Path) -> Path:
    writers = {
        ".txt": partial(export.to_csv, sep=";", decimal=","),
        ".parquet": export.to_parquet,
        ".xlsx": export.to_excel,
    }
    writers.get(path.suffix, export.to_csv)(path, index=False)
    return path


def _command(path: Path, models: list[str], options: Sequence[str]) -> list[str]:
    command = [str(Path(sys.executable).with_name("confmat")), "report", str(path)]
    command += ["--actual", "outcome", "--positive", "fraud", "-o", str(path.with_suffix(".html"))]
    return [*command, *(word for model in models for word in ("--score", model)), *options]


def _run(command: list[str]) -> None:
    subprocess.run(command, check=True, **_QUIET)


def _race(
    work: str, path: Path, models: list[str], options: Sequence[str] = (), target: float = 1
) -> None:
    script = [sys.executable, "-c", _SCRIPT.format(read=_READERS[path.suffix]), str(path), *models]
    peers = {"pandas + scikit-learn": (partial(_run, script), target)}
    race(work, partial(_run, _command(path, models, options)), peers, rounds=5)
