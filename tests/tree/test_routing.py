"""Where a row goes, and what it is told."""

import numpy as np
import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.settings import Settings
from explorer.tree import routing
from explorer.tree.dataset import UNSEEN
from explorer.tree.split import FRACTIONAL, STOP, Split, Splits
from tests.builder.tables import KINDS, random_case, table


def plain_estimate(tree, row):
    total, stack = 0, [(0, 1.0)]
    while stack:
        node, share = stack.pop()
        split, children = tree.split(node), tree.children(node)
        x = row[split.feature]
        if np.isnan(x):
            way = split.missing
        elif split.groups:
            unlisted = STOP if split.missing == FRACTIONAL else split.missing
            way = next((b for b, group in enumerate(split.groups) if x in group), unlisted)
        else:
            way = int(x > split.threshold)
        if not children or way == STOP:
            total += share * tree.estimate[node]
        elif way == FRACTIONAL:
            stack += [(child, share * tree.weight[child] / tree.weight[node]) for child in children]
        else:
            stack.append((children[way], share))
    return total


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", KINDS)
def test_rows_routed_together_end_where_each_would_alone(kind, seed, monkeypatch):
    monkeypatch.setattr(routing, "BATCH", 16)
    data, settings = random_case(kind, seed)
    rng, tree = np.random.default_rng(seed), grow(data, settings)
    tree = tree.cut(rng.random(len(tree)) < 0.1)
    X = rng.permuted(data.X, axis=0)
    X = np.where(rng.random(X.shape) < 0.1, rng.choice([np.nan, UNSEEN], X.shape), X)
    expected = np.array([plain_estimate(tree, row) for row in X])
    np.testing.assert_allclose(routing.estimates(tree, X), expected, atol=1e-12)
    np.testing.assert_allclose(routing.predict(tree, np.asfortranarray(X)), tree.decide(expected), atol=1e-12)


def test_id3_divides_a_missing_value_and_stops_at_a_new_category():
    tree = grow(table("aaab", x="pppq"), Settings("id3"))
    X = np.array([[np.nan], [UNSEEN], [1]])
    assert routing.estimates(tree, X).tolist() == [[0.75, 0.25], [0.75, 0.25], [0, 1]]
    assert routing.final_nodes(tree, X).tolist() == [1, 0, 2]


def test_cart_sends_a_missing_value_and_a_new_category_the_missing_way():
    tree = grow(table("abbb", x="pqqq"), Settings())
    assert routing.final_nodes(tree, np.array([[np.nan], [UNSEEN], [0]])).tolist() == [2, 2, 1]


def test_a_value_on_the_threshold_goes_left():
    assert Split(0, 2.0).branches(np.array([2, np.nextafter(2, 3), -np.inf, np.nan])).tolist() == [0, 1, 0, FRACTIONAL]


@pytest.mark.parametrize("far", [9, 1_000_000])
def test_a_category_listed_at_one_node_is_not_listed_at_the_next(far):
    splits = Splits.of([Split(0, groups=((1,), (far,))), Split(0, 0.5), Split(0, groups=((2,), (0,)), missing=1)])
    nodes, codes = np.array([0, 0, 0, 0, 0, 1, 2, 2, 2]), np.array([0, 1, 2, far, far + 2, 2, UNSEEN, 2, far], float)
    assert splits.branches(nodes, codes).tolist() == [STOP, 0, STOP, 1, STOP, 1, 1, 0, 1]


def test_no_rows_get_no_predictions():
    assert routing.predict(grow(table("ab", x=[0, 1]), Settings()), np.empty((0, 1))).shape == (0,)
