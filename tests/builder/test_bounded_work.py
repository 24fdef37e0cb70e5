"""Small tables that could cost minutes or gigabytes."""

import re
import tracemalloc

import numpy as np
import pytest

from explorer.builder.fit import fit_tree
from explorer.builder.growth.greedy import grow
from explorer.builder.settings import Settings
from explorer.builder.size_limit import NODE_BYTES, trees_limited_to
from explorer.builder.specification import Pruning, Specification
from explorer.errors import InputError
from explorer.evaluate.cv_metrics import ACCURACY
from explorer.interruption import checked_by
from explorer.tree import routing
from tests.builder.tables import table


def skewed(rng, n_rows, kinds):
    return (rng.random(n_rows) ** 3 * kinds).astype(int)


def with_gaps(n_rows=600):
    rng = np.random.default_rng(0)
    codes = {name: skewed(rng, n_rows, kinds) for name, kinds in (("town", 60), ("item", 40), ("state", 9))}
    columns = {name: np.where(rng.random(n_rows) < 0.2, None, code.astype(str)) for name, code in codes.items()}
    return table(rng.integers(0, 2, n_rows), **columns, x=rng.normal(size=n_rows))


def splits(tree):
    return [repr(tree.split(node)) for node in range(len(tree))]


def advised_depth(data, settings):
    with pytest.raises(InputError) as refusal:
        grow(data, settings)
    return int(re.search(r"maximum depth to (\d+)", str(refusal.value))[1])


def peak_bytes(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("balance", [False, True])
@pytest.mark.parametrize("criterion", ["cart", "cart-entropy"])
def test_visiting_only_the_pairs_that_occur_finds_the_same_groups(criterion, balance, monkeypatch):
    rng = np.random.default_rng(1)
    data = table(skewed(rng, 300, 70), a=skewed(rng, 300, 50).astype(str), b=skewed(rng, 300, 30).astype(str))
    by_pairs = grow(data, Settings(criterion, balance=balance))
    monkeypatch.setattr("explorer.builder.splitter.category_subsets.SPARSE", 1000)
    assert splits(by_pairs) == splits(grow(data, Settings(criterion, balance=balance)))


def test_too_many_copies_are_refused_by_the_columns_name(monkeypatch):
    monkeypatch.setattr("explorer.builder.size_limit.MOST_COPIES", 1000)
    data = table(np.arange(120) % 2, other=[0] * 120, town=[*map(str, range(60)), *[None] * 60])
    with pytest.raises(InputError, match="missing values of 'town' would make 3,600 such copies"):
        grow(data, Settings("id3"))


@pytest.mark.parametrize("block", [64, 1 << 16])
def test_the_depth_advised_against_copies_is_the_greatest_that_works(block, monkeypatch):
    monkeypatch.setattr("explorer.builder.size_limit.MOST_COPIES", 6000)
    monkeypatch.setattr("explorer.builder.growth.greedy.BLOCK", block)
    data = with_gaps()
    depth = advised_depth(data, Settings("id3"))
    assert grow(data, Settings("id3", max_depth=depth)).depth == depth
    assert fit_tree(data, Specification(Settings("id3", max_depth=depth), Pruning("error-based"))).grown.depth <= depth
    assert advised_depth(data, Settings("id3", max_depth=depth + 1)) == depth


@pytest.mark.parametrize("block", [64, 1 << 16])
def test_the_depth_advised_against_a_large_tree_is_the_greatest_that_works(block, monkeypatch):
    monkeypatch.setattr("explorer.builder.growth.greedy.BLOCK", block)
    rng = np.random.default_rng(0)
    data = table(rng.integers(0, 50, 800), x=rng.normal(size=800), z=rng.normal(size=800))
    whole = grow(data, Settings())
    with trees_limited_to(300 * (NODE_BYTES + 8 * 50)):
        depth = advised_depth(data, Settings())
        assert len(grow(data, Settings(max_depth=depth))) <= 300 < (whole.node_depth <= depth + 1).sum()
        with pytest.raises(InputError, match="50 classes of"):
            grow(data, Settings())


def test_a_first_split_that_is_too_large_names_its_column():
    with trees_limited_to(10 * NODE_BYTES), pytest.raises(InputError, match=r"each value of 'town'.*Leave that column"):
        grow(table(np.arange(120) % 2, town=(np.arange(120) % 60).astype(str)), Settings("id3"))


def test_a_tree_of_many_classes_holds_its_class_weights_once():
    rng = np.random.default_rng(0)
    data = table(np.arange(3000) % 1000, x=rng.normal(size=3000))

    def fit_and_predict():
        tree = fit_tree(data, Specification()).grown
        assert (routing.predict(tree, data.X) == data.y).all() and tree.n_rows[0] == 3000
        return tree

    tree, peak = peak_bytes(fit_and_predict)
    assert peak < 1.5 * tree.value.nbytes


def test_rows_that_are_divided_among_many_nodes_are_routed_a_few_at_a_time(monkeypatch):
    data = with_gaps()
    fit = fit_tree(data, Specification(Settings("id3")))
    estimates, losses = routing.estimates(fit.grown, data.X), ACCURACY.curve(fit.grown, fit.path, data)
    monkeypatch.setattr(routing, "MOST_COPIES", 2000)
    for batch, ends in routing.destinations_by_batch(fit.grown, data.X):
        assert len(ends.row) <= 2000 + len(data.X[batch]) or len(data.X[batch]) == 1
    np.testing.assert_allclose(routing.estimates(fit.grown, data.X), estimates)
    np.testing.assert_allclose(ACCURACY.curve(fit.grown, fit.path, data), losses)


def test_scoring_one_tree_takes_no_more_passes_than_predicting_with_it():
    data, passes = with_gaps(), []
    tree = grow(data, Settings("id3"))
    tree = tree.cut(tree.is_leaf)  # with its answers worked out
    with checked_by(lambda: passes.append("predict")):
        is_wrong = routing.predict(tree, data.X) != data.y
    with checked_by(lambda: passes.append("score")):
        assert ACCURACY.loss(tree, data) == pytest.approx(is_wrong.mean())
    assert passes.count("score") == passes.count("predict")


def test_the_search_of_one_large_node_can_be_stopped():
    rng = np.random.default_rng(0)
    data = table(skewed(rng, 4000, 600), town=skewed(rng, 4000, 400).astype(str))
    checks = []
    with checked_by(lambda: checks.append(1)):
        grow(data, Settings(max_depth=1))
    assert len(checks) > 20
