"""The inputs that a function may be given: every small one, and some seeded larger ones."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice, product
from typing import Any, NamedTuple

Case = tuple[Any, ...]

_MOST_SMALL, _SEEDED, _LONGEST = 400, 200, 20


class Values(NamedTuple):
    """All the small ones are combined in every way, and the wide ones are drawn from."""

    small: Sequence[Any]
    wide: Sequence[Any]


# Up to 100, so that a product of four totals fits NumPy's 32-bit integers.
COUNT = Values(range(4), [*[0, 1] * 8, *range(101)])
LABEL = Values((0, 1), (0, 1))
NUMBER = Values((0, 1, -1, 2, -0.5), [*range(-30, 31), *(n / 10 for n in range(-25, 26, 3)), 1000])
SCORE = Values((0.0, 0.5, 1.0), [*(n / 10 for n in range(11)), 0.499, 0.501, 0.05, -2.5, -1, 2, 40])
# Beside 0 and 1 there are only exact floats, so no order of working leaves dust in a bottom of 0.
SHARE = Values((0.0, 0.25, 0.5, 1.0), [*[0.01, 0.99] * 10, *(n / 100 for n in range(1, 100))])


class Inputs:
    """One kind for each argument: `LABEL` is a label, `[LABEL]` a list and `[[COUNT]]` a table.

    The lists of one case have the same length, and none is empty. `then` turns what was drawn into
    the arguments, and `where` keeps those for which the question fixes the answer.
    """

    def __init__(
        self,
        *kinds: Values | list[Any],
        then: Callable[..., Case] = lambda *case: case,
        where: Callable[..., object] = lambda *case: True,
    ) -> None:
        self._kinds, self._then, self._where = kinds, then, where

    @cached_property
    def cases(self) -> list[Case]:
        """The same every time, and the smallest first."""
        made = (self._then(*case) for case in [*self._small(), *self._seeded()])
        distinct = {repr(case): case for case in made}
        return sorted((case for case in distinct.values() if self._where(*case)), key=_size)

    def _small(self) -> Iterator[Case]:
        for length in range(1, 5):
            every = product(*(_every(kind, length) for kind in self._kinds))
            cases = list(islice(every, _MOST_SMALL + 1))
            if len(cases) > _MOST_SMALL:
                return
            yield from cases

    def _seeded(self) -> Iterator[Case]:
        source = random.Random(0)
        for n in range(_SEEDED):
            length = source.randint(2, 5 if n % 4 else _LONGEST)
            yield tuple(_drawn(kind, length, source) for kind in self._kinds)


def _every(kind: Values | list[Any], length: int) -> Sequence[Any]:
    if isinstance(kind, Values):
        return kind.small
    lists = product(_every(kind[0], length), repeat=length)
    return [list(items) for items in islice(lists, _MOST_SMALL + 1)]


def _drawn(kind: Values | list[Any], length: int, source: random.Random) -> Any:
    if isinstance(kind, Values):
        return source.choice(kind.wide)
    if isinstance(kind[0], list):
        length = min(length, 6)  # a table grows with the square
    return [_drawn(kind[0], length, source) for _item in range(length)]


def _size(value: Any) -> tuple[int, float]:
    """How many values there are, and then how big."""
    if isinstance(value, list | tuple):
        counts, sizes = zip(*map(_size, value), strict=True)
        return sum(counts), sum(sizes)
    return 1, len(value) if isinstance(value, str) else abs(value)
