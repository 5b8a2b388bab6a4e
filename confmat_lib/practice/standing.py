"""What the record says of each exercise: whether it is done, and when it is due again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from confmat_lib.display.language import _
from confmat_lib.memory.record import Entry

# Where a question was asked. EXTRA is a variant named in code, as when a lesson looks back.
LESSON, EXTRA, REVIEW, QUIZ, FINAL = "lesson", "extra", "review", "quiz", "final"
_LONGEST_STREAK = 6


@dataclass
class Standing:
    is_done: bool = False
    was_copied: bool = False
    streak: int = 0  # of questions got right at the first try, each when it was due
    due: date | None = None
    variant: int = 0  # the last that was seen

    def in_words(self) -> str:
        if self.is_done:
            return _("✓ done")
        if self.was_copied:
            return _("right after seeing the solution: try another")
        return _("tried") if self.due else _("to do")

    def first_try(self, is_right: bool, day: date) -> None:
        """A miss comes back tomorrow. Each success doubles the wait, unless it comes early."""
        if not is_right or self.due is None or self.due <= day:
            self.streak = min(self.streak + 1, _LONGEST_STREAK) if is_right else 0
            self.due = day + timedelta(days=2**self.streak)


def first_tries(entries: Iterable[Entry]) -> Iterator[Entry]:
    """For each question, the first answer that could be marked, or else giving up."""
    seen = set()
    for entry in entries:
        question = entry.name, entry.place, entry.variant
        is_a_try = entry.did == "answer" and entry.verdict in ("right", "wrong")
        if (is_a_try or entry.did in ("solution", "skip")) and question not in seen:
            seen.add(question)
            yield entry


def standings(entries: Iterable[Entry]) -> dict[str, Standing]:
    """The quiz does not count, because it asks about lessons that have not been read."""
    studied = [entry for entry in entries if entry.place in (LESSON, EXTRA, REVIEW, FINAL)]
    found: dict[str, Standing] = defaultdict(Standing)
    revealed = set()
    for entry in studied:
        standing = found[entry.name]
        standing.variant = entry.variant
        if entry.did == "solution":
            revealed.add((entry.name, entry.variant))
        elif entry.verdict == "right" and (entry.name, entry.variant) in revealed:
            standing.was_copied = True
        elif entry.verdict == "right":
            standing.is_done = True
    for entry in first_tries(studied):
        found[entry.name].first_try(entry.verdict == "right", entry.day)
    return found
