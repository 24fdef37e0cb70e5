"""The main screens as axe-core finds them, and by keyboard alone."""

import io

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.render.trees import export, sample

OTHER_TABS = ("Data", "Evaluate", "Predict", "Learn", "Export")
VIEWS = ("Diagram", "Rules", "Treemap")
# By rule, the markup that may break it.
EXCUSED = {
    # Streamlit gives its uploader role="presentation", and also a label and a tabindex.
    "presentation-role-conflict": 'data-testid="stFileUploaderDropzone"',
}
MOST_STOPS = 80  # of the Tab key on one screen
FOCUSED = """() => {
  let element = document.activeElement;
  while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element === document.body ? null : element;
}"""


def violations(page):
    return [
        (rule["id"], node["html"][:200])
        for rule in Axe().run(page).response["violations"]
        for node in rule["nodes"]
        if rule["id"] not in EXCUSED or EXCUSED[rule["id"]] not in node["html"]
    ]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_of_ours_in_the_app(visit, theme):
    app, found = visit(theme=theme), {}
    for view in VIEWS:
        app.press(view)
        found[view] = violations(app.page)
    for tab in ("Arithmetic", "Rows", "Pruning", *OTHER_TABS):
        app.open_tab(tab)
        found[tab] = violations(app.page)
    app.open_tab("Explore")
    app.switch("Present")
    found["Present"] = violations(app.page)
    assert {screen: faults for screen, faults in found.items() if faults} == {}


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_in_the_exported_page(browser, theme):
    with browser.new_context(offline=True, color_scheme=theme) as context:
        page = context.new_page()
        page.set_content(export(sample("penguins"), "html"))
        for view in VIEWS:
            page.get_by_role("button", name=view, exact=True).click()
            expect(page.get_by_role("button", name=view, exact=True)).to_have_attribute("aria-pressed", "true")
            assert violations(page) == [], view


def shows_its_focus(page, element):
    """Whether some dozens of pixels in and around the element change clearly when it loses the focus."""
    box = element.evaluate("element => element.getBoundingClientRect().toJSON()")
    around = {"x": box["x"] - 8, "y": box["y"] - 8, "width": box["width"] + 16, "height": box["height"] + 16}

    def pixels():
        shot = page.screenshot(clip=around, animations="disabled")
        return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"), dtype=int)

    focused = pixels()
    element.evaluate("element => element.blur()")
    changed = np.abs(pixels() - focused).max(axis=2) > 90
    element.focus()
    return changed.sum() >= 30


def test_the_tab_key_crosses_every_tab_and_always_shows_where_it_is(app):
    page, unseen = app.page, []
    for tab in ("Explore", *OTHER_TABS):
        if tab != "Explore":  # the first crossing starts at the top of the page, and takes in the sidebar
            app.open_tab(tab)
            page.mouse.move(0, 0)
        for _ in range(MOST_STOPS):
            page.keyboard.press("Tab")
            if not (element := page.evaluate_handle(FOCUSED).as_element()):
                break
            if not shows_its_focus(page, element):
                unseen.append((tab, element.evaluate("element => element.outerHTML.slice(0, 200)")))
        else:
            pytest.fail(f"The focus is trapped in {tab}")
    assert not unseen, unseen


def tab_to(app, target, key="Tab"):
    for _ in range(MOST_STOPS):
        app.page.keyboard.press(key)
        if target.evaluate("element => element.matches(':focus')"):
            return
    pytest.fail(f"{key} never reaches {target}")


def press(app, *keys):
    for key in keys:
        app.page.keyboard.press(key)
        app.settle()


def test_from_a_sample_to_a_download_by_keyboard_alone(app):
    page, pane = app.page, app.page.locator(".te-pane")
    for label, option in (("Table", "Play tennis"), ("Criterion", "ID3")):
        tab_to(app, page.get_by_role("combobox", name=label))
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(option)
        expect(page.get_by_role("option", name=option, exact=True)).to_be_visible()
        press(app, "Enter")
    expect(app.scores).to_contain_text("5 leaves")

    slider = page.get_by_role("slider", name="alpha")
    tab_to(app, slider)
    press(app, "ArrowRight")
    expect(app.scores).to_contain_text("1 leaf")
    press(app, "Shift+Tab", "Enter")  # "more leaves", which then has no more to give
    expect(app.scores).to_contain_text("5 leaves")
    expect(slider).to_be_focused()

    tab_to(app, pane)
    press(app, "ArrowDown")
    expect(app.inspector).to_contain_text("outlook is sunny")
    press(app, "Shift+Tab", "Enter")  # "Zoom in", likewise
    expect(page.locator(".te-tile", has_text="overcast")).to_have_count(0)
    expect(pane).to_be_focused()
    press(app, "Escape", "Tab", "Enter")  # the legend's first class
    expect(page.locator(".te-rate-key")).to_be_visible()
    expect(pane).to_be_focused()
    press(app, "Tab", "Enter")  # which the cross clears
    expect(page.locator(".te-rate-key")).to_have_count(0)

    tab_to(app, page.get_by_role("tab", name="Why this split?"))
    press(app, "ArrowRight", "Enter")
    expect(app.panel.locator(".arithmetic")).to_contain_text("= 0.971")

    tab_to(app, page.get_by_role("tab", name="Explore", exact=True), "Shift+Tab")
    press(app, "ArrowLeft", "Enter")  # round to the last
    expect(page.get_by_role("tab", name="Export")).to_have_attribute("aria-selected", "true")
    tab_to(app, page.get_by_role("button", name="Download .svg"))
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert "outlook" in download.value.path().read_text(encoding="utf-8")
