"""The questions on a case. They read alike whichever flaws it has."""

from dataclasses import replace

from confmat_lib.course import phrases
from confmat_lib.course.lesson12.simulation import A_MONTH, GROUPS, MODELS, THRESHOLDS, World
from confmat_lib.course.misconceptions import (
    counting,
    held_out,
    ranking,
    rates,
    screening,
    uncertainty,
)
from confmat_lib.course.misconceptions.defining import Story
from confmat_lib.display import formats
from confmat_lib.display.language import N_, _
from confmat_lib.display.notes import Code
from confmat_lib.display.tables import Table
from confmat_lib.practice.checker import Choice, Count, Share, right, wrong
from confmat_lib.practice.checker.question import Question

_FIRST_TRIED = 10
GROUP_NAMES = {
    "night": N_("cases that arrive at night, from midnight to 6 in the morning"),
    "weekend": N_("cases that arrive on a Saturday or a Sunday"),
    "new": N_("cases from customers who joined less than 30 days before"),
}
GROUP_CODE = {
    "night": 'rows["group"] = rows["time"].dt.hour < 6',
    "weekend": 'rows["group"] = rows["time"].dt.day_of_week >= 5',
    "new": 'rows["group"] = (rows["time"] - rows["customer_since"]).dt.days < 30',
}


def questions(world: World) -> dict[str, Question]:
    return {"case-" + ask.__name__.replace("_", "-"): ask(world) for ask in IN_ORDER}


def which_model(world: World) -> Choice:
    plan = world.plan
    if plan.leaks:
        why = _(
            "The other model reads `{extra}`, which is filled in after the decision. So its "
            "results on this file say nothing about how it would do in use."
        )
        why_not = _(
            "It does look better on this file. Go through its inputs: will each of them be known "
            "at the moment when the model must decide?"
        )
    else:
        why = _(
            "It is clearly better on this file. Its extra input, `{extra}`, is known before the "
            "decision, so the advantage is real."
        )
        why_not = _(
            "The other model does better on this file. Is there any reason why it could not do "
            "the same in use?"
        )
    return Choice(
        ask=[_("Which model do you recommend?")],
        options=[
            *(
                right(f"`{model}`", why.format(extra=plan.extra))
                if model == plan.best
                else wrong(
                    f"`{model}`", why_not, held_out.IN_THE_TABLE_AS_KNOWN if plan.leaks else None
                )
                for model in MODELS
            ),
            wrong(
                _("Either. The file is too small to show a difference."),
                _("Compare their AUCs on the same rows. Does the difference's interval include 0?"),
            ),
            wrong(
                _("Neither. It is cheaper to have no model."),
                _("In a normal month, what do the misses cost with no model? And with one?"),
            ),
        ],
        hints=[
            _("Start with each model's AUC, or with `report.evaluate`."),
            _("Then read the brief again. What does each model know, and when is that known?"),
        ],
    )


def precision_in_use(world: World) -> Share:
    plan, seen, month = world.plan, world.in_file(_FIRST_TRIED), world.in_a_month(_FIRST_TRIED)
    return Share(
        ask=[
            _(
                "Use `{model}` from here on. Suppose that it flags every score of {threshold} or "
                "more. In a normal month, what share of its alerts will be real?"
            ).format(model=plan.best, threshold=_FIRST_TRIED)
        ],
        answer=month.precision,
        slips=[
            *[screening.precision_carried_over(seen)] * plan.is_balanced,
            rates.recall_for_precision(seen, Story.plain()),
        ],
        rarer=[counting.complement(month.precision), rates.accuracy_instead(month)],
        hints=[
            _("That is the precision. Build the matrix from the file, and look at its totals."),
            _("Does the file have the same share of positives as a normal month?"),
            _("`at_prevalence` gives the matrix that you should expect at another prevalence."),
        ],
        working=[
            _(
                "In the file, {seen} of cases are positive, recall is {recall} and FPR is {fpr}. "
                "Apply those two rates to a month of {cases:,} cases, with {real:.0%} positive."
            ).format(
                seen=seen.prevalence.text,
                recall=seen.recall.text,
                fpr=seen.fpr.text,
                cases=A_MONTH,
                real=plan.prevalence,
            ),
            repr(month.precision),
        ],
    )


