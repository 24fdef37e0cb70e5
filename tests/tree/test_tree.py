"""Datasets, splits and the arrays of a tree."""

from dataclasses import replace

import numpy as np
import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.settings import Settings
from explorer.text.nodes import distribution_text
from explorer.tree.address import address, node_at
from explorer.tree.dataset import UNSEEN
from explorer.tree.provenance import ValueKind
from explorer.tree.split import NO_FEATURE, Split, Splits
from tests.builder.tables import table


@pytest.fixture
def tree():
    """Node 0 splits into 1 and 2, node 1 into 3 and 4, and node 2 into 5 and 6."""
    return grow(table("abcd", x=range(4)), Settings("id3"))


def test_nodes_are_numbered_level_by_level(tree):
    assert tree.parent.tolist() == [-1, 0, 0, 1, 1, 2, 2]
    assert (tree.preorder(), tree.path(5), tree.branch(6), tree.depth) == ([0, 1, 3, 4, 2, 5, 6], [0, 2, 5], 1, 2)


def test_a_cut_keeps_the_numbers_and_compacting_renumbers(tree):
    cut = tree.cut(np.arange(7) == 1)
    assert (cut.leaves.tolist(), node_at(cut, address(tree, 4))) == ([1, 5, 6], 1)
    assert cut.sum_over_leaves(np.ones(7))[:3].tolist() == [3, 1, 2]
    compact = cut.compacted()
    assert (compact.parent.tolist(), compact.split(1).feature, compact.gain[1]) == ([-1, 0, 0, 2, 2], NO_FEATURE, 0)


def test_a_graft_takes_the_place_of_a_whole_subtree(tree):
    grafted = tree.grafted(1, tree)
    assert grafted.parent.tolist() == [-1, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4]
    assert grafted.splits.threshold[:5].tolist() == [1.5, 1.5, 2.5, 0.5, 2.5]


def test_a_tree_cannot_be_changed(tree):
    with pytest.raises(ValueError, match="read-only"):
        tree.is_leaf[0] = True


def test_splits_come_back_from_their_arrays_as_they_went_in():
    splits = [Split(1, groups=((0, 3), (1,), (2,))), Split(0, 2.5, missing=1), Split(2, groups=((0,), ()), missing=1)]
    packed = Splits.joined([Splits.of(splits[:1]), Splits.of(splits[1:])]).take(np.array([2, 1, 0]))
    assert [repr(packed[i]) for i in (2, 1, 0)] == list(map(repr, splits))
    assert packed.n_branches.tolist() == [2, 2, 3]


def test_renumbering_follows_first_appearance_and_other_rows_can_take_the_new_codes():
    data = table("abcb", x="pqr?")
    part = data.take(np.array([3, 2, 1])).renumbered()
    assert (part.schema.classes, part.schema.features[0].categories) == (("b", "c"), ("r", "q"))
    recoded = data.recoded(part.schema)
    np.testing.assert_array_equal(recoded.X[:, 0], [UNSEEN, 1, 0, np.nan])
    assert recoded.y.tolist() == [UNSEEN, 0, 1, 0]


@pytest.mark.parametrize(
    ("kind", "text"), [(ValueKind.MEAN, "mean 0.25"), (ValueKind.CONTRIBUTION, "contribution +0.25")]
)
def test_a_tree_says_what_its_values_mean(kind, text):
    tree = grow(table([0.25, 0.25], "regression", x=[1.0, 2.0]), Settings())
    assert distribution_text(replace(tree, value_kind=kind), 0) == text
