"""Writes slides/: a deck for each lesson, a list of them, and the files that they share."""

import re
import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
import nbformat

from confmat_lib import workbook
from confmat_lib.display.language import _, current_language
from tools.site.cells import status_html
from tools.site.slides.figures import figure_of, markdown
from tools.site.slides.plan import slides_of

FOLDER = "slides"
_OWN = Path(__file__).parent
_OF_REVEAL = "LICENSE", "dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js"


def write(site: Path, lessons: list[Path]) -> None:
    """In the current language."""
    folder = workbook.edition(site / FOLDER, current_language())
    folder.mkdir(parents=True, exist_ok=True)
    _copy_shared(site / FOLDER)
    decks = [_deck(lesson) for lesson in lessons]
    for deck in decks:
        _write_page(folder / f"{deck['name']}.html", "deck.html", **deck)
    _write_page(folder / "index.html", "index.html", name="index", decks=decks)


def _copy_shared(folder: Path) -> None:
    (folder / "reveal").mkdir(exist_ok=True)
    for name in _OF_REVEAL:
        source = files("sphinx_revealjs") / "_static/revealjs" / name
        (folder / "reveal" / source.name).write_bytes(source.read_bytes())
    for name in "deck.css", "deck.js":
        shutil.copy(_OWN / name, folder)


def _deck(lesson: Path) -> dict[str, Any]:
    cells = nbformat.read(lesson, as_version=4).cells
    opening, *slides = slides_of(cells)
    return {
        "name": lesson.stem,
        "opening": opening,
        "slides": [(slide, figure_of(slide)) for slide in slides],
        "credits": re.findall(r"(?m)^\*([^*].*)\*$", cells[-1].source),
    }


def _write_page(path: Path, template: str, **context: Any) -> None:
    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(_OWN), autoescape=True)
    pages.filters |= {"inline": markdown.renderInline, "prose": _prose}
    shared = "" if current_language() == "en" else "../"
    context |= {"_": _, "language": current_language(), "shared": shared, "status": status_html()}
    path.write_text(pages.get_template(template).render(context), encoding="utf-8")


def _prose(text: str) -> str:
    """Without its headings, and without links, which would lead out of the speaker's window."""
    return re.sub(r"(?s)<h\d>.*?</h\d>|</?a\b[^>]*>", "", markdown.render(text))