def which_threshold(world: World) -> Count:
    months = {threshold: world.in_a_month(threshold) for threshold in THRESHOLDS}
    rows = [
        [f"{threshold:g}", *(f"{n:,.0f}" for n in (m.flagged, m.fn, m.fp, world.cost(m)))]
        for threshold, m in months.items()
    ]
    header = [_("threshold"), _("alerts"), _("misses"), _("false alarms"), _("cost")]
    costs_more = _("The staff could cope with that, but another costs less in a normal month.")
    return Count(
        ask=[
            _(
                "The threshold for `{model}` must be one of {thresholds}. Which is the cheapest "
                "in a normal month, among those whose alerts the staff can all check?"
            ).format(model=world.plan.best, thresholds=formats.joined(THRESHOLDS))
        ],
        answer=world.threshold,
        slips=[
            replace(ranking.dearer_row(threshold, world.cost(m)), message=costs_more)
            if threshold in world.allowed
            else ranking.capacity_ignored(threshold)
            for threshold, m in months.items()
            if threshold != world.threshold
        ],
        hints=[
            _("The limit on alerts is for a normal month, so work out each matrix for a month."),
            _("Try `sweep.at(threshold).at_prevalence(…, total=…)`, then `.flagged` and `.cost`."),
        ],
        working=[Table(header, rows, _("A normal month"))],
    )


def which_group(world: World) -> Choice:
    plan, threshold = world.plan, world.threshold
    overall = world.in_file(threshold).recall.text
    fine = _("Compare the recall there with the {overall} overall. The gap is small.")
    options = [
        right(_(GROUP_NAMES[name]), _("No column names this group, so no report could show it."))
        if plan.group_fails and name == plan.group
        else wrong(_(GROUP_NAMES[name]), fine.format(overall=overall))
        for name in GROUPS
    ]
    nowhere = _("none of these: its recall is much the same everywhere")
    return Choice(
        ask=[
            _(
                "Take `{model}` with a threshold of {threshold}. Where does it miss a far larger "
                "share of the positives than it does overall?"
            ).format(model=plan.best, threshold=threshold)
        ],
        options=[
            *options,
            wrong(_("cases from one of the four regions"), fine.format(overall=overall)),
            wrong(
                nowhere,
                _("Have you measured the recall in each? You may need to make a new column."),
                uncertainty.overall_for_group.misconception,
            )
            if plan.group_fails
            else right(nowhere, _("Every gap is small. You could know that only by looking.")),
        ],
        hints=[
            _("Make a True or False column for each group, and compare recall with `groupby`."),
            _(
                'pandas gives `rows["time"].dt.hour` and `.dt.day_of_week`, where Saturday is 5. '
                "Subtract two dates, and `.dt.days` gives the days between them."
            ),
        ],
    )


def recall_in_the_group(world: World) -> Share:
    plan, threshold = world.plan, world.threshold
    inside = world.groups[plan.group]
    m, rest, whole = (world.in_file(threshold, rows=rows) for rows in (inside, ~inside, ...))
    return Share(
        ask=[
            _("With the same model and threshold, what is the recall on {group}?").format(
                group=_(GROUP_NAMES[plan.group])
            )
        ],
        answer=m.recall,
        slips=[rates.precision_for_recall(m, Story.plain())],
        rarer=[
            uncertainty.overall_for_group(int(whole.tp), int(whole.tp + whole.fn)),
            uncertainty.other_group(int(rest.tp), int(rest.tp + rest.fn)),
            counting.complement(m.recall),
        ],
        hints=[
            _("Keep only the rows of that group."),
            _("Of those that are really positive, what share does the model flag?"),
        ],
        working=[Code(GROUP_CODE[plan.group]), phrases.counted(m), repr(m.recall)],
    )


IN_ORDER = which_model, precision_in_use, which_threshold, which_group, recall_in_the_group
