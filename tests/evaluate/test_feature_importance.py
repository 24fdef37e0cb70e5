import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from explorer.builder.growth.greedy import grow
from explorer.builder.settings import Settings
from explorer.evaluate import feature_importance as importances
from explorer.evaluate.feature_importance import importance, impurity_importance
from tests.builder.tables import table


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_impurity_importance_is_scikit_learns(task):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 4)).astype(np.float32).astype(float)
    y = X @ [2, 1, 0.5, 0] + rng.normal(size=400)
    y, theirs = (y, DecisionTreeRegressor) if task == "regression" else (y > 0, DecisionTreeClassifier)
    tree = grow(table(y, task, **dict(zip("abcd", X.T, strict=True))), Settings(min_leaf=10))
    expected = theirs(max_depth=3, min_samples_leaf=10, random_state=0).fit(X, y).feature_importances_
    np.testing.assert_allclose(impurity_importance(tree.cut(tree.node_depth == 3)), expected)


def test_permutation_importance_exposes_a_column_that_only_fits_noise():
    rng = np.random.default_rng(0)
    signal, noise = rng.integers(2, size=2000), rng.normal(size=2000)
    data = table(signal ^ (rng.random(2000) < 0.15), signal=signal, noise=noise, constant=[1] * 2000)
    tree, test = grow(data.take(np.arange(1000)), Settings()), data.take(np.arange(1000, 2000))
    untouched = test.X.copy()
    found = importance(tree, test)
    harm = dict(zip(found.features.tolist(), found.by_permutation, strict=True))
    assert found.by_impurity.min() > 0.4
    assert harm == pytest.approx({0: 0.25, 1: 0}, abs=0.04)
    assert (untouched == test.X).all()


def test_on_large_tables_only_some_rows_and_columns_are_permuted(monkeypatch):
    monkeypatch.setattr(importances, "ROWS_PERMUTED", 3)
    monkeypatch.setattr(importances, "COLUMNS_PERMUTED", 1)
    data = table("abba", x=[0, 0, 1, 1], z=[0, 1, 0, 1])
    found = importance(grow(data, Settings()), data)
    assert (found.n_rows, np.isnan(found.by_permutation).tolist()) == (3, [False, True])
