"""`confmat report`, from the file to a finished page, beside a script that only prints."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tools.bench.metrics import MILLION, two_classes
from tools.bench.timing import race, races, row, table, written

_SCRIPT = """
import sys, pandas as pd
from sklearn import metrics as m
table = pd.read_csv(sys.argv[1])
y = table.outcome == "fraud"
for name in sys.argv[2:]:
    score, said = table[name], table[name] >= 0.5
    print(m.confusion_matrix(y, said), m.roc_auc_score(y, score))
    print(m.average_precision_score(y, score))
    print(m.precision_recall_fscore_support(y, said), m.accuracy_score(y, said))
    print(m.balanced_accuracy_score(y, said), m.matthews_corrcoef(y, said))
"""
# A child's own peak, from Linux. The figure that its parent is told includes the parent's memory.
_WITH_PEAK = "from confmat_lib.cli import main; main(); print(open('/proc/self/status').read())"
_EVERYTHING = ["--miss", "50", "--false-alarm", "1", "--by", "region", "--prevalence", "0.01"]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = (_export(Path(folder, f"{n}.csv"), n * MILLION) for n in (1, 10))
        races("`confmat report`, 1 million rows to a page")
        _race("one model", small, ["a"])
        _race("two models", small, ["a", "b"])
        _race("two models, costs, groups and prevalence", small, ["a", "b"], _EVERYTHING)
        repeated = _export(Path(folder, "repeated.csv"), MILLION, customers=50_000)
        _race("two models, in 50,000 clusters", repeated, ["a", "b"])
        table(
            "`confmat report` with two models, costs and groups",
            "Rows",
            "File",
            "Time",
            "Peak memory",
        )
        for rows, path in ("1 million", small), ("10 million", large):
            command = [
                sys.executable,
                "-c",
                _WITH_PEAK,
                *_command(path, ["a", "b"], _EVERYTHING)[1:],
            ]
            start = time.perf_counter()
            printed = subprocess.check_output(command, stderr=subprocess.DEVNULL, text=True)
            seconds, peak = time.perf_counter() - start, int(printed.split("VmHWM:")[1].split()[0])
            row(
                rows,
                f"{path.stat().st_size / 1e6:.0f} MB",
                written(seconds),
                f"{peak / 1e3:,.0f} MB",
            )


_QUIET: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def _export(path: Path, size: int, customers: int = 0) -> Path:
    actual, _said, score = two_classes(size, 0.05)
    rng = np.random.default_rng(1)
    columns = {
        "outcome": pd.Categorical.from_codes(actual, ["honest", "fraud"]),
        "region": pd.Categorical.from_codes(
            rng.integers(4, size=size), ["EU", "US", "APAC", "LATAM"]
        ),
        "a": score.round(6),
        "b": (0.8 * score + 0.2 * rng.random(size)).round(6),
    }
    if customers:
        columns["customer_id"] = np.char.add("c", rng.integers(customers, size=size).astype(str))
    pd.DataFrame(columns).to_csv(path, index_label="id")
    return path


def _command(path: Path, models: list[str], options: list[str]) -> list[str]:
    command = [str(Path(sys.executable).with_name("confmat")), "report", str(path)]
    command += ["--actual", "outcome", "--positive", "fraud", "-o", str(path.with_suffix(".html"))]
    return [*command, *(word for model in models for word in ("--score", model)), *options]


def _race(work: str, path: Path, models: list[str], options: list[str] | None = None) -> None:
    script = [sys.executable, "-c", _SCRIPT, str(path), *models]
    peers = {"pandas + scikit-learn": (lambda: subprocess.run(script, check=True, **_QUIET), 1.0)}
    race(
        work,
        lambda: subprocess.run(_command(path, models, options or []), check=True, **_QUIET),
        peers,
        rounds=5,
    )
