"""Evaluate's comparison with a forest."""

import re

import pytest

from explorer.builder import forest
from explorer.builder.growth.bagged import BaggedGrowth
from explorer.data.samples import SAMPLES
from explorer.pipeline.persistence.saved_tree import save
from explorer.text.screens import LearnPanel, Tab
from explorer.ui import loading
from explorer.ui.cache import SHARED_CACHES
from explorer.ui.memory_needs import trees as needs
from explorer.ui.tabs.evaluate.subset_picker import SubsetState
from tests.render.trees import export, sample
from tests.ui.screen import Screen


@pytest.fixture
def forests(monkeypatch):
    """Has an item for each forest that is grown."""
    SHARED_CACHES.clear()
    grown = []
    monkeypatch.setattr(forest, "BaggedGrowth", lambda *given: grown.append(given) or BaggedGrowth(*given))
    return grown


def sentence(screen):
    found = re.search('<p class="yardstick">(.*?)</p>', screen.text)
    return found and re.sub("<[^>]*>", "", found[1])


def test_nothing_is_grown_until_it_is_asked_for_and_then_only_the_forest(forests, monkeypatch):
    screen = Screen(sample="penguins", tab="evaluate")
    assert (sentence(screen), forests) == (None, [])
    monkeypatch.setattr(loading, "grow_model", None)
    screen.set("with_forest", True)
    assert sentence(screen) in export(sample("penguins", holdout=0.25, prune="cv", forest=100), "text")
    assert screen.app.query_params["forest"] in ("100", ["100"])
    assert "a forest of 12 trees" in sentence(screen.set("yardstick_trees", "12"))
    assert sentence(screen.set("with_forest", False)) is None


def test_one_forest_serves_another_tree_the_training_rows_the_report_and_learn(forests):
    screen = Screen(sample="iris", tab="evaluate", forest="100")
    screen.state.job = screen.state.job.at_alpha(1000.0)
    assert "this tree of 1 leaf" in sentence(screen.run())
    screen.state.of(SubsetState).on_training_rows = True
    assert re.search("training rows, out of bag; .* cross-validated", sentence(screen.run()))
    screen.state.open(Tab.EXPORT)
    screen.run().set("export_show", "report")
    assert "a forest of 100 trees" in screen.app.get("iframe")[0].proto.srcdoc
    screen.state.open(LearnPanel.FOREST)
    screen.run()
    assert len(forests) == 1


def test_a_test_file_takes_the_place_of_the_held_out_rows_for_this_visitor_alone(forests):
    screen = Screen(sample="iris", tab="evaluate", forest="10")
    lines = b"\n".join(SAMPLES["iris"].read().splitlines()[:21])
    screen.app.file_uploader(key="test_upload").set_value(("later.csv", lines, "text/csv"))
    assert "scores 100% on the 20 test rows" in sentence(screen.run())
    assert "held-out rows" in sentence(Screen(sample="iris", tab="evaluate", forest="10"))
    assert len(forests) == 1


def test_a_saved_tree_stays_as_it_was_saved():
    screen = Screen(sample="iris", tab="evaluate")
    screen.upload("iris.tree.json", save(sample("iris", max_depth=1, holdout=0.2).model))
    if not screen.state.job.source:
        screen.upload("iris.csv", SAMPLES["iris"].read())
    screen.state.open(Tab.EVALUATE)
    assert "this tree of 2 leaves" in sentence(screen.run().set("with_forest", True))
    assert screen.state.job.saved


def test_a_forest_too_large_to_keep_gives_the_same_scores(forests, monkeypatch):
    kept = sentence(Screen(sample="german_credit", tab="evaluate", forest="9"))
    SHARED_CACHES.clear()
    monkeypatch.setattr("explorer.ui.forests.can_keep_forest", lambda data, n_trees: False)
    monkeypatch.setattr("explorer.ui.forests.grow_forest", None)
    assert sentence(Screen(sample="german_credit", tab="evaluate", forest="9")) == kept


def test_a_refusal_leaves_the_scores_and_the_switch(forests, monkeypatch):
    monkeypatch.setattr("explorer.ui.forests.can_keep_forest", lambda data, n_trees: False)
    monkeypatch.setattr(needs, "VOTE_COPIES", 10**9)
    screen = Screen(sample="iris", tab="evaluate", forest="9")
    assert "too large for this server's memory" in screen.said("warning")
    assert "class-scores" in screen.text
    assert not screen.set("with_forest", False).said("warning")


def test_a_number_of_trees_past_the_limit_changes_nothing():
    screen = Screen(sample="iris", tab="evaluate", forest="9").set("yardstick_trees", "5000")
    assert "a forest of 9 trees" in sentence(screen)
