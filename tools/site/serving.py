"""A built site on this machine's loopback address, for the tests and the benchmark."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread
from typing import Any

ALL_LIVE = "!document.querySelector(':is(.confmat-cell, form.confmat):not([data-live])')"


class Server(ThreadingHTTPServer):
    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.sent: list[Path] = []  # a shared worker's requests are hidden from the page
        self.lets_python_load = Event()
        self.lets_python_load.set()


class _Handler(SimpleHTTPRequestHandler):
    server: Server

    def copyfile(self, source: Any, outputfile: Any) -> None:
        if self.path.endswith(".wasm"):
            self.server.lets_python_load.wait()
        self.server.sent.append(Path(self.translate_path(self.path)))
        super().copyfile(source, outputfile)

    def log_message(self, *_arguments: Any) -> None:
        pass


@contextmanager
def served(folder: Path) -> Iterator[Server]:
    with Server(folder) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield server
        finally:
            server.lets_python_load.set()
            server.shutdown()
