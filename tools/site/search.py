"""The text that `static/search.js` looks through: a passage for each section and API entry.

Sphinx's own search has no text for snippets unless it downloads each page, and it marks words by
rewriting the page, which breaks the charts.
"""

import json
import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from confmat_lib.display.language import _

_PART = nodes.section | addnodes.desc
# A card's solution and its notices are hidden, so a snippet must not show them.
_MARKUP = re.compile(
    r'(?s)<(script|style|svg|details|button)\b.*?</\1>|<p class="confmat-.*?</p>|<[^>]*>'
)


class Passage(NamedTuple):
    rank: int  # lessons, then the other pages, then the API
    address: str
    page: str
    heading: str
    defines: list[str]  # a lesson puts a term in bold where it defines it
    text: str


def passages(name: str, page: nodes.document) -> Iterator[Passage]:
    rank = 0 if name.startswith("notebooks/") else 2 if name == "api" else 1
    title = page.next_node(nodes.title).astext()
    for part in page.findall(lambda node: isinstance(node, _PART)):
        is_entry = isinstance(part, addnodes.desc)
        anchors = (part[0] if is_entry else part)["ids"]
        if not anchors:
            continue
        # Prose comes first, so that a snippet is a sentence where there is one.
        words = [*_own(part, nodes.paragraph), *_own(part, nodes.literal_block | nodes.raw)]
        yield Passage(
            rank,
            f"{name}.html#{anchors[0]}",
            title,
            anchors[0] if is_entry else part[0].astext(),
            [_plain(term) for term in _own(part, nodes.strong)],
            " ".join(" ".join(map(_plain, words)).split()),
        )


def _own(part: nodes.Element, kind: Any) -> Iterator[nodes.Element]:
    for child in part.children:
        if isinstance(child, kind):
            yield child
        elif isinstance(child, nodes.Element) and not isinstance(child, _PART):
            yield from _own(child, kind)


def _plain(node: nodes.Node) -> str:
    if isinstance(node, nodes.raw):
        return unescape(_MARKUP.sub(" ", node.astext()))
    if isinstance(node, nodes.math):
        return re.sub(r"\\[a-zA-Z]+|[\\{}]", "", node.astext())
    return "".join(map(_plain, node.children)) if node.children else str(node.astext())


def setup(app: Sphinx) -> None:
    found: dict[str, list[Passage]] = {}

    def switch_off_sphinxs(app: Any) -> None:
        app.builder.search = False

    def collect(_app: Sphinx, page: nodes.document, name: str) -> None:
        found[name] = list(passages(name, page))

    def dress(_app: Sphinx, _name: str, _template: str, context: Any, _page: Any) -> None:
        scripts = context["script_files"]
        scripts[:] = [js for js in scripts if "sphinx_highlight" not in str(js.filename)]
        context["nothing_found"] = _("Nothing was found. Try one word, or another name for it.")

    def write(app: Sphinx, _error: Exception | None) -> None:
        every = [passage._asdict() for name in sorted(found) for passage in found[name]]
        # A script, because a page that is opened from a disk may not fetch.
        script = f"const PASSAGES = {json.dumps(every, ensure_ascii=False)};"
        Path(app.outdir, "passages.js").write_text(script, encoding="utf-8")

    app.config.html_additional_pages["search"] = "search.html"
    app.add_js_file("found.js", defer="defer")
    app.add_css_file("search.css")
    app.connect("builder-inited", switch_off_sphinxs)
    app.connect("doctree-resolved", collect)
    app.connect("html-page-context", dress)
    app.connect("build-finished", write)
