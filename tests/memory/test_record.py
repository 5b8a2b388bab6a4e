import errno
import json
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbclient import NotebookClient

from confmat_lib import practice
from confmat_lib.memory import kernel
from confmat_lib.memory.record import FILE, Entry, Record
from confmat_lib.practice.overview import overview
from confmat_lib.practice.rounds import Quiz, Review
from confmat_lib.practice.task import Task

FORMAT_1 = Path(__file__).with_name("format1.jsonl")


def names(folder):
    return [entry.name for entry in Record.beside(folder).entries()]


def test_both_languages_share_one_file(tmp_path):
    (tmp_path / "zh").mkdir()
    Record.beside(tmp_path).add(Entry("hint", "a"))
    Record.beside(tmp_path / "zh").add(Entry("answer", "b", answer=["八\u2028成"]))
    assert names(tmp_path) == names(tmp_path / "zh") == ["a", "b"]
    assert "八" in (tmp_path / FILE).read_text("utf-8")


def test_two_programs_at_once_lose_nothing(tmp_path):
    script = (
        "import pathlib, sys; from confmat_lib.memory.record import *\n"
        "record = Record.beside(pathlib.Path.cwd())\n"
        "for n in range(1000): record.add(Entry('hint', f'{sys.argv[1]}{n}'))"
    )
    running = [subprocess.Popen([sys.executable, "-c", script, k], cwd=tmp_path) for k in "ab"]
    assert [process.wait() for process in running] == [0, 0]
    assert sorted(names(tmp_path)) == sorted(f"{k}{n}" for k in "ab" for n in range(1000))


def test_a_write_that_is_cut_anywhere_loses_only_its_own_line(tmp_path):
    record = Record.beside(tmp_path)
    record.add(Entry("hint", "first"))
    start = record.path.stat().st_size
    record.add(Entry("answer", "cut", answer=["八成"]))
    whole = record.path.read_bytes()
    for end in range(start, len(whole) - 1):
        record.path.write_bytes(whole[:end])
        Record.beside(tmp_path).add(Entry("hint", "next"))
        assert names(tmp_path) == ["first", "next"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\n\n"])
def test_format_one_opens_whole_however_an_editor_saved_it(tmp_path, encoding, ending):
    lines = FORMAT_1.read_text("utf-8").splitlines()
    (tmp_path / FILE).write_bytes(ending.join(lines).encode(encoding))
    record = Record.beside(tmp_path)
    assert len(record.entries()) == len(lines)
    card = Task(practice.EXERCISES["screening-precision"], None, record)
    assert "Your answer: 8/17" in repr(card.still())
    assert "recall in place of precision" in repr(overview(record))


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=5,
)
TIMES = st.sampled_from(["9999-12-31T23:59:59", "0001-01-01", "2027-01-01T00:00"])


@given(st.data())
def test_a_damaged_line_stops_nothing(tmp_path_factory, data):
    lines = FORMAT_1.read_text("utf-8").splitlines()
    damaged = json.loads(data.draw(st.sampled_from(lines)))
    key = data.draw(st.sampled_from(sorted(damaged)))
    damaged[key] = data.draw(TIMES if key == "at" else JUNK)
    path = tmp_path_factory.mktemp("damaged") / FILE
    path.write_text("\n".join([*lines, json.dumps(damaged), "\0{"]), "utf-8")
    record = Record(path)
    assert record.entries()[: len(lines)] == Record(FORMAT_1).entries()
    cards = [Task(practice.EXERCISES[n], None, record) for n in ("screening-precision", "write-f1")]
    assert all(card.html() for card in [*cards, Review(record), Quiz([1], record)])
    assert "✓ done" in repr(overview(record)) or "1 of" in repr(overview(record))


def test_a_folder_that_cannot_be_written_is_said_once_and_caught_up_later(tmp_path, monkeypatch):
    def refuse(*_arguments):
        raise PermissionError(errno.EACCES, "Permission denied")

    record = Record.beside(tmp_path)
    monkeypatch.setattr(kernel, "record", lambda: record)
    with monkeypatch.context() as read_only:
        read_only.setattr("confmat_lib.memory.record._append", refuse)
        said = []
        for name in "screening-precision", "lazy-accuracy":
            card = practice.exercise(name)
            card.act("check", [str(card.question.answer)])
            said.append(card.html())
    assert ["cannot be saved" in html for html in said] == [True, False]
    assert all("✓ done" in html for html in said)
    card.act("another")
    assert names(tmp_path) == ["screening-precision", "lazy-accuracy", "lazy-accuracy"]


def test_scripts_and_builds_neither_read_nor_write_it(tmp_path):
    (tmp_path / FILE).write_bytes(FORMAT_1.read_bytes())
    code = (
        "from confmat_lib import practice\n"
        "assert 'screening' not in repr(practice.progress())\n"
        "practice.exercise('lazy-accuracy').check(0.1)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert (tmp_path / FILE).read_bytes() == FORMAT_1.read_bytes()
