"""What nbval does not check about the lessons, and that nbval can fail."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from confmat_lib import explore, workbook
from confmat_lib.practice import catalogue
from confmat_lib.practice.lessons import lessons
from tools.site.slides import plan

LESSONS = workbook.lessons()
each_lesson = pytest.mark.parametrize(
    "lesson", LESSONS + workbook.lessons("zh"), ids=lambda p: p.stem
)
NUMBER = re.compile(r"(?<![\w.])\d[\d,_]*(?:\.\d+)?%?", re.ASCII)


def read(path):
    return nbformat.read(path, as_version=nbformat.NO_CONVERT)


def sources(path, kind):
    return [cell.source for cell in read(path).cells if cell.cell_type == kind]


def outputs(path):
    return [output for cell in read(path).cells for output in cell.get("outputs", [])]


def value(number):
    plain = float(re.sub("[,_%]", "", number))
    return round(plain / 100 if number.endswith("%") else plain, 9)


@pytest.fixture(
    params=workbook.notebooks() + workbook.notebooks("zh"),
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)
def lesson(request):
    return request.param


def test_every_number_in_the_prose_and_on_the_slides_is_shown_by_a_cell(lesson):
    shown = sources(lesson, "code") + [
        o.get("text") or o.data["text/plain"] for o in outputs(lesson)
    ]
    known = {value(number) for number in NUMBER.findall(" ".join(shown))} | {*range(11), 0.5}
    prose = "\n".join(sources(lesson, "markdown"))
    # Durations, link targets and the settings that a list asks for are not results.
    ignored = r"(about|约) \d+ (minutes|分钟)|`.*?`|\]\(.*?\)|^- .*"
    prose = re.sub(ignored, "", prose, flags=re.M)
    for slide in plan.slides_of(read(lesson).cells):
        line = "" if slide.shown.source.startswith("explore.") else slide.line  # its settings
        prose += "\n".join(["", slide.heading, slide.body, line, slide.answer])
    assert [number for number in NUMBER.findall(prose) if value(number) not in known] == []


def test_outputs_are_light_portable_and_all_there(lesson):
    notebook = read(lesson)
    nbformat.validate(notebook)
    assert set(notebook.metadata) == {"kernelspec", "language_info"}
    assert lesson.stat().st_size < 500_000
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    for output in outputs(lesson):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        assert set(output.get("data", {})) <= {"text/plain", "text/html", "image/png"}
        if "image/png" in output.get("data", {}):
            assert len(output.metadata["image/png"]["alt"]) > 5
        text = output.get("text") or output.data["text/plain"]
        assert not re.search(r"np\.|array\(|<Figure|<Axes| at 0x|site-packages", text)


def test_no_cell_is_exempt_from_nbval(lesson):
    assert not re.search("nbval", lesson.read_text(encoding="utf-8"), re.IGNORECASE)


def test_each_explorer_is_asked_about_pictured_and_explained():
    used, asked = [], []
    for lesson in LESSONS:
        cells = read(lesson).cells
        for index, cell in enumerate(cells):
            if call := re.fullmatch(r"explore\.(\w+)\(.*\)", cell.source):
                guess, advice, _, outcome, after = cells[index - 2 : index + 3]
                used.append(call[1])
                asked.append(re.fullmatch(r'practice\.predict\("(.*)"\)', guess.source)[1])
                assert outcome.source == f'practice.outcome("{asked[-1]}")'
                assert "image/png" in cell.outputs[0].data
                assert advice.cell_type == after.cell_type == "markdown"
    assert sorted(used) == explore.__all__
    assert sorted(asked) == sorted(catalogue.predictions())


def test_each_lesson_is_declared_and_says_how_to_come_back():
    for path, declared in zip(LESSONS, lessons().values(), strict=True):
        prose = sources(path, "markdown")
        assert (declared.file, f"# {declared.name}") == (path.name, prose[0].splitlines()[0])
        assert any("Run All Above" in text for text in prose)
        assert any("(review.ipynb)" in text for text in prose)


@each_lesson
def test_each_cell_that_needs_a_kernel_says_so(lesson):
    for cell in read(lesson).cells:
        if cell.cell_type == "code" and re.search(
            r"\.check\(|practice\.(progress|outcome)", cell.source
        ):
            assert "needs-kernel" in cell.metadata.tags


@each_lesson
def test_each_lesson_links_to_the_next(lesson):
    links = re.findall(r"\]\((\w+\.ipynb)\)", sources(lesson, "markdown")[-1])
    assert links == [LESSONS[int(lesson.name[:2]) % len(LESSONS)].name]


def test_a_broken_formula_turns_a_lesson_red(tmp_path):
    shutil.copytree(Path(workbook.__file__).parent, tmp_path / "confmat_lib")
    shutil.copy(LESSONS[1], tmp_path)
    formulas = tmp_path / "confmat_lib/metrics/formulas.py"
    right = "return tp / (tp + fp)"
    source = formulas.read_text(encoding="utf-8")
    assert right in source
    formulas.write_text(source.replace(right, "return tp / (tp + 2 * fp)"), encoding="utf-8")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-x", "--nbval", "--nbval-current-env", LESSONS[1].name],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path), "PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 1
    assert "Cell outputs differ" in run.stdout
    assert "75.0%" in run.stdout
