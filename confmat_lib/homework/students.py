"""Who a student is, and when two spellings mean the same one."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from confmat_lib.inputs.spellings import look

_WORD = re.compile(r"[一-鿿]|\d+|[^\W\d_一-鿿]+")


class Student(NamedTuple):
    name: str
    id: str = ""

    @property
    def in_full(self) -> str:
        return " · ".join(filter(None, self))

    @property
    def plain_name(self) -> str:
        """The same for "Ann Lee" and "LEE, Ann"."""
        return " ".join(sorted(re.sub(r"[,，.]", " ", self.name.casefold()).split()))

    @property
    def plain_id(self) -> Decimal | str:
        """The same for 001 and 1, which a spreadsheet makes of it."""
        return look(self.id)


class RosterColumns(NamedTuple):
    """The headings that the students are read from. A name may be in parts."""

    name: Sequence[str] = ()
    id: str = ""


def words(text: str) -> list[str]:
    """Without case, accents or punctuation, which a course website may drop from a file's name.

    >>> words("Zoë O'Neil_12"), words("王伟")
    (['zoe', 'o', 'neil', '12'], ['王', '伟'])
    """
    letters = unicodedata.normalize("NFKD", text.casefold())
    return _WORD.findall("".join(c for c in letters if not unicodedata.combining(c)))
