"""The optimal tree in the app."""

import html
import threading
from dataclasses import replace

import pytest

from explorer.builder.growth.optimal import grow
from explorer.builder.growth.optimal.grow import training_errors
from explorer.builder.settings import Settings
from explorer.interruption import Enough, checkpoint
from explorer.pipeline import cost
from explorer.pipeline.persistence.saved_tree import save
from explorer.text.screens import ExplorePanel, LearnPanel, Tab
from explorer.tree.provenance import Proof
from explorer.ui import memory, search_thread, turns
from explorer.ui.cache import SHARED_CACHES
from explorer.ui.search_thread import SearchThread
from explorer.ui.turns import Run, reserved
from tests.render.trees import as_csv, sample
from tests.ui.screen import Screen
from tests.ui.test_learn_tab import Learn

PATIENCE = 60  # seconds; only a failing test waits this long
XOR = {"sample": "xor_decoy", "holdout": "0", "prune": "none"}


@pytest.fixture(autouse=True)
def searches(monkeypatch):
    """The settings of every search for a whole tree that the app begins."""
    begun = []
    SHARED_CACHES.clear()

    def counted(data, settings, **options):
        begun.append(settings)
        return grow.grow_optimal(data, settings, **options)

    monkeypatch.setattr(search_thread, "grow_optimal", counted)
    monkeypatch.setattr("explorer.builder.growth.methods.grow_optimal", counted)
    return begun


def proof(screen):
    viewer = screen.viewer
    return viewer["pruning"]["stops"][viewer["place"]["step"]]["scores"]["proof"]


def text(screen):
    return html.unescape(screen.text)


def test_on_xor_it_is_right_on_every_row_where_cart_has_74_percent_and_says_why():
    screen = Screen(**XOR, max_depth="2")
    assert screen.figures["accuracy on 200 training rows"] == "74.0%"
    screen.set("criterion", "optimal")
    assert (screen.figures["accuracy on 200 training rows"], proof(screen)) == ("100%", "proved optimal at depth 2")
    assert "upstairs_switch gains 0.000 now, less than the greedy choice, outside, with 0.115." in text(screen)
    assert "0 errors, where the best tree found under outside leaves 52 errors" in text(screen)


def test_choosing_it_drops_the_settings_that_it_cannot_follow_and_searches_once(searches):
    screen = Screen(sample="german_credit", max_depth="6", min_gain="0.01", prune="cv", cv_metric="auc")
    assert "time_limit" not in [each.key for each in screen.app.text_input]
    screen.set("criterion", "optimal")
    assert (screen.said("error"), proof(screen), len(searches)) == ("", "optimal among the splits tried", 1)
    assert "only among the divisions of" in screen.said("info")
    assert screen.set("time_limit", "50").set("criterion", "cart").state.job.recipe.settings.time_limit is None


def test_a_numeric_target_is_refused_with_the_way_out():
    screen = Screen().upload("sales.csv", as_csv(["shop", "sales"], [(f"s{n % 12}", n - 30.5) for n in range(96)]))
    assert "only predicts classes" in screen.set("criterion", "optimal").said("error")


def test_weights_costs_and_a_limit_on_leaves_are_named_in_what_is_said():
    screen = Screen(**XOR, criterion="optimal", max_leaves="3", max_depth="3", error_cost='[["on","off",3]]')
    assert proof(screen) == "proved optimal at depth 3 and 3 leaves"
    assert "errors that cost" in text(screen)
    assert "errors that weigh" in text(Screen(sample="titanic", criterion="optimal", balance="true"))


def test_the_search_finishes_a_hand_made_tree_of_which_no_proof_is_claimed():
    screen = Learn(LearnPanel.BY_HAND, **XOR, criterion="optimal").press("Let the search finish")
    assert "Yours 4 100% CART 4 74.0% Optimal 4 100%" in text(screen)
    assert "{proof}" not in screen.open(Tab.EXPLORE).viewer["pruning"]["asides"]
    assert "less than the greedy choice" in text(screen)


def test_pruning_repeats_no_search_and_ends_the_claim(searches):
    screen = Screen(sample="german_credit", criterion="optimal").set("prune", "pre")
    assert proof(screen) == "pruned, so not the optimal tree"
    screen.state.open(LearnPanel.WATCH_PRUNING)
    assert (screen.run().said("error"), len(searches)) == ("", 1)


def test_a_long_search_is_not_cross_validated_unasked(searches, monkeypatch):
    monkeypatch.setattr(cost, "QUICK", 0)
    screen = Screen(sample="iris", criterion="optimal", prune="cv", detail="pruning")
    assert "would repeat the search ten times" in screen.said("warning")
    assert "growing greedily" not in text(screen)
    assert len(searches) == 1


def test_a_tree_that_ran_out_of_time_says_so_and_searching_on_proves_the_best():
    screen = Learn(LearnPanel.WATCH, **XOR, criterion="optimal", time_limit="0").open(Tab.EXPLORE)
    assert proof(screen) == "not proved optimal"
    assert screen.figures["accuracy on 200 training rows"] == "74.0%"
    assert proof(Screen(**XOR, criterion="optimal")) == "proved optimal at depth 2"
    assert proof(screen.press("Search on")) == "proved optimal at depth 2"
    assert ("not proved" in screen.said("warning"), screen.state.job.recipe.settings.time_limit) == (False, None)


def test_searching_on_in_compare_also_serves_the_tree_on_screen():
    screen = Learn(LearnPanel.OPTIMAL, **XOR, criterion="optimal", time_limit="0")
    assert "Best so far" in text(screen)
    assert "makes 0 errors, and the greedy tree 52 errors" in text(screen.press("Search on"))
    assert proof(screen.open(Tab.EXPLORE)) == "proved optimal at depth 2"


