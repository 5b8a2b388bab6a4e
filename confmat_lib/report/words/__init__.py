"""The third stage: the findings in sentences and tables."""

from dataclasses import dataclass
from functools import cached_property

from confmat_lib.display import formats
from confmat_lib.display.formats import quoted
from confmat_lib.display.language import _
from confmat_lib.report.findings import Findings
from confmat_lib.report.words import cautions, conclusion


@dataclass(frozen=True, repr=False)
class Words(Findings):
    @cached_property
    def conclusion(self) -> list[str]:
        return conclusion.conclusion(self)

    @cached_property
    def cautions(self) -> list[str]:
        return cautions.cautions(self.cases, self.request, self.models)

    @property
    def title(self) -> str:
        name = self.origin.name
        return (
            _("Classifier report on {file}").format(file=formats.label(name))
            if name
            else _("Classifier report")
        )

    @property
    def about(self) -> str:
        text = _("{n} cases in {k} classes.")
        if self.cases.binary:
            text = _("{n} cases, with {positive} as the positive class.")
        if self.origin.sheet:
            text = formats.sentences(text, _("Sheet {sheet}."))
        elif self.origin.encoding not in ("", "ascii"):
            text = formats.sentences(text, _("Read as {encoding}."))
        return text.format(
            n=formats.count(self.cases.size()),
            k=len(self.cases.classes),
            positive=quoted(self.cases.names[-1]),
            sheet=quoted(self.origin.sheet),
            encoding=self.origin.encoding,
        )
