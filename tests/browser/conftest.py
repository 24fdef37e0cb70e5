"""The real app in real Chromium. Without one these tests skip, except in CI, where they must run."""

import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import App, chromium_path, launch, serve


@pytest.fixture(scope="module")  # while Playwright is open, no other test can start an event loop
def browser():
    if not chromium_path():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No Chromium found: put it on PATH, or set CHROMIUM to its program")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def server(browser):
    with serve() as (url, _):
        yield url


@pytest.fixture
def visit(browser, server):
    """Opens the app as a new visitor. No page may log an error or reach outside this computer."""
    apps = []

    def visit(query="", **options):
        apps.append(App(browser, server + query, **options))
        return apps[-1]

    yield visit
    for app in apps:
        app.page.context.close()
    assert [problem for app in apps for problem in app.problems] == []


@pytest.fixture
def app(visit):
    return visit()
