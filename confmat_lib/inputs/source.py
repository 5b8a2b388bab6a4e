"""Any file that we read, turned into delimited text in UTF-8, unless it is Parquet."""

import codecs
import gzip
import io
import logging
import re
import weakref
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs import arrow, workbooks

MOST_BYTES = 2 * 1024**3
_MOST_KEPT = 100 * 1024**2
_PIECE = 2**16
# It ends on a whole character in any encoding: at an even length, on a byte such as a comma.
_STRETCH = re.compile(rb".{%d}(?:..){0,4096}?.[\0-/]|.{1,%d}" % (_PIECE, 2 * _PIECE), re.DOTALL)
# With these among the candidates, a few accented letters are misread more often.
_EXCEL_NEVER_SAVES = [
    *(f"ibm{n}" for n in (852, 855, 862, 865, 866)),
    *(f"iso-8859-{n}" for n in (1, 3, 4, 10, 13, 15, 16)),
    *("cp737", "johab", "koi8-r", "mac-centraleurope", "mac-cyrillic"),
]


class Upload(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Source:
    name: str
    text: bytes
    encoding: str = ""  # of a text file
    sheet: str = ""  # of a workbook
    other_sheets: Sequence[str] = ()
    parquet: arrow.Parquet | None = None  # with one, `text` is only its header
    path: Path | None = None  # where it can be read again, which a pipe or an upload cannot

    def for_later(self) -> Callable[[], "Source"]:
        """A way to have this again that does not hold a large file in memory meanwhile."""
        if self.path is None or len(self.text) <= _MOST_KEPT:
            return lambda: self
        path, digest, if_still_held = self.path, hash(self.text), weakref.ref(self)
        sheet, encoding = self.sheet or None, self.encoding or None

        def again() -> Source:
            source = if_still_held() or open_source(path, None, sheet, encoding)
            if hash(source.text) != digest:
                message = _("{file!r} has changed since it was read. Make the report again.")
                raise InputError(message.format(file=source.name))
            return source

        return again

    def place(self, line: int) -> str:
        return (_("row {n}") if self.sheet else _("line {n}")).format(n=line)

    @property
    def notes(self) -> list[str]:
        """No detector is sure of a short file, so the reader is shown a word to judge by."""
        if not self.encoding or codecs.lookup(self.encoding).name.startswith(("ascii", "utf")):
            return []
        if not (accent := re.search(rb"[\x80-\xff][A-Za-z\x80-\xff]{0,60}", self.text)):
            return []
        before = re.split(rb"[^A-Za-z]", self.text[max(accent.start() - 20, 0) : accent.start()])
        word = formats.quoted((before[-1] + accent[0]).decode(errors="ignore"))
        note = _(
            "The file was read as {encoding}, which gives words such as {word}. If that is "
            "garbled, save the file as UTF-8, or name its encoding with --encoding."
        )
        return [note.format(encoding=self.encoding, word=word)]

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        """A wrong encoding may be why a column or a label was not found."""
        try:
            yield
        except InputError as error:
            raise InputError(formats.sentences(str(error), *self.notes)) from error.__cause__


def open_source(
    file: str | PathLike[str] | Upload,
    columns: Sequence[str] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    *,
    padded: bool = False,
) -> Source:
    """In a workbook, just one sheet may hold the `columns`. With None, the fullest is taken.

    `padded` keeps the zeros that a workbook shows in front of a number, but is much slower.
    """
    name, content = file if isinstance(file, Upload) else _read(Path(file))
    path = Path(file).absolute() if not isinstance(file, Upload) and Path(file).is_file() else None
    if content.startswith(b"\x1f\x8b"):
        content = _unzipped(name, content)
    refuse_huge(len(content), name)
    if content.startswith(b"PK\x03\x04"):
        text, title, others = workbooks.as_text(name, content, columns, sheet, refuse_huge, padded)
        return Source(name, text, sheet=title, other_sheets=others, path=path)
    if sheet is not None:
        raise InputError(_("{file!r} is not a workbook, so it has no sheets.").format(file=name))
    if content.startswith(b"PAR1\x15"):
        parquet = arrow.Parquet(name, content, refuse_huge)
        return Source(name, workbooks.as_csv([parquet.names]), parquet=parquet)
    if (encoding := encoding or _likeliest_encoding(content)) is None:
        message = _(
            "{file!r} is not a text file, Parquet or an .xlsx workbook. Save it as one of those."
        )
        raise InputError(message.format(file=name))
    try:
        return Source(name, _as_utf8(content, encoding), encoding, path=path)
    except (LookupError, UnicodeError) as error:
        raise InputError(
            _(
                "{file!r} cannot be read as {encoding} ({why}). Name its encoding with --encoding."
            ).format(
                file=name, encoding=formats.label(encoding), why=getattr(error, "reason", error)
            )
        ) from error


def _likeliest_encoding(content: bytes) -> str | None:
    """From the start of the file, and from its first stretches that are not plain ASCII."""
    from bs4 import UnicodeDammit  # which asks cchardet about a file that is not Unicode

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # our own message says what is wrong
    pieces = (found[0] for found in _STRETCH.finditer(content))
    telling = (piece for piece in pieces if not piece.isascii())
    sample = b"".join(chain(islice(pieces, 1), islice(telling, 32)))
    read = UnicodeDammit(
        sample, user_encodings=["ascii", "utf-8"], exclude_encodings=_EXCEL_NEVER_SAVES
    )
    start = (read.unicode_markup or "")[:_PIECE]
    is_binary = len(re.findall(r"[\0-\x08\x0e-\x19]", start)) > 0.03 * len(start)
    return None if is_binary else read.original_encoding or "utf-8"


def _as_utf8(content: bytes, encoding: str) -> bytes:
    """A piece at a time, since the whole as a string could take four times the memory."""
    stream = io.TextIOWrapper(io.BytesIO(content), encoding, newline="")
    pieces = iter(lambda: stream.read(_PIECE), "")
    if codecs.lookup(encoding).name in ("ascii", "utf-8", "utf-8-sig"):
        deque(pieces, maxlen=0)  # only to check it
        return content.removeprefix(codecs.BOM_UTF8)
    text = io.BytesIO()
    text.write(stream.read(1).removeprefix("\ufeff").encode())
    text.writelines(map(str.encode, pieces))
    return text.getvalue()


def _unzipped(name: str, content: bytes) -> bytes:
    # The last four bytes give the size modulo 4 GB, and nothing packs by more than 1,032 to 1.
    if MOST_BYTES < int.from_bytes(content[-4:], "little") < 1032 * len(content):
        message = _("{file!r} is cut short, or unpacks to more than the limit of 2 GB.")
        raise InputError(message.format(file=name))
    stream, unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)), io.BytesIO()
    try:
        while unpacked.write(stream.read(_PIECE)):
            refuse_huge(unpacked.tell(), name)
    except (OSError, EOFError, zlib.error) as error:
        message = _("{file!r} is damaged or cut short ({why}). Save or download it again.")
        raise InputError(message.format(file=name, why=error)) from error
    return unpacked.getvalue()


def _read(path: Path) -> Upload:
    try:
        refuse_huge(path.stat().st_size, path.name)
        with path.open("rb") as file:
            # A pipe or a device has no size to check beforehand.
            return Upload(path.name, file.read() if path.is_file() else file.read(MOST_BYTES + 1))
    except OSError as error:
        raise InputError(
            _("Cannot read {file!r}: {why}.").format(file=str(path), why=error.strerror)
        ) from error


def refuse_huge(size: int, name: str) -> None:
    if size > MOST_BYTES:
        raise InputError(
            _(
                "{file!r} holds more than the limit of 2 GB. Group its rows in SQL or Spark, and "
                "name the column of counts with --count."
            ).format(file=name)
        )
