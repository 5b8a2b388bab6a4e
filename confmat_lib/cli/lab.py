"""`confmat lab`."""

import os
import sys
from pathlib import Path
from typing import Any

from confmat_lib.display.language import _, current_language
from confmat_lib.errors import InputError


def describe(commands: Any) -> None:
    commands.add_parser(
        "lab",
        usage=_("confmat lab [DIR] [--lang zh] [JupyterLab options]"),
        help=_("open the lessons in JupyterLab"),
        description=_(
            "Copy the lessons to DIR (default: workbook) and open them where you left off. Lessons "
            "that you have edited are never overwritten. Other options, such as --port 9000 or "
            "--no-browser, go to JupyterLab."
        ),
        allow_abbrev=False,
    )


def split_folder(arguments: list[str]) -> tuple[Path, list[str]]:
    """The folder, and the rest. The folder is the first word that is not an option's value."""
    from jupyterlab.labapp import LabApp

    for index, word in enumerate(arguments):
        before = arguments[index - 1] if index else "="
        is_value = (
            before[:1] == "-" and "=" not in before and before.lstrip("-") not in LabApp.flags
        )
        if not word.startswith("-") and not is_value:
            return Path(word).expanduser(), arguments[:index] + arguments[index + 1 :]
    return Path("workbook"), arguments


def run(folder: Path, options: list[str]) -> None:
    from confmat_lib import workbook
    from confmat_lib.cli.resuming import left_off
    from confmat_lib.memory.record import Record, now
    from confmat_lib.practice.rounds import schedule

    if folder.is_file():
        raise InputError(_("{path} is a file. Give a folder to work in.").format(path=folder))
    language = current_language()
    lessons, own = workbook.notebooks(language), workbook.edition(folder, language)
    try:
        for line in workbook.deliver(lessons, own):
            print(line)
    except OSError as error:
        if not (own / lessons[0].name).is_file():
            raise
        # On a hub, a learner whose disk is full needs the server to make room.
        print(_("The lessons could not be brought up to date ({why}).").format(why=error.strerror))
    print(_("Your copies of the lessons are in {folder}").format(folder=own.resolve()), flush=True)

    entries = Record.beside(own).entries()
    if entries:
        print(schedule(entries, now().date()), flush=True)

    notebook, cell = left_off(own, own / lessons[0].name, entries)
    page = f"confmat/cell/{cell}" if cell else "lab/tree"
    defaults = {
        "--ServerApp.root_dir": str(folder.resolve()),
        "--LabApp.default_url": f"/{page}/{notebook.relative_to(folder).as_posix()}",
    }
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        defaults["--ServerApp.allow_root"] = "True"
    given = {option.partition("=")[0] for option in options}
    ours = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    _launch([*ours, *options], terminals_in=own.resolve())


def _launch(options: list[str], terminals_in: Path) -> None:
    """Start JupyterLab so that its terminals open beside the lessons, and can run `confmat`."""
    from jupyterlab.labapp import LabApp

    scripts = str(Path(sys.argv[0]).absolute().parent)
    os.environ["PATH"] = os.pathsep.join([scripts, *os.get_exec_path()])
    # Left to itself, Jupyter may start a login shell, which resets the PATH.
    shell = {"shell_command": [os.environ.get("SHELL") or "sh"]} if os.name == "posix" else {}

    class Launcher(LabApp):  # type: ignore[misc]
        @classmethod
        def initialize_server(cls, argv: list[str]) -> Any:
            server = LabApp.initialize_server(argv, terminado_settings=shell)
            os.chdir(terminals_in)  # only now, since an option may hold a relative path
            return server

    Launcher.launch_instance(options)
