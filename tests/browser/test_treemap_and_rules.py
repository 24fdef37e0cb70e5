"""The treemap's dots and the list of rules, on the exported page, which needs no server."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from explorer.render.colours import PALETTE
from tests.render.trees import as_csv, export, fitted, sample

# Notes each dot of the last drawing: its colour, its share of a whole dot, and its box in the window.
WATCH_DOTS = """
const pen = CanvasRenderingContext2D.prototype, { arc, scale } = pen;
pen.scale = function (...given) { window.dots = []; scale.apply(this, given); };
pen.arc = function (x, y, r, from, to) {
  const { left, top } = this.canvas.getBoundingClientRect();
  dots.push({ colour: this.fillStyle, share: to / (2 * Math.PI), x: left + x, y: top + y, r });
  arc.call(this, x, y, r, from, to);
};
"""
DOTS_UNDER_LABELS = """[...document.querySelectorAll(".te-text")].map((text) => text.getBoundingClientRect()).flatMap(
  (box) => dots.filter(({ x, y, r }) => x + r > box.left && x - r < box.right && y + r > box.top && y - r < box.bottom)
)"""


@pytest.fixture
def show(browser, tmp_path):
    with browser.new_context(offline=True, viewport={"width": 1366, "height": 768}) as context:
        context.add_init_script(WATCH_DOTS)

        def show(result, order="tree"):
            html = export(result, "html").replace('"order":"tree"', f'"order":"{order}"')
            (tmp_path / "tree.html").write_text(html, encoding="utf-8")
            page = context.new_page()
            page.goto((tmp_path / "tree.html").as_uri())
            page.locator(".te-viewer[data-drawn]").wait_for()
            return page

        yield show


def dots_by_colour(page):
    assert page.evaluate(DOTS_UNDER_LABELS) == []
    dots = page.evaluate("dots")
    assert len({dot["r"] for dot in dots}) == 1
    totals = Counter()
    for dot in dots:
        totals[dot["colour"]] += dot["share"]
    return totals


def open_rules(page):
    page.locator(".te-switches").get_by_text("Rules").click()
    return page.locator(".te-rule")


def test_a_dot_is_a_row_in_its_class_colour_or_shade(show):
    assert dots_by_colour(show(sample("german_credit", max_depth=1))) == {PALETTE[0]: 300, PALETTE[1]: 700}
    shades = dots_by_colour(show(sample("diabetes_progression", max_depth=2)))
    assert shades.total() == 442
    assert len(shades) > 5


def test_on_a_large_table_a_dot_is_many_rows_and_a_rare_class_still_shows(show):
    rows = [(0, "a")] * 30_000 + [(0, "c")] + [(1, "b")] * 20_000
    page = show(fitted(as_csv(["x", "y"], rows)))
    dots = dots_by_colour(page)
    rate = 30_000 / dots[PALETTE[0]]
    assert (dots[PALETTE[1]], dots[PALETTE[2]]) == (20_000 / rate, 0.5)
    expect(page.locator(".te-legend")).to_contain_text(f"one dot is {rate:.0f} training rows")


def test_rules_are_chosen_by_keyboard_and_an_unknown_order_is_the_trees(show):
    page = show(sample("loan", criterion="id3"), order="class:gone")
    rules = open_rules(page)
    expect(page.get_by_label("Order of the rules")).to_have_value("tree")
    page.locator(".te-pane").focus()
    for key in ("Tab", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(rules.nth(1)).to_have_attribute("aria-selected", "true")
    expect(rules.nth(1)).to_be_focused()


def test_a_sorted_list_keeps_the_selection_in_view_when_a_folded_rule_opens(show):
    rows = [(x, "ab"[x * x * x % 1009 % 2]) for x in range(1000)]
    page = show(fitted(as_csv(["x", "y"], rows)), order="rows")
    folded = open_rules(page).filter(has_text="more rules inside").last
    expect(page.get_by_label("Order of the rules")).to_have_value("rows")
    condition = folded.locator(".te-clause").inner_text()
    folded.click()
    expect(page.locator(".te-rules .te-selected")).to_contain_text(condition)
    expect(page.locator(".te-below").first).to_be_in_viewport()


def test_a_selected_rule_lists_every_category(show):
    rows = [(f"v{code}x", "ab"[code % 2]) for code in range(60)]
    rule = open_rules(show(fitted(as_csv(["x", "y"], rows * 3), categorical=["x"], include=["x"]))).first
    expect(rule).to_contain_text("others")
    rule.click()
    expect(rule).not_to_contain_text("others")
    assert rule.inner_text().count("v") == 30
