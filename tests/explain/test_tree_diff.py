import pytest

from explorer.builder.fit import fit_tree
from explorer.builder.growth.greedy import grow
from explorer.builder.growth.manual import Move, replay
from explorer.builder.settings import Settings
from explorer.builder.specification import Specification
from explorer.evaluate.algorithm_comparison import ComparedTree
from explorer.explain.tree_diff import first_difference
from explorer.render.panels.tree_diff import Side, side_reason
from tests.builder.tables import CRITERIA, KINDS, random_case, table


def reasons(data, *settings):
    trees = [ComparedTree("", each, fit_tree(data, Specification(each)).grown) for each in settings]
    nodes = first_difference(trees[0].tree, trees[1].tree, data)
    sides = nodes and [Side(compared, node, data) for compared, node in zip(trees, nodes, strict=True)]
    return sides and (side_reason(*sides), side_reason(*sides[::-1]))


@pytest.mark.parametrize("kind", KINDS)
def test_a_tree_never_differs_from_itself(kind):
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
    multiway, two = reasons(table("nnyyyy", a="ppqqrr"), Settings("id3"), Settings("cart"))
    assert "every category a branch" in multiway
    assert "two groups" in two


def test_the_shallowest_difference_is_found_and_a_leaf_says_why_it_stopped():
    data = table("nyynnyyn", a="ppqqppqq", b="uvuvuvuv")
    assert first_difference(grow(data, Settings(max_depth=1)), grow(data, Settings()), data) == (1, 1)
    assert "maximum depth" in reasons(data, Settings(max_depth=1), Settings())[0]


@pytest.mark.parametrize("seed", range(6))
def test_whenever_two_algorithms_differ_each_has_a_reason(seed):
    data, _ = random_case("id3", seed)
    for pair in zip(CRITERIA, CRITERIA[1:] + CRITERIA[:1], strict=True):
        found = reasons(data, *map(Settings, pair))
        assert found is None or (found[0] != found[1] and all(text.endswith(".") for text in found))
