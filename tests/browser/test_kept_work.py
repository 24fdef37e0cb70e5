"""A reload, a dropped connection, Back and an abandoned upload lose nothing."""

from playwright.sync_api import expect

from tests.browser.driver import App, serve

XOR = "a,b,y\n0,0,no\n0,1,yes\n1,0,yes\n1,1,no\n"


def table_shown(app):
    return app.sidebar.get_by_role("combobox").first


def patched_app(folder, code):
    (script := folder / "app.py").write_text(f"from explorer.ui.page import main\n{code}\nmain()\n")
    return script


def test_a_reload_brings_back_an_upload_and_its_hand_made_tree_in_that_browser_alone(visit):
    app = visit("?tab=learn&learn=by-hand&sample=loan")
    app.upload("mine.csv", XOR)
    app.choose("Column to split on", "b")
    app.press("Split")
    app.page.reload()
    app.settle()
    expect(table_shown(app)).to_have_value("mine.csv")
    expect(app.sidebar).to_contain_text("made by hand")
    expect(app.page.get_by_role("button", name="Undo")).to_be_enabled()

    stranger = visit("?" + app.page.url.partition("?")[2])
    expect(table_shown(stranger)).to_have_value("Penguins")
    expect(stranger.page.get_by_text("is not here")).to_be_visible()


def test_back_and_forward_step_through_tables_and_tabs_and_alpha_adds_no_history(app):
    page, entries = app.page, app.page.evaluate("history.length")
    for start, end in ((0.5, 0.9), (0.9, 0.1)):
        app.drag_alpha(start, end)
    pruned = page.url
    assert page.evaluate("history.length") == entries
    app.upload("mine.csv", XOR)
    app.open_tab("Data")
    for move, table, tab in [
        (page.go_back, "mine.csv", "Explore"),
        (page.go_back, "Penguins", "Explore"),
        (page.go_forward, "mine.csv", "Explore"),
        (page.go_forward, "mine.csv", "Data"),
    ]:
        move()
        app.settle()
        expect(table_shown(app)).to_have_value(table)
        expect(page.get_by_role("tab", name=tab, exact=True)).to_have_attribute("aria-selected", "true")
        assert table != "Penguins" or page.url == pruned


def test_work_comes_back_after_the_server_has_closed_a_dropped_connections_session(browser, tmp_path):
    shorter = (
        "from explorer.ui import kept_work, session_cleanup\n"
        "session_cleanup.INTERVAL, session_cleanup.GRACE, kept_work.WHOLE_FOR = 0.2, 0.4, 0.3"
    )
    with serve(patched_app(tmp_path, shorter)) as (url, _):
        app, sockets, is_down = App(browser, url), [], []

        def connect(socket):
            sockets.append((socket, None if is_down else socket.connect_to_server()))
            if is_down:
                socket.close()

        app.page.route_web_socket("**/stream", connect)
        app.page.reload()
        app.settle()
        app.upload("mine.csv", XOR)
        is_down.append(True)
        for end in sockets[-1]:
            end.close()
        app.page.wait_for_timeout(3000)
        is_down.clear()
        expect(app.page.locator("[data-test-connection-state=CONNECTED]")).to_have_count(1, timeout=60_000)
        app.open_tab("Data")
        expect(table_shown(app)).to_have_value("mine.csv")
        app.page.context.close()


def test_a_slow_file_that_was_abandoned_does_not_replace_the_next_one(browser, tmp_path):
    slow = f"""
import pathlib, time
from explorer.data.table import parse_table
from explorer.ui import loading
def parse(raw, reading):
    if raw.startswith(b"slow"):
        pathlib.Path({str(tmp_path / "begun")!r}).touch()
        while not pathlib.Path({str(tmp_path / "go")!r}).exists():
            time.sleep(0.05)
    return parse_table(raw, reading)
loading.parse_table = parse
"""
    with serve(patched_app(tmp_path, slow)) as (url, _):
        app = App(browser, url)
        file = {"name": "slow.csv", "mimeType": "text/csv", "buffer": f"slow{XOR}".encode()}
        app.sidebar.locator("input[type=file]").set_input_files(file)
        while not (tmp_path / "begun").exists():
            app.page.wait_for_timeout(50)
        app.upload("quick.csv", XOR)
        (tmp_path / "go").touch()
        app.page.wait_for_timeout(1500)
        app.open_tab("Data")
        expect(table_shown(app)).to_have_value("quick.csv")
        app.page.context.close()
