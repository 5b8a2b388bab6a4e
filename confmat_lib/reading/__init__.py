"""From a user's CSV, TSV, workbook or DataFrame to columns of text and of numbers."""

from confmat_lib.reading.columns import Columns, preview, read_columns, read_grid
from confmat_lib.reading.source import Source, Upload, open_source

__all__ = ["Columns", "Source", "Upload", "open_source", "preview", "read_columns", "read_grid"]
