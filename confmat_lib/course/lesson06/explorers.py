"""Explorers for lesson 06, norms."""

import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib import datasets
from confmat_lib.course import parts
from confmat_lib.display import formats
from confmat_lib.display.colours import GREY, INK, PURPLE, RULE, tint
from confmat_lib.display.language import _
from confmat_lib.display.tables import Table
from confmat_lib.explore.engine import (
    Area,
    Axes,
    Backdrop,
    Data,
    Dots,
    Explorer,
    Frame,
    Line,
    Mark,
    Slider,
    Text,
    explorer,
)
from confmat_lib.metrics import norms
from confmat_lib.plots.paths import path_axes
from confmat_lib.plots.style import name_axes, plain_ticks

_STRENGTHS = [*(float(f"{m}e{power}") for power in range(-3, 1) for m in (1, 1.5, 2, 3, 5, 7)), 10]
_MIXES = parts.steps(0, 1, 0.1)


@explorer()
def unit_ball() -> Explorer:
    """One vector measured in three ways, and all the vectors of length 1 as p changes."""
    powers = [1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 6, 10, math.inf]
    balls = {p: _ball(p) for p in powers}

    def backdrop(walk: Axes, ball: Axes) -> None:
        _plane(walk, 5.6, range(-4, 5, 2), _("Two ways to get there"))
        walk.set_xticks(range(-5, 6), minor=True)
        walk.set_yticks(range(-5, 6), minor=True)
        walk.grid(which="both", color=tint(RULE, 0.6))
        _plane(ball, 1.3, [-1, 0, 1], _("Every vector of length 1"))
        for p in 1, 2:
            ball.plot(*balls[p], color=GREY, linestyle=":", linewidth=1)

    def reading(p: float) -> str:
        return "∞" if p == math.inf else f"{p:g}"

    def draw(x: int, y: int, p: float) -> Frame:
        length = norms.lp([x, y], p)
        walk = [
            Line([0, x, x], [0, 0, y], INK, 3, dashed=True),
            Line([0, x], [0, y], PURPLE, 3),
            Dots(x, y),
        ]
        ball: list[Mark] = [Area(balls[p][0], balls[p][1], PURPLE, PURPLE, 0.2)]
        says = _("The zero vector has length 0 in every norm.")
        if length:
            ball += [Line([0, x / length], [0, y / length], INK, 1.5), Dots(x / length, y / length)]
            says = _(
                "With p = {p}, the length of ({x}, {y}) is {length}. Shrink it by that factor and "
                "it ends on the edge of the unit ball."
            )
        rows = [
            [_("L1: along the streets (dashed)"), formats.decimal(norms.l1([x, y]), 2)],
            [_("L2: in a straight line (solid)"), formats.decimal(norms.l2([x, y]), 2)],
            [_("Lp, with p = {p}").format(p=reading(p)), formats.decimal(length, 2)],
        ]
        says = says.format(p=reading(p), x=x, y=y, length=formats.decimal(length, 2))
        return Frame(says, {"walk": walk, "ball": ball}, [Table([], rows)])

    controls = [
        Slider("x", _("Blocks east"), range(-5, 6), 3),
        Slider("y", _("Blocks north"), range(-5, 6), 4),
        Slider("p", _("Power p"), powers, 2, reading),
    ]
    return Explorer(
        controls, draw, Backdrop((560, 290), {"walk": 1, "ball": 1}, backdrop), main="p"
    )


@explorer()
def outlier() -> Explorer:
    """The best single guess at seven delivery times, by MAE and by MSE, as one of them slips."""
    usual, slowest = [24, 26, 28, 30, 32, 34], 120
    guesses = np.linspace(20, 60, 21)

    def backdrop(times: Axes, mae: Axes, mse: Axes) -> None:
        name_axes(times, y=_("minutes"), title=_("Seven deliveries"))
        times.set(xlim=(0.4, 7.6), ylim=(0, slowest + 5), xticks=[])
        for ax, title, top in (
            (mae, _("MAE of each guess"), 40),
            (mse, _("MSE of each guess"), 1600),
        ):
            name_axes(ax, _("guess, in minutes"), title=title)
            ax.set(xlim=(20, 60), ylim=(0, top))
            ax.yaxis.set_major_formatter(plain_ticks)

    def draw(last: int) -> Frame:
        times = np.array([*usual, last], dtype=float)
        median, mean = float(np.median(times)), float(times.mean())

        def mae(guess: float) -> float:
            return norms.mae(actual=times, predicted=np.full(7, guess))

        def mse(guess: float) -> float:
            return norms.mse(actual=times, predicted=np.full(7, guess))

        corners = np.sort([20, *times, 60])  # MAE runs straight from one delivery time to the next
        marks = {
            "times": [
                Line([0, 8], median, INK, 1.5, dashed=True),
                Line([0, 8], mean, PURPLE, 1.5),
                Dots(range(1, 7), usual, GREY, 8),
                Dots(7, last, INK, 12, "triangle"),
                Text(0.5, mean, _("mean"), "left", PURPLE, nudge=(0, 10)),
                Text(7.5, median, _("median"), "right", nudge=(0, -11)),
            ],
            "mae": [
                Line(corners, [*map(mae, corners)], INK, dashed=True),
                Dots(median, mae(median)),
                Text(median, mae(median), _("median"), nudge=(0, 18)),
            ],
            "mse": [
                Line(guesses, [*map(mse, guesses)], PURPLE),
                Dots(mean, mse(mean), PURPLE),
                Text(mean, mse(mean), _("mean"), colour=PURPLE, nudge=(0, 18)),
            ],
        }
        says = _(
            "MAE is lowest, at {mae}, when you guess the median: {median} minutes. MSE is lowest, "
            "at {mse}, when you guess the mean: {mean} minutes."
        ).format(
            mae=formats.decimal(mae(median), 1),
            median=formats.decimal(median, 1),
            mse=formats.decimal(mse(mean), 1),
            mean=formats.decimal(mean, 1),
        )
        return Frame(says, marks)

    last = Slider("last", _("Last delivery, in minutes"), range(36, slowest + 1), 36)
    return Explorer([last], draw, Backdrop((780, 280), {"times": 1, "mae": 1, "mse": 1}, backdrop))


