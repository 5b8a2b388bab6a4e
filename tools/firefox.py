"""A stock Firefox, which Playwright cannot drive, through WebDriver BiDi.

`Tab` has the few methods of Playwright's `Page` that the site's journey uses.
"""

import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import websocket

_KEYS = {"Enter": "\ue006", "End": "\ue010", "Home": "\ue011"}
_STROKE = "Down", "Up"
_PATIENCE = 120  # seconds


class Tab:
    def __init__(self, socket: websocket.WebSocket) -> None:
        self._socket, self._ids = socket, count()
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def goto(self, address: str) -> None:
        self._send("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def evaluate(self, expression: str) -> Any:
        return self._evaluated(expression).get("value")

    def wait_for_function(self, expression: str) -> None:
        deadline = time.monotonic() + _PATIENCE
        while not self.evaluate(f"Boolean({expression})"):
            if time.monotonic() > deadline:
                raise TimeoutError(expression)
            time.sleep(0.1)

    def click(self, selector: str) -> None:
        self.evaluate(f"{_first(selector)}.scrollIntoView({{block:'center', behavior:'instant'}})")
        origin = {"type": "element", "element": self._evaluated(_first(selector))}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        self._act("pointer", [move, *({"type": f"pointer{w}", "button": 0} for w in _STROKE)])

    def press(self, selector: str, key: str) -> None:
        self.type(selector, _KEYS[key])

    def type(self, selector: str, text: str) -> None:
        self.evaluate(f"{_first(selector)}.focus()")
        keys = text.replace("\n", _KEYS["Enter"])
        self._act("key", [{"type": f"key{way}", "value": key} for key in keys for way in _STROKE])

    def _evaluated(self, expression: str) -> Any:
        options = {"target": {"context": self._tab}, "awaitPromise": True}
        return self._send("script.evaluate", expression=expression, **options)["result"]

    def _act(self, device: str, actions: list[Any]) -> None:
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._tab, actions=[source])

    def _send(self, method: str, **params: Any) -> Any:
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv())
        if reply["type"] == "error" or reply["result"].get("type") == "exception":
            raise RuntimeError(reply)
        return reply["result"]


def _first(selector: str) -> str:
    return f"document.querySelector({json.dumps(selector)})"


@contextmanager
def firefox() -> Iterator[Tab]:
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        raise RuntimeError("Install Firefox, as with: apt-get install firefox-esr")
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            notice, deadline = Path(profile, "WebDriverBiDiServer.json"), time.time() + _PATIENCE
            while not (notice.exists() and notice.stat().st_size) and time.time() < deadline:
                time.sleep(0.2)
            address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(notice.read_bytes()))
            socket = websocket.create_connection(address, _PATIENCE, suppress_origin=True)
            with closing(socket):
                yield Tab(socket)
        finally:
            process.terminate()
            process.wait(30)
