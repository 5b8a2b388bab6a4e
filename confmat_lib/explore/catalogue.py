"""Every explorer by its name, and the public function that opens it in Jupyter."""

import inspect
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from confmat_lib.discovery import by_name
from confmat_lib.explore.engine import Explorer, Recipe


@cache
def recipes() -> dict[str, Recipe]:
    return {name: recipe for name, (_lesson, recipe) in by_name("explorers", Recipe).items()}


@cache
def opener(name: str) -> Callable[..., Any]:
    recipe = recipes()[name]

    @wraps(recipe.build)
    def opened(*arguments: Any, **keywords: Any) -> Any:
        from confmat_lib.explore.view.widget import ExplorerWidget

        built = recipe.build(**recipe.prepare(*arguments, **keywords))
        # The settings that are remembered are those of the lesson's own data.
        remembered_as = "" if arguments or keywords else name
        return ExplorerWidget(built, remembered_as) if isinstance(built, Explorer) else built

    takes = inspect.signature(recipe.prepare).parameters.values()
    opened.__signature__ = inspect.Signature([*takes])  # type: ignore[attr-defined]
    return opened
