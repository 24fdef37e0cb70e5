"""Rules that change none of the reference results, each on a table small enough to work out by hand."""

import math

import numpy as np
import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.segmented_arrays import ArraySegments
from explorer.builder.settings import Settings
from explorer.builder.splitter.ties import NOBODY, first_best, record_holder
from explorer.explain.competitors import cut_gains
from explorer.tree.dataset import Dataset, Rows
from explorer.tree.tree import Origin
from tests.builder.plain import entropy, scan
from tests.builder.tables import CRITERIA, table
from tests.references import tables

XOR = table("abba", p=[0, 0, 1, 1], q=[0, 1, 0, 1])


def root_name(data, criterion):
    return data.schema.names[grow(data, Settings(criterion)).split(0).feature]


@pytest.mark.parametrize(
    ("name", "root", "gain", "leaves"),
    [("watermelon", "纹理", 0.3806, 8), ("loan", "owns_house", 0.4200, 3), ("weather-nominal", "outlook", 0.2467, 5)],
)
def test_id3_grows_the_textbooks_tree(name, root, gain, leaves):
    data = tables.dataset(tables.results()[name])
    tree = grow(data, Settings("id3"))
    assert (root_name(data, "id3"), round(tree.gain[0], 4), tree.n_leaves) == (root, gain, leaves)


@pytest.mark.parametrize("criterion", ["id3", "gain-ratio", "cart", "cart-entropy"])
def test_a_threshold_lies_halfway_and_a_split_that_gains_nothing_is_made(criterion):
    tree = grow(XOR, Settings(criterion))
    assert (tree.split(0).feature, tree.split(0).threshold, tree.gain[0], tree.n_leaves) == (0, 0.5, 0, 4)


def test_c45_refuses_a_split_that_gains_nothing():
    assert grow(XOR, Settings("c4.5", min_leaf=1)).origin.tolist() == [Origin.NO_CANDIDATE]


def test_c45_moves_a_threshold_down_to_a_value_of_the_whole_table():
    data = table("aaabbbcc", x=[0, 1, 2, 10, 11, 12, 5, 7])
    assert grow(data, Settings("c4.5"), Rows(np.arange(6), np.ones(6))).split(0).threshold == 5


def test_gain_ratio_resists_the_row_number_that_id3_falls_for():
    data = table("aaaabbbb", number="12345678", useful="pppppqqq")
    assert (root_name(data, "id3"), root_name(data, "gain-ratio")) == ("number", "useful")


def test_gain_ratio_places_a_cut_by_gain():
    # After the second row: gain 0.420, ratio 0.433. After the fourth: gain 0.322, but ratio 0.446.
    assert grow(table("aabab", x=range(5)), Settings("gain-ratio")).split(0).threshold == 1.5


def test_id3_scales_the_gain_by_the_known_share_and_divides_the_other_rows():
    tree = grow(table("aabb", x=[1, 2, 3, np.nan]), Settings("id3"))
    assert tree.gain[0] == pytest.approx(0.75 * entropy([2, 1]))
    np.testing.assert_allclose(tree.value[1:], [[2, 2 / 3], [0, 4 / 3]])
    assert tree.origin[1] == Origin.NO_CANDIDATE  # its known rows are pure


def test_one_rare_category_does_not_rule_a_column_out():
    assert grow(table("aabba", x="ppqqr"), Settings("id3", min_leaf=2)).weight.tolist() == [5, 2, 2, 1]


def test_cart_treats_missing_as_one_more_category():
    split = grow(table("abab", x="pq?q"), Settings()).split(0)
    assert (split.groups, split.missing, split.saw_missing) == (((0,), (1,)), 0, True)
    split = grow(table("aab", x="pq?"), Settings()).split(0)
    assert (split.groups, split.missing) == (((0, 1), ()), 1)


def test_cart_can_ask_only_whether_a_number_is_missing():
    split = grow(table("aab", x=[1, np.inf, np.nan]), Settings()).split(0)
    assert (split.threshold, split.missing) == (math.inf, 1)


@pytest.mark.parametrize(("y", "way"), [("aab", 0), ("abb", 1), ("ab", 1)])
def test_without_missing_values_the_missing_way_is_the_larger_side_or_the_right(y, way):
    assert grow(table(y, x=range(len(y))), Settings()).split(0).missing == way


@pytest.mark.parametrize(("n_categories", "is_best"), [(12, True), (13, False)])
def test_cart_tries_every_subset_of_up_to_twelve_categories(n_categories, is_best):
    # Four equal classes, and no category mixes them. Two classes a side gain a whole bit, but an order by one
    # class's share only sets that class apart, and leaves the categories of the others shuffled.
    y = np.arange(48) % 4
    x = np.arange(48) % 12
    x[-1] = n_categories - 1
    tree = grow(table(y, x=x.astype(str)), Settings("cart-entropy", max_depth=1))
    assert tree.gain[0] == pytest.approx(1 if is_best else entropy([1, 3]))


