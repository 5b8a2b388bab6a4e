"""From a file's columns to cases: settles the classes, and refuses what would mislead."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs import cells, missing
from confmat_lib.inputs.cases import Cases, Roles
from confmat_lib.inputs.clusters import with_clusters
from confmat_lib.inputs.coding import refuse_too_many
from confmat_lib.inputs.columns import Columns
from confmat_lib.inputs.confidences import chance_of_positive
from confmat_lib.inputs.labels import other_words, refuse_lists, rest
from confmat_lib.inputs.merging import BLANK, Spellings, in_use
from confmat_lib.inputs.naming import after_column
from confmat_lib.inputs.probabilities import chances_from
from confmat_lib.inputs.spellings import is_code, is_whole, key
from confmat_lib.inputs.times import in_time_order
from confmat_lib.inputs.totals import footers, is_subtotal

MOST_GROUPS = 5000
_FRACTION = re.compile(r"-?\d*[.,]\d+(e-?\d+)?%?|\d+%")


def cases_from(columns: Columns, roles: Roles, people: Sequence[str] = ()) -> Cases:
    """`people` are the columns that may say whose each row is."""
    texts = _label_columns(columns, roles)
    if not in_use(texts[roles.actual]):
        raise InputError(_("Column {name!r} is empty.").format(name=roles.actual))
    _refuse_scores(texts, roles)
    for name in roles.score:
        missing.refuse_code_among_chances(columns.values[name], name)
    chances = {
        prefix: chances_from(columns, prefix, names, Spellings([texts[roles.actual]], roles.labels))
        for prefix, names in roles.probabilities.items()
    }
    texts |= {prefix: own.likeliest for prefix, own in chances.items()}
    spellings = Spellings(texts.values(), roles.labels)
    refuse_too_many(len(spellings.names), formats.listing(texts))
    if roles.labels is None:
        refuse_lists([*spellings.names])
        _refuse_subtotals(columns, texts)
        missing.refuse_code_among_labels(spellings.names)
        _refuse_other_vocabulary(texts, spellings, roles)
        declared = (level for name in texts for level in columns.levels.get(name, ()))
        levels = [x for x in declared if x in spellings.names or not _unknown(x, roles)]
        spellings.order_as(levels, keep_unused=not roles.needs_two_classes)
    actual, *predicted = map(spellings.codes, texts.values())
    classes, binary = spellings.names, roles.needs_two_classes or len(spellings.names) <= 2
    tables, scores = {prefix: own.in_order(spellings) for prefix, own in chances.items()}, {}
    if binary:
        positive, classes = _two_classes(spellings, roles)
        actual, *predicted = (np.where(c == BLANK, c, c == positive) for c in (actual, *predicted))
        tables, scores = {}, {prefix: table[:, positive].copy() for prefix, table in tables.items()}
    models: dict[str, Any] = dict(zip([*texts][1:], predicted, strict=True)) | scores
    stated = {name: models[name] for name in roles.predicted if roles.confidence}
    for name, column in zip(roles.predicted, roles.confidence, strict=False):
        models[name] = chance_of_positive(columns, column, models[name])
    cases = Cases(
        classes,
        binary,
        actual,
        models | {name: columns.values[name] for name in roles.score},
        merged=tuple(spellings.merged.items()),
        labels=tuple(spellings.names),
        every_class=roles.labels is not None or roles.actual in columns.levels,
        stated=stated,
        notes=columns.notes,
        chances=tables,
        shown_as=after_column(classes, roles.actual),
        records=columns.records,
    )
    if roles.by:
        cases = _with_groups(cases, columns, roles.by)
    if roles.count:
        cases = replace(cases, count=_whole(columns, roles.count, actual != BLANK))
    ids = {name: _ids(cases, roles, name, columns) for name in people}
    cases = with_clusters(cases, ids, asked=bool(roles.cluster))
    return cases if cases.count is None else cases.take(cases.count > 0)


def _label_columns(columns: Columns, roles: Roles) -> dict[str, Any]:
    """The truth and each model's labels, blank wherever they hold no class."""
    texts = {name: columns.values[name] for name in (roles.actual, *roles.predicted)}
    _refuse_repeated_header(columns, texts)
    real = [*(roles.labels or ()), *filter(None, [roles.positive])]

    def without_unknowns() -> None:
        seen = [text for column in texts.values() for text in in_use(column)]
        unknown = missing.among(seen, roles.missing, real)
        texts.update({name: _blanked(column, unknown) for name, column in texts.items()})

    without_unknowns()
    answered = [cells.filled(texts[name]) for name in roles.predicted]
    numeric = [*roles.score, *(name for own in roles.probabilities.values() for name in own)]
    answered += [cells.filled(columns.values[name]) for name in numeric]
    idle = footers(texts[roles.actual], np.logical_or.reduce(answered))
    # A class on which every model failed is still a class.
    classes = {*map(key, real), "0", "1"}
    texts[roles.actual] = _blanked(texts[roles.actual], {x for x in idle if key(x) not in classes})
    without_unknowns()  # now that no footer counts as a word
    return texts


def _unknown(level: str, roles: Roles) -> bool:
    return missing.is_mark(level) or key(level) in map(key, roles.missing)


def _ids(cases: Cases, roles: Roles, name: str, columns: Columns) -> Any:
    if name == roles.by and cases.group is not None:
        return np.where(cases.group < len(cases.group_names) - 1, cases.group, np.nan)
    return columns.values[name]


def _blanked(column: Any, unwanted: set[str]) -> Any:
    if not (texts := [text for text in column.categories if text and text in unwanted]):
        return column
    kept = dict.fromkeys(["", *column.categories.drop(texts)])
    return column.set_categories(list(kept)).fillna("")


