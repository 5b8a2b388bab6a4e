"""A Chinese lesson, from the English one and its catalogue."""

from pathlib import Path
from typing import Any

import nbformat

from tools.site.slides import plan
from tools.translation import catalogues, cells

_SWITCH = 'cl.set_language("zh")  # 让表格、图和练习都用中文显示'


def in_chinese(lesson: Path) -> Any:
    """The same cells, not yet run, with one more after the imports."""
    catalogue = catalogues.sound(catalogues.path_for(lesson))

    def translate(piece: str, context: str | None) -> str:
        message = catalogue.get(piece, context)
        return str(message.string) if message else piece

    notebook: Any = nbformat.read(lesson, as_version=4)
    sources = list(cells.translated(notebook.cells, translate))
    for cell, source in zip(notebook.cells, sources, strict=True):
        cell.source = source
        if plan.KEY in cell.metadata:
            cell.metadata[plan.KEY] = cells.translated_slides(cell, translate)
    imports = next(i for i, cell in enumerate(notebook.cells) if cell.cell_type == "code")
    switch = nbformat.v4.new_code_cell(_SWITCH, id="language")
    notebook.cells.insert(imports + 1, switch)
    return notebook
