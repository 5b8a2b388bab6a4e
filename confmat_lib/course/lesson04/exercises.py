"""Exercises for lesson 04, multiclass."""

from itertools import combinations
from statistics import fmean

from confmat_lib.course import phrases
from confmat_lib.course.misconceptions import counting, multiclass, rates, sizes
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.practice.checker import (
    Choice,
    Draw,
    Function,
    Matrix,
    Share,
    exercise,
    right,
    wrong,
)
from confmat_lib.practice.checker.inputs import COUNT, Inputs, Values
from confmat_lib.practice.checker.matrix import Counts, rows_of
from confmat_lib.practice.checker.number import rounded_on_the_way
from confmat_lib.practice.checker.quantities import (
    Story,
    counts_of,
    of_matrix,
    rare,
    result,
)
from confmat_lib.practice.checker.question import Slip

_PLACE = Values(range(3), range(60))
_CLASSES = Values(
    (["a"], ["a", "b"], ["b", "a"], ["b", "c", "a"]),
    (["dog", "cat"], ["ox", "fox", "Fox"], [*"dbca"], [*"abcde"], [*"gafbecd"]),
)


@exercise
def count_three_classes(draw: Draw) -> Matrix:
    labels = glass, metal, paper = [_("glass"), _("metal"), _("paper")]
    actual = draw.each([paper, glass, metal, glass, paper, metal, glass, paper], labels)
    said = draw.each([paper, glass, glass, glass, metal, glass, paper, paper], labels)
    k = ConfusionMatrix.from_labels(actual=actual, predicted=said, labels=labels)
    return Matrix(
        ask=[
            _(
                "A robot sorts rubbish. Count its matrix, with the classes in the order {labels}."
            ).format(labels=formats.joined(labels)),
            phrases.lists(made_of=actual, sorted_as=said),
        ],
        answer=k.counts.tolist(),
        classes=labels,
        slips=[counting.transposed(k.counts.tolist())],
        hints=[
            _(
                "For each item, its actual label picks the row and its predicted label picks the "
                "column."
            ),
            _(
                "Find the items that really are glass. What was each one called? That is the first "
                "row."
            ),
        ],
        working=[_("Each item adds 1 to one cell."), k.table()],
    )


@exercise
def write_the_matrix(draw: Draw) -> Function:
    def my_matrix(actual: list[str], predicted: list[str], labels: list[str]) -> Counts:
        pairs = list(zip(actual, predicted))
        return [[pairs.count((truth, guess)) for guess in labels] for truth in labels]

    def case(labels: list[str], size: int) -> tuple[list[str], ...]:
        return draw.random.choices(labels, k=size), draw.random.choices(labels, k=size), labels

    def named(actual: list[int], predicted: list[int], labels: list[str]) -> tuple[list[str], ...]:
        return *([labels[i % len(labels)] for i in row] for row in (actual, predicted)), labels

    return Function(
        ask=[
            _(
                "Write `my_matrix(actual, predicted, labels)` for any number of classes. It "
                "returns the counts as a list of rows, or an array, with the classes in the order "
                "of `labels`."
            )
        ],
        answer=my_matrix,
        cases=[case(["a", "b", "c"], 4), case(["a", "b", "c", "d"], 10)],
        edge_cases={
            _("the labels are not in alphabetical order"): (
                ["z", "a", "z"],
                ["z", "z", "z"],
                ["z", "a"],
            ),
            _("one class never appears"): (["a", "c"], ["c", "c"], ["a", "b", "c"]),
        },
        inputs=Inputs([_PLACE], [_PLACE], _CLASSES, then=named),
        slips=lambda *case: [
            counting.transposed(my_matrix(*case)),
            multiclass.one_row_shared(my_matrix(*case)),
        ],
        hints=[
            _("The size of the table comes from `len(labels)`, not from the data."),
            _(
                "`labels.index(label)` gives a label's row or column. Build each row as a list of "
                "its own."
            ),
        ],
    )


