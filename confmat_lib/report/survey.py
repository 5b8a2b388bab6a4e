"""A first look at a file: what its columns hold, and which are likely to be what."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.inputs import missing, numbers
from confmat_lib.inputs.clusters import names_someone
from confmat_lib.inputs.spellings import key, yes_or_no
from confmat_lib.report import relations

_TRUTH = re.compile("actual|true|truth|label|target|gold|outcome|^y$|真实|实际|标签", re.I)
_GUESS = re.compile("pred|guess|model|hat|output|decision|^p$|预测", re.I)
_SCORE = re.compile("score|prob|risk|conf|logit|pred|model|^p_|得分|分数|概率|置信", re.I)
COUNT = re.compile(
    r"n|cnt|counts?|count\(.*\)|freq|frequency|cases|(n|num|row|case)_(rows|cases|count|obs)"
    r"|数量|人数|频数|计数|样本数",
    re.I,
)
_MOST_LABELS = 30


def names_labels(heading: str) -> bool:
    """Whether a column could be a model's labels, and not just another yes-or-no fact."""
    return bool(_GUESS.search(heading) or _TRUTH.search(heading))


class Survey:
    """Guesses from the first rows. They are only ever offered, never applied unasked."""

    def __init__(self, columns: dict[str, list[str]]) -> None:
        self.columns = columns
        self.labels, self._numbers = cache(self._labels), cache(self._parsed)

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
        same_sense = (
            len(said) == len(truth) == 2 and yes_or_no(said | truth) and _GUESS.search(column)
        )
        return column != actual and (len(said & truth) > len(said) / 2 or bool(same_sense))

    def positive(self, actual: str) -> str:
        labels = self.labels(actual)
        answers = yes_or_no(labels)
        return next((label for label in labels if answers.get(key(label)) == "1"), labels[0])

    def models(self, actual: str) -> list[str]:
        """One column for each model, though a model may have written several."""
        predicted, scores = self._outputs(actual)
        partners = self.confidences(actual)
        scores = [name for name in scores if name not in partners.values()]
        truth = self._flags(actual, actual) if scores else np.array([])
        kept: list[str] = []
        # Of a model's two probabilities, the one that is named for or goes with the positive class.
        for name in sorted(
            scores, key=lambda name: self._is_for_positive(name, actual, truth), reverse=True
        ):
            if not any(relations.are_one_score(self._values(name), self._values(k)) for k in kept):
                kept.append(name)
        for name in [*predicted]:
            for score in () if name in partners else [*kept]:
                if way := relations.cut(self._flags(name, actual), self._values(score)):
                    # A score that runs the other way is for the negative class.
                    predicted.remove(name) if way > 0 else kept.remove(score)
                    break
        return predicted + [name for name in scores if name in kept]

    def confidences(self, actual: str) -> dict[str, str]:
        """For a column of predicted labels, the column of the model's confidence in them."""
        predicted, scores = self._outputs(actual)
        found: dict[str, str] = {}
        for name in predicted if scores else ():
            flags = self._flags(actual, actual), self._flags(name, actual)
            free = [score for score in scores if score not in found.values()]
            if own := [s for s in free if relations.is_confidence(*flags, self._values(s))]:
                found[name] = own[0]
        return found

    def roles(self, actual: str, models: Sequence[str]) -> dict[str, list[str]]:
        """These columns as `predicted`, `confidence` and `score`."""
        partners = self.confidences(actual)
        owners = {confidence: name for name, confidence in partners.items()}
        models = list(dict.fromkeys(owners.get(name, name) for name in models))
        predicted = [name for name in models if self.is_predicted(name, actual)]
        paired = partners.keys() >= set(predicted)
        return {
            "predicted": predicted,
            "confidence": [partners[name] for name in predicted if paired],
            "score": [name for name in models if name not in predicted],
        }

    def count(self, used: Sequence[str]) -> str | None:
        """A column that seems to say how many cases each row stands for."""
        whole = [name for name in self.columns if name not in used and self._is_whole(name)]
        if named := [*filter(COUNT.fullmatch, whole)]:
            return named[0]
        # Under any name, it is all that is left when the labels make each row different.
        last = [*self.columns][-1]
        others = [column for name, column in self.columns.items() if name != last]
        if last not in whole or names_someone(last) or self._counts_up(last):
            return None
        rows = [*zip(*others, strict=True)]
        repeats = all(len(set(column)) <= len(rows) / 2 for column in others)
        return last if repeats and len(set(rows)) == len(rows) else None

    def options(self) -> list[str]:
        """The command-line options that are likely to be wanted."""
        actual = self.actual
        models = self.models(actual) if actual else []
        if actual is None or not models:
            return ["--actual", "TRUTH_COLUMN", "--predicted", "MODEL_COLUMN"]
        options = ["--actual", actual]
        for role, names in self.roles(actual, models).items():
            options += [word for name in names for word in (f"--{role}", name)]
        if count := self.count(options[1::2]):
            options += ["--count", count]
        if len(self.labels(actual)) == 2 and {*map(key, self.labels(actual))} != {"0", "1"}:
            options += ["--positive", self.positive(actual)]
        return options

    def samples(self, column: str) -> list[str]:
        return [value[:24] for value in dict.fromkeys(filter(None, self.columns[column]))][:5]

    def _outputs(self, actual: str) -> tuple[list[str], list[str]]:
        """The columns that look like some model's labels, and like its scores."""
        others = [name for name in self.columns if name != actual and not COUNT.fullmatch(name)]
        predicted = [name for name in others if self.is_predicted(name, actual)]
        numeric = [
            name
            for name in others
            if name not in predicted
            and (
                self._has_fractions(name)
                or (len(self.labels(name)) > 4 and self._numbers(name) is not None)
            )
        ]
        named = [name for name in numeric if _SCORE.search(name)]
        scores = named or [name for name in numeric if self._has_fractions(name)]
        predicted = [name for name in predicted if _GUESS.search(name)] or (
            [name for name in predicted if _TRUTH.search(name)] if named else predicted
        )
        return predicted, scores if len(self.labels(actual)) == 2 else []

    def _is_for_positive(self, name: str, actual: str, truth: NDArray[Any]) -> tuple[bool, float]:
        by_name = name.casefold().endswith(self.positive(actual).casefold())
        return by_name, relations.lean(truth, self._values(name))

    def _flags(self, column: str, actual: str) -> NDArray[np.float64]:
        """1 for the positive class, 0 for the other, and NaN for no label."""
        known = {key(label) for label in self.labels(column)}
        sense = yes_or_no([*known, *self.labels(actual)])
        positive = key(self.positive(actual))
        flag = {k: float(sense.get(k, k) == sense.get(positive, positive)) for k in known}
        return np.array([flag.get(key(text), np.nan) for text in self.columns[column]])

    def _labels(self, column: str) -> list[str]:
        """One spelling of each value, the rarest first."""
        alike: dict[str, list[str]] = {}
        unknown = missing.among(set(self.columns[column]), (), ())
        for text in self.columns[column]:
            if text and text not in unknown:
                alike.setdefault(key(text), []).append(text)
        return [texts[0] for texts in sorted(alike.values(), key=len)]

    def _parsed(self, column: str) -> NDArray[np.float64] | None:
        try:
            values = numbers.parse(
                self.columns[column] or [""], counts=bool(COUNT.fullmatch(column)), english=True
            )
        except numbers.BadNumber:
            return None
        return values if np.isfinite(values).any() else None

    def _values(self, column: str) -> NDArray[np.float64]:
        return np.asarray(self._numbers(column))

    def _has_fractions(self, column: str) -> bool:
        values = self._numbers(column)
        return values is not None and bool((values[np.isfinite(values)] % 1).any())

    def _is_whole(self, column: str) -> bool:
        values = self._numbers(column)
        return (
            values is not None
            and not self._has_fractions(column)
            and not (values < 0).any()
            and bool((values > 1).any())
        )

    def _counts_up(self, column: str) -> bool:
        return bool((np.diff(np.sort(self._values(column))) == 1).all())
