"""Run lessons, store their outputs in the form that is committed, and rebuild their translations.

python -m tools.refresh_notebooks [NOTEBOOK ...]
"""

import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from confmat_lib import workbook
from tools import cheat_sheet
from tools.translation import catalogues, edition

_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(notebook: Any, path: Path) -> None:
    NotebookClient(notebook, record_timing=False, store_widget_state=False).execute()
    notebook.metadata = nbformat.from_dict(_METADATA)
    for cell in notebook.cells:
        _join_prints(cell.get("outputs", []))
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise SystemExit(f"{path.name}, cell {cell.id}, printed a warning:\n{output.text}")
            if "image/png" in output.get("data", {}):
                look = output.metadata.setdefault("image/png", {})
                look.setdefault("alt", output.data["text/plain"].strip("[]"))
            # With no widget state beside it, this would show as an error instead of the picture.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    nbformat.write(notebook, path)
    print("refreshed", path.relative_to(catalogues.ROOT), flush=True)


def _join_prints(outputs: list[Any]) -> None:
    """Where printed text is split depends on timing, and would change from run to run."""
    for index in reversed(range(1, len(outputs))):
        if outputs[index - 1].get("name") == outputs[index].get("name") == "stdout":
            outputs[index - 1].text += outputs.pop(index).text


def main(lessons: list[Path]) -> None:
    for lesson in lessons:
        refresh(nbformat.read(lesson, as_version=4), lesson)
    catalogues.update()
    catalogues.COMPILED.write_bytes(catalogues.compiled())
    for path, page in cheat_sheet.pages():
        path.write_text(page, encoding="utf-8", newline="\n")
    for lesson in lessons:
        refresh(edition.in_chinese(lesson), workbook.edition(lesson.parent, "zh") / lesson.name)
    if problems := list(catalogues.problems()):
        print("", *problems, sep="\n")
        print("Done. English stands in for those until they are filled in, in translations/zh.")


if __name__ == "__main__":
    main([Path(name).resolve() for name in sys.argv[1:]] or workbook.notebooks())
