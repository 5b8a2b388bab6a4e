"""Copies the lessons into a learner's folder without ever overwriting their work.

The folder's record holds a digest of each file as it was delivered. A file that still matches is
untouched and may be replaced. Any other file is the learner's.
"""

import hashlib
import json
import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.files import write_whole
from confmat_lib.practice.lessons import REVIEW_FILE

RECORD = ".confmat-lessons.json"
_FORMAT = 1


def lessons(language: str = "en") -> list[Path]:
    """The lessons that ship in the wheel or, in a checkout, those in notebooks/."""
    package = Path(__file__).parent
    folder = package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    return sorted(edition(folder, language).glob("[0-9]*.ipynb"))


def notebooks(language: str = "en") -> list[Path]:
    """The lessons, and then the review."""
    own = lessons(language)
    return [*own, own[0].with_name(REVIEW_FILE)]


def worked_on(folder: Path) -> list[Path]:
    """The lessons in a learner's folder that have been changed, the latest first."""
    delivered = _read_record(folder / RECORD)
    own = (path for path in folder.glob("[0-9][0-9]_*.ipynb") if path.name in delivered)
    changed = (
        path
        for path in own
        if path.is_file() and _digest(path.read_bytes()) != delivered[path.name]
    )
    return sorted(changed, key=lambda path: -path.stat().st_mtime)


def edition(folder: Path, language: str) -> Path:
    """A translation's files have the same names, so they go in a subfolder."""
    return folder if language == "en" else folder / language


def deliver(originals: list[Path], folder: Path) -> list[str]:
    """Bring the folder up to date, and return a line about each thing done."""
    if any(original.parent.resolve() == folder.resolve() for original in originals):
        raise InputError(
            _("{folder} holds the original lessons. Choose another folder to work in.").format(
                folder=folder
            )
        )
    folder.mkdir(parents=True, exist_ok=True)
    delivered = _read_record(folder / RECORD)
    before = dict(delivered)
    try:
        news = [_deliver_one(original, folder, delivered) for original in originals]
    finally:
        if delivered != before:
            record = json.dumps({"format": _FORMAT, "delivered": delivered}, indent=1)
            write_whole(folder / RECORD, record.encode())
    return [line for line in news if line]


def _deliver_one(original: Path, folder: Path, delivered: dict[str, str]) -> str:
    content = original.read_bytes()
    newest = _digest(content)
    for name in _places(original):
        path, is_spare = folder / name, name != original.name
        missing = not os.path.lexists(path)
        found = _digest(path.read_bytes()) if path.is_file() else None
        # A deleted lesson comes back, which is how to start it afresh. A deleted spare does not.
        if found == newest or (delivered.get(name) == newest and (is_spare or not missing)):
            delivered[name] = newest
            return ""
        if missing or (found and found == delivered.get(name)):
            break
    write_whole(path, content)
    delivered[name] = newest
    if is_spare:
        message = _("Kept your edited {lesson}. The new version is beside it, as {name}.")
    else:
        message = _("Added {lesson}.") if missing else _("Updated {lesson}, which was untouched.")
    return message.format(lesson=original.name, name=name)


def _places(original: Path) -> Iterator[str]:
    yield original.name
    yield f"{original.stem}.new.ipynb"
    yield from (f"{original.stem}.new{number}.ipynb" for number in count(2))


def _read_record(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes())["delivered"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}  # with no record every file counts as edited, which is the safe side


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
