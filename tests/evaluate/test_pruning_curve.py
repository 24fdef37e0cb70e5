import numpy as np
import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.pruning.cost_complexity import pruning_path
from explorer.builder.settings import Settings
from explorer.errors import InputError
from explorer.evaluate.diagnostics import guessing_warnings, leakage_warnings
from explorer.evaluate.metrics import mean_loss
from explorer.evaluate.pruning_curve import loss_curve
from explorer.explain.target_histograms import target_histograms
from explorer.explain.weakest_link import next_to_go, weakest_link
from explorer.pipeline.train_test_split import held_out
from explorer.tree.dataset import Dataset
from tests.builder.tables import KINDS, random_case, table

XOR = table("nyyn", a=[0, 0, 1, 1], b=[0, 1, 0, 1])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(8))
def test_the_loss_curve_equals_predicting_with_each_pruned_tree(kind, seed):
    data, settings = random_case(kind, seed)
    tree = grow(data, settings)
    path = pruning_path(tree)
    unseen = Dataset(data.schema, np.random.default_rng(seed).permuted(data.X, axis=0), data.y)
    for rows in (data, unseen):
        one_by_one = [mean_loss(path.pruned(tree, step), rows) for step in range(len(path))]
        assert loss_curve(tree, path, rows) == pytest.approx(one_by_one, abs=1e-12)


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


def test_held_out_rows_are_stratified_seeded_and_leave_every_class_its_first_row():
    data = table("a" * 80 + "b" * 20 + "c", x=range(101))
    held = held_out(data, 0.25, seed=0)
    assert np.bincount(data.y[held], minlength=3).tolist() == [20, 5, 0]
    assert not held[[0, 80, 100]].any()
    assert (held == held_out(data, 0.25, seed=0)).all()
    assert (held != held_out(data, 0.25, seed=1)).any()


def test_held_out_rows_cover_a_numeric_targets_range():
    data = table(np.arange(200.0), "regression", x=range(200))
    assert np.bincount(np.flatnonzero(held_out(data, 0.25, seed=0)) // 20).tolist() == [5] * 10


@pytest.mark.parametrize(("share", "seed"), [(1, 0), (-0.1, 0), (float("nan"), 0), (0.25, -1)])
def test_an_impossible_share_or_seed_is_refused(share, seed):
    with pytest.raises(InputError, match="must be"):
        held_out(XOR, share, seed)


def test_a_column_that_gives_the_target_away_is_named_even_in_a_file_sorted_by_class():
    rng, y = np.random.default_rng(0), np.repeat([0, 1], 300)
    data = table(y, constant=np.ones(600), helpful=y + rng.normal(size=600), refund=y * rng.uniform(1, 9, 600))
    [warning] = leakage_warnings(data)
    assert warning.startswith("Possible leakage: 'refund' alone")
    assert leakage_warnings(data.take(np.arange(0, 600, 10))) == []


def test_a_tree_no_better_than_guessing_says_so():
    assert "50.0% against 50.0%" in guessing_warnings(grow(XOR, Settings(max_depth=1)), XOR, None)[0]
    assert guessing_warnings(grow(XOR, Settings()), XOR, None) == []


def test_each_nodes_histogram_counts_its_rows():
    data = table([0.0, 0.0, 10.0, 20.0], "regression", x=[1, 2, 3, 4])
    counts = target_histograms(grow(data, Settings(max_depth=1)), data).counts
    assert [np.repeat(np.arange(20), row.astype(int)).tolist() for row in counts] == [[0, 0, 10, 19], [0, 0], [10, 19]]
