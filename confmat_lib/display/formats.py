"""Numbers and labels as a reader sees them."""

import math
import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from decimal import Decimal
from itertools import islice

from confmat_lib.display.language import _

# With the spaces before it. Chinese punctuation stays with its character, and a last label whole.
_WORD = re.compile(r" *[“（]*(?:(?<= )[一-鿿]{2,4}$|[一-鿿]|[^ 一-鿿（]+|（)[，。、；：？！”）]*")


def percent(share: float) -> str:
    """One decimal place, or more where that would turn a near miss into 0% or 100%.

    >>> percent(8 / 17), percent(0.0004), percent(0.9996)
    ('47.1%', '0.04%', '99.96%')
    """
    if math.isnan(share):
        return _("undefined")
    for places in range(1, 7):
        if share in (0, 1) or round(100 * share, places) not in (0, 100):
            return f"{share:.{places}%}"
    return "<0.000001%" if share < 0.5 else ">99.999999%"


def decimal(value: float, places: int = 3) -> str:
    """A fixed number of places, and never a negative zero."""
    return _("undefined") if math.isnan(value) else f"{value:z,.{places}f}"


def score(value: float) -> str:
    """Three places, or up to six where that would turn a near miss into 0 or ±1.

    >>> score(0.59259), score(0.9999), score(1)
    ('0.593', '0.9999', '1.000')
    """
    if value == math.inf:
        return "∞"
    apart = (places for places in range(3, 7) if round(value, places) not in (-1, 0, 1))
    return decimal(value, next(apart, 3))


def exact(value: float) -> str:
    """Text that reads back as the same number, as a threshold's must.

    >>> exact(2.0), exact(0.1 + 0.2), exact(0.00002), exact(3e-40)
    ('2', '0.30000000000000004', '0.00002', '3e-40')
    """
    text = repr(float(value) + 0.0)  # adding zero drops the sign of -0.0
    return (f"{Decimal(text):f}" if 1e-9 < abs(value) < 1 else text).removesuffix(".0")


def count(cases: float) -> str:
    """A number of cases in full. An expected count keeps enough decimals to stay non-zero.

    >>> count(985), count(45000), count(9.9), count(0.008)
    ('985', '45,000', '9.9', '0.008')
    """
    if not math.isfinite(cases):
        return decimal(cases)
    if cases == int(cases):
        return f"{int(cases):,}"
    places = max(2, 3 - math.floor(math.log10(abs(cases))))
    return f"{cases:,.{places}f}".rstrip("0").rstrip(".")


def label(name: Hashable) -> str:
    """A class name, quoted if it holds something invisible."""
    text = str(name)
    return text if text.isprintable() and text == text.strip() else repr(text)


def labels(names: Sequence[Hashable]) -> list[str]:
    """Class names, quoted if two would otherwise read the same, as 1 and "1" do."""
    texts = [label(name) for name in names]
    return texts if len(set(texts)) == len(texts) else [repr(name) for name in names]


def listing(items: Iterable[object], most: int = 8) -> str:
    """The first few items as Python would write them, for a message."""
    first = [repr(item) for item in islice(items, most + 1)]
    return ", ".join(first[:most] + ["…"] * (len(first) > most))


def sentences(*parts: str) -> str:
    """One after another. Chinese punctuation brings its own space."""
    spaced = [part if part[-1:] in "。？！）" else f"{part} " for part in parts[:-1]]
    return "".join([*spaced, *parts[-1:]])


def joined(items: Iterable[object]) -> str:
    """A list in a sentence."""
    return _(", ").join(map(str, items))


def quoted(*names: object, most: int = 8) -> str:
    """Names from the user's data, in a sentence."""
    listed = joined(f"“{label(name)}”" for name in names[:most])
    more = _("and {n} more").format(n=len(names) - most)
    return f"{listed} {more}" if len(names) > most else listed


def width(text: str) -> int:
    """Columns in a terminal, where a Chinese character takes two."""
    from wcwidth import wcswidth  # only text in columns needs it, and a web page has none

    return wcswidth(text)


def wrapped(text: str, room: float, measure: Callable[[str], float] = width) -> list[str]:
    """Lines that fit, broken at spaces or between Chinese characters.

    >>> wrapped("one two three", 8), wrapped("一二三四。", 8)
    (['one two', 'three'], ['一二三', '四。'])
    """
    lines: list[str] = []
    used = 0.0
    for word in _WORD.findall(text):
        if lines and (used := used + measure(word)) <= room:
            lines[-1] += word
        else:
            lines.append(word.lstrip())
            used = measure(lines[-1])
    return lines


def shortened(texts: Sequence[str], most: int) -> list[str]:
    """Each long text with its middle cut out, as far as they can still be told apart."""
    half = most // 2
    short = [text if len(text) <= most else f"{text[:half]}…{text[1 - half :]}" for text in texts]
    return short if len(set(short)) == len(set(texts)) else shortened(texts, most + 4)
