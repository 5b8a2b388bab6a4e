"""Questions, marking, progress and explorers' frames need only the standard library and NumPy."""

import json
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import confmat_lib as cl
from confmat_lib import explore
from confmat_lib.display.language import LANGUAGES
from confmat_lib.explore.catalogue import recipes

SCRIPT = Path(__file__).with_name("plain_core.py")


@pytest.mark.parametrize("language", LANGUAGES)
def test_with_numpy_alone_the_course_shows_what_it_shows_in_jupyter(tmp_path, language):
    cl.set_language(language)
    in_jupyter = {}
    for name in set(explore.__all__) - {"own_file"}:
        widget = getattr(explore, name)()
        np.savez(tmp_path / name, **recipes()[name].prepare())
        (tmp_path / f"{name}.json").write_text(json.dumps(widget.stage.backdrop))
        in_jupyter[name] = [
            widget.html_at(**{control.name: control.values[end]})
            for control in widget.controls.values()
            for end in (0, -1)
        ]
    run = subprocess.run([sys.executable, SCRIPT, tmp_path, language], capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
    alone = json.loads(run.stdout)
    assert alone["explorers"] == in_jupyter
    assert alone["exercises"] == list(runpy.run_path(SCRIPT)["exercises"]())


def test_the_guard_stops_any_other_import():
    guard = runpy.run_path(SCRIPT)["OnlyNumPy"]()
    with pytest.raises(ImportError, match="scipy"):
        guard.find_spec("scipy.special")
