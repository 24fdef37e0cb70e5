from playwright.sync_api import expect

from tests.render.trees import as_csv

COLUMNS = ["<b>x</b>", "**x**", "$a$", "%{x}"]
CLASSES = ["<i>no</i> %{y}", "**yes** $b$"]


def test_a_click_on_a_cell_leads_to_its_leaf_in_the_tree(visit):
    app = visit("?sample=penguins&tab=Evaluate&evaluate=Confusion+matrix")
    box = app.page.locator(".heatmap-label").nth(4).bounding_box()
    app.click_point(box["x"] + 5, box["y"] + 5)
    expect(app.page.locator(".st-key-cell_leaves")).to_contain_text("island is Biscoe")
    app.press("Show in Explore")
    expect(app.inspector).to_contain_text("island is Biscoe")


def test_a_row_picked_from_the_table_fills_the_form_and_an_emptied_field_is_missing(visit):
    app = visit("?sample=penguins&tab=Predict")
    app.press("Pick a row")
    grid = app.page.get_by_role("dialog").get_by_test_id("stDataFrame")
    grid.hover(position={"x": 16, "y": 52})
    grid.click(position={"x": 17, "y": 53}, delay=50)
    reason = app.page.locator(".reason")
    expect(reason).to_contain_text("flipper_length_mm is 181")
    expect(app.page.get_by_role("dialog")).to_have_count(0)
    field = app.page.locator(".st-key-case_fields input").first
    field.fill("")
    field.press("Enter")
    expect(reason).to_contain_text("flipper_length_mm is missing")
    field.press_sequentially("190,5")
    field.press("Enter")
    expect(reason).to_contain_text("flipper_length_mm is 190.5")


def test_names_that_look_like_markup_are_shown_as_they_are(visit):
    cases = [(a, b, c) for a in (1, 2) for b in (1, 2) for c in ("_p_", ":red[q]")] * 2
    rows = [(*case, CLASSES[case == (2, 2, "_p_")]) for case in reversed(cases)]
    app = visit("?sample=loan&tab=Evaluate")
    app.upload("names.csv", as_csv(COLUMNS, rows))
    for view, place, names in (
        ("Scores", ".class-scores", [COLUMNS[3], *CLASSES]),
        ("Confusion matrix", ".js-plotly-plot", CLASSES),
        ("Confusion matrix", ".st-key-cell_leaves", COLUMNS[:1]),
        ("ROC curve", ".st-key-roc_words", CLASSES[1:]),
        ("Importance", ".st-key-impurity_importance", COLUMNS[:3]),
        ("Decision regions", ".js-plotly-plot", [*COLUMNS[:2], *CLASSES]),
        ("Decision regions", ".st-key-evaluating", COLUMNS[2:3]),
        ("Predict", ".st-key-case_fields", COLUMNS[:3]),
        ("Predict", ".verdict", [COLUMNS[3], *CLASSES]),
        ("Predict", ".reason", [*COLUMNS[:3], ":red[q]"]),
        ("Predict", ".suggestion", [COLUMNS[2], "_p_", CLASSES[1]]),
    ):
        app.open_tab(view)
        expect(app.page.locator(place)).to_contain_text(names[0][1])
        shown = app.page.locator(place).text_content().replace("\u2060", "")
        assert [name for name in names if name not in shown] == [], view


def test_the_chosen_rows_and_cell_stay_chosen_when_their_counts_change(visit):
    app = visit("?sample=penguins&tab=evaluate&evaluate=confusion-matrix")
    app.page.get_by_text("258 training rows", exact=True).click()
    app.settle()
    app.open_list(app.page.locator(".st-key-cell_listed").get_by_role("combobox"))
    app.page.get_by_role("option", name="Gentoo, rightly").click()
    app.settle()
    app.use_all_rows_unpruned()
    expect(app.page.locator(".st-key-judged_on [aria-checked=true]")).to_have_text("344 training rows")
    expect(app.page.locator(".st-key-cell_listed input")).to_have_value("Gentoo, rightly: 124 rows")


def test_the_open_panel_stays_open_when_the_bar_loses_and_gains_tabs(visit):
    app = visit("?sample=penguins&tab=evaluate")
    app.open_tab("Importance")
    bar = app.page.locator(".st-key-evaluating")
    for target, n_tabs in (("body_mass_g", 4), ("island", 6)):
        app.choose("Target", target)
        expect(bar.get_by_role("tab")).to_have_count(n_tabs)
        expect(bar.get_by_role("tab", selected=True)).to_have_text("Importance")
