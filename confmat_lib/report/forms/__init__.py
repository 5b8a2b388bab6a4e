"""The last stage: a report as a summary, as JSON, as a page or as a list of mistakes."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from confmat_lib.files import write_whole
from confmat_lib.report.forms import data, destinations, mistakes, page, summary
from confmat_lib.report.words import Words


@dataclass(frozen=True, repr=False)
class Report(Words):
    """Displays as a short summary. `save` writes the page, and `to_dict` gives the numbers."""

    def to_dict(self) -> dict[str, Any]:
        return data.as_data(self)

    def to_html(self) -> str:
        return page.page(self)

    def mistakes(self) -> pd.DataFrame:
        """The rows that the leading model gets wrong at its threshold, the most confident first."""
        return mistakes.as_frame(self)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page. An existing page is replaced only once the new one is complete."""
        destinations.check_for_page(Path(path), self.origin.path)
        write_whole(Path(path).resolve(), self.to_html().encode())

    def _repr_html_(self) -> str:
        return summary.as_html(self)

    def __repr__(self) -> str:
        return summary.as_text(self)
