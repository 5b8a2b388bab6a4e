"""What a column's name says about it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection

TRUTH = re.compile(
    r"actual|true|truth|label|target|gold|outcome|^(y|y.?(test|val)|class|obs|observed|reference)$"
    r"|真实|实际|标签",
    re.I,
)
GUESS = re.compile("pred|guess|model|hat|output|decision|^p$|预测", re.I)
SCORE = re.compile(r"score|prob|risk|conf|logit|pred|model|^p(_|[01]$)|得分|分数|概率|置信", re.I)
_CONFIDENCE = re.compile("conf|certain|max.?prob|prediction.score|置信", re.I)
COUNT = re.compile(
    r"n|cnt|counts?|count\(.*\)|freq|frequency|cases|(n|num|row|case)_(rows|cases|count|obs)"
    r"|数量|人数|频数|计数|样本数",
    re.I,
)
_NUMBER = re.compile(r"\d+")
_SHORTEST_SERIES = 10


def names_labels(heading: str) -> bool:
    """Whether a column could be a model's labels, and not just another yes-or-no fact."""
    return bool(GUESS.search(heading) or TRUTH.search(heading))


def names_a_confidence(heading: str) -> bool:
    return bool(_CONFIDENCE.search(heading))


def in_series(names: Collection[str]) -> set[str]:
    """Those that differ from many others only by a number, as pixel0 to pixel783 do."""
    stems = {name: _NUMBER.sub("0", name) for name in names}
    sizes = Counter(stems.values())
    return {name for name, stem in stems.items() if sizes[stem] >= _SHORTEST_SERIES}


def outline(names: Collection[str], first: int, last: int) -> list[str]:
    """The first and the last few of each kind of name, in the file's order."""
    series, kinds = in_series(names), defaultdict(list)
    for name in names:
        hints = (bool(pattern.search(name)) for pattern in (TRUTH, GUESS, SCORE))
        kinds[name in series, bool(COUNT.fullmatch(name)), *hints].append(name)
    kept = {name for alike in kinds.values() for name in alike[:first] + alike[-last:]}
    return [name for name in names if name in kept]
