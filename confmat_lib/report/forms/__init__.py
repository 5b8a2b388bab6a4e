"""The last stage: a report as a summary, as JSON or as a page."""

import os
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.files import write_whole
from confmat_lib.report.forms import data, summary
from confmat_lib.report.words import Words


@dataclass(frozen=True, repr=False)
class Report(Words):
    """Displays as a short summary. `save` writes the page, and `to_dict` gives the numbers."""

    def to_dict(self) -> dict[str, Any]:
        return data.as_data(self)

    def to_html(self) -> str:
        from confmat_lib.report.forms.page import page  # which loads matplotlib

        return page(self)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page. An existing page is replaced only once the new one is complete."""
        check_destination(Path(path), self.origin.path)
        write_whole(Path(path).resolve(), self.to_html().encode())

    def _repr_html_(self) -> str:
        return summary.as_html(self)

    def __repr__(self) -> str:
        return summary.as_text(self)


def check_destination(page: Path, source: Path | None) -> None:
    if page.exists() and source and source.exists() and page.samefile(source):
        raise InputError(_("The page would replace the input file. Give it another name."))
    real = Path(os.path.realpath(page))  # a link is followed, so what it leads to is what counts
    there = real.exists() or page.is_symlink()
    if there and (
        real.is_dir() or real.is_symlink() or real.suffix.lower() not in (".html", ".htm")
    ):
        raise InputError(
            _("{path!r} exists and is not a page, so it will not be replaced.").format(
                path=str(page)
            )
        )
    if page.suffix.lower() not in ("", ".html", ".htm"):
        raise InputError(
            _("The page is HTML, so name it as in page.html. For a PDF, print it from a browser.")
        )
    if not page.parent.is_dir():
        raise InputError(
            _("There is no folder {path!r} to put the page in.").format(path=str(page.parent))
        )