@explorer()
def diamond_and_circle() -> Explorer:
    """The best two weights within a budget on their L1 norm, and on their L2 norm."""
    curvature = np.array([[1.0, 0.3], [0.3, 1.0]])
    contour = np.linalg.inv(np.linalg.cholesky(curvature).T) @ _ball(2)  # where the loss is 1
    fine = {1: _ball(1, 4000), 2: _ball(2, 4000)}
    coarse = {1: _ball(1, 4), 2: _ball(2)}

    def backdrop(lasso: Axes, ridge: Axes) -> None:
        for ax, title in (lasso, _("L1 budget (Lasso)")), (ridge, _("L2 budget (Ridge)")):
            _plane(ax, 3.4, range(-3, 4), title)
            name_axes(ax, _("first weight"), _("second weight"))
            ax.set(xlim=(-2.2, 3.8), ylim=(-2.4, 2.8))

    def solve(p: int, budget: float, ideal: NDArray[Any]) -> tuple[NDArray[Any], list[Mark]]:
        best, loss = ideal, 0.0
        if norms.lp(ideal, p) > budget:
            gaps = budget * fine[p] - ideal[:, None]
            losses = (gaps * (curvature @ gaps)).sum(axis=0)
            best, loss = budget * fine[p][:, losses.argmin()], losses.min()
        rings = ideal[:, None, None] + contour[:, None] * np.array([[0.5], [1], [1.5], [2]])
        shape, touching = budget * coarse[p], ideal[:, None] + contour * math.sqrt(loss)
        return best, [
            Line(rings[0], rings[1], RULE, 1),
            Area(shape[0], shape[1], PURPLE, PURPLE, 0.2),
            Line(touching[0], touching[1], INK, 1.5),
            Dots(ideal[0], ideal[1], GREY, 11, "cross"),
            Dots(best[0], best[1], PURPLE, 11),
        ]

    def draw(budget: float, second: float) -> Frame:
        ideal = np.array([2, second])
        (lasso, diamond), (ridge, circle) = solve(1, budget, ideal), solve(2, budget, ideal)
        named = {_("best fit\u00a0×"): ideal, _("Lasso ●"): lasso, _("Ridge ●"): ridge}
        rows = [[name, *(_weight(w, 2) for w in weights)] for name, weights in named.items()]
        if norms.l1(ideal) <= budget:
            says = _("The budget is big enough for the best fit, so neither shape changes it.")
        elif lasso.all():
            says = _("The diamond is touched on a side, so Lasso keeps both weights.")
        else:
            says = _("The diamond is touched at a corner, so one of Lasso's weights is exactly 0.")
        table = Table([_("weights"), _("first"), _("second")], rows)
        return Frame(says, {"lasso": diamond, "ridge": circle}, [table])

    controls = [
        Slider("budget", _("Budget"), parts.steps(0.2, 4, 0.1), 1, "{:.1f}".format),
        Slider("second", _("Best second weight"), parts.steps(-2, 2, 0.1), 2, "{:z.1f}".format),
    ]
    return Explorer(
        controls, draw, Backdrop((580, 290), {"lasso": 1, "ridge": 1}, backdrop), main="second"
    )


def _fitted() -> Data:
    data = datasets.diabetes()
    paths = np.array([_path(data, _STRENGTHS, mix) for mix in _MIXES])
    return {**data._asdict(), "names": np.array(data.names), "fits": paths}


