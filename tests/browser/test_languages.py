"""What only a browser shows, in a made-up language: the viewer, dialogs and downloads."""

import pytest
from playwright.sync_api import expect

from explorer import fit_file
from explorer.text.language import in_language
from tests.browser.driver import App, serve
from tests.text.made_up import english_in, is_translated, translated
from tests.text.tables import orchard

READ = """(top) => [top.innerText, ...[...top.querySelectorAll("*")].flatMap((element) =>
    ["title", "aria-label", "aria-valuetext", "placeholder"].map((name) => element.getAttribute(name) ?? ""))
].join(" ")"""


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("target", ["品质", "价格"])
def test_the_viewer_has_no_english(target, browser, made_up, tmp_path):
    (table := tmp_path / "果园").write_text(orchard(target), encoding="utf-8")
    with in_language(made_up):
        (file := tmp_path / "tree.html").write_text(fit_file(table, holdout=0.25).export("html"), encoding="utf-8")
    page = browser.new_page()
    page.goto(file.as_uri())
    page.locator(".te-viewer[data-drawn]").wait_for()
    for view in ("Diagram", "Rules", "Treemap"):
        page.get_by_text(translated(view), exact=True).click()
        assert english_in(page.locator("body").evaluate(READ)) == [], view
    assert page.locator("html").get_attribute("lang") == made_up
    page.close()


def test_a_dialog_and_a_download_keep_the_visitors_language(browser, catalogues, made_up, tmp_path):
    (script := tmp_path / "app.py").write_text(
        "import pathlib\nfrom explorer.text import language\nfrom explorer.ui.page import main\n"
        f"language.CATALOGUES = pathlib.Path({str(catalogues)!r})\nmain()\n"
    )
    with serve(script) as (url, _):
        app = App(browser, f"{url}?sample=watermelon&detail=rows&language={made_up}")
        with app.page.expect_download() as download:
            app.page.get_by_role("button", name=translated("Download these rows")).click()
        assert is_translated(download.value.path().read_text(encoding="utf-8"))
        app.page.get_by_role("button", name=translated("Paste a table")).click()
        expect(app.page.get_by_role("dialog")).to_contain_text(translated("Grow its tree"))
        app.page.context.close()
