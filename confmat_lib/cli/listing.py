"""`confmat report FILE` with no columns named: list them, and suggest a command."""

import argparse
import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePath
from typing import TYPE_CHECKING

from confmat_lib.display import formats, shell
from confmat_lib.display.language import _

if TYPE_CHECKING:
    from confmat_lib.report.survey import Survey

_MOST_LISTED = 60


def suggest(options: argparse.Namespace) -> None:
    from confmat_lib.inputs.source import open_source
    from confmat_lib.report.survey import MOST_MODELS, Survey

    source = open_source(options.file, None, options.sheet, options.encoding)
    with source.explaining_errors():
        survey = Survey.of(source)
    words = survey.options()
    if source.other_sheets:
        words += ["--sheet", source.sheet]
    if options.encoding:
        words += ["--encoding", options.encoding]
    command = _command(options.file, words)
    if options.json:
        samples = {name: survey.examples(name) for name in survey.columns}
        listing = {"models": {}, "columns": samples, "suggestion": command}
        print(json.dumps(listing | {"cautions": source.notes}, indent=2))
        return
    print(_("The columns, with some of their values:") + "\n")
    for line in _lines(survey, words[1::2]):
        print(f"  {line}")
    for note in source.notes:
        print(f"\n{note}")
    if source.other_sheets:
        print(
            _("The other sheets are {sheets}.").format(sheets=formats.listing(source.other_sheets))
        )
    print("\n" + _("This may be what you want. Check the columns and the positive class:"))
    print("\n  " + command + " -o page.html\n")
    if code := shell.CODE.search(command):
        note = _(
            "{code} stands for {character!r}, which a terminal might change. Leave it as it is."
        )
        print(note.format(code=code[0], character=shell.decoded(code[0])))
    if survey.actual and len(survey.models(survey.actual)) > MOST_MODELS:
        note = _("More columns look like models. The command names the first {n}.")
        print(note.format(n=MOST_MODELS))
    print(_("If the file is a table of counts, use --table rows-actual or --table rows-predicted."))


def _command(file: PurePath, options: list[str]) -> str:
    path = file.as_posix()  # Windows takes these slashes too, and they need no quotes
    words = ["confmat", "report", f"./{path}" if path.startswith("-") else path]
    for name, value in zip(options[::2], options[1::2], strict=True):
        # With "=", a value such as "-x" is not taken for an option, and an empty one is not lost.
        words += [f"{name}={value}"] if value[:1] in ("", "-") else [name, value]
    return " ".join(map(shell.quoted, words))


def _lines(survey: "Survey", used: list[str]) -> Iterator[str]:
    """A line for each column or, in a wide file, for the first and the last of each kind."""
    from confmat_lib.report.headings import outline

    shown = [*survey.columns]
    if len(shown) > _MOST_LISTED:
        shown = [*{*outline(shown, 5, 2), *used} & survey.columns.keys()]
    names = dict(zip(shown, formats.labels(shown), strict=True))
    width = min(max(map(formats.width, names.values())), 30)
    for is_shown, run in groupby(survey.columns, names.__contains__):
        columns = [*run]
        if not is_shown and len(columns) > 1:
            yield _("… {n} more columns, which --json lists …").format(
                n=formats.count(len(columns))
            )
            continue
        for column in columns:
            name = names.get(column) or formats.label(column)
            gap = " " * (width - formats.width(name))
            yield f"{name}{gap}  {formats.listing(survey.examples(column), 4)}"
