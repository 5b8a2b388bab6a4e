"""Options that several commands share."""

import argparse

from confmat_lib.display.language import _


def add_file_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sheet", metavar="NAME", help=_("the sheet of a workbook"))
    parser.add_argument(
        "--encoding", metavar="NAME", help=_("of a text file, such as utf-8, gbk or cp1252")
    )
