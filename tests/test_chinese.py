"""The Chinese edition is whole, fresh, and the same course."""

import ast
import io
import json
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from babel.messages import Message
from babel.messages.mofile import read_mo

import confmat_lib as cl
from confmat_lib import cli, datasets, explore, practice, workbook
from confmat_lib.display.language import _
from confmat_lib.display.notes import Code
from confmat_lib.practice.checker import Amount, Choice, Function, Matrix
from tools import cheat_sheet
from tools.translation import catalogues, edition, strings
from tools.translation.cells import STRING, translated
from tools.translation.faults import fault_in

PAIRS = list(zip(workbook.notebooks(), workbook.notebooks("zh"), strict=True))
each_lesson = pytest.mark.parametrize(("english", "chinese"), PAIRS, ids=lambda path: path.stem[:2])
NAMES = "scikit learn Lasso Platt Wilson DeLong McNemar NumPy Python Series pandas Brier bmi kappa"


def cells(path):
    return nbformat.read(path, as_version=4).cells


def shown(cell):
    return " ".join(o.get("text") or o.data["text/plain"] for o in cell.get("outputs", []))


def numbers(text):
    return sorted(re.findall(r"\d+(?:[.,]\d+)*%?", text))


def english_words(text):
    text = re.sub(r"`[^`]*`|<[^>]*>|（[A-Za-z -]+）", "", text)
    return set(re.findall(r"[A-Za-z]*[a-z]{3,}", text)) - set(NAMES.split())


@pytest.mark.translated
def test_no_translation_is_missing_or_stale():
    problems = list(catalogues.problems())
    assert not problems, "\n".join(["Run `make notebooks`.", *problems])


def test_what_is_generated_is_fresh():
    kept, fresh = (
        {(str(m.id), m.context): m.string for m in read_mo(io.BytesIO(content)) if m.id}
        for content in (catalogues.COMPILED.read_bytes(), catalogues.compiled())
    )
    assert kept == fresh, "Run `make notebooks`."
    for path, page in cheat_sheet.pages():
        assert path.read_text(encoding="utf-8") == page, "Run `make notebooks`."


@each_lesson
def test_the_committed_lesson_is_the_generated_one(english, chinese):
    for built, kept in zip(edition.in_chinese(english).cells, cells(chinese), strict=True):
        assert (built.source, built.metadata) == (kept.source, kept.metadata), f"cell {built.id}"


@each_lesson
def test_the_code_is_the_same_but_for_its_strings_and_one_cell(english, chinese):
    ours, theirs = (
        [
            ast.unparse(ast.parse(strings.rewritten(cell.source, lambda _text: "")))
            for cell in cells(path)
            if cell.cell_type == "code"
        ]
        for path in (english, chinese)
    )
    assert theirs == [ours[0], "cl.set_language('')", *ours[1:]]


@each_lesson
def test_both_editions_give_the_same_numbers(english, chinese):
    """nbval ties these stored outputs to the code. Cards are compared by their answers, below."""
    theirs = {cell.id: cell for cell in cells(chinese)}
    for cell in cells(english):
        if "practice." not in cell.source:
            assert numbers(shown(theirs[cell.id])) == numbers(shown(cell)), f"cell {cell.id}"


@each_lesson
@pytest.mark.translated
def test_no_output_is_only_english_and_no_heading_is_mixed(english, chinese):
    for cell in cells(chinese):
        text = shown(cell)
        words = english_words(text) - {"True", "False"}
        assert not words or re.search("[一-鿿]", text), f"cell {cell.id}"
        # Lesson 09 reports on a file, and the labels in a file are never translated.
        if english.stem != "09_your_own_model":
            assert not re.search("(预测|实际)为 ?[a-z]", text), f"cell {cell.id}"


def test_a_string_is_translated_wherever_it_stands_and_only_if_it_is_shown():
    source = '''def rate(cases):
    """The share."""
    return cases.count("ill") / len(cases)  # a share
é = ["ill"]; how = "macro"; draw(normalize="ill")
print(f"{{all}} {len(é)!r:>3} people, {é.count('ill'):.0%} ill")'''
    output = nbformat.v4.new_output("stream", text="{all}   1 people, 100% ill")
    chinese = {"ill": "患病", "The share.": "比例。", "a share": "比例", "macro": "宏"}
    chinese["{{all}} {len(é)!r:>3} people, {é.count('ill'):.0%} ill"] = "{é.count('ill'):.0%} 患病"
    cell = nbformat.v4.new_code_cell(source, outputs=[output])
    assert list(translated([cell], lambda piece, _context: chinese[piece])) == [
        '''def rate(cases):
    """比例。"""
    return cases.count("患病") / len(cases)  # 比例
é = ["患病"]; how = "macro"; draw(normalize="ill")
print(f"{é.count('患病'):.0%} 患病")'''
    ]


