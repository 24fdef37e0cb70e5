"""Nodes whose split a person chose."""

import math
from dataclasses import replace

import numpy as np
import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.growth.stump import stump
from explorer.builder.settings import Settings
from explorer.errors import InputError
from explorer.tree.dataset import Rows
from explorer.tree.routing import rows_at
from explorer.tree.split import FRACTIONAL, Split
from explorer.tree.tree import Origin
from tests.builder.tables import KINDS, random_case, table


def split_root(data, split, criterion="cart"):
    return stump(data, Settings(criterion), Rows.whole(len(data)), split)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "c4.5"])
def test_choosing_the_best_split_by_hand_and_growing_on_gives_the_grown_tree(kind, seed):
    data, settings = random_case(kind, seed)
    grown = grow(data, settings)
    tree = stump(data, settings, Rows.whole(len(data)), None if grown.is_leaf[0] else grown.split(0))
    for child in tree.children(0):
        tree = tree.grafted(child, grow(data, settings, rows_at(tree, data.X, child), depth=1))
    assert tree.parent.tolist() == grown.parent.tolist()
    np.testing.assert_allclose(tree.value, grown.value, atol=1e-9)
    np.testing.assert_allclose(tree.gain, grown.gain, atol=1e-9)


def test_origins_tell_a_persons_choices_from_pure_leaves():
    tree = split_root(table("aaba", x=range(4)), Split(0, 1.5))
    assert tree.origin.tolist() == [Origin.BY_HAND, Origin.PURE, Origin.BY_HAND]
    assert split_root(table("ab", x=range(2)), None).origin.tolist() == [Origin.BY_HAND]


@pytest.mark.parametrize(
    ("y", "x", "threshold", "way"),
    [
        ("aba", [1, 2, np.nan], 1.5, 0),
        ("abb", [1, 2, np.nan], 1.5, 1),
        ("abc", [1, 2, np.nan], 1.5, 1),
        ("aab", [1, 2, 3], 2.5, 0),
        ("ab", [1, 2], 1.5, 1),
        ("aba", [1, 2, np.nan], math.inf, 1),
    ],
)
def test_cart_sends_missing_values_to_the_better_side_or_else_the_larger(y, x, threshold, way):
    assert split_root(table(y, x=x), Split(0, threshold)).split(0).missing == way


def test_id3_divides_missing_values_over_any_grouping():
    split = Split(0, groups=((0, 2), (1,)), missing=0)
    tree = split_root(table("aabb", x="pqr?"), split, "id3")
    assert tree.weight == pytest.approx([4, 8 / 3, 4 / 3])
    assert repr(tree.split(0)) == repr(replace(split, missing=FRACTIONAL, saw_missing=True))


def test_c45s_gain_by_hand_has_no_penalty():
    assert split_root(table("aaaabbbb", x=range(8)), Split(0, 3), "c4.5").gain[0] == pytest.approx(1)


@pytest.mark.parametrize("criterion", ["id3", "cart"])
def test_a_branch_without_rows_is_refused(criterion):
    with pytest.raises(InputError, match="'x' leaves a branch without rows"):
        split_root(table("ab", x=[1, 2]), Split(0, 7), criterion)


def test_a_category_without_a_branch_is_refused():
    with pytest.raises(InputError, match="in no branch"):
        split_root(table("abb", x="pqr"), Split(0, groups=((0,), (1,))), "id3")