def _two_classes(spellings: Spellings, roles: Roles) -> tuple[int, list[str]]:
    """The positive class's place in the spellings, and the names [negative, positive]."""
    names, found = spellings.names, formats.listing(spellings.names, most=12)
    if len(names) > 2 and roles.confidence:
        message = _(
            "With {n} classes, the confidence in one label does not give the chance of any other. "
            "Leave out --confidence to judge the labels: {labels}."
        )
        raise InputError(message.format(n=len(names), labels=found))
    if len(names) > 2 and (roles.labels is None or roles.positive is None):
        raise InputError(
            _(
                "Scores, costs, --positive and --prevalence need two classes, but there are {n}: "
                "{labels}. Correct any stray label, and give any that marks a missing value to "
                "--missing. Or, to set one class against the rest, name it with --positive and "
                "list every class with --labels."
            ).format(n=len(names), labels=found)
        )
    zero_one = spellings.has_a_one
    if roles.positive is None and not zero_one:
        raise InputError(
            _("Say which of the labels {labels} is the one to find, with --positive.").format(
                labels=found
            )
        )
    wanted = "1" if roles.positive is None else roles.positive
    positive = spellings.find(wanted)
    if positive is None and len(names) == 1 and (not zero_one or key(wanted) in ("0", "1")):
        return 1, [names[0], wanted]  # a batch with no positive case
    if positive is None:
        raise InputError(
            _("--positive {positive!r} is not one of the labels: {labels}.").format(
                positive=wanted, labels=found
            )
        )
    return positive, [
        names[1 - positive] if len(names) == 2 else rest(names[positive]),
        names[positive],
    ]


def _refuse_scores(texts: dict[str, Any], roles: Roles) -> None:
    truth = set(map(key, texts[roles.actual].categories))
    for name in () if roles.labels else roles.predicted:
        said = set(map(key, texts[name].categories))
        if fractions := sorted(filter(_FRACTION.fullmatch, said - truth)):
            message = _(
                "Column {name!r} holds values such as {values}, which look like scores. Name it "
                "with --score."
            )
            raise InputError(message.format(name=name, values=formats.listing(fractions, 3)))


def _refuse_other_vocabulary(texts: dict[str, Any], spellings: Spellings, roles: Roles) -> None:
    """Stricter than for arrays, which may be a small batch: a file is the whole test."""
    truth = spellings.used_in(texts[roles.actual])
    for name in roles.predicted:
        said = spellings.used_in(texts[name])
        two_codings = len(said) == len(truth) == 2 and said != truth  # as 0/1 against −1/1
        apart = set(said).isdisjoint(truth) and (
            len(said + truth) > 2 or len(set(map(is_code, said + truth))) > 1
        )
        if said and truth and (two_codings or apart):
            raise other_words(name, truth, said)


def _refuse_subtotals(columns: Columns, texts: dict[str, Any]) -> None:
    """Their sums and counts would become classes."""
    for column in texts.values():
        sums = np.array([is_whole(text) and float(key(text)) > 1 for text in column.categories])
        for row in np.flatnonzero(sums[column.codes])[:1].tolist() if sums.any() else ():
            if any(map(is_subtotal, columns.row(row))):
                message = _(
                    "There seems to be a row of totals on {place}. Remove such rows or, if it is a "
                    "case, list every class with --labels."
                )
                raise InputError(message.format(place=columns.place(row)))


def _refuse_repeated_header(columns: Columns, texts: dict[str, Any]) -> None:
    """Files joined end to end keep their headers, which would otherwise become classes."""
    echoes = [
        [code for code, text in enumerate(c.categories) if key(text) == key(name)]
        for name, c in texts.items()
    ]
    if len(texts) > 1 and all(echoes):
        rows = np.logical_and.reduce(
            [np.isin(c.codes, e) for c, e in zip(texts.values(), echoes, strict=True)]
        )
        if rows.any():
            raise InputError(
                _("The header is repeated on {place}. Delete that row.").format(
                    place=columns.place(int(rows.argmax()))
                )
            )


def _with_groups(cases: Cases, columns: Columns, name: str) -> Cases:
    spellings = Spellings([column := columns.values[name]], groups=True)
    spellings.order_as(columns.levels.get(name, ()), keep_unused=False)
    if len(spellings.names) > MOST_GROUPS:
        raise InputError(
            _("Column {name!r} has more than {n} groups, which is the limit.").format(
                name=name, n=formats.count(MOST_GROUPS)
            )
        )
    if times := in_time_order([x for x in spellings.names if not missing.is_mark(x)], name):
        spellings.order_as(times, keep_unused=False)
    codes = spellings.codes(column)
    codes[codes == BLANK] = len(spellings.names)
    return replace(
        cases,
        group=codes,
        group_names=(*spellings.names, _("(blank)")),
        in_time_order=bool(times),
        merged=(*cases.merged, *spellings.merged.items()),
    )


def _whole(columns: Columns, name: str, labelled: NDArray[np.bool_]) -> NDArray[np.int64]:
    count = columns.values[name]
    count = np.where(np.isnan(count) & ~labelled, 0, count)
    good = (count >= 0) & (count == np.floor(count)) & (count < 2**53)
    if not good.all():
        raise InputError(
            _("On {place}, the count must be a whole number of cases, from 0 to 2**53 − 1.").format(
                place=columns.place(int(good.argmin()))
            )
        )
    if not 0 < count.sum() < 2**62:
        raise InputError(
            _("The counts in {name!r} must add up to more than 0 and less than 2**62.").format(
                name=name
            )
        )
    return np.asarray(count, dtype=np.int64)
