"""A message is written with `--false-alarm`, and names it as its reader can set it."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

Naming = Callable[[str, str], str]  # from an option's name and any value

_OPTION = re.compile(r"(?<!-)--([a-z][a-z-]*[a-z])(?: (none|\{\w+!r\}))?")


def in_a_terminal(name: str, value: str) -> str:
    return f"--{name} {value}".rstrip()


def as_a_keyword(name: str, value: str) -> str:
    return name.replace("-", "_") + "=" + ('"none"' if value == "none" else value)


def on_controls(labels: Mapping[str, str], words: Mapping[str, str]) -> Naming:
    """What has no control is put in plain `words`, so that nobody looks for it."""
    return lambda name, value: (
        f"“{labels[name]}” {value}" if name in labels else words.get(name, name.replace("-", " "))
    ).rstrip()


_naming: ContextVar[Naming] = ContextVar("naming", default=as_a_keyword)


@contextmanager
def named(naming: Naming) -> Iterator[None]:
    earlier = _naming.set(naming)
    try:
        yield
    finally:
        _naming.reset(earlier)


def addressed(template: str) -> str:
    """Applied before a template is filled in, so that a user's own text is never changed."""
    if "--" not in template:
        return template
    return _OPTION.sub(lambda found: _naming.get()(found[1], found[2] or ""), template)
