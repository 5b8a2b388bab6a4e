"""Exercises for lesson 10, an honest test."""

from confmat_lib.course import phrases
from confmat_lib.course.misconceptions import held_out, rates, screening
from confmat_lib.course.misconceptions.defining import Story
from confmat_lib.display.language import _
from confmat_lib.display.tables import Table
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.practice.checker import Choice, Count, Draw, Share, exercise, right, wrong
from confmat_lib.practice.checker.quantities import Quantity, of_matrix, result


@exercise
def which_set(draw: Draw) -> Choice:
    job, answer = draw.pick(
        (_("find the threshold that costs least"), "validation"),
        (_("decide which of three trained models to keep"), "validation"),
        (_("fit the weights of a logistic regression"), "training"),
        (_("work out the average image of each class, which the model will use"), "training"),
        (_("measure the recall that you will promise to a customer"), "test"),
        (_("count the confusion matrix for your final report"), "test"),
    )
    names = {
        "training": _("the training set"),
        "validation": _("the validation set"),
        "test": _("the test set"),
        "all": _("all three together, since more cases give a better result"),
    }
    why = {
        "training": _("This is part of the model's learning, which uses only the training set."),
        "validation": _(
            "This is a choice. It needs cases that the model did not learn from, and it must leave "
            "the test set unused."
        ),
        "test": _("A final result needs cases that played no part in learning or in any choice."),
    }
    why_not = {
        "training": _("The model has learned from those cases, so it does too well on them."),
        "validation": _("Those cases are kept for comparing and choosing. Is that the job here?"),
        "test": _("After that the test set would no longer be new, and no honest score is left."),
        "all": _("That gives the same cases two jobs, so none is left for an honest score."),
    }
    return Choice(
        ask=[
            _(
                "Your cases are split into a training set, a validation set and a test set. You "
                "want to {job}. Which cases do you use?"
            ).format(job=job)
        ],
        options=[
            right(text, why[name])
            if name == answer
            else wrong(text, why_not[name], held_out.JOBS_MIXED)
            for name, text in names.items()
        ],
        hints=[
            _("Is the model learning, are you choosing, or are you reporting?"),
            _("The three jobs come in that order, and so do the three sets."),
        ],
    )


@exercise
def count_the_honest_scans(draw: Draw) -> Count:
    training = draw.each([3, 0, 2, 4, 0, 1], [0, 0, 1, 2, 3, 4])
    test = draw.each([1, 4, 2, 0, 3, 2], range(5))
    new = [scans for seen, scans in zip(training, test) if scans and not seen]
    draw.require(len(new) > 1 and all(map(max, training, test)))
    rows = [
        [_("scans in the training set"), *map(str, training)],
        [_("scans in the test set"), *map(str, test)],
    ]
    return Count(
        ask=[
            _(
                "Scans of six patients were split like this. No scan is in both sets. The model is "
                "meant for new patients. How many of the test scans are an honest test of that?"
            ),
            Table([_("patient"), *"ABCDEF"], rows),
        ],
        answer=sum(new),
        slips=[held_out.rows_for_groups(sum(test)), held_out.seen_for_new(sum(test), sum(new))],
        given=[
            Quantity(_("all the test scans"), sum(test)),
            Quantity(_("all the training scans"), sum(training)),
            Quantity(_("the number of new patients, not of their scans"), len(new)),
            result(
                _("the number of patients with scans in both sets"),
                sum(map(all, zip(training, test))),
            ),
        ],
        hints=[
            _("A patient is new to the model only if none of their scans is in the training set."),
            _("Find those patients, and add up their test scans."),
        ],
        working=[
            _(
                "Only the patients with no training scans are new. Their test scans come to "
                "{terms} = {total}."
            ).format(terms=" + ".join(map(str, new)), total=sum(new))
        ],
    )


