"""The `confmat` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from typing import NoReturn

from confmat_lib.cli import lab, report
from confmat_lib.display.language import _
from confmat_lib.errors import InputError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(
            _("{problem}. See {command} --help.").format(problem=message, command=self.prog)
        )


def _joined(arguments: Sequence[str]) -> list[str]:
    """Or argparse would take the labels in `--labels -1,1` for an option."""
    words = iter(arguments)
    return [f"{word}={next(words, '')}" if word == "--labels" else word for word in words]


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                errors="backslashreplace"
            )  # a label may not fit the terminal's encoding
    parser = _Parser(prog="confmat", description=_("The confusion-matrix workbook."))
    commands = parser.add_subparsers(dest="command", required=True)
    lab.describe(commands)
    report.describe(commands)
    try:
        options, rest = parser.parse_known_args(
            _joined(sys.argv[1:] if arguments is None else arguments)
        )
        if options.command == "lab":
            lab.run(*lab.split_folder(rest))
        elif rest:
            parser.error(_("unknown arguments: {words}").format(words=" ".join(rest)))
        else:
            report.run(options)
    except BrokenPipeError:
        sys.stdout = None  # as with `| head`: nothing more can be said, even at exit
    except (InputError, OSError) as error:
        print(f"confmat: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
