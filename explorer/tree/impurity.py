"""How mixed a set of rows is. Each function takes class weights along the last axis."""

import numpy as np

from explorer.tree.arrays import Bools, Floats, Ints

SLACK = 1e-6  # weights and probabilities this close count as equal, as in Weka


def shares(weights: Floats) -> Floats:
    total = weights.sum(axis=-1, keepdims=True)
    return weights / np.where(total > 0, total, 1)


def surprisal_terms(p: Floats) -> Floats:
    """Return `−p·log₂ p` for each share."""
    return 0.0 - p * np.log2(np.where(p > 0, p, 1))  # "0.0 -" avoids a negative zero


def entropy(weights: Floats) -> Floats:
    """Return the entropy in bits."""
    return surprisal_terms(shares(weights)).sum(axis=-1)


def gini(weights: Floats) -> Floats:
    p = shares(weights)
    return (p * (1 - p)).sum(axis=-1)


def likeliest(probabilities: Floats) -> Ints:
    """The first class within SLACK of the highest probability."""
    return (probabilities >= probabilities.max(axis=-1, keepdims=True) - SLACK).argmax(axis=-1)


def errors(class_weights: Floats) -> Floats:
    """The weight outside the heaviest class."""
    return class_weights.sum(axis=-1) - class_weights.max(axis=-1)


def is_pure(class_weights: Floats) -> Bools:
    return errors(class_weights) < SLACK
