"""Numbers that are spelt out, in English or Chinese, turned into figures."""

import re

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve"
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth eleventh twelfth"
_VALUES = {
    **{word: n for n, word in enumerate(f"{_SMALL} {_TEENS}".split())},
    **{word: 10 * n for n, word in enumerate(_TENS.split(), 2)},
    **{word: n for n, word in enumerate("零一二三四五六七八九")},
    **{"nought": 0, "none": 0, "两": 2},
}
_SCALES = {"十": 10, "hundred": 100, "百": 100, "千": 1000, "thousand": 1000, "万": 10**4}
_SCALES |= {"million": 10**6}
_BOTTOMS = {
    **{word: n for n, word in enumerate(_PARTS.split(), 2)},
    **{f"{word}th": _VALUES[word] for word in _TEENS.split()},
    **{f"{word[:-1]}ieth": _VALUES[word] for word in _TENS.split()},
    **{"fourth": 4, "hundredth": 100, "thousandth": 1000},
}
_WORD = "|".join(sorted([*_VALUES, *_SCALES], key=len, reverse=True))
_WHOLE = rf"(?:{_WORD})(?:(?:(?<=[^a-z])|[ -]|(?<=hundred|housand),? and |, )(?:{_WORD}))*"
_SPELT = re.compile(rf"(?<![a-z])({_WHOLE})?(?:(?: ?point |点)({_WHOLE}))?(?![a-z])")
_FRACTION = re.compile(rf"(?:(\d+)[ -]|\ba |^(?=half))({'|'.join(_BOTTOMS)})s?\b")
_SCALED = re.compile(r"(\d[\d.]*) ?(k\b|thousand|million|千|万)")


def in_figures(text: str) -> str:
    """Only text with no figures is taken to be spelt out: "the 0.3 one" holds one number.

    >>> [in_figures(text) for text in ["ninety-four", "three eighths", "十点五", "9.8k"]]
    ['94', '(3/8)', '10.5', '(9.8*1000)']
    """
    if not re.search(r"(?<![a-z])\d", text):
        text = _SPELT.sub(_figures, text.replace("一半", "half"))
    text = _FRACTION.sub(lambda m: f"({m[1] or 1}/{_BOTTOMS[m[2]]})", text)
    text = re.sub(r"(\d+) and (\(\d+/\d+\))", r"(\1+\2)", text)
    return _SCALED.sub(lambda m: f"({m[1]}*{_SCALES.get(m[2], 1000)})", text)


def _figures(spelt: re.Match[str]) -> str:
    whole, decimals = (re.findall(_WORD, part or "") for part in spelt.groups())
    if not whole and not decimals:
        return ""
    total = group = last = 0
    for word in whole:
        if word in _VALUES:
            if last % 10 or (last and _VALUES[word] > 9):  # "one two" is two numbers
                return spelt[0]
            last += _VALUES[word]
        elif _SCALES[word] < 1000 or word == "千":
            group, last = group + (last or 1) * _SCALES[word], 0
        else:
            total, group, last = total + (group + last or 1) * _SCALES[word], 0, 0
    if not all(_VALUES.get(word, 10) < 10 for word in decimals):
        return spelt[0]
    return f"{total + group + last}.{''.join(str(_VALUES[w]) for w in decimals)}".removesuffix(".")
