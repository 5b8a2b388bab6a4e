"""A small change to a model solution is refused exactly when it changes what the function does.

What it does is measured on inputs that are made here, from the questions' text alone.
"""

import ast
import copy
import math
import random
import warnings
from itertools import product

import pytest

from confmat_lib import practice
from confmat_lib.practice.checker import Function, function

NAMES = [name for name, e in practice.EXERCISES.items() if isinstance(e.question(0), Function)]


def count(r):
    return r.randint(0, r.choice([0, 1, 2, 5, 30, 3000]))


def counts(r):
    return [count(r) for _ in range(4)]


def share(r):
    return r.choice([0, 1, r.random(), r.random(), round(r.random(), 1), r.random() ** 6])


def number(r):
    return r.choice([r.randint(-2, 2), r.randint(-500, 500), r.gauss(0, 1)])


def labels(r, n):
    positive = r.random()
    return [int(r.random() < positive) for _ in range(n)]


def scored(r, n):
    pool = [r.choice([share, number])(r) for _ in range(r.randint(1, 2 * n))]
    return labels(r, n), r.choices(pool, k=n)


def classes(r, n):
    names = r.sample(["owl", "hen", "emu", "jay", "tit", "auk"], r.randint(1, 6))
    return r.choices(names, k=n), r.choices(names, k=n), names


def both_classes(actual, *_rest):
    return 0 < sum(actual) < len(actual)


# name: (one input from a source of chance and a length, and any condition that the text sets)
VALID = {
    "write-the-counts": (lambda r, n: (labels(r, n), labels(r, n)),),
    "write-precision-and-recall": (lambda r, n: counts(r), lambda *c: sum(c)),
    "write-f1": (lambda r, n: counts(r)[:3],),
    "write-mcc": (lambda r, n: counts(r), lambda *c: sum(c)),
    "write-npv": (lambda r, n: (share(r), share(r), share(r)),),
    "write-the-matrix": (classes,),
    "write-macro-f1": (
        lambda r, n: ([[count(r) for _ in range(n % 7 + 1)] for _ in range(n % 7 + 1)],),
        lambda table: all(map(sum, table)),
    ),
    "write-a-roc-curve": (scored, both_classes),
    "write-the-area": (
        lambda r, n: [[0, *sorted(share(r) for _ in range(n - 1)), 1] for _ in "xy"],
    ),
    "write-auc-by-pairs": (scored,),
    "write-the-norms": (lambda r, n: ([number(r) for _ in range(n)],),),
    "write-mae-and-mse": (lambda r, n: [[number(r) for _ in range(n)] for _ in "ap"],),
    "write-the-cheapest": (
        lambda r, n: (*scored(r, n), (count(r) + 1) / 2, (count(r) + 1) / 2),
        both_classes,
    ),
    "write-average-precision": (scored, lambda actual, _score: sum(actual)),
    "write-wilson": (lambda r, n: sorted([count(r), count(r)]), lambda _hits, n: n),
    "write-recall-by-group": (lambda r, n: (labels(r, n), labels(r, n), classes(r, n)[0]),),
    "write-the-correction": (
        lambda r, n: (share(r), share(r), share(r)),
        lambda _raw, sensitivity, specificity: sensitivity + specificity > 1.001,
    ),
}


def valid_inputs(name):
    assert name in VALID, f'Add "{name}" to VALID in {__file__}, with a way to draw its inputs.'
    (make, *conditions), r = VALID[name], random.Random(name)
    drawn = (make(r, r.randint(1, r.choice([3, 6, 6, 25]))) for _ in range(2500))
    return [case for case in drawn if all(holds(*case) for holds in conditions)]


OPERATORS = ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.BitXor
COMPARISONS = ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE


def expression(text):
    return ast.parse(text, mode="eval").body


def changes(node, variables, arguments):
    """What might stand in this node's place."""

    def but(**fields):
        return ast.copy_location(type(node)(**dict(ast.iter_fields(node)) | fields), node)

    match node:
        case ast.BinOp():
            yield from (but(op=op()) for op in OPERATORS)
            yield from (node.left, node.right, but(left=node.right, right=node.left))
        case ast.AugAssign():
            yield from (but(op=op()) for op in OPERATORS)
            yield ast.Assign([node.target], node.value, lineno=0)
        case ast.Compare():
            yield from (but(ops=[op()]) for op in COMPARISONS)
        case ast.BoolOp():
            yield from (*node.values, but(op=ast.And()), but(op=ast.Or()))
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=bool()):
            yield ast.Constant(not node.value)
        case ast.Constant(value=int() | float()):
            yield from (ast.Constant(node.value + step) for step in (-1, 1, 0.01))
        case ast.Name(ctx=ast.Load()) if node.id in variables:
            yield from map(expression, variables)
        case ast.Call(func=ast.Name("float"), args=[ast.Constant()]):
            yield from map(expression, ["0.0", "1.0", "2.0", "float('nan')", "float('inf')"])
        case ast.Call(args=[only]):
            yield only
        case ast.If() | ast.IfExp():
            yield from (but(test=ast.Constant(always)) for always in (True, False))
            for name, test, op in product(arguments, ["== 0", "!= 0", "== 1"], [ast.And, ast.Or]):
                yield but(test=ast.BoolOp(op(), [node.test, expression(f"{name} {test}")]))
        case ast.comprehension(ifs=[_]):
            yield but(ifs=[])
        case ast.For():
            yield but(body=[*node.body, ast.Break()])
            yield from (but(iter=expression(f"[*{ast.unparse(node.iter)}][{cut}]")) for cut in CUTS)


CUTS = "1:", ":-1", "::-1"


def mutants(source):
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    arguments = [node.arg for node in nodes if isinstance(node, ast.arg)]
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    made = {
        # deepcopy puts whatever its memo holds for a node in that node's place.
        ast.unparse(copy.deepcopy(tree, {id(node): change}))
        for node in nodes
        for change in changes(node, sorted({*arguments, *stored}), arguments)
    }
    return sorted(made - {ast.unparse(tree)})


def defined(source, name):
    with warnings.catch_warnings(action="ignore"):
        exec(source, scope := {})
    return scope[name]


def alike(a, b):
    if isinstance(b, dict):
        return a.keys() == b.keys() and all(alike(a[key], b[key]) for key in b)
    if isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(alike, a, b))
    return math.isclose(a, b, rel_tol=1e-4, abs_tol=1e-9) or (math.isnan(a) and math.isnan(b))


def differs(mutant, results):
    try:
        return not all(alike(mutant(*copy.deepcopy(case)), result) for case, result in results)
    except Exception:
        return True


def verdicts(name):
    """Each mutant's source, whether it differs, and whether it is refused."""
    question = practice.EXERCISES[name].question(0)
    results = [(case, question.answer(*case)) for case in valid_inputs(name)]
    assert len(results) > 2 * len(question.inputs.cases)
    for source in mutants(question.solution()[-1]):
        mutant = defined(source, question.answer.__name__)
        yield source, differs(mutant, results), not question.judge(mutant)


@pytest.mark.parametrize("name", NAMES)
def test_a_mutant_is_refused_exactly_when_it_behaves_differently(name, monkeypatch):
    monkeypatch.setattr(function, "SECONDS", math.inf)  # whatever else the machine is doing
    found = list(verdicts(name))
    assert sum(different for _source, different, _refused in found) >= 15
    assert [row for row in found if row[1] != row[2]] == []
