"""Awkward numbers and awkward sizes. A warning from numpy is a failure."""

import numpy as np
import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.pruning.cost_complexity import pruning_path
from explorer.builder.settings import Settings
from explorer.builder.splitter.presort import sort_lines
from explorer.errors import InputError
from explorer.evaluate.diagnostics import tiny_value_warnings
from explorer.tree.routing import predict
from tests.builder.tables import CRITERIA, table

pytestmark = pytest.mark.filterwarnings("error")

FAR_APART = {
    "timestamps": [1.7e9, 1.7e9 + 1, 1.7e9 + 2],
    "nanosecond timestamps": [1.7e18, 1.7e18 + 256, 1.7e18 + 512],
    "huge": [1e300, 1.5e308, 1.7e308],
    "both signs": [-1.7e308, 1.7e308, np.inf],
    "infinities": [-np.inf, 0, np.inf],
    "only infinities": [-np.inf, np.inf],
}
CLOSE = {
    "neighbouring floats": [1, 1 + 2.0**-52, 1 + 2.0**-51, 1 + 3 * 2.0**-52],
    "tiny": [1e-9, 2e-9, 3e-9],
    "subnormal": [-5e-324, 0, 5e-324, 1e-323],
}


def steps(values):
    """Six rows of a class of its own at each value."""
    return table(np.arange(len(values)).repeat(6), x=np.repeat(values, 6))


def is_learnt(data, criterion="cart"):
    return (predict(grow(data, Settings(criterion)), data.X) == data.y).all()


@pytest.mark.parametrize("name", FAR_APART)
@pytest.mark.parametrize("criterion", CRITERIA)
def test_extreme_values_are_told_apart(criterion, name):
    assert is_learnt(steps(FAR_APART[name]), criterion)
    assert not tiny_value_warnings(steps(FAR_APART[name]), Settings(criterion))


@pytest.mark.parametrize("name", CLOSE)
@pytest.mark.parametrize("criterion", CRITERIA)
def test_close_values_are_told_apart_except_by_c45_which_says_so(criterion, name):
    data = steps(CLOSE[name])
    assert is_learnt(data, criterion) == (criterion != "c4.5")
    assert ["'x'" in str(text) for text in tiny_value_warnings(data, Settings(criterion))] == [True] * (
        criterion == "c4.5"
    )


def test_the_two_zeros_are_one_value():
    assert grow(table("ab", x=[-0.0, 0.0]), Settings()).n_leaves == 1


def test_c45_never_reports_a_negative_zero():
    assert str(grow(steps([-0.0, 1]), Settings("c4.5")).split(0).threshold) == "0.0"


@pytest.mark.parametrize(("offset", "scale"), [(2.0**50, 1), (0, 2.0**400), (0, 2.0**-400), (-1e9, 2.0**-10)])
def test_the_targets_offset_and_scale_change_neither_the_tree_nor_its_path(offset, scale):
    rng = np.random.default_rng(0)
    columns, y = {"x": rng.normal(size=200), "kind": rng.choice(list("pqrstu"), 200)}, rng.integers(0, 50, 200)
    plain, moved = (grow(table(target, "regression", **columns), Settings()) for target in (y, offset + scale * y))
    np.testing.assert_array_equal(moved.splits.threshold, plain.splits.threshold)
    np.testing.assert_array_equal(moved.splits.entry_branch, plain.splits.entry_branch)
    np.testing.assert_allclose(pruning_path(moved).alphas, pruning_path(plain).alphas * scale**2)


def test_an_outlier_costs_the_other_nodes_no_digits():
    data = table([1e15, *(np.arange(8) * 1e-9)], "regression", x=range(9))
    assert is_learnt(data)
    assert grow(data, Settings()).depth == 4


@pytest.mark.parametrize("value", [np.inf, -1e300])
def test_a_target_whose_square_overflows_is_refused(value):
    with pytest.raises(InputError, match="too large for its squared error"):
        grow(table([0, value], "regression", x=[0, 1]), Settings())


def test_a_tree_can_be_thousands_of_levels_deep():
    data = table(np.arange(2100) % 2, x=range(2100))
    tree = grow(data, Settings())
    assert tree.depth == 2099
    assert (predict(tree, data.X) == data.y).all()
    assert pruning_path(tree).n_leaves[[0, -1]].tolist() == [2100, 1]


@pytest.mark.parametrize("n_classes", [128, 129, 400])
@pytest.mark.parametrize("criterion", ["id3", "cart-entropy"])
def test_there_can_be_hundreds_of_classes(criterion, n_classes):
    y = np.arange(n_classes).repeat(3)
    assert is_learnt(table(y, x=y // 4, kind=(y % 4).astype(str)), criterion)


@pytest.mark.parametrize(("criterion", "leaves"), [("id3", 3000), ("c4.5", 3000), ("cart", 3)])
def test_there_can_be_thousands_of_categories(criterion, leaves):
    codes = np.arange(6000) // 2
    assert grow(table(codes % 3, x=codes.astype(str)), Settings(criterion)).n_leaves == leaves


def test_a_column_is_sorted_exactly_however_close_its_values():
    awkward = [value for values in (FAR_APART | CLOSE).values() for value in values]
    columns = np.random.default_rng(0).choice([*awkward, *np.negative(awkward), np.nan], (3, 2000))
    columns[1:][np.isinf(columns[1:])], columns[2][np.abs(columns[2]) > 2] = 0, 1
    ascending = columns.copy()
    order = sort_lines(ascending, np.arange(2000))
    np.testing.assert_array_equal(ascending, np.sort(columns))
    np.testing.assert_array_equal(np.take_along_axis(columns, order, axis=1), ascending)
