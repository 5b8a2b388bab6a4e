"""A first look at a file: what its columns hold, and which are likely to be what."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from confmat_lib.inputs import numbers
from confmat_lib.inputs.spellings import key

_TRUTH = re.compile("actual|true|truth|label|target|gold|outcome|^y$|真实|实际|标签", re.I)
_GUESS = re.compile("pred|guess|model|hat|预测", re.I)
_SCORE = re.compile("score|prob|risk|conf|logit|pred|model|^p_|得分|分数|概率", re.I)
_COUNT = re.compile(r"n|cnt|counts?|count\(.*\)|freq|frequency|cases|n_rows|数量", re.I)
_MOST_LABELS = 30


@dataclass(frozen=True)
class Survey:
    """Guesses from the first rows. They are only ever offered, never applied unasked."""

    columns: dict[str, list[str]]

    def labels(self, column: str) -> list[str]:
        """One spelling of each value, the rarest first."""
        alike: dict[str, list[str]] = {}
        for text in filter(None, self.columns[column]):
            alike.setdefault(key(text), []).append(text)
        return [texts[0] for texts in sorted(alike.values(), key=len)]

    @cached_property
    def categorical(self) -> list[str]:
        return [
            name
            for name in self.columns
            if 0 < len(self.labels(name)) <= _MOST_LABELS and not self._has_fractions(name)
        ]

    @property
    def actual(self) -> str | None:
        def likelihood(name: str) -> tuple[bool, ...]:
            return not _GUESS.search(name), bool(_TRUTH.search(name)), len(self.labels(name)) == 2

        return max(self.categorical, key=likelihood, default=None)

    def is_predicted(self, column: str, actual: str) -> bool:
        """Whether the column is written in the same words as the truth."""
        said, truth = (set(map(key, self.labels(name))) for name in (column, actual))
        return column != actual and len(said & truth) > len(said) / 2

    def models(self, actual: str) -> list[str]:
        predicted = [name for name in self.columns if self.is_predicted(name, actual)]
        numeric = [
            name
            for name in self.columns
            if name not in (actual, *predicted) and self._numbers(name) is not None
        ]
        numeric = [
            name for name in numeric if name not in self.categorical or len(self.labels(name)) > 4
        ]
        named = [name for name in numeric if _SCORE.search(name)]
        scores = named or [name for name in numeric if self._has_fractions(name)]
        scores = [name for name in scores if not (name.endswith("0") and name[:-1] + "1" in scores)]
        predicted = [name for name in predicted if _GUESS.search(name)] or (
            [] if named else predicted
        )
        scores = scores if len(self.labels(actual)) == 2 else []
        return [p for p in predicted if not any(self._is_cut(p, s) for s in scores)] + scores

    def positive(self, actual: str) -> str:
        labels = self.labels(actual)
        return next((label for label in labels if key(label) == "1"), labels[0])

    def options(self) -> list[str]:
        """The command-line options that are likely to be wanted."""
        actual = self.actual
        if actual is None or not self.models(actual):
            return ["--actual", "TRUTH_COLUMN", "--predicted", "MODEL_COLUMN"]
        options = ["--actual", actual]
        for name in self.models(actual):
            options += ["--predicted" if self.is_predicted(name, actual) else "--score", name]
        for name in [*filter(_COUNT.fullmatch, self.columns)][:1]:
            options += ["--count", name]
        if len(self.labels(actual)) == 2 and {*map(key, self.labels(actual))} != {"0", "1"}:
            options += ["--positive", self.positive(actual)]
        return options

    def samples(self, column: str) -> list[str]:
        return [value[:24] for value in dict.fromkeys(filter(None, self.columns[column]))][:5]

    def _numbers(self, column: str) -> np.ndarray | None:
        try:
            values = numbers.parse(self.columns[column] or [""])
        except numbers.BadNumber:
            return None
        values = values[np.isfinite(values)]
        return values if len(values) else None

    def _is_cut(self, predicted: str, score: str) -> bool:
        """Whether the labels are only that score at some threshold, and so not a second model."""
        by_label = defaultdict(list)
        values = numbers.parse(self.columns[score]).tolist()
        for label, value in zip(self.columns[predicted], values, strict=False):
            if label and not math.isnan(value):
                by_label[key(label)].append(value)
        sides = sorted(by_label.values(), key=min)
        return len(sides) == 2 and max(sides[0]) <= min(sides[1])

    def _has_fractions(self, column: str) -> bool:
        values = self._numbers(column)
        return values is not None and bool((values % 1).any())