@pytest.mark.parametrize(
    ("chinese", "is_sound"),
    [
        ("{n:3} 人中 {k} 人，共 2 组", True),
        ("{k} 人，共 2 组", False),
        ("{n} 人中 {k + 1} 人，共 2 组", False),
        ("{n} 人中 {k 人，共 2 组", False),
        ("{n} 人中 {k} 人，共 3 组", False),
    ],
)
def test_a_translated_string_keeps_its_fields_and_numbers(chinese, is_sound):
    message = Message("{k} of {n:5}, in 2 groups", chinese, context=STRING)
    assert (fault_in(message, catalogues.FOLDER / "01.po") == "") == is_sound


def test_the_first_chinese_lessons_still_get_their_words():
    cl.set_language("zh")
    assert (cl.translate("cat"), cl.translate("lynx")) == ("猫", "lynx")
    assert "漏诊" in repr(
        cl.BinaryMatrix(tp=1, fn=2, fp=3, tn=4).table(names={"fn": "illness missed"})
    )


@pytest.mark.translated
def test_an_edit_to_the_english_is_caught_and_its_cell_named(tmp_path, monkeypatch):
    notebook = nbformat.read(original := PAIRS[2][0], as_version=4)
    notebook.cells[0].source = notebook.cells[0].source.replace("8 of every", "7 of every")
    nbformat.write(notebook, edited := tmp_path / original.name)
    monkeypatch.setattr(workbook, "notebooks", lambda: [edited])
    monkeypatch.setattr(catalogues, "FOLDER", shutil.copytree(catalogues.FOLDER, tmp_path / "zh"))
    monkeypatch.setattr(catalogues, "LIBRARY", tmp_path / "zh/library.po")
    monkeypatch.setattr(catalogues, "_SOURCES", {})
    (missing,) = catalogues.problems()
    assert f"03_medical_screening.ipynb, cell {notebook.cells[0].id}: no translation" in missing
    catalogues.update()
    (stale,) = catalogues.problems()
    assert "stale" in stale
    assert "7 of every" in edition.in_chinese(edited).cells[0].source
    catalogue = catalogues.read(path := catalogues.path_for(edited))
    for message in catalogue:
        message.flags.discard("fuzzy")
    catalogues.write(path, catalogue)
    (unchanged,) = catalogues.problems()
    assert "a number" in unchanged


def test_no_message_hides_in_an_f_string():
    """Babel finds those on some versions of Python and not on others."""
    for path in [
        *catalogues.ROOT.glob("confmat_lib/**/*.py"),
        *catalogues.ROOT.glob("tools/**/*.py"),
    ]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.FormattedValue):
                assert not re.search(r"\b_\(['\"]", ast.unparse(node.value)), path


@pytest.mark.parametrize("name", practice.EXERCISES)
@pytest.mark.translated
def test_an_exercise_has_the_same_answer_and_no_english(name):
    for variant in range(4):
        cl.set_language("en")
        english = practice.EXERCISES[name].question(variant)
        cl.set_language("zh")
        chinese = practice.EXERCISES[name].question(variant)
        blocks = [*chinese.as_asked(), *chinese.hints, *chinese.solution()]
        slips = getattr(chinese, "options", [])
        if isinstance(chinese, Amount | Matrix):
            slips = chinese.slips
            blocks += [slip.message for slip in slips]
        if not isinstance(chinese, Function):
            assert chinese.answer_text == english.answer_text
        prose = " ".join(str(block) for block in blocks if not isinstance(block, Code))
        code = " ".join(block for block in blocks if isinstance(block, Code))
        assert english_words(prose) <= english_words(code)
        for mistake in filter(None, (slip.misconception for slip in slips)):
            assert f"## {_(mistake.section)}" in headings(mistake.lesson)
            assert not english_words(_(mistake.name))
        if isinstance(chinese, Choice):
            assert chinese.mark(chr(ord(chinese.answer_text) + 0xFEE0))  # full-width


