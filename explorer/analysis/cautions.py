"""Signs that a convincing tree is not to be trusted."""

import numpy as np

from explorer.analysis.losses import row_losses
from explorer.analysis.scores import guessing_loss, mean_loss, score_name, score_text
from explorer.tree.dataset import Dataset
from explorer.tree.tree import Tree
from explorer.tree.words import listed

LARGE_TABLE = 200  # rows; on fewer, one column may well decide the class honestly
ROWS_SAMPLED = 2000
LEAK_LOSS = 0.04  # a leaking column leaves under this share of the loss of guessing
LEAST_DISAGREEMENTS = 10  # a target that hardly varies says nothing about leakage


def leakage_warnings(data: Dataset) -> list[str]:
    """Name the columns that alone all but give the target away.

    Sorted by such a column, nearly every row has its neighbour's target; in a random order they disagree often.
    """
    if len(data) < LARGE_TABLE:
        return []
    sample = data.take(np.random.RandomState(0).permutation(len(data))[:ROWS_SAMPLED])

    def disagreement(y: np.ndarray) -> float:
        return float(row_losses(y[1:], y[:-1], data.schema.is_regression).sum())

    if np.count_nonzero(np.diff(sample.y)) < LEAST_DISAGREEMENTS:
        return []
    by_chance = disagreement(sample.y)
    names = [
        f"'{column.name}'"
        for column, values in zip(data.schema.features, sample.X.T, strict=True)
        if disagreement(sample.y[np.argsort(values, kind="stable")]) < LEAK_LOSS * by_chance
    ]
    if not names:
        return []
    return [
        f"Possible leakage: {listed(names, most=3)} alone predicts '{data.schema.target.name}' almost perfectly. "
        "If it is only known once the answer is, leave it out."
    ]


def is_no_better(tree: Tree, loss: float, guessing: float) -> bool:
    """Balanced classes give up accuracy on purpose, so such a tree is not held to this."""
    return bool(loss >= guessing * (1 - 1e-10) > 0) and not tree.is_balanced


def guessing_warnings(tree: Tree, train: Dataset, test: Dataset | None) -> list[str]:
    """Say so if the tree does no better than a constant answer, on held-out rows if there are any."""
    data, schema = test or train, tree.schema
    loss, guessing = mean_loss(tree, data), guessing_loss(tree, data)
    if not is_no_better(tree, loss, guessing):
        return []
    return [
        f"This tree is no better than always guessing: on the {'held-out' if test else 'training'} rows its "
        f"{score_name(schema)} is {score_text(loss, schema)} against {score_text(guessing, schema)}. "
        "Try another alpha, or other columns."
    ]
