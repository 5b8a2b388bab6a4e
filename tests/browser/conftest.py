from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest

from confmat_lib import workbook
from confmat_lib.display.language import LANGUAGES
from confmat_lib.memory.record import FILE
from tools import browser
from tools.site import book
from tools.site.slides import decks


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with browser.server_in(tmp_path_factory.mktemp("home")) as running:
        workbook.deliver(workbook.notebooks("zh"), Path(running["root_dir"], "zh"))
        yield running


@pytest.fixture(scope="session")
def chromium():
    with browser.chromium() as running:
        yield running


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    book.build(folder := tmp_path_factory.mktemp("site"))
    return folder


@pytest.fixture(scope="session")
def small_site(tmp_path_factory):
    """In English, with only the first lesson whole. The others keep a title, so links hold."""
    whole, first = book.for_the_site, workbook.lessons()[0]
    stub = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# Left out")])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(book, "LANGUAGES", ["en"])
        patch.setattr(book, "for_the_site", lambda path: whole(path) if path == first else stub)
        patch.setattr(
            decks, "write", lambda site, _lessons, write=decks.write: write(site, [first])
        )
        book.build(folder := tmp_path_factory.mktemp("small-site"))
    return folder


@pytest.fixture
def lab(server, chromium):
    with browser.lab_in(chromium, server) as window:
        yield window


@pytest.fixture(
    params=[(language, lesson) for language in LANGUAGES for lesson in workbook.lessons(language)],
    ids=lambda param: f"{param[0]}-{param[1].stem}",
)
def lesson(request):
    return described(*request.param)


@pytest.fixture
def first_lesson():
    """For a journey, whose cost must not grow with the course."""
    return described("en", workbook.lessons()[0])


def described(language, path):
    """A lesson's file, its path on the server, and a name for its screenshots."""
    served = (workbook.edition(Path(), language) / path.name).as_posix()
    return SimpleNamespace(path=path, served=served, name=f"{language}-{path.stem}")


@pytest.fixture(scope="session")
def serious_findings():
    """What axe-core finds wrong in part of a page, given as a selector or an element."""
    axe = (Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js").read_text("utf-8")

    def findings(page, within="html"):
        page.evaluate(f"if (!window.axe) {{{axe}}}")
        # JupyterLab's body has no height, so axe would take all text for hidden and skip contrast.
        page.evaluate("if (window.jupyterapp) document.body.style.height = '100vh'")
        found = page.evaluate("s => axe.run(s, {preload: false})", within)
        return [
            (rule["id"], node["html"][:120], node["failureSummary"][:200])
            for rule in found["violations"]
            for node in rule["nodes"][:3]
            if rule["impact"] in ("serious", "critical")
        ]

    return findings


@pytest.fixture(autouse=True)
def nothing_is_remembered_from_another_test(request):
    if "lab" in request.fixturenames:
        Path(request.getfixturevalue("server")["root_dir"], FILE).unlink(missing_ok=True)