def test_a_saved_tree_that_was_stopped_still_says_so():
    saved = save(sample("xor_decoy", criterion="optimal", time_limit=0).model)
    screen = Screen().upload("xor.tree.json", saved)
    assert proof(screen) == "not proved optimal"
    assert "not proved" in screen.said("warning")


def test_every_screen_works_with_it_and_none_searches_again(searches, monkeypatch):
    monkeypatch.setattr("explorer.ui.workspace.is_costly", lambda cost, n_trees: True)
    screen = Screen(sample="penguins", criterion="optimal")
    for place in (*Tab, *LearnPanel, *ExplorePanel):
        screen.state.open(place)
        assert (place, screen.run().said("error")) == (place, "")
    assert len(searches) == 1


def test_compare_shows_a_fit_to_noise():
    screen = Learn(LearnPanel.OPTIMAL, sample="german_credit")
    assert "it is behind, which is what a fit to noise looks like" in text(screen)


@pytest.mark.parametrize("panel", [LearnPanel.OPTIMAL, LearnPanel.SIDE_BY_SIDE])
def test_compare_starts_no_long_search_unasked(panel, searches, monkeypatch):
    monkeypatch.setattr("explorer.ui.tabs.learn.optimal_tree.is_costly", lambda cost: True)
    screen = Learn(LearnPanel.COMPARE, **XOR).open(panel)
    if panel is LearnPanel.SIDE_BY_SIDE:
        screen.set("right_tree", "optimal")
    assert searches == []
    said = text(screen.press("Search for the optimal tree"))
    assert ("makes 0 errors" if panel is LearnPanel.OPTIMAL else "for the errors in the end") in said


def test_by_hand_has_the_ceiling_for_as_many_leaves():
    screen = Learn(LearnPanel.BY_HAND, **XOR).split_on("upstairs_switch")
    assert "The ceiling for 2 leaves is 52 errors in training; yours makes 100 errors." in text(screen)
    screen.split_on("downstairs_switch").split_on("downstairs_switch")
    assert "You are at the ceiling: no tree of 4 leaves does better than 0 errors." in text(screen)


def test_by_hand_says_when_a_tree_is_beyond_the_search():
    screen = Learn(LearnPanel.BY_HAND, sample="penguins").press("Let CART finish")
    assert "No ceiling is known for your tree" in text(screen)


def test_the_room_guesses_the_split_that_the_tree_makes_and_not_the_greedy_one():
    screen = Learn(LearnPanel.WATCH, **XOR, criterion="optimal", split="1", ask="1").press("outside")
    assert "The room chose outside, but the search chose upstairs_switch." in text(screen)
    assert "upstairs_switch down | up 0.000 ★ chosen outside dark | bright 0.115 greedy" in text(screen)


class Endless:
    """Makes searches find their tree, and then go on until they are stopped or this is ended."""

    def __init__(self, monkeypatch):
        self.is_waiting, self.ended, complete = threading.Event(), threading.Event(), grow._complete

        def slow(*arguments):
            try:
                is_complete = complete(*arguments)
                while is_complete and not self.ended.wait(0.01):
                    self.is_waiting.set()
                    checkpoint()
            except Enough:
                return False
            return is_complete

        monkeypatch.setattr(grow, "_complete", slow)


@pytest.fixture
def endless(monkeypatch):
    yield (endless := Endless(monkeypatch))
    endless.ended.set()


def search(key="shared", is_small=True, earlier=None, **settings):
    return SearchThread(
        sample("xor_decoy").train_test.train.data, Settings("optimal", **settings), key, is_small, earlier
    )


def outcome(search):
    assert any(search.has_ended(0.1) for _ in range(10 * PATIENCE))
    return search.tree and (search.tree.provenance.proof, training_errors(search.tree))


def test_one_visitors_stop_neither_stops_nor_serves_another(endless):
    first = search()
    assert endless.is_waiting.wait(PATIENCE)
    second, third = search(), search()
    third.stop()
    assert outcome(third) == (Proof.STOPPED, 52)  # it had no search of its own, so it gets the greedy tree
    first.stop()
    assert outcome(first) == (Proof.STOPPED, 0)
    assert "shared" not in SHARED_CACHES.from_rows
    endless.ended.set()
    assert outcome(second) == (Proof.PROVED, 0)
    assert "shared" in SHARED_CACHES.from_rows


def test_searching_on_never_leaves_a_worse_tree():
    best = sample("xor_decoy", criterion="optimal").model.grown
    earlier = replace(best, provenance=replace(best.provenance, proof=Proof.STOPPED))
    assert outcome(search(None, earlier=earlier, time_limit=0)) == (Proof.STOPPED, 0)


def test_a_search_that_nobody_waits_for_ends(endless):
    left = search()
    assert endless.is_waiting.wait(PATIENCE)
    left.grace = -1
    assert (outcome(left), left.is_abandoned) == (None, True)


def test_a_long_search_lets_the_queue_pass(endless, monkeypatch):
    monkeypatch.setattr(memory, "_held", {})
    monkeypatch.setattr(turns, "TURNS", 1)
    monkeypatch.setattr(turns, "LIGHT_BYTES", 0)
    monkeypatch.setattr(search_thread, "LONGEST_TURN", 0)
    long = search(None, is_small=False)
    assert endless.is_waiting.wait(PATIENCE)
    with Run(lambda place: long.has_ended(0)).under_way(), reserved(1):
        assert not long.has_ended(0)
    endless.ended.set()
    assert outcome(long) == (Proof.PROVED, 0)
