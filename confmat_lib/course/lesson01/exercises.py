"""Exercises for lesson 01, the 2×2 matrix."""

from confmat_lib.course import phrases
from confmat_lib.course.misconceptions import counting
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.tables import Table
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.practice.checker import (
    Choice,
    Count,
    Draw,
    Function,
    Matrix,
    Share,
    exercise,
    right,
    wrong,
)
from confmat_lib.practice.checker.inputs import LABEL, Inputs
from confmat_lib.practice.checker.matrix import binary, rows_of
from confmat_lib.practice.checker.quantities import (
    Quantity,
    Story,
    counts_of,
    of_matrix,
    result,
)
from confmat_lib.practice.checker.question import Slip


@exercise
def lazy_accuracy(draw: Draw) -> Share:
    boards, faulty = draw.whole(2500, 1000, 5000, 500), draw.whole(150, 60, 240, 10)
    lazy = BinaryMatrix(tp=0, fn=faulty, fp=0, tn=boards - faulty)
    return Share(
        ask=[
            _(
                "A factory makes {boards:,} circuit boards, and {faulty} of them are faulty. The "
                "inspection camera has come unplugged, so every board is passed as good. What is "
                "the accuracy of the inspection?"
            ).format(boards=boards, faulty=faulty)
        ],
        answer=lazy.accuracy,
        slips=[counting.complement(lazy.accuracy), counting.count_for_share(lazy.tn)],
        rarer=[counting.finds_for_accuracy(lazy.recall)],
        given=[
            Quantity(_("all the boards"), boards),
            Quantity(_("the faulty boards"), faulty),
            Quantity(_("the good boards"), lazy.tn),
            result(_("the share of the boards that are passed, rightly or wrongly"), 1),
            result(_("the balanced accuracy, which is also what a coin toss would score"), 0.5),
        ],
        hints=[
            _("Accuracy is the share of all the boards that get the right verdict."),
            _("“Good” is the right verdict for every board that is not faulty. How many is that?"),
        ],
        working=[
            _(
                "The verdict is right for the {good:,} good boards, and {good:,} / {boards:,} is "
                "{accuracy}. Yet no fault was found."
            ).format(good=lazy.tn, boards=boards, accuracy=lazy.accuracy.text)
        ],
    )


@exercise
def name_the_outcome(draw: Draw) -> Choice:
    event, flagged, correct = draw.pick(
        (_("A bag with a knife in it goes through, and the scanner stays silent."), False, False),
        (_("A bag of clothes goes through, and the scanner sounds its alarm."), True, False),
        (_("A bag of books goes through, and the scanner stays silent."), False, True),
        (
            _("A bag with a pistol in it goes through, and the scanner sounds its alarm."),
            True,
            True,
        ),
    )
    names = {
        (True, True): _("a true positive"),
        (True, False): _("a false positive"),
        (False, True): _("a true negative"),
        (False, False): _("a false negative"),
    }
    said = _(
        "Look again at the second word, which is what the scanner *said*. An alarm is a positive."
    )
    return Choice(
        ask=[
            _("An airport scanner looks for weapons. {event} Which outcome is that?").format(
                event=event
            )
        ],
        options=[
            right(
                names[flagged, correct],
                _(
                    "The second word is what the scanner said, and the first is whether it was "
                    "right."
                ),
            ),
            wrong(
                names[not flagged, correct],
                said,
                counting.POSITIVE_MEANS_GOOD if correct else counting.errors_swapped.misconception,
            ),
            wrong(
                names[flagged, not correct],
                _(
                    "Look again at the first word. It says whether the scanner was *right*, not "
                    "what was in the bag."
                ),
                counting.FIRST_WORD_AS_TRUTH,
            ),
            wrong(
                names[not flagged, not correct],
                _("Take one word at a time. What did the scanner say? And was it right to say so?"),
            ),
        ],
        hints=[
            _("The scanner is looking for weapons, so “weapon” is the positive class."),
            _("Write down what the scanner said. Then put “true” or “false” in front of it."),
        ],
    )


