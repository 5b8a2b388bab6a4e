import subprocess
import sys
import tomllib
from pathlib import Path

import yaml
from packaging.specifiers import SpecifierSet
from packaging.version import Version

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_environment_yml_is_in_step_with_pyproject():
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    assert environment["channels"] == ["conda-forge"]
    python, *packages, pip, from_pip = environment["dependencies"]
    assert python.removeprefix("python=") in SpecifierSet(PROJECT["requires-python"])
    assert (pip, from_pip) == ("pip", {"pip": ["--editable .[test]"]})
    from_pypi = "cchardet", "python-calamine"
    wanted = [package for package in PROJECT["dependencies"] if not package.startswith(from_pypi)]
    # conda-forge's "-base" packages leave out extras that we do not use, such as Qt.
    assert sorted(package.replace("-base", "") for package in packages) == sorted(wanted)


def test_every_dependency_has_a_lower_bound_and_no_pin():
    for group in PROJECT["dependencies"], *PROJECT["optional-dependencies"].values():
        assert all(">=" in requirement and "==" not in requirement for requirement in group)


def test_the_floors_are_colabs_versions():
    lines = (ROOT / "tools/colab-pins.txt").read_text(encoding="utf-8").lower().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    floors = dict(package.split(">=") for package in PROJECT["dependencies"])
    assert floors.keys() - pins.keys() == {"cchardet", "jupyterlab", "python-calamine", "wcwidth"}
    for name in floors.keys() & pins.keys():
        assert Version(floors[name]) == Version(pins[name]), name


def test_a_lessons_first_cell_loads_no_pandas_scipy_or_scikit_learn():
    script = "import sys; from confmat_lib import explore, plots, practice; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"pandas", "scipy", "sklearn", "seaborn"} & set(loaded)


def test_importing_and_counting_load_nothing_heavier_than_numpy():
    script = """
import sys, confmat_lib as cl
repr(cl.BinaryMatrix.from_labels(actual=[0, 1], predicted=[1, 1]).summary())
repr(cl.ThresholdSweep(actual=[0, 1], score=[1, 2]))
print(*{"pandas", "scipy", "matplotlib", "sklearn", "seaborn", "ipywidgets"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
