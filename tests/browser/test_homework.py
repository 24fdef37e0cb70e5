"""Trying a sum on a phone, and a class's homework from the Export tab to paper."""

import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.homework.printed import fitted, sheets


def type_into(app, name, text):
    box = app.page.get_by_role("textbox", name=name, exact=True)
    box.fill(text)
    box.press("Enter")
    app.settle()


def test_on_a_phone_a_slip_is_named_and_nothing_gives_the_figure_away(visit):
    app = visit("?sample=play_tennis&criterion=id3&detail=arithmetic", size=(390, 800))
    expect(app.inspector).to_contain_text("0.940", use_inner_text=True)
    app.switch("Let me try")
    expect(app.panel).not_to_contain_text("Clear my figures")
    type_into(app, "Your figure for gain", "0.293")
    expect(app.panel).to_contain_text("Clear my figures")
    expect(app.panel).to_contain_text("plain mean of the branches")
    assert not re.search(r"0\.\d{3}", app.page.locator(".st-key-explore").inner_text())
    box = app.page.get_by_role("textbox", name="Your figure for gain").bounding_box()
    assert 0 < box["x"] < box["x"] + box["width"] <= 390
    # The page scrolls under this button.
    expect(app.page.get_by_test_id("stExpandSidebarButton")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_one_download_holds_a_classs_homework_and_a_bad_variant_says_so(visit):
    app = visit("?sample=penguins&tab=export")
    app.switch("Homework")
    type_into(app, "Variants", "none")
    expect(app.page.get_by_text("The variant cannot be")).to_be_visible()
    type_into(app, "Variants", "30")  # meant as thirty students
    expect(app.page.get_by_text("This is variant 30 alone. For a class, type a range")).to_be_visible()
    type_into(app, "Variants", "2-4")
    with app.page.expect_download() as download:
        app.page.get_by_role("button", name="Sheets, keys and quiz").click()
    assert download.value.suggested_filename == "penguins_2-4_homework.zip"
    with ZipFile(download.value.path()) as archive:
        assert archive.read("penguins_answers.html").decode() == fitted("penguins").export("answers", variant="2-4")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(
    ("table", "criterion", "variant", "n_sheets"),
    [("german_credit", "c4.5", "1-3", 3), ("watermelon_missing", "gain-ratio", None, 1), ("titanic", "id3", "1-2", 2)],
)
def test_each_worksheet_prints_on_two_pages(browser, paper, table, criterion, variant, n_sheets):
    page = browser.new_page()
    page.set_content(fitted(table, criterion=criterion).export("worksheet", variant=variant))
    pdf = page.pdf(format=paper)
    page.close()
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 2 * n_sheets


def test_on_a_phone_a_variants_rows_are_whole_and_give_the_keys_tree_when_pasted(visit):
    app, tree = visit("?sample=play_tennis", size=(390, 844)), fitted("play_tennis", criterion="id3")
    sheet = app.page.context.new_page()
    sheet.set_content(tree.export("worksheet", variant=7))
    rows = sheet.locator(".training .facts")
    assert rows.evaluate("rows => rows.scrollWidth - rows.clientWidth") == 0
    cells = rows.inner_text()
    sheet.close()

    expect(app.page.locator(".te-algorithm")).to_have_text("CART", use_inner_text=True)
    app.page.get_by_test_id("stExpandSidebarButton").click()
    app.page.get_by_role("button", name="Paste a table").click()
    app.page.get_by_role("dialog").get_by_role("textbox").fill(cells)
    app.press("Grow its tree")
    expect(app.scores).to_contain_text("10 training rows")
    app.choose("Criterion", "ID3")
    expect(app.page.locator(".te-algorithm")).to_have_text("ID3", use_inner_text=True)
    [key] = sheets(tree.export("answers", variant=7))
    expect(app.inspector).to_contain_text(f"{key.answers('Before any split')[0]}entropy")
    expect(app.inspector).to_contain_text(f"Splits on {key.answers('The root')[0]}")
