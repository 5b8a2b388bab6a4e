"""Install the last commit by each documented route, and test it there.

python tools/installs.py [ROUTE ...]

With no route named, all but `smoke`, which is `wheel` with only the first lesson run. The whole
suite runs twice: on the newest versions in `readme`, and on the oldest in `colab`.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
_PYTEST = ["-m", "pytest", "-q"]
_IN_PARALLEL = ["-n", "auto", "--maxprocesses", "4", "--dist", "loadscope"]
# Lessons compare all that they print, so a warning fails them too.
_NBVAL = [*_PYTEST, "--nbval", "--nbval-current-env"]
# Compiling every module of every dependency would take most of the time.
_INSTALL = ["-m", "pip", "install", "-q", "--no-compile"]
# Writes down what the copy that Python finds has to offer, and delivers its lessons.
_TAKE_STOCK = """
import json
from pathlib import Path
import confmat_lib
from confmat_lib import explore, practice, workbook
from confmat_lib.display.language import LANGUAGES
folder = Path("workbook")
for language in LANGUAGES:
    workbook.deliver(workbook.notebooks(language), workbook.edition(folder, language))
stock = {
    "installed": "site-packages" in confmat_lib.__file__,
    "lessons": sorted(path.as_posix() for path in folder.rglob("*.ipynb")),
    "explorers": [name for name in explore.__all__ if callable(getattr(explore, name))],
    "exercises": list(practice.EXERCISES),
}
Path("stock.json").write_text(json.dumps(stock))
"""


def readme(clone: Path) -> None:
    _run("make", "lab", "ARGS=--version", cwd=clone)
    _run("make", "test", "ARGS=-q", cwd=clone)


def conda(clone: Path) -> None:
    python = _micromamba(clone, "-f", "environment.yml")
    _run(python, *_PYTEST, *_IN_PARALLEL, "notebooks", cwd=clone)


def wheel(clone: Path) -> None:
    _from_a_wheel(clone, "workbook", *_IN_PARALLEL)


def smoke(clone: Path) -> None:
    _from_a_wheel(clone, _first_lesson(clone))


def git(clone: Path) -> None:
    _away_from_the_checkout(clone, _venv(clone), f"git+{clone.as_uri()}", _first_lesson(clone))


def colab(clone: Path) -> None:
    """Colab's versions are also the declared floors, so this tests both."""
    project = tomllib.loads((clone / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    python = _micromamba(clone, "python" + project["requires-python"].lstrip(">"), "pip")
    pins = "-r", clone / "tools/colab-pins.txt"
    _run(python, *_INSTALL, *pins, cwd=clone)
    before = _versions(python)
    manual = (clone / "docs/running.md").read_text(encoding="utf-8")
    (line,) = re.findall(r"^(%pip install .*)/content/\S+$", manual, re.MULTILINE)
    _run(python, "-m", "IPython", "-c", f"{line}{clone}", cwd=clone.parent)
    _stock(python, clone.parent, installed=True)
    if changed := before - _versions(python):
        raise SystemExit(f"The line for Colab replaced {sorted(changed)}")
    wanted = project["dependencies"] + project["optional-dependencies"]["test"]
    floors = [package.replace(">=", "==") for package in wanted]
    _run(python, *_INSTALL, *pins, *floors, "--editable", ".", cwd=clone)
    _run(python, *_PYTEST, *_IN_PARALLEL, cwd=clone)


def _versions(python: Path) -> set[str]:
    return set(subprocess.check_output([python, "-Im", "pip", "freeze"], text=True).splitlines())


def _first_lesson(clone: Path) -> str:
    return f"workbook/{min(clone.glob('notebooks/[0-9]*.ipynb')).name}"


def _from_a_wheel(clone: Path, *tests: str) -> None:
    python = _venv(clone)
    _run(python, "-m", "pip", "wheel", "-q", "--no-deps", "-w", "dist", clone, cwd=clone.parent)
    (built,) = clone.parent.glob("dist/*.whl")
    _away_from_the_checkout(clone, python, built, *tests)


def _away_from_the_checkout(clone: Path, python: Path, package: object, *tests: str) -> None:
    home = clone.parent
    _run(python, *_INSTALL, package, "nbval", "pytest-xdist", cwd=home)
    wanted = _stock(python, clone, installed=False)
    shutil.rmtree(clone)
    found = _stock(python, home, installed=True)
    for kind, names in wanted.items():
        if not names or found[kind] != names:
            odd = sorted({*names} ^ {*found[kind]})
            raise SystemExit(f"The installed {kind} are not the checkout's: {odd}")
    _run(python.with_name("confmat"), "lab", "--version", cwd=home)
    _report_in_chinese(python.with_name("confmat"), home)
    _run(python, *_NBVAL, *tests, cwd=home)


def _stock(python: Path, folder: Path, *, installed: bool) -> dict[str, list[str]]:
    """Run in a checkout, Python imports that copy before the installed one."""
    _run(python, "-c", _TAKE_STOCK, cwd=folder)
    stock: dict[str, list[str]] = json.loads((folder / "stock.json").read_bytes())
    if bool(stock.pop("installed")) != installed:
        raise SystemExit(f"In {folder}, Python imported the wrong copy of the library.")
    return stock


def _report_in_chinese(confmat: Path, home: Path) -> None:
    """This needs what a wheel most easily lacks: the templates and the translations."""
    rows = (f"{int(n % 3 == 0)},{(n % 3 == 0) * 0.3 + n % 7 / 10:.1f}\n" for n in range(200))
    (home / "scores.csv").write_text("truth,score\n" + "".join(rows))
    options = ["--actual", "truth", "--score", "score", "--lang", "zh", "-o", "page.html"]
    _run(confmat, "report", "scores.csv", *options, cwd=home)
    page = (home / "page.html").read_text(encoding="utf-8")
    for part in '<html lang="zh', "召回率", "<polyline":
        if part not in page:
            raise SystemExit(f"The report in Chinese lacks {part}")


def _venv(clone: Path) -> Path:
    _run(sys.executable, "-m", "venv", "env", cwd=clone.parent)
    return clone.parent / "env/bin/python"


def _micromamba(clone: Path, *wanted: str) -> Path:
    prefix = clone.parent / "env"
    _run("micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", *wanted, cwd=clone)
    _run(prefix / "bin/python", "--version", cwd=clone)
    return prefix / "bin/python"


def _run(*words: object, cwd: Path) -> None:
    # Or an active environment, or the calling make's ARGS, would reach into the fresh one.
    outside = ("CONDA_PREFIX", "PYTHONPATH", "MAKEFLAGS", "ARGS")
    environment = {name: value for name, value in os.environ.items() if name not in outside}
    subprocess.run([*map(str, words)], cwd=cwd, env=environment, check=True)


if __name__ == "__main__":
    thorough = readme, conda, wheel, git, colab
    routes = {route.__name__: route for route in (*thorough, smoke)}
    for name in sys.argv[1:] or [route.__name__ for route in thorough]:
        print(f"\n== {name}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            _run("git", "clone", "-q", ROOT, "clone", cwd=Path(scratch))
            routes[name](Path(scratch, "clone"))
