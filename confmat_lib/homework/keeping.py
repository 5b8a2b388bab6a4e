"""Writes the sheets and the pages again without losing what a lecturer has added to them."""

import hashlib
import os
import re
from itertools import count
from pathlib import Path

from confmat_lib.files import write_whole

_SEAL = re.compile(rb"<!-- confmat [0-9a-f]{64} -->")


def write_sheet(path: Path, content: bytes, as_written: str | None) -> Path | None:
    """A sheet that no longer has the digest `as_written` is kept, at the path returned."""
    is_edited = path.exists() and digest(path.read_bytes()) not in (as_written, digest(content))
    kept = _keep_a_copy(path, path.parent) if is_edited else None
    write_whole(path, content, private=True)
    return kept


def write_page(path: Path, content: bytes) -> Path | None:
    """An edited page stays while its feedback holds. After that it is kept, at the path returned.

    A page ends in a digest of itself, which shows whether it has been edited, and what it was.
    """
    kept = None
    if path.exists():
        earlier = path.read_bytes()
        if _seal(content) in earlier:
            return None
        unsealed = _SEAL.sub(b"", earlier)
        if earlier != unsealed + _seal(unsealed):
            kept = _keep_a_copy(path, path.parent.with_suffix(".old"))
    write_whole(path, content + _seal(content))
    return kept


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _seal(content: bytes) -> bytes:
    return f"<!-- confmat {digest(content)} -->".encode()


def _keep_a_copy(path: Path, folder: Path) -> Path:
    """Not a move, so that the next run still finds the edits if this one is cut short."""
    folder.mkdir(mode=0o700, exist_ok=True)
    spares = (folder / f"{path.stem}.old{number}{path.suffix}" for number in count(1))
    spare = next(spare for spare in spares if not os.path.lexists(spare))
    write_whole(spare, path.read_bytes(), private=True)
    return spare
