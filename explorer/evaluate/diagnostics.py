"""Signs that a convincing tree is not to be trusted."""

import numpy as np

from explorer.builder.algorithms import algorithm_for
from explorer.builder.settings import Settings
from explorer.evaluate.losses_by_alpha import row_losses
from explorer.evaluate.metrics import guessing_loss, mean_loss, score_term, score_text
from explorer.text.amounts import held_out_rows_text, training_rows_text
from explorer.text.lists import any_of
from explorer.text.messages import Message
from explorer.tree.dataset import Dataset
from explorer.tree.tree import Tree

LARGE_TABLE = 200  # rows; on fewer, one column may well decide the class honestly
ROWS_SAMPLED = 2000
LEAK_LOSS = 0.04  # a leaking column leaves under this share of the loss of guessing
LEAST_DISAGREEMENTS = 10  # a target that hardly varies says nothing about leakage


def leakage_warnings(data: Dataset) -> list[Message]:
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
        Message(
            "Possible leakage: {columns} alone predicts '{target}' almost perfectly. "
            "If it is only known once the answer is, leave it out.",
            columns=any_of(names, most=3),
            target=data.schema.target.name,
        )
    ]


def tiny_value_warnings(data: Dataset, settings: Settings) -> list[Message]:
    """Name the columns whose values lie too close together for the algorithm to cut."""
    algorithm = algorithm_for(settings.criterion, data.schema)
    if not algorithm.thresholds.min_distance:
        return []
    return [
        Message(
            "{algorithm} only cuts between values that are more than {distance} apart, and no neighbouring values of "
            "'{column}' are. Multiply that column by a large number, or choose another criterion.",
            algorithm=algorithm.title,
            distance=np.format_float_positional(algorithm.thresholds.min_distance),
            column=column.name,
        )
        for column, values in zip(data.schema.features, data.X.T, strict=True)
        if not column.is_categorical and algorithm.thresholds.too_close(np.unique(values[~np.isnan(values)]))
    ]


def is_no_better(tree: Tree, loss: float, guessing: float) -> bool:
    """Balanced classes give up accuracy on purpose, so such a tree is not held to this."""
    return bool(loss >= guessing * (1 - 1e-10) > 0) and not tree.is_balanced


def guessing_warnings(tree: Tree, train: Dataset, test: Dataset | None) -> list[Message]:
    """Say so if the tree does no better than a constant answer, on held-out rows if there are any."""
    data, schema = test or train, tree.schema
    loss, guessing = mean_loss(tree, data), guessing_loss(tree, data)
    if not is_no_better(tree, loss, guessing):
        return []
    return [
        Message(
            "This tree is no better than always guessing: on {rows} its {metric} is {score} against {baseline}. "
            "Try another alpha, or other columns.",
            rows=(held_out_rows_text if test else training_rows_text)(len(data)),
            metric=score_term(schema).name,
            score=score_text(loss, schema),
            baseline=score_text(guessing, schema),
        )
    ]
