import math

import numpy as np
import pytest
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from explorer.builder.growth.greedy import grow
from explorer.builder.settings import Settings
from explorer.evaluate import feature_importance as importances
from explorer.evaluate.confusion_matrix import Confusion, leaves_of
from explorer.evaluate.feature_importance import importance, impurity_importance
from explorer.evaluate.metrics import Metrics, has_unequal_classes
from explorer.evaluate.roc import roc_curve
from explorer.explain.decision_path import DecisionPath
from explorer.explain.decision_regions import plottable_features, regions, typical_case
from explorer.tree.dataset import UNSEEN
from explorer.tree.routing import estimates, predict
from tests.builder.tables import CRITERIA, KINDS, random_case, table

pytestmark = pytest.mark.filterwarnings("ignore:y_pred contains classes not in y_true", "ignore:A single label")


def trials(kind, n=8):
    """A tree and rows that it never saw, whose classes and categories it may not know."""
    for seed in range(n):
        data, settings = random_case(kind, seed, most_rows=120)
        train = data.take(np.arange(0, len(data), 2)).renumbered()
        yield grow(train, settings), train, data.take(np.arange(1, len(data), 2)).recoded(train.schema)


@pytest.mark.parametrize("kind", CRITERIA)
def test_class_scores_and_the_confusion_matrix_are_scikit_learns(kind):
    for tree, _, test in trials(kind):
        test.y[0] = UNSEEN
        metrics, predicted = Metrics.of(tree, test), predict(tree, test.X)
        scores, codes = metrics.by_class, metrics.by_class.codes.tolist()
        assert set(codes) == {*test.y, *predicted}
        assert 1 - metrics.loss == pytest.approx(metrics.accuracy_score(test.y, predicted))
        assert metrics.balanced_accuracy == pytest.approx(metrics.balanced_accuracy_score(test.y, predicted))
        expected = metrics.precision_recall_fscore_support(test.y, predicted, labels=codes, zero_division=np.nan)
        np.testing.assert_allclose([scores.precision, scores.recall, scores.f1, scores.rows], expected)
        confusion = Confusion.of(metrics)
        assert (confusion.matrix(codes, codes) == metrics.confusion_matrix(test.y, predicted, labels=codes)).all()
        for cell, count in confusion.counts.items():
            assert sum(leaves_of(tree, test.X[confusion.rows(cell)]).values()) == count


@pytest.mark.parametrize("kind", CRITERIA)
def test_the_roc_curve_and_its_area_are_scikit_learns(kind):
    for tree, _, test in trials(kind):
        positive = int(test.y.max())
        roc, chance = roc_curve(tree, test, positive), estimates(tree, test.X)[:, positive]
        expected = metrics.roc_curve(test.y == positive, chance, drop_intermediate=False)
        np.testing.assert_allclose([roc.false_positive_rate, roc.recall, roc.cut_offs], expected)
        assert roc.area == pytest.approx(metrics.roc_auc_score(test.y == positive, chance))
        own = metrics.confusion_matrix(test.y == positive, predict(tree, test.X) == positive)
        assert [roc.own_false_positives, roc.own_found] == own[:, 1].tolist()


def test_rows_of_one_class_have_no_roc_curve():
    data = table("aab", x=[1, 2, 3])
    tree, only_a = grow(data, Settings()), data.take(np.arange(2))
    assert roc_curve(tree, only_a, 0) is roc_curve(tree, only_a, 1) is None


def test_regression_scores_are_scikit_learns():
    for tree, train, test in trials("regression"):
        metrics, predicted = Metrics.of(tree, test), predict(tree, test.X)
        assert metrics.loss == pytest.approx(metrics.mean_squared_error(test.y, predicted))
        assert metrics.absolute_error == pytest.approx(metrics.mean_absolute_error(test.y, predicted))
        assert metrics.r_squared == pytest.approx(metrics.r2_score(test.y, predicted))
        guessing = metrics.r2_score(test.y, np.full(len(test), train.y.mean()))
        assert Metrics.of_guessing(tree, test).r_squared == pytest.approx(guessing)


