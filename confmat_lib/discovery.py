"""Finds what the lessons' folders declare, so that nothing has to list it."""

from importlib import import_module
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_COURSE = Path(__file__).with_name("course")


def declared(file: str, kind: type[T]) -> dict[str, tuple[int, T]]:
    """Each `kind` in this file of every lesson, by name and in order, with its lesson's number."""
    found: dict[str, tuple[int, T]] = {}
    for path in sorted(_COURSE.glob(f"lesson[0-9][0-9]/{file}.py")):
        folder = path.parent.name
        for name, value in vars(import_module(f"{__package__}.course.{folder}.{file}")).items():
            if isinstance(value, kind):
                if name in found:
                    raise RuntimeError(f"{name} in {folder} is also in lesson{found[name][0]:02}")
                found[name] = int(folder.removeprefix("lesson")), value
    return found
