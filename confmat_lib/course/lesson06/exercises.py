"""Exercises for lesson 06, norms."""

from statistics import fmean, median

from confmat_lib.course import phrases
from confmat_lib.course.misconceptions import rates, sizes
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.tables import Table
from confmat_lib.metrics import norms
from confmat_lib.practice.checker import (
    Amount,
    Choice,
    Count,
    Draw,
    Function,
    exercise,
    right,
    wrong,
)
from confmat_lib.practice.checker.choice import Option
from confmat_lib.practice.checker.inputs import NUMBER, Inputs
from confmat_lib.practice.checker.quantities import (
    Quantity,
    result,
)
from confmat_lib.practice.checker.question import Slip

_STEPS = [step for step in range(-9, 10) if step]


def _minus(a: list[int], b: list[int]) -> list[int]:
    return [first - second for first, second in zip(a, b, strict=True)]


@exercise
def warehouse_distance(draw: Draw) -> Count:
    start, shelf = draw.each([2, 9, 1], range(13)), draw.each([8, 5, 4], range(13))
    move = _minus(shelf, start)
    return Count(
        ask=[
            _(
                "A warehouse crane moves along one axis at a time: along, across or up. Positions "
                "are in metres. What is the L1 distance from its start to the shelf?"
            ),
            phrases.lists(start=start, shelf=shelf),
        ],
        answer=norms.l1(move),
        slips=[sizes.signs_kept(move), sizes.l2_for_l1(move)],
        rarer=[sizes.signs_kept(_minus(start, shelf))],
        given=[
            result(_("the sum of the squares of the moves"), norms.l2(move) ** 2),
            result(_("the longest single move"), max(map(abs, move))),
            result(_("the sum of both positions, with nothing subtracted"), sum(start + shelf)),
            *phrases.one_left_out([abs(step) for step in move]),
        ],
        hints=[
            _("A distance is the norm of a difference, so subtract one position from the other."),
            _("Add up the sizes of the three moves, ignoring their directions."),
        ],
        working=[" + ".join(f"|{step}|" for step in move) + f" = {norms.l1(move):g}"],
    )


@exercise
def length_of_a_vector(draw: Draw) -> Amount:
    wind = draw.each([2, -6, 3], _STEPS)
    squares, terms = sum(part**2 for part in wind), " + ".join(str(part**2) for part in wind)
    return Amount(
        ask=[
            _(
                "A drone measures the wind towards the east, the north and the sky, in metres per "
                "second. The wind's speed is the L2 norm of that vector. What is it?"
            ),
            phrases.lists(wind=wind),
        ],
        answer=norms.l2(wind),
        slips=[sizes.missing_root(squares), sizes.l1_for_l2(wind), sizes.signs_kept(wind)],
        rarer=[
            sizes.negative_squares(wind).then(lambda total: abs(total) ** 0.5),
            sizes.signs_kept(wind).then(abs),
        ],
        given=[
            result(_("the size of the largest entry"), max(map(abs, wind))),
            result(
                _("the root of the sum of the sizes, with nothing squared"), norms.l1(wind) ** 0.5
            ),
            result(_("the root of the mean of the squares"), (squares / 3) ** 0.5),
        ],
        hints=[
            _("This is Pythagoras in three dimensions. A negative number's square is positive."),
            _("Square each entry, add the squares, and take the square root."),
        ],
        working=[f"√({terms}) = √{squares} = {formats.count(norms.l2(wind))}"],
    )


