"""An uploaded file as the controls describe it: what to offer, and the report to make."""

from typing import Any

from confmat_lib.course.lesson09.form import NONE, Form
from confmat_lib.display import formats
from confmat_lib.display.formats import quoted
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.source import Source, Upload, open_source
from confmat_lib.inputs.spellings import key
from confmat_lib.report import Report, evaluate
from confmat_lib.report.sample import FEW_LABELS
from confmat_lib.report.survey import Survey

_ENCODINGS = ["utf-8", "utf-16", "gbk", "gb18030", "big5"]
_ENCODINGS += [f"cp{n}" for n in (874, 932, 949, *range(1250, 1259))]


class OwnFile:
    _source: Source
    _survey: Survey

    def __init__(self, file: Upload, form: Form) -> None:
        self.file, self._form = file, form
        self._opened_as: object = None
        self._guessed_for: str | None = None  # the truth that the models were guessed for
        form.clear()

    def settle(self) -> None:
        """Offer each control's choices, given those that it depends on."""
        form = self._form
        self._open()
        columns = [*self._survey.columns]
        form.offer("actual", columns, [self._guessed_for, self._survey.actual])
        actual = form["actual"]
        is_new, self._guessed_for = actual != self._guessed_for, actual
        if is_new and actual != self._survey.actual:
            self._survey = Survey.of(self._source, actual)
        survey = self._survey
        is_truth = survey.holds_classes(actual) or 0 < len(survey.labels(actual)) <= FEW_LABELS
        models = survey.models(actual) if is_truth and is_new else []
        choices = [*survey.prefixes(actual), *columns]
        form.offer("model", choices, [*models, form["model"], *reversed(columns)])
        form.offer("other", [NONE, *choices], models or [form["other"]])
        for name in "by", "count":
            form.offer(name, [NONE, *columns])
        form.offer("cluster", [NONE, "none", *columns])
        form.fill("missing", ", ".join(survey.unknown(actual)))
        classes = self._classes() if survey.has_few_labels(actual) else []
        if classes and (len(classes) == 2 or self._roles().get("score")):
            form.offer("positive", classes, [survey.positive(actual)])
        else:
            form.offer("positive", [NONE, *classes] if classes[1:] else [])
        self._check(is_truth)

    @property
    def scored(self) -> bool:
        """Whether a threshold applies to either model."""
        roles = self._roles()
        by_class = "probabilities" in roles and self._form["positive"]
        return bool("score" in roles or "confidence" in roles or by_class)

    @property
    def first_model(self) -> str:
        """Its name in a report, which for a confidence is that of its labels."""
        roles = self._survey.roles(self._form["actual"], [self._form["model"]])
        return next(iter(roles.values()))[0]

    def report(self, **decision: Any) -> Report:
        form, classes = self._form, self._classes()
        against_the_rest = classes if form["positive"] and len(classes) > 2 else None
        roles: Any = self._roles()
        return evaluate(
            self.file,
            **{name: form[name] for name in ("actual", "positive", "by", "count", "cluster")},
            sheet=form["sheet"],
            encoding=self._source.encoding or None,
            missing=form.listed("missing"),
            labels=form.listed("labels") or against_the_rest,
            **roles,
            **decision,
        )

    def explained(self, error: InputError) -> str:
        """The message, and a control to turn to if it names none."""
        form, message = self._form, str(error)
        if any(form.named(name) in message for name in form.controls):
            return message
        blamed = [
            form.named(name)
            for name in ("actual", "model", "other", "by", "count", "cluster")
            if form[name] and repr(form[name]) in message
        ]
        advice = _("Correct the file and press {upload}.")
        if blamed:
            advice = _("Change {controls}, or correct the file and press {upload}.")
        upload = quoted(_("Upload a file"))
        return formats.sentences(
            message, advice.format(controls=formats.joined(blamed), upload=upload)
        )

    def _open(self) -> None:
        form = self._form
        if self._opened_as == (form["sheet"], form["encoding"]):
            return
        if not form["sheet"]:  # first, as the file may not open without it
            form.offer("encoding", [NONE, *_ENCODINGS])
            form.show("encoding", True)
            form.show("sheet", False)
        self._opened_as = None
        self._source = source = open_source(self.file, None, form["sheet"], form["encoding"])
        if source.sheet and not form["sheet"]:
            form.offer("sheet", [source.sheet, *source.other_sheets])
        form.show("sheet", bool(source.sheet))
        form.show("encoding", not source.sheet)
        if not source.encoding:
            form.offer("encoding", [])
        with source.explaining_errors():
            self._survey, self._guessed_for = Survey.of(source), None
        self._opened_as = form["sheet"], form["encoding"]

    def _classes(self) -> list[str]:
        if listed := self._form.listed("labels"):
            return listed
        unknown = {*map(key, self._form.listed("missing"))}
        return [x for x in self._survey.labels(self._form["actual"]) if key(x) not in unknown]

    def _roles(self) -> dict[str, list[str]]:
        models = [self._form["model"], self._form["other"]]
        return self._survey.roles(self._form["actual"], [*filter(None, models)])

    def _check(self, is_truth: bool) -> None:
        """The truth comes first, or the report would blame a model's column for not fitting it."""
        form, survey = self._form, self._survey
        scores = self._roles().get("score", [])

        def refusal(name: str, message: str) -> InputError:
            text = message.format(
                control=form.named(name),
                column=quoted(form[name]),
                values=formats.listing(survey.examples(form[name])[:3]),
                truth=form.named("actual"),
                actual=quoted(form["actual"]),
                classes=formats.listing(survey.examples(form["actual"])[:3]),
            )
            return InputError(formats.sentences(text, *self._source.notes))

        if not survey.examples(form["actual"]):
            return  # the report says whether it is the column or the file that is empty
        if not is_truth or (scores and not survey.has_few_labels(form["actual"])):
            raise refusal(
                "actual",
                _(
                    "{control} is {column}, with values such as {values}. Choose the column that "
                    "holds each case's real class."
                ),
            )
        for name in "model", "other":
            if form[name] in scores and not survey.mostly_numbers(form[name]):
                raise refusal(
                    name,
                    _(
                        "{control} is {column}, with values such as {values}. They are not scores, "
                        "and not labels like those of {actual}: {classes}. Change {control} or "
                        "{truth}."
                    ),
                )
