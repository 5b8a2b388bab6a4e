"""Who is running this code: a learner in a notebook, or a script, a test or a build."""

import sys
from functools import cache
from pathlib import Path
from typing import Any

from confmat_lib.display.language import current_language
from confmat_lib.memory.record import Record

MARK = "confmat"  # in the metadata of each output that is ours
WIDGET = "application/vnd.jupyter.widget-view+json"


def shell() -> Any:
    """IPython's, if this is running in one. A script does not have to load it to find out."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


@cache
def record() -> Record:
    # A notebook's page offers to answer `input()`. nbval, nbconvert and nbgrader do not.
    if _request().get("content", {}).get("allow_stdin"):
        # Colab starts a kernel on a disk that is soon wiped, so there `%cd` says where to work.
        in_colab = "google.colab" in sys.modules
        return Record.beside(Path.cwd() if in_colab else Path(shell().starting_dir))
    return Record()


def cell() -> str:
    """A name for the running cell that outlasts the kernel."""
    said = _request().get("metadata", {})
    return str(said.get("cellId") or said.get("colab", {}).get("cell_id") or "code")


def marked(**what: object) -> dict[str, Any]:
    """Metadata from which the server can tell what an output showed."""
    return {MARK: {**what, "language": current_language()}}


def source(*own: Path) -> str:
    """A widget's JavaScript or CSS, after the part that all the widgets share."""
    shared = Path(__file__).with_suffix(own[0].suffix)
    return "".join(path.read_text("utf-8") for path in (shared, *own))


def _request() -> dict[str, Any]:
    return getattr(shell(), "parent_header", None) or {}
