"""Which option an answer names: by its letter, its text, a part of its text or a short form."""

import math
import re
from collections.abc import Mapping

from confmat_lib.display.language import _
from confmat_lib.practice.checker.grids import outcome_named
from confmat_lib.practice.checker.notation import with_plain_signs
from confmat_lib.practice.checker.typed import is_one_number, readings

_LEAD = re.compile(
    r"^(?:(?:i|i'd|i'll|would|will|think|choose|pick|go|with|say|it's|it|is|the|my|final|answer"
    r"|option|choice|letter)\b|[我选择项答案是]|[^\w<]|_)+"
)
_LETTER = re.compile(r"([a-z])(?:$|(?: ?[^\w\s']|\s|(?=[一-鿿]))(.*))", re.DOTALL)
_ANOTHER_LETTER = re.compile(r"\W*(?:(?:or|and|maybe|或者?|和)\W*)*[a-e](?:\W*$|\W+(?:or|and)\b)")
_PLACES = [
    "first|1st|第一个",
    "second|2nd|第二个",
    "third|3rd|第三个",
    "fourth|4th|第四个",
    "fifth|5th|第五个",
]
_TOKEN = re.compile(r"[a-z]+\d?|\d*\.?\d+|[一-鿿]")
_FILLERS = {"a", "an", "the", "it", "its", "is", "s", "of", "to", "that", "i"}
_FILLERS |= {"score", "average", "averaged", "averaging"}
_DENIALS = {"no", "not", "never", "cannot", "nothing", "不", "没", "无"}
_LONGEST = 400


def letter_named(answer: str, options: Mapping[str, str]) -> str:
    """The letter, if it names just one of these texts, and otherwise an empty string."""
    text = with_plain_signs(answer[:_LONGEST]).casefold().strip()
    texts = {letter: with_plain_signs(own).casefold() for letter, own in options.items()}
    if "|" in text:  # how homework joins two different answers
        return ""
    if same := [
        letter for letter in texts if _TOKEN.findall(texts[letter]) == _TOKEN.findall(text)
    ]:
        return same[0]
    bare = _LEAD.sub("", text)
    for letter, place in zip(texts, _PLACES, strict=False):
        if re.fullmatch(rf"(?:{place})(?: one| option| choice| answer)?\W*", bare):
            return letter
    found = _LETTER.fullmatch(bare)
    if not found or (letter := found[1].upper()) not in texts:
        return _described(text, texts) or _described(re.sub(r" one\W*$", "", bare), texts)
    if not (rest := found[2]):
        return letter
    if re.match(r"a (?!because|since|is\b)\w", bare):  # the word "a", and not the letter
        return _described(rest, texts)
    agrees = _described(rest, texts) in ("", letter) or re.match(r"\W*(?:because|since|因为)", rest)
    is_denied = re.match(r"\W*is (?:not|wrong)", rest)
    return letter if agrees and not is_denied and not _ANOTHER_LETTER.match(rest) else ""


def _described(text: str, texts: Mapping[str, str]) -> str:
    if all(map(is_one_number, texts.values())):
        values = [reading.value for reading in readings(text)]
        return _only(
            [k for k in texts for v in values if math.isclose(v, readings(texts[k])[0].value)]
        )
    whole = _words(text)
    parts = [_words(part) for part in re.split(r"[(),;:]| - |\bbecause\b|\bsince\b", text)]
    if letter := _quoting(whole, texts):
        return letter
    # Of "FN (a miss)", each part that names an option must name the same one.
    is_plain = not (_DENIALS | {"or"}) & {*whole} or len(parts[0]) > 2
    named = {_quoting(part, texts) for part in parts} - {""}
    return _only([*named]) if is_plain and _quoting(parts[0], texts) else ""


def _quoting(words: list[str], texts: Mapping[str, str]) -> str:
    """The option that has these words: at its start, or else side by side, or else in order."""
    own = {letter: _words(text) for letter, text in texts.items()}
    for gap, start in (" ", "^"), (" ", ""), (" (?:.* )?", ""):
        pattern = rf"{start}(?<!\S){gap.join(map(re.escape, words))}(?!\S)"
        found = {k: m for k in own if words and (m := re.search(pattern, " ".join(own[k])))}
        if found:
            # "miss leaks" does not name "It does not miss leaks".
            said = {k: {*m.string[: m.end()].split()} for k, m in found.items()}
            letter = _only([*found])
            return letter if letter and said[letter] & _DENIALS <= {*words} else ""
    return ""


def _words(text: str) -> list[str]:
    text = re.sub(r"can ?not|can't", "cannot", text).replace("n't", " not")
    outcomes = {
        "tp": _("a true positive"),
        "fn": _("a false negative"),
        "fp": _("a false positive"),
        "tn": _("a true negative"),
    }
    short = re.sub(r"^\W*(?:an? |the )?|\W+$", "", text)
    text = outcomes.get(outcome_named(short), text)
    return [word for word in _TOKEN.findall(text) if word not in _FILLERS]


def _only(letters: list[str]) -> str:
    return letters[0] if len(set(letters)) == 1 else ""