@explorer(prepare=_fitted)
def penalty(fits: NDArray[Any], **patients: Any) -> Explorer:
    """Lasso, Ridge and the Elastic Net between them, on the real diabetes data."""
    data, paths = datasets.Diabetes(**patients), dict(zip(_MIXES, fits, strict=True))
    reach = 1.08 * abs(fits).max()
    baseline = norms.mse(actual=data.test_target, predicted=np.zeros_like(data.test_target))

    def mses(features: NDArray[Any], target: NDArray[Any], mix: float) -> list[float]:
        return [norms.mse(actual=target, predicted=features @ weights) for weights in paths[mix]]

    training = {mix: mses(data.train_features, data.train_target, mix) for mix in _MIXES}
    held_out = {mix: mses(data.test_features, data.test_target, mix) for mix in _MIXES}

    def backdrop(lines: Axes, bars: Axes, errors: Axes) -> None:
        path_axes(lines)
        lines.set(xlim=(0.0009, 11), ylim=(-reach, reach))
        parts.bar_axes(bars, data.names, (-reach, 1.9 * reach), _("weight"))
        bars.axvline(0, color=GREY, linewidth=0.8)
        path_axes(errors)
        errors.set(xlim=(0.0007, 14), ylim=(0.2, 1.1), ylabel=_("MSE"))
        errors.axhline(baseline, color=GREY, linestyle=":", linewidth=1)
        for ax in lines, errors:
            ax.set_xticks([0.001, 0.01, 0.1, 1, 10])

    def draw(strength: float, mix: float) -> Frame:
        step = _STRENGTHS.index(strength)
        weights, so_far = paths[mix][step], slice(step + 1)
        lines = [
            Line(_STRENGTHS, paths[mix].T, tint(PURPLE, 0.65), 1.5),
            Line(strength, [-reach, reach], INK, 1),
            Dots(strength, weights, PURPLE, 7),
        ]
        bars: list[Mark] = []
        for row, weight in enumerate(weights):
            bars += parts.bar(row, weight, _weight(weight, 3), PURPLE, bold=not weight)
        # Only as far as the slider, so that the picture does not open on the prediction's answer.
        errors = [
            Line(_STRENGTHS[so_far], training[mix][so_far], INK, 1.5, dashed=True),
            Line(_STRENGTHS[so_far], held_out[mix][so_far], PURPLE, 2.5),
            Dots(strength, training[mix][step], INK, 8, "square"),
            Dots(strength, held_out[mix][step], PURPLE, 9),
            Text(0.001, training[mix][0], _("training"), "left", nudge=(0, -14)),
            Text(0.001, held_out[mix][0], _("held out"), "left", PURPLE, nudge=(0, 14)),
            Text(0.001, baseline, _("guessing the mean"), "left", GREY, nudge=(0, 10)),
        ]
        figures = [
            (_("weights at zero"), str(np.count_nonzero(weights == 0))),
            (_("training MSE"), formats.decimal(training[mix][step])),
            (_("held-out MSE"), formats.decimal(held_out[mix][step])),
            (_("guessing the mean"), formats.decimal(baseline)),
        ]
        says = _(
            "{model} at strength {strength:g} uses {used} of the {features} measurements."
        ).format(
            model={0: _("Ridge"), 1: _("Lasso")}.get(mix, _("Elastic Net")),  # type: ignore[call-overload]
            strength=strength,
            used=np.count_nonzero(weights),
            features=len(weights),
        )
        marks = {"lines": lines, "bars": bars, "errors": errors}
        return Frame(says, marks, formula="  ·  ".join(map(" ".join, figures)))

    controls = [
        Slider("strength", _("Penalty strength"), _STRENGTHS, 0.001, "{:g}".format),
        Slider("mix", _("Share that is L1"), _MIXES, 1, parts.short_percent),
    ]
    panels = {"lines": 1.1, "bars": 1, "errors": 1.1}
    return Explorer(controls, draw, Backdrop((780, 290), panels, backdrop))


def _path(data: datasets.Diabetes, strengths: list[float], mix: float) -> NDArray[Any]:
    """A row of weights for each strength, on the scale of scikit-learn's ElasticNet."""
    from sklearn.linear_model import enet_path, ridge_regression

    x, y = data.train_features, data.train_target
    if mix == 0:  # coordinate descent does not converge reliably with no L1 part
        return np.array([ridge_regression(x, y, len(y) * strength) for strength in strengths])
    weights = enet_path(x, y, l1_ratio=mix, alphas=strengths, tol=1e-10, max_iter=100_000)[1]
    return np.asarray(weights.T[::-1])


def _weight(weight: float, places: int) -> str:
    """An exact zero reads "0", and nothing else does."""
    return formats.decimal(weight, places) if weight else "0"


@cache
def _ball(p: float, points: int = 96) -> NDArray[np.float64]:
    """The outline of the vectors whose Lp norm is 1, as a row of x and a row of y."""
    angles = np.linspace(0, 2 * np.pi, points + 1)
    circle = np.array([np.cos(angles), np.sin(angles)]).round(15)  # corners land on exact zeros
    return np.asarray(circle / np.linalg.norm(circle, p, axis=0))


def _plane(ax: Axes, reach: float, ticks: Any, title: str) -> None:
    name_axes(ax, title=title)
    ax.set(xticks=ticks, yticks=ticks, xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    ax.axhline(0, color=GREY, linewidth=0.8)
    ax.axvline(0, color=GREY, linewidth=0.8)
