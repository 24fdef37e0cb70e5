"""The one figure that says how good a tree is: accuracy, or for regression the RMSE."""

import numpy as np

from explorer.analysis.outcomes import Outcomes
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Dataset, Schema
from explorer.tree.tree import Tree
from explorer.tree.words import rounded


def mean_loss(tree: Tree, data: Dataset) -> float:
    """The error rate, or the mean squared error."""
    return Outcomes.of(tree, data).loss


def guessing_loss(tree: Tree, data: Dataset, balanced: bool = False) -> float:
    """The loss of always answering the commonest training class, or the training mean."""
    outcomes = Outcomes.of_guessing(tree, data)
    return 1 - outcomes.balanced_accuracy if balanced else outcomes.loss


def scores_of(losses: Floats, schema: Schema) -> Floats:
    return np.sqrt(losses) if schema.is_regression else 1 - losses


def score_of(loss: float, schema: Schema) -> float:
    return float(scores_of(np.array([loss]), schema)[0])


def score_name(schema: Schema) -> str:
    return "RMSE" if schema.is_regression else "accuracy"


def score_text(loss: float, schema: Schema) -> str:
    """The score that a mean loss stands for."""
    score = score_of(loss, schema)
    if schema.is_regression:
        return rounded(score)
    return "100%" if loss == 0 else f"{min(score, 0.999):.1%}"
