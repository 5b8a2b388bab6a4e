"""The explorer for lesson 09, your own model."""

from typing import Any

from confmat_lib.explore.engine import explorer


@explorer()
def own_file() -> Any:
    """Your own CSV, .xlsx or Parquet file of predictions. A simulated one is loaded until then."""
    # This one is a widget of its own, and needs a kernel with pandas.
    from confmat_lib.course.lesson09.upload import FileExplorer

    return FileExplorer()
