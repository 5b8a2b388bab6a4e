"""Run as a script by test_plain_core.py: the course, with nothing to import but NumPy."""

import json
import sys
from pathlib import Path

import numpy as np


class OnlyNumPy:
    def find_spec(self, name, path=None, target=None):
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "numpy", "confmat_lib"}:
            raise ImportError(f"the plain core imported {name}")


def exercises():
    from confmat_lib import practice
    from confmat_lib.memory.record import Record
    from confmat_lib.practice import catalogue, guessing, overview, rounds
    from confmat_lib.practice.task import Task

    record, shown = Record(), {}
    for name, exercise in practice.EXERCISES.items():
        for variant in range(3):
            task = Task(exercise, variant, record)
            question = task.question
            right = getattr(question, "answer", None)
            assert task.check(question.answer_text if right is None else right), name
            notes = [task.check("12,5%"), task.hint(), task.solution()]
            shown[f"{name} {variant}"] = [task.html(), *(note._repr_html_() for note in notes)]
        task.act("another")
        shown[name] = task.html()
    for name, prediction in catalogue.predictions().items():
        shown[name] = guessing.Guess(name, prediction, record).html()
    cards = [rounds.Review(record).html(), rounds.Quiz([1, 2], record).html()]
    return shown, cards, overview.overview(record)._repr_html_()


def explorers(folder):
    from confmat_lib.explore.catalogue import recipes
    from confmat_lib.explore.engine.backdrop import Painted, Panel, Scale
    from confmat_lib.explore.engine.live import Stage

    shown = {}
    for path in folder.glob("*.npz"):
        explorer = recipes()[path.stem].build(**np.load(path, allow_pickle=False))
        painted = json.loads(path.with_suffix(".json").read_bytes())
        if painted:
            *rest, panels = painted
            panels = {n: Panel(Scale(*x), Scale(*y), box) for n, (x, y, box) in panels.items()}
            painted = Painted(*rest, panels)
        stage, start = Stage(painted), {c.name: c.start for c in explorer.controls}
        shown[path.stem] = [
            stage.html(explorer.draw(**start | {control.name: control.values[end]}))
            for control in explorer.controls
            for end in (0, -1)
        ]
    return shown


if __name__ == "__main__":
    sys.meta_path.insert(0, OnlyNumPy())
    import confmat_lib as cl

    cl.set_language(sys.argv[2])
    json.dump({"exercises": exercises(), "explorers": explorers(Path(sys.argv[1]))}, sys.stdout)
