import pytest
from playwright.sync_api import expect

from confmat_lib import datasets, report, set_language
from confmat_lib.display.language import _
from tools.browser import scroll_to


@pytest.mark.journey
def test_upload_explore_and_download(lab, tmp_path):
    rows = [
        f"secret{i:020},{'yes' if i % 4 == 0 else 'no'},0.{(i % 4 == 0 and 7) or i % 9}"
        for i in range(400_000)
    ]
    (tmp_path / "mine.csv").write_text(
        "\n".join(["id,truth,score", *rows])
    )  # in many pieces, as Jupyter drops a message of 10 MB
    lab.run("upload.ipynb", ["from confmat_lib import explore\nexplore.own_file()"])
    explorer = lab.page.locator(".confmat-file")
    expect(explorer).to_contain_text("20,000 cases", timeout=60_000)
    explorer.get_by_label("Class to find").press("ArrowDown")
    expect(explorer).to_contain_text("“honest” as the positive class")
    room = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert explorer.bounding_box()["height"] <= room["height"]
    with lab.page.expect_file_chooser() as chooser:
        explorer.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(tmp_path / "mine.csv")
    expect(explorer).to_contain_text("mine.csv: 400,000 cases, with “yes”", timeout=60_000)
    explorer.locator(".noUi-handle").press("Home")
    expect(explorer).to_contain_text("flags 400,000 of 400,000")
    explorer.get_by_role("button", name="Make the report").click()
    with lab.page.expect_download() as download:
        explorer.get_by_role("link", name="Download report.html").click()
    assert "“yes” it finds 100,000 in 100,000" in download.value.path().read_text("utf-8")
    lab.screenshot("upload")
    lab.command("docmanager:save")
    assert (lab.folder / "upload.ipynb").stat().st_size < 500_000


class Own:
    """The explorer in JupyterLab, driven by its English words in either language."""

    def __init__(self, lab, language, folder):
        set_language(language)
        code = f"import confmat_lib as cl\ncl.set_language({language!r})\n"
        lab.run(
            f"own-{folder.name}.ipynb",
            [code + "from confmat_lib import explore", "explore.own_file()"],
        )
        self.lab, self.language, self.folder = lab, language, folder
        self.box = lab.page.locator(".confmat-file")
        self.shows("20,000")

    def control(self, label):
        return self.box.get_by_label(_(label), exact=True)

    def choose(self, label, value):
        self.control(label).select_option(value)

    def type(self, label, text):
        self.control(label).fill(text)
        self.control(label).press("Enter")

    def upload(self, name, content):
        (self.folder / name).write_bytes(content)
        with self.lab.page.expect_file_chooser() as chooser:
            self.box.get_by_role("button", name=_("Upload a file")).click()
        chooser.value.set_files(self.folder / name)

    def shows(self, text):
        expect(self.box).to_contain_text(text, timeout=60_000)

    def has_threshold(self, text):
        expect(self.box.locator(".widget-readout")).to_have_text(text, timeout=60_000)

    def report(self):
        self.box.get_by_role("button", name=_("Make the report")).click()
        with self.lab.page.expect_download() as download:
            self.box.get_by_role("link").click()
        return download.value.path().read_text("utf-8")

    def screenshot(self, name):
        scroll_to(self.box)
        self.lab.screenshot(f"own-{self.language}-{name}")


@pytest.fixture(params=["en", "zh"])
def own(request, lab, tmp_path):
    return Own(lab, request.param, tmp_path)


def test_no_choice_undoes_another(own, serious_findings):
    own.has_threshold("0.5")
    own.screenshot("start")
    for _step in range(10):
        own.box.locator(".noUi-handle").press("ArrowLeft")
    own.has_threshold("0.4")
    own.choose("Groups", "region")
    own.choose("Model", "candidate_model")
    expect(own.control("Compare with")).to_have_value("current_model", timeout=60_000)
    own.has_threshold("0.4")
    asked = _("A case is flagged when its score is at least {threshold}, as asked.")
    assert asked.format(threshold=0.4) in own.report()
    own.screenshot("swapped")
    own.type("Cost of a miss", "500")
    own.shows(_("Give both costs to have the threshold chosen."))
    own.type("Cost of a false alarm", "10")
    options = {"actual": "outcome", "positive": "fraud", "miss": 500, "false_alarm": 10}
    found = report.evaluate(
        datasets.simulated_export(),
        score=["candidate_model", "current_model"],
        by="region",
        **options,
    )
    own.has_threshold(found.models[0].threshold_text)
    assert found.conclusion[0] in own.report()
    own.screenshot("costs")
    assert serious_findings(own.lab.page, ".confmat-file") == []
    own.choose("Truth", "payment")
    own.shows(f"⚠ “{_('Truth')}”")
    own.screenshot("wrong-column")


def test_awkward_files_load(own):
    own.upload("sorted.csv", ("truth,score\n" + "ok,0.2\n" * 9000 + "bad,0.7\n").encode())
    own.shows("9,001")
    expect(own.control("Class to find")).to_have_value("bad")
    own.screenshot("sorted")
    own.upload("na.csv", b"truth,score\n" + b"ham,0.2\nham,0.6\nspam,0.7\nNA,0.4\n" * 30)
    own.shows("120")
    expect(own.control("Not known")).to_have_value("NA")
    own.screenshot("na")
    own.upload("gbk.csv", ("label,score\n" + "猫,0.7\n狗,0.2\n狗,0.6\n" * 2).encode("gbk"))
    own.shows(f"“{_('Encoding')}”")
    own.screenshot("gbk-guessed")
    own.choose("Encoding", "gbk")
    expect(own.control("Class to find")).to_have_value("猫", timeout=60_000)
    own.has_threshold("0.5")
    own.screenshot("gbk")


@pytest.mark.journey
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_page_needs_nothing_else_and_fits_a_phone(
    chromium, tmp_path, serious_findings, language
):
    set_language(language)
    long = "gradient_boosting_tuned_on_the_second_half_of_2026_and_calibrated"
    table = datasets.simulated_export().rename(columns={"candidate_model": long})
    options = {"score": ["current_model", long], "by": "region", "prevalence": 0.01}
    found = report.evaluate(table, actual="outcome", positive="fraud", recall=0.8, **options)
    found.save(tmp_path / "page.html")
    page, requests = chromium.new_page(viewport={"width": 390, "height": 800}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "page.html").as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert serious_findings(page) == []
    for width, medium in (390, "screen"), (680, "print"), (1280, "screen"):  # A4 holds 680
        page.set_viewport_size({"width": width, "height": 720})
        page.emulate_media(media=medium)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    decision = page.locator(".decision").bounding_box()
    assert decision["y"] + decision["height"] <= 720
    page.close()
