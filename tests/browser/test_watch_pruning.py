"""Pruning and the teaching charts, worked as a teacher would."""

from playwright.sync_api import expect

ZHOU = "?sample=watermelon&criterion=id3&validation_rows=4,5,8,9,11,12,13&prefer=脐部"


def test_zhous_post_pruning_is_stepped_through_in_present_and_outlasts_a_reload(visit):
    app = visit(f"{ZHOU}&prune=reduced-error&tab=learn&present=1")
    page = app.page
    story, ghosts = page.locator(".story"), page.locator(".te-node.te-ghost")
    page.get_by_text("Watch it be pruned").click()
    expect(story).to_contain_text("3 of 7 (42.9%)")
    for column, after, verdict in [
        ("纹理", "57.1%", "is cut"),
        ("色泽", "57.1%", "stays"),
        ("色泽", "71.4%", "is cut"),
    ]:
        app.press("Next decision")
        for part in (column, f"({after}) after", verdict):
            expect(story).to_contain_text(part)
        expect(page.locator(".te-node.te-selected")).to_be_in_viewport(ratio=0.95)
        expect(page.locator(".trial tbody tr").last).to_be_in_viewport(ratio=0.95)
    expect(ghosts.filter(has_text="浅白")).to_have_count(1)
    app.switch("Show pruned")
    page.reload()
    expect(story).to_contain_text("(71.4%) after")
    expect(page.locator(".te-leaf")).to_have_count(5)
    expect(ghosts).to_have_count(0)
    page.locator(".te-card", has_text="脐部").click()
    expect(story).to_contain_text("Pruning ends with 5 leaves.")


def test_all_five_levels_of_zhous_tree_are_seen_whole_in_present(visit):
    app = visit(f"{ZHOU}&empty_branches=true&prune=reduced-error&tab=learn&learn=watch-pruning&decision=1&present=1")
    cards = app.page.locator(".te-card")
    expect(cards).to_have_count(16)
    for card in cards.all():
        expect(card).to_be_in_viewport(ratio=0.99)


def test_pre_pruning_plays_by_itself_to_its_three_leaves(visit):
    app = visit(f"{ZHOU}&prune=pre&tab=learn&learn=watch-pruning")
    expect(app.page.locator(".te-node")).to_have_count(1)
    app.page.get_by_role("button", name="Play", exact=True).click()
    expect(app.page.locator(".story")).to_contain_text("Pruning ends with 3 leaves.", timeout=60_000)
    expect(app.page.locator(".te-leaf:not(.te-ghost)")).to_have_count(3)


def test_a_pruners_ghosts_are_shown_from_the_pruning_panel_and_a_click_selects_their_leaf(visit):
    app = visit(f"{ZHOU}&prune=reduced-error&detail=pruning&view=diagram")
    expect(app.panel).to_contain_text("Reduced-error pruning came first.")
    expect(app.panel.get_by_role("button", name="Watch it be pruned").first).to_be_in_viewport(ratio=0.95)
    app.switch("Show pruned")
    ghosts = app.page.locator(".te-node.te-ghost")
    expect(ghosts).to_have_count(5)
    ghosts.filter(has_text="浅白").locator(".te-card").click()
    expect(app.inspector).to_contain_text("脐部 is 凹陷")
    expect(app.panel).to_contain_text("Reduced-error pruning cut it")
    app.press("Watch it be pruned")
    expect(app.page.locator(".story")).to_contain_text("The tree has grown to 8 leaves.")


def test_the_step_function_follows_a_drag_and_a_click_on_a_point_selects_its_leaf(visit):
    app = visit("?sample=ten_points&detail=step-function")
    chart = app.panel.locator(".js-plotly-plot")
    expect(chart.locator(".point")).to_have_count(10)
    app.drag_alpha(0, 0.7, release=False)
    expect(chart).to_contain_text("8.176")
    app.page.mouse.up()
    app.settle()
    box = chart.locator(".point").first.bounding_box()
    app.click_point(box["x"] + 4, box["y"] + 4)
    expect(app.inspector.locator(".te-crumbs")).to_contain_text("x ≤ 5.5")
    app.switch("Present")
    expect(chart).to_be_in_viewport(ratio=0.95)


def test_ten_points_are_large_enough_to_see_and_a_mean_stands_apart_from_its_rows(visit):
    app = visit("?sample=ten_points&alpha=1.2")
    expect(app.page.locator(".te-outcome", has_text="5.06")).to_have_text("5.06 (5 rows)")
    points = app.panel.locator(".plot > i")
    expect(points).to_have_count(10)
    assert points.first.bounding_box()["width"] >= 8


def test_the_impurity_chart_unfolds_into_view_and_follows_the_selection(visit):
    app = visit("?sample=play_tennis&criterion=id3&detail=arithmetic")
    app.open_section("Entropy, Gini and error rate in one chart")
    chart = app.panel.locator(".js-plotly-plot")
    expect(chart).to_contain_text("entropy 0.940")
    expect(chart).to_be_in_viewport(ratio=0.95)
    app.click_tile("outlook is sunny")
    expect(chart).to_contain_text("entropy 0.971")
    expect(chart).to_be_in_viewport(ratio=0.95)


def test_learn_has_five_tabs_and_a_released_link_finds_side_by_side_under_compare(visit):
    app = visit("?sample=loan&tab=Learn&learn=Side+by+side")
    tabs = app.page.locator(".st-key-learn").get_by_role("tab")
    expect(tabs).to_have_text(["Lessons", "Watch", "By hand", "Compare", "Forest"])
    expect(app.page.locator(".te-viewer")).to_have_count(2)
    app.page.get_by_text("Compare the algorithms").click()
    expect(app.page.locator(".algorithm-comparison")).to_be_visible()