@exercise
def write_the_norms(draw: Draw) -> Function:
    def my_norms(x: list[int]) -> tuple[float, float]:
        l1 = sum(abs(entry) for entry in x)
        l2 = sum(entry**2 for entry in x) ** 0.5
        return l1, l2

    def slips(x: list[int]) -> list[Slip]:
        l1, l2 = my_norms(x)
        return [
            sizes.signs_kept(x).then(lambda total: (total, l2)),
            sizes.missing_root(l2**2).then(lambda squares: (l1, squares)),
            sizes.l1_for_l2(x).then(lambda total: (l1, total)),
        ]

    return Function(
        ask=[
            _(
                "Write `my_norms(x)`, which returns the L1 norm and then the L2 norm of a list of "
                "numbers."
            ),
            phrases.lists_to_arrays(),
        ],
        answer=my_norms,
        cases=[(draw.random.sample(_STEPS, size),) for size in (2, 3, 6)],
        edge_cases={_("the only entry is negative"): ([-5],), _("every entry is 0"): ([0, 0, 0],)},
        inputs=Inputs([NUMBER]),
        slips=slips,
        hints=[
            _(
                "`abs(entry)` drops a sign, `entry ** 2` squares, and `total ** 0.5` is a square "
                "root."
            ),
            _("For L2, take the root once, after adding up all the squares."),
        ],
    )


@exercise
def forecast_mse(draw: Draw) -> Amount:
    actual = draw.each([14, 17, 21, 18], range(10, 25))
    errors = draw.each([2, -1, -5, 0], range(-6, 7))
    forecast = [truth + error for truth, error in zip(actual, errors, strict=True)]
    mse = norms.mse(actual=actual, predicted=forecast)
    return Amount(
        ask=[
            _(
                "These are four days' temperatures, and what was forecast. What is the mean "
                "squared error?"
            ),
            phrases.lists(actual=actual, forecast=forecast),
        ],
        answer=mse,
        slips=[
            sizes.l1_for_l2(errors).then(lambda total: total / 4),
            sizes.sum_for_mean(mse, 4),
            sizes.extra_root(mse),
            sizes.squared_last(errors),
        ],
        rarer=[sizes.negative_squares(errors).then(lambda total: total / 4)],
        given=phrases.of_errors(errors),
        hints=[
            _("Read the name from the back: error, squared, mean."),
            _("Subtract day by day, square each difference, and average the four squares."),
        ],
        working=[f"({' + '.join(str(error**2) for error in errors)}) / 4 = {mse:g}"],
    )


@exercise
def write_mae_and_mse(draw: Draw) -> Function:
    def my_errors(actual: list[int], predicted: list[int]) -> tuple[float, float]:
        errors = [guess - truth for truth, guess in zip(actual, predicted)]
        mae = sum(abs(error) for error in errors) / len(errors)
        mse = sum(error**2 for error in errors) / len(errors)
        return mae, mse

    def slips(actual: list[int], predicted: list[int]) -> list[Slip]:
        (mae, mse), errors, n = my_errors(actual, predicted), _minus(predicted, actual), len(actual)
        return [
            sizes.signs_kept(errors).then(lambda total: (total / n, mse)),
            sizes.sum_for_mean(mae, n).then(lambda total: (total, mse * n)),
            sizes.extra_root(mse).then(lambda root: (mae, root)),
            sizes.squared_last(errors).then(lambda square: (mae, square)),
        ]

    def case(size: int) -> tuple[list[int], ...]:
        return tuple(draw.random.choices(range(20), k=size) for _list in range(2))

    return Function(
        ask=[
            _(
                "Write `my_errors(actual, predicted)`, which returns the MAE and then the MSE of "
                "two lists of numbers."
            ),
            phrases.lists_to_arrays(),
        ],
        answer=my_errors,
        cases=[case(2), case(4), case(7)],
        edge_cases={
            _("the errors cancel out"): ([5, 5], [2, 8]),
            _("there is no error"): ([3], [3]),
        },
        inputs=Inputs([NUMBER], [NUMBER]),
        slips=slips,
        hints=[
            _("Make a list of the errors first, with `zip(actual, predicted)`."),
            _("One result averages their absolute values, and the other averages their squares."),
        ],
    )


