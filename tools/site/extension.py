"""Formulas as MathML, which browsers draw unaided."""

import re
from typing import Any

from docutils import nodes
from docutils.utils.math.latex2mathml import tex2mathml
from sphinx.application import Sphinx


def mathml(tex: str, is_block: bool) -> str:
    formula = tex2mathml(tex.strip(), as_block=is_block)
    # The bars of a norm would be spaced and stretched as if they were operators.
    return re.sub("<mo>(?=[|‖])", '<mo stretchy="false" lspace="0" rspace="0">', formula)


def _mathml(translator: Any, node: nodes.Element) -> None:
    is_block = isinstance(node, nodes.math_block)
    formula = mathml(node.astext(), is_block)
    translator.body.append(
        f'<div class="formula" tabindex="0">{formula}</div>' if is_block else formula
    )
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_mathml, None), (_mathml, None))
