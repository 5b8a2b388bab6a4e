"""What a learner has done, as one line of JSON for each step. docs/progress.md has the format."""

import heapq
import json
import math
import os
import sys
import time
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, date, datetime
from pathlib import Path
from typing import IO, Any

from confmat_lib.display.language import LANGUAGES, _
from confmat_lib.errors import InputError
from confmat_lib.files import write_whole

FILE = "confmat-progress.jsonl"
FORMAT = 1
_LOCK_AT = 2**30  # past any line, since a locked byte cannot be read


def now() -> datetime:
    return datetime.fromtimestamp(int(time.time())).astimezone()


@dataclass(frozen=True)
class Entry:
    did: str
    name: str  # of an exercise, a prediction or an explorer
    place: str = ""
    variant: int = 0
    answer: list[str] = field(default_factory=list)
    verdict: str = ""
    mistake: dict[str, str] = field(default_factory=dict)
    settings: dict[str, int] = field(default_factory=dict)
    cell: str = ""  # if it was done by running code
    at: datetime = field(default_factory=now)

    @property
    def day(self) -> date:
        """By the learner's own clock."""
        return self.at.date()


class Record:
    """With no file, it lasts only as long as this program."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._unsaved: list[Entry] = []
        self._parsed: dict[bytes, Entry | None] = {}
        self._trouble: OSError | None = None
        self._trouble_told = False

    @staticmethod
    def beside(folder: Path) -> "Record":
        """A translation's lessons are in a subfolder, and share the record above them."""
        return Record((folder.parent if folder.name in LANGUAGES else folder) / FILE)

    def entries(self) -> list[Entry]:
        """Read afresh each time, because other kernels add to the file."""
        lines = []
        try:
            lines = self.path.read_bytes().splitlines() if self.path else []
        except FileNotFoundError:
            pass
        except OSError as error:
            self._trouble = error
        self._parsed |= {line: _entry(line) for line in lines if line not in self._parsed}
        return [*filter(None, map(self._parsed.get, lines)), *self._unsaved]

    def add(self, entry: Entry) -> None:
        self._unsaved.append(entry)
        if self.path is None:
            return
        waiting, self._unsaved = self._unsaved, []
        try:
            _append(self.path, b"".join(map(_line, waiting)))
        except OSError as error:
            self._trouble, self._unsaved = error, waiting + self._unsaved

    def settings(self, explorer: str) -> dict[str, int]:
        """Where its controls were left, each as its position among its values."""
        moves = (e for e in reversed(self.entries()) if (e.did, e.name) == ("move", explorer))
        return next((move.settings for move in moves), {})

    def merge(self, other: bytes) -> int:
        """Take in the lines of another record that this one lacks, and say how many there were."""
        theirs = _lines(other.removeprefix(BOM_UTF8))
        if not any(map(_entry, theirs)):
            raise InputError(_("That file holds no progress from this workbook. Nothing changed."))
        if self.path is None:
            raise InputError(_("Progress is kept only in a notebook that is open in a browser."))
        own = _lines(self.path.read_bytes()) if self.path.exists() else []
        # Counted, because two hints in one second make the same line twice.
        lacking, new = Counter(theirs) - Counter(own), []
        for line in reversed(theirs):
            if lacking[line]:
                lacking[line] -= 1
                new.append(line)
        if new:
            lines = heapq.merge(own, reversed(new), key=_time_of)
            write_whole(self.path, b"".join(line + b"\n" for line in lines))
        return len(new)

    def warning(self) -> str:
        """What has gone wrong with the file, the first time that anyone asks after it."""
        if self._trouble is None or self._trouble_told:
            return ""
        self._trouble_told = True
        return _(
            "Your progress cannot be saved in {file} ({why}). You can carry on, but it will be "
            "forgotten when this kernel stops."
        ).format(file=FILE, why=self._trouble.strerror)


def _append(path: Path, lines: bytes) -> None:
    # One write at the end of the file, so that two kernels' lines cannot be mixed.
    with path.open("ab+") as file, _in_turn(file):
        file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
        was_cut_short = file.read(1) not in (b"", b"\n")
        file.write(b"\n" * was_cut_short + lines)


@contextmanager
def _in_turn(file: IO[bytes]) -> Iterator[None]:
    """Windows appends by a seek and then a write, so two kernels could write in one place."""
    if sys.platform == "win32":
        import msvcrt

        file.seek(_LOCK_AT)
        msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
        try:
            yield
        finally:
            file.seek(_LOCK_AT)  # which also flushes
            msvcrt.locking(file.fileno(), msvcrt.LK_UNLCK, 1)
    else:
        yield


def _lines(content: bytes) -> list[bytes]:
    return [line for line in content.splitlines() if line.strip()]


def _time_of(line: bytes) -> float:
    """A line that cannot be read comes first, so it stays just after the one before it."""
    entry = _entry(line)
    return entry.at.timestamp() if entry else -math.inf


def _line(entry: Entry) -> bytes:
    said = {name: value for name, value in asdict(entry).items() if value and name != "at"}
    text = json.dumps({"format": FORMAT, "at": entry.at.isoformat(), **said}, ensure_ascii=False)
    return text.encode(errors="replace") + b"\n"


def _entry(line: bytes) -> Entry | None:
    """Nothing, for a line that is damaged or in a later format."""
    try:
        said = json.loads(line)
        at = datetime.fromisoformat(said["at"])
        said["at"] = at.replace(tzinfo=at.tzinfo or UTC)  # Windows has no local time before 1970
        entry = Entry(**{own.name: said[own.name] for own in fields(Entry) if own.name in said})
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    is_sound = all(_is_a(getattr(entry, own.name), own.type) for own in fields(Entry))
    return entry if said.get("format") == FORMAT and is_sound else None


def _is_a(value: Any, kind: Any) -> bool:
    if not hasattr(kind, "__origin__"):
        return isinstance(value, kind)
    items = value.values() if isinstance(value, dict) else value
    return isinstance(value, kind.__origin__) and all(_is_a(i, kind.__args__[-1]) for i in items)
