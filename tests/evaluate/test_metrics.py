import math

import numpy as np
import pytest
from sklearn import metrics as reference

from explorer.builder.growth.greedy import grow
from explorer.builder.settings import Settings
from explorer.evaluate.confusion_matrix import Confusion, leaves_of
from explorer.evaluate.metrics import Metrics
from explorer.evaluate.roc import roc_curve
from explorer.tree.dataset import UNSEEN
from explorer.tree.routing import estimates, predict
from tests.builder.tables import CRITERIA, table
from tests.evaluate.trials import trials

pytestmark = pytest.mark.filterwarnings("ignore:y_pred contains classes not in y_true", "ignore:A single label")


@pytest.mark.parametrize("kind", CRITERIA)
def test_class_scores_and_the_confusion_matrix_are_scikit_learns(kind):
    for tree, _, test in trials(kind):
        test.y[0] = UNSEEN
        metrics, predicted = Metrics.of(tree, test), predict(tree, test.X)
        scores, codes = metrics.by_class, metrics.by_class.codes.tolist()
        assert set(codes) == {*test.y, *predicted}
        assert 1 - metrics.loss == pytest.approx(reference.accuracy_score(test.y, predicted))
        assert metrics.balanced_accuracy == pytest.approx(reference.balanced_accuracy_score(test.y, predicted))
        expected = reference.precision_recall_fscore_support(test.y, predicted, labels=codes, zero_division=np.nan)
        np.testing.assert_allclose([scores.precision, scores.recall, scores.f1, scores.rows], expected)
        confusion = Confusion.of(metrics)
        assert (confusion.matrix(codes, codes) == reference.confusion_matrix(test.y, predicted, labels=codes)).all()
        for cell, count in confusion.counts.items():
            assert sum(leaves_of(tree, test.X[confusion.rows(cell)]).values()) == count


@pytest.mark.parametrize("kind", CRITERIA)
def test_the_roc_curve_and_its_area_are_scikit_learns(kind):
    for tree, _, test in trials(kind):
        if (positive := int(test.y.max())) == test.y.min():
            continue
        roc, probability = roc_curve(tree, test, positive), estimates(tree, test.X)[:, positive]
        expected = reference.roc_curve(test.y == positive, probability, drop_intermediate=False)
        np.testing.assert_allclose([roc.false_positive_rate, roc.recall, roc.cut_offs], expected)
        assert roc.area == pytest.approx(reference.roc_auc_score(test.y == positive, probability))
        own = reference.confusion_matrix(test.y == positive, predict(tree, test.X) == positive)
        assert [roc.own_false_positives, roc.own_found] == own[:, 1].tolist()


def test_rows_of_one_class_have_no_roc_curve():
    data = table("aab", x=[1, 2, 3])
    tree, only_a = grow(data, Settings()), data.take(np.arange(2))
    assert roc_curve(tree, only_a, 0) is roc_curve(tree, only_a, 1) is None


def test_regression_scores_are_scikit_learns():
    for tree, train, test in trials("regression"):
        metrics, predicted = Metrics.of(tree, test), predict(tree, test.X)
        assert metrics.loss == pytest.approx(reference.mean_squared_error(test.y, predicted))
        assert metrics.absolute_error == pytest.approx(reference.mean_absolute_error(test.y, predicted))
        assert metrics.r_squared == pytest.approx(reference.r2_score(test.y, predicted))
        guessing = reference.r2_score(test.y, np.full(len(test), train.y.mean()))
        assert Metrics.of_guessing(tree, test).r_squared == pytest.approx(guessing)


def test_a_target_that_does_not_vary_has_no_r_squared():
    data = table([0.1] * 3, "regression", x=[1, 2, 3])
    assert math.isnan(Metrics.of(grow(data, Settings()), data).r_squared)


def test_guessing_names_the_commonest_class_even_when_classes_weigh_the_same():
    data = table("abbb", x=[1, 2, 3, 4])
    tree = grow(data, Settings(balance=True))
    guessing = Metrics.of_guessing(tree, data)
    assert (guessing.loss, guessing.balanced_accuracy) == (0.25, 0.5)


def test_of_many_classes_the_matrix_keeps_the_commonest_and_the_chosen_cell():
    schema = table("abcd", x=[1, 2, 3, 4]).schema
    confusion = Confusion.of(Metrics(schema, np.array([0, 1, 2, 2, 2, 3, 3]), np.array([1, 1, 2, 2, 2, 0, 0])))
    assert list(confusion.counts.items()) == [((3, 0), 2), ((0, 1), 1), ((2, 2), 3), ((1, 1), 1)]
    assert confusion.classes(3, including=(0, 1)) == [0, 1, 2]
