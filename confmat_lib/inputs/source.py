"""Any file that we read, turned into delimited text in UTF-8."""

import codecs
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs import workbooks

MOST_BYTES = 2 * 1024**3
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_EXCEL_SAVES = [*(f"cp{n}" for n in (874, 932, 949, *range(1250, 1259))), "big5", "gb18030"]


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
) -> Source:
    """In a workbook, just one sheet may hold the `columns`. With None, the fullest is taken."""
    name, content = file if isinstance(file, Upload) else _read(Path(file))
    _refuse_huge(len(content), name)
    if content.startswith(b"PK\x03\x04"):
        text, title, others = workbooks.as_text(name, content, columns, sheet, _refuse_huge)
        return Source(name, text, sheet=title, other_sheets=others)
    if sheet is not None:
        raise InputError(_("{file!r} is not a workbook, so it has no sheets.").format(file=name))
    if encoding is None:
        import chardet

        encoding = chardet.detect(
            content, max_bytes=len(content) or 1, include_encodings=_UNICODE + _EXCEL_SAVES
        )["encoding"]
    if encoding is None:
        raise InputError(
            _("{file!r} is not a text file or an .xlsx workbook. Save it as CSV or .xlsx.").format(
                file=name
            )
        )
    try:
        text = content.decode(encoding).removeprefix("\ufeff").encode()
    except (LookupError, UnicodeError) as error:
        raise InputError(
            _(
                "{file!r} cannot be read as {encoding} ({why}). Name its encoding with --encoding."
            ).format(file=name, encoding=formats.label(encoding), why=error)
        ) from error
    return Source(name, text, encoding)


def _read(path: Path) -> Upload:
    try:
        _refuse_huge(path.stat().st_size, path.name)
        with path.open("rb") as file:
            # A pipe or a device has no size to check beforehand.
            return Upload(path.name, file.read() if path.is_file() else file.read(MOST_BYTES + 1))
    except OSError as error:
        raise InputError(
            _("Cannot read {file!r}: {why}.").format(file=str(path), why=error.strerror)
        ) from error


def _refuse_huge(size: int, name: str) -> None:
    if size > MOST_BYTES:
        raise InputError(
            _(
                "{file!r} holds more than the limit of 2 GB. Group its rows in SQL or Spark, and "
                "name the column of counts with --count."
            ).format(file=name)
        )
