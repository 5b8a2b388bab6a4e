"""Gives a lesson's kernel the lesson's first imports, so that any card or explorer runs alone."""

import json
import re
from pathlib import Path
from typing import Any

from confmat_lib.display.language import LANGUAGES

_IMPORTS = re.compile(r"^from confmat_lib import .*\b(explore|practice)\b", re.MULTILINE)


def settings_for(path: Path) -> dict[str, str]:
    """For the environment of this notebook's kernel. None of the notebook's own code is run."""
    try:
        notebook = json.loads(path.read_bytes()) if path.suffix == ".ipynb" else {}
        if not any(_IMPORTS.search(source) for source in _code(notebook)):
            return {}
    except (OSError, ValueError, LookupError, TypeError):
        return {}
    startup = Path(__file__).with_name("startup.py")
    return {"PYTHONSTARTUP": str(startup), "CONFMAT_LESSON_LANGUAGE": language_of(notebook)}


def language_of(notebook: Any) -> str:
    calls = (re.match(r'cl\.set_language\("(\w+)"\)', source) for source in _code(notebook))
    return next((call[1] for call in calls if call and call[1] in LANGUAGES), "en")


def source_of(cell: Any) -> str:
    return "".join(cell["source"])


def _code(notebook: Any) -> list[str]:
    return [source_of(cell) for cell in notebook["cells"] if cell["cell_type"] == "code"]
