"""An explorer in a page, made from what the site's build prepared and painted for it."""

import base64
import io
from collections.abc import Mapping
from typing import Any

import numpy as np

from confmat_lib.course.lesson09.sample import simulated_payments
from confmat_lib.explore.catalogue import recipes
from confmat_lib.explore.engine import Data, Recipe
from confmat_lib.explore.engine.backdrop import Painted, Panel, Scale
from confmat_lib.explore.engine.live import Stage

UPLOAD = "own_file"


def recipe_for(name: str) -> Recipe:
    return simulated_payments if name == UPLOAD else recipes()[name]


def packed(name: str, data: Data, stages: Mapping[str, Stage]) -> dict[str, Any]:
    """All that `PageExplorer` needs, ready for JSON. The pictures stay in the page's style."""
    file = io.BytesIO()
    np.savez_compressed(file, **data)
    layouts = {
        layout: [stage.name, stage.backdrop and stage.backdrop._replace(png="")]
        for layout, stage in stages.items()
    }
    return {
        "explorer": name,
        "data": base64.b64encode(file.getvalue()).decode(),
        "layouts": layouts,
    }


class PageExplorer:
    def __init__(self, explorer: str, data: str, layouts: Mapping[str, Any]) -> None:
        self.name = explorer
        built = recipe_for(explorer).build(**np.load(io.BytesIO(base64.b64decode(data))))
        self._draw, self._controls = built.draw, {own.name: own for own in built.controls}
        self._stages = {
            layout: Stage(painted and _painted(*painted), name)
            for layout, (name, painted) in layouts.items()
        }

    def valid(self, positions: Mapping[str, int]) -> dict[str, int]:
        """Those that it still has, of the positions that an earlier version may have kept."""
        return {
            name: positions[name]
            for name, control in self._controls.items()
            if positions.get(name) in range(len(control.values))
        }

    def drawn(self, positions: Mapping[str, int], layout: str) -> dict[str, Any]:
        values = {name: own.values[positions[name]] for name, own in self._controls.items()}
        readings = {name: own.show(values[name]) for name, own in self._controls.items()}
        return {"html": self._stages[layout].html(self._draw(**values)), "readings": readings}


def _painted(width: int, height: int, png: str, panels: Mapping[str, Any]) -> Painted:
    own = {name: Panel(Scale(*x), Scale(*y), tuple(box)) for name, (x, y, box) in panels.items()}
    return Painted(width, height, png, own)
