"""The diagram. The exported page mounts the same viewer as the app, and needs no server."""

import pytest
from playwright.sync_api import expect

from explorer.render.assets import asset
from tests.render.trees import export, sample

# Each label and card as [left, top, right, bottom], from the diagram's corner.
PARTS = """(diagram, selector) => {
  const room = diagram.getBoundingClientRect();
  return [...diagram.querySelectorAll(selector)].map((part) => part.getBoundingClientRect())
    .map((box) => [box.left - room.left, box.top - room.top, box.right - room.left, box.bottom - room.top]);
}"""
TEXT_SIZE = (
    "(card) => parseFloat(getComputedStyle(card).fontSize) * card.getBoundingClientRect().width / card.offsetWidth"
)


@pytest.fixture
def diagram_of(browser):
    page, errors = browser.new_page(viewport={"width": 1000, "height": 768}), []
    page.on("pageerror", errors.append)

    def opened(key, **keywords):
        page.set_content(export(sample(key, **keywords), "html"))
        page.get_by_text("Diagram", exact=True).click()
        page.locator(".te-node").first.wait_for()
        return page

    yield opened
    page.close()
    assert errors == []


def assert_in_view_and_apart(page, selector=".te-edge, .te-card"):
    diagram = page.locator(".te-diagram")
    room, parts = diagram.bounding_box(), diagram.evaluate(PARTS, selector)
    assert parts
    for place, (left, top, right, bottom) in enumerate(parts):
        assert 0 <= left < right <= room["width"]
        assert 0 <= top < bottom <= room["height"]
        for other in parts[:place]:
            assert min(right, other[2]) - max(left, other[0]) < 1 or min(bottom, other[3]) - max(top, other[1]) < 1


@pytest.mark.parametrize(("present", "least_size"), [("", 12), ("&present=1", 18)])
def test_every_label_of_the_german_tree_is_whole(visit, present, least_size):
    page = visit(f"?sample=german_credit&view=diagram{present}").page
    expect(page.locator(".te-edge")).to_have_count(8)
    assert "…" not in page.locator(".te-diagram").inner_text()
    assert page.locator(".te-card").first.evaluate(TEXT_SIZE) >= least_size
    assert_in_view_and_apart(page)


def test_a_link_holds_the_style_and_the_folds(visit):
    teacher = visit("?sample=iris&alpha=0&view=diagram")
    teacher.page.get_by_role("combobox", name="What a node shows").select_option("distribution")
    expect(teacher.page.locator("[data-node='0'] .te-inset")).to_contain_text("2.45")
    teacher.page.locator(".te-node[data-node='2'] .te-fold").click()
    teacher.settle()
    student = visit("?" + teacher.page.url.split("?")[1])
    expect(student.page.locator(".te-node .te-inset")).to_have_count(3)


def test_the_exported_page_offers_every_style(diagram_of):
    page = diagram_of("loan", criterion="id3")
    menu, root = page.get_by_role("combobox", name="What a node shows"), page.locator(".te-node").first
    menu.select_option("figures")
    expect(root.locator(".te-inset span")).to_have_text(["samples", "15", "entropy", "0.971", "no", "6", "yes", "9"])
    assert_in_view_and_apart(page, ".te-edge, .te-title, .te-inset")
    menu.select_option("distribution")
    expect(root.locator(".te-inset span")).to_have_text(["no", "yes"])


def test_fit_keeps_the_selection_and_a_fold_button_its_focus(diagram_of):
    page = diagram_of("german_credit")
    for _ in range(3):
        node = page.locator(".te-node:has(.te-closed)").first.get_attribute("data-node")
        fold = page.locator(f".te-node[data-node='{node}'] .te-fold")
        fold.press("Enter")
        expect(fold).to_have_accessible_name("Fold this branch")
        expect(fold).to_be_focused()
    page.get_by_role("button", name="Fit", exact=True).click()
    expect(fold).to_have_accessible_name("Unfold this branch")
    expect(page.locator(".te-node.te-selected")).to_have_attribute("data-node", node)
    assert_in_view_and_apart(page, ".te-selected > .te-card")


def test_fit_and_unfold_show_only_when_they_would_do_something(diagram_of):
    page = diagram_of("play_tennis", criterion="id3")
    tools = page.locator(".te-tools").get_by_role("button")
    expect(tools).to_have_text(["−", "+"])
    page.locator(".te-node[data-node='1'] .te-fold").press("Enter")
    expect(tools).to_have_text(["Fit", "Unfold", "−", "+"])
    tools.first.press("Enter")
    expect(tools).to_have_text(["−", "+"])
    expect(page.locator(".te-pane")).to_be_focused()


def test_a_finger_scrolls_the_page_until_the_diagram_outgrows_its_pane(diagram_of):
    page = diagram_of("watermelon", criterion="id3")
    expect(page.locator(".te-diagram")).to_have_css("touch-action", "pan-y")
    for _ in range(3):
        page.get_by_role("button", name="+", exact=True).click()
    expect(page.locator(".te-diagram")).to_have_css("touch-action", "none")


def test_a_chinese_list_breaks_after_its_commas(browser):
    page = browser.new_page()
    page.add_script_tag(content=asset("boxes.js"))
    lines = page.evaluate("wrapped('青绿、乌黑、浅白、深红 或 金黄', 7, (text) => text.length).lines")
    page.close()
    assert lines == ["青绿、乌黑、", "浅白、深红 或 ", "金黄"]
