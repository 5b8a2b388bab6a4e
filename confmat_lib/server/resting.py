"""Turns a notebook's cards and explorers into stills, because a saved widget does not last."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat

from confmat_lib.display.language import current_language, set_language
from confmat_lib.errors import InputError
from confmat_lib.explore.engine.live import wake
from confmat_lib.memory.kernel import MARK, WIDGET
from confmat_lib.memory.record import Record
from confmat_lib.practice.opening import again
from confmat_lib.server.waking import language_of, source_of

_NOTE = "confmat_note"


def rest(notebook: Any, folder: Path) -> None:
    record, language = Record.beside(folder), language_of(notebook)
    had_widgets, before = _has_widgets(notebook), current_language()
    try:
        for cell in notebook["cells"]:
            if any(_is_ours(output, cell) for output in cell.get("outputs", ())):
                cell["outputs"] = [
                    still
                    for output in cell["outputs"]
                    if _NOTE not in output.get("metadata", {})
                    for still in (
                        _stills(output, record, language) if _is_ours(output, cell) else [output]
                    )
                ]
    finally:
        set_language(before)
    if had_widgets and not _has_widgets(notebook):
        notebook["metadata"].pop("widgets", None)


def _is_ours(output: Any, cell: Any) -> bool:
    """The first release's explorers have no mark."""
    if MARK in output.get("metadata", {}):
        return True
    data = output.get("data", {})
    is_explorer = re.fullmatch(r"explore\.\w+\(.*\)", source_of(cell).strip().rpartition("\n")[2])
    return (
        bool(is_explorer)
        and "image/png" in data
        and "alt" in output["metadata"].get("image/png", {})
    )


def _stills(output: Any, record: Record, language: str) -> list[Any]:
    output["data"].pop(WIDGET, None)
    mark = output["metadata"].get(MARK, {})
    with suppress(InputError):  # from a later version, it stays as it was saved
        set_language(mark.get("language", language))
        _bring_up_to_date(output, mark, record)
    if "card" in mark:
        return [output]
    data = {"text/plain": wake(), "text/html": f"<i>{wake()}</i>"}
    return [nbformat.v4.new_output("display_data", data, metadata={_NOTE: True}), output]


def _bring_up_to_date(output: Any, mark: dict[str, Any], record: Record) -> None:
    """A card that shows someone else's work, as in a lesson that was handed in, is left alone."""
    if "card" in mark and (entries := record.entries()):
        began = entries[0].at.isoformat()
        if mark.get("record", began) == began and (card := again(mark, record)):
            output["data"].update(card.fallback())
            mark["record"] = began


def _has_widgets(notebook: Any) -> bool:
    outputs = (output for cell in notebook["cells"] for output in cell.get("outputs", ()))
    return any(WIDGET in output.get("data", {}) for output in outputs)
