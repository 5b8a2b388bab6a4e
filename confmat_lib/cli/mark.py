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
    from confmat_lib.homework import by_hand, feedback, keeping, remarking, sheets, summary
    from confmat_lib.homework.key import FEEDBACK, NOTEBOOKS, Key
    from confmat_lib.homework.markbook import MARKBOOK, markbook, marks_given
    from confmat_lib.homework.marking import mark
    from confmat_lib.homework.returned import handed_in

    folder, key = options.folder, Key.load(options.folder)
    set_language(options.lang or key.language)
    returned = options.returned or folder / NOTEBOOKS
    if not returned.is_dir():
        message = _("{path!r} is not a folder. If it is a zip file, unpack it first.")
        raise InputError(message.format(path=str(returned)))
    results, strays = mark(key, handed_in(key, folder, returned))
    remarking.refuse_the_wrong_folder(folder, returned, results, strays)
    given = marks_given(folder / MARKBOOK)
    by_hand.apply(results, given)
    marks, overview = [*sheets.marks(key, results)], [*summary.overview(key, results, strays)]
    in_full = [*overview, *summary.by_question(key, results), ""]
    files = {
        MARKBOOK: markbook(marks, results, given),
        "marks.csv": sheets.as_csv(marks),
        "answers.csv": sheets.as_csv(sheets.answers(key, results)),
        "summary.txt": "\n".join(in_full).encode(errors="replace"),
    }
    pages = feedback.pages(key, results)

    lines = [*overview, ""]
    as_written = remarking.last_time(folder).sheets
    for name, content in files.items():
        if kept := keeping.write_sheet(folder / name, content, as_written.get(name)):
            lines.append(_("The earlier {name} is kept as {kept}.").format(name=name, kept=kept))
    (folder / FEEDBACK).mkdir(mode=0o700, exist_ok=True)
    for name, content in pages.items():
        if kept := keeping.write_page(folder / FEEDBACK / name, content):
            note = _("A page that you edited has new feedback. Yours is kept as {kept}.")
            lines.append(note.format(kept=kept))
    remarking.remember(folder, returned, results, files)
    wrote = _("Wrote marks.xlsx, marks.csv, answers.csv and summary.txt to {folder}")
    hand_back = _("Give each student their own page from {folder}").format(folder=folder / FEEDBACK)
    to_change = _("To settle a ? or change a mark, type it in marks.xlsx, save, and mark again.")
    print(*lines, wrote.format(folder=folder), to_change, hand_back, sep="\n")
