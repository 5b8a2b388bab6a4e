"""The files in a folder of hand-ins, and why any could not be looked at."""

from collections.abc import Iterator
from pathlib import Path

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.homework.key import NOTEBOOKS, Key
from confmat_lib.homework.submission import Submission, read_submission

_CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")
_OURS = ("key.json", "marked.json", "marks.*", "answers.*", "summary.*", "feedback", "feedback.old")


def handed_in(key: Key, folder: Path, returned: Path) -> dict[Path, Submission | str]:
    """By its path within `returned`, each notebook of this homework, or why a file is not one."""
    codes, home = {paper.code for paper in key.papers}, folder.resolve()

    def within(place: Path) -> Iterator[tuple[Path, Submission | str]]:
        is_home = place.resolve() == home
        for path in sorted(place.iterdir()):
            # Such as Jupyter's checkpoints, a Mac's shadow files and Excel's locks.
            is_clutter = path.name.startswith((".", "~$")) or path.name in _CLUTTER
            if is_clutter or (is_home and any(map(path.match, _OURS))):
                continue
            try:
                if path.is_dir() and path.is_symlink():
                    raise InputError(_("it is a link to a folder, so copy that folder here"))
                if path.is_dir():
                    are_handouts = is_home and path.name == NOTEBOOKS
                    yield from (own for own in within(path) if _counts(own[1], are_handouts))
                elif (submission := read_submission(path, len(key.exercises))).code in codes:
                    yield path, submission
                else:
                    raise InputError(_("it is not a notebook from this homework"))
            except (InputError, OSError) as error:
                yield path, getattr(error, "strerror", None) or str(error)

    return {path.relative_to(returned): found for path, found in within(returned)}


def _counts(found: Submission | str, is_among_handouts: bool) -> bool:
    """If the homework's own folder is among the hand-ins, its blank notebooks are not."""
    return not is_among_handouts or isinstance(found, str) or bool(found.answers)
