"""How wrong a tree is at every step of its pruning path, from one pass of the rows through the grown tree."""

from dataclasses import dataclass

import numpy as np

from explorer.tree.arrays import Bools, Floats, Ints
from explorer.tree.dataset import Dataset
from explorer.tree.pruning_path import PruningPath
from explorer.tree.routing import Visits, descents
from explorer.tree.tree import Tree


def row_losses(predicted: Floats | Ints, actual: Floats | Ints, is_regression: bool) -> Floats:
    """Squared errors, or 1 for each wrong class."""
    return (np.square(predicted - actual) if is_regression else predicted != actual).astype(np.float64)


@dataclass(frozen=True, eq=False)
class _Answers:
    """Each row's prediction over a range of the steps asked about."""

    row: Ints
    predicted: Floats | Ints
    begin: Ints
    end: Ints


def losses_by_step(
    tree: Tree, path: PruningPath, data: Dataset, steps: Ints, weights: Floats | None = None
) -> tuple[Floats, Floats]:
    """The rows' summed losses, and summed squared losses, at each of these steps (ascending).

    A node answers for its rows from the step that makes it a leaf until the step that cuts it away. So each visit
    adds its loss at one step and takes it back at a later one, and a running sum gives the whole curve.
    """
    leaf_from, gone_from = np.searchsorted(steps, path.leaf_from), np.searchsorted(steps, path.gone_from(tree))
    changes = np.zeros((2, len(steps) + 1))
    for batch, levels in descents(tree, data.X):
        for answers in _answers(tree, levels, leaf_from, gone_from):
            losses = row_losses(answers.predicted, data.y[batch][answers.row], tree.schema.is_regression)
            if weights is not None:
                losses *= weights[batch][answers.row]
            for change, amounts in zip(changes, (losses, losses**2), strict=True):
                change += np.bincount(answers.begin, amounts, len(change))
                change -= np.bincount(answers.end, amounts, len(change))
    totals, squares = np.maximum(changes[:, :-1].cumsum(axis=1), 0)
    return totals, squares


def _answers(tree: Tree, levels: list[tuple[Visits, Bools]], leaf_from: Ints, gone_from: Ints) -> list[_Answers]:
    parts, begins = [], []
    for visits, ends in levels:
        begin = np.where(ends, 0, leaf_from[visits.node])
        answering = np.flatnonzero(begin < gone_from[visits.node])
        parts.append(visits.where(answering))
        begins.append(begin[answering])
    visits, begin = Visits.joined(parts), np.concatenate(begins)
    end, whole = gone_from[visits.node], visits.share == 1
    plain = _Answers(visits.row[whole], tree.prediction[visits.node[whole]], begin[whole], end[whole])
    return [plain] if whole.all() else [plain, _divided(tree, visits.where(~whole), begin[~whole], end[~whole])]


def _divided(tree: Tree, visits: Visits, begin: Ints, end: Ints) -> _Answers:
    """A divided row's answer changes whenever one of its nodes begins or ends to answer."""
    row, step = np.tile(visits.row, 2), np.concatenate([begin, end])
    order = np.lexsort((step, row))
    row, step = row[order], step[order]
    share, node = np.concatenate([visits.share, -visits.share])[order], np.tile(visits.node, 2)[order]
    lasts = np.flatnonzero((row[:-1] == row[1:]) & (step[:-1] < step[1:]))
    estimates = np.column_stack([np.cumsum(share * of_class)[lasts] for of_class in tree.estimates_by_class(node)])
    return _Answers(row[lasts], tree.decide(estimates), step[lasts], step[lasts + 1])


def loss_curve(tree: Tree, path: PruningPath, data: Dataset, balanced: bool = False) -> Floats:
    """(n_steps,) the error rate, or the mean squared error, at every step. `balanced` counts each class alike."""
    weights = data.balancing_weights() if balanced else None
    return losses_by_step(tree, path, data, np.arange(len(path)), weights)[0] / len(data)
