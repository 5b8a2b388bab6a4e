"""Matches the returned files to the students, and marks each against the key."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from confmat_lib.display import formats
from confmat_lib.display.language import N_, _
from confmat_lib.homework.judging import Judged, are_alike, judged, settled
from confmat_lib.homework.key import Key, Paper
from confmat_lib.homework.senders import Senders
from confmat_lib.homework.submission import Submission

MARKED, BLANK, MISSING = N_("marked"), N_("not attempted"), N_("missing")
UNREADABLE, DUPLICATED, MISPLACED = N_("unreadable"), N_("duplicated"), N_("misplaced")

type Copies = dict[Path, Submission]
type Score = float | str | None

TO_CHECK = "?"
_SCORES: dict[str, Score] = {"right": 1, "wrong": 0, "blank": 0, "to check": TO_CHECK}


@dataclass
class Result:
    paper: Paper
    status: str = MISSING
    notes: list[str] = field(default_factory=list)  # for the lecturer, and may name classmates
    automatic: list[Judged] = field(default_factory=list)  # one for each question, or none
    work: dict[int, str] = field(default_factory=dict)  # what was judged, by question
    by_hand: dict[int, float] = field(default_factory=dict)
    total_by_hand: float | None = None

    @property
    def marked(self) -> list[Judged]:
        """As the lecturer has settled them."""
        return [settled(own, self.by_hand.get(n)) for n, own in enumerate(self.automatic, 1)]

    @property
    def automatic_scores(self) -> list[Score]:
        if not self.automatic:
            return [None] * len(self.paper.questions)
        return [_SCORES[own.verdict] for own in self.automatic]

    @property
    def scores(self) -> list[Score]:
        return [self.by_hand.get(n, own) for n, own in enumerate(self.automatic_scores, 1)]

    @property
    def to_check(self) -> list[int]:
        """The questions whose answers could not be read for sure, and are not yet settled."""
        return [n for n, score in enumerate(self.scores, 1) if score == TO_CHECK]

    @property
    def added_up(self) -> float | None:
        total = sum(score for score in self.scores if isinstance(score, int | float))
        return round(total, 4) if self.automatic or self.by_hand else None

    @property
    def mark(self) -> float | None:
        return self.added_up if self.total_by_hand is None else self.total_by_hand

    @property
    def all_notes(self) -> list[str]:
        if not (numbers := self.to_check):
            return [*self.notes]
        note = _("Check these questions by hand, as they could not be marked: {numbers}.")
        return [*self.notes, note.format(numbers=formats.joined(numbers))]


def mark(key: Key, files: Mapping[Path, Submission | str]) -> tuple[list[Result], list[str]]:
    """A result for every student in the key, and a line on each file that is nobody's."""
    results = {paper.code: Result(paper) for paper in key.papers}
    codes = {path: own.code for path, own in files.items() if isinstance(own, Submission)}
    senders = Senders(key.papers, codes)
    copies: dict[str, Copies] = defaultdict(dict)
    misplaced, strays = set(), list[str]()
    for path, found in files.items():
        sender = results.get(senders.of(path) or "")
        if isinstance(found, str):
            note = _("{file} was not marked: {why}.").format(file=_shown(path), why=found)
            (sender.notes if sender else strays).append(note)
            if sender:
                sender.status = UNREADABLE
        elif sender and sender is not (owner := results[found.code]):
            note = _("{file} holds the homework that was set for {name}.")
            sender.notes.append(note.format(file=_shown(path), name=_name(owner)))
            note = _("Their notebook was handed in under the name of {name}, as {file}.")
            owner.notes.append(note.format(file=_shown(path), name=_name(sender)))
            misplaced |= {found.code} if found.answers else set()
        else:
            copies[found.code][path] = found
    for code, result in results.items():
        if any(own.answers for own in copies[code].values()):
            _mark_the_fullest(result, copies[code], key)
        elif code in misplaced:  # whose work it is cannot be known
            result.status = MISPLACED
            result.notes.append(_("If it is their work, move it to their name, and mark again."))
        elif copies[code] and result.status != UNREADABLE:
            _mark_the_fullest(result, copies[code], key)
    return list(results.values()), strays


def _mark_the_fullest(result: Result, copies: Copies, key: Key) -> None:
    path, fullest = max(copies.items(), key=lambda copy: len(copy[1].answers))
    with key.in_its_language():
        differing = [*_differing(result.paper, [*copies.values()], fullest)]
        numbered = enumerate([] if differing else result.paper.questions, 1)
        result.automatic = [judged(question, fullest.answers.get(n)) for n, question in numbered]
    result.status = DUPLICATED if differing else MARKED if fullest.answers else BLANK
    say = result.notes.append
    if len(copies) > 1:
        files = formats.joined(map(_shown, copies))
        say(_("There are duplicate copies: {files}.").format(files=files))
    if differing:
        note = _("Their answers differ on these questions: {numbers}.")
        say(note.format(numbers=formats.joined(differing)))
        say(_which_is_later(copies))
        say(_("Remove all but one, and mark again."))
        return
    if len(copies) > 1:
        say(_("{file} was marked.").format(file=_shown(path)))
    elif Path(result.paper.file).stem not in path.name:  # a course website adds to it
        say(_("It was renamed, to {file}.").format(file=_shown(path)))
    if fullest.reordered:
        say(_("Its cells were reordered, which does not affect the mark."))
    for number, own in enumerate(result.automatic, 1):
        # The lecturer judges a doubtful answer by the working around it too.
        working = fullest.written.get(number, "") if own.verdict == "to check" else ""
        result.work[number] = working if own.typed in working else f"{working}\n{own.typed}".strip()


def _differing(paper: Paper, copies: list[Submission], fullest: Submission) -> Iterator[int]:
    """A draft may leave out an answer that the fullest copy has."""
    for number, question in enumerate(paper.questions, 1):
        given = [copy.answers[number] for copy in copies if number in copy.answers]
        is_left_out = given and number not in fullest.answers
        if is_left_out or not all(are_alike(question, *pair) for pair in combinations(given, 2)):
            yield number


def _which_is_later(copies: Copies) -> str:
    *_earlier, second, last = sorted(copies, key=lambda path: copies[path].saved)
    if copies[last].saved == copies[second].saved:
        return _("The files' dates do not show which is later.")
    return _("By the files' dates, the latest is {file}.").format(file=_shown(last))


def _shown(path: Path) -> str:
    return formats.label(path.as_posix())


def _name(result: Result) -> str:
    return formats.label(result.paper.student.name)
