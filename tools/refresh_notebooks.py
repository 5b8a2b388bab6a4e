"""Run lessons and store their outputs in the form that is committed.

python tools/refresh_notebooks.py [NOTEBOOK ...]
"""

import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    notebook: Any = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, store_widget_state=False).execute()
    notebook.metadata = nbformat.from_dict(_METADATA)
    for cell in notebook.cells:
        _join_prints(cell.get("outputs", []))
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise SystemExit(f"{path.name}, cell {cell.id}, printed a warning:\n{output.text}")
            # With no widget state beside it, this would show as an error instead of the picture.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    nbformat.write(notebook, path)


def _join_prints(outputs: list[Any]) -> None:
    """Where printed text is split depends on timing, and would change from run to run."""
    for index in reversed(range(1, len(outputs))):
        if outputs[index - 1].get("name") == outputs[index].get("name") == "stdout":
            outputs[index - 1].text += outputs.pop(index).text


if __name__ == "__main__":
    lessons = sorted(Path(__file__).parents[1].glob("notebooks/*.ipynb"))
    for lesson in [*map(Path, sys.argv[1:])] or lessons:
        refresh(lesson)
        print("refreshed", lesson.name)
