"""The fast engine and the plain one make the same trees of random tables."""

import numpy as np
import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.pruning.error_based import prune_by_errors
from tests.builder import plain_pruning
from tests.builder.plain import Plain, weight
from tests.builder.tables import CRITERIA, KINDS, random_case

SMALL_LIMITS = {
    "builder.growth.greedy.BLOCK": 8,
    "builder.segmented_arrays.BATCH": 16,
    "builder.splitter.contingency_table.DENSE": 0,
    "builder.splitter.contingency_table.FEW_CLASSES": 1,
    "builder.splitter.contingency_table.CLASS_SUMS": 64,
    "builder.splitter.presort.MANY_ROWS": 0,
    "builder.splitter.stable_partition.FEW_BRANCHES": 1,
    "builder.splitter.category_subsets.BATCH": 16,
    "builder.splitter.category_subsets.SPARSE": 0,
    "builder.pruning.error_based.ENTRIES_AT_ONCE": 8,
    "tree.arrays.CELLS_AT_ONCE": 8,
    "tree.split._LARGEST_TABLE": 0,
}


def assert_same(tree, plain, root):
    nodes = root.walk()
    assert [None if tree.is_leaf[i] else repr(tree.split(i)) for i in range(len(tree))] == [
        node.split and repr(node.split) for node in nodes
    ]
    assert tree.n_children.tolist() == [len(node.children) for node in nodes]
    values = [[plain.mean(node.rows)] if plain.regression else plain.class_weights(node.rows) for node in nodes]
    np.testing.assert_allclose(tree.value, values, atol=1e-9)
    np.testing.assert_allclose(tree.weight, [weight(node.rows) for node in nodes])
    np.testing.assert_allclose(tree.impurity, [plain.impurity(node.rows) for node in nodes], atol=1e-9)
    np.testing.assert_allclose(tree.gain, [node.gain for node in nodes], atol=1e-9)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("kind", KINDS)
def test_growth_gives_the_plain_builders_tree(kind, seed):
    data, settings = random_case(kind, seed)
    plain = Plain(data, settings)
    assert_same(grow(data, settings), plain, plain.grow())


@pytest.mark.parametrize("seed", range(100, 112))
@pytest.mark.parametrize("criterion", CRITERIA)
def test_error_based_pruning_gives_the_plain_pruners_tree(criterion, seed):
    data, settings = random_case(criterion, seed, most_rows=150 if criterion == "c4.5" else 70)
    plain = Plain(data, settings)
    pruned = prune_by_errors(grow(data, settings), data, settings)
    assert_same(pruned, plain, plain_pruning.prune_by_errors(plain, plain.grow()))


@pytest.mark.parametrize("seed", range(200, 212))
@pytest.mark.parametrize("kind", KINDS)
def test_the_methods_for_large_tables_give_the_same_tree(kind, seed, monkeypatch):
    for name, value in SMALL_LIMITS.items():
        monkeypatch.setattr(f"explorer.{name}", value)
    data, settings = random_case(kind, seed)
    plain = Plain(data, settings)
    assert_same(grow(data, settings), plain, plain.grow())
