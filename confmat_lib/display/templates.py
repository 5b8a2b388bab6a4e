"""The Jinja settings of every page that is written whole: escaped, and with `_` to translate."""

from pathlib import Path

import jinja2

from confmat_lib.display.language import _


def templates_in(folder: Path) -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(folder)
    pages = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    pages.globals["_"] = _
    return pages
