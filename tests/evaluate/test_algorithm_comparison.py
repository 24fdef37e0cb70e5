"""Algorithms set against one another: scores, where their trees part, and stability."""

import numpy as np
import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.growth.manual import Move, replay
from explorer.builder.settings import Settings
from explorer.evaluate.algorithm_comparison import ComparedTree, Result, compare, compared_tree, is_clearly_behind
from explorer.evaluate.cross_validation import assign_folds
from explorer.evaluate.metrics import mean_loss
from explorer.explain.stability import selection_frequency
from explorer.explain.tree_diff import first_difference
from explorer.render.panels.tree_diff import Side, side_reason
from tests.builder.tables import CRITERIA, KINDS, random_case, table


def test_every_algorithm_is_scored_on_the_same_folds_by_trees_that_did_not_see_them():
    data, settings = random_case("id3", 1, most_rows=30)
    folds, results = assign_folds(data), compare(data, settings, pruned=False)
    assert [result.compared.settings.criterion for result in results] == CRITERIA
    for result in results:
        trains = [data.take(np.flatnonzero(folds != fold)).renumbered() for fold in range(10)]
        tests = [data.take(np.flatnonzero(folds == fold)).recoded(trains[fold].schema) for fold in range(10)]
        losses = [mean_loss(grow(a, result.compared.settings), b) for a, b in zip(trains, tests, strict=True)]
        assert result.fold_losses == pytest.approx(losses)


@pytest.mark.parametrize("pruned", [False, True])
def test_the_tree_shown_side_by_side_is_the_one_that_was_scored(pruned):
    data, settings = random_case("id3", 2, most_rows=30)
    for result in compare(data, settings, pruned):
        shown = compared_tree(data, result.compared.settings, pruned)
        assert shown.tree.leaves.tolist() == result.compared.tree.leaves.tolist()


def test_only_cart_enters_a_regression():
    assert [result.compared.title for result in compare(*random_case("regression", 0), pruned=True)] == ["CART"]


def test_a_lead_is_clear_only_if_it_holds_from_fold_to_fold():
    best = Result(None, 0.2, np.array([0.1, 0.3, 0.1, 0.3]))
    assert is_clearly_behind(Result(None, 0.25, np.array([0.15, 0.34, 0.16, 0.35])), best)
    assert not is_clearly_behind(Result(None, 0.25, np.array([0.4, 0.1, 0.4, 0.1])), best)
    assert not is_clearly_behind(best, best)


def reasons(data, *settings):
    entrants = [ComparedTree("", each, grow(data, each)) for each in settings]
    nodes = first_difference(entrants[0].tree, entrants[1].tree, data)
    sides = nodes and [Side(compared, node, data) for compared, node in zip(entrants, nodes, strict=True)]
    return sides and (side_reason(*sides), side_reason(*sides[::-1]))


@pytest.mark.parametrize("kind", KINDS)
def test_a_tree_never_parts_from_itself(kind):
    for seed in range(3):
        data, settings = random_case(kind, seed)
        assert reasons(data, settings, settings) is None


def test_two_thresholds_that_divide_the_rows_alike_are_one_split():
    data = table("nnnyyy", x=[1, 2, 3, 7, 8, 9])
    assert [grow(data, Settings(name)).split(0).threshold for name in ("c4.5", "cart")] == [3, 5]
    assert reasons(data, Settings("c4.5"), Settings("cart")) is None


def test_the_order_of_two_groups_does_not_matter():
    data = table("nnyy", a="ppqq")
    swapped = replay([Move((), "split", "a", groups=(("q",), ("p",)))], data, Settings())
    assert first_difference(swapped, grow(data, Settings()), data) is None


def test_the_reason_names_both_columns_with_each_algorithms_own_figures():
    data = table("nnnnyyyy", id="abcdefgh", half="pppppqqq")
    assert reasons(data, Settings("id3"), Settings("gain-ratio")) == (
        "It splits on id (8 branches). Its gain is 1.000, against 0.549 for half.",
        "It splits on half (p | q). Its gain ratio is 0.575, against 0.333 for id with 8 branches.",
    )


def test_one_column_split_in_two_ways_is_put_down_to_the_branches():
    many, two = reasons(table("nnyyyy", a="ppqqrr"), Settings("id3"), Settings("cart"))
    assert "every category a branch" in many
    assert "two groups" in two


def test_the_shallowest_difference_is_found_and_a_leaf_says_why_it_stopped():
    data = table("nyynnyyn", a="ppqqppqq", b="uvuvuvuv")
    assert first_difference(grow(data, Settings(max_depth=1)), grow(data, Settings()), data) == (1, 1)
    assert "greatest depth" in reasons(data, Settings(max_depth=1), Settings())[0]


@pytest.mark.parametrize("seed", range(6))
def test_whenever_two_algorithms_part_each_has_a_reason(seed):
    data, _ = random_case("id3", seed)
    for pair in zip(CRITERIA, CRITERIA[1:] + CRITERIA[:1], strict=True):
        found = reasons(data, *map(Settings, pair))
        assert found is None or (found[0] != found[1] and all(text.endswith(".") for text in found))


def test_a_column_that_decides_the_class_wins_every_resample_and_its_copy_ties():
    x = np.arange(40)
    data = table(x >= 20, noise=x % 3, x=x, copy=x)
    wins = selection_frequency(grow(data, Settings()), 0, data, Settings(), seed=0, resamples=20)
    assert (wins.won.tolist(), wins.tied.tolist(), wins.unsplit) == ([0, 20, 0], [0, 0, 20], 0)


def test_a_pure_leaf_is_never_split_in_a_resample():
    data = table("nnnyyy", x=[1, 2, 3, 7, 8, 9])
    assert selection_frequency(grow(data, Settings()), 1, data, Settings(), seed=0, resamples=10).unsplit == 10


def test_resamples_follow_the_seed():
    rng = np.random.default_rng(0)
    data = table(rng.integers(2, size=60), **{name: rng.normal(size=60) for name in "abcd"})
    tree = grow(data, Settings())
    first, again, other = (selection_frequency(tree, 0, data, Settings(), seed, 20).won.tolist() for seed in (1, 1, 2))
    assert first == again != other
