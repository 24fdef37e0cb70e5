import math

import numpy as np
import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.settings import Settings
from explorer.explain.decision_regions import plottable_features, regions, typical_case
from explorer.tree.routing import estimates, predict
from tests.builder.tables import KINDS, table
from tests.evaluate.trials import trials


def middles_of(found, case):
    across, up = np.meshgrid(*((edges[:-1] + edges[1:]) / 2 for edges in found.edges))
    X = np.tile(case, (across.size, 1))
    X[:, found.features[0]], X[:, found.features[1]] = across.ravel(), up.ravel()
    return X


@pytest.mark.parametrize("kind", KINDS)
def test_each_region_shows_what_the_tree_predicts_there(kind):
    drawn = 0
    for tree, train, test in trials(kind, 16):
        if len(features := plottable_features(tree, train)) < 2:
            continue
        for case in (typical_case(tree, train), *test.X[:4]):
            found = regions(tree, train.X[:, features[:2]], tuple(features[:2]), case)
            expected = estimates(tree, middles_of(found, case))
            np.testing.assert_allclose(found.estimates.reshape(expected.shape), expected, atol=1e-9)
            drawn += 1
    assert drawn


def test_averaged_regions_weigh_the_other_columns_by_training_rows():
    data = table([0, 0, 10, 100], "regression", x=[0, 0, 1, 0], z=[0, 1, 0, 0], other="aaab")
    found = regions(grow(data, Settings()), data.X[:, :2], (0, 1))
    np.testing.assert_allclose(found.estimates[:, :, 0], [[0.25 * 100, 0.75 * 10 + 0.25 * 100]])
    assert (found.edges[0][1], found.is_exact) == (0.5, True)


def test_too_many_thresholds_give_an_even_grid():
    data = table(np.arange(300.0), "regression", x=range(300), z=[0] * 300)
    tree = grow(data, Settings())
    found = regions(tree, data.X, (0, 1))
    assert not found.is_exact
    np.testing.assert_allclose(found.estimates.ravel(), predict(tree, middles_of(found, np.zeros(2))), atol=1e-9)


def test_a_column_of_few_values_is_the_last_choice_for_regions():
    data = table("aabb", flag=[0, 1, 0, 1], empty=[math.nan] * 4, varied=[1, 4, 2, 3], asked=[0, 0, 1, 1])
    assert plottable_features(grow(data, Settings()), data) == [3, 2, 0]
