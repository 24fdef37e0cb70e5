"""A teacher sets up Zhou's section 4.3 with the mouse alone."""

from playwright.sync_api import expect

from explorer.ui.settings.tick_rows import ROW_HEIGHT

HEADER_HEIGHT = 35


def test_rows_are_ticked_a_tie_is_turned_and_the_tree_is_pruned_by_those_rows(visit):
    app = visit("?sample=watermelon&criterion=id3")
    app.open_section("Pruning")
    app.choose("Held-out rows", "By row number")
    app.sidebar.get_by_role("button", name="Tick them in the table").click()
    dialog = app.page.get_by_role("dialog")
    dialog.locator("canvas").first.wait_for()
    app.settle()
    grid = dialog.locator("canvas").first.bounding_box()
    for n_ticked, row in enumerate((4, 5, 8, 9, 11, 12, 13), 1):
        app.page.mouse.click(grid["x"] + 50, grid["y"] + HEADER_HEIGHT + ROW_HEIGHT * (row - 0.5))
        expect(dialog.get_by_role("button", name=f"Hold out {n_ticked} row")).to_be_visible()
    app.press("Hold out 7 rows")
    expect(app.sidebar.get_by_role("textbox", name="Row numbers")).to_have_value("4,5,8,9,11,12,13")

    app.panel.locator(".st-key-ties").get_by_role("button", name="脐部").click()
    expect(app.panel).to_contain_text("脐部 ties with 色泽")
    expect(app.scores).to_contain_text("42.9% of 7")
    app.choose("Pruning method", "Reduced-error pruning")
    app.page.reload()
    expect(app.scores).to_contain_text("71.4% of 7")
    expect(app.page.get_by_text("the held-out score is optimistic")).to_be_visible()


def test_the_longest_name_of_a_pruning_method_is_shown_whole(visit):
    app = visit("?sample=watermelon&validation_rows=4,5&prune=reduced-error")
    app.open_section("Pruning")
    box = app.sidebar.locator(".st-key-prune input")
    expect(box).to_have_value("Reduced-error pruning")
    expect(box).to_be_visible()
    assert box.evaluate("box => box.scrollWidth - box.clientWidth") == 0
