"""What differs on Windows, in forms that any system can test."""

import errno
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from confmat_lib import cli
from confmat_lib.display import shell
from confmat_lib.files import write_whole

AWKWARD = [*"\"'`$%!&|<>^\\ (){},#@~*=-a“”猫\n\udc80", "%PATH%", "$HOME", "{U+0024}"]
WORDS = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=6).map("".join)


@given(st.lists(WORDS, min_size=1, max_size=20))
def test_a_quoted_word_holds_nothing_that_a_shell_acts_on(words):
    for word in words:
        typed = shell.quoted(word)
        assert re.fullmatch(r'[\w=-]+|"[^"“”`!]+"', typed)
        assert typed.isprintable()
        assert not re.search(r'[$%][^ )"]|\\\W', typed)
        assert [*map(shell.decoded, shlex.split(typed))] == [word]


def test_this_systems_shell_hands_each_word_over():
    words = [first + second for first in AWKWARD for second in ("", "a", '"', "\\", " ", ")")]
    echo = f'"{sys.executable}" -c "import json, sys; print(json.dumps(sys.argv[1:]))"'
    printed = subprocess.check_output(" ".join([echo, *map(shell.quoted, words)]), shell=True)
    assert [*map(shell.decoded, json.loads(printed))] == words


@pytest.mark.parametrize("name", ["R&D's score", 'score "$new"', "score %PATH%\\", "score\nnew"])
def test_the_suggested_command_runs_whatever_the_names(tmp_path, monkeypatch, capsys, name):
    monkeypatch.chdir(tmp_path)
    table = pd.DataFrame({"label": ["-$5", "ok", "ok"] * 4, name: [0.9, 0.2, 0.4] * 4})
    table.to_csv("-my $file.csv", index=False)
    assert cli.main(["report", "./-my $file.csv"]) == 0
    listing = capsys.readouterr().out
    assert "{U+0024} stands for '$'" in listing
    (command,) = re.findall(r"confmat (report .*) -o page.html", listing)
    assert cli.main([*shlex.split(command), "--json"]) == 0
    (model,) = json.loads(capsys.readouterr().out)["models"].values()
    assert model["auc"] == 1


def test_a_file_that_is_open_elsewhere_is_named_and_left_whole(tmp_path, monkeypatch, capsys):
    class InUse(PermissionError):
        winerror = 32

    def refuse(path, target):
        raise InUse(errno.EACCES, "It is in use", str(path))

    (page := tmp_path / "page.html").write_bytes(b"mine")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(PermissionError) as refused:
        write_whole(page, b"new")
    assert refused.value.filename == str(page)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {page: b"mine"}
    monkeypatch.setattr(cli.mark, "run", lambda _options: Path("marks.xlsx").replace("old"))
    assert cli.main(["mark", "week1"]) == 2
    assert "marks.xlsx: It is in use. If it is open in Excel" in capsys.readouterr().err
