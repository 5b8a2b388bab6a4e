import base64
import re
from datetime import UTC, datetime

import pytest

from confmat_lib import explore


@pytest.fixture
def explorer():
    return explore.own_file()


def upload(explorer, text):
    details = {"name": "<mine>.csv", "type": "", "size": 0, "last_modified": datetime.now(UTC)}
    explorer.upload.value = [{**details, "content": memoryview(text.encode())}]


def page_of(explorer):
    explorer.make.click()
    return base64.b64decode(re.search('base64,(.*?)"', explorer.link.value)[1]).decode()


def test_the_report_follows_the_controls(explorer):
    explorer.pickers["by"].value = "region"
    explorer.explorer.inputs["threshold"].index = 7
    chosen = explorer.explorer.inputs["threshold"].label
    page = page_of(explorer)
    assert all(words in page for words in (f"at least {chosen},", "candidate_model", "LATAM"))
    explorer.explorer.inputs["threshold"].index = 8
    assert explorer.link.value == ""


def test_no_choice_of_columns_raises(explorer):
    for picker in explorer.pickers.values():
        start = picker.value
        for option in picker.options:
            picker.value = option
            assert bool(explorer.view.children) != ("⚠" in explorer.status.value)
        picker.value = start


def test_an_upload_is_used_and_not_kept_in_the_widget(explorer):
    upload(explorer, "label;prediction\ncat;cat\ncat;dog\ndog;dog\nfox;fox\n")
    assert explorer.upload.value == ()
    assert "&lt;mine&gt;.csv: 4 cases in 3 classes" in explorer.status.value
    assert "75.0%" in explorer.view.children[0].value
    assert "The commonest confusions" in page_of(explorer)


def test_a_bad_upload_gets_a_message_and_a_good_one_recovers(explorer):
    for text, words in (
        ("", "no rows"),
        ("y,score\n", "no rows"),
        ("y,score\n1,0.5\n0,0.2,9\n", "line 3"),
    ):
        upload(explorer, text)
        assert words in explorer.status.value
        assert explorer.make.disabled
    upload(explorer, "y,score\n1,0.5\n0,0.2\n")
    assert "flags 1 of 2" in explorer.explorer.picture.value
