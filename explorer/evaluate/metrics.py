"""Accuracy, precision, recall, RMSE and the like: all that follows from predictions beside the truth."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.builder.error_costs import row_costs, row_losses
from explorer.text.glossary import ACCURACY, BALANCED_ACCURACY, RMSE, Term
from explorer.text.numbers import rounded
from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import UNSEEN, Dataset, Schema
from explorer.tree.routing import predict
from explorer.tree.tree import ROOT, Tree


@dataclass(frozen=True, eq=False)
class ClassScores:
    """For each class that occurs or is predicted. NaN where there is nothing to divide by."""

    codes: Ints  # (n,) UNSEEN, for all the classes that training lacks, comes last
    rows: Floats  # (n,) that are of the class, by their weights
    precision: Floats  # (n,)
    recall: Floats  # (n,)
    f1: Floats  # (n,)


@dataclass(frozen=True, eq=False)
class Metrics:
    schema: Schema
    actual: Floats | Ints  # (n_rows,) numbers, or class codes among which may be UNSEEN
    predicted: Floats | Ints  # (n_rows,)
    weight: Floats | None = None  # (n_rows,) how much each row counts; None if they all count once
    error_costs: Floats | None = None  # as in `Tree`

    @classmethod
    def of(cls, tree: Tree, data: Dataset) -> "Metrics":
        return cls(tree.schema, data.y, predict(tree, data.X), data.weight, tree.error_costs)

    @classmethod
    def of_guessing(cls, tree: Tree, data: Dataset) -> "Metrics":
        return cls(tree.schema, data.y, np.full(len(data), best_guess(tree)), data.weight, tree.error_costs)

    @property
    def loss(self) -> float:
        """The error rate, or the mean squared error."""
        return self._mean(row_losses(self.schema, self.actual, self.predicted))

    @property
    def mean_cost(self) -> float:
        return self._mean(row_costs(self.error_costs, self.actual, self.predicted))

    @property
    def total_cost(self) -> float:
        return self.mean_cost * (len(self.actual) if self.weight is None else float(self.weight.sum()))

    @property
    def absolute_error(self) -> float:
        return self._mean(np.abs(self.predicted - self.actual))

    @property
    def r_squared(self) -> float:
        return r_squared(self.loss, self.actual, self.weight)

    @property
    def balanced_accuracy(self) -> float:
        return float(np.nanmean(self.by_class.recall))

    @cached_property
    def by_class(self) -> ClassScores:
        codes = np.append(np.arange(len(self.schema.classes)), UNSEEN)
        actual, predicted = self.actual.astype(np.intp) % len(codes), self.predicted.astype(np.intp)
        weight = np.ones(len(actual)) if self.weight is None else self.weight
        rows, called = (np.bincount(among, weight, len(codes)).astype(np.float64) for among in (actual, predicted))
        right = np.bincount(actual, weight * (actual == predicted), len(codes))
        met = rows + called > 0
        with np.errstate(invalid="ignore"):
            scores = (right / called, right / rows, 2 * right / (rows + called))
        return ClassScores(codes[met], rows[met], *(score[met] for score in scores))

    def _mean(self, values: Floats | Ints) -> float:
        return float(np.average(values, weights=self.weight))


def best_guess(tree: Tree) -> float:
    """The commonest training class, whatever the classes weigh; with costs the cheapest; or the training mean."""
    if tree.schema.is_regression:
        return float(tree.value[ROOT, 0])
    counts = tree.counts_at(ROOT)
    return int(counts.argmax() if tree.error_costs is None else (counts @ tree.error_costs).argmin())


def r_squared(mean_squared_error: float, actual: Floats | Ints, weight: Floats | None = None) -> float:
    """NaN for a target that does not vary."""
    squares = np.square(actual - np.average(actual, weights=weight))
    variance = float(np.average(squares, weights=weight)) if np.ptp(actual) > 0 else 0.0  # tiny numbers give 0 too
    return 1 - mean_squared_error / variance if variance else math.nan


def sampled(n_rows: int, most: int) -> Ints:
    """The positions of at most so many rows, in order: a random choice, but always the same one."""
    return np.arange(n_rows) if n_rows <= most else np.sort(np.random.RandomState(0).permutation(n_rows)[:most])


def mean_loss(tree: Tree, data: Dataset) -> float:
    """The error rate, or the mean squared error."""
    return Metrics.of(tree, data).loss


def guessing_loss(tree: Tree, data: Dataset, balanced: bool = False) -> float:
    """The loss of always answering the commonest training class, or the training mean."""
    metrics = Metrics.of_guessing(tree, data)
    return 1 - metrics.balanced_accuracy if balanced else metrics.loss


def scores_of(losses: Floats, schema: Schema) -> Floats:
    return np.sqrt(losses) if schema.is_regression else 1 - losses


def score_of(loss: float, schema: Schema) -> float:
    return float(scores_of(np.array([loss]), schema)[0])


def score_term(schema: Schema, balanced: bool = False) -> Term:
    """Return the one figure that says how good a tree is."""
    return RMSE if schema.is_regression else BALANCED_ACCURACY if balanced else ACCURACY


def score_text(loss: float, schema: Schema) -> str:
    """The score that a mean loss stands for."""
    score = score_of(loss, schema)
    if schema.is_regression:
        return rounded(score)
    return "100%" if loss == 0 else f"{min(score, 0.999):.1%}"