@exercise
def fold_to_two(draw: Draw) -> Matrix:
    labels = [_("walking"), _("running"), _("cycling"), _("driving")]
    counts = draw.table([[52, 6, 2, 1], [9, 31, 4, 1], [3, 5, 28, 8], [1, 2, 7, 40]])
    label = draw.pick(labels[2], *labels)
    k = ConfusionMatrix(counts, labels=labels)
    m = k.one_vs_rest(label)
    story = Story(
        *(
            group.format(label=label)
            for group in (
                _("cases of {label}"),
                _("cases of anything but {label}"),
                _("guesses of {label}"),
                _("guesses of anything but {label}"),
            )
        )
    )
    return Matrix(
        ask=[
            _(
                "A watch guesses what its wearer is doing. Fold its matrix into a 2×2 for {label} "
                "against the rest."
            ).format(label=label),
            phrases.square(counts, labels),
        ],
        answer=rows_of(m),
        slips=[counting.errors_swapped(rows_of(m)), multiclass.tn_from_diagonal(k, label)],
        given=counts_of(m, story),
        hints=[
            _("Find the class's row and its column. TP is where they cross."),
            _(
                "FN is the rest of that row, and FP the rest of that column. TN is every cell in "
                "neither."
            ),
        ],
        working=[phrases.counted(m)],
    )


@exercise
def precision_of_one_class(draw: Draw) -> Share:
    labels = [_("billing"), _("delivery"), _("returns")]
    counts = draw.table([[120, 8, 22], [10, 64, 16], [4, 6, 50]])
    k = ConfusionMatrix(counts, labels=labels)
    m = k.one_vs_rest(labels[2])
    story = Story(
        _("emails that really are about returns"),
        _("other emails"),
        _("emails sent to the returns team"),
        _("emails sent elsewhere"),
    )
    return Share(
        ask=[
            _(
                "A model sends each customer's email to one of three teams. The returns team "
                "complains about its inbox. What share of the emails that it receives belong "
                "there?"
            ),
            phrases.square(counts, labels),
        ],
        answer=m.precision,
        slips=[
            rates.recall_for_precision(m, story),
            rates.out_of_everyone(m, "precision", story),
            counting.complement(m.precision),
        ],
        given=[*counts_of(m, story), *rare(*of_matrix(m, story))],
        hints=[
            _(
                "The team receives what the model *predicts* to be about returns. Is that a row or "
                "a column?"
            ),
            _("Divide the diagonal cell by the total of its column."),
        ],
        working=[_("This is the precision of one class."), repr(m.precision)],
    )


@exercise
def read_a_normalised_cell(draw: Draw) -> Choice:
    truth, guess = draw.distinct([_("oak"), _("beech")], [_("oak"), _("beech"), _("ash"), _("elm")])
    by_row = draw.pick(True, False)
    words = {"truth": truth, "guess": guess, "share": f"{draw.percent(30, 15, 40, 5):.0%}"}
    of_row = _("Of the trees that really are {truth}, {share} were called {guess}.").format(**words)
    of_column = _("Of the trees that were called {guess}, {share} really are {truth}.").format(
        **words
    )
    check = _("Which cells add up to 100% in this table? That group is what the share is out of.")
    return Choice(
        ask=[
            _(
                "An app names trees from their leaves. In its matrix, the rows are actual and each "
                "{line} adds up to 100%. The cell in the {truth} row and the {guess} column says "
                "{share}. What does that mean?"
            ).format(line=_("row") if by_row else _("column"), **words)
        ],
        options=[
            right(
                of_row if by_row else of_column,
                _("A normalised cell is a share of the row or the column that adds up to 100%."),
            ),
            wrong(
                of_column if by_row else of_row,
                check,
                (
                    rates.precision_for_recall if by_row else rates.recall_for_precision
                ).misconception,
            ),
            wrong(
                _("Of the trees that really are {guess}, {share} were called {truth}.").format(
                    **words
                ),
                _("That describes a different cell. The row is what the tree really is."),
                counting.transposed.misconception,
            ),
            wrong(
                _("Of all the trees, {share} really are {truth} and were called {guess}.").format(
                    **words
                ),
                _("That would be so if the whole table added up to 100%."),
                rates.out_of_everyone.misconception,
            ),
        ],
        hints=[
            _("The row gives the tree's real kind, and the column what the app called it."),
            _("Ask “out of what?”. The cell was divided by the total of one line of the table."),
        ],
    )


