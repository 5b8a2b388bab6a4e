"""Formulas as MathML, which browsers draw unaided, and a search that can read Chinese."""

import re
from typing import Any

from docutils import nodes
from docutils.utils.math.latex2mathml import tex2mathml
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish


class SearchChinese(SearchEnglish):
    """Chinese has no spaces, so pages and queries alike are cut into pairs of characters."""

    lang = "zh"
    js_splitter_code = r"""
    var splitQuery = query => [...query.matchAll(/(?=([一-鿿]{2}))|[^\P{L}一-鿿][\w]*|\d+/gu)]
        .map(match => match[1] || match[0]);
    """

    def split(self, input: str) -> list[str]:
        return [*re.findall("(?=([一-鿿]{2}))", input), *re.findall(r"\w+", input, re.ASCII)]


def _mathml(translator: Any, node: nodes.Element) -> None:
    is_block = isinstance(node, nodes.math_block)
    formula = tex2mathml(node.astext().strip(), as_block=is_block)
    # The bars of a norm would be spaced and stretched as if they were operators.
    formula = re.sub("<mo>(?=[|‖])", '<mo stretchy="false" lspace="0" rspace="0">', formula)
    translator.body.append(
        f'<div class="formula" tabindex="0">{formula}</div>' if is_block else formula
    )
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_mathml, None), (_mathml, None))
    app.add_search_language(SearchChinese)
