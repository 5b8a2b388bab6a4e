"""Keeps where an explorer's controls were left, each as its position among its values."""

from threading import Lock, Timer

from confmat_lib.memory import kernel
from confmat_lib.memory.record import Entry

_PAUSE = 0.5  # seconds, so that a drag is not a line in the record for every step
_waiting: dict[str, dict[str, int]] = {}
_lock = Lock()


def last(explorer: str) -> dict[str, int]:
    return _waiting.get(explorer) or kernel.record().settings(explorer)


def keep(explorer: str, positions: dict[str, int]) -> None:
    if kernel.record().path is None:
        return
    with _lock:
        if explorer not in _waiting:
            Timer(_PAUSE, _write, [explorer]).start()
        _waiting[explorer] = positions


def _write(explorer: str) -> None:
    with _lock:
        kernel.record().add(Entry("move", explorer, settings=_waiting.pop(explorer)))