@exercise
def macro_recall(draw: Draw) -> Share:
    labels = [_("healthy"), _("infected"), _("cancerous")]
    counts = draw.table([[470, 6, 4], [18, 20, 2], [11, 3, 6]])
    k = ConfusionMatrix(counts, labels=labels)
    macro = k.average("recall", "macro")
    recalls = [k.one_vs_rest(label).recall for label in labels]
    return Share(
        ask=[
            _("A model sorts blood cells. What is its macro recall?"),
            phrases.square(counts, labels),
        ],
        answer=macro,
        also_right=rounded_on_the_way(lambda *each: fmean(each), *recalls),
        slips=[
            multiclass.micro_for_macro(k, "recall"),
            multiclass.macro_precision_for_recall(k),
            sizes.sum_for_mean(macro, 3),
        ],
        rarer=[
            counting.transposed(counts).then(
                lambda t: ConfusionMatrix(t).average("recall", "macro")
            )
        ],
        given=[
            result(_("the macro F1"), k.average("f1", "macro")),
            *(
                result(_("the mean recall of only two of the classes"), fmean(two))
                for two in combinations(recalls, 2)
            ),
        ],
        hints=[
            _("Work out a recall for each class: its diagonal cell over its row's total."),
            _("Then take the plain mean of the three, whatever the sizes of the classes."),
        ],
        working=[
            _(
                "The three recalls are {recalls}. Their mean is {macro}, though accuracy is "
                "{accuracy}."
            ).format(
                recalls=formats.joined(recall.text for recall in recalls),
                macro=macro.text,
                accuracy=k.accuracy.text,
            )
        ],
    )


@exercise
def micro_precision(draw: Draw) -> Share:
    labels = [_("Spanish"), _("Catalan"), _("Galician")]
    counts = draw.table([[210, 50, 40], [3, 24, 3], [2, 2, 16]])
    k = ConfusionMatrix(counts, labels=labels)
    micro = k.average("precision", "micro")
    return Share(
        ask=[
            _("A model guesses the language of short messages. What is its micro precision?"),
            phrases.square(counts, labels),
        ],
        answer=micro,
        slips=[
            multiclass.macro_instead(k, "precision"),
            multiclass.weighted_instead(k, "precision"),
            counting.complement(micro),
        ],
        rarer=[rates.odds_for_share(micro, 1 - micro)],
        given=[
            result(_("the macro recall"), k.average("recall", "macro")),
            result(
                _("the share that you get by counting each mistake twice, as an FP and as an FN"),
                micro / (2 - micro),
            ),
        ],
        hints=[
            _("A micro average adds up the classes' TP and FP first, and divides once."),
            _("All the TP together are the diagonal. Every other cell is an FP for one class."),
        ],
        working=[
            _(
                "Every message is a TP or an FP for the class that it was given, so this is the "
                "accuracy."
            ),
            repr(k.accuracy),
        ],
    )


@exercise
def write_macro_f1(draw: Draw) -> Function:
    def my_macro_f1(counts: Counts) -> float:
        scores = []
        for i, row in enumerate(counts):
            column = [other_row[i] for other_row in counts]
            bottom = sum(row) + sum(column)  # 2×TP + FN + FP
            scores.append(2 * row[i] / bottom if bottom > 0 else float("nan"))
        return sum(scores) / len(scores)

    def slips(counts: Counts) -> list[Slip]:
        k = ConfusionMatrix(counts)
        return [
            multiclass.micro_for_macro(k, "f1"),
            multiclass.weighted_instead(k, "f1"),
            multiclass.f1_of_means(k),
            sizes.sum_for_mean(k.average("f1", "macro"), len(counts)),
        ]

    def case(size: int) -> tuple[Counts]:
        rows = range(size)
        return ([[draw.random.randint(1, 40 if i == j else 9) for j in rows] for i in rows],)

    return Function(
        ask=[
            _(
                "Write `my_macro_f1(counts)`: the mean of the per-class F1 scores. `counts` is a "
                "list of rows, of any size, in which every class has at least one actual case."
            )
        ],
        answer=my_macro_f1,
        cases=[case(3), case(2), case(4)],
        edge_cases={_("one class is never predicted, so its F1 is 0"): ([[8, 0], [2, 0]],)},
        inputs=Inputs([[COUNT]], where=lambda counts: all(map(any, counts))),
        slips=slips,
        hints=[
            _(
                "For class `i`, TP is `counts[i][i]`. FN is the rest of row `i`, and FP the rest "
                "of column `i`."
            ),
            _(
                "Use the form of F1 that is written in counts. Collect one score for each class, "
                "then average."
            ),
        ],
    )


