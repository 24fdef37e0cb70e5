"""A forest's trees are the plain builder's, each on its bootstrap sample and with the columns that it was offered."""

from dataclasses import replace

import numpy as np
import pytest

from explorer.builder.fit import fit_tree
from explorer.builder.forest import ForestSettings, grow_forest
from explorer.builder.settings import Settings
from explorer.builder.specification import Specification
from explorer.errors import InputError
from explorer.interruption import Enough, checked_by
from explorer.tree.tree import Origin
from tests.builder.plain import Node, Plain, best
from tests.builder.tables import random_case, table
from tests.builder.test_against_plain import assert_same

KINDS = ["cart", "regression"]
SMALL_LIMITS = {
    "builder.forest.ROWS_TOGETHER": 100,
    "builder.growth.bagged.BLOCK": 20,
    "builder.splitter.ranked_columns.COUNTS_AN_ENTRY": 1000,
    "builder.splitter.offered_columns.PAIRED_ENTRIES": 16,
    "builder.segmented_arrays.BATCH": 16,
    "builder.splitter.contingency_table.FEW_CLASSES": 1,
    "tree.arrays.CELLS_AT_ONCE": 8,
}


def splitmix(seed, place):
    z = (seed + (place + 1) * 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def plain_member(data, settings, asked, index):
    """Return the plain builder, the root, the rows that were drawn, and the columns that each node was offered."""
    plain, n, seed = Plain(data, settings), len(data), splitmix(asked.seed, index)
    rows = sorted((splitmix(seed, 2**40 + i) >> 32) * n >> 32 for i in range(n))
    weights = data.balancing_weights() if settings.balance and not plain.regression else np.ones(n)
    p = len(plain.columns)
    size = p if asked.bagging else max(1, p // 3 if plain.regression else int(p**0.5))
    root = Node([(row, weights[row]) for row in rows])
    stack, offers = [(root, seed)], {}
    while stack:
        node, seed = stack.pop()
        order = sorted(range(p), key=lambda j: (splitmix(seed, 2**41 + j) << p.bit_length()) % 2**64)
        tol, won, offers[node] = 1e-10 * (plain.impurity(node.rows) if plain.regression else 1), None, []
        is_open = not plain.is_pure(node.rows) and sum(w for _, w in node.rows) > 2 - 1e-6
        while is_open and order and not won:
            drawn, order = sorted(order[:size]), order[size:]
            offers[node] += drawn
            won = best([c for j in drawn if (c := plain.cart_candidate(node.rows, j, tol))], lambda c: c.gain, tol)
        if won:
            plain.attach(node, won.split)
            node.gain = won.gain
            stack += [(child, splitmix(seed, branch)) for branch, child in enumerate(node.children)]
    return plain, root, rows, [sorted(offers[node]) for node in root.walk()]


def assert_plain(data, settings, asked):
    forest = grow_forest(data, settings, asked)
    assert len(forest) == asked.n_trees
    for index, tree in enumerate(forest.ensemble.trees):
        plain, root, rows, offers = plain_member(data, Settings(balance=settings.balance), asked, index)
        assert_same(tree, plain, root)
        assert forest.draws(index).tolist() == [rows.count(row) for row in range(len(data))]
        assert [np.flatnonzero(offered).tolist() for offered in forest.offers(index)] == offers


def assert_equal_trees(ours, theirs):
    assert [repr(ours.split(i)) for i in range(len(ours))] == [repr(theirs.split(i)) for i in range(len(theirs))]
    for name in ("parent", "origin", "weight", "value", "impurity", "gain", "prediction", "n_table_rows"):
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-9, err_msg=name)


def noisy_table(n_rows=60, n_columns=9, task="classification"):
    rng = np.random.default_rng(0)
    columns = {f"x{j}": rng.normal(size=n_rows) for j in range(n_columns)}
    signal = columns["x0"] + rng.normal(size=n_rows)
    return table(signal if task == "regression" else np.where(signal > 0, "a", "b").tolist(), task, **columns)


def few_distinct_rows(kind, seed):
    data, settings = random_case(kind, seed)
    return data.take(np.random.default_rng(seed).integers(0, 12, 150)).renumbered(), settings


def test_the_hash_is_splitmix64():
    assert [splitmix(1234567, place) for place in range(2)] == [6457827717110365317, 3203168211198807973]


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("kind", KINDS)
def test_each_member_is_the_plain_builders_tree(kind, seed):
    assert_plain(*random_case(kind, seed), ForestSettings(3, seed, bagging=seed % 5 == 0))


@pytest.mark.parametrize("seed", range(100, 108))
@pytest.mark.parametrize("kind", KINDS)
def test_the_methods_for_large_tables_give_the_same_members(kind, seed, monkeypatch):
    for name, value in SMALL_LIMITS.items():
        monkeypatch.setattr(f"explorer.{name}", value)
    assert_plain(*random_case(kind, seed), ForestSettings(4, seed, bagging=seed % 4 == 0))


@pytest.mark.parametrize("seed", range(200, 208))
@pytest.mark.parametrize("kind", KINDS)
def test_so_does_a_table_that_repeats_a_few_rows(kind, seed):
    assert_plain(*few_distinct_rows(kind, seed), ForestSettings(3, seed))


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_so_does_a_table_of_numbers_alone(task):
    assert_plain(noisy_table(task=task), Settings(), ForestSettings(3))


@pytest.mark.parametrize("seed", range(300, 310))
@pytest.mark.parametrize("kind", KINDS)
def test_a_bagged_tree_is_the_single_tree_of_its_sample_with_weights_costs_and_orders(kind, seed):
    data, _ = few_distinct_rows(kind, seed) if seed % 3 == 0 else random_case(kind, seed)
    ordered = seed % 2 == 0
    features = tuple(replace(column, is_ordered=column.is_categorical and ordered) for column in data.schema.features)
    weight = np.random.default_rng(seed).choice([1.0, 2.5, 7.0], len(data))
    data = replace(data, schema=replace(data.schema, features=features), weight=weight)
    settings = Settings(prefer=(features[-1].name,))
    if len(classes := data.schema.classes) > 1:
        settings = replace(settings, class_weight=((classes[0], 3.0),), error_cost=((classes[1], classes[0], 4.0),))
    forest = grow_forest(data, settings, ForestSettings(3, seed, bagging=True))
    for index, tree in enumerate(forest.ensemble.trees):
        assert_equal_trees(tree, fit_tree(forest.sample(index), Specification(forest.settings)).grown)


def test_members_are_full_cart_trees_whatever_the_single_tree_is():
    data, asked = noisy_table(), ForestSettings(2)
    limited = grow_forest(data, Settings("c4.5", max_depth=1, min_leaf=9, min_gain=0.2), asked)
    for ours, full in zip(limited.ensemble.trees, grow_forest(data, Settings(), asked).ensemble.trees, strict=True):
        assert_equal_trees(ours, full)
        assert set(ours.origin[ours.leaves]) == {Origin.PURE}


def test_the_first_trees_do_not_depend_on_how_many_are_grown():
    few, many = (grow_forest(noisy_table(), Settings(), ForestSettings(n, seed=5)) for n in (3, 40))
    for ours, theirs in zip(many.ensemble.trees[:3], few.ensemble.trees, strict=True):
        assert_equal_trees(ours, theirs)


def test_rows_and_columns_are_drawn_evenly_and_by_the_seed():
    forest = grow_forest(noisy_table(), Settings(), ForestSettings(400))
    draws = np.array([forest.draws(index) for index in range(400)])
    assert (draws == 0).mean() == pytest.approx((59 / 60) ** 60, abs=0.01)
    assert draws.mean(axis=0) == pytest.approx(np.ones(60), abs=0.2)
    at_roots = np.array([forest.offers(index)[0] for index in range(400)])
    assert set(at_roots.sum(axis=1)) == {3}
    assert at_roots.mean(axis=0) == pytest.approx(np.full(9, 1 / 3), abs=0.08)
    assert (ForestSettings(seed=1).rows_of(0, 60) != forest.asked.rows_of(0, 60)).any()


def test_a_node_is_offered_more_columns_until_one_can_split_it():
    constant = {f"same{j}": [1.0] * 20 for j in range(8)}
    forest = grow_forest(table("ab" * 10, x=[0.0, 1.0] * 10, **constant), Settings(), ForestSettings(20))
    assert {tree.n_leaves for tree in forest.ensemble.trees} == {2}
    assert {forest.offers(index)[0].sum() for index in range(20)} == {3, 6, 9}


@pytest.mark.parametrize("data", [table("a", x=[1.0]), table("aaa", x="pqr"), table("ab"), table("ab", x="??")])
def test_a_table_with_nothing_to_split_gives_leaves(data):
    forest = grow_forest(data, Settings(), ForestSettings(5))
    assert [len(tree) for tree in forest.ensemble.trees] == [1] * 5
    assert forest.offers(0).shape == (1, len(data.schema.features))


@pytest.mark.parametrize("n_trees", [0, -1, 1001, 2.5, True, "9"])
def test_a_number_of_trees_that_cannot_be_is_refused(n_trees):
    with pytest.raises(InputError, match="from 1 to 1,000"):
        ForestSettings(n_trees)


def test_a_forest_too_large_for_memory_is_refused_with_a_number_of_trees_that_fits():
    data = noisy_table()
    with pytest.raises(InputError, match=r"Grow \d+ or fewer") as refusal:
        grow_forest(data, Settings(), ForestSettings(500), most_bytes=200_000)
    most = int(str(refusal.value).split("Grow ")[1].split()[0])
    assert len(grow_forest(data, Settings(), ForestSettings(most), most_bytes=200_000)) == most
    with pytest.raises(InputError, match="fewer rows"):
        grow_forest(data, Settings(), ForestSettings(500), most_bytes=100)


def test_progress_rises_to_the_end_and_enough_keeps_the_finished_trees(monkeypatch):
    monkeypatch.setattr("explorer.builder.forest.ROWS_TOGETHER", 120)
    heard = []
    grow_forest(noisy_table(), Settings(), ForestSettings(10), heard.append)
    assert heard == sorted(heard) == [0, 0.2, 0.4, 0.6, 0.8, 1]

    def until_half(done):
        if done > 0.5:
            raise Enough

    stopped = grow_forest(noisy_table(), Settings(), ForestSettings(10), until_half)
    assert len(stopped) == stopped.asked.n_trees == 6


def test_growth_can_be_stopped_within_a_tree():
    calls = iter(range(15))

    def check():
        if next(calls, None) is None:
            raise KeyboardInterrupt

    with checked_by(check), pytest.raises(KeyboardInterrupt):
        grow_forest(noisy_table(), Settings(), ForestSettings(1))