@exercise
def count_the_matrix(draw: Draw) -> Matrix:
    dry, rain = _("dry"), _("rain")
    actual = draw.each([dry, rain, rain, dry, dry, dry, rain, dry, dry, dry], [dry, rain])
    said = draw.each([dry, rain, dry, rain, dry, rain, rain, dry, rain, dry], [dry, rain])
    m = BinaryMatrix.from_labels(actual=actual, predicted=said, positive=rain, labels=[rain, dry])
    days = [str(day) for day in range(1, 11)]
    story = Story(
        _("rainy days"), _("dry days"), _("forecasts of rain"), _("forecasts of dry weather")
    )
    return Matrix(
        ask=[
            _(
                "A weather app tries to warn you of rain. Count its confusion matrix for these "
                "days."
            ),
            Table([_("day"), *days], [[_("the weather"), *actual], [_("the forecast"), *said]]),
        ],
        answer=rows_of(m),
        slips=[counting.errors_swapped(rows_of(m)), counting.wrong_positive_class(rows_of(m))],
        given=counts_of(m, story),
        hints=[
            _("Rain is what the app is trying to find, so rain is positive."),
            _("Take the rainy days first, and split them by the forecast. That is the top row."),
        ],
        working=[
            _("The rainy days make the top row, and the dry days the bottom one."),
            phrases.counted(m),
        ],
    )


@exercise
def complete_the_matrix(draw: Draw) -> Matrix:
    m = draw.matrix(tp=24, fn=6, fp=21, tn=149)
    numbers = {"total": m.total, "damaged": m.tp + m.fn, "flagged": m.flagged, **m.cells._asdict()}
    story = Story(
        _("damaged parcels"), _("undamaged parcels"), _("flagged parcels"), _("unflagged parcels")
    )
    return Matrix(
        ask=[
            _(
                "A depot handled {total} parcels, of which {damaged} were damaged. A camera that "
                "looks for damage flagged {flagged} parcels, and {tp} of those really were "
                "damaged. Fill in the matrix."
            ).format(**numbers)
        ],
        answer=rows_of(m),
        slips=[
            counting.errors_swapped(rows_of(m)),
            counting.totals_for_cells(rows_of(m)),
            counting.flagged_for_fp(rows_of(m)),
            counting.wrong_positive_class(rows_of(m)),
        ],
        given=counts_of(m, story),
        hints=[
            _("Only one of the four numbers is a cell. The others are totals."),
            _(
                "The damaged parcels are the top row's total, and the flagged ones the left "
                "column's."
            ),
            _("Subtract TP from each of those totals. TN is whatever is left of all the parcels."),
        ],
        working=[
            _(
                "TP is given. FN is {damaged} − {tp} = {fn}, FP is {flagged} − {tp} = {fp}, and TN "
                "is the remaining {tn}."
            ).format(**numbers)
        ],
    )


@exercise
def write_the_counts(draw: Draw) -> Function:
    def my_counts(actual: list[int], predicted: list[int]) -> list[list[int]]:
        pairs = list(zip(actual, predicted))
        tp, fn = pairs.count((1, 1)), pairs.count((1, 0))
        fp, tn = pairs.count((0, 1)), pairs.count((0, 0))
        return [[tp, fn], [fp, tn]]

    def slips(actual: list[int], predicted: list[int]) -> list[Slip]:
        rows = my_counts(actual, predicted)
        return [counting.errors_swapped(rows), counting.wrong_positive_class(rows)]

    def case(size: int) -> tuple[list[int], list[int]]:
        return draw.random.choices([0, 1], k=size), draw.random.choices([0, 1], k=size)

    return Function(
        ask=[
            _(
                "Write `my_counts(actual, predicted)`. It takes two lists of 0s and 1s, with 1 for "
                "positive, and returns `[[TP, FN], [FP, TN]]`. Use plain Python."
            )
        ],
        answer=my_counts,
        cases=[case(5), case(12), case(15)],
        edge_cases={
            _("there are no positives"): ([0, 0], [0, 0]),
            _("there is one case"): ([1], [0]),
        },
        inputs=Inputs([LABEL], [LABEL]),
        slips=slips,
        hints=[
            _("Start four counters at 0, and loop over `zip(actual, predicted)`."),
            _("Each pair adds 1 to exactly one counter. The pair (1, 0) is a miss."),
        ],
    )


@exercise
def read_scikit_learn(draw: Draw) -> Matrix:
    m = draw.matrix(tp=47, fn=18, fp=33, tn=402)
    return Matrix(
        ask=[
            _(
                "A model predicts which customers will leave, with 1 for leaving and 0 for "
                "staying. `confusion_matrix(actual, predicted)` prints this. Rewrite it in this "
                "workbook's layout."
            ),
            phrases.printed_by_scikit_learn(m),
        ],
        answer=rows_of(m),
        slips=[counting.layout_assumed(rows_of(m)), counting.errors_swapped(rows_of(m))],
        hints=[
            _("In scikit-learn the rows are actual, as ours are, but 0 comes before 1."),
            _("So its top left cell holds the customers who stayed and were predicted to stay."),
        ],
        working=[_("scikit-learn prints `[[TN, FP], [FN, TP]]`."), phrases.counted(m)],
    )