@exercise
def best_single_guess(draw: Draw) -> Count:
    prices = draw.distinct([240, 190, 260, 210], range(150, 330, 10))
    prices.insert(draw.pick(2, 0, 1, 3, 4), draw.whole(1400, 900, 2000, 50))
    return Count(
        ask=[
            _(
                "Five houses in a street sold for these prices, in thousands. You must give one "
                "guess for all five. Which guess has the lowest mean absolute error?"
            ),
            phrases.lists(prices=prices),
        ],
        answer=median(prices),
        also_right=[1000 * median(prices)],
        slips=[sizes.mean_for_median(prices), sizes.unsorted_middle(prices)],
        given=[
            result(
                _("the point halfway between the lowest and the highest price"),
                (min(prices) + max(prices)) / 2,
            ),
            result(_("the mean without the highest price"), fmean(sorted(prices)[:4])),
            result(_("the median without the highest price"), median(sorted(prices)[:4])),
            result(
                _("the error of the best guess, and not the guess itself"),
                fmean(abs(price - median(prices)) for price in prices),
            ),
        ],
        hints=[
            _(
                "Raising a guess helps with every price above it, and hurts as much with every "
                "price below."
            ),
            _("So the best guess has as many prices above it as below it."),
        ],
        working=[
            _("The median does. In order, the prices are {prices}.").format(prices=sorted(prices))
        ],
    )


@exercise
def lasso_total(draw: Draw) -> Amount:
    weights = draw.each([4, -2, 0, -3], range(-5, 6))
    error, strength = draw.whole(6, 3, 9), draw.pick(0.5, 0.2, 2)
    draw.require(any(weights))

    def total(size: float) -> float:
        return error + strength * size

    return Amount(
        ask=[
            _(
                "A linear model has these weights, and its error on the training data is {error}. "
                "With a penalty strength of {strength}, what is the total that Lasso minimises?"
            ).format(error=error, strength=strength),
            phrases.lists(weights=weights),
        ],
        answer=total(norms.l1(weights)),
        slips=[
            sizes.signs_kept(weights).then(total),
            sizes.l2_for_l1(weights).then(total),
            rates.term_left_out(strength * norms.l1(weights)),
        ],
        rarer=[
            sizes.strength_misapplied(error + norms.l1(weights)),
            sizes.strength_misapplied(strength * (error + norms.l1(weights))),
            sizes.ridge_for_lasso(weights).then(total),
            sizes.signs_kept(weights).then(lambda size: total(abs(size))),
        ],
        given=[
            Quantity(_("the error alone"), error),
            Quantity(_("the strength"), strength),
            Quantity(_("the L1 norm of the weights"), norms.l1(weights)),
            result(_("the error minus the penalty"), total(-norms.l1(weights))),
        ],
        hints=[
            _("The total is the error plus the strength times the size of the weights."),
            _("Lasso measures that size with the L1 norm."),
        ],
        working=[f"{error} + {strength} × {norms.l1(weights):g} = {total(norms.l1(weights)):g}"],
    )


@exercise
def choose_a_strength(draw: Draw) -> Choice:
    strengths = ["0.001", "0.01", "0.1", "1"]
    best = draw.pick(2, 1)
    trained = sorted(draw.distinct([8, 14, 25, 61], range(5, 70)))
    lowest = trained[best] + draw.whole(9, 4, 12)
    held_out = [max(error + 3, lowest + 11 * abs(i - best)) for i, error in enumerate(trained)]
    held_out[best] = lowest
    rows = [[_("training error"), *map(str, trained)], [_("validation error"), *map(str, held_out)]]
    options = [
        wrong(
            strengths[0],
            _(
                "It fits the training data best, as the weakest penalty always will. How does it "
                "do on cases that it has not seen?"
            ),
            sizes.TRAINING_SCORE_TRUSTED,
        ),
        wrong(strengths[3 - best], _("Compare its error on unseen cases with its neighbours'.")),
        wrong(
            strengths[3],
            _("Both of its errors are high. The penalty is so strong that it underfits."),
        ),
        right(
            strengths[best],
            _("It has the lowest error on cases that the model did not learn from."),
        ),
    ]
    return Choice(
        ask=[
            _(
                "A model of crop yields is trained at four penalty strengths. Which should you "
                "choose?"
            ),
            Table([_("strength"), *strengths], rows),
        ],
        options=options,
        hints=[
            _("The model will be used on fields that it has never seen."),
            _("Only one row of the table is measured on such fields."),
        ],
    )


