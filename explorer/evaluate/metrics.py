"""Accuracy, precision, recall, RMSE and the like: all that follows from predictions beside the truth."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.evaluate.losses_by_alpha import row_losses
from explorer.text.glossary import ACCURACY, BALANCED_ACCURACY, RMSE, Term
from explorer.text.numbers import rounded
from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import UNSEEN, Dataset, Schema
from explorer.tree.routing import predict
from explorer.tree.tree import ROOT, Tree

UNEQUAL = 1.5  # classes are unequal when the commonest has this many times the rows of the rarest


@dataclass(frozen=True, eq=False)
class ClassScores:
    """For each class that occurs or is predicted. NaN where there is nothing to divide by."""

    codes: Ints  # (n,) UNSEEN, for all the classes that training lacks, comes last
    rows: Ints  # (n,) that are of the class
    precision: Floats  # (n,)
    recall: Floats  # (n,)
    f1: Floats  # (n,)


@dataclass(frozen=True, eq=False)
class Metrics:
    schema: Schema
    actual: Floats | Ints  # (n_rows,) numbers, or class codes among which may be UNSEEN
    predicted: Floats | Ints  # (n_rows,)

    @classmethod
    def of(cls, tree: Tree, data: Dataset) -> "Metrics":
        return cls(tree.schema, data.y, predict(tree, data.X))

    @classmethod
    def of_guessing(cls, tree: Tree, data: Dataset) -> "Metrics":
        return cls(tree.schema, data.y, np.full(len(data), best_guess(tree)))

    @property
    def loss(self) -> float:
        """The error rate, or the mean squared error."""
        return float(row_losses(self.predicted, self.actual, self.schema.is_regression).mean())

    @property
    def absolute_error(self) -> float:
        return float(np.abs(self.predicted - self.actual).mean())

    @property
    def r_squared(self) -> float:
        return r_squared(self.loss, self.actual)

    @property
    def balanced_accuracy(self) -> float:
        return float(np.nanmean(self.by_class.recall))

    @cached_property
    def by_class(self) -> ClassScores:
        codes = np.append(np.arange(len(self.schema.classes)), UNSEEN)
        actual, predicted = self.actual.astype(np.intp) % len(codes), self.predicted.astype(np.intp)
        rows, called, right = (
            np.bincount(among, minlength=len(codes)) for among in (actual, predicted, actual[actual == predicted])
        )
        met = rows + called > 0
        with np.errstate(invalid="ignore"):
            scores = (right / called, right / rows, 2 * right / (rows + called))
        return ClassScores(codes[met], rows[met], *(score[met] for score in scores))


def best_guess(tree: Tree) -> float:
    """The commonest training class, whatever the classes weigh, or the training mean."""
    return float(tree.prediction[ROOT]) if tree.schema.is_regression else int(tree.counts_at(ROOT).argmax())


def r_squared(mean_squared_error: float, actual: Floats | Ints) -> float:
    """NaN for a target that does not vary."""
    variance = float(actual.var()) if np.ptp(actual) > 0 else 0.0  # it can be 0 even then, if the numbers are tiny
    return 1 - mean_squared_error / variance if variance else math.nan


def has_unequal_classes(tree: Tree) -> bool:
    counts = tree.counts_at(ROOT).round()
    return bool(counts.max() >= UNEQUAL * counts.min())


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
