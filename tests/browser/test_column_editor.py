from playwright.sync_api import expect

SIZES = "".join(f"{size},{n},{sold}\n" for n in (13, 14) for size, sold in zip("LSXM", "abab", strict=True))


def type_into(app, label, text):
    field = app.page.get_by_role("textbox", name=label, exact=True)
    field.fill(text)
    field.press("Enter")
    app.settle()


def test_a_file_without_a_header_gets_its_words_and_an_order(visit):
    app = visit("?sample=play_tennis&tab=data")
    app.upload("shirts.csv", SIZES * 2)
    app.open_section("How this file is read")
    app.choose("Header", "none")
    app.press("Edit column 1")
    type_into(app, "Name to show", "size")
    type_into(app, "L", "large")
    app.open_list(app.page.locator(".st-key-column_0_order").get_by_role("combobox"))
    for label in ("S", "M", "large", "X"):
        app.page.get_by_role("option", name=label, exact=True).click()
        app.settle()
    app.page.keyboard.press("Escape")
    expect(app.page.locator(".st-key-data")).to_contain_text("Ordered: S, M, large, X")
    app.open_tab("Explore")
    expect(app.page.locator(".te-viewer")).to_contain_text("size is large or above")
    app.page.reload()
    expect(app.page.locator(".te-viewer")).to_contain_text("size is large or above")


def test_months_are_ordered_by_one_click_and_cut_by_hand(visit):
    months = ["oct", "apr", "feb", "sep", "dec", "mar"]
    app = visit("?sample=play_tennis&tab=data")
    app.upload("calls.csv", "month,sold\n" + "".join(f"{m},{m in ('sep', 'oct', 'dec')}\n" for m in months * 2))
    app.press("Order from feb to dec")
    app.open_tab("Explore")
    expect(app.page.locator(".te-viewer")).to_contain_text("month is feb to apr")
    expect(app.panel).to_contain_text("apr | sep")
    app.open_tab("Learn")
    app.open_tab("By hand")
    app.choose("Column to split on", "month")
    app.choose("Up to and including", "mar")
    app.press("Split")
    expect(app.page.locator(".te-viewer:visible")).to_contain_text("apr to dec")


def test_the_switch_makes_thresholds_plain_and_keeps_the_selection(visit):
    app = visit("?sample=penguins")
    app.click_tile("flipper_length_mm > 206.5")
    app.open_section("Growth")
    app.switch("Plain thresholds")
    expect(app.inspector).to_contain_text("flipper_length_mm ≥ 207")


def test_the_class_of_interest_is_listed_by_its_new_label(visit):
    app = visit("?sample=penguins&positive=Gentoo&tab=data")
    app.open_section("Columns")
    app.press("Edit species")
    type_into(app, "Gentoo", "papua")
    expect(app.sidebar.get_by_role("combobox", name="Class of interest")).to_have_value("papua")
