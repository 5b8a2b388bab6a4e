"""Writes the sheets and the pages again without losing what a lecturer has added to them."""

import hashlib
import io
import os
import re
import zipfile
from itertools import count
from pathlib import Path

from confmat_lib.files import write_whole

_SEAL = re.compile(rb"<!-- confmat [0-9a-f]{64} -->")


def write_sheet(path: Path, content: bytes) -> Path | None:
    """An earlier sheet that differs is kept, at the path returned."""
    differs = path.exists() and _substance(path.read_bytes()) != _substance(content)
    kept = _set_aside(path, path.parent) if differs else None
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
            kept = _set_aside(path, path.parent.with_suffix(".old"))
    write_whole(path, content + _seal(content))
    return kept


def _seal(content: bytes) -> bytes:
    return f"<!-- confmat {hashlib.sha256(content).hexdigest()} -->".encode()


def _set_aside(path: Path, folder: Path) -> Path:
    folder.mkdir(mode=0o700, exist_ok=True)
    spares = (folder / f"{path.stem}.old{number}{path.suffix}" for number in count(1))
    return path.rename(next(spare for spare in spares if not os.path.lexists(spare)))


def _substance(content: bytes) -> object:
    """Two workbooks that are otherwise the same differ in when they were written."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
    except zipfile.BadZipFile:
        return content
    return {part.filename: part.CRC for part in parts if part.filename != "docProps/core.xml"}
