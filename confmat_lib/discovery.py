"""Finds what the lessons' folders declare, so that nothing has to list it."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

_COURSE = Path(__file__).with_name("course")


def declared[T](file: str, kind: type[T]) -> Iterator[tuple[int, str, T]]:
    """Each `kind` in this file of every lesson, in order, with its lesson's number and name."""
    for path in sorted(_COURSE.glob(f"lesson[0-9][0-9]/{file}.py")):
        folder = path.parent.name
        for name, value in vars(import_module(f"{__package__}.course.{folder}.{file}")).items():
            if isinstance(value, kind):
                yield int(folder.removeprefix("lesson")), name, value


def by_name[T](file: str, kind: type[T]) -> dict[str, tuple[int, T]]:
    found: dict[str, tuple[int, T]] = {}
    for lesson, name, value in declared(file, kind):
        if name in found:
            raise RuntimeError(f"{name} in lesson{lesson:02} is also in lesson{found[name][0]:02}")
        found[name] = lesson, value
    return found
