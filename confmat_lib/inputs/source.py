"""Any file that we read, turned into delimited text in UTF-8."""

import csv
import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.header import SEARCHED_ROWS, find_header

MOST_BYTES = 2 * 1024**3
# What Excel saves. With more candidates, a few accented letters are more often misread.
_ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",
    "cp1252",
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

    def place(self, line: int) -> str:
        return (_("row {n}") if self.sheet else _("line {n}")).format(n=line)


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
        return _from_workbook(name, content, columns, sheet)
    if sheet is not None:
        raise InputError(_("{file!r} is not a workbook, so it has no sheets.").format(file=name))
    if encoding is None:
        import chardet

        found = chardet.detect(content, max_bytes=len(content) or 1, include_encodings=_ENCODINGS)
        encoding = found["encoding"]
        # A few Chinese labels are too little to go on, and are also valid as accented letters.
        if encoding == "Windows-1252" and "\ufffd" not in content.decode("gb2312", "replace"):
            raise InputError(
                _(
                    "{file!r} could be in either of two encodings. Add --encoding gbk if it holds "
                    "Chinese, or else --encoding cp1252."
                ).format(file=name)
            )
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


def _from_workbook(
    name: str, content: bytes, columns: Sequence[str] | None, wanted: str | None
) -> Source:
    import warnings

    from openpyxl import load_workbook

    try:
        _refuse_huge(
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()), name
        )
        with warnings.catch_warnings(action="ignore"):  # about styles and charts, which we skip
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = {sheet.title: sheet for sheet in book.worksheets}
            heads = {
                title: _as_text(islice(_rows(s), SEARCHED_ROWS)) for title, s in sheets.items()
            }
            filled = {title: head for title, head in heads.items() if head.strip(b',"\r\n')}
            title = _choose_sheet(filled or heads, columns, wanted)
            text = _as_text(_rows(sheets[title]))
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise
        message = _(
            "{file!r} is damaged, or is not an .xlsx workbook. Save it again as CSV or .xlsx."
        )
        raise InputError(message.format(file=name)) from error
    return Source(
        name, text, sheet=title, other_sheets=[other for other in filled if other != title]
    )


def _choose_sheet(
    heads: dict[str, bytes], columns: Sequence[str] | None, wanted: str | None
) -> str:
    if wanted is not None:
        fitting = [
            title for title in heads if title.strip().casefold() == wanted.strip().casefold()
        ]
    elif columns is not None:
        fitting = [title for title, head in heads.items() if columns and find_header(head, columns)]
        fitting = fitting or [*heads]
    else:
        fitting = [max(heads, key=lambda title: heads[title].count(b'","'))]  # the fullest
    if len(fitting) != 1:
        problem = _("Choose one of the workbook's sheets with --sheet: {sheets}.")
        if columns:
            problem = _(
                "Check the columns' names, and choose one of the sheets with --sheet: {sheets}."
            )
        raise InputError(problem.format(sheets=formats.listing(fitting or heads, most=30)))
    return fitting[0]


def _rows(sheet: Any) -> Iterator[Sequence[object]]:
    sheet.reset_dimensions()  # some programs record them wrongly
    for row in sheet.iter_rows(values_only=True):
        # One line for each row keeps the row numbers in messages right.
        yield [" ".join(cell.splitlines()) if isinstance(cell, str) else cell for cell in row]


def _as_text(rows: Iterator[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode()
