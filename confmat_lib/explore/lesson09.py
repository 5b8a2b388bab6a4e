"""The explorer for lesson 09, your own model."""

from typing import Any


def own_file() -> Any:
    """Your own CSV, TSV or .xlsx file of predictions. A simulated one is loaded until then."""
    # It needs pandas, which would delay the first picture of every other lesson.
    from confmat_lib.explore.upload import FileExplorer

    return FileExplorer()
