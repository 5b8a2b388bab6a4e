"""The site on a small phone that is set to Chinese."""

import pytest
from playwright.sync_api import expect

from tools.site.serving import served

HIDDEN_PARTS = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"
HEIGHTS = "all => all.map(e => e.getBoundingClientRect().height)"


@pytest.fixture
def phone(chromium):
    size = {"width": 360, "height": 740}
    with chromium.new_context(
        viewport=size, is_mobile=True, has_touch=True, locale="zh-CN"
    ) as context:
        yield context.new_page()


def test_the_bare_address_opens_in_chinese_and_english_stays_in_reach(site, phone):
    with served(site) as host:
        host.lets_python_load.clear()
        phone.goto(host.url, wait_until="commit")
        expect(phone.locator("h1")).to_contain_text("混淆矩阵教程", timeout=30_000)
        phone.get_by_role("link", name="English").tap()
        phone.wait_for_url(host.url + "index.html")
        expect(phone.locator("h1")).to_contain_text("The confusion-matrix workbook")
        phone.close()


@pytest.mark.parametrize(
    "name", ["cheat-sheet", "notebooks/02_derived_metrics", "notebooks/08_how_sure"]
)
def test_no_formula_code_or_cheat_sheet_row_is_cut_off(site, phone, name):
    phone.goto((site / f"zh/{name}.html").as_uri())
    parts = phone.locator(".formula, .cell_input pre, .cheat-sheet .wide")
    assert parts.count() > 1
    assert parts.evaluate_all(HIDDEN_PARTS) == []


def test_controls_suit_a_finger_and_nothing_floats_over_them(site, phone):
    phone.goto((site / "zh/notebooks/02_derived_metrics.html").as_uri())
    assert min(phone.locator(".confmat-controls label").evaluate_all(HEIGHTS)) >= 40
    phone.evaluate("document.documentElement.classList.add('show-back-to-top')")
    expect(phone.locator(".back-to-top")).to_be_hidden()


def test_the_themes_own_words_are_translated(site, phone):
    phone.goto((site / "zh/notebooks/02_derived_metrics.html").as_uri())
    words = phone.locator(".skip-to-content, .related-pages .context, .toc-title")
    expect(words).to_have_text(["跳到正文", "下一页", "上一页", "本页目录"])
