import errno
from pathlib import Path

import pytest

from confmat_lib import InputError, cli, workbook


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my work"


@pytest.fixture
def release(tmp_path, folder):
    """Deliver a lesson with this text, and return the news and the folder's notebooks."""

    def deliver(text):
        original = tmp_path / "01.ipynb"
        original.write_text(text)
        news = workbook.deliver([original], folder)
        return news, {path.name: path.read_text() for path in folder.glob("*.ipynb")}

    return deliver


def test_an_untouched_lesson_is_replaced(release):
    assert release("v1") == (["Added 01.ipynb."], {"01.ipynb": "v1"})
    assert release("v1") == ([], {"01.ipynb": "v1"})
    assert release("v2") == (["Updated 01.ipynb, which was untouched."], {"01.ipynb": "v2"})


def test_an_edited_lesson_is_kept_with_the_new_one_beside_it(release, folder):
    release("v1")
    (folder / "01.ipynb").write_text("mine")
    assert release("v1") == ([], {"01.ipynb": "mine"})
    news, files = release("v2")
    assert news == ["Kept your edited 01.ipynb. The new version is beside it, as 01.new.ipynb."]
    assert release("v2") == ([], files)
    assert release("v3")[1] == {"01.ipynb": "mine", "01.new.ipynb": "v3"}
    (folder / "01.new.ipynb").write_text("mine too")
    assert release("v4")[1] == {
        "01.ipynb": "mine",
        "01.new.ipynb": "mine too",
        "01.new2.ipynb": "v4",
    }


def test_a_deleted_lesson_comes_back_but_a_deleted_spare_does_not(release, folder):
    release("v1")
    (folder / "01.ipynb").write_text("mine")
    release("v2")
    (folder / "01.new.ipynb").unlink()
    assert release("v2") == ([], {"01.ipynb": "mine"})
    (folder / "01.ipynb").unlink()
    assert release("v2")[1] == {"01.ipynb": "v2"}


@pytest.mark.parametrize("record", [None, "", "[1]", '{"delivered": 3}', "\x00"])
def test_without_a_usable_record_nothing_is_overwritten(release, folder, record):
    folder.mkdir()
    (folder / "01.ipynb").write_text("mine")
    if record is not None:
        (folder / workbook.RECORD).write_text(record)
    assert release("v1")[1] == {"01.ipynb": "mine", "01.new.ipynb": "v1"}


def test_the_originals_are_not_a_work_folder():
    with pytest.raises(InputError, match="original lessons"):
        workbook.deliver(workbook.lessons(), workbook.lessons()[0].parent)


@pytest.mark.parametrize(
    ("typed", "folder", "options"),
    [
        ("", "workbook", ""),
        ("mine --port 9000", "mine", "--port 9000"),
        ("--port 9000", "workbook", "--port 9000"),
        ("--port 9000 mine", "mine", "--port 9000"),
        ("--port=9000 mine", "mine", "--port=9000"),
        ("--no-browser mine -y", "mine", "--no-browser -y"),
    ],
)
def test_the_folder_is_told_from_an_options_value(typed, folder, options):
    assert cli.lab.split_folder(typed.split()) == (Path(folder), options.split())


def test_a_file_as_the_folder_gets_one_clear_line(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    for path in tmp_path / "notes", tmp_path / "notes" / "inside":
        assert cli.main(["lab", str(path)]) == 2
        (line,) = capsys.readouterr().err.splitlines()
        assert "notes" in line


def test_a_folder_that_cannot_be_written_still_opens_if_it_has_lessons(folder, monkeypatch, capsys):
    def refuse(path, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    started = []
    monkeypatch.setattr(cli.lab, "_launch", lambda options, terminals_in: started.append(options))
    monkeypatch.setattr(workbook, "write_whole", refuse)
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")
    assert (cli.main(["lab", str(folder)]), started) == (2, [])
    (folder / workbook.lessons()[0].name).write_bytes(b"mine")
    assert (cli.main(["lab", str(folder)]), len(started)) == (0, 1)
    assert "could not be brought up to date (No space left" in capsys.readouterr().out
