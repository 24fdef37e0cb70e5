"""Long work shows that it is going on, queues behind others', and ends when nobody waits for it."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import App, serve
from tests.browser.test_kept_work import XOR, patched_app, table_shown

ENDLESS = """
import pathlib, time
from explorer.data.table import parse_table
from explorer.interruption import checkpoint
from explorer.pipeline import cost
from explorer.ui import loading, turns, workspace
def endless(*_):
    try:
        with turns.reserved(turns.LIGHT_BYTES + 1):
            while True:
                checkpoint()
                time.sleep(0.01)
    finally:
        pathlib.Path({folder!r}, "stopped").touch()
loading.parse_table = lambda raw, reading: endless() if raw.startswith(b"slow") else parse_table(raw, reading)
workspace.validate, cost.QUICK, turns.TURNS = endless, 0, 1
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("endless")


@pytest.fixture(scope="module")
def server(folder):
    with serve(patched_app(folder, ENDLESS.format(folder=str(folder)))) as (url, _):
        yield url


def upload_slow_file(app):
    file = {"name": "slow.csv", "mimeType": "text/csv", "buffer": f"slow{XOR}".encode()}
    app.sidebar.locator("input[type=file]").set_input_files(file)


def bar(app):
    return app.page.get_by_test_id("stProgress")


def test_a_second_large_job_queues_until_the_firsts_visitor_leaves(browser, server, visit):
    first, second = App(browser, server), visit()
    upload_slow_file(first)
    expect(bar(first)).to_contain_text("Reading the file")
    upload_slow_file(second)
    expect(bar(second)).to_contain_text("number 1 in the queue")
    assert table_shown(visit("?sample=iris")).input_value().startswith("Iris")
    first.page.context.close()
    expect(bar(second)).to_contain_text("Reading the file")


@pytest.mark.parametrize(
    ("screen", "button"),
    [("tab=evaluate", "Cross-validate"), ("detail=pruning", "Cross-validate"), ("view=rules", "find the best")],
)
def test_cross_validation_can_be_stopped(screen, button, visit, folder):
    app = visit(f"?sample=iris&{screen}")
    app.page.get_by_role("button", name=button, exact=True).click()
    expect(bar(app)).to_contain_text("Cross-validating")
    (folder / "stopped").unlink(missing_ok=True)
    app.press("Stop")
    expect(app.page.get_by_role("button", name=button, exact=True)).to_be_visible()
    expect(bar(app)).to_have_count(0)
    assert (folder / "stopped").exists()


def test_a_click_in_the_inspector_stops_the_work_of_its_panel(visit, folder):
    app = visit("?sample=iris&detail=pruning")
    app.page.get_by_role("button", name="Cross-validate").click()
    expect(bar(app)).to_contain_text("Cross-validating")
    (folder / "stopped").unlink(missing_ok=True)
    app.open_tab("Arithmetic")
    expect(app.page.locator(".arithmetic")).to_be_visible()
    expect(bar(app)).to_have_count(0)
    assert (folder / "stopped").exists()
