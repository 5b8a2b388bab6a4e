"""From a file's columns to cases: settles the classes, and refuses what would mislead."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.cases import Cases, Roles
from confmat_lib.inputs.coding import refuse_too_many
from confmat_lib.inputs.columns import Columns
from confmat_lib.inputs.labels import rest
from confmat_lib.inputs.spellings import BLANK, Spellings, key
from confmat_lib.inputs.totals import footers

MOST_GROUPS = 5000
_FRACTION = re.compile(r"-?\d*[.,]\d+(e-?\d+)?%?|\d+%")


def cases_from(columns: Columns, roles: Roles) -> Cases:
    missing = {*map(key, roles.missing), "#n/a"}  # Excel's mark can mean nothing else
    texts = {
        name: _blanked(columns.values[name], lambda text: key(text) in missing)
        for name in (roles.actual, *roles.predicted)
    }
    _refuse_repeated_header(columns, texts)
    texts[roles.actual] = _without_footers(texts, [columns.values[name] for name in roles.score])
    _refuse_other_vocabulary(texts, roles)
    spellings = Spellings(texts.values(), roles.labels)
    refuse_too_many(len(spellings.names), formats.listing(texts))
    actual, *predicted = map(spellings.codes, texts.values())
    if (actual == BLANK).all():
        raise InputError(_("Column {name!r} is empty.").format(name=roles.actual))
    classes, binary = spellings.names, roles.needs_two_classes or len(spellings.names) <= 2
    if binary:
        positive, classes = _two_classes(spellings, roles)
        actual, *predicted = (np.where(c == BLANK, c, c == positive) for c in (actual, *predicted))
    models = dict(zip(roles.predicted, predicted, strict=True))
    models |= {name: columns.values[name] for name in roles.score}
    cases = Cases(
        classes,
        binary,
        actual,
        models,
        merged=tuple(spellings.merged.items()),
        labels=tuple(spellings.names),
        totals=columns.totals,
    )
    if roles.by:
        cases = _with_groups(cases, columns.values[roles.by], roles.by)
    if roles.count:
        count = _whole(columns, roles.count, actual != BLANK)
        cases = replace(cases, count=count).take(count > 0)
    return cases


def _without_footers(texts: dict[str, Any], scores: list[NDArray[Any]]) -> Any:
    actual, *predicted = texts.values()
    answered = [~np.isnan(values) for values in scores]
    answered += [np.array([bool(key(text)) for text in c.categories])[c.codes] for c in predicted]
    return _blanked(actual, footers(actual, np.logical_or.reduce(answered)).__contains__)


def _blanked(column: Any, unwanted: Callable[[str], bool]) -> Any:
    texts = [text for text in column.categories if key(text) and unwanted(text)]
    return column.remove_categories(texts).fillna("") if texts else column


def _two_classes(spellings: Spellings, roles: Roles) -> tuple[int, list[str]]:
    """The positive class's place in the spellings, and the names [negative, positive]."""
    names, found = spellings.names, formats.listing(spellings.names, most=12)
    if len(names) > 2 and (roles.labels is None or roles.positive is None):
        raise InputError(
            _(
                "Scores, costs, --positive and --prevalence need two classes, but there are {n}: "
                "{labels}. Correct any stray label, and give any that marks a missing value to "
                "--missing. Or, to set one class against the rest, name it with --positive and "
                "list every class with --labels."
            ).format(n=len(names), labels=found)
        )
    zero_one = set(map(key, names)) <= {"0", "1"}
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


def _refuse_other_vocabulary(texts: dict[str, Any], roles: Roles) -> None:
    truth, listed = set(map(key, texts[roles.actual].categories)) - {""}, roles.labels
    for name in roles.predicted:
        said = set(map(key, texts[name].categories)) - {""}
        if not listed and (fractions := sorted(filter(_FRACTION.fullmatch, said - truth))):
            message = _(
                "Column {name!r} holds values such as {values}, which look like scores. Name it "
                "with --score."
            )
            raise InputError(message.format(name=name, values=formats.listing(fractions, 3)))
        two_codings = len(said) == len(truth) == 2 and said != truth
        no_overlap = said.isdisjoint(truth) and (
            len(said | truth) > 2 or len({text.isdigit() for text in said | truth}) > 1
        )
        # As with yes/no against 1/0, where listing all four would only score the model at zero.
        if two_codings and no_overlap:
            advice = _("Write both in the same words.")
        elif said and truth and not listed and (two_codings or no_overlap):
            advice = _("Write both in the same words, or list every class with --labels.")
        else:
            continue
        problem = _("Column {name!r} has the labels {said}, but the truth has {truth}.").format(
            name=name, said=formats.listing(sorted(said)), truth=formats.listing(sorted(truth))
        )
        raise InputError(formats.sentences(problem, advice))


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


def _with_groups(cases: Cases, column: Any, name: str) -> Cases:
    spellings = Spellings([column], letters_apart=True)
    if len(spellings.names) > MOST_GROUPS:
        raise InputError(
            _("Column {name!r} has more than {n} groups, which is the limit.").format(
                name=name, n=formats.count(MOST_GROUPS)
            )
        )
    codes = spellings.codes(column)
    codes[codes == BLANK] = len(spellings.names)
    merged = (*cases.merged, *spellings.merged.items())
    return replace(cases, group=codes, group_names=(*spellings.names, _("(blank)")), merged=merged)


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
