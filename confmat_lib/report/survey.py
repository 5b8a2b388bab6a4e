"""A first look at a table: which of its columns are likely to be what."""

from collections.abc import Sequence
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from confmat_lib.inputs import missing
from confmat_lib.inputs.clusters import names_someone
from confmat_lib.inputs.coding import MOST_CLASSES
from confmat_lib.inputs.columns import preview
from confmat_lib.inputs.source import Source
from confmat_lib.inputs.spellings import key, yes_or_no
from confmat_lib.report import relations
from confmat_lib.report.class_columns import class_columns
from confmat_lib.report.headings import (
    COUNT,
    GUESS,
    SCORE,
    TRUTH,
    in_series,
    names_a_confidence,
    outline,
)
from confmat_lib.report.sample import Sample

MOST_MODELS = 12
_MOST_TRUTHS = 8  # that are weighed against each other, and read in full
_OF_EACH_KIND = 40, 20  # the first and the last columns that are looked at


class Survey(Sample):
    """Guesses from a sample of rows. They are only ever offered, never applied unasked."""

    def __init__(self, rows: pd.DataFrame) -> None:
        super().__init__(rows)
        self._notable = outline(self.columns, *_OF_EACH_KIND)
        self._series = in_series(self.columns)
        self._outputs, self.confidences = cache(self._find_outputs), cache(self._confidences)
        self._class_columns = cache(partial(class_columns, self))

    @classmethod
    def of(cls, table: Source | pd.DataFrame, actual: str | None = None) -> Self:
        """With every label that the likely truths have anywhere in the table, however rare."""
        first = cls(rows := preview(table))
        truths = [actual, *first._truths] if actual else first._truths
        guesses = [name for name in first.categorical if GUESS.search(name)][:MOST_MODELS]
        watched = [name for name in dict.fromkeys(truths + guesses) if first.has_few_labels(name)]
        rare = first.rare_rows(table, watched) if watched else ()
        return cls(pd.concat([rows, rare])) if len(rare) else first

    @cached_property
    def categorical(self) -> list[str]:
        return [*filter(self.has_few_labels, self._notable)]

    @cached_property
    def actual(self) -> str | None:
        def likelihood(name: str) -> tuple[float, ...]:
            models = self._class_columns(name)
            # A model's own labels agree with it always, and a column such as a fold by chance.
            agreement = max((model.agreement(self.cells(name)) for model in models), default=0)
            guessed = any(map(GUESS.search, self._predicted(name)))
            return (
                not GUESS.search(name),
                bool(models),
                bool(TRUTH.search(name)),
                agreement * len(self.labels(name)) > 1.3,
                0 < agreement < 1,
                name not in self._series,
                guessed,
                len(self.labels(name)) == 2,
                self._best_lean(name),
            )

        return max(self._truths, key=likelihood, default=None)

    def holds_classes(self, column: str) -> bool:
        """As against measurements, ids, or nothing at all."""
        if self.has_few_labels(column):
            return True
        if self.has_fractions(column) or not 0 < len(self.labels(column)) <= MOST_CLASSES:
            return False
        repeats = len(self.labels(column)) < sum(map(bool, self.cells(column)))
        return repeats or bool(TRUTH.search(column) or self._class_columns(column))

    def unknown(self, actual: str) -> list[str]:
        """Marks such as NA beside two classes, which no model gives as a class."""
        marks = [label for label in self.labels(actual) if missing.is_mark(label)]
        guesses = [name for name in self.categorical if GUESS.search(name) and name != actual]
        said = {key(label) for name in guesses for label in self.labels(name)}
        marks = [mark for mark in marks if key(mark) not in said]
        return marks if len(self.labels(actual)) - len(marks) == 2 else []

    def classes(self, actual: str) -> list[str]:
        """The rarest first."""
        unknown = self.unknown(actual)
        return [label for label in self.labels(actual) if label not in unknown]

    def is_predicted(self, column: str, actual: str) -> bool:
        """Whether the column is written in the same words as the truth."""
        if column == actual or (self.has_fractions(column) and not self.has_fractions(actual)):
            return False
        said, truth = set(map(key, self.labels(column))), set(map(key, self.classes(actual)))
        if len(said) == len(truth) == 2 and yes_or_no(said | truth) and GUESS.search(column):
            return True
        if self.has_few_labels(actual):
            return len(said & truth) > len(said) / 2
        # A sample holds only some of very many classes, and not the same ones in each column.
        rows = zip(self.cells(column), self.cells(actual), strict=True)
        return bool(np.mean([bool(a) and key(a) == key(b) for a, b in rows] or [False]) > 0.1)

    def positive(self, actual: str) -> str:
        labels = self.classes(actual)
        answers = yes_or_no(labels)
        return next((label for label in labels if answers.get(key(label)) == "1"), labels[0])

    def prefixes(self, actual: str) -> dict[str, str]:
        """For each model with a column for each class: a name such as `prob_*`, and its prefix."""
        return {f"{model.prefix}*": model.prefix for model in self._class_columns(actual)}

    def models(self, actual: str) -> list[str]:
        """One name for each model, though a model may have written several columns."""
        predicted, scores = ([*names] for names in self._outputs(actual))
        partners = self.confidences(actual)
        scores = [name for name in scores if name not in partners.values()]
        truth = self._flags(actual, actual) if scores else np.array([])
        kept: list[str] = []
        # Of a model's two probabilities, the one that is named for or goes with the positive class.
        for name in sorted(
            scores, key=lambda name: self._is_for_positive(name, actual, truth), reverse=True
        ):
            if not any(relations.are_one_score(self.values(name), self.values(k)) for k in kept):
                kept.append(name)
        for name in [*predicted]:
            flags = self._flags(name, actual)
            for score in () if name in partners else [*kept]:
                if way := relations.cut(flags, self.values(score)):
                    # A score that runs the other way is for the negative class.
                    predicted.remove(name) if way > 0 else kept.remove(score)
                    break
        for model in self._class_columns(actual):
            predicted = [name for name in predicted if model.agreement(self.cells(name)) < 1]
        return [*self.prefixes(actual), *predicted, *(name for name in scores if name in kept)]

    def roles(self, actual: str, models: Sequence[str]) -> dict[str, list[str]]:
        """These models as `probabilities`, `predicted`, `confidence` and `score`."""
        partners, prefixes = self.confidences(actual), self.prefixes(actual)
        owners = {confidence: name for name, confidence in partners.items()}
        columns = [*dict.fromkeys(owners.get(n, n) for n in models if n not in prefixes)]
        predicted = [name for name in columns if self.is_predicted(name, actual)]
        paired = partners.keys() >= set(predicted)
        roles = {
            "probabilities": [prefixes[name] for name in models if name in prefixes],
            "predicted": predicted,
            "confidence": [partners[name] for name in predicted if paired],
            "score": [name for name in columns if name not in predicted],
        }
        return {role: names for role, names in roles.items() if names}

    def count(self, used: Sequence[str]) -> str | None:
        """A column that seems to say how many cases each row stands for."""
        for name in filter(COUNT.fullmatch, self.columns):
            if name not in used and self._is_whole(name):
                return name
        # Under any name, it is all that is left when the labels make each row different.
        *others, last = self.columns
        if last in used or self._series or names_someone(last) or not self._is_whole(last):
            return None
        if (np.diff(np.sort(self.values(last))) == 1).all():
            return None
        n = len(self.cells(last))
        repeats = all(len(set(self.cells(name))) <= n / 2 for name in others)
        rows = zip(*map(self.cells, others), strict=True) if repeats else ()
        return last if len(set(rows)) == n else None

    def options(self) -> list[str]:
        """The command-line options that are likely to be wanted."""
        actual = self.actual
        models = self.models(actual)[:MOST_MODELS] if actual else []
        if actual is None or not models:
            return ["--actual", "TRUTH_COLUMN", "--predicted", "MODEL_COLUMN"]
        options = ["--actual", actual]
        for role, names in self.roles(actual, models).items():
            options += [word for name in names for word in (f"--{role}", name)]
        if count := self.count(options[1::2]):
            options += ["--count", count]
        classes = self.classes(actual)
        if len(classes) == 2 and {*map(key, classes)} != {"0", "1"}:
            options += ["--positive", self.positive(actual)]
        return options + [word for mark in self.unknown(actual) for word in ("--missing", mark)]

    @cached_property
    def _truths(self) -> list[str]:
        """The columns that are likeliest by their names, and by having a model's columns."""
        guesses = [name for name in self._notable if GUESS.search(name)]
        guesses = [name for name in guesses if not self.has_fractions(name)][:MOST_MODELS]

        def promise(name: str) -> tuple[bool, ...]:
            alone = name not in self._series
            return (
                not GUESS.search(name),
                bool(TRUTH.search(name)),
                alone,
                alone and bool(self._class_columns(name)),
                alone and any(self.is_predicted(guess, name) for guess in guesses),
                len(self.labels(name)) <= 2,
                name in self._notable[-len(guesses) - 3 :],  # it is often put beside the models
            )

        return sorted(filter(self.holds_classes, self._notable), key=promise, reverse=True)[
            :_MOST_TRUTHS
        ]

    def _predicted(self, actual: str) -> list[str]:
        others = (name for name in self._notable if not COUNT.fullmatch(name))
        return [name for name in others if self.is_predicted(name, actual)]

    def _find_outputs(self, actual: str) -> tuple[list[str], list[str]]:
        """The columns that look like some model's labels, and like its scores."""
        alike = self._predicted(actual)
        numeric = [
            name
            for name in self._notable
            if name not in (actual, *alike)
            and not COUNT.fullmatch(name)
            and self.numbers(name) is not None
            and (self.has_fractions(name) or len(self.labels(name)) > 4)
        ]
        scores = [name for name in numeric if SCORE.search(name)]
        predicted = [name for name in alike if GUESS.search(name)]
        if not predicted and scores:
            predicted = [name for name in alike if TRUTH.search(name) and name not in self._series]
        # Unnamed columns are features if there are many, unless there is nothing else to offer.
        unnamed = [] if scores else alike, [] if scores else [*filter(self.has_fractions, numeric)]
        few = [[name for name in names if name not in self._series] for names in unnamed]
        few = [names if len(names) <= MOST_MODELS else [] for names in few]
        has_classes = bool(self._class_columns(actual))
        predicted, scores = predicted or few[0] * (not has_classes), scores or few[1]
        if not (predicted or scores or has_classes):
            predicted, scores = ([], unnamed[1]) if unnamed[1] else unnamed
        if len(self.classes(actual)) != 2:  # a score is then for one class against the rest
            is_all = not (predicted or has_classes)
            scores = [name for name in scores if is_all and SCORE.search(name)]
        return predicted[: 2 * MOST_MODELS], scores[: 2 * MOST_MODELS + 2]

    def _confidences(self, actual: str) -> dict[str, str]:
        """For a column of predicted labels, the column of the model's confidence in them."""
        predicted, scores = self._outputs(actual)
        found: dict[str, str] = {}
        pairs = (p for p in pairwise(scores) if relations.add_up(*map(self.values, p)))
        for_each_class = {name for pair in pairs for name in pair}
        for index, name in enumerate(predicted if scores else ()):
            flags = self._flags(actual, actual), self._flags(name, actual)
            # Among many, a model's two columns come in the same order.
            free = [s for s in scores[max(index - 3, 0) : index + 6] if s not in found.values()]
            free = [s for s in free if s not in for_each_class]
            for score in free:
                if relations.is_confidence(*flags, self.values(score), names_a_confidence(score)):
                    found[name] = score
                    break
        return found

    def _best_lean(self, actual: str) -> float:
        """How well the first columns that are named as scores go with these two labels."""
        if len(self.classes(actual)) != 2:
            return 0
        scores = [name for name in self._notable if SCORE.search(name) and self.has_fractions(name)]
        flags = self._flags(actual, actual)
        return max((abs(relations.lean(flags, self.values(s))) for s in scores[:2]), default=0)

    def _is_for_positive(self, name: str, actual: str, truth: NDArray[Any]) -> tuple[bool, float]:
        by_name = name.casefold().endswith(self.positive(actual).casefold())
        return by_name, relations.lean(truth, self.values(name))

    def _flags(self, column: str, actual: str) -> NDArray[np.float64]:
        """1 for the positive class, 0 for the other, and NaN for no label."""
        known = {key(label) for label in self.classes(column)}
        sense = yes_or_no([*known, *self.classes(actual)])
        positive = key(self.positive(actual))
        flag = {k: float(sense.get(k, k) == sense.get(positive, positive)) for k in known}
        return np.array([flag.get(key(text), np.nan) for text in self.cells(column)])

    def _is_whole(self, column: str) -> bool:
        values = self.numbers(column)
        return (
            values is not None
            and not self.has_fractions(column)
            and not (values < 0).any()
            and bool((values > 1).any())
        )
