import time

import pytest

from confmat_lib.memory import kernel
from confmat_lib.memory.record import Record


class Learner:
    """Someone at a notebook: they have a folder, a clock, and a cell that is running."""

    def __init__(self, folder):
        self.folder, self.cell, self.days = folder, "first", 0
        self.restart()

    def restart(self):
        self.record = Record.beside(self.folder)

    def sleep(self, days=1):
        self.days += days
        self.restart()

    def did(self, *kinds):
        return [entry for entry in self.record.entries() if entry.did in kinds]


@pytest.fixture
def learner(tmp_path, monkeypatch):
    someone, noon = Learner(tmp_path), time.mktime((2027, 3, 1, 12, 0, 0, 0, 0, -1))
    monkeypatch.setattr(kernel, "record", lambda: someone.record)
    monkeypatch.setattr(kernel, "cell", lambda: someone.cell)
    monkeypatch.setattr(time, "time", lambda: noon + 86_400 * someone.days)
    return someone


@pytest.fixture
def answer():
    """Fill in a card's question and press Check."""

    def press(card, right=True):
        task = getattr(card, "task", card)
        question = task.question
        if hasattr(question, "lettered"):
            fields = [next(k for k, own in question.lettered.items() if own.is_right == right)]
        else:
            value = question.answer if right else question.slips[0].value
            cells = (
                [cell for row in value for cell in row] if hasattr(value, "__len__") else [value]
            )
            fields = [repr(float(cell)) for cell in cells]
        card.act("check", fields)
        assert task.feedback.verdict == ("right" if right else "wrong")

    return press
