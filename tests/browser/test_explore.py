import re

import numpy as np
import pytest
from playwright.sync_api import expect

from explorer.pipeline.file_to_tree import follow_recipe
from explorer.pipeline.keywords import recipe_from_keywords
from explorer.render.exports.web_page import page
from explorer.ui.job import sample_source

IRIS = "?sample=iris&holdout=0&alpha=0"
AWKWARD = ["<b>x</b>", "**x**", "$a$", "%{x}", "a/b", "=1+1", ":red[x]"]
SMALLEST_TEXT = """viewer => Math.min(...[...viewer.querySelectorAll("*")]
    .filter(e => e.checkVisibility() && [...e.childNodes].some(n => n.nodeType === 3 && n.data.trim()))
    .map(e => parseFloat(getComputedStyle(e).fontSize) * (e.closest(".te-sheet")
        ? new DOMMatrix(e.closest(".te-sheet").style.transform).a : 1)))"""


def noisy_table(n_rows):
    rng = np.random.default_rng(0)
    rows = zip(rng.random(n_rows).round(5), rng.random(n_rows).round(5), rng.random(n_rows), strict=True)
    return "x,z,y\n" + "".join(f"{x},{z},{'ab'[int(x > chance)]}\n" for x, z, chance in rows)


def in_window(app, locator):
    box, window = locator.bounding_box(), app.page.viewport_size
    return box["x"] >= 0 and box["x"] + box["width"] <= window["width"] and box["y"] + box["height"] <= window["height"]


def test_upload_click_a_tile_read_the_inspector_and_move_the_slider(app):
    app.upload("loans.csv", sample_source("loan").raw)
    app.choose("Criterion", "ID3")
    app.click_tile("owns_house is no")
    expect(app.inspector).to_contain_text(re.compile(r"60% of.*owns_house is no.*9samples0.918entropy.*has_job"))
    assert all(in_window(app, app.page.locator(part)) for part in (".te-slider", ".te-pane", ".te-inspector"))

    app.page.locator(".te-plot").evaluate("plot => plot.dataset.mark = 'kept'")
    app.drag_alpha(0, 1)
    expect(app.scores).to_contain_text("1 leaf")
    expect(app.inspector).to_contain_text("15samples")
    app.drag_alpha(1, 0)
    expect(app.inspector).to_contain_text("9samples")
    expect(app.page.locator(".te-plot")).to_have_attribute("data-mark", "kept")


@pytest.mark.parametrize("lesson", ["", "&lesson=1-entropy&step=3"])
def test_the_loan_tree_and_its_whole_sum_are_in_view_together(visit, lesson):
    app = visit(f"?sample=loan&criterion=id3&detail=arithmetic{lesson}")
    for result in ("0.971", "0.551", "0.420"):
        expect(app.panel.get_by_text(f"= {result}")).to_be_in_viewport(ratio=1)
    expect(app.page.locator(".te-pane")).to_be_in_viewport(ratio=1)
    assert app.page.get_by_test_id("stMain").evaluate("page => page.scrollHeight <= page.clientHeight")


def test_the_competing_splits_stand_beside_the_tree_and_a_click_chooses_one(visit):
    app = visit("?sample=german_credit")
    for part in (".te-pane", ".shortlist", ".picture"):
        expect(app.page.locator(part)).to_be_in_viewport(ratio=1)
    app.panel.get_by_text("15 more columns").click()
    age = app.panel.get_by_role("button", name=re.compile("^age"))
    age.press("Enter")
    expect(app.page.locator(".picture")).to_contain_text("The classes along age")
    expect(age).to_be_focused()
    narrow = app.panel.bounding_box()["width"]
    app.press("Widen the inspector")
    assert app.panel.bounding_box()["width"] > 1.4 * narrow
    app.panel.get_by_role("button", name="344 rows").click()
    expect(app.inspector).to_contain_text("344samples")
    app.settle()
    app.panel.get_by_role("button", name=re.compile("^purpose")).click()
    app.settle()
    app.open_tab("Arithmetic")
    expect(app.page.locator(".arithmetic")).to_contain_text("purpose is")


