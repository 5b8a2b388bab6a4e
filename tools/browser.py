"""Real JupyterLab, started by `confmat lab`, in a Chromium that can reach only this machine."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]
# The one change to a learner's settings: the news and the update check would leave this machine.
_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}

# JupyterLab draws a cell only near the screen and guesses the heights of the others, so the page
# shifts after a scroll. This scrolls until the element is drawn and has stopped moving.
_SCROLL = """async (element, block) => {
    for (let frames = 0, still = 0, top; still < 3; frames++) {
        if (frames > 600) throw new Error('It never came to rest on the screen.');
        element.scrollIntoView({block});
        await new Promise(requestAnimationFrame);
        const now = element.getBoundingClientRect().top;
        const drawn = element.checkVisibility({contentVisibilityAuto: true});
        [still, top] = [drawn && Math.abs(now - top) < 1 ? still + 1 : 0, now];
    }
}"""
_SELECT = """async code => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.activeCellIndex = notebook.widgets.findIndex(
        ({model}) => model.type === 'code' && model.sharedModel.source.includes(code));
    await notebook.scrollToCell(notebook.activeCell);
    notebook.activeCell.node.focus();
    return notebook.activeCellIndex;
}"""


def scroll_to(element: Locator, block: str = "center") -> None:
    element.evaluate(_SCROLL, block)


class Lab:
    def __init__(self, page: Page, server: dict[str, Any]) -> None:
        self.page, self.server, self.folder = page, server, Path(server["root_dir"])

    def open(self, name: str) -> None:
        self.page.goto(f"{self.server['url']}lab/tree/{name}?reset&token={self.server['token']}")
        self.wait_for_kernel()

    def wait_for_kernel(self) -> None:
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'")

    def command(self, name: str, **arguments: object) -> None:
        script = "([name, args]) => jupyterapp.commands.execute(name, args).then(() => 0)"
        self.page.evaluate(script, [name, arguments])

    def run(self, name: str, code: Sequence[str] = ()) -> None:
        """Run a lesson, or a new notebook with these cells."""
        if code:
            cells = [nbformat.v4.new_code_cell(source) for source in code]
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            nbformat.write(
                nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / name
            )
        self.open(name)
        self.command("notebook:run-all-cells")

    def cell(self, code: str) -> Locator:
        """Select the first cell that holds this code, and bring it on to the screen."""
        index = self.page.evaluate(_SELECT, code)
        cell = self.page.locator(f".jp-Notebook:visible [data-windowed-list-index='{index}']")
        scroll_to(cell)
        return cell

    @contextmanager
    def in_the_dark(self) -> Iterator[None]:
        self._change_theme("Dark")
        try:
            yield
        finally:
            self._change_theme("Light")  # the setting outlives the window

    def _change_theme(self, name: str) -> None:
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(
            f"body[data-jp-theme-name='JupyterLab {name}']", state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def stop_kernels(self) -> None:
        self.page.evaluate("window.jupyterapp?.serviceManager.sessions.shutdownAll()")

    def screenshot(self, name: str) -> None:
        """Kept for a person to look at, if SCREENSHOTS names a folder."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"))


@contextmanager
def server_in(home: Path, *options: str) -> Iterator[dict[str, Any]]:
    """A server whose work folder and settings are all under `home`."""
    for name, values in _SETTINGS.items():
        path = home / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    places = {"JUPYTER_CONFIG_DIR": "config", "JUPYTER_DATA_DIR": "data", "IPYTHONDIR": "ipython"}
    environment = {**os.environ, **{name: str(home / place) for name, place in places.items()}}
    command = [str(Path(sys.executable).with_name("confmat")), "lab", "--no-browser", *options]
    command += ["--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"]
    # Two servers that start together would both find Jupyter's usual port free.
    with socket.create_server(("127.0.0.1", 0)) as free:
        command.append(f"--port={free.getsockname()[1]}")
    with (home / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=home, env=environment, stdout=log, stderr=log)
    try:
        for _ in range(300):
            if "is running at" in (home / "log").read_text() or process.poll() is not None:
                break
            time.sleep(0.2)
        running = list(home.glob("data/runtime/jpserver-*.json"))
        if not running:
            raise RuntimeError((home / "log").read_text())
        yield json.loads(running[0].read_text())
    finally:
        process.terminate()
        process.wait(30)


@contextmanager
def chromium() -> Iterator[Browser]:
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not program:
        raise RuntimeError("Install Chromium, or give its path in CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_FLAGS)


@contextmanager
def lab_in(browser: Browser, server: dict[str, Any]) -> Iterator[Lab]:
    """A fresh window the size of a small laptop's screen."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.set_default_timeout(90_000)
        lab = Lab(context.new_page(), server)
        yield lab
        lab.stop_kernels()
