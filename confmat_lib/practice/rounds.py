"""Several exercises on one card, one after another: the review, the quiz and the final check."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain, pairwise, product, zip_longest

from confmat_lib.display.colours import GREY
from confmat_lib.display.language import _, ngettext
from confmat_lib.display.notes import Block, Note
from confmat_lib.display.tables import Table
from confmat_lib.memory.record import Entry, Record, now
from confmat_lib.practice.cards.card import Card, View
from confmat_lib.practice.catalogue import without_code
from confmat_lib.practice.checker import Choice
from confmat_lib.practice.checker.drawing import Exercise
from confmat_lib.practice.lessons import in_the_cores, lessons, with_exercises
from confmat_lib.practice.standing import FINAL, QUIZ, REVIEW, first_tries, standings
from confmat_lib.practice.task import Task, to_answer, to_move_on

AT_A_TIME, FOR_EACH_LESSON = 8, 3
_FIRST_SITTING = {QUIZ: 1000, FINAL: 2000}  # variants that Another does not reach

Asked = list[tuple[Exercise, int]]  # each with its variant


class _Round(Card):
    place: str

    def _begin(self, asked: Asked) -> None:
        """At the last question that was touched, or at the end if none is left."""
        self._asked = asked
        touched = {(e.name, e.variant) for e in self._record.entries() if e.place == self.place}
        reached = [i for i, (own, variant) in enumerate(asked) if (own.id, variant) in touched]
        self._go_to(max(reached, default=0) if None in self._results() else len(asked))

    def _go_to(self, position: int) -> None:
        self._position, self.task = position, None
        if position < len(self._asked):
            self.task = Task(*self._asked[position], self._record, self.place)

    def _next(self) -> None:
        """Those that were passed over come round again."""
        left = [i for i, result in enumerate(self._results()) if result is None]
        later = [i for i in left if i > self._position] or [i for i in left if i != self._position]
        self._go_to(later[0] if later else len(self._asked))

    def _results(self) -> list[bool | None]:
        return results(self._asked, self.place, self._record.entries())

    def _question(self, task: Task, title: str, buttons: dict[str, str]) -> View:
        count = _("question {n} of {all}").format(n=self._position + 1, all=len(self._asked))
        return replace(task.view(), heading=title, state=count, buttons=buttons)


class Review(_Round):
    place = REVIEW

    def __init__(self, record: Record) -> None:
        super().__init__(record, card="review")
        self._today = now().date()
        # From the days before, so that today's list holds still while it is worked through.
        earlier = [entry for entry in record.entries() if entry.day < self._today]
        standing, self._due = standings(earlier), due(earlier, self._today)
        self._seen = {own.id: standing[own.id].variant for own in self._due}
        today = {e.name for e in record.entries() if e.place == REVIEW and e.day == self._today}
        reached = [i for i, own in enumerate(self._due) if own.id in today]
        self._ask_up_to((max(reached, default=0) // AT_A_TIME + 1) * AT_A_TIME)

    def view(self) -> View:
        if self.task is None:
            return self._ending()
        buttons = to_answer()
        if self.task.feedback:  # so that Enter moves on
            buttons = to_move_on()
        view = self._question(self.task, _("Review"), buttons | {"next": _("Next")})
        return replace(view, is_locked=bool(self.task.feedback))

    def _act(self, action: str, fields: list[str]) -> None:
        if action == "more":
            self._ask_up_to(len(self._asked) + AT_A_TIME)
            self._position = -1
            self._next()
        elif action == "next":
            self._next()
        elif self.task:
            self.task.act(action, fields)

    def _ask_up_to(self, most: int) -> None:
        first = 100 * self._today.toordinal()
        self._begin([(own, own.unlike(self._seen[own.id], first)) for own in self._due[:most]])

    def _ending(self) -> View:
        tried = [result for result in self._results() if result is not None]
        blocks: list[Block] = []
        if tried:
            blocks.append(
                _("Right at the first try today: {right} of {all}.").format(
                    right=sum(tried), all=len(tried)
                )
            )
        blocks.append(schedule(self._record.entries(), self._today))
        left = len(self._due) > len(tried)
        return View(_("Review"), blocks, buttons={"more": _("Carry on")} if left else {})


class Quiz(_Round):
    place = QUIZ

    def __init__(self, numbers: Sequence[int], record: Record) -> None:
        super().__init__(record, card="quiz", lessons=list(numbers))
        self._numbers = numbers
        self._start()

    def view(self) -> View:
        if self.task is None:
            return self._ending()
        if self._results()[self._position] is None:
            buttons = {"check": _("Check"), "skip": _("I don’t know")}
            return self._question(self.task, _("Quiz: one try each"), buttons)
        buttons = to_move_on()
        view = self._question(self.task, _("Quiz: one try each"), buttons)
        passed = [Note(_("You passed on this one."), colour=GREY)]
        replies = [*view.replies] or passed
        if self.task.feedback is not None and self.task.feedback.verdict == "wrong":
            replies[0] = replace(replies[0], heading=_("✗ Not right."))  # there is no second try
        return replace(view, is_locked=True, replies=replies)

    def _act(self, action: str, fields: list[str]) -> None:
        if action == "again":
            sitting = _sitting(self._record.entries(), self.place)
            self._record.add(Entry("start", self.place, variant=sitting + 1))
            self._start()
        elif action == "skip":
            own, variant = self._asked[self._position]
            self._record.add(Entry("skip", own.id, self.place, variant))
            self._next()
        elif action == "next":
            self._next()
        elif self.task and (action == "solution" or self._results()[self._position] is None):
            self.task.act(action, fields)

    def _start(self) -> None:
        sitting = _sitting(self._record.entries())
        picked = chain.from_iterable(_quizzed(number, sitting) for number in self._numbers)
        self._begin([(own, sitting) for own in _mixed(picked, sitting)])

    def _ending(self) -> View:
        scores = quiz_scores(self._record.entries())
        rows = [
            [
                lessons()[number].name,
                f"{scores[number]} / {FOR_EACH_LESSON}",
                advice(scores[number]),
            ]
            for number in self._numbers
            if number in scores
        ]
        caution = _("Three questions cannot cover a lesson. Before you skip one, read its summary.")
        table = Table([_("lesson"), _("right"), _("what to do")], rows)
        return View(_("Quiz: your result"), [table, caution], buttons={"again": _("Start again")})


class FinalCheck(Quiz):
    """A short quiz with its own questions and record. What it finds goes into the review."""

    place = FINAL

    def __init__(self, record: Record) -> None:
        super().__init__(with_exercises(), record)
        self.call = {"card": "final-check"}

    def _start(self) -> None:
        """One question from each of a few lessons. The next sitting begins with the others."""
        sitting = _sitting(self._record.entries(), FINAL)
        order = random.Random(0).sample(self._numbers, len(self._numbers))
        first = (sitting - _FIRST_SITTING[FINAL]) * AT_A_TIME
        turn = [order[(first + step) % len(order)] for step in range(AT_A_TIME)]
        pick = random.Random(sitting).choice
        self._begin([(pick(_quizzed(number, sitting)), sitting) for number in turn])

    def _ending(self) -> View:
        marks = zip(self._asked, self._results(), strict=True)
        missed = sorted(own.lesson for (own, _variant), is_right in marks if not is_right)
        right = _("Right: {right} of {all}.").format(right=AT_A_TIME - len(missed), all=AT_A_TIME)
        blocks: list[Block] = [right]
        if missed:
            blocks += [
                _("The review will ask the others again tomorrow. They came from these lessons:"),
                *(lessons()[number].name for number in missed),
            ]
        return View(_("Quiz: your result"), blocks, buttons={"again": _("Start again")})


def due(entries: Iterable[Entry], today: date) -> list[Exercise]:
    """What was missed comes first, and then what has waited longest. Lessons are mixed."""
    standing = standings(entries)
    waiting = [own for own in without_code() if (standing[own.id].due or date.max) <= today]
    waiting.sort(key=lambda own: (standing[own.id].streak > 0, standing[own.id].due))
    rounds = (waiting[start : start + AT_A_TIME] for start in range(0, len(waiting), AT_A_TIME))
    return [own for part in rounds for own in _mixed(part, today.toordinal())]


def schedule(entries: Sequence[Entry], today: date) -> str:
    standing = standings(entries)
    days = [day for own in without_code() if (day := standing[own.id].due)]
    if not days:
        return _("Nothing is due. An exercise comes back here a day or two after you try it.")
    if n := sum(day <= today for day in days):
        return ngettext(
            "{n} question is due for review.", "{n} questions are due for review.", n
        ).format(n=n)
    wait = (min(days) - today).days
    if wait == 1:
        return _("Nothing more is due today. The next review is tomorrow.")
    return _("Nothing more is due today. The next review is in {n} days.").format(n=wait)


def results(asked: Asked, place: str, entries: Iterable[Entry]) -> list[bool | None]:
    """Whether each was right at the first try, or None if it has not been tried."""
    tries = first_tries(entry for entry in entries if entry.place == place)
    found = {(entry.name, entry.variant): entry.verdict == "right" for entry in tries}
    return [found.get((own.id, variant)) for own, variant in asked]


def quiz_scores(entries: Sequence[Entry]) -> dict[int, int]:
    """For each lesson whose questions have all been tried in the latest quiz."""
    sitting, scores = _sitting(entries), {}
    for number in with_exercises():
        tried = results([(own, sitting) for own in _quizzed(number, sitting)], QUIZ, entries)
        if None not in tried:
            scores[number] = tried.count(True)
    return scores


def advice(score: int) -> str:
    missed = FOR_EACH_LESSON - score
    return [_("you can skip it"), _("skim it, and do its exercises"), _("study it")][min(missed, 2)]


def _sitting(entries: Iterable[Entry], place: str = QUIZ) -> int:
    started = (entry.variant for entry in entries if (entry.did, entry.name) == ("start", place))
    return max([_FIRST_SITTING[place], *started])


def _quizzed(lesson: int, sitting: int) -> Sequence[Exercise]:
    """One from each third of the lesson, with few choices, which luck could answer."""
    own = [exercise for exercise in in_the_cores() if exercise.lesson == lesson]
    cuts = [len(own) * part // FOR_EACH_LESSON for part in range(FOR_EACH_LESSON + 1)]
    ways = list(product(*(own[start:end] for start, end in pairwise(cuts))))
    fair = [way for way in ways if sum(exercise.kind is Choice for exercise in way) <= 1]
    return random.Random(f"{lesson}/{sitting}").choice(fair or ways)


def _mixed(exercises: Iterable[Exercise], seed: int) -> list[Exercise]:
    """One from each lesson in turn."""
    shuffled = list(exercises)
    random.Random(seed).shuffle(shuffled)
    by_lesson: dict[int, list[Exercise]] = {}
    for exercise in shuffled:
        by_lesson.setdefault(exercise.lesson, []).append(exercise)
    return [own for turn in zip_longest(*by_lesson.values()) for own in turn if own]
