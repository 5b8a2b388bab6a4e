"""Real JupyterLab, started by `confmat lab`, in a Chromium that can reach only this machine."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import sync_playwright

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},  # keeps every cell in the page
}


class Lab:
    def __init__(self, page, server, folder):
        self.page, self.server, self.folder = page, server, folder

    def open(self, name):
        self.page.goto(f"{self.server['url']}lab/tree/{name}?reset&token={self.server['token']}")
        self.wait_for_kernel()

    def wait_for_kernel(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'")

    def command(self, name, **arguments):
        self.page.evaluate(
            "([name, args]) => jupyterapp.commands.execute(name, args).then(() => 0)",
            [name, arguments],
        )

    def run(self, name, code=None):
        if code:
            cells = [nbformat.v4.new_code_cell(source) for source in code]
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            nbformat.write(
                nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / name
            )
        self.open(name)
        self.command("notebook:run-all-cells")

    def stop_kernels(self):
        self.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")

    def screenshot(self, name):
        """Kept for a person to look at, if SCREENSHOTS names a folder."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    for name, values in SETTINGS.items():
        path = home / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    places = {"JUPYTER_CONFIG_DIR": "config", "JUPYTER_DATA_DIR": "data", "IPYTHONDIR": "ipython"}
    environment = {**os.environ, **{name: str(home / place) for name, place in places.items()}}
    command = [Path(sys.executable).with_name("confmat"), "lab", "--no-browser"]
    command += ["--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"]
    with (home / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=home, env=environment, stdout=log, stderr=log)
    try:
        for _ in range(300):
            if "is running at" in (home / "log").read_text() or process.poll() is not None:
                break
            time.sleep(0.2)
        running = list(home.glob("data/runtime/jpserver-*.json"))
        assert running, (home / "log").read_text()
        yield json.loads(running[0].read_text())
    finally:
        process.terminate()
        process.wait(30)


@pytest.fixture(scope="session")
def chromium():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "Install Chromium, or give its path in CHROMIUM."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


@pytest.fixture
def lab(server, chromium):
    context = chromium.new_context(viewport={"width": 1280, "height": 720})
    context.set_default_timeout(90_000)
    lab = Lab(context.new_page(), server, Path(server["root_dir"]))
    yield lab
    lab.stop_kernels()
    context.close()
