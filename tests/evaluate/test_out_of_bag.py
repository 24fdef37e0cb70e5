"""A forest's votes, beside a count of them that takes one row and one tree at a time."""

from dataclasses import replace

import numpy as np
import pytest

from explorer.builder.forest import ForestSettings, grow_forest
from explorer.builder.settings import Settings
from explorer.evaluate.out_of_bag import votes_on
from explorer.tree.routing import estimates
from tests.builder.tables import random_case, table
from tests.evaluate.votes import out_of_bag


def plain_votes(forest, data, trees, is_training):
    """Return the mean estimate of each row that has a vote, and the loss over those rows."""
    means, lost, total = {}, 0.0, 0.0
    for row in range(len(data)):
        voters = [forest.ensemble.trees[i] for i in trees if not is_training or not forest.draws(i)[row]]
        if not voters:
            continue
        means[row] = mean = np.mean([estimates(tree, data.X[[row]])[0] for tree in voters], axis=0)
        if data.schema.is_regression:
            loss = (mean[0] - data.y[row]) ** 2
        else:
            costs = 1 - np.eye(len(mean)) if voters[0].error_costs is None else voters[0].error_costs
            loss = (mean @ costs).round(9).argmin() != data.y[row]
        lost, total = lost + loss * data.row_weights[row], total + data.row_weights[row]
    return means, lost / total


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("is_training", [True, False])
@pytest.mark.parametrize("kind", ["cart", "regression"])
def test_votes_are_the_means_of_the_trees_that_may_vote(kind, is_training, seed):
    data, settings = random_case(kind, seed, most_rows=40)
    if seed % 2:
        data = replace(data, weight=np.random.default_rng(seed).uniform(0.5, 4, len(data)))
    if seed % 3 == 0 and kind == "cart":
        settings = Settings(error_cost=((*data.schema.classes[:2], 5.0),))
    forest = grow_forest(data, settings, ForestSettings(4, seed))
    votes = out_of_bag(forest) if is_training else votes_on(forest, data)
    means, loss = plain_votes(forest, data, range(4), is_training)
    assert np.flatnonzero(votes.n_votes).tolist() == list(means)
    np.testing.assert_allclose(votes.estimates[list(means)], list(means.values()), atol=1e-12)
    assert np.isnan(votes.estimates[votes.n_votes == 0]).all()
    assert votes.metrics.loss == pytest.approx(loss)
    assert votes.losses == pytest.approx([plain_votes(forest, data, range(n + 1), is_training)[1] for n in range(4)])
    assert votes.member_losses == pytest.approx([plain_votes(forest, data, [i], is_training)[1] for i in range(4)])


def test_noise_is_learned_by_heart_but_scores_by_chance_out_of_bag():
    rng = np.random.default_rng(0)
    data = table(rng.integers(0, 2, 300), x=rng.normal(size=300), z=rng.normal(size=300))
    forest = grow_forest(data, Settings(), ForestSettings(40))
    assert votes_on(forest, data).losses[-1] < 0.02
    assert out_of_bag(forest).losses[-1] == pytest.approx(0.5, abs=0.1)


def test_a_row_that_every_tree_drew_has_no_answer():
    votes = out_of_bag(grow_forest(table("a", x=[1.0]), Settings(), ForestSettings(3)))
    assert np.isnan(votes.losses).all()
    assert len(votes.metrics.actual) == 0
