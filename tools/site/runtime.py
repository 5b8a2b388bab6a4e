"""Writes live/, which every page shares: the script, and the Python that runs behind it."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

ROOT = Path(__file__).parents[2]
FOLDER = "live"
PYODIDE, NUMPY = "314.0.8", "2.6.0"
_WHEEL = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:"]
_OF_PYODIDE = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip"
_RUNTIME = f"pyodide-{PYODIDE}-numpy-{NUMPY}"
_LIBRARY, _OWN = ROOT / "confmat_lib", Path(__file__).with_name("live")
_CARDS = _LIBRARY / "practice/cards"
_SCRIPTS = [_CARDS / "showing.js"]
_SCRIPTS += [_OWN / f"{name}.js" for name in ("python", "explorers", "editor", "cards", "start")]
_STYLES = [_CARDS / "card.css", _OWN / "live.css"]


def install(site: Path) -> None:
    folder = site / FOLDER
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    version = ""
    if shutil.which("npm"):
        version = _write_python(folder)
    else:
        print(
            "npm was not found, so this site has no Python: its explorers have one slider, and its "
            "exercises are not marked. Install Node.js and build it again.",
            file=sys.stderr,
        )
    # One classic script, because a page that is opened from a disk cannot load a module.
    script = f'"use strict";\n{{\nconst VERSION = "{version}";\n{_joined(_SCRIPTS)}}}\n'
    (folder / "live.js").write_text(script, encoding="utf-8")
    (folder / "live.css").write_text(_joined(_STYLES), encoding="utf-8")


def _write_python(folder: Path) -> str:
    """Returns a name for this build, so that no browser mixes it with an earlier one."""
    shutil.copytree(_fetched(), folder / _RUNTIME)
    own = (path for path in sorted(_LIBRARY.rglob("*")) if path.suffix in (".py", ".mo", ".css"))
    _zip(folder / "course.zip", {p.relative_to(ROOT).as_posix(): p.read_bytes() for p in own})
    for name in "host.js", "runner.js", "boot.js":
        text = (_OWN / name).read_text("utf-8").replace("RUNTIME", _RUNTIME)
        (folder / name).write_text(text, encoding="utf-8")
    written = (path.read_bytes() for path in sorted(folder.glob("*.*")) if path.is_file())
    return hashlib.sha256(b"".join(written)).hexdigest()[:12]


def _fetched() -> Path:
    """Pyodide from npm and NumPy from PyPI, downloaded once."""
    cache = ROOT / ".site_cache" / _RUNTIME
    if cache.exists():
        return cache
    cache.parent.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=cache.parent) as scratch:
        npm = [str(shutil.which("npm")), "pack", "--loglevel=error", f"pyodide@{PYODIDE}"]
        pip = [sys.executable, "-m", "pip", "download", "--quiet", *_WHEEL, f"numpy=={NUMPY}"]
        for command in npm, pip:
            subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
            wanted = [package.getmember(f"package/{name}") for name in _OF_PYODIDE.split()]
            package.extractall(scratch, wanted, filter="data")
        with ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
            files = {name: wheel.read(name) for name in wheel.namelist() if _is_needed(name)}
        _zip(Path(scratch, "package/numpy.zip"), files)
        Path(scratch, "package").rename(cache)
    return cache


def _is_needed(name: str) -> bool:
    is_for_developers = "/tests/" in name or "/f2py/" in name or name.endswith((".pyi", ".h", ".a"))
    return "/licenses/" in name or not is_for_developers


def _zip(path: Path, files: dict[str, bytes]) -> None:
    """With no dates, so that the same files give the same bytes."""
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def _joined(paths: list[Path]) -> str:
    return "\n".join(path.read_text("utf-8") for path in paths)
