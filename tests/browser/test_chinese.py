"""The app as a visitor with a Chinese browser meets it."""

import re
from urllib.parse import parse_qs, urlparse

import pytest
from playwright.sync_api import expect

from explorer.text.screens import EvaluatePanel, ExplorePanel, LearnPanel, PredictPanel, Tab, View
from tests.text.tables import orchard

# All that is shown or read out, but for code, icons' names and the cells of the grids, which are the user's.
READ = """() => {
    const skipped = "script, style, noscript, code, pre, canvas, .katex, [role=log], [translate=no], [role=img] *";
    const texts = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = walker.nextNode()); ) if (!text.parentElement.closest(skipped)) texts.push(text.data);
    for (const element of document.body.querySelectorAll(":not([translate=no])"))
        for (const name of ["title", "aria-label", "aria-valuetext", "placeholder", "alt"])
            texts.push(element.getAttribute(name) ?? "");
    return texts;
}"""
# Names, formats, and what must be typed as it is.
NOT_ENGLISH = re.compile(
    r"\b([A-Z][A-Z0-9]+|Tree Explorer|English|scikit-learn|ccp_alpha|Python|Excel|Moodle|Graphviz|Weka|log"
    r"|Enter|Esc|Ctrl|NaN|NaT|None|null|Gain|Ent|Gini)\b|[kKM]B\b",
    re.ASCII,
)
NEVER_SHOWN = {"add icon", "Download as CSV"}  # Streamlit's
SCREENS = [
    *(f"view={view}" for view in View),
    *(f"detail={panel}" for panel in ExplorePanel),
    f"tab={Tab.DATA}",
    *(f"tab={Tab.EVALUATE}&evaluate={panel}" for panel in EvaluatePanel),
    *(f"tab={Tab.PREDICT}&predict={panel}" for panel in PredictPanel),
    *(f"tab={Tab.LEARN}&learn={panel}" for panel in LearnPanel),
    f"tab={Tab.EXPORT}",
    "present=1",
]


def english_on(app):
    app.page.wait_for_timeout(200)
    texts = (NOT_ENGLISH.sub("", text) for text in app.page.evaluate(READ) if text not in NEVER_SHOWN)
    return sorted({text.strip() for text in texts if re.search("[A-Za-z]{2}", text)})


def link_of(app):
    return {name: values[-1] for name, values in parse_qs(urlparse(app.page.url).query).items()}


def switch(app, old, new):
    app.page.get_by_role("button", name=old).click()
    app.page.get_by_role("menuitem", name=new).click()
    expect(app.page.get_by_role("button", name=new)).to_be_visible()
    app.settle()


@pytest.mark.parametrize("screen", SCREENS)
def test_no_screen_has_any_english(screen, visit):
    assert english_on(visit(f"?sample=watermelon_numeric&holdout=0.3&{screen}", locale="zh-CN")) == []


@pytest.mark.parametrize("target", ["品质", "价格"])
def test_no_tab_has_any_english_for_an_upload(target, visit):
    app = visit(locale="zh-CN")
    app.upload("果园", orchard(target))
    left = {}
    for name in ("数据", "评估", "预测", "学习", "导出", "探索"):
        app.open_tab(name)
        left[name] = english_on(app)
    assert left == {name: [] for name in left}


def test_a_chinese_browser_starts_on_the_watermelon_in_chinese(visit):
    app = visit(locale="zh-CN")
    assert {"sample": "watermelon", "language": "zh"}.items() <= link_of(app).items()
    expect(app.page.locator("html")).to_have_attribute("lang", "zh")
    expect(app.page.locator(".te-tile").filter(has_text="纹理 = 清晰").first).to_be_visible()


def test_a_browser_in_a_language_that_we_lack_gets_english(visit):
    link = link_of(visit(locale="de-DE"))
    assert (link["sample"], link.get("language")) == ("penguins", None)


def test_the_switch_changes_the_words_and_nothing_else(visit):
    app = visit("?sample=watermelon&criterion=gain-ratio&holdout=0.3&prune=pre&node=0", locale="zh-CN")
    before = link_of(app)
    switch(app, "中文", "English")
    expect(app.sidebar.get_by_role("combobox", name="Criterion")).to_have_value("Gain ratio")
    expect(app.sidebar.get_by_text("Upload", exact=True)).to_be_visible()
    app.open_tab("Evaluate")
    assert link_of(app) == before | {"language": "en", "tab": "evaluate"}

    app.page.reload()
    expect(app.page.get_by_role("tab", name="Evaluate", selected=True)).to_be_visible()
    switch(app, "English", "中文")
    app.open_tab("探索")
    assert (link_of(app), english_on(app)) == (before, [])


def test_streamlits_own_words_are_chinese_and_the_users_are_left_alone(visit):
    app = visit(locale="zh-CN")
    app.upload("Upload", "Open,Close\n1,Print\n2,Print\n3,Search\n4,Search\n")
    expect(app.sidebar.get_by_test_id("stFileChipName")).to_have_text("Upload")
    box = app.sidebar.get_by_role("combobox", name="目标列")
    app.open_list(box)
    expect(app.page.get_by_role("option")).to_have_text(["Open", "Close"])
    box.fill("没有这一列")
    expect(app.page.get_by_role("option")).to_have_text("没有匹配项")
    app.page.keyboard.press("Escape")
    app.page.get_by_role("button", name="主菜单").click()
    expect(app.page.get_by_test_id("stMainMenuList")).to_contain_text("深色")


@pytest.mark.parametrize("width", [360, 800, 900, 1024, 1210])
def test_the_switch_leaves_the_tabs_and_the_menus_clear(width, visit):
    page = visit("?sample=watermelon", size=(width, 700)).page
    corner, last_tab = (
        page.locator(".st-key-corner").bounding_box(),
        page.get_by_role("tab", name="Export").bounding_box(),
    )
    assert corner["x"] >= last_tab["x"] + last_tab["width"] or corner["y"] + corner["height"] <= last_tab["y"]
    assert corner["x"] > 50  # the sidebar's button
    expect(page.get_by_role("button", name="English")).to_be_visible()
