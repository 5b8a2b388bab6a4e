"""Upload a file, pick its columns, explore it, download the report."""

import base64
import math
from html import escape
from typing import Any

import ipywidgets

from confmat_lib import datasets, explore
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.options import named, on_controls
from confmat_lib.errors import InputError
from confmat_lib.explore.engine.frame import WIDTH
from confmat_lib.explore.engine.live import wake
from confmat_lib.explore.view.widget import Dressing, ExplorerWidget
from confmat_lib.inputs.columns import preview
from confmat_lib.inputs.source import Upload, open_source
from confmat_lib.report import Report, evaluate
from confmat_lib.report.survey import Survey

_NONE = "–"


class FileExplorer(ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self) -> None:
        labels = {
            "actual": _("Truth"),
            "positive": _("Class to find"),
            "by": _("Groups"),
            "model": _("Model"),
            "other": _("Compare with"),
            "sheet": _("Sheet"),
        }
        models = dict.fromkeys(["predicted", "score"], labels["model"])
        self._naming = on_controls(labels | models | {"threshold": _("Threshold")})
        look = {"style": {"description_width": "7.5em"}, "layout": {"width": "auto"}}
        self.pickers = {
            name: ipywidgets.Dropdown(description=text, **look) for name, text in labels.items()
        }
        wide = {"layout": {"width": "auto", "flex": "none"}}
        self.upload = ipywidgets.FileUpload(
            accept=".csv,.tsv,.txt,.xlsx", description=_("Upload a file"), **wide
        )
        self.make = ipywidgets.Button(description=_("Make the report"), **wide)
        self.status, self.link = ipywidgets.HTML(), ipywidgets.HTML()
        self.view = ipywidgets.VBox()
        columns = {"grid_template_columns": "repeat(auto-fit, minmax(240px, 1fr))"}
        rows = [
            Dressing(wake=wake()),
            ipywidgets.HBox([self.upload, self.status]),
            ipywidgets.GridBox([*self.pickers.values()], layout=columns),
            self.view,
            ipywidgets.HBox([self.make, self.link]),
        ]
        super().__init__(
            rows, layout={"max_width": f"{WIDTH + 28}px"}, _dom_classes=["confmat-file"]
        )
        self._settling = False
        self.upload.observe(self._uploaded, "value")
        self.make.on_click(self._make_pressed)
        for name, picker in self.pickers.items():
            picker.observe(lambda _change, name=name: self._picked(name), "value")
        sample = datasets.simulated_export().to_csv(index=False).encode()
        self._file = Upload(_("simulated_payments.csv"), sample)
        self._picked("file")

    @property
    def explorer(self) -> ExplorerWidget | None:
        """The threshold explorer, while the model is one with scores."""
        return next(
            (child for child in self.view.children if isinstance(child, ExplorerWidget)), None
        )

    def _uploaded(self, change: Any) -> None:
        if change.new:
            self._file = Upload(change.new[0]["name"], bytes(change.new[0]["content"]))
            self.upload.value = ()  # or the file's rows would be saved inside the notebook
            self._picked("file")

    def _picked(self, changed: str) -> None:
        """Offer choices for whatever depends on the change, and then redraw once."""
        if self._settling:
            return
        self._settling = True
        try:
            self.link.value = ""
            self._show(None)
            with named(self._naming):
                self._suggest(changed)
                self._explore()
        except InputError as error:
            self.status.value = _paragraph(f"⚠ {error}")
        finally:
            self._settling = False

    def _make_pressed(self, _button: object) -> None:
        try:
            with named(self._naming):
                self._offer_report()
        except InputError as error:
            self.link.value = _paragraph(f"⚠ {error}")

    def _suggest(self, changed: str) -> None:
        if changed == "file":
            for name in self.pickers:
                self._offer(name, [])
        if changed in ("file", "sheet"):
            source = open_source(self._file, None, self._chosen("sheet"))
            if changed == "file":
                self._offer("sheet", [source.sheet, *source.other_sheets] if source.sheet else [])
            self._survey = Survey(preview(source))
            self._offer("actual", list(self._survey.columns), self._survey.actual)
        survey, actual = self._survey, self.pickers["actual"].value
        if changed in ("file", "sheet", "actual"):
            labels, models = survey.labels(actual), survey.models(actual)
            others = [name for name in survey.columns if name != actual]
            self._offer(
                "positive",
                labels if len(labels) == 2 else [],
                survey.positive(actual) if labels else None,
            )
            self._offer("model", others, next(iter(models), None))
            self._offer("other", [_NONE, *others], next(iter(models[1:]), None))
            self._offer("by", [_NONE, *others])

    def _offer(self, name: str, options: list[str], first: str | None = None) -> None:
        picker = self.pickers[name]
        picker.options, picker.disabled = options or [_NONE], len(options) < 2
        picker.value = first if first in options else picker.options[0]

    def _chosen(self, name: str) -> str | None:
        value: str | None = self.pickers[name].value
        return None if value == _NONE else value

    def _evaluate(self, models: list[str], **options: Any) -> Report:
        actual = self.pickers["actual"].value
        roles: Any = self._survey.roles(actual, models)
        return evaluate(
            self._file,
            actual=actual,
            positive=self._chosen("positive"),
            sheet=self._chosen("sheet"),
            **roles,
            **options,
        )

    def _explore(self) -> None:
        report = self._evaluate([self.pickers["model"].value])
        (model,) = report.models
        name = formats.label(self._file.name)
        self.status.value = _paragraph(
            formats.sentences(f"{name}: {report.about}", *report.cautions)
        )
        if model.overall.sweep:
            explorer = explore.threshold(model.overall.sweep)
            explorer.inputs["threshold"].observe(
                lambda _change: setattr(self.link, "value", ""), "value"
            )
            self._show(explorer)
        else:
            box = {"max_height": "380px", "overflow": "auto"}
            self._show(
                ipywidgets.HTML(
                    f'<div class="jp-RenderedHTMLCommon">{report._repr_html_()}</div>', layout=box
                )
            )

    def _show(self, widget: Any) -> None:
        old, self.view.children = self.view.children, [widget] if widget else []
        self.make.disabled = widget is None
        for child in old:
            _close(child)

    def _offer_report(self) -> None:
        models = dict.fromkeys(filter(None, map(self._chosen, ("model", "other"))))
        cut = self.explorer.inputs["threshold"].value if self.explorer else None
        if cut is not None and not math.isfinite(cut):
            raise InputError(_("Move the threshold in from the end first."))
        report = self._evaluate(list(models), threshold=cut, by=self._chosen("by"))
        page = base64.b64encode(report.to_html().encode()).decode()
        look = "color:var(--jp-content-link-color);text-decoration:underline;font-weight:bold"
        address = f'href="data:text/html;base64,{page}" download="report.html"'
        words = escape(_("Download report.html"))
        self.link.value = f'<a {address} style="{look}">{words}</a>'

    def __repr__(self) -> str:
        picks = "  ·  ".join(
            f"{picker.description}: {picker.value}" for picker in self.pickers.values()
        )
        return f"{picks}\n{self.explorer or ''}"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle, metadata = self.explorer._repr_mimebundle_() if self.explorer else ({}, {})
        return bundle | super()._repr_mimebundle_(**options) | {"text/plain": repr(self)}, metadata


def _paragraph(text: str) -> str:
    return f'<div style="line-height:1.3;padding:2px 6px">{escape(text)}</div>'


def _close(widget: Any) -> None:
    """Or its picture would stay in the kernel, and be saved with the notebook."""
    for child in getattr(widget, "children", ()):
        _close(child)
    widget.close()
