"""`confmat homework`."""

import argparse
from pathlib import Path
from typing import Any

from confmat_lib.cli.options import add_file_options
from confmat_lib.display.language import _, set_language
from confmat_lib.errors import InputError


def describe(commands: Any) -> None:
    parser = commands.add_parser(
        "homework",
        help=_("set homework, with different numbers for each student"),
        description=_(
            "Write a notebook for each student to DIR/notebooks, and the answer key to "
            "DIR/key.json. Nothing is ever overwritten."
        ),
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("roster", metavar="ROSTER", type=Path, help=_("a CSV or .xlsx file with a column of names"))
    add("-o", "--output", metavar="DIR", type=Path, required=True, help=_("the folder to write"))
    add(
        "--lessons",
        metavar="1-3",
        help=_("the lessons to draw on, such as 2, 1-3 or 1,4-5; needed unless --add is given"),
    )
    add(
        "--seed",
        metavar="TEXT",
        help=_("a secret that gives the same numbers each time (default: new ones, at random)"),
    )
    add("--add", action="store_true", help=_("add new students to the homework that is in DIR"))
    add(
        "--name",
        metavar="COL",
        action="append",
        default=[],
        help=_("the column of names, if it is not recognised; repeat it for a name in parts"),
    )
    add("--id", metavar="COL", help=_("the column of student numbers, if it is not recognised"))
    add_file_options(parser)


def run(options: argparse.Namespace) -> None:
    from confmat_lib.homework import setting
    from confmat_lib.homework.key import KEY, NOTEBOOKS, Key
    from confmat_lib.homework.roster import read_roster
    from confmat_lib.practice.lessons import numbered

    if options.add and (options.lessons or options.seed):
        raise InputError(_("--add takes the lessons and the seed from the key, so leave them out."))
    lessons = [] if options.add else numbered(options.lessons or "")
    folder = options.output
    if key := Key.load(folder) if options.add else None:
        set_language(options.lang or key.language)
    roster = read_roster(
        options.roster, options.name, options.id, options.sheet, options.encoding, key
    )
    if key:
        papers = setting.add_students(key, roster, folder)
    else:
        papers = setting.set_homework(roster, lessons, folder, options.seed)
    print(*roster.notes, sep="\n")
    if not papers:
        print(_("Everyone on this roster already has a notebook."))
        return
    wrote = _("Notebooks written to {folder}: {n}, each with {questions} questions.")
    print(
        wrote.format(folder=folder / NOTEBOOKS, n=len(papers), questions=len(papers[0].questions))
    )
    if options.add:
        print(*(f"  {paper.file}" for paper in papers), sep="\n")
    print(_("Give each student their own. Keep {key} to yourself.").format(key=folder / KEY))
