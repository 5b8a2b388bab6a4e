"""The confusion matrix for any number of classes."""

from collections.abc import Hashable
from functools import cached_property, partial
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from confmat_lib.display import formats, matrices
from confmat_lib.display.language import _
from confmat_lib.display.tables import ShownAsTable, Table
from confmat_lib.errors import InputError
from confmat_lib.inputs import checks
from confmat_lib.inputs.arrays import Column
from confmat_lib.inputs.counting import tally
from confmat_lib.inputs.crosstabs import counts_and_classes
from confmat_lib.inputs.labels import (
    combined,
    place_of,
    rest,
)
from confmat_lib.metrics import by_class, catalogue, formulas, intervals, ratings
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.cells import Cells, Measure, divide
from confmat_lib.metrics.values import Metric, account_of, share_methods

if TYPE_CHECKING:
    from confmat_lib.display.frames import ClassFrame

SUMMED_OVER = {"actual": 1, "predicted": 0, "all": None}  # the axis that a share adds up along


class ConfusionMatrix(ShownAsTable):
    """Counts of cases, with a row for each actual class and a column for each predicted one.

    >>> counts = [[45, 3, 2], [4, 40, 6], [1, 2, 47]]
    >>> pets = ConfusionMatrix(counts, labels=["cat", "dog", "rabbit"])
    >>> pets.one_vs_rest("dog").recall
    recall = TP / (TP + FN) = 40 / 50 = 80.0%
    """

    def __init__(self, counts: ArrayLike, *, labels: Column | None = None) -> None:
        self._counts, self._labels = counts_and_classes(counts, labels)
        self._counts.flags.writeable = False
        self._is_order_chosen = labels is not None or _is_unsorted_text(self._labels)

    @staticmethod
    def from_labels(
        *,
        actual: Column,
        predicted: Column,
        labels: Column | None = None,
        count: Column | None = None,
    ) -> "ConfusionMatrix":
        """Count the cases. `labels` sets the order; `count` is the cases each row stands for."""
        found = tally(actual, predicted, labels, count)
        matrix = ConfusionMatrix(found.counts, labels=found.classes)
        matrix._is_order_chosen = labels is not None or _is_unsorted_text(matrix._labels)
        return matrix

    @property
    def counts(self) -> NDArray[np.int64]:
        return self._counts

    @property
    def labels(self) -> list[Hashable]:
        return list(self._labels)

    @property
    def total(self) -> int:
        """The number of cases."""
        return int(self._classes.total(("tp", "fn")).sum())

    @property
    def accuracy(self) -> Metric:
        """Of all the cases, the share on the diagonal."""
        right, total = int(self._counts.trace()), self.total
        steps = [_("diagonal / total"), f"{formats.count(right)} / {formats.count(total)}"]
        methods = share_methods(right, total)
        account = account_of("accuracy", steps, _("there are no cases"), methods=methods)
        return Metric(divide(right, total), account)

    @property
    def kappa(self) -> Metric:
        """Cohen's kappa: how far accuracy has come from chance agreement towards 100%."""
        why = _("no more than one class appears")
        return self._metric("kappa", by_class.kappa, why)

    def weighted_kappa(self, weights: str) -> Metric:
        """Kappa for ordered classes. A mistake counts by how many classes away it lands
        ("linear"), or by the square of that ("quadratic").
        """
        checks.one_of(weights, ratings.POWERS, "weights")
        labels = self.labels
        if len(labels) > 2 and not (self._is_order_chosen or ratings.are_steps(labels)):
            raise InputError(
                _(
                    "Weighted kappa needs the whole scale in order, and {labels} may not be that. "
                    "List it in labels=, from lowest to highest, with any rating that nobody gave."
                ).format(labels=formats.listing(labels))
            )
        return ratings.weighted_kappa(self._counts, labels, weights)

    @property
    def mcc(self) -> Metric:
        """Matthews' correlation between prediction and truth, for K classes."""
        why = _("the actual labels or the predictions are all one class")
        return self._metric("mcc", by_class.mcc, why)

    def one_vs_rest(self, label: Hashable) -> BinaryMatrix:
        """The 2×2 in which this class is positive and all the others together are negative."""
        index = place_of(label, self._labels)
        tp, fn, fp, tn = (cell[index] for cell in self._classes)
        label = self._labels[index]
        return BinaryMatrix(tp=tp, fn=fn, fp=fp, tn=tn, positive=label, negative=rest(label))

    def average(self, metric: str, how: str) -> Metric:
        """One number from a per-class metric, by a "macro", "micro" or "weighted" average."""
        formula = getattr(
            formulas, checks.one_of(metric, catalogue.keys(catalogue.CLASS), "metric")
        )
        average = partial(getattr(by_class, checks.one_of(how, catalogue.AVERAGES, "how")), formula)
        undefined = np.isnan(formula(self._amounts))
        if how == "weighted":
            undefined &= self._classes.total(("tp", "fn")) > 0
        why = self._why_undefined(metric, undefined) if undefined.any() else _("there are no cases")
        return self._metric(f"{how}_{metric}", average, why, is_mean=how != "micro")

    def confusions(self, most: int = 10) -> list[tuple[Hashable, Hashable, int]]:
        """The commonest mistakes, as (actual, predicted, cases)."""
        rows, columns = np.nonzero(self._counts)
        cases = np.where(rows == columns, 0, self._counts[rows, columns])
        top = [i for i in np.argsort(-cases, kind="stable")[:most] if cases[i]]
        return [(self._labels[rows[i]], self._labels[columns[i]], int(cases[i])) for i in top]

    def per_class(self) -> "ClassFrame":
        """A DataFrame of each class's one-vs-rest counts, precision, recall, F1 and support."""
        counts = self._classes._asdict()
        scores = {
            name: getattr(formulas, name)(self._amounts) for name in ("precision", "recall", "f1")
        }
        columns = {**counts, **scores, "support": self._classes.total(("tp", "fn"))}
        styles: dict[Hashable, Any] = dict.fromkeys(columns, formats.count)
        styles |= {name: catalogue.METRICS[name].style for name in scores}
        notes = [
            self._why_undefined(name, np.isnan(values))
            for name, values in scores.items()
            if np.isnan(values).any()
        ]
        # In any language, a heading keeps the name that code must use for its column.
        words = {"precision": _("precision"), "recall": _("recall"), "support": _("support")}
        headings = {name: f"{word} {name}" for name, word in words.items() if word != name}
        return self._frame(columns, None).shown_with(_("class"), styles, notes, headings)

    def normalized(self, by: str = "actual") -> "ClassFrame":
        """A DataFrame of shares: of each row ("actual"), column ("predicted") or of "all"."""
        note, why_empty = {
            "actual": (_("Each row adds up to 100%."), _("no case is really")),
            "predicted": (_("Each column adds up to 100%."), _("no case was predicted as")),
            "all": (_("The whole table adds up to 100%."), _("there is no case of")),
        }[checks.one_of(by, SUMMED_OVER, "by")]
        totals = self._counts.sum(axis=SUMMED_OVER[by], keepdims=True)
        notes = [note]
        if empty := list(compress(self._labels, np.resize(totals == 0, len(self._labels)))):
            note = _("undefined: {why} {labels}")
            notes.append(note.format(why=why_empty, labels=formats.listing(empty)))
        frame = self._frame(divide(self._counts, totals), "predicted")
        styles = dict.fromkeys(self._labels, formats.percent)
        return frame.shown_with(matrices.corner(), styles, notes)

    def table(self) -> Table:
        return matrices.square(
            formats.labels(self._labels),
            self._counts.item,
            self._classes.total(("tp", "fn")).tolist(),
            self._classes.total(("tp", "fp")).tolist(),
        )

    def __add__(self, other: "ConfusionMatrix") -> "ConfusionMatrix":
        """Both sets of cases in one matrix, with classes matched by label."""
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        labels = combined(self._labels, other._labels)
        checks.whole_count(self.total + other.total, _("The total"))
        position = {label: index for index, label in enumerate(labels)}
        counts = np.zeros((len(labels), len(labels)), dtype=np.int64)
        for part in (self, other):
            places = [position[label] for label in part._labels]
            counts[np.ix_(places, places)] += part._counts
        both = ConfusionMatrix(counts, labels=labels)
        both._is_order_chosen = any(
            k._is_order_chosen and k.labels == labels for k in (self, other)
        )
        return both

    def __radd__(self, start: int) -> "ConfusionMatrix":
        """Lets `sum`, which starts from 0, add up the matrices of several folds."""
        return self if start == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        return self._labels == other._labels and np.array_equal(self._counts, other._counts)

    @cached_property
    def _classes(self) -> Cells:
        """Every class's one-vs-rest counts."""
        tp = self._counts.diagonal()
        fn, fp = self._counts.sum(axis=1) - tp, self._counts.sum(axis=0) - tp
        return Cells(tp, fn, fp, (tp + fn).sum() - tp - fn - fp)

    @cached_property
    def _amounts(self) -> Cells:
        """The same as floats, whose products cannot overflow."""
        return Cells(*(cell.astype(float) for cell in self._classes))

    def _metric(self, key: str, formula: Measure, why: str, is_mean: bool = False) -> Metric:
        value = formula(self._amounts)
        mean = value if is_mean else None
        methods = {"dirichlet": partial(intervals.dirichlet_by_class, self._counts, formula, mean)}
        return Metric(value, account_of(key, (), why, methods=methods))

    def _why_undefined(self, metric: str, undefined: NDArray[np.bool_]) -> str:
        classes = list(compress(self._labels, undefined))
        value = getattr(self.one_vs_rest(classes[0]), metric)
        return _("{metric} is 0/0 for {classes} (one-vs-rest, {reason})").format(
            metric=value.name, classes=formats.listing(classes), reason=value.reason
        )

    def _frame(self, values: Any, columns: str | None) -> "ClassFrame":
        from pandas import Index

        from confmat_lib.display.frames import ClassFrame

        index = Index(self._labels, name="actual" if columns else "class", tupleize_cols=False)
        return ClassFrame(values, index, index.rename(columns) if columns else None)


def _is_unsorted_text(labels: list[Hashable]) -> bool:
    """Such an order was somebody's choice, as a categorical's is."""
    words = [label for label in labels if isinstance(label, str)]
    return words != sorted(words)
