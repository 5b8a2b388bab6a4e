"""`confmat report`."""

import argparse
import csv
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from confmat_lib.cli import listing
from confmat_lib.cli.options import add_file_options
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.files import write_whole
from confmat_lib.inputs import numbers

_FOR_ROWS = ["actual", "predicted", "score", "threshold", "max_alerts", "by", "count", "missing"]
_FOR_ROWS += ["confidence", "probabilities", "recall", "precision", "cluster"]
_FOR_BOTH = ("positive", "miss", "false_alarm", "prevalence", "labels", "sheet", "encoding")
_QUIET_SECONDS = 3


def describe(commands: Any) -> None:
    parser = commands.add_parser(
        "report",
        help=_("judge the predictions in a file"),
        description=_(
            "Judge one or more models' predictions in a CSV, TSV or .xlsx file. With no columns "
            "named, list the columns and suggest a command."
        ),
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("file", metavar="FILE", type=Path)
    add("--actual", metavar="COL", help=_("the column of true labels"))
    add(
        "--predicted",
        metavar="COL",
        action="append",
        default=[],
        help=_("a model's labels; may be repeated"),
    )
    add(
        "--score",
        metavar="COL",
        action="append",
        default=[],
        help=_("a model's scores, higher for positive; may be repeated"),
    )
    add(
        "--confidence",
        metavar="COL",
        action="append",
        help=_("a model's confidence in its --predicted label; one for each"),
    )
    add(
        "--probabilities",
        metavar="PREFIX",
        action="append",
        help=_("a model with a column for each class, named PREFIX and then the class"),
    )
    add(
        "--positive", metavar="LABEL", help=_("the class to find; not needed for 0/1 or true/false")
    )
    add(
        "--threshold",
        metavar="T",
        type=_number,
        action="append",
        help=_("flag a case whose score is at least T; give one, or one for each --score"),
    )
    add("--recall", metavar="R", type=_number, help=_("choose the threshold to find this share"))
    add(
        "--precision",
        metavar="P",
        type=_number,
        help=_("choose the threshold so that this share of the alerts is right"),
    )
    add(
        "--miss",
        metavar="COST",
        type=_number,
        help=_("the cost of a miss; with --false-alarm, chooses the threshold"),
    )
    add("--false-alarm", metavar="COST", type=_number, help=_("the cost of a false alarm"))
    add(
        "--max-alerts",
        metavar="N",
        type=partial(_number, counts=True),
        help=_("flag at most N cases in a file of this size"),
    )
    add("--by", metavar="COL", help=_("also judge each group in this column"))
    add(
        "--cluster",
        metavar="COL",
        help=_("whose each row is, if a person or account has several; none to turn that off"),
    )
    add(
        "--prevalence",
        metavar="P",
        type=_number,
        help=_("what to expect if this share of cases were positive"),
    )
    add("--count", metavar="COL", help=_("the number of cases that each row stands for"))
    add(
        "--missing",
        metavar="LABEL",
        action="append",
        help=_("a label or score that means “not known”, such as -999; may be repeated"),
    )
    add("--labels", metavar="A,B,...", type=_listed, help=_("every class, in order"))
    add(
        "--table",
        choices=["rows-actual", "rows-predicted"],
        help=_("the file is a table of counts"),
    )
    add_file_options(parser)
    add(
        "-o",
        "--output",
        metavar="page.html",
        type=Path,
        help=_("write the full report as one page"),
    )
    add(
        "--mistakes",
        metavar="FILE.csv",
        type=Path,
        help=_("write the rows that went wrong, the most confident first"),
    )
    add("--json", action="store_true", help=_("print only JSON"))


def run(options: argparse.Namespace) -> None:
    from confmat_lib.report import evaluating
    from confmat_lib.report.forms import data, destinations, mistakes

    shared = {name: getattr(options, name) for name in _FOR_BOTH}
    own = {name: value for name in _FOR_ROWS if (value := getattr(options, name)) not in (None, [])}
    if options.table and own:
        option = "--" + next(iter(own)).replace("_", "-")
        raise InputError(_("{option} does not apply to a --table of counts.").format(option=option))
    if not options.table and "actual" not in own:
        if own or options.mistakes:
            raise InputError(_("Name the column of true labels with --actual."))
        listing.suggest(options)
        return
    if options.output:
        destinations.check_for_page(options.output, options.file)
    if options.mistakes:
        destinations.check_for_mistakes(options.mistakes, options.file)
    with _progress() as progress:
        if options.table:
            report = evaluating.evaluate_table(
                options.file, rows=options.table.removeprefix("rows-"), **shared
            )
        else:
            report = evaluating.evaluate(options.file, **own, **shared, progress=progress)
        progress(_("working out the intervals"))
        pieces = data.as_json(report) if options.json else [repr(report), "\n"]
        wrote = [_("For the full report, add: -o page.html")]
        if options.mistakes:
            progress(_("listing the mistakes"))
            rows = report.mistakes()
            write_whole(options.mistakes.resolve(), mistakes.as_csv(rows))
            wrote.insert(0, _listed_mistakes(report.comparison.leader, len(rows), options.mistakes))
        if options.output:
            progress(_("drawing the page"))
            report.save(options.output)
            wrote[-1] = _("The full report is in {path}").format(path=formats.label(options.output))
    sys.stdout.writelines(pieces)
    print("" if options.json else "\n" + "\n".join(wrote))


def _listed_mistakes(model: Any, rows: int, path: Path) -> str:
    text = _("The rows that {model} gets wrong ({n}) are in {path}")
    if model.threshold_text and not model.flags_nothing:
        text = _(
            "The rows that {model} gets wrong at a threshold of {threshold} ({n}) are in {path}"
        )
    return text.format(
        model=formats.quoted(model.name),
        threshold=model.threshold_text,
        n=formats.count(rows),
        path=formats.label(path),
    )


def _number(text: str, *, counts: bool = False) -> float:
    """As in a file, so that 0,5 and 50% are both a half."""
    try:
        (value,) = numbers.parse([text], counts=counts).tolist()
    except numbers.BadNumber as problem:
        raise argparse.ArgumentTypeError(f"{text!r} {problem}") from None
    return int(value) if counts and value.is_integer() else float(value)


def _listed(text: str) -> list[str]:
    return next(csv.reader([text], skipinitialspace=True), [])


@contextmanager
def _progress() -> Iterator[Callable[[str], None]]:
    """Says what is going on every few seconds, so that a short run says nothing."""
    steps, started, done = [_("opening the file")], time.monotonic(), threading.Event()

    def keep_saying() -> None:
        while not done.wait(_QUIET_SECONDS):
            print(f"[{time.monotonic() - started:.0f} s] {steps[-1]}", file=sys.stderr)

    threading.Thread(target=keep_saying, daemon=True).start()
    try:
        yield steps.append
    finally:
        done.set()
