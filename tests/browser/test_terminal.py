import re

import nbformat
import pytest

from confmat_lib import workbook
from confmat_lib.display.language import LANGUAGES
from tools import browser


@pytest.mark.parametrize("language", LANGUAGES)
def test_lesson_nines_command_works_in_a_new_terminal(tmp_path, chromium, monkeypatch, language):
    monkeypatch.setenv("PATH", "/usr/bin:/bin")  # as after `make lab`, with no environment active
    (lesson,) = [path for path in workbook.lessons(language) if path.name.startswith("09")]
    prose = "\n".join(cell.source for cell in nbformat.read(lesson, 4).cells)
    export = re.search(r"`(payments\.to_csv.*?)`", prose)[1]
    command = re.search(r"```text\n(confmat report .*)", prose)[1]
    with (
        browser.server_in(tmp_path, "--lang", language) as server,
        browser.lab_in(chromium, server) as lab,
    ):
        own = workbook.edition(lab.folder, language)
        load = "from confmat_lib import datasets\npayments = datasets.simulated_export()"
        lab.run((own / "export.ipynb").relative_to(lab.folder).as_posix(), [load, export])
        wait_for(lab, own / "payments.csv")
        lab.wait_for_kernel()
        lab.page.get_by_role("menuitem", name="File", exact=True).click()
        for item in "New", "Terminal":
            lab.page.locator(".lm-Menu").get_by_text(item, exact=True).click()
        lab.page.wait_for_function(
            "jupyterapp.shell.currentWidget.content.session?.connectionStatus === 'connected'"
        )
        lab.page.locator(".xterm-screen").click()
        lab.page.keyboard.type(f"{command}\n")
        try:
            wait_for(lab, own / "report.html")
        finally:
            lab.screenshot(f"terminal-{language}")


def wait_for(lab, path):
    for _ in range(240):
        if path.exists():
            return
        lab.page.wait_for_timeout(250)
    pytest.fail(f"{path.name} did not appear beside the lesson.")
