"""What a card shows, as live markup for any host and as a note for readers with no kernel."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from typing import Any

from confmat_lib.display.colours import ORANGE
from confmat_lib.display.language import _
from confmat_lib.display.notes import Block, Note
from confmat_lib.memory import kernel
from confmat_lib.memory.record import Record
from confmat_lib.practice.cards.forms import Form


@dataclass(frozen=True)
class View:
    heading: str
    blocks: Sequence[Block]
    asked: str = ""  # changes whenever the question does
    form: Form = field(default_factory=Form)
    fields: Sequence[str] = ()
    is_locked: bool = False
    buttons: Mapping[str, str] = field(default_factory=dict)  # Enter presses the first
    replies: Sequence[Note] = ()
    state: str = ""


class Card:
    """A host shows `html()`, hands each press to `act`, and shows `html()` again."""

    def __init__(self, record: Record, **call: object) -> None:
        self._record = record
        self.call = call  # what makes this card again
        self.on_change: Callable[[], None] = lambda: None
        self._warning = ""
        self._widget: Any = None
        self._shown_in_cell: int | None = None

    def view(self) -> View:
        raise NotImplementedError

    def _act(self, action: str, fields: list[str]) -> None:
        raise NotImplementedError

    def act(self, action: str, fields: Sequence[str] = (), asked: str | None = None) -> None:
        """A press that was meant for an earlier question, as in a double click, does nothing."""
        view = self.view()
        if asked in (None, view.asked) and action in ("", *view.buttons):
            self._act(action, [text[: view.form.longest] for text in fields])

    def html(self, notices: Mapping[str, str] | None = None) -> str:
        """The host's style shows each notice when it applies. Jupyter's are the default."""
        view = self._view_with_warning()
        if notices is None:
            notices = {"waiting": _("Waiting for Python, which is busy."), "wake": _wake()}
        said = "".join(
            f'<p class="confmat-{name}">{escape(text)}</p>' for name, text in notices.items()
        )
        buttons = "".join(
            f'<button name="action" value="{action}">{escape(label)}</button>'
            for action, label in view.buttons.items()
        )
        return (
            f'<form class="confmat-card" data-asked="{escape(view.asked)}">'
            f"<div><b>{escape(view.heading)}</b> <span>{escape(view.state)}</span></div>"
            f'<div class="confmat-question" tabindex="-1">{Note("", view.blocks).body_html()}</div>'
            f"<fieldset{' disabled' * view.is_locked}>{view.form.html(view.fields)}</fieldset>"
            f'<div class="confmat-buttons">{buttons}</div>'
            f'<div role="status">{"".join(note._repr_html_() for note in view.replies)}</div>'
            f"{said}</form>"
        )

    def still(self) -> Note:
        view = self._view_with_warning()
        heading = "  ·  ".join(filter(None, [view.heading, view.state]))
        return Note(heading, [*view.blocks, *view.form.listed(), *view.replies])

    def fallback(self) -> dict[str, str]:
        """What a notebook keeps of it."""
        note = self.still()
        asleep = replace(note, blocks=[*note.blocks, f"*{_wake()}*"])
        return {"text/plain": repr(note), "text/html": asleep._repr_html_()}

    def show(self) -> None:
        shell = kernel.shell()
        if shell is None:
            print(self)
            return
        from IPython.display import display

        from confmat_lib.practice.cards.widget import CardWidget

        self._widget = self._widget or CardWidget(self)
        display(self._widget)
        self._shown_in_cell = shell.execution_count

    def _view_with_warning(self) -> View:
        view = self.view()
        self._warning = self._warning or self._record.warning()
        warnings = [Note(_("Not saved"), [self._warning], ORANGE)] if self._warning else []
        return replace(view, replies=[*view.replies, *warnings])

    def __repr__(self) -> str:
        return repr(self.still())

    def _ipython_display_(self) -> None:
        # A card shows when it is made, so a cell that ends on it would otherwise show it twice.
        shell = kernel.shell()
        if shell is None or shell.execution_count != self._shown_in_cell:
            self.show()


def _wake() -> str:
    return _("Run this cell to wake the card.")
