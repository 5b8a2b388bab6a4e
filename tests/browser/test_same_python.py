"""The kernel's Python and the page's get the same settings and answers, and must agree."""

import json
import random
import re

import pytest

import confmat_lib as cl
from confmat_lib import explore, practice
from confmat_lib.display.language import LANGUAGES
from confmat_lib.memory.record import Record
from confmat_lib.page.running import feedback_from
from confmat_lib.practice import catalogue
from confmat_lib.practice.checker import Function
from confmat_lib.practice.opening import again
from tools.site.explorers import explorer_html
from tools.site.serving import served

ASK = """([address, message]) => new Promise((resolve, reject) => {
    const worker = (window[address] ??= new Worker(address, {type: "module"}));
    worker.onmessage = ({data}) => data.error ? reject(new Error(data.error)) : resolve(data);
    worker.onerror = reject;
    worker.postMessage(message);
})"""


class Pyodide:
    """The site's own workers, spoken to as its script does."""

    def __init__(self, page, folder, language):
        self._page, self._folder, self._language = page, folder, language

    def ask(self, do, **details):
        request = {"do": do, "language": self._language, "cell": 0, **details}
        return self._page.evaluate(ASK, [f"{self._folder}/host.js", {"request": request}])["result"]

    def run(self, asked, source):
        message = {"language": self._language, "asked": asked, "source": source}
        return feedback_from(self._page.evaluate(ASK, [f"{self._folder}/runner.js", message]))


@pytest.fixture(params=LANGUAGES)
def pyodide(request, small_site, chromium):
    cl.set_language(request.param)
    with served(small_site) as host, chromium.new_page() as page:
        page.goto(host.url + "api.html")
        yield Pyodide(page, f"/live/{next(small_site.glob('live/python-*')).name}", request.param)


def test_every_explorer_draws_the_same(pyodide):
    for name in explore.__all__:
        widget, chance = getattr(explore, name)(), random.Random(name)
        widget = getattr(widget, "explorer", widget)
        stored = re.search("<script.*?>(.*)</script>", explorer_html(name))[1]
        pyodide.ask("open", explorer=json.loads(stored)["explorer"])
        controls = widget.controls.values()
        settings = [{c.name: end % len(c.values) for c in controls} for end in (0, -1)]
        settings += [{c.name: chance.randrange(len(c.values)) for c in controls} for _ in range(20)]
        for positions in settings:
            here = widget.html_at(**{c.name: c.values[positions[c.name]] for c in controls})
            there = pyodide.ask("draw", positions=positions, layout="wide")["html"]
            assert there == here, (name, positions)


def test_every_card_says_the_same(pyodide, tmp_path):
    record = Record(tmp_path / "progress")

    def said(html):
        return re.sub(r'<p class="confmat-(waiting|wake|early)">.*?</p>', "", html)

    def opened(**call):
        card = again(call, record)
        assert said(pyodide.ask("show", call=call)) == said(card.html()), call
        return card

    def press(card, action, fields=()):
        press = {"action": action, "fields": [*fields], "asked": card.view().asked}
        card.act(**press)
        assert said(pyodide.ask("press", call=card.call, press=press)) == said(card.html()), press

    for own in catalogue.without_code():
        card = opened(card="exercise", name=own.id, variant=None)
        for _variant in range(3):
            question, form = card.question, card.view().form
            slips = [slip.value for slip in getattr(question, "slips", ())]
            right = getattr(question, "answer", question.answer_text)
            for given in *slips, *getattr(question, "lettered", ()), "12,5%", right:
                press(card, "check", form.fields(given))
            assert card.feedback, own.id
            for action in "hint", "solution", "another":
                press(card, action)
    for name in catalogue.predictions():
        card = opened(card="predict", name=name)
        press(card, "", [next(iter(getattr(card.view().form, "texts", ["3"])))])
        opened(card="outcome", name=name)
    rounds = [{"card": "quiz", "lessons": [1, 5, 8]}, {"card": "final-check"}, {"card": "review"}]
    rounds += [{"card": f"case-{part}", "seed": 1} for part in ("questions", "hidden")]
    for call in rounds:
        card = opened(**call)
        for _step in range(20):
            press(card, "solution")
            press(card, next(iter(card.view().buttons), ""), ["A"])
    progress = again({"card": "progress"}, record)._repr_html_()
    assert pyodide.ask("show", call={"card": "progress"}) == progress.replace(".ipynb", ".html")


def test_every_function_is_marked_the_same(pyodide):
    for name, own in practice.EXERCISES.items():
        if own.kind is Function:
            question = own.question(0)
            assert pyodide.run(f"{name}/0", question.solution()[-1]).verdict == "right", name
            wrong = pyodide.run(f"{name}/0", "def f(*given): return 0.25")
            assert repr(wrong) == repr(question.mark(lambda *given: 0.25))