def test_what_is_no_alpha_is_refused_and_the_trees_own_comes_back(visit):
    app = visit("?sample=iris&holdout=0&alpha=40")
    box, refusal = app.page.get_by_label("exact alpha"), app.page.locator(".te-refusal")
    for typed, reason in {"-1": "from 0 up", "abc": "from 0 up", "": "from 0 up", "1,000": "1000 or 1."}.items():
        box.fill(typed)
        box.press("Enter")
        expect(refusal).to_contain_text(reason)
        expect(box).to_have_value("40")
        expect(app.scores).to_contain_text("2 leaves")
    box.fill("0,125")
    box.press("Enter")
    expect(box).to_have_value("0.125")
    expect(refusal).to_be_hidden()
    box.fill("２。５")
    box.press("Enter")
    expect(box).to_have_value("2.5")


def test_a_long_condition_can_be_read_whole(app):
    app.upload("towns.csv", "town,y\n" + "".join(f"town{n:02},{'ab'[n % 2]}\n" * 12 for n in range(40)))
    app.page.locator(".te-pane").press("ArrowDown")
    expect(app.page.locator(".te-crumbs")).to_contain_text("others")
    app.press("show all")
    assert len(re.findall(r"town\d", app.page.locator(".te-crumbs").inner_text())) == 20


def test_the_tree_follows_a_drag_without_the_server_which_catches_up_on_release(visit):
    app = visit(IRIS)
    app.drag_alpha(0, 0.68, release=False)
    expect(app.page.locator(".te-tile")).to_have_count(3)
    assert "alpha=0.0&" in app.page.url + "&"
    app.page.mouse.up()
    expect(app.page).to_have_url(re.compile(r"alpha=44\.0"))


def test_alpha_can_be_stepped_typed_and_chosen_by_cross_validation_or_on_the_curve(visit):
    app = visit(IRIS + "&detail=Pruning")
    app.page.get_by_role("slider", name="alpha").press("ArrowRight")
    expect(app.scores).to_contain_text("7 leaves")
    app.page.get_by_label("exact alpha").fill("40")
    app.page.keyboard.press("Enter")
    expect(app.scores).to_contain_text("2 leaves")
    expect(app.page.locator(".te-ccp")).to_have_text("ccp_alpha 0.267")
    app.press("best")
    expect(app.page.get_by_role("button", name="best", exact=True)).to_have_attribute("aria-pressed", "true")
    area = app.page.locator(".st-key-pruning_curves .nsewdrag")
    area.click(position={"x": area.bounding_box()["width"] - 25, "y": 120}, force=True)
    expect(app.scores).to_contain_text("1 leaf")


def test_all_views_and_the_keyboard_share_one_selection(visit):
    app = visit(IRIS + "&view=Rules")
    app.page.locator(".te-rule", has_text="setosa").click()
    app.press("Diagram")
    expect(app.page.locator(".te-node.te-selected")).to_contain_text("setosa")
    app.page.locator(".te-pane").press("ArrowRight")
    app.press("Treemap")
    expect(app.page.locator(".te-tile.te-selected")).to_contain_text("petal_length_cm > 2.45")
    app.open_tab("Data")
    app.open_tab("Explore")
    expect(app.inspector).to_contain_text("petal_length_cm > 2.45100samples")

    app.click_tile("petal_width_cm > 1.75")
    app.open_tab("Data")
    app.open_tab("Explore")
    expect(app.page.get_by_role("button", name="Zoom out")).to_be_hidden()  # a hidden pane has no room to measure

    app.press("Zoom in")
    expect(app.page.locator(".te-tile", has_text="setosa")).to_have_count(0)
    app.press("Zoom out")
    app.press("Zoom out")
    expect(app.page.locator(".te-tile", has_text="setosa")).to_have_count(1)


def test_the_diagram_folds_pans_zooms_and_shows_ghosts(visit):
    app = visit("?sample=watermelon_en&criterion=id3&view=Diagram")
    nodes, sheet = app.page.locator(".te-node"), app.page.locator(".te-sheet")
    expect(nodes).to_have_count(13)
    app.page.locator(".te-node[data-node='1']").get_by_role("button").click()
    expect(nodes).to_have_count(6)
    app.press("Fit")
    before, corner = sheet.bounding_box(), app.page.locator(".te-diagram").bounding_box()
    app.page.mouse.move(corner["x"] + 10, corner["y"] + 10)
    app.page.mouse.down()
    app.page.mouse.move(corner["x"] + 60, corner["y"] + 10, steps=3)
    app.page.mouse.up()
    assert sheet.bounding_box()["x"] == pytest.approx(before["x"] + 50)
    for _ in range(3):
        app.press("−")
    expect(nodes.first.locator(".te-title")).to_be_hidden()

    app.press("Fit")
    expect(app.page.locator(".te-next, .te-ccp:visible, .te-bar label:visible:has-text('Show pruned')")).to_have_count(
        0
    )
    app.open_tab("Pruning")
    expect(app.page.locator(".te-node.te-next")).to_contain_text("color")
    app.press("fewer")
    app.switch("Show pruned")
    expect(app.page.locator(".te-node.te-ghost")).to_have_count(4)


