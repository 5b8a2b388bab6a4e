"""One returned file: whose homework it is, and its answers."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.homework.answers import Answer, Cell, answers_in, written_in
from confmat_lib.homework.notebook import CODE_IN_METADATA, CODE_IN_TEXT

_MOST_BYTES, _MOST_CODE = 50_000_000, 50_000


@dataclass(frozen=True)
class Submission:
    saved: int  # in seconds
    code: str
    answers: dict[int, Answer]
    reordered: bool
    written: dict[int, str]


def read_submission(path: Path, questions: int) -> Submission:
    """Outputs are never looked at, since a student can edit them."""
    if path.suffix.lower() == ".zip":
        raise InputError(_("it is a zip file, so unpack it here"))
    facts = path.stat()
    is_named_one = path.suffix.lower() == ".ipynb"
    unreadable = InputError(
        _("it is damaged, or is not a notebook") if is_named_one else _("it is not a notebook")
    )
    if not path.is_file():
        raise unreadable
    if facts.st_size > _MOST_BYTES:
        raise InputError(_("it is over the limit of 50 MB"))
    try:
        stored = json.loads(path.read_bytes())
        cells = [
            Cell(str(dict(cell).get("id")), cell["cell_type"] == "code", "".join(cell["source"]))
            for cell in stored["cells"]
        ]
        code = dict(stored.get("metadata", {})).get(CODE_IN_METADATA)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise unreadable from None
    # Text can be long because a picture was pasted into it, and only its start can matter.
    cells = [cell if cell.is_code else cell._replace(source=cell.source[:5000]) for cell in cells]
    if sum(len(cell.source) for cell in cells if cell.is_code) > _MOST_CODE:
        raise InputError(_("it has over 50,000 characters of code"))
    # Some editors drop a notebook's metadata.
    in_text = re.search(CODE_IN_TEXT.format(r"(\w{8})\b"), " ".join(cell.source for cell in cells))
    code = str(code or (in_text and in_text[1]))
    return Submission(int(facts.st_mtime), code, *answers_in(cells, questions), written_in(cells))
