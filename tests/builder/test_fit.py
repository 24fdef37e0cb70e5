from dataclasses import replace

import numpy as np
import pytest

from explorer.builder.fit import fit_tree
from explorer.builder.growth.greedy import grow
from explorer.builder.growth.manual import Move
from explorer.builder.segmented_arrays import ArraySegments
from explorer.builder.settings import Settings
from explorer.builder.specification import Pruning, Specification
from explorer.errors import InputError
from explorer.tree.provenance import Provenance
from tests.builder.tables import KINDS, random_case, table


def splits(tree):
    return [repr(tree.split(node)) for node in range(len(tree))]


@pytest.mark.parametrize(
    ("specification", "provenance"),
    [
        (Specification(Settings("id3"), Pruning("cv")), Provenance("id3", "greedy", "none")),
        (Specification(Settings("c4.5"), Pruning("error-based")), Provenance("c4.5", "greedy", "error-based")),
        (Specification(moves=(Move((), "split", "x", 1.5),)), Provenance("cart", "manual", "none")),
    ],
)
def test_a_tree_says_where_it_came_from(specification, provenance):
    assert fit_tree(table("aabb", x=range(4)), specification).grown.provenance == provenance


def test_a_pruner_that_does_not_suit_the_task_is_refused_before_any_growth():
    reports = []
    with pytest.raises(InputError, match="'error-based' counts wrong classes"):
        fit_tree(table([1, 2.5], "regression", x=[1, 2]), Specification(pruning=Pruning("error-based")), reports.append)
    assert reports == []


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("kind", KINDS)
def test_a_row_of_weight_three_gives_the_tree_of_that_row_three_times(kind, seed):
    data, settings = random_case(kind, seed)
    weight = np.random.default_rng(seed).integers(1, 4, len(data))
    specification = Specification(settings, Pruning("error-based" if kind == "c4.5" else "none"))
    weighted = fit_tree(replace(data, weight=weight.astype(float)), specification)
    repeated = fit_tree(data.take(np.arange(len(data)).repeat(weight)), specification)
    assert splits(weighted.grown) == splits(repeated.grown)
    np.testing.assert_allclose(weighted.grown.value, repeated.grown.value, atol=1e-9)
    np.testing.assert_allclose(weighted.path.alphas, repeated.path.alphas, atol=1e-9)


def test_a_node_knows_both_its_weight_and_its_rows():
    data = replace(table("aabb", x=range(4)), weight=np.array([5, 1, 0.5, 2]))
    tree = fit_tree(data, Specification()).grown
    assert (tree.weight.tolist(), tree.n_table_rows.tolist()) == ([8.5, 6, 2.5], [4, 2, 2])
    assert tree.cut(np.ones(3, bool)).compacted().row_counts.tolist() == [[2, 2]]


@pytest.mark.parametrize("column", ["numbers", "categories"])
def test_indices_of_32_bits_give_the_same_tree(column, monkeypatch):
    """As in WebAssembly. The search packs each node's number into the high bits of a 64-bit key."""
    rng = np.random.default_rng(0)
    if column == "numbers":
        x = rng.normal(size=70_000)
        data = table(np.sin(5 * x), "regression", x=x)
    else:
        codes = rng.integers(0, 9, (2, 300))
        data = table(
            rng.normal(size=9)[codes].sum(axis=0), "regression", a=codes[0].astype(str), b=codes[1].astype(str)
        )
    wide, owners = grow(data, Settings(max_depth=6)), ArraySegments.owners
    monkeypatch.setattr(ArraySegments, "owners", lambda segments: owners(segments).astype(np.int32))
    assert splits(grow(data, Settings(max_depth=6))) == splits(wide)
