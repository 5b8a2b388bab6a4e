"""Who handed a file in, as far as its own name and its folders' names tell."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from confmat_lib.homework.key import Paper
from confmat_lib.homework.students import words

_MOST_WORDS = 8  # in a name or an ID
_SHORTEST_ID = 4  # within a longer name, where "2" is likelier to count copies or weeks
_MOST_IN_ONES_OWN = 2  # students' notebooks; a folder with more is a class's or a tutor's


class Senders:
    def __init__(self, papers: Sequence[Paper], codes: Mapping[Path, str]) -> None:
        """`codes` has the code inside each notebook that came back."""
        self._papers, self._codes = {paper.code: paper for paper in papers}, codes
        self._names: dict[str, set[str]] = defaultdict(set)
        self._ids: dict[str, set[str]] = defaultdict(set)
        for paper in papers:
            name = words(paper.student.name)
            for turn in range(len(name)):  # the family name may come first
                self._names[_joined(name[turn:] + name[:turn])].add(paper.code)
            self._ids[_joined(words(paper.student.id))].add(paper.code)
        self._held: dict[Path, set[str]] = defaultdict(set)
        for path, code in codes.items():
            for folder in path.parents:
                self._held[folder].add(code)

    def of(self, path: Path) -> str | None:
        """A student's code. A course website names the folder, or the start of the file's name."""
        owner = self._codes.get(path) or next(self._coded(path.name), None)
        issued = " ".join(words(Path(self._papers[owner].file).stem)) if owner else "/"
        for place in [*reversed(path.parents[:-1]), path]:
            if len(self._held.get(place, ())) > _MOST_IN_ONES_OWN:
                continue
            added = " ".join(words(place.name)).replace(issued, " ").split()
            coded = {*self._coded(place.name)} - {owner}
            if named := coded or self._named(added, is_whole=place != path):
                return owner if owner in named else min(named) if len(named) == 1 else owner
        return owner

    def _coded(self, name: str) -> Iterator[str]:
        return (own for at in range(len(name)) if (own := name[at : at + 8]) in self._papers)

    def _named(self, text: list[str], is_whole: bool) -> set[str]:
        runs = [
            text[start:end]
            for start in range(len(text))
            for end in range(start + 1, min(start + _MOST_WORDS, len(text)) + 1)
        ]
        telling = [r for r in runs if len("".join(r)) >= _SHORTEST_ID or (is_whole and r == text)]
        by_id = {code for run in telling for code in self._ids.get(_joined(run), ())}
        # "Ann Lee" names her, and not a classmate called Ann.
        names = [name for name in map(_joined, runs) if name in self._names]
        whole = [name for name in names if not any(name in o and name != o for o in names)]
        by_name = {code for name in whole for code in self._names[name]}
        return by_name & by_id or by_name or by_id


def _joined(text: list[str]) -> str:
    """Canvas writes Bo Chan as chanbo, but 1 and 2 are not 12."""
    return "".join(f"<{word.lstrip('0')}>" if word.isdecimal() else word for word in text)
