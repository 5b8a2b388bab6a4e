"""The library behind the confusion-matrix workbook. The mathematics is in `metrics/`."""

from importlib import import_module
from types import ModuleType

from confmat_lib.display.first_edition import translate
from confmat_lib.display.language import set_language
from confmat_lib.errors import InputError
from confmat_lib.metrics import norms
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.comparison import compare_auc
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.scoring import scorer

__all__ = [
    "BinaryMatrix",
    "ConfusionMatrix",
    "InputError",
    "ThresholdSweep",
    "compare_auc",
    "norms",
    "scorer",
    "set_language",
    "translate",
]


def __getattr__(name: str) -> ModuleType:
    # These bring in heavier libraries, so they load on first use.
    if name in ("datasets", "explore", "plots", "practice", "report"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