def test_a_tree_of_thousands_of_nodes_stays_legible_and_can_be_walked_to_a_leaf(app):
    app.upload("big.csv", noisy_table(12_000))
    app.use_all_rows_unpruned()
    expect(app.scores).to_contain_text(re.compile(r"[2-9],\d{3} leaves"))
    for view in ("Diagram", "Rules", "Treemap"):
        app.press(view)
        expect(app.page.locator(".te-legend")).to_contain_text("leaves folded")
        assert 3 < app.page.locator(".te-pane [data-node]").count() < 400
        assert app.page.locator(".te-viewer").evaluate(SMALLEST_TEXT) >= 11.99
    for depth in range(1, 60):
        app.page.locator(".te-pane").press("ArrowDown")
        expect(app.page.locator(".te-heading")).to_contain_text(f"depth {depth},")
        if "Leaf" in app.page.locator(".te-heading").inner_text():
            break
        app.settle()
    expect(app.panel).to_contain_text("It is pure")
    expect(app.page.locator(".te-tile.te-selected")).to_have_count(1)


def test_awkward_names_and_values_appear_literally(app):
    name = "<b>x</b> **x** $a$ %{x} a/b"
    rows = "".join(f"{value},{row}.5,{AWKWARD[-1 - row]}\n" * 2 for row, value in enumerate(AWKWARD))
    app.upload("odd.csv", f"{name},=1+1,a/b\n{rows}")
    app.choose("Criterion", "ID3")
    app.page.mouse.move(500, 400)
    app.page.mouse.move(502, 402)
    expect(app.page.locator(".te-tooltip")).to_contain_text(f"{name} is ")
    for view in ("Treemap", "Diagram", "Rules"):
        app.press(view)
        assert all(text in app.page.locator(".te-pane").text_content() for text in [name, *AWKWARD])
    for part in (".te-inspector", ".te-legend", ".picture"):
        assert all(text in app.page.locator(part).text_content() for text in AWKWARD)
    assert f"{name} wins with" in app.page.locator(".st-key-detail").text_content().replace("\u2060", "")
    app.open_tab("Arithmetic")
    assert all(f"{name} is {text}" in app.page.locator(".arithmetic").text_content() for text in AWKWARD)


def test_a_changed_setting_interrupts_work_that_shows_progress(app):
    field = app.sidebar.locator("input[type=file]")
    field.set_input_files({"name": "slow.csv", "mimeType": "text/csv", "buffer": noisy_table(100_000).encode()})
    app.page.get_by_text("25,000 held-out rows").first.wait_for(timeout=60_000)
    app.page.get_by_role("button", name="find the best").click()
    expect(app.page.locator(".st-key-progress")).to_contain_text("Cross-validating", timeout=60_000)
    app.choose("Table", "Loan applications")
    expect(app.scores).to_contain_text("3 leaves")
    expect(app.page.get_by_test_id("stProgress")).to_have_count(0)


def test_a_link_reproduces_the_screen_in_a_second_browser(visit):
    teacher = visit("?sample=german_credit")
    teacher.choose("Criterion", "CART (entropy)")
    teacher.press("more leaves")
    teacher.click_tile("duration_months")
    teacher.press("Diagram")
    teacher.open_tab("Arithmetic")
    student = visit("?" + teacher.page.url.split("?")[1])
    for part in (".te-scores", ".te-inspector", ".te-diagram", ".arithmetic"):
        expect(student.page.locator(part)).to_have_text(teacher.page.locator(part).text_content())
    expect(student.inspector).to_contain_text("duration_months")


def test_two_visitors_upload_files_of_one_name_at_once_and_each_sees_only_their_own(visit):
    apps = {word: visit() for word in ("apples", "bricks")}
    for word, app in apps.items():
        content = f"{word},y\n1.5,few {word}\n9.5,many {word}\n".encode()
        app.sidebar.locator("input[type=file]").set_input_files(
            {"name": "data.csv", "mimeType": "text/csv", "buffer": content}
        )
    for (word, app), other in zip(apps.items(), reversed(apps), strict=True):
        expect(app.inspector).to_contain_text(f"many {word}")
        assert other not in app.page.content()


