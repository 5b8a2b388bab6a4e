"""Gathers the ways in which a file spells one class, or one group, under one name."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.header import tidy

_WHOLE = re.compile(r"\+?(-?(?:0|[1-9]\d*))(?:[.,]0{1,2}|\.0+)?")  # 1.0 is 1, but 007 stays 007
_SCIENTIFIC = re.compile(r"-?\d\.\d+e[-+]\d\d")  # as numpy.savetxt writes labels
_SAME = {"true": "1", "false": "0", "y": "yes", "n": "no"}
BLANK = -1


def key(spelling: str) -> str:
    text = unicodedata.normalize("NFKC", tidy(spelling)).casefold().replace("−", "-")
    if _SCIENTIFIC.fullmatch(text):
        text = str(float(text))
    whole = _WHOLE.fullmatch(text)
    return whole[1] if whole else _SAME.get(text, text)


class Spellings:
    """`names` are the classes. `listed` fixes their order, and keeps look-alikes apart."""

    def __init__(
        self,
        columns: Iterable[Any],
        listed: Sequence[str] | None = None,
        *,
        letters_apart: bool = False,
    ) -> None:
        # The first column's commonest spelling names a class, as that column is the truth.
        seen: dict[str, None] = {}
        for column in columns:
            rows = Counter(
                dict(zip(column.categories, np.bincount(column.codes).tolist(), strict=False))
            )
            seen |= dict.fromkeys(text for text, n in rows.most_common() if n and tidy(text))
        alike = defaultdict(list)
        for text in seen:
            one_letter = letters_apart and len(tidy(text)) == 1
            alike[tidy(text) if one_letter else key(text)].append(text)
        if listed is None:
            for texts in alike.values():
                _refuse_letters(texts)
            self._name_of = {text: _plain(texts[0]) for texts in alike.values() for text in texts}
            self.names = sorted(set(self._name_of.values()), key=_natural)
        else:
            self.names = [tidy(name) for name in listed]
            if not all(self.names) or len(set(self.names)) < len(self.names):
                raise InputError(_("--labels must name each class once, with none blank."))
            self._by_key = defaultdict(list)
            for name in self.names:
                self._by_key[key(name)].append(name)
            self._name_of = {text: self._listed(text) for text in seen}

    def codes(self, column: Any) -> NDArray[np.int16]:
        """Each row's place in `names`, or BLANK."""
        place = {name: index for index, name in enumerate(self.names)}
        by_category = [place.get(self._name_of.get(text, ""), BLANK) for text in column.categories]
        return np.asarray(np.array(by_category, np.int16)[column.codes])

    def find(self, spelling: str) -> int | None:
        exact = [i for i, name in enumerate(self.names) if name == tidy(spelling)]
        found = exact or [i for i, name in enumerate(self.names) if key(name) == key(spelling)]
        return found[0] if len(found) == 1 else None

    @property
    def merged(self) -> dict[str, list[str]]:
        """The names that stand for more than one spelling."""
        spellings = defaultdict(list)
        for text, name in self._name_of.items():
            spellings[name].append(text)
        return {name: texts for name, texts in spellings.items() if len(texts) > 1}

    def _listed(self, text: str) -> str:
        alike = self._by_key[key(text)]
        if tidy(text) in alike:
            return tidy(text)
        if len(alike) != 1:
            raise InputError(
                _(
                    "The file holds the label {label!r}, which --labels does not list. Rows are "
                    "never dropped: add it."
                ).format(label=text)
            )
        return alike[0]


def _plain(text: str) -> str:
    return key(text) if _WHOLE.fullmatch(tidy(text)) or _SCIENTIFIC.fullmatch(text) else tidy(text)


def _natural(name: str) -> tuple[bool, float, str]:
    whole = _WHOLE.fullmatch(key(name))
    return not whole, float(whole[1]) if whole else 0, name.casefold() + name


def _refuse_letters(texts: list[str]) -> None:
    letters = sorted(
        {tidy(text) for text in texts if len(tidy(text)) == 1 and tidy(text).isalpha()}
    )
    if len(letters) > 1:
        raise InputError(
            _(
                "The labels {labels} could be one class or two. Settle it by listing every class "
                "with --labels: both letters to keep them apart, or one to merge them."
            ).format(labels=formats.listing(letters))
        )
