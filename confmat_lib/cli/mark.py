"""`confmat mark`."""

import argparse
from pathlib import Path
from typing import Any

from confmat_lib.display.language import _, set_language
from confmat_lib.errors import InputError
from confmat_lib.files import write_whole


def describe(commands: Any) -> None:
    parser = commands.add_parser(
        "mark",
        help=_("mark the homework that came back"),
        description=_(
            "Mark the returned notebooks against DIR/key.json, without running them. Write "
            "marks.csv, answers.csv and summary.txt to DIR."
        ),
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help=_("the folder that `confmat homework` wrote"))
    add(
        "returned",
        metavar="RETURNED",
        type=Path,
        nargs="?",
        help=_("the folder of returned notebooks (default: DIR/notebooks)"),
    )


def run(options: argparse.Namespace) -> None:
    from confmat_lib.homework import sheets, summary
    from confmat_lib.homework.key import NOTEBOOKS, Key
    from confmat_lib.homework.marking import mark

    folder, key = options.folder, Key.load(options.folder)
    set_language(options.lang or key.language)
    returned = options.returned or folder / NOTEBOOKS
    if not returned.is_dir():
        message = _("{path!r} is not a folder. If it is a zip file, unpack it first.")
        raise InputError(message.format(path=str(returned)))
    results, strays = mark(key, returned)
    lines = [*summary.overview(key, results, strays), *summary.by_question(key, results), ""]
    text = "\n".join(lines)
    for name, rows in ("marks.csv", sheets.marks), ("answers.csv", sheets.answers):
        if kept := sheets.write_sheet(folder / name, rows(key, results)):
            lines.append(_("The earlier {name} is kept as {kept}.").format(name=name, kept=kept))
    write_whole(folder / "summary.txt", text.encode("utf-8", "replace"), private=True)
    wrote = _("Wrote marks.csv, answers.csv and summary.txt to {folder}")
    print(*lines, wrote.format(folder=folder), sep="\n")
