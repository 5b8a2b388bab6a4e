import html
import re

from confmat_lib.homework.key import Key


def sections(page):
    """The text of the page's head, and of each question."""
    parts = page.read_text("utf-8").partition("<body>")[2].split("<section")
    return [" ".join(html.unescape(re.sub("<[^>]*>", "", part)).split()) for part in parts]


def test_a_page_explains_each_answer_in_the_lessons_words(done):
    questions = Key.load(done.folder).papers[0].questions
    swapped = [list(column) for column in zip(*questions[2].answer)]
    letter, option = next(own for own in questions[1].lettered.items() if not own[1].is_right)
    typed = {1: "f(x)", 2: repr(letter), 3: swapped, 4: "..."}
    done.type(0, {n: f"answer_{n} = {answer}" for n, answer in typed.items()})
    done.mark()
    head, *each = sections(done.page(0))
    assert "Your mark: 3 out of 7" in head
    assert "check these questions by hand: 1." in head
    assert all(q.ask[0].replace("`", "") in text for q, text in zip(questions, each, strict=True))
    assert "to check" in each[0]
    assert "mistake" not in each[0]
    assert option.text in each[1]
    assert option.reason.replace("*", "") in each[1]
    for expected in (
        f"You answered {swapped}",
        f"Right answer {questions[2].answer}",
        "You have FP and FN swapped.",
        questions[2].working[-1],
        "Reread lesson 01, “Four things can happen”",
        "Practise “Count a matrix by hand”, in lesson 01",
    ):
        assert expected in each[2]
    assert "Practise “Fill in a matrix”" in each[3]
    assert "Practise" not in each[4]


def test_a_page_is_self_contained_holds_one_student_and_keeps_their_text_as_text(room):
    name, typed = "<i>Ada</i> {{ 7*7 }}", "</code><script>alert(1)</script> *a* `b` \ud800"
    room.set(f"name,id\n{name},s1\nBonaventure,s2")
    room.answer(1)
    room.type(0, {1: f"answer_1 = {typed}"})
    room.mark()
    page = room.page(0).read_text("utf-8")
    assert not re.search(r'<script|<link|src=|url\(|href="[^#]', page)
    assert name in sections(room.page(0))[0]
    assert typed[:-1] in sections(room.page(0))[1]
    secrets = "Bonaventure", room.students[1]["code"], Key.load(room.folder).seed
    assert not any(secret in page for secret in secrets)


def test_whoever_may_still_hand_in_is_shown_no_answers(done):
    done.mark()
    done.path(1).unlink()
    done.erase(2)
    done.mark()
    (missing,), (blank,) = sections(done.page(1)), sections(done.page(2))
    assert "There is no mark yet." in missing
    assert "0 out of 7" in blank
    assert not (done.folder / "feedback.old").exists()


def test_marking_again_keeps_the_lecturers_files_and_edits_and_no_stale_page(done, capsys):
    done.mark()
    (mine := done.folder / "feedback/notes.html").write_text("mine")
    edited = [done.page(n).read_bytes().replace(b"</h1>", b"</h1>Well done!") for n in range(2)]
    for student, content in enumerate(edited):
        done.page(student).write_bytes(content)
    for student in 1, 2:
        done.type(student, {6: "answer_6 = 900"})
    done.mark()
    assert mine.read_text() == "mine"
    assert done.page(0).read_bytes() == edited[0]
    assert all("6 out of 7" in sections(done.page(student))[0] for student in (1, 2))
    (kept,) = (done.folder / "feedback.old").iterdir()
    assert kept.read_bytes() == edited[1]
    assert str(kept) in capsys.readouterr().out
