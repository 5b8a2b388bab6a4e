import pytest
from playwright.sync_api import expect

from confmat_lib import datasets, report, set_language


@pytest.mark.journey
def test_upload_explore_and_download(lab, tmp_path):
    rows = [
        f"secret{i:020},{'yes' if i % 4 == 0 else 'no'},0.{(i % 4 == 0 and 7) or i % 9}"
        for i in range(400_000)
    ]
    (tmp_path / "mine.csv").write_text(
        "\n".join(["id,truth,score", *rows])
    )  # past Jupyter's usual 10 MB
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


@pytest.mark.journey
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_page_needs_nothing_else_and_fits_a_phone(
    chromium, tmp_path, serious_findings, language
):
    set_language(language)
    options = {"score": ["current_model", "candidate_model"], "by": "region", "prevalence": 0.01}
    found = report.evaluate(
        datasets.simulated_export(), actual="outcome", positive="fraud", **options
    )
    found.save(tmp_path / "page.html")
    page, requests = chromium.new_page(viewport={"width": 390, "height": 800}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "page.html").as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert page.evaluate("document.images[0].naturalWidth") > 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert serious_findings(page) == []
    page.close()
