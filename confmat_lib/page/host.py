"""One open page: its cards and explorers, and the requests that its script makes of them."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from confmat_lib.display.colours import VERMILION
from confmat_lib.display.language import _, set_language
from confmat_lib.display.notes import Literally, Note
from confmat_lib.errors import InputError
from confmat_lib.memory.record import Entry, Record
from confmat_lib.page.editing import FunctionTask
from confmat_lib.page.explorers import PageExplorer
from confmat_lib.practice.cards.card import Card
from confmat_lib.practice.catalogue import exercises
from confmat_lib.practice.checker import Function
from confmat_lib.practice.opening import again, imported
from confmat_lib.practice.overview import Overview
from confmat_lib.practice.standing import EXTRA, LESSON
from confmat_lib.practice.task import Task

Call = Mapping[str, Any]  # what makes a card, as a notebook's output has it


class Page:
    """The script keeps `file` in step with the browser's store."""

    def __init__(self, file: str) -> None:
        self._record = Record(Path(file))
        self._cards: dict[int, Card] = {}
        self._explorers: dict[int, PageExplorer] = {}

    def answer(self, request: str) -> str:
        """JSON in and out. `do` names a method, and the other keys are its arguments."""
        arguments = json.loads(request)
        set_language(arguments.pop("language"))
        return json.dumps(getattr(self, arguments.pop("do"))(**arguments))

    def show(self, cell: int, call: Call, asked: str | None = None) -> str:
        """The card, made afresh from the record.

        `asked` is the question on the screen. It stays, wherever the record has got to.
        """
        card = card_for(call, self._record)
        if asked and isinstance(card, Task) and card.view().asked != asked:
            name, variant = asked.split("/")
            card = type(card)(exercises()[name], int(variant), self._record)
        if isinstance(card, Card):
            self._cards[cell] = card
        return html_of(card)

    def press(self, cell: int, call: Call, press: Call, result: Any = None) -> str:
        """`result` is what came of running a function."""
        if cell not in self._cards:
            self.show(cell, call, press["asked"])
        card = self._cards[cell]
        if isinstance(card, FunctionTask) and press["action"] == "check":
            card.ran(press["fields"][0], result)
        else:
            card.act(**press)
        return html_of(card)

    def open(self, cell: int, explorer: Call) -> dict[str, int]:
        """Where its controls were left."""
        self._explorers[cell] = own = PageExplorer(**explorer)
        return own.valid(self._record.settings(own.name))

    def draw(self, cell: int, positions: dict[str, int], layout: str) -> dict[str, Any]:
        return self._explorers[cell].drawn(positions, layout)

    def keep(self, cell: int, positions: dict[str, int]) -> None:
        self._record.add(Entry("move", self._explorers[cell].name, settings=positions))

    def export(self) -> str:
        file = self._record.path
        return file.read_text("utf-8") if file and file.exists() else ""

    def merge(self, text: str) -> str:
        try:
            return imported(text.encode(errors="replace"), self._record)._repr_html_()
        except InputError as error:
            return Note(_("Not imported"), [Literally(error)], VERMILION)._repr_html_()


def card_for(call: Call, record: Record) -> Card | Overview:
    own = exercises().get(call["name"]) if call["card"] == "exercise" else None
    if own and own.kind is Function:
        variant = call.get("variant")
        return FunctionTask(own, variant, record, LESSON if variant is None else EXTRA)
    card = again(dict(call), record)
    assert card is not None, call
    return card


def html_of(card: Card | Overview) -> str:
    if isinstance(card, Overview):
        return re.sub(r'(<a href="\w+)\.ipynb', r"\1.html", card._repr_html_())
    notices = {"early": _("Python is still loading. This will be marked as soon as it is ready.")}
    if isinstance(card, FunctionTask):
        notices["running"] = _("Running your function.")
    return card.html(notices)
