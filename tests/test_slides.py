"""The slides that the lessons declare. tests/browser/test_slides.py shows them."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from wcwidth import wcswidth

from confmat_lib import workbook
from tools.site.slides.plan import slides_of


@pytest.fixture(params=workbook.lessons() + workbook.lessons("zh"), ids=lambda path: path.stem[:2])
def cells(request):
    return nbformat.read(request.param, as_version=4).cells


def test_a_lesson_has_15_to_25_slides_each_with_a_heading_a_figure_and_few_words(cells):
    opening, *slides = slides_of(cells)
    assert f"# {opening.heading}" == cells[0].source.splitlines()[0]
    assert 15 <= 1 + len(slides) <= 25
    for slide in slides:
        has_one = slide.shown.get("outputs") or re.search(r"(?m)^(\||\$\$)", slide.shown.source)
        assert slide.body or has_one, slide.heading
        assert 0 < wcswidth(slide.heading) <= 55, slide.heading
        assert max(wcswidth(slide.line), wcswidth(slide.answer)) <= 145, slide.heading


def test_every_explorer_comes_after_its_prediction(cells):
    shown = [slide.shown for slide in slides_of(cells) if not slide.body]
    for place, cell in enumerate(cells):
        if cell.source.startswith("explore."):
            assert shown[shown.index(cell) - 1] == cells[place - 2]


def test_the_notes_are_the_prose_up_to_the_next_slide_section_or_exercise():
    def starting(text, **keys):
        return new_markdown_cell(text, metadata={"slides": [{"heading": text, **keys}]})

    code = new_code_cell("1 + 1", id="sum")
    cells = [starting("a", show="sum"), code, new_markdown_cell("b"), starting("c")]
    cells += [new_markdown_cell("## Optional"), starting("d")]
    cells += [new_code_cell('q = practice.exercise("x")'), new_markdown_cell("e")]
    slides = list(slides_of(cells))
    assert [slide.notes for slide in slides] == ["a\n\nb", "c", "d"]
    assert slides[0].shown is code
