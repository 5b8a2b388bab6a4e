"""Lays each language's pages out as the repository does, so their links hold, and runs Sphinx."""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from sphinx.cmd.build import build_main

import confmat_lib as cl
from confmat_lib import workbook
from confmat_lib.display.language import LANGUAGES, _
from tools import cheat_sheet
from tools.site import runtime
from tools.site.home import home
from tools.site.lessons import for_the_site
from tools.site.slides import decks

ROOT = Path(__file__).parents[2]
_LOCALES = {"en": "en", "zh": "zh_CN"}
_MODULES = ["", ".norms", ".plots", ".explore", ".practice", ".report", ".datasets"]


def build(folder: Path) -> None:
    for language in LANGUAGES:
        cl.set_language(language)
        with TemporaryDirectory() as scratch:
            # MyST-NB leaves a jupyter_execute/ beside the pages, so they are built here.
            source, pages = Path(scratch, "source"), Path(scratch, "pages")
            _lay_out(source, language)
            options = ["-q", "-W", "-c", Path(__file__).parent, "-d", Path(scratch, "cache")]
            options += ["-D", f"language={_LOCALES[language]}"]
            if build_main([*map(str, [*options, source, pages])]):
                raise SystemExit("Sphinx could not build the site.")
            shutil.copytree(pages, workbook.edition(folder, language), dirs_exist_ok=True)
        decks.write(folder, workbook.lessons(language))
        for notebook in workbook.notebooks(language):
            shutil.copy(notebook, workbook.edition(folder, language) / "notebooks")
    cl.set_language("en")
    runtime.install(folder)


def _lay_out(source: Path, language: str) -> None:
    shutil.copytree(ROOT / "docs", source / "docs")
    (source / "notebooks").mkdir()
    for lesson in workbook.notebooks(language):
        nbformat.write(for_the_site(lesson), source / "notebooks" / lesson.name)
    printable = _("[The version to print]({address})").format(
        address=f"docs/{cheat_sheet.file_name()}"
    )
    sheet = f"```{{raw}} html\n{cheat_sheet.rendered().sheet()}\n```"
    readme = _readme(source, language)
    pages = {
        "index.md": home(readme) + _contents(),
        "install.md": readme,
        "cheat-sheet.md": f"# {cheat_sheet.title()}\n\n{printable}\n\n{sheet}\n",
        "api.md": _api(),
    }
    for name, text in pages.items():
        (source / name).write_text(text, encoding="utf-8")


def _readme(source: Path, language: str) -> str:
    text = (ROOT / f"README.{language}.md".replace(".en.", ".")).read_text(encoding="utf-8")
    text = re.sub(r".*\]\(README.*\n", "", text).replace("notebooks/zh/", "notebooks/")
    for linked in re.findall(r"\]\((LICENSE|confmat_lib/[^)]+)\)", text):
        (source / linked).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / linked, source / linked)
    return text


def _contents() -> str:
    parts = {_("Lessons"): "notebooks/*", _("Reference"): "cheat-sheet\napi"}
    parts[_("Manual")] = _("Installing") + " <install>\ndocs/*"
    text = ""
    for caption, pages in parts.items():
        text += f"\n```{{toctree}}\n:hidden:\n:glob:\n:caption: {caption}\n{pages}\n```\n"
    return text


def _api() -> str:
    guide = _("Every public name, from its docstring. [The library](docs/library.md) is the guide.")
    parts = ["# " + _("API reference"), guide]
    for module in (f"confmat_lib{name}" for name in _MODULES):
        target = module.replace(".norms", ".metrics.norms")
        parts += [f"## {module}", f"```{{eval-rst}}\n.. automodule:: {target}\n```"]
    return "\n\n".join(parts)
