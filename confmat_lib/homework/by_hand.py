"""Marks that the lecturer gives. Each holds for as long as the work that it was given for."""

import json
from collections.abc import Mapping, Sequence

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.homework.keeping import digest
from confmat_lib.homework.marking import Result

type Given = dict[str, float]  # one student's marks, by the tag of the work


def tags(result: Result) -> list[str]:
    """One for the whole homework and then one for each answer, such as `3:` and a digest."""
    numbers = range(1, len(result.paper.questions) + 1)
    work = [result.work.get(number, "") for number in numbers]
    digests = (digest(json.dumps(own).encode()) for own in [work, *work])
    return [f"{number}:{own[:8]}" for number, own in enumerate(digests)]


def apply(results: Sequence[Result], given: Mapping[str, Given]) -> None:
    """Marks for other work stay in `given`, in case that work comes back."""
    for result in results:
        if not (own := given.get(result.paper.file)):
            continue
        whole, *each = tags(result)
        result.by_hand = {n: own[tag] for n, tag in enumerate(each, 1) if tag in own}
        if own.get(whole) == result.added_up:  # the lecturer only did the sum
            own.pop(whole, None)
        result.total_by_hand = own.get(whole)
        lapsed = {int(tag.partition(":")[0]) for tag in own} - result.by_hand.keys()
        if result.total_by_hand is not None:
            result.notes.append(_("You set the mark to {mark:g}.").format(mark=result.mark))
            if result.added_up is not None:
                note = _("The questions add up to {sum:g}.")
                result.notes.append(note.format(sum=result.added_up))
        elif 0 in lapsed:
            result.notes.append(_("The mark that you set was for other work, and is not used."))
        if numbers := sorted(lapsed - {0}):
            note = _(
                "Your marks for these questions were for other work, and are not used: {numbers}."
            )
            result.notes.append(note.format(numbers=formats.joined(numbers)))
