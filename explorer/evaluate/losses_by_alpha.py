"""How wrong a tree is at every step of its pruning path."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from explorer.builder.error_costs import row_costs, row_losses
from explorer.evaluate.answers_by_alpha import Answers, answers_by_step
from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import UNSEEN, Dataset
from explorer.tree.pruning_path import PruningPath
from explorer.tree.tree import Tree

LEAST_PROBABILITY = np.finfo(np.float64).eps  # as in scikit-learn's log loss

# From a tree, its path, some rows and ascending steps, to the rows' answers with the loss of each.
Losses = Callable[[Tree, PruningPath, Dataset, Ints], Iterable[tuple[Answers, Floats]]]


def row_log_losses(chance: Floats | Ints, actual: Ints) -> Floats:
    """From the probability that each row's own class was given. A class that training lacks was given none."""
    return -np.log(np.clip(np.where(actual == UNSEEN, 0.0, chance), LEAST_PROBABILITY, 1))


def errors(tree: Tree, path: PruningPath, data: Dataset, steps: Ints) -> Iterator[tuple[Answers, Floats]]:
    for answers in answers_by_step(tree, path, data.X, steps):
        yield answers, row_losses(tree.schema, data.y[answers.row], answers.value)


def error_costs(tree: Tree, path: PruningPath, data: Dataset, steps: Ints) -> Iterator[tuple[Answers, Floats]]:
    for answers in answers_by_step(tree, path, data.X, steps):
        yield answers, row_costs(tree.error_costs, data.y[answers.row], answers.value)


def log_losses(tree: Tree, path: PruningPath, data: Dataset, steps: Ints) -> Iterator[tuple[Answers, Floats]]:
    actual = data.y.astype(np.intp)
    for answers in answers_by_step(tree, path, data.X, steps, of_class=actual):
        yield answers, row_log_losses(answers.value, actual[answers.row])


def losses_by_step(
    tree: Tree, path: PruningPath, data: Dataset, steps: Ints, scale: Floats | None = None, losses: Losses = errors
) -> Floats:
    """Return (2, n_steps): the rows' losses, each times its `scale`, and their squares, summed by the rows' weights.

    Each answer adds its loss at one step and takes it back at a later one, so a running sum gives the whole curve.
    """
    weight, changes = data.row_weights, np.zeros((2, len(steps) + 1))
    for answers, loss in losses(tree, path, data, steps):
        scaled = loss if scale is None else loss * scale[answers.row]
        weighted = scaled * weight[answers.row]
        for change, amounts in zip(changes, (weighted, weighted * scaled), strict=True):
            change += np.bincount(answers.begin, amounts, len(change))
            change -= np.bincount(answers.end, amounts, len(change))
    return np.maximum(changes[:, :-1].cumsum(axis=1), 0)