@exercise
def find_the_leak(draw: Draw) -> Choice:
    leak = draw.pick(1, 0, 2, None)
    safe = [
        _("The customers are shuffled, and divided into training, validation and test sets."),
        _("The ten features that best predict fraud in the training set are kept."),
        _("A model learns from the training set, and its threshold is set on the validation set."),
    ]
    leaky = [
        _("The payments are shuffled, and divided into training, validation and test sets."),
        _("The ten features that best predict fraud in the whole table are kept."),
        _("A model learns from the training set, and its threshold is set on the test set."),
    ]
    why_safe = [
        _("Each customer is in only one set, so the test customers are new to the model."),
        _("Only the training set is used to choose the features, so that step is safe."),
        _("That step leaves the test set unused, so it is safe."),
    ]
    why_leaky = [
        _("One customer's payments land in several sets, so the test customers are not new."),
        _("The whole table includes the test set, so its answers helped to choose the features."),
        _("The threshold is fitted to the same cases that then give the final score."),
    ]
    missed = [
        held_out.rows_for_groups.misconception,
        held_out.ONLY_THE_MODEL_LEARNS,
        held_out.JOBS_MIXED,
    ]
    names = [
        _("in splitting the data"),
        _("in choosing the features"),
        _("in setting the threshold"),
    ]
    nowhere = _("nowhere: none of these steps leaks")
    look_again = _("Look again. For each step, ask what it shares with the test set.")
    return Choice(
        ask=[
            _(
                "A table has many payments from each customer. A team wants to know how well it "
                "can find fraud among *new customers*. It takes these steps, and then reports the "
                "result on the test set. Where is the leak, if there is one?"
            ),
            *(f"{step + 1}. {(leaky if step == leak else safe)[step]}" for step in range(3)),
        ],
        options=[
            *(
                right(name, why_leaky[step])
                if step == leak
                else wrong(name, why_safe[step], None if leak is None else missed[leak])
                for step, name in enumerate(names)
            ),
            right(nowhere, _("The test customers played no part until the final score."))
            if leak is None
            else wrong(nowhere, look_again, missed[leak]),
        ],
        hints=[
            _("Could one customer be in both the training set and the test set?"),
            _("If the labels in the test set were changed, would any step come out differently?"),
        ],
    )


@exercise
def known_in_time(draw: Draw) -> Choice:
    moment, known = draw.pick(
        (_("on the morning after the patient's first night"), 2),
        (_("at the moment that the patient arrives"), 1),
        (_("at the moment that the patient goes home"), 3),
    )
    lists = [
        _("only the age"),
        _("the age and the first night's temperature"),
        _("the age, the first night's temperature and the length of the stay"),
        _("all four, since all four are in the table"),
    ]
    too_few = _("That has no leak, but it leaves out a column that is already known by then.")
    too_many = _(
        "The old records hold all of those, but at least one is not yet known at that moment. The "
        "model would pass its test, and then have nothing to read in real use."
    )
    return Choice(
        ask=[
            _(
                "A hospital wants to predict which patients will have to come back within a month. "
                "Its old records have four columns: the length of the stay, the age, the cost of "
                "care in the month after going home, and the first night's temperature. The model "
                "will be used {moment}. Which columns can it use? Keep as many as you can."
            ).format(moment=moment)
        ],
        options=[
            right(text, _("Those are known when the prediction is made, and the rest come later."))
            if columns == known
            else wrong(text, too_few)
            if columns < known
            else wrong(text, too_many, held_out.IN_THE_TABLE_AS_KNOWN)
            for columns, text in enumerate(lists, 1)
        ],
        hints=[
            _("Put the four columns in the order in which they are filled in."),
            _("Now mark the moment of the prediction. Only what comes before it can be used."),
        ],
    )


@exercise
def choose_a_split(draw: Draw) -> Choice:
    story, answer = draw.pick(
        (
            _(
                "Forty people each recorded 500 spoken commands on one day. The model will be sold "
                "to people whom it has never heard."
            ),
            "group",
        ),
        (
            _(
                "Thirty farms each sent 200 photos of leaves in the same week. The model will be "
                "used on other farms."
            ),
            "group",
        ),
        (
            _(
                "A company has three years of its own email. The model will filter the same "
                "people's email next month, and spammers keep changing their tricks."
            ),
            "time",
        ),
        (
            _(
                "A shop has two years of orders from its regular customers. The model will predict "
                "which of their next orders are sent back, and fashions change."
            ),
            "time",
        ),
        (
            _(
                "5,000 beans were drawn at random from one harvest, and each was photographed "
                "once. The model will sort the rest of that harvest."
            ),
            "rows",
        ),
    )
    names = {
        "rows": _("shuffle the rows, as `StratifiedKFold` does"),
        "group": _("keep together the rows from one source, as `GroupKFold` does"),
        "time": _("train on earlier rows and test on later ones, as `TimeSeriesSplit` does"),
    }
    why = {
        "rows": _("The rows are independent, and the new cases come from the same population."),
        "group": _("The model will meet new sources, so its test must hold out whole sources."),
        "time": _("The model will meet a future that differs from the past, so its test must too."),
    }
    why_not = {
        "rows": _("Nothing here ties one row to another, or changes with time."),
        "group": _("That puts rows from one source on both sides. Will real use be like that?"),
        "time": _(
            "That lets the model learn from the period that it is tested on. Can it in real use?"
        ),
    }
    missed = {"group": held_out.rows_for_groups.misconception, "time": held_out.FUTURE_IN_TRAINING}
    return Choice(
        ask=[story, _("Which way of splitting is most like the model's real use?")],
        options=[
            right(text, why[name])
            if name == answer
            else wrong(text, why_not[answer], missed.get(answer))
            for name, text in names.items()
        ],
        hints=[
            _("What will be new to the model when it is used: the source, the time, or neither?"),
            _("The held-out cases should be new in the same way."),
        ],
    )


