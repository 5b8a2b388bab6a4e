"""Keeps each .po file in step with the English that it translates."""

import io
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import nbformat
from babel.messages import Catalog, extract, mofile, pofile
from jinja2.ext import babel_extract

from confmat_lib import workbook
from confmat_lib.display.language import CATALOGUES
from tools.translation import cells
from tools.translation.faults import fault_in

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "translations/zh"
LIBRARY = FOLDER / "library.po"
COMPILED = CATALOGUES / "zh/LC_MESSAGES/confmat.mo"
_SOURCES: dict[str, Any] = {"confmat_lib/**/*.py": "python", "tools/**/*.py": "python"}
_SOURCES |= {"confmat_lib/**/*.html": babel_extract, "tools/*.html": babel_extract}
_SOURCES |= {"tools/site/slides/*.html": babel_extract}
_FIXED_DATE = datetime(2027, 1, 1, tzinfo=UTC)  # or every run would change every file


def path_for(lesson: Path) -> Path:
    return FOLDER / f"{lesson.stem}.po"


def read(path: Path) -> Catalog:
    if not path.exists():
        return _empty()
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def sound(path: Path) -> Catalog:
    """Only the translations that can be used. English stands in for the rest."""
    catalogue = read(path)
    for message in list(catalogue):
        if message.id and fault_in(message, path):
            catalogue.delete(message.id, message.context)
    return catalogue


def templates() -> Iterator[tuple[Path, Catalog]]:
    """Each catalogue's path, and the English that it should hold."""
    library = _empty()
    for pattern, method in _SOURCES.items():
        for source in sorted(ROOT.glob(pattern)):
            for _line, message, _notes, context in extract.extract_from_file(method, source):
                place = source.relative_to(ROOT).as_posix()
                library.add(message, locations=[(place, 0)], context=context)
    for lesson in workbook.notebooks():
        yield path_for(lesson), _template(lesson)
    yield LIBRARY, library


def problems() -> Iterator[str]:
    """A line for each translation that is missing, stale or unsound, saying where it is used."""
    for path, template in templates():
        catalogue = read(path)
        for wanted in template:
            if wanted.id and (fault := fault_in(catalogue.get(wanted.id, wanted.context), path)):
                place = wanted.locations[0][0].replace("#", ", cell ")
                yield f"{place}: {fault} in {path.name}, for {str(wanted.id)[:70]!r}"


def update() -> None:
    """New English gets an empty entry. Changed English keeps its old translation, marked fuzzy."""
    for path, template in templates():
        catalogue = read(path)
        catalogue.update(template, update_creation_date=False)
        write(path, catalogue)


def write(path: Path, catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}  # Babel takes "5% of" for one
    # Until every entry is filled in, an old translation may still be of use.
    whole = all(message.string for message in catalogue)
    with path.open("wb") as file:
        pofile.write_po(
            file, catalogue, 0, ignore_obsolete=whole, include_previous=True, include_lineno=False
        )


def compiled() -> bytes:
    file = io.BytesIO()
    mofile.write_mo(file, sound(LIBRARY))
    return file.getvalue()


def _empty() -> Catalog:
    return Catalog(
        "zh_Hans",
        project="confmat-workbook",
        header_comment="# Model-translated. docs/chinese.md has the glossary and the rules.",
        creation_date=_FIXED_DATE,
        revision_date=_FIXED_DATE,
        fuzzy=False,
    )


def _template(lesson: Path) -> Catalog:
    template, pieces = _empty(), []

    def note(piece: str, context: str | None) -> str:
        pieces.append((piece, context))
        return piece

    own = nbformat.read(lesson, as_version=4).cells
    for cell, _source in zip(own, cells.translated(own, note), strict=True):
        cells.translated_slides(cell, note)
        for piece, context in pieces:
            template.add(piece, locations=[(f"{lesson.name}#{cell.id}", 0)], context=context)
        pieces.clear()
    return template