def headings(lesson):
    notebook = json.loads(PAIRS[lesson - 1][1].read_bytes())
    return ["".join(cell["source"]).splitlines()[0] for cell in notebook["cells"]]


@pytest.mark.parametrize("typed", ["４７．１％", "８／１７", "0。47", "百分之47", "17分之8"])  # noqa: RUF001
def test_answers_typed_with_a_chinese_keyboard(typed):
    assert practice.exercise("screening-precision").check(typed)


@pytest.mark.parametrize("name", sorted(set(explore.__all__) - {"own_file"}))
@pytest.mark.translated
def test_an_explorer_has_no_english_at_any_end_of_any_control(name):
    cl.set_language("zh")
    explorer = getattr(explore, name)()
    for control in explorer.controls.values():
        for value in control.values[0], control.values[-1]:
            shown = explorer.html_at(**{control.name: value})
            assert not english_words(f"{control.label} {control.show(value)} {shown}")


def test_every_picture_can_be_drawn_without_the_systems_fonts():
    script = """
import matplotlib, confmat_lib as cl
from matplotlib import font_manager
matplotlib.use("agg")
fonts = font_manager.fontManager
fonts.ttflist = [f for f in fonts.ttflist if f.fname.startswith(matplotlib.get_data_path())]
cl.set_language("zh")
for name in cl.explore.__all__:
    getattr(cl.explore, name)()._repr_mimebundle_()
sweep = cl.ThresholdSweep(**cl.datasets.simulated_payments()._asdict())
p = cl.plots
for ax in [
    p.heatmap(sweep.at(0.5)), p.roc(sweep), p.precision_recall(sweep), p.calibration(sweep),
    p.score_histograms(sweep), p.cost(sweep, miss=5, false_alarm=1),
    p.coefficient_paths(strengths=[1, 2], weights=[[1], [0]], names=["x"]), p.three_sets(),
]:
    ax.figure.canvas.draw()
table = cl.datasets.simulated_export()
cl.report.evaluate(table, actual="outcome", positive="fraud", score="current_model").to_html()
"""
    # A UserWarning reaches stderr. As an error, it would also stop Colab's matplotlib loading.
    run = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (run.returncode, run.stderr.decode()) == (0, "")


@pytest.mark.translated
def test_the_report_follows_the_language_but_its_json_keys_do_not(tmp_path, capsys):
    table = datasets.simulated_export().head(3000).replace({"fraud": "是", "honest": "否"})
    table.set_axis([*"号区真甲乙"], axis=1).to_csv(path := tmp_path / "表", index=False)
    options = "--actual 真 --positive 是 --score 甲 --score 乙 --miss 9 --false-alarm 1 --by 区"
    command = ["report", str(path), *options.split(), "--json", "-o", str(tmp_path / "页.html")]
    results = []
    for language in "en", "zh":
        assert cli.main([*command, "--lang", language]) == 0
        results.append(json.loads(capsys.readouterr().out))
    assert results[0]["models"] == results[1]["models"]
    page = (tmp_path / "页.html").read_text(encoding="utf-8")
    assert '<html lang="zh">' in page
    assert english_words(page.partition("<body>")[2]) == {"utf", "cluster"}  # --cluster


@pytest.mark.translated
def test_errors_help_homework_and_marks_follow_the_language(tmp_path, capsys):
    assert cli.main(["mark", "--lang", "zh"]) == 2
    assert english_words(capsys.readouterr().err) == {"confmat", "mark", "help"}
    (roster := tmp_path / "名单.csv").write_text("姓名\n王伟\n", encoding="utf-8")
    folder = str(tmp_path / "作业")
    assert cli.main(["homework", str(roster), "--lessons", "1", "-o", folder, "--lang=zh"]) == 0
    (paper,) = tmp_path.glob("作业/notebooks/王伟-*.ipynb")
    assert "准确率" in cells(paper)[1].source
    paper.write_bytes(paper.read_bytes().replace(b"answer_1 = ...", b"answer_1 = 0.01"))
    assert cli.main(["mark", folder]) == 0
    (page,) = tmp_path.glob("作业/feedback/王伟-*.html")
    text = re.sub(
        r"<(code|pre).*?</\1>|homework-\w+|<[^>]*>",
        " ",
        page.read_text("utf-8").partition("<body>")[2],
        flags=re.S,
    )
    assert english_words(text) <= {"scikit", "learn"}
    assert (tmp_path / "作业/marks.csv").read_text(encoding="utf-8-sig").startswith("姓名,")