def test_presenting_leaves_the_tree_and_the_slider_in_large_type(app):
    app.switch("Present")
    for gone in (app.sidebar, app.inspector, app.page.get_by_role("tab").first):
        expect(gone).to_be_hidden()
    assert app.page.locator(".te-viewer").evaluate(SMALLEST_TEXT) >= 15  # a crowded tile shrinks its label
    headline, label, slider = (
        app.page.locator(part).evaluate("e => parseFloat(getComputedStyle(e).fontSize)")
        for part in (".te-sentence", ".te-pane", ".te-slider")
    )
    assert headline > label > slider >= 18
    assert in_window(app, app.page.locator(".te-legend"))
    app.switch("Present")
    expect(app.inspector).to_be_visible()


def test_on_a_phone_the_inspector_stands_under_the_tree(visit):
    app = visit(size=(390, 844))
    pane, inspector = app.page.locator(".te-pane").bounding_box(), app.inspector.bounding_box()
    assert inspector["y"] > pane["y"] + pane["height"]
    assert 340 < pane["width"] == inspector["width"] <= 390
    for tab, part in (("Arithmetic", ".arithmetic"), ("Pruning", ".st-key-pruning_curves .main-svg")):
        app.open_tab(tab)
        assert app.page.locator(part).first.evaluate("e => e.getBoundingClientRect().left + e.scrollWidth") <= 390


def test_the_exported_page_can_be_clicked_and_pruned_offline(browser, tmp_path):
    result = follow_recipe(sample_source("german_credit"), recipe_from_keywords({"holdout": 0.25, "prune": "cv"}))
    (tmp_path / "tree.html").write_text(page(result.model, result.train_test), encoding="utf-8")
    with browser.new_context(offline=True) as context:
        opened = context.new_page()
        opened.goto((tmp_path / "tree.html").as_uri())
        expect(opened.locator(".te-scores")).to_contain_text(f"{result.model.tree.n_leaves} leaves")
        box = opened.locator(".te-tile[data-node='1']").bounding_box()
        opened.mouse.click(box["x"] + 15, box["y"] + 10)
        expect(opened.locator(".te-crumbs")).to_contain_text("checking_account is")
        opened.get_by_role("slider", name="alpha").press("End")
        expect(opened.locator(".te-tile")).to_have_count(1)


def test_a_folded_tile_shows_its_leaves_as_a_strip_and_the_diagram_unfolds_a_level_at_a_time(visit):
    app = visit("?sample=german_credit&alpha=0")
    assert app.page.locator(".te-strip span").count() > 50
    app.press("Diagram")
    before = app.page.locator(".te-node").count(), app.page.locator(".te-closed").count()
    app.press("Unfold")
    expect(app.page.locator(".te-node")).to_have_count(before[0] + 2 * before[1])


def test_cells_pasted_from_a_spreadsheet_give_their_tree(app):
    app.page.get_by_role("button", name="Paste a table").click()
    app.page.get_by_role("dialog").get_by_role("textbox").fill("sky\tplay\nclear\tyes\ngrey\tno\nclear\tyes\ngrey\tno")
    app.press("Grow its tree")
    expect(app.inspector).to_contain_text("Splits on sky")


def test_the_axis_of_accuracy_ends_at_100_percent(visit):
    app = visit("?sample=iris&detail=pruning")
    expect(app.panel.locator(".annotation")).to_have_count(2)
    expect(app.panel.locator(".ytick").last).to_have_text("100%")


def test_in_chinese_a_figure_follows_its_name_and_a_short_value_stays_on_one_line(visit):
    app = visit("?language=zh&sample=watermelon&criterion=id3&detail=pruning", size=(390, 844))
    expect(app.inspector).to_contain_text("17个样本信息熵0.998")
    expect(app.panel.locator("strong")).to_contain_text("叶结点")
    expect(app.panel).not_to_contain_text("*")
    lines_of_value = """(answer) => {
      const [range, text] = [document.createRange(), answer.firstChild];
      range.setStart(text, text.length - 2);
      range.setEnd(text, text.length);
      return range.getClientRects().length;
    }"""
    assert app.page.locator(".te-tile .te-answer", has_text="青绿").evaluate(lines_of_value) == 1
