"""A button that brings a file from the reader's computer to the kernel."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.source import Upload, refuse_huge


class FilePicker(anywidget.AnyWidget):
    """The file comes in pieces, because Colab drops a message of 1 MB, and Jupyter one of 10 MB.

    It is never part of the widget's state, which may be saved inside the notebook.
    """

    _esm = Path(__file__).with_suffix(".js").read_text("utf-8")
    label = traitlets.Unicode().tag(sync=True)
    accept = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, arrived: Callable[[Upload], None], failed: Callable[[str], None], **traits: Any
    ) -> None:
        super().__init__(**traits)
        self._arrived, self._failed = arrived, failed
        self._pieces: list[bytes] = []
        self.on_msg(lambda _widget, about, buffers: self.take(about, b"".join(buffers)))

    def take(self, about: dict[str, Any], piece: bytes) -> None:
        """Each piece is answered, and the page sends the next only if it is wanted."""
        name, size, start = about["name"], about["size"], about["start"]
        try:
            if why := about.get("unreadable"):
                raise InputError(_("Cannot read {file!r}: {why}.").format(file=name, why=why))
            refuse_huge(size, name)
        except InputError as error:
            self._end()
            self._failed(str(error))
            return
        self._pieces = [*self._pieces, piece] if start else [piece]
        if start + len(piece) < size:
            self.send({"wanted": True})
        else:
            content = b"".join(self._pieces)
            self._end()
            self._arrived(Upload(name, content))

    def _end(self) -> None:
        """Before any result is shown, so that the button is by then free for the next file."""
        self._pieces = []
        self.send({"wanted": False})
