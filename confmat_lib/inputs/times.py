"""The order of groups that are dates or months, which is seldom the order of their spelling."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

_MONTHS = ["%m", "%b", "%B"]
_DAYS = [
    *(form.format(m) for m in _MONTHS for form in ("%Y {} %d", "%d {} %Y", "{} %d %Y")),
    *(form.format(m) for m in _MONTHS for form in ("%d {} %y", "{} %d %y")),
]
_FORMS = [
    *(day + time for time in ("", " %H %M", " %H %M %S") for day in _DAYS),
    *(form.format(m) for m in [*_MONTHS, "q %m"] for form in ("%Y {}", "{} %Y", "{} %y")),
    *("%Y", "%b", "%B", "q %m"),
]
_IN_CHINESE = "一 二 三 四 五 六 七 八 九 十 十一 十二".split()  # noqa: SIM905
_DATE_WORDS = re.compile(
    r"(?:(?:\d+|q|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*)(?: |$))+"
)
_COUNTS_TIME = re.compile(r"year|quarter|month|week|day|date|period|wk|w\d|年|季|月|周|日", re.I)


def in_time_order(names: Sequence[str], heading: str) -> list[str] | None:
    """None if they are not all times of one form, or if two readings of them give two orders."""
    words = [_words(name) for name in names]
    orders = set()
    # Each form takes some milliseconds to prepare, and most groups are not times at all.
    for form in _FORMS if all(map(_DATE_WORDS.fullmatch, words)) else ():
        with suppress(ValueError):
            times = [datetime.strptime(text, form) for text in words]
            orders.add(tuple(sorted(range(len(names)), key=times.__getitem__)))
    if len(orders) == 1:
        return [names[index] for index in orders.pop()]
    # A number alone, or one as in "week 7" and "3月", is a time only if something says so.
    shapes = {re.sub(r"\d+", "0", text) for text in words}
    if not orders and len(shapes) == 1 and _COUNTS_TIME.search(" ".join([heading, *names])):
        figures = [[*map(int, re.findall(r"\d{1,18}", text))] for text in words]
        if all(len(own) == 1 or own[0] > 1000 for own in filter(None, figures)) and figures[0]:
            return [name for _figures, name in sorted(zip(figures, names, strict=True))]
    return None


def _words(name: str) -> str:
    text = re.sub(r"(?<=\d)t(?=\d)|(?<=\d)(st|nd|rd|th)\b|(z|\+00:00)$", " ", name.casefold())
    text = re.sub(r"\bsept\b", "sep", text)
    text = re.sub(
        "(十?[一二]|[三四五六七八九十])月", lambda m: f" {_IN_CHINESE.index(m[1]) + 1}", text
    )
    return " ".join(re.findall(r"\d+|[^\W\d_年月日]+", text))
