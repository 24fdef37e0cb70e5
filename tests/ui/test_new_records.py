"""One entry in a table takes a new criterion or pruner everywhere."""

import json

import pytest

from explorer import TreeClassifier, read_table
from explorer.__main__ import main
from explorer.builder.algorithms import ALGORITHMS
from explorer.builder.pruning.methods import PRUNERS
from explorer.data.samples import SAMPLES
from explorer.pipeline.persistence.saved_tree import load
from explorer.text.screens import ExplorePanel
from explorer.tree.provenance import Provenance
from tests.builder.new_records import BY_ERRORS, STUMP
from tests.ui.screen import Screen

IRIS = str(SAMPLES["iris"].path)


@pytest.fixture(autouse=True)
def entries(monkeypatch):
    monkeypatch.setitem(ALGORITHMS, BY_ERRORS.key, BY_ERRORS)
    monkeypatch.setitem(PRUNERS, STUMP.key, STUMP)


def test_they_reach_the_command_line_and_the_saved_file(capsys):
    assert main(["fit", IRIS, "--criterion", "by-errors", "--prune", "stump", "--format", "json"]) == 0
    tree = load(capsys.readouterr().out.encode()).tree
    assert (tree.provenance, tree.n_leaves) == (Provenance("by-errors", "greedy", "stump"), 2)
    assert tree.impurity[0] == pytest.approx(2 / 3)


def test_they_reach_the_estimator():
    table = read_table(IRIS)
    X, y = table.drop(columns="species"), table["species"]
    assert TreeClassifier("by-errors", prune="stump").fit(X, y).score(X, y) == pytest.approx(2 / 3)
    assert TreeClassifier("by-errors", prune="cv").fit(X, y).score(X, y) > 0.9


def test_they_reach_the_app_its_sums_and_its_cross_validation():
    screen = Screen(sample="iris", holdout="0", detail="arithmetic").set("criterion", "by-errors").set("prune", "stump")
    assert "1 − max(" in screen.text
    screen.state.tabs.detail, screen.state.selected = ExplorePanel.PRUNING, (1,)
    assert (screen.run().leaves, screen.viewer["pruning"]["chosen"]) == (2, 0)
    assert "Only the root splits." in json.dumps(screen.viewer)
