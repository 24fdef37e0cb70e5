"""What each kind of error costs, and so what each answer loses."""

import numpy as np

from explorer.builder.names import class_named
from explorer.builder.settings import Settings
from explorer.errors import InputError
from explorer.text.messages import Message
from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import UNSEEN, Schema


def cost_matrix(schema: Schema, settings: Settings) -> Floats | None:
    """Return the costs by actual and predicted class, (n_classes, n_classes), or None if none is given."""
    if not settings.error_cost:
        return None
    costs = 1 - np.eye(len(schema.classes))
    for actual, predicted, cost in settings.error_cost:
        costs[class_named(schema, actual), class_named(schema, predicted)] = cost
    if len(right := np.flatnonzero(costs.diagonal())):
        refusal = Message("Predicting '{label}' for '{label}' is no error, so it has no cost. Name two classes.")
        raise InputError(refusal.filled(label=schema.classes[right[0]]))
    if not costs.any():
        raise InputError(Message("No error costs anything, so any answer would do. Give one a cost above 0."))
    return costs


def row_losses(schema: Schema, actual: Floats | Ints, predicted: Floats | Ints, costs: Floats | None = None) -> Floats:
    """Return the loss of each answer, for a row of weight 1: its squared error, or its cost."""
    if schema.is_regression:
        return np.square(actual - predicted, dtype=np.float64)
    return row_costs(costs, actual, predicted)


def row_costs(costs: Floats | None, actual: Floats | Ints, predicted: Floats | Ints) -> Floats:
    """Return what each row's answer costs. Any error costs 1 without a matrix, or for a class that training lacks."""
    if costs is None:
        return (actual != predicted).astype(np.float64)
    return np.where(actual == UNSEEN, 1.0, costs[actual.astype(np.intp), predicted.astype(np.intp)])
