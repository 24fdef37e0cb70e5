"""What holds of every tree."""

from dataclasses import replace

import numpy as np
import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.pruning.cost_complexity import pruning_path
from explorer.tree.routing import estimates, rows_at
from tests.builder.tables import KINDS, random_case


@pytest.fixture(params=[(kind, seed) for kind in KINDS for seed in range(300, 305)], ids=str)
def case(request):
    data, settings = random_case(*request.param, most_rows=400)
    return data, settings, grow(data, settings)


def test_the_order_of_the_rows_changes_nothing_while_the_codes_stay(case):
    data, settings, tree = case
    shuffled = grow(data.take(np.random.default_rng(0).permutation(len(data))), settings)
    np.testing.assert_allclose(estimates(shuffled, data.X), estimates(tree, data.X), atol=1e-9)


def test_rescaling_the_numeric_columns_changes_no_prediction(case):
    data, settings, _ = case
    # Values become whole numbers first, to be clear of C4.5's fixed tolerances at both scales.
    is_number = np.array([not column.is_categorical for column in data.schema.features])
    small = replace(data, X=np.where(is_number, np.round(data.X * 100), data.X))
    large = replace(data, X=np.where(is_number, small.X * 1024 + 7, data.X))
    np.testing.assert_array_equal(*(estimates(grow(scaled, settings), scaled.X) for scaled in (small, large)))


def test_childrens_weights_add_up_to_their_parents(case):
    tree = case[2]
    inner = ~tree.is_leaf
    np.testing.assert_allclose(np.bincount(tree.parent[1:], tree.weight[1:], len(tree))[inner], tree.weight[inner])


def test_routing_the_training_rows_gives_each_node_the_rows_it_was_grown_on(case):
    data, _, tree = case
    for node in range(0, len(tree), 7):
        assert rows_at(tree, data.X, node).share.sum() == pytest.approx(tree.n_rows[node])


def test_the_pruning_path_is_nested(case):
    tree = case[2]
    path = pruning_path(tree)
    trees = [path.pruned(tree, step) for step in range(len(path))]
    assert [pruned.n_leaves for pruned in trees] == sorted(set(path.n_leaves), reverse=True)
    assert (np.diff([pruned.present.astype(int) for pruned in trees], axis=0) <= 0).all()
    assert [path.step_at(path.alpha_for(step)) for step in range(len(path))] == list(range(len(path)))
