"""A question as the key holds it, with all that it takes to mark it and to explain the mark."""

import json
from dataclasses import asdict, astuple
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from confmat_lib.course import misconceptions
from confmat_lib.course.misconceptions.defining import Mistake
from confmat_lib.display.notes import Block, Code, Literally
from confmat_lib.display.tables import Cell, Table
from confmat_lib.practice.checker import Amount, Choice, Count, Matrix, Share
from confmat_lib.practice.checker.choice import Option
from confmat_lib.practice.checker.quantities import Quantity
from confmat_lib.practice.checker.question import Misconception, Question, Slip

_KINDS: dict[str, Any] = {"share": Share, "count": Count, "amount": Amount, "matrix": Matrix}
_PLAIN = {"code": Code, "literally": Literally}


class Packer:
    """A class shares most of its texts, so each is listed once and referred to by position."""

    def __init__(self) -> None:
        self._misconceptions: dict[Misconception, int] = {}
        self._texts: dict[tuple[str, str], int] = {}

    def lists(self) -> dict[str, list[Any]]:
        texts = [
            {kind: json.loads(text) if kind == "table" else text} if kind else text
            for kind, text in self._texts
        ]
        return {"misconceptions": [*map(asdict, self._misconceptions)], "texts": texts}

    def pack(self, question: Question) -> dict[str, Any]:
        text, mistake = self._text, self._misconception
        ask = [*map(text, question.ask)]
        if isinstance(question, Choice):
            options = [
                [o.text, o.is_right, mistake(o.misconception), text(o.reason)]
                for o in question.options
            ]
            return {"kind": "choice", "ask": ask, "options": options}
        assert isinstance(question, Amount | Matrix)
        kind = next(name for name, kind in _KINDS.items() if type(question) is kind)
        entry: dict[str, Any] = {"kind": kind, "ask": ask, "answer": question.answer}
        for name in "also_right", "classes":
            if values := getattr(question, name, ()):
                entry[name] = [*values]
        for name, slips in ("slips", question.slips), ("rarer", question.rarer):
            entry[name] = [[s.value, mistake(s.misconception), text(s.message)] for s in slips]
        entry["given"] = [
            (text(q.name), q.value, int(q.is_result), q.working, int(q.is_rare))
            for q in question.given
        ]
        return entry | {"working": [*map(text, question.working)]}

    def _misconception(self, own: Misconception | None) -> int | None:
        return self._misconceptions.setdefault(own, len(self._misconceptions)) if own else None

    def _text(self, block: Block) -> int:
        if type(block) is str:
            found = "", block
        elif isinstance(block, Table):
            rows = [[astuple(c) if isinstance(c, Cell) else c for c in row] for row in block.rows]
            found = "table", json.dumps(vars(block) | {"rows": rows})
        else:
            found = next((name for name in _PLAIN if type(block) is _PLAIN[name]), ""), str(block)
        return self._texts.setdefault(found, len(self._texts))


class Unpacker:
    """Format 1 is the same without the texts, so its questions come back with none."""

    def __init__(self, stored: Any) -> None:
        # A section may have been renamed since, and it is today's lesson that will be reread.
        known = (Misconception(**fields) for fields in stored["misconceptions"])
        self._misconceptions = [_as_taught_now().get(own.name, own) for own in known]
        self._texts = [*map(_block, stored.get("texts", ()))]

    def unpack(self, entry: Any) -> Any:
        texts, known = self._texts, self._misconceptions
        ask = [texts[n] for n in entry.get("ask", ())]
        if entry["kind"] == "choice":
            options = [
                Option(text, self._said(*reason), is_right, None if n is None else known[n])
                for text, is_right, n, *reason in entry["options"]
            ]
            return Choice(ask=ask, hints=(), options=options)
        fields = {name: entry[name] for name in entry.keys() & {"answer", "also_right", "classes"}}
        for name in entry.keys() & {"slips", "rarer"}:
            fields[name] = [Slip(known[n], v, self._said(*said)) for v, n, *said in entry[name]]
        given = [
            Quantity(texts[name], value, bool(is_result), working, bool(is_rare))
            for name, value, is_result, working, is_rare in entry.get("given", ())
        ]
        working = [texts[n] for n in entry.get("working", ())]
        return _KINDS[entry["kind"]](ask=ask, hints=(), given=given, working=working, **fields)

    def _said(self, number: int | None = None) -> Any:
        return "" if number is None else self._texts[number]


def _block(stored: Any) -> Any:
    if isinstance(stored, str):
        return stored
    ((kind, content),) = dict(stored).items()
    if kind != "table":
        return _PLAIN[kind](content)
    rows = [[c if isinstance(c, str) else Cell(*c) for c in row] for row in content["rows"]]
    return Table(**content | {"rows": rows})


@cache
def _as_taught_now() -> dict[str, Misconception]:
    files = iter_modules(misconceptions.__path__, f"{misconceptions.__name__}.")
    declared = (own for file in files for own in vars(import_module(file.name)).values())
    found = (own.misconception if isinstance(own, Mistake) else own for own in declared)
    return {own.name: own for own in found if isinstance(own, Misconception)}
