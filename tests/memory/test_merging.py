import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confmat_lib import InputError, practice
from confmat_lib.memory import kernel
from confmat_lib.memory.record import FILE, Record


def line(minute, name="a", zone="+00:00"):
    at = f"2027-03-01T09:{minute:02}:00{zone}"
    return json.dumps({"format": 1, "at": at, "did": "hint", "name": name}).encode()


sound = st.builds(line, st.integers(0, 3), st.sampled_from("ab"), st.sampled_from(["", "+08:00"]))
lines = st.lists(sound | st.sampled_from([b'{"format": 2}', b'{"cut sh']), max_size=8)


@given(lines, lines, sound)
def test_a_merge_loses_no_line_and_a_second_adds_none(tmp_path_factory, own, theirs, one):
    record, theirs = Record(tmp_path_factory.mktemp("own") / FILE), [*theirs, one]
    record.path.write_bytes(b"\n".join(own))
    added = record.merge(b"\xef\xbb\xbf" + b"\r\n".join(theirs))
    merged = record.path.read_bytes().splitlines()
    assert Counter(merged) == Counter(own) | Counter(theirs)
    assert added == len(merged) - len(own)
    rest = iter(merged)
    assert all(kept in rest for kept in own)  # in their order
    assert record.merge(b"\n".join(theirs)) == 0


def test_steps_fall_into_the_order_in_which_they_were_taken(tmp_path):
    record = Record(tmp_path / FILE)
    record.merge(line(1, "second") + b"\n" + line(3, "fourth"))
    record.merge(line(30, "first", "+01:00") + b"\n" + line(2, "third"))
    assert [entry.name for entry in record.entries()] == ["first", "second", "third", "fourth"]


def test_a_notebook_imports_a_file_and_refuses_what_is_not_progress(tmp_path, monkeypatch):
    record, other = Record(tmp_path / FILE), tmp_path / "other"
    other.write_bytes(line(1))
    with pytest.raises(InputError, match="only in a notebook"):
        practice.import_progress(other)
    monkeypatch.setattr(kernel, "record", lambda: record)
    assert "1 step was added" in repr(practice.import_progress(other))
    other.write_bytes(b"actual,predicted\n1,\xff\n")
    for path, why in (other, "holds no progress"), (tmp_path / "none", "cannot be read"):
        with pytest.raises(InputError, match=why):
            practice.import_progress(path)
    assert record.path.read_bytes() == line(1) + b"\n"