@exercise
def a_zero_weight(draw: Draw) -> Choice:
    (cause,) = draw.each(["lesson"], ["overlap", "unit", "unrelated"])
    target = draw.pick(_("a flat's rent"), _("a car's fuel use"), _("a shop's ice cream sales"))
    causal = wrong(
        _("Changing it would make no difference to {target}.").format(target=target),
        _("That is a claim about causes. The weights only say what helps this model to predict."),
        sizes.ZERO_AS_UNIMPORTANT,
    )
    if cause != "lesson":
        return _why_a_zero(draw, cause, target, causal)
    words = {"target": target, "kept": _("floor area"), "dropped": _("number of rooms")}
    return Choice(
        ask=[
            _(
                "Lasso is trained on standardised features to predict {target}. It gives {kept} a "
                "large weight, and {dropped} a weight of exactly 0. What can you say about "
                "{dropped}?"
            ).format(**words)
        ],
        options=[
            right(
                _("It adds too little to the other features to be worth its penalty."),
                _(
                    "That is all that a zero says. Take {kept} away, and {dropped} might well get "
                    "a large weight."
                ).format(**words),
            ),
            wrong(
                _("It has no relation to {target}, at least in this data.").format(**words),
                _("Might it rise and fall together with a feature that Lasso kept?"),
                sizes.ZERO_AS_UNIMPORTANT,
            ),
            causal,
        ],
        hints=[
            _("Think about how the two features are related to each other."),
            _("Lasso pays for every weight. Would it pay twice for the same information?"),
        ],
    )


def _why_a_zero(draw: Draw, cause: str, target: str, causal: Option) -> Choice:
    with_target = draw.percent(1, 1, 4) if cause == "unrelated" else draw.percent(55, 45, 60)
    with_first = draw.percent(90, 85, 95) if cause == "overlap" else draw.percent(1, 1, 6)
    scales = (
        _("They are not standardised: the second one's values are about a thousand times smaller.")
        if cause == "unit"
        else _("Both are standardised.")
    )
    # Each explanation, why it holds when it does, and why not when it does not.
    causes = {
        "overlap": (
            _("It says much the same as the first feature."),
            _("The two rise and fall together, and Lasso tends to keep only one of such a pair."),
            _(
                "Its correlation with the first feature is near 0, so they hardly rise and fall "
                "together."
            ),
        ),
        "unit": (
            _("Its unit makes a useful weight cost too much in penalty."),
            _(
                "Tiny values need a huge weight, and the penalty will not pay for that. "
                "Standardise, and train again."
            ),
            _("Standardising has put both features on one scale, so their units no longer matter."),
        ),
        "unrelated": (
            _("It hardly rises or falls with {target}.").format(target=target),
            _(
                "Both of its correlations are near 0, so a weight would do almost nothing for this "
                "model. It is the correlations that show this, not the zero."
            ),
            _("Look at its correlation with {target}. Is that near 0?").format(target=target),
        ),
    }
    return Choice(
        ask=[
            formats.sentences(
                _("Lasso predicts {target} from two features.").format(target=target),
                scales,
                _(
                    "The second has a correlation of {with_target:.2f} with {target}, and of "
                    "{with_first:.2f} with the first. Lasso keeps the first, and gives the second "
                    "a weight of exactly 0. What best explains that zero?"
                ).format(target=target, with_target=with_target, with_first=with_first),
            )
        ],
        options=[
            *(
                right(text, why)
                if name == cause
                else wrong(
                    text, why_not, sizes.ZERO_AS_UNIMPORTANT if name == "unrelated" else None
                )
                for name, (text, why, why_not) in causes.items()
            ),
            causal,
        ],
        hints=[
            _(
                "A correlation near 1 means that two columns rise and fall together. Near 0, they "
                "do not."
            ),
            _(
                "Could the second feature tell the model anything new? If so, how big a weight "
                "would it need?"
            ),
        ],
    )
