"""The `confmat` command."""

import argparse
import atexit
import gc
import io
import re
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from confmat_lib.cli import homework, lab, mark, report
from confmat_lib.display import formats, shell
from confmat_lib.display.language import LANGUAGES, N_, _, set_language
from confmat_lib.display.options import in_a_terminal, named
from confmat_lib.errors import InputError

_COMMANDS = {"lab": lab, "report": report, "homework": homework, "mark": mark}
_WINDOWS_REFUSES = (5, 32)  # to replace a file that is open, and to rename one
# argparse looks for its own words in the system's catalogue, so it is given ours, with these in it.
_ARGPARSE_SAYS = [
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("the following arguments are required: %s"),
    N_("expected one argument"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
]


class _Once(argparse.Action):
    """By default a second value would replace the first without a word."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option: str | None = None) -> None:
        if self.dest in (given := vars(namespace).setdefault("given", set())):
            raise argparse.ArgumentError(self, _("it takes one value, but is given twice"))
        given.add(self.dest)
        setattr(namespace, self.dest, values)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.register("action", None, _Once)

    def error(self, message: str) -> NoReturn:
        raise InputError(
            _("{problem}. See {command} --help.").format(problem=message, command=self.prog)
        )


def main(arguments: Sequence[str] | None = None) -> int:
    atexit.register(gc.freeze)  # or a tenth of a run goes on tidying memory as it exits
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a label may not fit the terminal's encoding
            stream.reconfigure(errors="backslashreplace")
    try:
        with named(in_a_terminal):
            _run(_joined(sys.argv[1:] if arguments is None else arguments))
    except BrokenPipeError:
        sys.stdout = None  # as with `| head`: nothing more can be said, even at exit
    except (InputError, OSError) as error:
        print(f"confmat: {_explained(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _explained(error: Exception) -> str:
    if not isinstance(error, OSError) or not error.filename:
        return str(error)
    message = _("Cannot use {file}: {why}.")
    if getattr(error, "winerror", None) in _WINDOWS_REFUSES:
        message = _("Cannot use {file}: {why}. If it is open in Excel or elsewhere, close it.")
    return message.format(file=formats.label(error.filename), why=error.strerror)


def _run(words: list[str]) -> None:
    # The language is read first, so that the help and the other errors follow it.
    early = _Parser(prog="confmat", add_help=False, allow_abbrev=False)
    early.add_argument("--lang")
    options, words = early.parse_known_args(words)
    set_language(options.lang or "en")
    argparse._ = _  # type: ignore[attr-defined]

    parser = _Parser(prog="confmat", description=_("The confusion-matrix workbook."))
    commands = parser.add_subparsers(dest="command", required=True)
    for name, command in _COMMANDS.items():
        command.describe(commands)
        commands.choices[name].add_argument(
            "--lang", choices=LANGUAGES, default=options.lang, help=_("English or Chinese")
        )
    options, rest = parser.parse_known_args(words)
    if options.command == "lab":
        lab.run(*lab.split_folder(rest))
    elif rest:
        parser.error(_("unknown arguments: {words}").format(words=" ".join(rest)))
    else:
        _COMMANDS[options.command].run(options)


def _joined(arguments: Sequence[str]) -> list[str]:
    """Or argparse would take the value in `--labels -1,1` or `--threshold -0,5` for an option."""
    words: list[str] = []
    for word in map(shell.decoded, arguments):
        if words and re.fullmatch(r"--labels .*|--[^= ]+ -[\d.,].*", f"{words[-1]} {word}"):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words