@exercise
def read_a_textbook(draw: Draw) -> Count:
    m = draw.matrix(tp=62, fn=14, fp=27, tn=197)
    story = Story(
        _("broken bones"), _("whole bones"), _("bones called broken"), _("bones called whole")
    )
    return Count(
        ask=[
            _(
                "A journal reports on a model that looks for broken bones in X-rays. How many "
                "breaks did it miss?"
            ),
            phrases.unlettered(m, _("broken"), _("whole"), "textbook"),
        ],
        answer=m.fn,
        slips=[counting.transposed(rows_of(m)).then(lambda rows: binary(rows).fn)],
        given=of_matrix(m, story),
        hints=[
            _("Read the headings before the numbers. What are the rows of this table?"),
            _("A missed break is a bone that is actually broken, but was predicted to be whole."),
        ],
        working=[
            _(
                "Here the rows are the predictions. The misses are in the row “predicted whole” "
                "and the column “actual broken”: {fn}."
            ).format(fn=m.fn)
        ],
    )


@exercise
def judge_the_claim(draw: Draw) -> Choice:
    follows = draw.pick("little", "catches", "useless")
    one_in, claimed = (
        draw.pick((5, 99), (8, 99.5), (10, 99.5), (20, 99.9), (25, 99.9), (40, 99.9), (200, 99.99))
        if follows == "catches"
        else draw.pick((200, 98), (40, 96), (250, 99), (400, 97), (500, 99.5), (2000, 99.9))
    )
    dearer = _("A missed failure costs far more than a false alarm.")
    equal = _("A missed failure costs just the same as a false alarm.")
    costs = {"little": [[], [dearer]], "catches": [[], [dearer], [equal]], "useless": [[equal]]}
    priced = draw.pick(*costs[follows])
    by_cost = _("Accuracy ranks two models by cost only if both mistakes cost the same. Do they?")
    baseline = f"{100 - 100 / one_in:g}%"
    little = _(
        "Too little to decide. Ask how many failures it catches, and with how many false alarms."
    )
    catches = _("It catches nearly all the failures, since it is so seldom wrong about a turbine.")
    useless = _("It is useless, since a rule that never predicts a failure would be more accurate.")
    may_miss_all = wrong(
        catches,
        _("Failures are so rare that it could miss every one and hardly dent its accuracy."),
        counting.ACCURACY_TRUSTED,
    )
    if follows == "little":
        options = [
            right(
                little,
                _(
                    "Predicting no failures at all is {baseline} accurate, so the figure is no "
                    "recommendation. But a model could lose accuracy to cheap false alarms and "
                    "still catch most of the costly failures. Only the matrix can say."
                ).format(baseline=baseline),
            ),
            may_miss_all,
            wrong(
                useless,
                _(
                    "That rule is indeed more accurate, but this still judges by accuracy alone. "
                    "Does a needless inspection cost as much as a wrecked turbine?"
                ),
                counting.ACCURACY_TRUSTED,
            ),
        ]
    elif follows == "catches":
        options = [
            wrong(
                little,
                _(
                    "Here the accuracy does settle something. Suppose that every mistake is a "
                    "miss. What share of the failures would that be?"
                ),
            ),
            right(
                catches,
                _(
                    "It makes far fewer mistakes than there are failures. Even if every mistake "
                    "were a miss, it would miss only {missed:.1%} of the failures."
                ).format(missed=(1 - claimed / 100) * one_in),
            ),
            wrong(
                useless,
                _(
                    "That rule is {baseline} accurate. Is that higher than the model's accuracy?"
                ).format(baseline=baseline),
                counting.BASELINE_UNCHECKED,
            ),
        ]
    else:
        options = [
            wrong(
                little,
                _(
                    "That would be so if a miss cost more than a false alarm. Here they cost the "
                    "same, so only the number of mistakes matters."
                ),
            ),
            may_miss_all,
            right(
                useless,
                _(
                    "That rule is {baseline} accurate, so it makes fewer mistakes. Every mistake "
                    "costs the same here, so the rule is cheaper too."
                ).format(baseline=baseline),
            ),
        ]
    return Choice(
        ask=[
            formats.sentences(
                _(
                    "About 1 in {one_in:,} wind turbines fails each month. A supplier's model for "
                    "predicting failures is {claimed:g}% accurate."
                ).format(one_in=one_in, claimed=claimed),
                *priced,
                _("What can you conclude?"),
            )
        ],
        options=options,
        hints=[
            _("Work out the accuracy of the trivial baseline."),
            _(
                "Imagine one model that misses every failure and one that misses none. Could both "
                "have this accuracy?"
            ),
            *([by_cost] if priced else []),
        ],
    )
