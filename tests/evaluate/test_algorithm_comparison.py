from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import accuracy_score

from explorer.builder.growth.greedy import grow
from explorer.evaluate.algorithm_comparison import Result, compare, compared_tree, is_clearly_behind
from explorer.evaluate.cross_validation import assign_folds
from explorer.evaluate.metrics import mean_loss
from explorer.tree.routing import predict
from tests.builder.tables import CRITERIA, random_case


def test_every_algorithm_is_scored_on_the_same_folds_by_trees_that_did_not_see_them():
    data, settings = random_case("id3", 1, most_rows=30)
    folds, results = assign_folds(data), compare(data, settings, pruned=False)
    assert [result.compared.settings.criterion for result in results] == CRITERIA
    for result in results:
        trains = [data.take(np.flatnonzero(folds != fold)).renumbered() for fold in range(10)]
        tests = [data.take(np.flatnonzero(folds == fold)).recoded(trains[fold].schema) for fold in range(10)]
        losses = [mean_loss(grow(a, result.compared.settings), b) for a, b in zip(trains, tests, strict=True)]
        assert result.fold_losses == pytest.approx(losses)


def test_balanced_trees_are_compared_by_balanced_accuracy_in_all_and_in_each_fold():
    data, settings = random_case("id3", 1, most_rows=30)
    folds, weights = assign_folds(data), data.balancing_weights()
    assert np.ptp(weights) > 0
    for result in compare(data, replace(settings, balance=True), pruned=False):
        is_right = np.empty(len(data), bool)
        for fold, loss in enumerate(result.fold_losses):
            train = data.take(np.flatnonzero(folds != fold)).renumbered()
            test = data.take(held := np.flatnonzero(folds == fold)).recoded(train.schema)
            predicted = predict(grow(train, result.compared.settings), test.X)
            assert 1 - loss == pytest.approx(accuracy_score(test.y, predicted, sample_weight=weights[held]))
            is_right[held] = predicted == test.y
        assert 1 - result.loss == pytest.approx(np.mean([is_right[data.y == y].mean() for y in np.unique(data.y)]))


@pytest.mark.parametrize("pruned", [False, True])
def test_the_tree_shown_side_by_side_is_the_one_that_was_scored(pruned):
    data, settings = random_case("id3", 2, most_rows=30)
    for result in compare(data, settings, pruned):
        shown = compared_tree(data, result.compared.settings, pruned)
        assert shown.tree.leaves.tolist() == result.compared.tree.leaves.tolist()


def test_only_cart_is_compared_on_a_regression():
    assert [str(result.compared.title) for result in compare(*random_case("regression", 0), pruned=True)] == ["CART"]


def test_a_lead_is_clear_only_if_it_holds_from_fold_to_fold():
    best = Result(None, 0.2, np.array([0.1, 0.3, 0.1, 0.3]))
    assert is_clearly_behind(Result(None, 0.25, np.array([0.15, 0.34, 0.16, 0.35])), best)
    assert not is_clearly_behind(Result(None, 0.25, np.array([0.4, 0.1, 0.4, 0.1])), best)
    assert not is_clearly_behind(best, best)