def test_a_target_that_does_not_vary_has_no_r_squared():
    data = table([0.1] * 3, "regression", x=[1, 2, 3])
    assert math.isnan(Metrics.of(grow(data, Settings()), data).r_squared)


def test_guessing_names_the_commonest_class_even_when_classes_weigh_the_same():
    data = table("abbb", x=[1, 2, 3, 4])
    tree = grow(data, Settings(balance=True))
    guessing = Metrics.of_guessing(tree, data)
    assert (guessing.loss, guessing.balanced_accuracy) == (0.25, 0.5)
    assert has_unequal_classes(tree)
    assert not has_unequal_classes(grow(table("abab", x=[1, 2, 3, 4]), Settings()))


def test_of_many_classes_the_matrix_keeps_the_commonest_and_the_chosen_cell():
    schema = table("abcd", x=[1, 2, 3, 4]).schema
    confusion = Confusion.of(Metrics(schema, np.array([0, 1, 2, 2, 2, 3, 3]), np.array([1, 1, 2, 2, 2, 0, 0])))
    assert list(confusion.counts.items()) == [((3, 0), 2), ((0, 1), 1), ((2, 2), 3), ((1, 1), 1)]
    assert confusion.classes(3, including=(0, 1)) == [0, 1, 2]


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_importance_by_impurity_is_scikit_learns(task):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 4)).astype(np.float32).astype(float)
    y = X @ [2, 1, 0.5, 0] + rng.normal(size=400)
    y, theirs = (y, DecisionTreeRegressor) if task == "regression" else (y > 0, DecisionTreeClassifier)
    tree = grow(table(y, task, **dict(zip("abcd", X.T, strict=True))), Settings(min_leaf=10))
    expected = theirs(max_depth=3, min_samples_leaf=10, random_state=0).fit(X, y).feature_importances_
    np.testing.assert_allclose(impurity_importance(tree.cut(tree.node_depth == 3)), expected)


def test_shuffling_exposes_a_column_that_only_fits_noise():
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


def test_on_large_tables_only_some_rows_and_columns_are_shuffled(monkeypatch):
    monkeypatch.setattr(importances, "ROWS_SHUFFLED", 3)
    monkeypatch.setattr(importances, "COLUMNS_SHUFFLED", 1)
    data = table("abba", x=[0, 0, 1, 1], z=[0, 1, 0, 1])
    found = importance(grow(data, Settings()), data)
    assert (found.n_rows, np.isnan(found.by_permutation).tolist()) == (3, [False, True])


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


def test_averaged_regions_blend_the_other_columns_by_training_rows():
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


@pytest.mark.parametrize("kind", KINDS)
def test_a_journey_ends_in_the_trees_own_estimate(kind):
    for tree, _, test in trials(kind, 4):
        for case, expected in zip(test.X[:10], estimates(tree, test.X[:10]), strict=True):
            decision_path = DecisionPath.of(tree, case)
            np.testing.assert_allclose(decision_path.estimate, expected, atol=1e-12)
            assert all(decision_path.last_whole in tree.path(int(end)) for end in decision_path.ends)


def test_a_column_of_few_values_is_the_last_choice_for_regions():
    data = table("aabb", flag=[0, 1, 0, 1], empty=[math.nan] * 4, varied=[1, 4, 2, 3], asked=[0, 0, 1, 1])
    assert plottable_features(grow(data, Settings()), data) == [3, 2, 0]


def test_the_columns_asked_of_a_case_come_before_others_nearer_the_root():
    data = table([0, 1, 10, 11], "regression", first=[0, 0, 1, 1], left=[0, 1, 0, 0], right=[0, 0, 0, 1])
    tree = grow(data, Settings())
    assert [DecisionPath.of(tree, case).leading_features(2) for case in data.X[[0, 3]]] == [[0, 1], [0, 2]]
