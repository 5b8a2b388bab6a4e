"""What a report may write over: only its own kind of file, and never the input."""

import os
from pathlib import Path

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.report.forms import mistakes

_PAGES = (".html", ".htm")


def check_for_page(page: Path, source: Path | None) -> None:
    real = _followed(page, source)
    if real and (real.is_dir() or real.is_symlink() or real.suffix.lower() not in _PAGES):
        message = _("{path!r} exists and is not a page, so it will not be replaced.")
        raise InputError(message.format(path=str(page)))
    if page.suffix.lower() not in ("", *_PAGES):
        raise InputError(
            _("The page is HTML, so name it as in page.html. For a PDF, print it from a browser.")
        )


def check_for_mistakes(path: Path, source: Path | None) -> None:
    real = _followed(path, source)
    if real and not (real.is_file() and mistakes.is_a_list(real)):
        message = _("{path!r} exists and is not a list of mistakes, so it will not be replaced.")
        raise InputError(message.format(path=str(path)))
    if path.suffix.lower() != ".csv":
        raise InputError(_("The list of mistakes is CSV, so name it as in mistakes.csv."))


def _followed(path: Path, source: Path | None) -> Path | None:
    """What would be replaced, if anything. A link is followed."""
    if path.exists() and source and source.exists() and path.samefile(source):
        message = _("{path!r} would replace the input file. Give it another name.")
        raise InputError(message.format(path=str(path)))
    if not path.parent.is_dir():
        raise InputError(
            _("There is no folder {path!r} to write in.").format(path=str(path.parent))
        )
    return Path(os.path.realpath(path)) if path.exists() or path.is_symlink() else None
