"""`confmat report FILE` with no columns named: list them, and suggest a command."""

import argparse
import json
import shlex

from confmat_lib.display import formats
from confmat_lib.display.language import _


def suggest(options: argparse.Namespace) -> None:
    from confmat_lib.inputs.columns import preview
    from confmat_lib.inputs.source import open_source
    from confmat_lib.report.survey import Survey

    source = open_source(options.file, None, options.sheet, options.encoding)
    with source.explaining_errors():
        survey = Survey(preview(source))
    words = survey.options()
    if source.other_sheets:
        words += ["--sheet", source.sheet]
    if options.encoding:
        words += ["--encoding", options.encoding]
    # With "=", a value such as "-x" is not taken for an option.
    pairs = [
        [f"{a}={b}"] if b.startswith("-") else [a, b]
        for a, b in zip(words[::2], words[1::2], strict=True)
    ]
    command = shlex.join(
        ["confmat", "report", str(options.file), *(word for pair in pairs for word in pair)]
    )
    if options.json:
        samples = {name: survey.samples(name) for name in survey.columns}
        listing = {"models": {}, "columns": samples, "suggestion": command}
        print(json.dumps(listing | {"cautions": source.notes}, indent=2))
        return
    print(_("The columns, with some of their values:") + "\n")
    names = formats.labels(list(survey.columns))
    width = min(max(map(formats.width, names)), 30)
    for name, column in zip(names, survey.columns, strict=True):
        gap = " " * (width - formats.width(name))
        print(f"  {name}{gap}  {formats.listing(survey.samples(column), 4)}")
    for note in source.notes:
        print(f"\n{note}")
    if source.other_sheets:
        print(
            _("The other sheets are {sheets}.").format(sheets=formats.listing(source.other_sheets))
        )
    print("\n" + _("This may be what you want. Check the columns and the positive class:"))
    print("\n  " + formats.label(command) + " -o page.html\n")
    print(_("If the file is a table of counts, use --table rows-actual or --table rows-predicted."))
