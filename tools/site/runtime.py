"""Writes live/, which every page shares: the script, and the Python that runs behind it."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

ROOT = Path(__file__).parents[2]
FOLDER = "live"
PYODIDE, NUMPY = "314.0.8", "2.6.0"
_PYTHON = "314"  # Pyodide's, which has no build of 3.15 yet
_WHEEL = ["--platform=pyemscripten_2026_0_wasm32", f"--python-version={_PYTHON}"]
_WHEEL += ["--only-binary=:all:"]
_OF_PYODIDE = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip"
_LIBRARY, _OWN = ROOT / "confmat_lib", Path(__file__).with_name("live")
_CARDS = _LIBRARY / "practice/cards"
_SCRIPTS = [_CARDS / "showing.js"]
_SCRIPTS += [_OWN / f"{name}.js" for name in ("python", "explorers", "editor", "cards", "start")]
_STYLES = [_CARDS / "card.css", _OWN / "live.css"]


def install(site: Path) -> None:
    folder = site / FOLDER
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    python = ""
    if shutil.which("npm"):
        python = _write_python(folder)
    else:
        print(
            "npm was not found, so this site has no Python: its explorers have one slider, and its "
            "exercises are not marked. Install Node.js and build it again.",
            file=sys.stderr,
        )
    # One classic script, because a page that is opened from a disk cannot load a module.
    script = f'"use strict";\n{{\nconst PYTHON_FOLDER = "{python}";\n{_joined(_SCRIPTS)}}}\n'
    (folder / "live.js").write_text(script, encoding="utf-8")
    (folder / "live.css").write_text(_joined(_STYLES), encoding="utf-8")


def _write_python(folder: Path) -> str:
    """In a subfolder that is named for its content, so no browser mixes it with another build's."""
    python, fetched = folder / "python", _fetched()
    with tarfile.open(next(fetched.glob("*.tgz"))) as package:
        wanted = [package.getmember(f"package/{n}").replace(name=n) for n in _OF_PYODIDE.split()]
        package.extractall(python / "pyodide", wanted, filter="data")
    wheel = _unzipped(next(fetched.glob("*.whl")))
    files = {name: content for name, content in wheel.items() if _is_needed(name)}
    own = (path for path in sorted(_LIBRARY.rglob("*")) if path.suffix in (".py", ".mo", ".css"))
    files |= {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in own}
    _zip(python / "packages.zip", files, ZIP_STORED)
    for name in "host.js", "runner.js", "boot.js", "CREDITS.txt":
        shutil.copy(_OWN / name, python)
    written = (path.read_bytes() for path in sorted(python.rglob("*.*")))
    name = f"python-{hashlib.sha256(b''.join(written)).hexdigest()[:12]}"
    _compile(python)
    python.rename(folder / name)
    return name


def _compile(python: Path) -> None:
    """Bytecode replaces its source, but the course keeps both: a solution shows its own code."""
    subprocess.run(["node", _OWN / "compile.mjs", python.resolve()], check=True)
    compiled = _unzipped(python / "compiled.zip")
    (python / "compiled.zip").unlink()
    for archive in python / "packages.zip", python / "pyodide/python_stdlib.zip":
        files = _unzipped(archive)
        for name in sorted(compiled.keys() & files.keys()):
            if name.startswith(_LIBRARY.name):
                folder, _slash, file = name.removesuffix(".py").rpartition("/")
                files[f"{folder}/__pycache__/{file}.cpython-{_PYTHON}.pyc"] = compiled[name]
            else:
                del files[name]
                files[f"{name}c"] = compiled[name]
        _zip(archive, files, ZIP_DEFLATED)


def _fetched() -> Path:
    """Pyodide from npm and NumPy from PyPI, downloaded once."""
    cache = ROOT / f".site_cache/pyodide-{PYODIDE}-numpy-{NUMPY}"
    if not cache.exists():
        cache.parent.mkdir(exist_ok=True)
        npm = [str(shutil.which("npm")), "pack", "--loglevel=error", f"pyodide@{PYODIDE}"]
        pip = [sys.executable, "-m", "pip", "download", "--quiet", *_WHEEL, f"numpy=={NUMPY}"]
        with TemporaryDirectory(dir=cache.parent) as scratch:
            (whole := Path(scratch, "whole")).mkdir()
            for command in npm, pip:
                subprocess.run(command, cwd=whole, check=True, stdout=subprocess.DEVNULL)
            with suppress(OSError):  # another build has just fetched it too
                whole.rename(cache)
    return cache


def _is_needed(name: str) -> bool:
    is_for_developers = "/tests/" in name or "/f2py/" in name or name.endswith((".pyi", ".h", ".a"))
    return "/licenses/" in name or not is_for_developers


def _unzipped(path: Path) -> dict[str, bytes]:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zip(path: Path, files: dict[str, bytes], compression: int) -> None:
    """With no dates, so that the same files give the same bytes."""
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, compression)


def _joined(paths: list[Path]) -> str:
    return "\n".join(path.read_text("utf-8") for path in paths)