def test_min_gain_is_the_gain_at_the_node_itself():
    data = table("aaaaaabc", x=range(8))  # the root gains 0.811 bits; its child of two rows gains 1
    assert grow(data, Settings("id3", min_gain=0.8)).n_leaves == 3
    assert grow(data, Settings("id3", min_gain=0.82)).origin.tolist() == [Origin.MIN_GAIN]


def test_min_gain_for_regression_is_in_squared_units():
    data = table([0, 10], "regression", x=[0, 1])
    assert [grow(data, Settings(min_gain=gain)).n_leaves for gain in (25, 25.001)] == [2, 1]


@pytest.mark.parametrize(("n_rows", "side"), [(20, 2), (200, 10), (1000, 25)])
def test_c45_asks_a_tenth_of_a_class_of_each_side_but_at_most_25_rows(n_rows, side):
    data = table(np.arange(n_rows) % 2, x=range(n_rows))
    assert cut_gains(data, Settings("c4.5"), Rows.whole(n_rows), 0)[0][0] == side - 0.5


def test_a_many_valued_column_does_not_raise_c45s_average():
    # "many" gains 1 with a ratio of 0.30; "few" gains 0.40 with a ratio of 0.40, and would be below their average.
    y, many = "a" * 10 + "b" * 10, "00112233445566778899"
    assert root_name(table(y, many=many, few="p" * 8 + "qq" + "p" + "q" * 9), "c4.5") == "few"


def test_c45_uses_many_valued_columns_if_there_are_no_others():
    assert grow(table("aabbaabb", many="ppqqrrss"), Settings("c4.5")).n_leaves == 4


def test_c45_collapses_a_split_that_saves_no_errors():
    assert grow(table("aaaaaaab", x="ppppqqqq"), Settings("c4.5")).origin.tolist() == [Origin.COLLAPSED]


def test_c45s_record_falls_only_to_a_score_more_than_a_millionth_higher():
    scores = np.array([0.5, 0.5 + 8e-7, 0.5 + 16e-7, 0.5 + 24e-7, 9e-7, 0])
    assert record_holder(scores, ArraySegments(np.array([4, 2]))).tolist() == [2, NOBODY]


def test_c45s_scan_of_many_lists_is_the_plain_scan_of_each():
    scores = np.random.default_rng(0).integers(0, 12, (500, 6)) * 3.7e-7
    holders = record_holder(scores.ravel(), ArraySegments(np.full(500, 6)))
    assert [None if at == NOBODY else at % 6 for at in holders] == [scan(range(6), line.item) for line in scores]


def test_the_best_is_the_first_within_the_tolerance():
    scores = np.array([0.3, 0.5, 0.5 + 5e-11, -100, 0, 5e-11, -100])
    assert first_best(scores, ArraySegments(np.array([3, 3, 1]))).tolist() == [1, 4, NOBODY]


def test_every_leaf_says_why_it_stopped():
    data = table("aabab", x=[0, 0, 1, 1, 1])
    assert grow(data, Settings()).origin.tolist() == [Origin.BEST_SPLIT, Origin.PURE, Origin.NO_CANDIDATE]
    assert grow(data, Settings(min_leaf=2)).origin[2] == Origin.TOO_LIGHT
    assert grow(data, Settings(max_depth=1)).origin[2] == Origin.MAX_DEPTH
    assert grow(data, Settings(max_depth=3), depth=4).origin.tolist() == [Origin.MAX_DEPTH]


@pytest.mark.parametrize("criterion", CRITERIA)
def test_one_row_or_no_column_gives_one_leaf(criterion):
    assert grow(table("a", x=[1]), Settings(criterion)).origin.tolist() == [Origin.PURE]
    assert grow(table("abab"), Settings(criterion)).origin.tolist() == [Origin.NO_CANDIDATE]


@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_class_without_rows_weighs_nothing(criterion):
    whole = table("zaaaaaabbb", x="ppppppqqqq")
    tree = grow(Dataset(whole.schema, whole.X[1:], whole.y[1:]), Settings(criterion, balance=True))
    assert tree.value.tolist() == [[0, 4.5, 4.5], [0, 3.75, 0], [0, 0.75, 4.5]]


def test_progress_rises_to_one_and_can_interrupt():
    data, seen = table(np.arange(40) % 2, x=range(40)), []
    grow(data, Settings(), progress=seen.append)
    assert (seen[0], seen[-1], len(seen) > 39) == (0, 1, True)
    assert seen == sorted(seen)
    with pytest.raises(ZeroDivisionError):
        grow(data, Settings(), progress=lambda done: 1 / (done < 0.5))
