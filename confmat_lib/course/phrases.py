"""Small pieces that the exercises of several lessons share."""

from collections.abc import Sequence
from dataclasses import replace

from confmat_lib.display import formats, matrices
from confmat_lib.display.language import _
from confmat_lib.display.notes import Code
from confmat_lib.display.tables import Table
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.practice.checker import Draw
from confmat_lib.practice.checker.matrix import Counts
from confmat_lib.practice.checker.quantities import Quantity, rare, result


def unlettered(m: BinaryMatrix, positive: str, negative: str, layout: str = "workbook") -> Table:
    """A 2×2 with its headings, but without the letters, colours and totals that do the work."""
    table = matrices.two_by_two(m.cells._asdict(), positive, negative, layout=layout, totals=False)
    return replace(table, rows=[[cell.text for cell in row] for row in table.cells])


def square(counts: Counts, labels: Sequence[str]) -> Table:
    rows = [[label, *map(formats.count, row)] for label, row in zip(labels, counts, strict=True)]
    return Table([matrices.corner(), *labels], rows)


def printed_by_scikit_learn(m: BinaryMatrix) -> Code:
    return Code(f"[[{m.tn:3} {m.fp:3}]\n [{m.fn:3} {m.tp:3}]]")


def lists_to_arrays() -> str:
    """On a list, `score[actual == 1]` gives the first score, and no error."""
    return _("To use NumPy here, first pass each list to NumPy's `array` function.")


def lists(**named: Sequence[object]) -> Code:
    width = max(map(len, named))
    return Code("\n".join(f"{name:{width}} = {list(values)}" for name, values in named.items()))


def counted(m: BinaryMatrix) -> str:
    return _("TP is {tp}, FN is {fn}, FP is {fp} and TN is {tn}.").format(
        **{name: formats.count(count) for name, count in m.cells._asdict().items()}
    )


def one_left_out(terms: Sequence[float], divisor: int = 1) -> list[Quantity]:
    """For an answer that adds up these terms, and perhaps divides by how many there are."""
    name = _("the right working, with one of its terms left out")
    bottoms = {divisor, max(divisor - 1, 1)}
    return rare(*(result(name, (sum(terms) - term) / n) for term in terms for n in bottoms))


def of_pairs(auc: float, pairs: int) -> list[Quantity]:
    """What is often given in place of an AUC that is counted by hand."""
    miscounted = _("the right working, with one pair miscounted")
    return [
        result(_("the AUC of guessing"), 0.5),
        *(result(miscounted, auc + step / pairs) for step in (-1, 1)),
    ]


def of_errors(errors: Sequence[float]) -> list[Quantity]:
    """What is often worked out in place of a mean squared error."""
    n, total = len(errors), sum(errors)
    signed = _("the mean of the errors with their signs, so that they cancel")
    return [
        result(signed, total / n),
        result(signed, -total / n),
        result(_("the sum of the errors' sizes, with nothing squared"), sum(map(abs, errors))),
        result(_("the square of the mean error, after the signs have cancelled"), (total / n) ** 2),
        result(_("the errors added up before they are squared and averaged"), total**2 / n),
        result(
            _("the sum of the squares over one fewer than the number of cases"),
            sum(error**2 for error in errors) / (n - 1),
        ),
        *rare(
            result(_("the L2 norm of the errors"), sum(error**2 for error in errors) ** 0.5),
            result(_("the square of the sum of the errors"), total**2),
        ),
        *one_left_out([error**2 for error in errors], n),
    ]


def scored_cases(draw: Draw, cases: int) -> tuple[list[int], list[float]]:
    """Labels of both classes and distinct scores, in no order, to try a function on."""
    actual = [1, 0, *draw.random.choices([0, 1], k=cases - 2)]
    draw.random.shuffle(actual)
    return actual, [score / 100 for score in draw.random.sample(range(5, 100, 5), cases)]
