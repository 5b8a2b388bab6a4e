"""Words for two classes that a file writes only as yes and no."""

import re
from collections.abc import Sequence

from confmat_lib.inputs.labels import rest
from confmat_lib.inputs.spellings import key, tidy, yes_or_no

_SAYS_NOTHING = re.compile(
    r"y?(?:actuals?|act|true|truth|real|test|val|valid|gold|ground|groundtruth|gt|obs|observed"
    r"|ref|reference|expected|labels?|targets?|class|outcome|result|response|status|flag|binary"
    r"|values?|category|type|answer|diagnosis|sentiment|sex|gender|.|\d+|)|(?:真实|实际|标签|类别|结果|目标|值)+"
)


def after_column(classes: Sequence[str], heading: str) -> list[str]:
    """As "not fraud" and "fraud" for 0 and 1 under is_fraud. Empty if that would say no more."""
    answers = yes_or_no(classes)
    if len(classes) != 2 or sorted(answers.values()) != ["0", "1"]:
        return []
    name = " ".join(re.sub(r"_+|(?<=[a-z])(?=[A-Z])", " ", tidy(heading)).split())
    if all(map(_SAYS_NOTHING.fullmatch, re.split(r"\W+", name.casefold()))):
        return []
    name = re.sub(r"^(?:(?:is|actual|true|y) |是否(?=.))| (?:label|flag)$", "", name, flags=re.I)
    said = {"1": name, "0": rest(name)}
    return [said[answers[key(label)]] for label in classes]
