import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.pruning.cost_complexity import pruning_path
from explorer.builder.settings import Settings
from explorer.explain.weakest_link import next_to_go, weakest_link
from tests.builder.tables import KINDS, random_case, table

XOR = table("nyyn", a=[0, 0, 1, 1], b=[0, 1, 0, 1])


def test_the_root_of_xor_crosses_at_four_thirds_and_takes_its_children_along():
    tree = grow(XOR, Settings("cart-entropy"))
    path = pruning_path(tree)
    root, child = weakest_link(tree, path, 0, step=0), weakest_link(tree, path, 1, step=1)
    assert (root.crossing, root.cut_at, root.totals(1.5)) == (pytest.approx(4 / 3), pytest.approx(4 / 3), (5.5, 6.0))
    assert (child.crossing, child.goes_with_ancestor) == (2, True)
    assert [next_to_go(path, step) for step in (0, 1)] == [0, None]


@pytest.mark.parametrize("kind", KINDS)
def test_the_split_that_goes_next_crosses_at_the_next_alpha(kind):
    tree = grow(*random_case(kind, seed=3, most_rows=150))
    path = pruning_path(tree)
    crossings = [weakest_link(tree, path, next_to_go(path, step), step).crossing for step in range(len(path) - 1)]
    assert crossings == pytest.approx(path.alphas[1:], abs=1e-9)
