"""`confmat mark`."""

import argparse
from pathlib import Path
from typing import Any

from confmat_lib.display.language import _, set_language
from confmat_lib.errors import InputError


def describe(commands: Any) -> None:
    parser = commands.add_parser(
        "mark",
        help=_("mark the homework that came back"),
        description=_(
            "Mark the returned notebooks against DIR/key.json, without running them. Write "
            "the marks, every answer, a summary and each student's page of feedback to DIR."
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
    from confmat_lib.homework import feedback, keeping, remarking, summary
    from confmat_lib.homework.key import FEEDBACK, NOTEBOOKS, Key
    from confmat_lib.homework.marking import mark
    from confmat_lib.homework.returned import handed_in
    from confmat_lib.homework.sheets import sheets

    folder, key = options.folder, Key.load(options.folder)
    set_language(options.lang or key.language)
    returned = options.returned or folder / NOTEBOOKS
    if not returned.is_dir():
        message = _("{path!r} is not a folder. If it is a zip file, unpack it first.")
        raise InputError(message.format(path=str(returned)))
    results, strays = mark(key, handed_in(key, folder, returned))
    remarking.refuse_the_wrong_folder(folder, returned, results, strays)
    lines = [*summary.overview(key, results, strays), *summary.by_question(key, results), ""]
    files = sheets(key, results) | {"summary.txt": "\n".join(lines).encode(errors="replace")}
    pages = feedback.pages(key, results)

    for name, content in files.items():
        if kept := keeping.write_sheet(folder / name, content):
            lines.append(_("The earlier {name} is kept as {kept}.").format(name=name, kept=kept))
    (folder / FEEDBACK).mkdir(mode=0o700, exist_ok=True)
    for name, content in pages.items():
        if kept := keeping.write_page(folder / FEEDBACK / name, content):
            note = _("A page that you edited has new feedback. Yours is kept as {kept}.")
            lines.append(note.format(kept=kept))
    remarking.remember(folder, returned, results)
    wrote = _("Wrote marks.xlsx, marks.csv, answers.csv and summary.txt to {folder}")
    hand_back = _("Give each student their own page from {folder}").format(folder=folder / FEEDBACK)
    print(*lines, wrote.format(folder=folder), hand_back, sep="\n")
