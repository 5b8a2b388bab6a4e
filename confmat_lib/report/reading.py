"""The first stage: from a file or a DataFrame to cases, and where they came from."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.source import Source, Upload, open_source

File = str | PathLike[str] | Upload


@dataclass(frozen=True)
class Origin:
    """Where the cases came from. The path is kept only so that `save` cannot replace the file."""

    name: str = ""
    encoding: str = ""
    sheet: str = ""
    path: Path | None = None


@contextmanager
def opened(
    file: File, columns: Sequence[str], sheet: str | None, encoding: str | None
) -> Iterator[tuple[Source, Origin]]:
    if not isinstance(file, str | PathLike | Upload):
        raise InputError(
            _("Pass a file's path or a pandas DataFrame, not {kind}.").format(
                kind=type(file).__name__
            )
        )
    source = open_source(file, columns, sheet, encoding)
    path = None if isinstance(file, Upload) else Path(file).absolute()
    try:
        yield source, Origin(source.name, source.encoding, source.sheet, path)
    except InputError as error:
        guessed = (
            source.encoding
            and not encoding
            and not source.encoding.lower().startswith(("ascii", "utf"))
        )
        if not guessed or str(error).isascii():
            raise
        hint = _(
            "The file was read as {encoding}. If its text looks garbled, name the right one with "
            "--encoding."
        )
        raise InputError(f"{error} {hint.format(encoding=source.encoding)}") from None
