"""Learn's Forest panels in the browser."""

import re

import lightgbm
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import serve
from tests.browser.test_kept_work import patched_app

# A forest of 77 trees takes its time over the first 12 and never gets further, however fast the machine is.
NEVER_ENDS = """
import itertools, time
from explorer.builder import forest
from explorer.interruption import checkpoint
real = vars(forest).setdefault("real_members", forest.grow_members)
def members(data, settings, asked, progress=None):
    for count, tree in enumerate(real(data, settings, asked, progress)):
        for _ in () if asked.n_trees != 77 else range(15) if count < 12 else itertools.count():
            checkpoint()
            time.sleep(0.01)
        yield tree
forest.grow_members = members
"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with serve(patched_app(tmp_path_factory.mktemp("forest"), NEVER_ENDS)) as (url, _):
        yield url


def show(app, name):
    app.page.locator(".st-key-learn_panel_forest").get_by_text(name, exact=True).click()
    app.settle()


def tree_number(app):
    return app.page.locator(".st-key-forest_tree_number input")


def is_whole(app, selector):
    (part := app.page.locator(selector)).wait_for()
    box = part.bounding_box()
    return box["y"] + box["height"] <= 768 and box["x"] + box["width"] <= 1366


def test_growth_is_stopped_with_the_trees_so_far_and_a_reload_keeps_them(visit):
    app = visit("?sample=iris&tab=learn&learn=forest&trees=10")
    trees = app.page.locator(".st-key-forest_trees input")
    trees.fill("77")
    trees.press("Enter")
    expect(app.page.locator(".st-key-forest_growing")).to_contain_text("With 12 trees", timeout=90_000)
    app.press("Stop, and keep the trees so far")
    expect(trees).to_have_value("12")
    expect(app.page.locator(".st-key-forest_growing")).to_have_count(0)
    expect(app.page.locator(".st-key-forest_error .point")).to_have_count(24)  # each tree alone, and with those before
    app.page.reload()
    expect(app.page.locator(".st-key-forest_panel p.story")).to_contain_text("With 12 trees", timeout=90_000)


def test_a_vote_opens_its_tree_with_the_path_lit_and_a_split_tells_its_offer(visit):
    app = visit("?sample=penguins&tab=learn&learn=forest-case&trees=500")
    expect(app.page.locator(".ensemble .tile")).to_have_count(500, timeout=90_000)
    assert is_whole(app, ".ensemble")
    app.page.locator('[data-choose-tree="321"]').click()
    expect(tree_number(app)).to_have_value("322")
    expect(app.page.locator("p.reason")).to_contain_text("This is a leaf")
    expect(app.page.locator(".te-node.te-dim").first).to_be_attached()
    app.settle()
    app.page.locator(".te-node").first.click()
    expect(app.page.locator("p.reason")).to_contain_text("This split was offered")
    expect(app.page.locator(".offers tr.out")).to_have_count(4)
    show(app, "Columns")
    expect(app.page.locator(".tile[aria-current]")).to_have_text("322")
    assert is_whole(app, ".ensemble")


def test_the_regions_play_from_one_tree_to_all(visit):
    app = visit("?sample=iris&tab=learn&learn=forest-regions&trees=3")
    story = app.page.locator(".st-key-forest_panel p.story")
    expect(story).to_contain_text("The mean of 3 trees")
    app.page.get_by_role("slider").press("Home")
    expect(story).to_contain_text("One tree alone")
    app.settle()
    app.page.get_by_role("button", name="Play", exact=True).click()
    expect(story).to_contain_text("The mean of 3 trees", timeout=60_000)
    assert is_whole(app, ".st-key-forest_regions")


def test_an_old_link_to_stability_opens_it_within_forest(visit):
    app = visit("?sample=loan&tab=Learn&learn=Stability")
    expect(app.page.get_by_role("tab", name="Forest", selected=True)).to_be_visible()
    app.press("Resample 100 times")
    expect(app.page.locator("p.story")).to_contain_text("of 100 resamples")


def test_an_uploaded_booster_adds_up_a_typed_case_and_a_bar_opens_its_tree(visit):
    X = np.random.default_rng(0).normal(size=(300, 2))
    rows = lightgbm.Dataset(X, X.sum(axis=1) > 0, feature_name=["a", "b"])
    model = lightgbm.train({"objective": "binary", "verbose": -1, "num_threads": 1, "num_leaves": 4}, rows, 30)
    app = visit("?sample=loan")
    app.upload("model.txt", model.model_to_string())
    expect(app.sidebar).to_contain_text("30")
    app.open_tab("Learn")
    app.open_tab("Forest")
    show(app, "One case")
    for name, value in (("a", "0.5"), ("b", "0.25")):
        (field := app.page.get_by_role("textbox", name=name, exact=True)).fill(value)
        field.press("Enter")
        app.settle()
    expect(app.page.locator(".ensemble .sums")).to_contain_text(f"→ {model.predict([[0.5, 0.25]])[0]:.1%}")
    assert is_whole(app, ".ensemble")
    app.page.locator('.bars [data-choose-tree="11"]').click()
    expect(tree_number(app)).to_have_value("12")
    expect(app.page.locator(".st-key-forest_panel p.story")).to_have_text(re.compile("Its leaves add to the score"))


def test_no_column_or_split_that_was_offered_is_cut_short(visit):
    cells = visit("?sample=german_credit&tab=learn&learn=forest-tree&trees=3").page.locator(".offers td span")
    expect(cells.nth(1)).to_contain_text("below 0 DM")
    assert cells.evaluate_all("all => all.filter(cell => cell.scrollWidth > cell.clientWidth).length") == 0
