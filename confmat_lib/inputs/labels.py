"""Which classes there are, in what order, and which one is positive."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.arrays import Column, flat, is_missing
from confmat_lib.inputs.checks import is_number
from confmat_lib.inputs.coding import Coded, encode, plain, refuse_fractions, refuse_too_many
from confmat_lib.inputs.spellings import is_code, look

_ANY_MARK = re.compile(r"[;|,+、，\s]")


def listed(labels: Column) -> list[Hashable]:
    """The classes that a caller passed as `labels=`, in their order."""
    coded = encode(flat(labels, "labels"), "labels", listed=True)
    classes = [coded.labels[code] for code in coded.codes]
    if len(set(classes)) < len(classes):
        raise InputError(
            _("labels names a class twice: {labels}. List each one once.").format(
                labels=formats.listing(classes)
            )
        )
    return classes


def classes_of(
    seen: Sequence[Hashable], columns: Iterable[Coded], labels: Column | None
) -> list[Hashable]:
    """Every class, in the order of `labels`, or else of the columns' categories, or else sorted."""
    if labels is not None:
        classes = listed(labels)
        if omitted := _sorted(set(seen) - set(classes)):
            refuse_fractions(omitted, _("The data"))
            raise InputError(
                _(
                    "labels leaves out {omitted}, which the data holds. Rows are never dropped: "
                    "add the class to labels, or filter those rows out first."
                ).format(omitted=formats.listing(omitted))
            )
        return classes
    declared = sorted((c for c in columns if c.categorical), key=lambda c: not c.ordered)
    levels = [label for column in declared for label in column.labels]
    chosen = [
        label
        for column in declared
        if column.ordered or column.labels != _sorted(column.labels)
        for label in column.labels
    ]
    classes = list(dict.fromkeys([*chosen, *_sorted(dict.fromkeys([*levels, *seen]))]))
    refuse_look_alikes(classes)
    refuse_lists(classes)
    return classes


def positive_and_negative(
    seen: Sequence[Hashable], classes: Sequence[Hashable], positive: Hashable | None
) -> tuple[Hashable, Hashable]:
    """The two classes of a 2×2. `classes` may add unused ones to those `seen`."""
    two = list(classes if len(classes) <= 2 else _sorted(set(seen)))
    found = formats.listing(two)
    if len(two) > 2:
        raise InputError(
            _(
                "A 2×2 needs two labels, but there are {n}: {labels}. Reduce them to one class "
                "against the rest or, for predicted labels, use ConfusionMatrix."
            ).format(n=len(two), labels=found)
        )
    zero_one = set(two) <= {0, 1}
    if zero_one:
        two = [False, True] if isinstance(two[0], bool) else [0, 1]
    if positive is None and not zero_one:
        raise InputError(
            _("Say which of the labels {labels} is the one to find, with positive=.").format(
                labels=found
            )
        )
    positive = 1 if positive is None else plain(positive)
    usable = isinstance(positive, Hashable) and not is_missing(positive)
    if usable and len(two) == 1 and positive not in two:
        # A batch may hold no positive case, but a near miss in spelling or kind is a slip.
        refuse_look_alikes([positive, *two])
        if positive in classes or (len(classes) == 1 and is_code(positive) == is_code(two[0])):
            two.append(positive)
    if not usable or positive not in two:
        raise InputError(
            _("positive={positive!r} is not one of the labels. Choose from {labels}.").format(
                positive=positive, labels=found
            )
        )
    positive = two.pop(two.index(positive))
    return positive, two[0] if two else rest(positive)


def combined(first: list[Hashable], second: list[Hashable]) -> list[Hashable]:
    """The classes of two matrices that are to be added."""
    labels = list(dict.fromkeys(first + second))
    if len(labels) > max(len(first), len(second)):
        refuse_look_alikes(labels)
        refuse_names_against_codes(first, second)
        refuse_too_many(len(labels), _("the two matrices"))
    return labels


def place_of(label: Hashable, classes: list[Hashable]) -> int:
    if not isinstance(label, Hashable) or plain(label) not in set(classes):
        message = _("There is no class {label!r}. Choose from {labels}.")
        raise InputError(message.format(label=label, labels=formats.listing(classes)))
    return classes.index(label)


def rest(label: Hashable) -> str:
    """The name for every class but this one."""
    return _("not {label}").format(label=formats.label(label))


def refuse_look_alikes(classes: Iterable[Hashable]) -> None:
    first_with: dict[Hashable, Hashable] = {}
    for label in classes:
        first = first_with.setdefault(look(label), label)
        if first != label:
            raise InputError(
                _(
                    "The labels {first!r} and {second!r} look like one class written in two ways. "
                    "Make them the same or, if they really differ, list both in labels=."
                ).format(first=first, second=label)
            )


def refuse_names_against_codes(actual: Sequence[Hashable], predicted: Sequence[Hashable]) -> None:
    """Words on one side and numbers on the other would score 0% without complaint."""
    kinds = [set(map(is_code, side)) for side in (actual, predicted)]
    if kinds[0].isdisjoint(kinds[1]):
        raise InputError(
            _(
                "One side has the labels {actual} but the other has {predicted}. Turn the numbers "
                "into the names that they stand for."
            ).format(actual=formats.listing(actual), predicted=formats.listing(predicted))
        )


def refuse_other_words(actual: Sequence[Hashable], predicted: Sequence[Hashable]) -> None:
    """So would two sets of labels with none in common."""
    if min(len(actual), len(predicted)) > 1 and set(actual).isdisjoint(predicted):
        raise other_words("predicted", actual, predicted)


def other_words(name: str, actual: Sequence[Hashable], predicted: Sequence[Hashable]) -> InputError:
    message = _(
        "Column {name!r} has the labels {said}, but the truth has {truth}. Write both in the same "
        "words, or list every class with --labels."
    )
    said, truth = formats.listing(predicted), formats.listing(actual)
    return InputError(message.format(name=name, said=said, truth=truth))


def refuse_lists(classes: Sequence[Hashable]) -> None:
    """Tags such as "even;big" beside "even" and "big" are several labels for one case."""
    texts = [label for label in classes if isinstance(label, str)]
    if not any(map(_ANY_MARK.search, texts)):
        return
    # Commas and spaces are in ordinary names too, so with those every part must be a label.
    for marks, enough in (r"[;|]", any), (r"[,+、，\s]", all):
        parts = {text: _tags(text, marks) for text in texts}
        alone = {tags[0] for tags in parts.values() if len(tags) == 1}
        after = Counter(last for _first, last in {(t[-2], t[-1]) for t in parts.values() if t[1:]})
        for text, tags in parts.items():
            # In a hierarchy, as "animal;cat" beside "animal", a last part has only one parent.
            is_free = len(set(tags)) > 1 and (tags[-1] in alone or after[tags[-1]] > 1)
            if is_free and enough(tag in alone for tag in tags):
                message = _(
                    "The label {label!r} is a list of other labels, but a confusion matrix needs "
                    "one class for each case. Make a yes-or-no column for each tag, and judge "
                    "those in turn. If each list really is one class, list them all with --labels."
                )
                raise InputError(message.format(label=text))


def _tags(text: str, marks: str) -> list[Hashable]:
    bare = (part.strip(" '\"") for part in re.split(marks, text.strip(" [](){}")))
    return [look(part) for part in bare if part]


def _sorted(labels: Iterable[Any]) -> list[Hashable]:
    return sorted(labels, key=lambda x: (0, x, "") if is_number(x) else (1, 0, str(x)))
