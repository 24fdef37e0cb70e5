from playwright.sync_api import expect

ROW_HEIGHT = 35  # of the grid, which is a canvas


def type_into(app, row, text):
    """Replace the first cell of a row; row 0 is the header."""
    box = app.page.get_by_test_id("stDataFrame").bounding_box()
    app.page.mouse.dblclick(box["x"] + 70, box["y"] + ROW_HEIGHT * (row + 0.5), delay=60)
    field = app.page.locator("#portal textarea")
    field.fill(text)
    field.press("Enter")
    app.page.wait_for_timeout(400)
    app.settle()


def test_editing_cells_changes_the_tree_beside_them(app):
    app.upload("sky.csv", "sky,play\nsun,yes\nsun,yes\nrain,no\nrain,no\n")
    app.open_tab("Data")
    app.open_tab("Edit cells")
    tree = app.page.locator(".te-viewer:visible")
    expect(tree).to_contain_text("sky is sun")
    type_into(app, 1, "fog")
    expect(tree).to_contain_text("fog or sun")
    type_into(app, 2, "mist")
    expect(tree).to_contain_text("fog or mist")
    app.press("Undo all edits")
    expect(tree).to_contain_text("sky is sun")


def test_adding_a_row_raises_no_warning_and_leaves_the_grid_in_place(visit):
    app = visit("?sample=play_tennis&tab=data")
    app.upload("sky.csv", "sky,wind,play\nsun,low,yes\nsun,high,yes\nrain,low,no\nrain,high,no\n")
    app.open_tab("Edit cells")
    grid = app.page.get_by_test_id("stDataFrame")
    before = grid.bounding_box()
    grid.hover()
    app.press("Add row")
    type_into(app, 5, "fog")
    expect(app.page.locator(".st-key-data")).to_contain_text("1 new row joins the table once it has play")
    expect(app.page.get_by_test_id("stAlert")).to_have_count(0)
    assert grid.bounding_box() == before


def test_names_are_shown_and_read_out_as_typed(visit):
    names = ["bill_length_mm", "a*b*", "_x_ [kg](y)", "1. a -- b <= c", ":smile: www.a.org a@b.org", r"a\*b &amp; `c`"]
    names += ["- $a$ ~~b~~", "# :material/home: :streamlit:"]
    app = visit("?sample=play_tennis&tab=data")
    app.upload("names.csv", ",".join([*names, "y"]) + "\n" + "a," * len(names) + "yes\n" + "b," * len(names) + "no\n")
    for position, name in enumerate(names):
        expect(app.page.get_by_role("checkbox", name=name, exact=True)).to_have_count(1)
        expect(app.page.get_by_role("combobox", name=f"Kind of {name}", exact=True)).to_have_count(1)
        expect(app.page.locator(f".st-key-data_use_{position}")).to_have_text(name)
    app.open_tab("Predict")
    expect(app.page.get_by_role("combobox", name=names[0], exact=True)).to_have_count(1)
    expect(app.page.locator('[aria-label*="\u2060"]')).to_have_count(0)


def test_names_and_values_appear_as_typed_and_a_guess_can_be_overridden(app):
    app.upload("odd.csv", "<b>x</b> $a$;**y**\n=1+1;%{x}\n<i>a/b</i>;:red[z]\n=1+1;%{x}\n")
    app.open_tab("Data")
    tab = app.page.locator(".st-key-data")
    shown = tab.inner_text().replace("\u2060", "")
    for text in ("<b>x</b> $a$", "**y**", "=1+1 67%", "<i>a/b</i>", "%{x}", ":red[z]"):
        assert text in shown
    app.open_section("How this file is read")
    app.choose("Header", "none")
    expect(tab).to_contain_text("4 rows")
    expect(tab).to_contain_text("column 2")


def test_a_guess_that_changes_is_shown_anew_and_stays_a_guess(app):
    app.upload("first.csv", "size,kind\n1,a\n2,b\n")
    app.open_tab("Data")
    app.upload("second.csv", "size;kind\n1;a\n2;b\n")
    app.open_tab("Preview")
    expect(app.page.locator(".st-key-data_separator input")).to_have_value("semicolons (guess)")
    expect(app.page.get_by_role("button", name="Guess everything again")).to_have_count(0)