@exercise
def score_to_report(draw: Draw) -> Share:
    training = draw.distinct([99, 93, 95, 91], range(91, 100))
    validation = draw.distinct([80, 84, 88, 82], range(76, 90))
    test = draw.distinct([78, 86, 83, 81], range(74, 88))
    names, chosen = "ABCD", validation.index(max(validation))
    draw.require(test[chosen] < validation[chosen])
    sets = {_("training set"): training, _("validation set"): validation, _("test set"): test}
    return Share(
        ask=[
            _(
                "Here is the accuracy of four models. Someone has scored them all on the test set "
                "too. Choose one model in the proper way. What accuracy do you report for it?"
            ),
            Table(
                [_("model"), *names],
                [[name, *(f"{x}%" for x in row)] for name, row in sets.items()],
            ),
        ],
        answer=test[chosen] / 100,
        slips=[
            held_out.best_test_score(max(test) / 100),
            held_out.winning_score(validation[chosen] / 100),
            held_out.training_rows_scored(training[chosen] / 100),
        ],
        given=[
            *(
                Quantity(
                    _("model {model}'s accuracy on the {cases}").format(model=model, cases=cases),
                    x / 100,
                )
                for cases, row in reversed(sets.items())
                for model, x in zip(names, row)
            ),
            result(_("the mean of the four test scores"), sum(test) / 400),
        ],
        hints=[
            _("Cover the test scores with your hand while you choose."),
            _("Choose on the validation set. Then read that one model's test score."),
        ],
        working=[
            _(
                "{name} is best on the validation set, so report its test score, {score}%. Another "
                "model did better on the test set, but to switch now would make the test set a "
                "second validation set."
            ).format(name=names[chosen], score=test[chosen])
        ],
    )


@exercise
def precision_without_copies(draw: Draw) -> Share:
    times, real = draw.whole(10, 5, 12), draw.matrix(tp=15, fn=5, fp=35, tn=165)
    copied = BinaryMatrix(tp=real.tp * times, fn=real.fn * times, fp=real.fp, tn=real.tn)
    return Share(
        ask=[
            _(
                "A team split its data properly. But then it oversampled the test set too, so that "
                "each faulty part is in this matrix {times} times. What is the precision on the "
                "real parts, with each counted once?"
            ).format(times=times),
            phrases.unlettered(copied, _("faulty"), _("good")),
        ],
        answer=real.precision,
        slips=[
            screening.precision_carried_over(copied),
            rates.recall_for_precision(real, Story.plain()),
        ],
        given=[
            Quantity(_("the number of copies"), times),
            Quantity(_("the true positives, with their copies"), copied.tp),
            Quantity(_("the precision with the copies"), copied.precision),
            *of_matrix(real),
        ],
        hints=[
            _("Which row of the matrix holds the copies?"),
            _("Divide that row by {times}, and leave the other as it is.").format(times=times),
        ],
        working=[phrases.counted(real), repr(real.precision)],
    )


@exercise
def after_rebalancing(draw: Draw) -> Choice:
    measure, answer = draw.pick(
        (_("its AUC"), "same"),
        (_("the precision among the 100 cases that it scores highest"), "same"),
        (_("its recall at a threshold of 0.5"), "up"),
        (_("its mean score"), "up"),
        (_("its specificity at a threshold of 0.5"), "down"),
    )
    names = {
        "up": _("It rises clearly."),
        "same": _("It hardly changes."),
        "down": _("It falls clearly."),
    }
    why = {
        "same": _(
            "The scores rise but keep nearly the same order, and this depends only on the order."
        ),
        "up": _("All the scores rise, so more cases pass 0.5, whichever class they are in."),
        "down": _("All the scores rise, so more negatives pass 0.5 and become false alarms."),
    }
    again = _(
        "Rebalancing pushes all the scores up, and seldom changes their order much. What "
        "does this measure depend on?"
    )
    mistakes = {"up": held_out.REBALANCING_AS_SKILL, "same": held_out.REBALANCING_AS_HARMLESS}
    return Choice(
        ask=[
            _(
                "Faults are rare, so a team trains its logistic regression again with the faults "
                "oversampled. The test set stays the same. What usually happens to {measure}?"
            ).format(measure=measure)
        ],
        options=[
            right(text, why[name]) if name == answer else wrong(text, again, mistakes.get(name))
            for name, text in names.items()
        ],
        hints=[
            _("The model now believes that faults are common. What does that do to every score?"),
            _("Does this measure depend on the size of the scores, or only on their order?"),
        ],
    )
