"""Upload a file, pick its columns, explore it, download the report."""

import base64
import math
from collections.abc import Callable
from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets
import numpy as np

from confmat_lib import datasets
from confmat_lib.course.lesson05.threshold import threshold_explorer
from confmat_lib.course.lesson09.form import COSTS, Form
from confmat_lib.course.lesson09.own_file import OwnFile
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.options import named, on_controls
from confmat_lib.errors import InputError
from confmat_lib.explore.engine.frame import WIDTH
from confmat_lib.explore.view.picker import FilePicker
from confmat_lib.explore.view.widget import DressedBox, ExplorerWidget
from confmat_lib.inputs.source import Upload
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.plots.histograms import round_edges


class FileExplorer(DressedBox):
    def __init__(self) -> None:
        self._form = form = Form(self._changed)
        self.pickers, self.boxes = form.pickers, form.boxes
        labels = {n.replace("_", "-"): c.description for n, c in form.controls.items()}
        labels |= dict.fromkeys(["predicted", "score", "confidence", "probabilities"], _("Model"))
        labels["threshold"] = _("Threshold")
        self._naming = on_controls(labels, {"prevalence": _("prevalence")})
        wide = {"layout": {"width": "auto", "flex": "none"}}
        self.upload = FilePicker(
            self._load,
            self._not_loaded,
            accept=".csv,.tsv,.txt,.xlsx,.parquet,.gz",
            label=_("Upload a file"),
            **wide,
        )
        self.make = ipywidgets.Button(description=_("Make the report"), **wide)
        self.status, self.decision, self.link = (ipywidgets.HTML() for _line in range(3))
        self.view = ipywidgets.VBox()
        columns = {"grid_template_columns": "repeat(auto-fit, minmax(240px, 1fr))"}
        self.decision.layout.flex = "1 1 0"
        rows = [
            ipywidgets.HBox([self.upload, self.status]),
            ipywidgets.GridBox([*form.controls.values()], layout=columns),
            self.view,
            ipywidgets.HBox([self.make, self.link, self.decision]),
        ]
        super().__init__(
            rows, layout={"max_width": f"{WIDTH + 28}px"}, _dom_classes=["confmat-file"]
        )
        self.make.on_click(lambda _button: self._attempt(self._offer_report, self.link))
        sample = datasets.simulated_export().to_csv(index=False).encode()
        self._load(Upload(_("simulated_payments.csv"), sample))

    @property
    def explorer(self) -> ExplorerWidget | None:
        """The threshold explorer, while the model is one with scores."""
        return next(
            (child for child in self.view.children if isinstance(child, ExplorerWidget)), None
        )

    def _not_loaded(self, why: str) -> None:
        self.status.value = _paragraph(f"⚠ {why}")

    def _load(self, file: Upload) -> None:
        self._file = OwnFile(file, self._form)
        self._by_hand: float | None = None  # the threshold, once the reader has moved it
        self._changed("file")

    def _changed(self, control: str) -> None:
        self.link.value = self.decision.value = ""
        self._show(None)
        if control in COSTS and all(self._form[name] for name in COSTS):
            if self._by_hand is not None:
                note = _("The costs now choose the threshold, in place of your {threshold:g}.")
                self._form.notes.append(note.format(threshold=self._by_hand))
            self._by_hand = None
        self._attempt(self._explore, self.status)

    def _attempt(self, step: Callable[[], None], line: Any) -> None:
        with named(self._naming):
            try:
                step()
            except InputError as error:
                self._tell(line, f"⚠ {self._file.explained(error)}")

    def _tell(self, line: Any, *sentences: str) -> None:
        """What the last choice did to the others comes first, in bold."""
        text, notes = formats.sentences(*sentences), formats.sentences(*self._form.notes)
        self._form.reveal(text)
        line.value = _paragraph(text, first=notes)

    def _explore(self) -> None:
        self._file.settle()
        costs = self._form.costs()
        self._costs = costs if len(costs) == len(COSTS) else {}
        report = self._file.report(**self._costs)
        first = self._file.first_model
        model = next((model for model in report.models if model.name == first), None)
        about = f"{formats.label(self._file.file.name)}: {report.about}"
        others = [formats.quoted(other.name) for other in report.models if other is not model]
        cautions = [text for text in report.cautions if not any(name in text for name in others)]
        self._tell(self.status, about, *cautions)
        if model and model.overall.sweep:
            stated = "0.5" if model.decisions.basis == "predicted" else ""  # with a confidence
            self._show_slider(model.overall.sweep, model.threshold_text or stated)
        else:
            if self._costs_and_threshold() != self._costs:
                report = self._file.report(**self._costs_and_threshold())
            summary = f'<div class="jp-RenderedHTMLCommon">{report._repr_html_()}</div>'
            self._show(ipywidgets.HTML(summary, layout={"max_height": "340px", "overflow": "auto"}))
        self._say_what_decides()

    def _show_slider(self, sweep: ThresholdSweep, reports_own: str) -> None:
        """It starts, and is reset to, where the report would put it unasked."""
        built = threshold_explorer(sweep, round_edges(sweep))
        (slider,) = built.controls
        self._unasked = float(reports_own) if reports_own else None
        start = slider.start if self._unasked is None else self._unasked
        position = start if self._by_hand is None else self._by_hand
        stops = np.unique([*slider.values, start, position]).tolist()
        widget = ExplorerWidget(
            replace(built, controls=[replace(slider, values=stops, start=start)])
        )
        widget.inputs["threshold"].value = position
        widget.inputs["threshold"].observe(lambda change: self._moved(change.new, start), "value")
        self._show(widget)

    def _moved(self, threshold: float, start: float) -> None:
        self._by_hand, self.link.value = None if threshold == start else threshold, ""
        self._say_what_decides()

    def _costs_and_threshold(self) -> dict[str, float]:
        """A report takes one or the other. A slider that nobody moved was not asked for."""
        if self._by_hand is not None and self._file.scored:
            return {"threshold": self._by_hand}
        if self.explorer and self._unasked is None:
            return {"threshold": self.explorer.inputs["threshold"].value}
        return self._costs

    def _say_what_decides(self) -> None:
        used, form, says = self._costs_and_threshold(), self._form, []
        if self._by_hand is not None and not self.explorer:
            text = _("Your threshold of {threshold:g} is kept, but applies only to scores.")
            says.append(text.format(threshold=self._by_hand))
        if not self._costs and any(form[name] for name in COSTS):
            says.append(_("Give both costs to have the threshold chosen."))
        elif self._costs and "threshold" in used:
            says.append(_("The report uses your threshold, and not the costs."))
            if self.explorer:
                says.append(_("Reset goes back to the cheapest."))
        elif self._costs and self.explorer:
            says.append(_("This is the cheapest threshold. The report finds each model's own."))
        self.decision.value = _paragraph(formats.sentences(*says)) if says else ""

    def _show(self, widget: Any) -> None:
        old, self.view.children = self.view.children, [widget] if widget else []
        self.make.disabled = widget is None
        for child in old:
            _close(child)

    def _offer_report(self) -> None:
        used = self._costs_and_threshold()
        if not math.isfinite(used.get("threshold", 0)):
            self.link.value = _paragraph("⚠ " + _("Move the threshold in from the end first."))
            return
        html = self._file.report(**used).to_html()
        self._form.reveal(html)
        page = base64.b64encode(html.encode()).decode()
        look = "color:var(--jp-content-link-color);text-decoration:underline;font-weight:bold"
        address = f'href="data:text/html;base64,{page}" download="report.html"'
        words = escape(_("Download report.html"))
        self.link.value = f'<a {address} style="{look}">{words}</a>'

    def __repr__(self) -> str:
        picks = "  ·  ".join(
            f"{control.description}: {control.value}"
            for name, control in self._form.controls.items()
            if self._form[name]
        )
        return f"{picks}\n{self.explorer or ''}"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle, metadata = self.explorer._repr_mimebundle_() if self.explorer else ({}, {})
        own, own_metadata = super()._repr_mimebundle_(**options)
        return bundle | own, metadata | own_metadata


def _paragraph(text: str, first: str = "") -> str:
    bold = f"<b>{escape(first)}</b> " if first else ""
    return f'<div style="line-height:1.3;padding:2px 6px">{bold}{escape(text)}</div>'


def _close(widget: Any) -> None:
    """Or its picture would stay in the kernel, and be saved with the notebook."""
    for child in getattr(widget, "children", ()):
        _close(child)
    widget.close()
