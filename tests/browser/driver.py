"""Starting the app and working it as a person would. Browser tests and benchmarks share this."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[2]
QUIET = [f"--disable-{name}" for name in ("background-networking", "component-update", "sync", "quic", "gpu")]
IDLE = "[data-testid=stApp][data-test-script-state=notRunning]"
# An unfolding section moves its controls between press and release, and its scrolling closes an open list.
SECTIONS_ARE_STILL = "() => !document.getAnimations().some((motion) => motion.effect.target.matches('details'))"

expect.set_options(timeout=20_000)


def chromium_path():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)


@contextmanager
def serve(script="app.py", root=ROOT):
    """Yields the address and the process of an app on a free loopback port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", script, f"--server.port={port}", "--server.headless=true"]
    process = subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL)
    try:
        for _ in range(600):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/", process
    finally:
        process.kill()
        process.wait()


class App:
    def __init__(self, browser, url, size=(1366, 768), theme="light", locale="en-US"):
        self.problems = []
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, color_scheme=theme, locale=locale)
        self.page = page = context.new_page()
        page.on("pageerror", lambda error: self.problems.append(f"{error.message} {error.stack}"))
        page.on("request", self._watch)
        page.goto(url)
        page.locator(".te-viewer, [role=tab]").first.wait_for(timeout=60_000)
        self.sidebar = page.get_by_test_id("stSidebar")
        self.inspector = page.locator(".te-inspector")
        self.panel = page.locator(".st-key-panels")  # the lower part of the inspector
        self.scores = page.locator(".te-scores")
        self.settle()

    def _watch(self, request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")):
            self.problems.append(f"request to {request.url}")

    def settle(self):
        """Wait until the server has been idle for a moment and the page is drawn, and check that neither failed."""
        quiet, deadline = 0, time.monotonic() + 120
        while quiet < 4:
            assert time.monotonic() < deadline, "the app never came to rest"
            self.page.wait_for_timeout(70)
            quiet = quiet + 1 if self.page.locator(IDLE).count() else 0
        if self.page.get_by_role("tab", name="Explore", exact=True, selected=True).count():
            self.page.locator(".te-viewer").first.wait_for()  # its script may load after the server is idle
        expect(
            self.page.locator("[data-testid=stSkeleton]:visible, .te-viewer:not([data-drawn]):visible")
        ).to_have_count(0)
        self.page.wait_for_function(SECTIONS_ARE_STILL)
        assert self.page.get_by_test_id("stException").count() == 0

    def open_list(self, box):
        box.scroll_into_view_if_needed()  # and let the page hear of it, since scrolling closes an open list
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        box.click()

    def choose(self, label, option):
        """Pick from a select box."""
        box = self.page.get_by_test_id("stSelectbox").filter(has_text=label).first.get_by_role("combobox")
        self.open_list(box)
        box.fill(option)
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def upload(self, name, content, within=None):
        content = content.encode() if isinstance(content, str) else content
        field = (within or self.sidebar).locator("input[type=file]")
        field.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})
        self.page.wait_for_timeout(400)
        self.settle()

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()
        self.settle()

    def open_section(self, title):
        self.page.locator("summary").filter(has_text=title).click()
        self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()
        self.settle()

    def switch(self, label):
        self.page.locator("label").filter(has_text=label).first.click()
        self.settle()

    def use_all_rows_unpruned(self):
        self.open_section("Pruning")
        self.switch("All rows, unpruned")

    def click_tile(self, text):
        """Click the treemap where a tile with this label begins: on its header, if it has tiles inside."""
        box = self.page.locator(".te-tile").filter(has_text=text).first.bounding_box()
        self.page.mouse.move(box["x"] + 12, box["y"] + 10)
        self.page.mouse.click(box["x"] + 14, box["y"] + 11)
        self.settle()

    def click_point(self, x, y):
        """Click a chart's point. Plotly reports only the point that it has found the pointer to rest on."""
        self.page.mouse.move(x, y)
        expect(self.page.locator(".hoverlayer > *").first).to_be_attached()
        self.page.mouse.down()  # `click` would move first, and Plotly would look again while the button is down
        self.page.mouse.up()

    def drag_alpha(self, start, end, release=True):
        """Drag the slider between two shares of its length."""
        box = self.page.get_by_role("slider", name="alpha").bounding_box()
        x, y = (lambda share: box["x"] + 2 + share * (box["width"] - 4)), box["y"] + box["height"] / 2
        self.page.mouse.move(x(start), y)
        self.page.mouse.down()
        self.page.mouse.move(x(end), y, steps=8)
        if release:
            self.page.mouse.up()
            self.settle()
