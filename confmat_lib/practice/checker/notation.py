"""Arithmetic as people write it, turned into arithmetic as Python writes it."""

import re
import unicodedata

from confmat_lib.inputs.numbers import meanings

NUMBER = r"(?:\d{1,3}(?:[ '’]\d{3})+(?!\d)|\d+|(?=[.,]\d))(?:[.,]\d+)*\.?(?:e[+-]?\d{1,2})?"
_SIGNS = str.maketrans("“”‘’×✕⋅·∗÷⁄∕−–", "\"\"''*****///--")  # noqa: RUF001
_RAISED = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+")
_ONE_SIGN_FRACTION = re.compile(r"(?:(\d+) ?)?([¼-¾⅐-⅞])")
_MIXED_FRACTION = re.compile(r"(?<![\d.,/^])(\d+) +(\d{1,2}/\d+)")
_LISTS_ITS_ARGUMENTS = re.compile(r"\b(?:round|max|min|sum|len)\(")
_TOKEN = re.compile(rf"{NUMBER}(?: *%)?|[a-z][a-z.]*|\*\*|//|\S")


def with_plain_signs(text: str) -> str:
    """Without full-width or typeset signs. Unicode's own rule would turn 3² into 32.

    >>> with_plain_signs("3² × 1½")
    '3**2 * (1+1/2)'
    """
    text = _RAISED.sub(r"**\g<0>", text)
    text = _ONE_SIGN_FRACTION.sub(lambda m: f"({m[1]}+{m[2]})" if m[1] else f"({m[2]})", text)
    return unicodedata.normalize("NFKC", text).translate(_SIGNS)


def as_python(text: str) -> list[str]:
    """What a calculation could mean: nothing if it is in doubt, and two things with a "1,250".

    >>> as_python("2(90%)^2 + √61"), as_python("1,250 x 2")
    (['2 * ( 0.90 ) ** 2 + sqrt ( 61 )'], ['1250 * 2', '1.250 * 2'])
    """
    if _LISTS_ITS_ARGUMENTS.search(text):
        return [text.replace("^", "**")]
    text = _MIXED_FRACTION.sub(r"(\1+\2)", text.translate(str.maketrans("[]{}", "()()")))
    text = re.sub(rf"(?:√|sqrt) *({NUMBER}%?)", r"sqrt(\1)", text).replace("√", "sqrt")
    parts: list[list[str]] = []
    after_a_value, divided = False, [False]  # for each open bracket, whether a / came last
    for found in _TOKEN.finditer(text):
        token = found[0]
        if token == "|":
            token = ")" if after_a_value else "abs("
        elif token == "x" and after_a_value:
            token = "*"
        numbers = [str(number) for number in meanings(token)]
        if after_a_value and (numbers or token == "(" or token[0].isalpha()):
            # 1/2(3) has two meanings, and 0.5 (50%) is no product.
            if divided[-1] or text[found.start() - 1] == " " or (numbers and parts[-1] != [")"]):
                return []
            parts.append(["*"])
        if token.endswith("("):
            divided.append(False)
        elif token == ")":
            divided = divided[:-1] or [False]
        elif token in ("+", "-", "*", "/"):
            divided[-1] = token == "/"
        parts.append(numbers or [{"^": "**", "%": "/100"}.get(token, token)])
        after_a_value = bool(numbers) or token in (")", "%")
    # Whoever writes one comma for thousands writes them all so.
    return [*dict.fromkeys(" ".join(part[way] for part in parts) for way in (0, -1))]
