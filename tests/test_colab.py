"""What Colab does differently. Its module is imitated; `make test-installs` has its versions."""

import sys
from types import SimpleNamespace

import pytest
from IPython.core.formatters import DisplayFormatter

from confmat_lib import explore, practice
from confmat_lib.memory import kernel
from confmat_lib.memory.record import FILE
from confmat_lib.practice.cards.widget import CardWidget


@pytest.fixture
def in_colab(monkeypatch):
    output = SimpleNamespace(
        enable_custom_widget_manager=lambda: None, _widgets=SimpleNamespace(_installed_url="url")
    )
    monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace(output=output))
    monkeypatch.setitem(sys.modules, "google.colab.output", output)


@pytest.mark.parametrize(
    ("make", "still"),
    [
        (explore.fraud_rate, "image/png"),
        (explore.own_file, "image/png"),
        (lambda: CardWidget(practice.exercise("lazy-accuracy")), "text/html"),
    ],
)
def test_an_output_has_its_widget_its_still_and_colabs_manager(in_colab, make, still):
    bundle, metadata = DisplayFormatter().format(widget := make())
    assert bundle.keys() == {kernel.WIDGET, "text/plain", still}
    assert bundle[kernel.WIDGET]["model_id"] == widget.model_id
    assert metadata[kernel.WIDGET] == {"colab": {"custom_widget_manager": {"url": "url"}}}
    assert kernel.MARK in metadata


def test_progress_follows_cd_and_cells_have_names(in_colab, monkeypatch, tmp_path):
    request = {"content": {"allow_stdin": True}, "metadata": {"colab": {"cell_id": "abc"}}}
    shell = SimpleNamespace(parent_header=request, starting_dir="/content")
    monkeypatch.setattr(kernel, "shell", lambda: shell)
    monkeypatch.chdir(tmp_path)
    assert kernel.record().path == tmp_path / FILE
    assert kernel.cell() == "abc"


def test_a_slider_takes_a_position_that_is_not_quite_whole():
    explorer = explore.fraud_rate()
    ((name, slider),) = explorer.inputs.items()
    slider.set_state({"index": 0.9999999999999996})
    assert slider.value == explorer.controls[name].values[1]
