"""The viewer with a booster's tree, some of whose nodes no given row reaches."""

import pytest
from playwright.sync_api import expect

from tests.render.fitted_elsewhere import Case


@pytest.mark.parametrize("case", [Case("lightgbm", "classes", "few"), Case("xgboost", "numbers", "few")], ids=str)
def test_every_view_shows_nodes_without_rows_and_their_contributions(browser, tmp_path, case):
    view, problems = case.view(), []
    (path := tmp_path / "tree.html").write_text(view.export("html"), encoding="utf-8")
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.goto(path.as_uri())
    expect(page.locator(".te-tile.te-empty").first).to_be_visible()
    expect(page.locator(".te-headline")).to_contain_text("Adds to the score")
    page.get_by_text("Rules", exact=True).click()
    expect(page.locator(".te-rule")).to_have_count(view._explored.model.tree.n_leaves)
    page.locator(".te-rule.te-empty").first.click()
    expect(page.locator(".te-inspector")).to_contain_text("0given rows")
    expect(page.locator(".te-verdict")).to_contain_text("to the score")
    page.get_by_text("Diagram", exact=True).click()
    expect(page.locator(".te-empty.te-selected:visible").first).to_be_visible()
    page.close()
    assert problems == []


@pytest.mark.parametrize("width", [390, 1000])
def test_a_boosters_two_keys_leave_room_for_the_note_on_dots(browser, width):
    page = browser.new_page(viewport={"width": width, "height": 768})
    page.set_content(Case("lightgbm", "classes", "few").view().export("html"))
    expect(page.locator(".te-notes")).to_contain_text("one dot")
    is_whole = "part => part.scrollWidth <= part.clientWidth && part.scrollHeight <= part.clientHeight + 1"
    whole = page.locator(".te-keys, .te-notes, .te-notes > *").evaluate_all(f"parts => parts.map({is_whole})")
    page.close()
    assert all(whole)
