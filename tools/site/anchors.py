"""A Sphinx extension: each section also gets JupyterLab's name for it, which progress links to."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx


def _name_sections(app: Sphinx, page: nodes.document, name: str) -> None:
    if name.startswith("notebooks/"):
        for section in page.findall(nodes.section):
            anchor = section[0].rawsource.replace(" ", "-")
            if anchor not in section["ids"]:
                section.insert(1, nodes.raw("", f'<a id="{escape(anchor)}"></a>', format="html"))


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _name_sections)
