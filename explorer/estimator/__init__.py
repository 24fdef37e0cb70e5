"""Trees as estimators. The two classes stay in this module, whose name their pickles hold."""

import warnings
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.data import dataframe_to_dataset
from explorer.data.sample_weights import class_weights, weights_from
from explorer.errors import InputError
from explorer.estimator.base import TreeEstimator
from explorer.estimator.protocol import scikit_learns
from explorer.text.messages import Message, tr
from explorer.tree import routing
from explorer.tree.arrays import Floats


def _target(y: Any) -> "pd.Series[Any]":
    target = dataframe_to_dataset.as_target(y)
    if np.asarray(y).ndim == 2:
        # scikit-learn's checks match this English.
        message = tr("A column-vector y was passed when a 1d array was expected. Its one column is used.")
        warnings.warn(message, scikit_learns("DataConversionWarning", UserWarning), stacklevel=3)
    return target


def _scored(predicted: NDArray[Any], y: Any, sample_weight: Any) -> tuple[NDArray[Any], NDArray[Any], Floats]:
    """Return the predictions, targets and weights of the rows that have a target."""
    target = dataframe_to_dataset.as_target(y)
    dataframe_to_dataset.require_same_length(predicted, target)
    known = target.notna().to_numpy()
    if not known.any():
        raise InputError(Message("There is nothing to score, because y has no values. Pass the rows' true targets."))
    weight = weights_from(sample_weight, len(target))
    return predicted[known], target[known].to_numpy(), weight[known]


class TreeClassifier(TreeEstimator):
    """A decision tree that predicts a class. docs/python.md describes the parameters."""

    _task = "classification"

    def __init__(
        self,
        criterion: str = "cart",
        *,
        max_depth: int | None = None,
        min_leaf: int | None = None,
        min_gain: float = 0.0,
        prune: str = "none",
        alpha: float = 0.0,
        cost: str = "impurity",
        class_weight: str | Mapping[Any, float] | None = None,
        max_leaves: int | None = None,
        min_weight_fraction_leaf: float = 0.0,
        time_limit: float | None = None,
    ) -> None:
        super().__init__(
            criterion,
            max_depth=max_depth,
            min_leaf=min_leaf,
            min_gain=min_gain,
            prune=prune,
            alpha=alpha,
            cost=cost,
            max_leaves=max_leaves,
            min_weight_fraction_leaf=min_weight_fraction_leaf,
            time_limit=time_limit,
        )
        self.class_weight = class_weight

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        by_class = self.class_weight if isinstance(self.class_weight, Mapping) else {}
        if by_class is not self.class_weight and self.class_weight not in (None, "balanced"):
            refusal = Message("class_weight cannot be {value}. Give 'balanced', a dictionary or None.")
            raise InputError(refusal.filled(value=repr(self.class_weight)))
        target = _target(y)
        labels = dataframe_to_dataset.classes_of(target)
        balance = self.class_weight == "balanced"
        self._fit(X, target, sample_weight, balance=balance, class_weight=class_weights(by_class, labels))
        try:
            self._class_codes = labels.argsort()  # the tree's code of each of `classes_`
        except TypeError:  # numbers and text together
            self._class_codes = labels.astype(str).argsort()
        self.classes_ = labels[self._class_codes]
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        codes = routing.predict(self._fitted_tree(), self._matrix(X))
        return self.classes_[self._class_codes.argsort()].take(codes.astype(np.intp))

    def predict_proba(self, X: Any) -> Floats:
        """Return each row's class probabilities, (n_rows, n_classes), in the order of `classes_`."""
        return routing.estimates(self._fitted_tree(), self._matrix(X))[:, self._class_codes]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return the accuracy on the rows that have a target."""
        predicted, actual, weight = _scored(self.predict(X), y, sample_weight)
        return float(np.average(predicted == actual, weights=weight))


class TreeRegressor(TreeEstimator):
    """A decision tree that predicts a number. docs/python.md describes the parameters."""

    _task = "regression"

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self._fit(X, _target(y), sample_weight)
        return self

    def predict(self, X: Any) -> Floats:
        return routing.estimates(self._fitted_tree(), self._matrix(X))[:, 0]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return R². For a constant target it is 1 if every prediction is right, and otherwise 0."""
        predicted, actual, weight = _scored(self.predict(X), y, sample_weight)
        actual = actual.astype(np.float64)
        residual, total = (weight @ (actual - guess) ** 2 for guess in (predicted, np.average(actual, weights=weight)))
        return float(1 - residual / total if total else residual == 0)
