"""The upload explorer's controls. What the reader chose is kept, and the rest is guessed."""

import csv
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs import numbers

NONE = "–"
COSTS = "miss", "false_alarm"
_SELDOM_NEEDED = "count", "cluster", "missing", "labels"
_ONE_COLUMN_EACH = "actual", "model", "other", "by", "count"


class Form:
    def __init__(self, changed: Callable[[str], None]) -> None:
        lists = {
            "actual": _("Truth"),
            "positive": _("Class to find"),
            "by": _("Groups"),
            "model": _("Model"),
            "other": _("Compare with"),
            "sheet": _("Sheet"),
            "encoding": _("Encoding"),
            "count": _("Counts"),
            "cluster": _("Cluster"),
        }
        texts = {
            "missing": (_("Not known"), "NA, -999"),
            "labels": (_("Classes"), "A, B, C"),
            "miss": (_("Cost of a miss"), ""),
            "false_alarm": (_("Cost of a false alarm"), ""),
        }
        self.pickers = {name: ipywidgets.Dropdown(description=text) for name, text in lists.items()}
        self.boxes = {
            name: ipywidgets.Text(description=text, placeholder=example, continuous_update=False)
            for name, (text, example) in texts.items()
        }
        controls = (self.pickers | self.boxes).items()
        self.controls: dict[str, Any] = dict(sorted(controls, key=lambda c: c[0] in _SELDOM_NEEDED))
        self.notes: list[str] = []  # on what the last choice did to the others
        self._chosen: dict[str, str] = {}
        self._changed, self._is_writing = changed, False
        for name, control in self.controls.items():
            control.layout.width = "auto"
            control.style.description_width = (
                f"{max(formats.width(control.description) + 1, 15) / 2}em"
            )
            control.observe(lambda change, name=name: self._touched(name, change.old), "value")

    def __getitem__(self, name: str) -> Any:
        """A control's value, or None."""
        value = self.controls[name].value
        return None if value in (NONE, "") else value

    def named(self, name: str) -> str:
        return formats.quoted(self.controls[name].description)

    def listed(self, name: str) -> list[str]:
        """What a box holds, between commas."""
        text = self.boxes[name].value.replace("，", ",")
        return [word for word in next(csv.reader([text], skipinitialspace=True), []) if word]

    def costs(self) -> dict[str, float]:
        """Those that are filled in."""
        found = {}
        for name in filter(self.__getitem__, COSTS):
            try:
                found[name] = numbers.parse([self[name]]).item()
            except numbers.BadNumber as problem:
                message = _("In {control}, {value!r} {problem}.")
                raise InputError(
                    message.format(control=self.named(name), value=self[name], problem=problem)
                ) from None
        return found

    def clear(self) -> None:
        """For a new file."""
        self._chosen, self.notes = {}, []
        for name in self.pickers:
            self.offer(name, [])
        for name in self.boxes:
            self.fill(name, "")
        for name in _SELDOM_NEEDED:
            self.show(name, False)

    def reveal(self, text: str) -> None:
        """A control that is seldom needed appears once it has a value, or a message names it."""
        for name in _SELDOM_NEEDED:
            if self[name] or self.named(name) in text:
                self.show(name, True)

    def offer(self, name: str, options: Sequence[str], guesses: Sequence[str | None] = ()) -> None:
        """Selects the reader's choice or else the first guess, but no column that is in use."""
        picker, options = self.pickers[name], [*options] or [NONE]
        earlier = (
            _ONE_COLUMN_EACH[: _ONE_COLUMN_EACH.index(name)] if name in _ONE_COLUMN_EACH else ()
        )
        taken = {self[n] for n in earlier} | {self._chosen.get(n) for n in _rivals(name)}
        wish = self._chosen.get(name)
        free = (x for x in [*guesses, *options] if x == NONE or (x in options and x not in taken))
        value = wish if wish in options else next(free, options[0])
        if wish == picker.value != value and wish is not None:
            note = _("{control} can no longer be {value}.")
            self.notes.append(note.format(control=self.named(name), value=formats.quoted(wish)))
        self._write(picker, options=options, disabled=len(options) < 2)
        self._write(picker, value=value)

    def fill(self, name: str, guess: str) -> None:
        self._write(self.boxes[name], value=self._chosen.get(name, guess))

    def show(self, name: str, is_shown: bool) -> None:
        self.controls[name].layout.display = None if is_shown else "none"

    def _write(self, control: Any, **traits: Any) -> None:
        self._is_writing = True
        try:
            for trait, value in traits.items():
                if trait != "options" or control.options != tuple(value):
                    setattr(control, trait, value)
        finally:
            self._is_writing = False

    def _touched(self, name: str, old: str) -> None:
        if self._is_writing:
            return
        self.notes, new = [], self.controls[name].value
        self._chosen[name] = new
        if holder := next((n for n in _rivals(name) if new == self[n]), None):
            words = {"control": self.named(name), "other": self.named(holder)}
            if old in self.pickers[holder].options:
                self._chosen[holder] = old
                note = _("{control} and {other} have swapped columns.")
            else:
                self._chosen[name] = old
                note = _("{column} is in use as {other}, so {control} is as it was.")
            self.notes.append(note.format(column=formats.quoted(new), **words))
        self._changed(name)


def _rivals(name: str) -> list[str]:
    """The controls that cannot hold the same column as this one."""
    return [other for other in _ONE_COLUMN_EACH if other != name and name in _ONE_COLUMN_EACH]
