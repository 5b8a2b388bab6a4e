"""Install the last commit by each documented route, and run every lesson under strict nbval.

python tools/installs.py [ROUTE ...]
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
# Lessons compare all that they print, so a warning fails them too.
_NBVAL = ["-m", "pytest", "-q", "--nbval", "--nbval-current-env"]
_DELIVER = """
from pathlib import Path
from confmat_lib import workbook
assert "site-packages" in workbook.__file__
for language in "en", "zh":
    workbook.deliver(workbook.lessons(language), workbook.edition(Path("workbook"), language))
"""


def readme(clone: Path) -> None:
    _run("make", "lab", "ARGS=--version", cwd=clone)
    _run("make", "test", "ARGS=-q", cwd=clone)


def conda(clone: Path) -> None:
    python = _micromamba(clone, "-f", "environment.yml")
    _run(python, "-m", "pytest", "-q", cwd=clone)


def wheel(clone: Path) -> None:
    python = _venv(clone)
    _run(python, "-m", "pip", "wheel", "-q", "--no-deps", "-w", "dist", clone, cwd=clone.parent)
    _away_from_the_checkout(clone, python, *clone.parent.glob("dist/*.whl"))


def git(clone: Path) -> None:
    _away_from_the_checkout(clone, _venv(clone), f"git+{clone.as_uri()}")


def oldest(clone: Path) -> None:
    project = tomllib.loads((clone / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["test"]
    python = _micromamba(clone, "python" + project["requires-python"].lstrip(">"), "pip")
    _whole_suite(clone, python, *(package.replace(">=", "==") for package in wanted))


def newest(clone: Path) -> None:
    _whole_suite(clone, _micromamba(clone, "python", "pip"))


def _whole_suite(clone: Path, python: Path, *pins: str) -> None:
    _run(python, "-m", "pip", "install", "-q", "--editable", ".[test]", *pins, cwd=clone)
    _run(python, "-m", "pytest", "-q", cwd=clone)


def _away_from_the_checkout(clone: Path, python: Path, package: object) -> None:
    home = clone.parent
    _run(python, "-m", "pip", "install", "-q", package, "nbval", cwd=home)
    shutil.rmtree(clone)
    _run(python, "-c", _DELIVER, cwd=home)
    _run(python.with_name("confmat"), "lab", "--version", cwd=home)
    _run(python, *_NBVAL, "workbook", cwd=home)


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
    routes = {route.__name__: route for route in (readme, conda, wheel, git, oldest, newest)}
    for name in sys.argv[1:] or routes:
        print(f"\n== {name}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            _run("git", "clone", "-q", ROOT, "clone", cwd=Path(scratch))
            routes[name](Path(scratch, "clone"))
