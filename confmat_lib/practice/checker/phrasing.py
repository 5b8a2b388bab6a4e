"""The words that people put in and around a number."""

import re

from confmat_lib.practice.checker.numerals import in_figures

_FIRST = {
    r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}": r"((\1)/(\2))",
    r"\\(?:times|cdot)": "*",
    r"\\(?=%|sqrt)|[$£€¥~`\"]|^'|'$|\bat least |(?<=\bp)\([^\d()]*\)|(?<=\d)\*$": "",
    "^(.*)百分之([^ ,(]+)": r"\1\2%",
    r"\bper ?cent\b|\bpct\b": "%",
    r"\bper hundred\b": "%",
    r"‰|\bper mille?\b": "/1000",
}
_OUT_OF = "(?:out of|of|in|per|over|divided by)"
_THEN = {
    r"(?<![\d.])(\d)成半": r"\g<1>5%",  # 成 is a tenth
    r"(?<![\d.])(\d)成(\d)(?!\d)": r"\1\2%",
    r"(?<![\d.])(\d|10)成(?=$|\W|左右)": r"\g<1>0%",
    r"([\d.]+)分之([\d.]+)": r"\2/\1",
    r"(%|/\d+\)?) of (?:the )?(?=[\d(])": r"\1*",
    rf"((?<![a-z])\d[^\d=]*?) {_OUT_OF} (?:the |every |all |a )*(?=[\d(])": r"\1 /",
    r"(?<=\d)(?:outof|of|in|除以)(?=\d)": "/",
    r"(?<=\d) ?(?::|to) ?(?=1$)": "/",
    r"\b(?:times|multiplied by) (?=[\d(])|乘以?": "*",
    r"\bplus\b|加": "+",
    r"\bminus\b|^negative (?=\d)|减|^负(?=\d)": "-",
    r"(?<=[\d)]) squared(?! [a-z])": "^2",
}
_ROOT = re.compile(r"(?:the )?(?:square )?\broot (?:of )?|根号")
_BOUND = re.compile(
    r">=?|≥|\b(?:above|(?:more|greater|higher) than|(?:or|and) (?:more|higher|above|up))\b"
    r"|\bover\b|大于等于|大于|高于|超过|至少|[及或]?以上"
)
_OF_A_TOTAL = re.compile(
    r"^(\D*\d[\d,]*(?: (?!per)[a-z]+){0,4}?) (?:out )?of (?:the |all )*\d[\d,]*", re.IGNORECASE
)
_KEPT = r"(?:(?:np|math)\.)?(?:sqrt|abs|round|max|min|sum)(?= ?[(\d])|e(?<=[\d.]e)[+-]?\d"
_TIMES = r"(?<=[\d)%])x(?= ?[\d(.])|(?<=[\d)%] )x(?= ?[\d(.])"
_WORD = re.compile(
    rf"({_KEPT}|{_TIMES})|(?:[fl][12]\b|[^\W\d]|°)(?:[^\W\d]|[-/.'](?=[a-z])|\*\*-?\d|\.(?!\d))*"
)
_CHANGES_IT = re.compile(
    r"\b(?:not?|never|less|fewer|more|below|under|most|half|twice|double|dozen|log|ln|exp|pi|j"
    r"|hundred|thousand|million|billion)\b|n't|[不非没倍半成π]|小于|以下"
)
_HARMLESS = re.compile(
    r"(?:about|approx\.?|approximately|around|roughly|exactly|the|an?|it|it's|is|are|i|think|answer"
    r"|accuracy|precision|recall|specificity|fpr|f1|auc|mse|threshold|chance|total|cost|[tf][pn]"
    r"|people|cases|m|metres|meters|m/s|dollars|euros|pounds|[大约答案是为个人例米元左右]+)"
)


def with_signs_for_words(text: str) -> str:
    """Figures and signs wherever words stand for them.

    >>> with_signs_for_words("one in five"), with_signs_for_words("7 per cent of 49k")
    ('1 /5', '7 %*(49*1000)')
    """
    for pattern, sign in _FIRST.items():
        text = re.sub(pattern, sign, text)
    text = _ROOT.sub("√", in_figures(text.strip()))
    for pattern, sign in _THEN.items():
        text = re.sub(pattern, sign, text)
    return text


def without_a_bound(text: str) -> str:
    """A threshold is often given as "> 0.2" or "0.2 or more"."""
    return _BOUND.sub(" ", text)


def without_its_total(text: str) -> str:
    """Where a count is asked for, "37 of the 337" is no fraction.

    >>> without_its_total("37 cards out of 337"), without_its_total("7% of 49,000")
    ('37 cards', '7% of 49,000')
    """
    return _OF_A_TOTAL.sub(r"\1", text)


def without_words(text: str) -> tuple[str, bool]:
    """The arithmetic, or "" if a word is part of it, and whether the words surely change nothing.

    >>> [without_words(text) for text in ["about 7 m/s", "9 breaks", "not 9", "n - 1"]]
    [('7', True), ('9', False), ('', False), ('', False)]
    """
    words = [found[0] for found in _WORD.finditer(text) if not found[1]]
    marked = re.sub(r"@(?:[ ,]*@)*", "@", _WORD.sub(lambda found: found[1] or "@", text))
    is_a_term = re.search(r"@[(\[]|[-+*/^√] *@|^ *@ *[-+] ", marked)
    if is_a_term or "@" in text or _CHANGES_IT.search(" ".join(words)):
        return "", False
    return marked.replace("@", " ").strip(" ,"), all(map(_HARMLESS.fullmatch, words))
