"""The optimal tree's screens, and stopping a long search."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.driver import serve
from tests.browser.test_kept_work import patched_app

STOP = "Stop, and keep the best so far"
# While the file exists, a search that has found its tree goes on until it is stopped. No load can then end it early.
HELD = """
import pathlib, time
from explorer.builder.growth.optimal import grow
from explorer.interruption import Enough, checkpoint
from explorer.ui import search_thread
def held(*arguments, complete=vars(grow).setdefault("unheld", grow._complete)):
    is_complete = complete(*arguments)
    try:
        while is_complete and arguments[1].depth == 3 and pathlib.Path({file!r}).exists():
            checkpoint()
            time.sleep(0.01)
    except Enough:
        return False
    return is_complete
grow._complete, search_thread.GRACE = held, 120
"""


@pytest.fixture(scope="module")
def hold(tmp_path_factory):
    return tmp_path_factory.mktemp("search") / "hold"


@pytest.fixture(scope="module")
def server(hold):
    with serve(patched_app(hold.parent, HELD.format(file=str(hold)))) as (url, _):
        yield url


def bar(app):
    return app.page.get_by_test_id("stProgress")


def stop(app):
    app.page.get_by_role("button", name=STOP).click()
    expect(app.scores).to_contain_text("not proved optimal", timeout=60_000)
    app.settle()


def test_it_solves_xor_says_why_and_stands_beside_the_greedy_tree(visit):
    app = visit("?sample=xor_decoy&holdout=0&prune=none")
    app.choose("Criterion", "Optimal")
    expect(app.scores).to_contain_text("100% of 200 training rows")
    expect(app.scores).to_contain_text("proved optimal at depth 2")
    expect(app.panel).to_contain_text("where the best tree found under outside leaves 52 errors")
    app.drag_alpha(0, 1)
    expect(app.scores).to_contain_text("pruned, so not the optimal tree")
    app.open_tab("Learn")
    app.open_tab("Compare")
    expect(app.page.locator(".optimal-against-greedy tbody tr")).to_have_text(
        [re.compile("Optimal.*100%"), re.compile("Greedy.*74.0%")]
    )


def test_a_search_of_hours_is_stopped_with_a_tree_that_beats_the_greedy_one_and_outlasts_a_reload(visit):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(8000, 40)).round(3)).add_prefix("x")
    table["class"] = np.where(table.x0 * table.x1 + rng.normal(size=len(table)) > 0, "yes", "no")
    app = visit("?sample=iris&criterion=optimal")
    app.upload("noise.csv", table.to_csv(index=False))
    app.sidebar.get_by_text("Depth 3").click()
    is_ahead = """() => {
        const text = document.querySelector("[data-testid=stProgress]")?.innerText.replaceAll(",", "") ?? "";
        const found = /depth 3[^]*so far: (\\d+). The greedy tree makes (\\d+)/.exec(text);
        return found && Number(found[1]) < Number(found[2]);
    }"""
    app.page.wait_for_function(is_ahead, timeout=120_000)
    stop(app)
    expect(app.panel).to_contain_text("less than the greedy choice")
    headline = app.page.locator(".te-headline").text_content()
    app.page.reload()
    app.settle()
    expect(app.page.locator(".te-headline")).to_have_text(headline)


def test_a_stopped_tree_is_its_visitors_alone_and_searching_on_proves_it(visit, hold):
    hold.touch()
    app = visit("?sample=iris&criterion=optimal")
    app.sidebar.get_by_text("Depth 3").click()
    expect(bar(app)).to_contain_text("Fewest errors so far")
    app.page.reload()
    expect(bar(app)).to_contain_text("Searching for the best tree of depth 3", timeout=60_000)
    stop(app)

    link = app.page.url
    stranger = visit()
    stranger.page.goto(link)
    expect(bar(stranger)).to_contain_text("Fewest errors so far", timeout=60_000)
    stop(stranger)

    app.page.get_by_role("button", name="Search on").first.click()
    expect(bar(app)).to_contain_text("Searching")
    hold.unlink()
    expect(app.scores).to_contain_text("proved optimal at depth 3")
    expect(app.page.get_by_role("button", name="Search on")).to_have_count(0)


def test_stop_gives_up_the_search_that_was_to_finish_a_hand_made_tree(visit, hold):
    app = visit("?sample=loan&criterion=optimal&max_depth=3&tab=learn&learn=by-hand")
    hold.touch()
    try:
        app.page.get_by_role("button", name="Let the search finish").click()
        expect(bar(app)).to_be_visible()
        app.press("Stop")
    finally:
        hold.unlink()
    expect(app.page.get_by_role("button", name="Stop")).to_have_count(0)
    expect(app.page.get_by_role("button", name="Undo")).to_be_disabled()
