"""A guess that is made before an explorer, and shown after it beside what happened."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from confmat_lib.display.colours import GREY
from confmat_lib.display.language import _
from confmat_lib.display.notes import Literally, Note
from confmat_lib.memory.record import Entry, Record
from confmat_lib.practice.cards.card import Card, View
from confmat_lib.practice.cards.forms import Box, Form, Guesses
from confmat_lib.practice.checker.typed import readings


@dataclass(frozen=True, kw_only=True)
class Pick:
    ask: str
    options: Mapping[str, str]  # by a name that the record keeps
    right: str
    happened: str


@dataclass(frozen=True, kw_only=True)
class Number:
    ask: str
    unit: str
    happened: str


@dataclass(frozen=True)
class Prediction:
    build: Callable[[], Pick | Number]


def prediction(build: Callable[[], Pick | Number]) -> Prediction:
    """A decorator. The function's name, with hyphens, is the prediction's public id."""
    return Prediction(build)


class _AboutAGuess(Card):
    def __init__(self, card: str, name: str, declared: Prediction, record: Record) -> None:
        super().__init__(record, card=card, name=name)
        self._name, self._question = name, (question := declared.build())
        self._form: Form = (
            Guesses(question.options)
            if isinstance(question, Pick)
            else Box(question.unit, _("Your guess"))
        )

    def _guess(self) -> list[str]:
        own = (e for e in self._record.entries() if (e.did, e.name) == ("guess", self._name))
        return next((entry.answer for entry in own if self._form.answer(entry.answer)), [])

    def _echo(self, guess: list[str]) -> str:
        return _("Your guess: {guess}").format(guess=self._form.answer(guess))


class Guess(_AboutAGuess):
    """The first guess stands. It is never counted as a mistake."""

    def __init__(self, name: str, declared: Prediction, record: Record) -> None:
        super().__init__("predict", name, declared, record)
        self._unread: list[str] = []

    def view(self) -> View:
        guess, replies = self._guess(), []
        if guess:
            replies = [Note(self._echo(guess), [_("Now find out, in the explorer.")], GREY)]
        elif self._unread:
            replies = [Note(_("This question needs one number."), colour=GREY)]
        return View(
            _("Predict"),
            [self._question.ask],
            self._name,
            self._form,
            guess or self._unread,
            is_locked=bool(guess),
            buttons={"guess": _("Guess")} if isinstance(self._form, Box) and not guess else {},
            replies=replies,
        )

    def _act(self, action: str, fields: list[str]) -> None:
        answer = self._form.answer(fields)
        if answer is None or (isinstance(self._form, Box) and not readings(answer)):
            self._unread = fields
        elif not self._guess():
            self._record.add(Entry("guess", self._name, answer=fields))


class Outcome(_AboutAGuess):
    def __init__(self, name: str, declared: Prediction, record: Record) -> None:
        super().__init__("outcome", name, declared, record)

    def view(self) -> View:
        question, guess = self._question, self._guess()
        if not guess:
            return View(_("What happened"), [_("Make your guess above, and it will show here.")])
        is_right = isinstance(question, Pick) and guess == [question.right]
        return View(
            _("What happened"),
            [question.ask, Literally(self._echo(guess)), question.happened],
            state=_("✓ as you guessed") if is_right else "",
        )

    def _act(self, action: str, fields: list[str]) -> None:
        """It has nothing to press."""
