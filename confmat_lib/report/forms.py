"""A finished report in its four forms: text, a notebook display, JSON and a page."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.notes import Literally, Note
from confmat_lib.display.tables import Table
from confmat_lib.errors import InputError
from confmat_lib.files import write_whole
from confmat_lib.report import conclusion, data, tables
from confmat_lib.report.cases import Cases
from confmat_lib.report.cautions import cautions
from confmat_lib.report.comparing import Comparison
from confmat_lib.report.findings import Model
from confmat_lib.report.phrases import quoted
from confmat_lib.report.request import Request

_HEADLINE_METRICS = ("auc", "recall", "precision", "f1", "accuracy", "macro_f1", "cost")


@dataclass(frozen=True)
class Origin:
    """Where the cases came from. The path is kept only so that `save` cannot replace the file."""

    name: str = ""
    encoding: str = ""
    sheet: str = ""
    path: Path | None = None


@dataclass(frozen=True, repr=False)
class Report:
    """Displays as a short summary. `save` writes the page, and `to_dict` gives the numbers."""

    request: Request
    origin: Origin
    cases: Cases
    models: list[Model]
    comparison: Comparison

    @cached_property
    def conclusion(self) -> list[str]:
        return conclusion.conclusion(self.request, self.models, self.comparison)

    @cached_property
    def cautions(self) -> list[str]:
        return cautions(self.cases, self.request, self.models)

    @property
    def title(self) -> str:
        name = self.origin.name
        return (
            _("Classifier report on {file}").format(file=formats.label(name))
            if name
            else _("Classifier report")
        )

    @property
    def about(self) -> str:
        text = _("{n} cases in {k} classes.")
        if self.cases.binary:
            text = _("{n} cases, with {positive} as the positive class.")
        if self.origin.sheet:
            text = formats.sentences(text, _("Sheet {sheet}."))
        elif self.origin.encoding not in ("", "ascii"):
            text = formats.sentences(text, _("Read as {encoding}."))
        return text.format(
            n=formats.count(self.cases.size()),
            k=len(self.cases.classes),
            positive=quoted(self.cases.classes[-1]),
            sheet=quoted(self.origin.sheet),
            encoding=self.origin.encoding,
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "models": {model.name: data.model_data(model, self.request) for model in self.models},
            "comparison": data.comparison_data(self.comparison),
            "positive": self.cases.classes[1] if self.cases.binary else None,
            "merged": dict(self.cases.merged),
            "encoding": self.origin.encoding or None,
            "conclusion": self.conclusion,
        }

    def to_html(self) -> str:
        from confmat_lib.report.page import page  # which loads matplotlib

        return page(self)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page. An existing page is replaced only once the new one is complete."""
        check_destination(Path(path), self.origin.path)
        write_whole(Path(path).resolve(), self.to_html().encode())

    def _summary(self) -> list[str | Table]:
        leader = self.comparison.leader
        small = self.cases.binary or len(self.cases.classes) <= 8
        matrix = tables.matrix(leader) if small else None
        shown = [matrix, tables.metrics(self.models, _HEADLINE_METRICS)]
        return [self.about, *self.cautions, *self.conclusion, *filter(None, shown)]

    def _repr_html_(self) -> str:
        blocks = [
            Literally(block) if isinstance(block, str) else block for block in self._summary()
        ]
        return Note(self.title, blocks)._repr_html_()

    def __repr__(self) -> str:
        lines = [self.title]
        for block in self._summary():
            if isinstance(block, str):
                lines.append("- " + "\n  ".join(formats.wrapped(block, 98)))
            else:
                lines.append(f"\n{block!r}")
        return "\n".join(lines)


def check_destination(page: Path, source: Path | None) -> None:
    if page.exists() and source and source.exists() and page.samefile(source):
        raise InputError(_("The page would replace the input file. Give it another name."))
    if page.exists() and (page.is_dir() or page.suffix.lower() not in (".html", ".htm")):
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
