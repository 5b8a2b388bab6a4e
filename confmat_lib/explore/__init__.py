"""The lessons' explorers. Each function returns a widget: end a cell with it to show it."""

from typing import Any

from confmat_lib.explore import catalogue


def __getattr__(name: str) -> Any:
    # The lessons import the engine from here, so they are found on first use.
    if name == "__all__":
        return __dir__()
    if name in catalogue.recipes():
        return catalogue.opener(name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(catalogue.recipes())
