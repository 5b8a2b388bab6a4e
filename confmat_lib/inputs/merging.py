"""Gathers the ways in which a file spells one class, or one group, under one name."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.spellings import is_whole, key, look, tidy, yes_or_no

BLANK = -1


def in_use(column: Any) -> list[str]:
    """The spellings on some row, the commonest first."""
    rows = Counter(dict(zip(column.categories, np.bincount(column.codes).tolist(), strict=False)))
    return [text for text, n in rows.most_common() if n and tidy(text)]


class Spellings:
    """`names` are the classes. `listed` fixes them, and keeps look-alikes apart."""

    def __init__(
        self, columns: Iterable[Any], listed: Sequence[str] | None = None, *, groups: bool = False
    ) -> None:
        # The first column's commonest spelling names a class, as that column is the truth.
        by_column = [*map(in_use, columns)]
        seen = list(dict.fromkeys(text for texts in by_column for text in texts))
        self._answers = {} if groups else yes_or_no([*seen, *(listed or ())])
        if listed is None:
            alike = _grouped(seen, _letters_apart if groups else self._meaning)
            for texts in alike.values():
                _refuse_letters(texts)
            _refuse_other_digits(by_column)
            self._name_of = {text: _plain(texts[0]) for texts in alike.values() for text in texts}
            names = sorted(set(self._name_of.values()), key=_natural)
        else:
            names = [tidy(name) for name in listed]
            if not all(names) or len(set(names)) < len(names):
                raise InputError(_("--labels must name each class once, with none blank."))
        self._set_names(names)
        if listed is not None:
            self._name_of = {text: self._listed(text) for text in seen}

    def order_as(self, levels: Sequence[str], *, keep_unused: bool) -> None:
        """Follow the levels of a pandas categorical."""
        declared = [self._name_of.get(level) or _plain(level) for level in levels]
        kept = [name for name in declared if name in self._places or (keep_unused and name)]
        self._set_names(list(dict.fromkeys([*kept, *self.names])))

    def codes(self, column: Any) -> NDArray[np.int16]:
        """Each row's place in `names`, or BLANK."""
        places = [
            self._places.get(self._name_of.get(text, ""), BLANK) for text in column.categories
        ]
        return np.asarray(np.array(places, np.int16)[column.codes])

    def used_in(self, column: Any) -> list[str]:
        return sorted(
            {self._name_of[text] for text in in_use(column)}, key=self._places.__getitem__
        )

    def find(self, spelling: str) -> int | None:
        """The one class that is written most like this."""
        for likeness, names in self._lookups:
            if found := names.get(likeness(spelling)):
                return self._places[found[0]] if len(found) == 1 else None
        return None

    @property
    def has_a_one(self) -> bool:
        """Whether the classes are 0 and 1, or false and true, in some column."""
        return bool(self._answers.keys() & {"0", "1"}) and len(self.names) <= 2

    @property
    def merged(self) -> dict[str, list[str]]:
        """The names that stand for more than one spelling."""
        spellings = _grouped(self._name_of, self._name_of.__getitem__)
        return {name: texts for name, texts in spellings.items() if len(texts) > 1}

    def _set_names(self, names: list[str]) -> None:
        self.names, self._places = names, {name: index for index, name in enumerate(names)}
        ways: list[Callable[[str], Hashable]] = [tidy, key, self._meaning, look]
        self._lookups = [(way, _grouped(names, way)) for way in ways]

    def _meaning(self, text: str) -> str:
        return self._answers.get(key(text), key(text))

    def _listed(self, text: str) -> str:
        if (place := self.find(text)) is None:
            raise InputError(
                _(
                    "The file holds the label {label!r}, which --labels does not list. Rows are "
                    "never dropped: add it."
                ).format(label=text)
            )
        return self.names[place]


def _grouped(texts: Iterable[str], by: Callable[[str], Any]) -> dict[Any, list[str]]:
    groups = defaultdict(list)
    for text in texts:
        groups[by(text)].append(text)
    return groups


def _letters_apart(text: str) -> str:
    return tidy(text) if len(tidy(text)) == 1 else key(text)


def _plain(text: str) -> str:
    return key(text) if is_whole(text) and not tidy(text).isalpha() else tidy(text)


def _natural(name: str) -> tuple[bool, float, str]:
    return not is_whole(name), float(key(name)) if is_whole(name) else 0, name.casefold() + name


def _refuse_letters(texts: list[str]) -> None:
    letters = [text for text in sorted(set(map(tidy, texts))) if len(text) == 1 and text.isalpha()]
    for cases in _grouped(letters, str.casefold).values():
        if len(cases) > 1:
            raise _one_class_or_two(cases)


def _refuse_other_digits(by_column: list[list[str]]) -> None:
    """007 and 7 are two classes if one column holds both. Otherwise one may have lost its zeros."""
    columns = [set(map(key, texts)) for texts in by_column]
    for keys in _grouped(sorted(set[str]().union(*columns)), look).values():
        if len(keys) > 1 and not any(len(own.intersection(keys)) > 1 for own in columns):
            raise _one_class_or_two(keys)


def _one_class_or_two(labels: list[str]) -> InputError:
    message = _(
        "The labels {labels} could be one class or two. Settle it by listing every class with "
        "--labels: both to keep them apart, or one to merge them."
    )
    return InputError(message.format(labels=formats.listing(labels)))