@exercise
def choose_an_average(draw: Draw) -> Choice:
    best, common = draw.pick("macro", "micro", "weighted"), draw.percent(92, 88, 96)
    macro, micro, weighted = _("macro F1"), _("micro F1"), _("weighted F1")
    commonest = _("the recall of the commonest class")
    if best == "macro":
        task = draw.pick(
            _(
                "A model names birds from their songs, to help protect rare species. {common:.0%} "
                "of the recordings are of sparrows."
            ),
            _(
                "A model names faults in engines, and the rare faults are as serious as any. "
                "{common:.0%} of the faults are worn belts."
            ),
        )
        aim = _(
            "Which one number would best expose a model that always gives the commonest answer?"
        )
        options = [
            right(macro, _("Each rare class scores 0, and counts as much as the common one.")),
            wrong(
                micro,
                _("Micro F1 is accuracy, so that model would score {common:.0%}.").format(
                    common=common
                ),
                multiclass.micro_for_macro.misconception,
            ),
            wrong(
                weighted,
                _(
                    "The weights are the sizes of the classes, so the common class would have "
                    "{common:.0%} of the weight."
                ).format(common=common),
                multiclass.weighted_instead.misconception,
            ),
            wrong(
                commonest,
                _("That model never misses the commonest class, so it would score 100%."),
                rates.ONE_METRIC_CHASED,
            ),
        ]
        hints = [
            _("That model does well on one class and scores 0 on all the others."),
            _("In which number do the small classes have as much say as the big one?"),
        ]
    else:
        task = draw.pick(
            _(
                "A model sorts parcels by the town that they go to. {common:.0%} of them go to one "
                "town."
            ),
            _("A model sorts letters by their language. {common:.0%} of them are in one language."),
        )
        if best == "micro":
            aim = _(
                "Every mistake costs the same, whatever the class. Which one number always ranks "
                "models in the order of their total cost?"
            )
            options = [
                right(
                    micro,
                    _("Micro F1 is accuracy, so it falls by the same step with every mistake."),
                ),
                wrong(
                    weighted,
                    _(
                        "That is often close. But it averages each class's own F1, so two models "
                        "with the same number of mistakes can score differently."
                    ),
                    multiclass.weighted_instead.misconception,
                ),
            ]
        else:
            aim = _(
                "A report lists each class's F1. Which one number sums up that list, giving each "
                "class a say in proportion to its size?"
            )
            options = [
                right(
                    weighted,
                    _("It is the mean of the classes' F1 scores, each weighted by its support."),
                ),
                wrong(
                    micro,
                    _(
                        "That follows the big classes too, but it adds up the counts first. It "
                        "never uses the F1 of any one class."
                    ),
                ),
            ]
        options += [
            wrong(
                macro,
                _(
                    "That gives a tiny class as much say as the biggest one. Is that what is "
                    "wanted here?"
                ),
                multiclass.macro_instead.misconception,
            ),
            wrong(
                commonest,
                _("That ignores every case in the other classes."),
                rates.ONE_METRIC_CHASED,
            ),
        ]
        hints = [
            _("Should every class count equally here, or should a big class count for more?"),
            _("One average adds up the counts first. The other two start from each class's F1."),
        ]
    return Choice(ask=[task.format(common=common), aim], options=options, hints=hints)
