"""The final case: its brief, and what was hidden in it."""

from collections.abc import Iterator

from confmat_lib.course.lesson12.questions import GROUP_CODE, GROUP_NAMES, IN_ORDER, questions
from confmat_lib.course.lesson12.simulation import A_MONTH, ROWS, Plan, World, worlds
from confmat_lib.display import formats
from confmat_lib.display.colours import GREEN, GREY, VERMILION
from confmat_lib.display.language import _
from confmat_lib.display.notes import Block, Code, Note
from confmat_lib.display.tables import Table
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.practice.studies import Studies, Study


def world_of(seed: int) -> World:
    return next(
        world
        for world in worlds(seed)
        if all(question.is_fair() for question in questions(world).values())
    )


def _study(seed: int) -> Study:
    world = world_of(seed)
    hidden = [_leak(world), _sample(world), _group(world), _memo(world)]
    return Study(list(_brief(world.plan)), world.columns, questions(world), hidden)


STUDIES = Studies(_study, len(IN_ORDER))


def _brief(plan: Plan) -> Iterator[Block]:
    story = plan.story
    yield _(story.opening)
    yield _(
        "A normal month has {cases:,} cases, and {prevalence:.0%} of them turn out to be "
        "`{positive}`. Missing one costs {miss}, and a false alarm costs {false_alarm}. The staff "
        "can check {capacity:,} alerts a month. There is no model in use now."
    ).format(
        cases=A_MONTH,
        prevalence=plan.prevalence,
        positive=story.positive,
        miss=plan.miss,
        false_alarm=plan.false_alarm,
        capacity=plan.capacity,
    )
    yield _(
        "The data team has built two models from older cases. Yesterday it took {rows:,} of last "
        "year's cases from the database, each from a different customer, and scored them with "
        "both. The manager asks: *which model should we use, at what threshold, and what should "
        "we expect?*"
    ).format(rows=ROWS)
    models = {
        plan.plain: _("a score out of 100, from the details that the customer typed in"),
        plan.richer: _(
            "a score out of 100, from the details that the customer typed in, and {extra}"
        ).format(extra=plan.extra),
    }
    counts = {story.early: _(story.early_means), story.late: _(story.late_means)}
    meanings = {
        "time": _("when the case arrived"),
        "customer_since": _("the day when the customer joined"),
        "region": _("where the customer lives"),
        **dict(sorted(counts.items())),
        "outcome": _("what the case turned out to be"),
        **dict(sorted(models.items())),
    }
    yield Table([_("column"), _("what it holds")], [[*row] for row in meanings.items()])


def _leak(world: World) -> Note:
    plan = world.plan
    richer, plain = (
        ThresholdSweep(actual=world.actual, score=world.columns[model]).auc.text
        for model in (plan.richer, plan.plain)
    )
    facts = {"richer": plan.richer, "plain": plan.plain, "late": plan.story.late}
    if not plan.leaks:
        words = _(
            "`{late}` is filled in after the decision, but neither model reads it. So the lead of "
            "`{richer}` is real: its AUC is {high}, against {low}."
        )
        return Note(_("No leak"), [words.format(**facts, high=richer, low=plain)], GREEN)
    in_use = ThresholdSweep(actual=world.actual, score=world.richer_in_use)
    words = _(
        "`{richer}` has an AUC of {high} on the file, against {low} for `{plain}`. But it reads "
        "`{late}`, which is filled in after the decision. In use, that column would always be 0. "
        "Its AUC would then be {auc}, and at a threshold of {threshold} its recall would fall from "
        "{seen} to {real}. Only the brief could tell you this (lesson 10)."
    ).format(
        **facts,
        high=richer,
        low=plain,
        auc=in_use.auc.text,
        threshold=world.threshold,
        seen=world.in_file(world.threshold, plan.richer).recall.text,
        real=in_use.at(world.threshold).recall.text,
    )
    return Note(_("A leaked column"), [words], VERMILION)


def _sample(world: World) -> Note:
    seen, month = world.in_file(world.threshold), world.in_a_month(world.threshold)
    if not world.plan.is_balanced:
        words = _("The file has the same share of positives as a normal month: {real:.0%}.")
        return Note(_("A fair sample"), [words.format(real=seen.prevalence)], GREEN)
    words = _(
        "Half of the file is positive, against {real:.0%} of a normal month. At a threshold of "
        "{threshold}, the file shows a precision of {seen}, but in use it would be {month}. Recall "
        "and FPR carry over. Precision, alerts and costs do not (lessons 03 and 07)."
    ).format(
        real=month.prevalence,
        threshold=world.threshold,
        seen=seen.precision.text,
        month=month.precision.text,
    )
    return Note(_("A balanced sample"), [words], VERMILION)


def _group(world: World) -> Note:
    plan = world.plan
    if not plan.group_fails:
        words = _("Recall is much the same by region, at night, at weekends and for new customers.")
        return Note(_("No failing group"), [words], GREEN)
    inside, outside = (
        world.in_file(world.threshold, rows=rows).recall.text
        for rows in (world.groups[plan.group], ~world.groups[plan.group])
    )
    words = _(
        "On {group}, recall is only {inside}, against {outside} on the rest. The regions all look "
        'alike. To see it, make this column, and give `by="group"` to the report (lessons 08 and '
        "09)."
    ).format(group=_(GROUP_NAMES[plan.group]), inside=inside, outside=outside)
    return Note(_("A failing group"), [words, Code(GROUP_CODE[plan.group])], VERMILION)


def _memo(world: World) -> Note:
    plan, seen = world.plan, world.cross_validated()
    month = seen.at_prevalence(plan.prevalence, total=A_MONTH)
    halved = seen.at_prevalence(plan.prevalence / 2, total=A_MONTH)
    low, high = seen.recall.interval()
    decision = _(
        "Use `{model}`, and flag every score of {threshold} or more. Each month, expect about "
        "{alerts:,.0f} alerts, against a limit of {capacity:,}. They will catch about {tp:,.0f} "
        "cases and miss {fn:,.0f}, which is a recall of {recall:.0%} ({low:.0%} to {high:.0%}). "
        "Mistakes will cost about {cost:,.0f} a month, against {nothing:,.0f} with no model. These "
        "figures are cross-validated: each fifth of the file was judged at a threshold chosen on "
        "the rest."
    ).format(
        model=plan.best,
        threshold=world.threshold,
        alerts=round(month.flagged, -1),
        capacity=plan.capacity,
        tp=month.tp,
        fn=month.fn,
        recall=seen.recall,
        low=low,
        high=high,
        cost=round(world.cost(month), -3),
        nothing=plan.miss * (month.tp + month.fn),
    )
    what_if = _(
        "If the positives halve and the model treats each class as before, the alerts fall only to "
        "about {alerts:,.0f}, and the share that are real falls from {now:.0%} to {then:.0%}. Of "
        "the thresholds on offer, the cheapest would then be {threshold}."
    ).format(
        alerts=round(halved.flagged, -1),
        now=month.precision,
        then=halved.precision,
        threshold=world.cheapest_first(plan.prevalence / 2)[0],
    )
    steps = [
        *[_("Ask for the other model to be trained again without the leaked column.")] * plan.leaks,
        *[_("Do not rely on the model for the failing group until the cause is found.")]
        * plan.group_fails,
        _(
            "Check these figures on a random sample of new cases, since this file is from last "
            "year."
        ),
    ]
    return Note(_("What a strong memo says"), [decision, what_if, formats.sentences(*steps)], GREY)
