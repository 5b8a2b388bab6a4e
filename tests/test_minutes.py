"""How long a lesson's core takes."""

import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose

from tools.minutes import counted, minutes


def test_the_core_is_reckoned_without_what_is_optional_or_extra():
    counts = counted(
        [
            prose("# Title\n\n- " + "word " * 297),
            code('practice.exercise("lazy-accuracy", variant=102)'),
            code("a = 1\n\nb = 2"),
            code('practice.predict("rarer-fraud")'),
            code("explore.fraud_rate()"),
            code('q1 = practice.exercise("write-f1")'),
            code("def my_f1():\n    return ...\n\n\nq1.check(my_f1)"),
            prose("## Optional: more"),
            prose("### Still more"),
            code("explore.fraud_rate()"),
            prose("## The end"),
            code('practice.exercise("lazy-accuracy")'),
            code("# Optional\nc = 3"),
        ]
    )
    assert counts == {"words": 300, "lines": 4, "exercises": 2, "explorers": 1}
    assert minutes(counts) == pytest.approx(2 + 4 / 6 + 5 + 3)


def test_each_question_of_the_final_check_counts_as_an_exercise():
    assert counted([code("practice.final_check()"), code("case.questions()")]) == {"exercises": 13}
