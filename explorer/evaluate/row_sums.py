"""What the rows at each node add up to, when every row counts whole and by its own weight alone.

A tree's own figures differ: class weights scale them, and a missing value can divide a row among branches.
"""

from dataclasses import dataclass

import numpy as np

from explorer.interruption import checkpoint
from explorer.tree.arrays import Floats, Ints, cells_of, freeze
from explorer.tree.dataset import Dataset
from explorer.tree.split import FRACTIONAL, STOP
from explorer.tree.tree import ROOT, Tree


@dataclass(frozen=True, eq=False)
class RowSums:
    rows: Floats  # (n_nodes,)
    weight: Floats  # (n_nodes,) the same, unless rows have weights
    sample_size: Floats  # (n_nodes,) how many observations those rows are worth to a confidence interval
    totals: Floats  # (n_nodes, n_classes) weight of each class; for regression (n_nodes, 1), the target's weighted sum
    variance: Floats  # (n_nodes,) of a regression target; otherwise 0

    def __post_init__(self) -> None:
        freeze(self)


def nodes_reached(tree: Tree, X: Floats) -> Ints:
    """(n_rows,) where each row ends if it is never divided: a missing value takes the heaviest branch.

    So pruning only merges groups of rows. A category that has no branch still ends its row at that split.
    """
    heaviest, reached = _heaviest_branches(tree), np.zeros(len(X), np.intp)
    row = np.arange(0 if tree.is_leaf[ROOT] else len(X))
    while len(row):
        checkpoint()
        node = reached[row]
        branch = tree.splits.branches(node, cells_of(X, row, tree.splits.feature[node]))
        child = np.where(branch == FRACTIONAL, heaviest[node], tree.first_child[node] + branch)
        row, child = row[branch != STOP], child[branch != STOP]
        reached[row] = child
        row = row[~tree.is_leaf[child]]
    return reached


def row_sums_of_rows(tree: Tree, data: Dataset) -> RowSums:
    """Count these rows at every node that they pass. The result holds for any pruning of this tree."""
    ends, weight = nodes_reached(tree, data.X), data.row_weights

    def summed(amounts: Floats) -> Floats:
        return _with_descendants(tree, np.bincount(ends, amounts, len(tree)).astype(np.float64))

    weights = sample_size = summed(weight)
    if (weight % 1).any():  # these are no counts, so take Kish's effective sample size
        sample_size = _ratio(weights**2, summed(weight**2))
    if tree.schema.is_regression:
        totals, centred = summed(weight * data.y)[:, None], data.y - data.y.mean()
        variance = _ratio(summed(weight * centred**2), weights) - _ratio(summed(weight * centred), weights) ** 2
    else:
        totals, variance, known = np.zeros(tree.value.shape), np.zeros(len(tree)), data.y >= 0
        np.add.at(totals, (ends[known], data.y[known].astype(np.intp)), weight[known])
        totals = _with_descendants(tree, totals)
    return RowSums(summed(np.ones(len(data))), weights, sample_size, totals, np.maximum(variance, 0))


def row_sums_of_tree(tree: Tree) -> RowSums:
    """Return the training rows' sums as far as the tree itself knows them: see `row_sums_to_keep`."""
    if tree.schema.is_regression:
        return RowSums(tree.n_table_rows, tree.weight, tree.weight, tree.value * tree.weight[:, None], tree.impurity)
    totals = tree.value if (tree.class_weight == 1).all() else tree.counts.round(9)
    weight = totals.sum(axis=1)
    return RowSums(tree.n_table_rows, weight, weight, totals, np.zeros(len(tree)))


def row_sums_to_keep(tree: Tree, train: Dataset) -> RowSums | None:
    """Return the training rows' sums, or None if the tree tells them: no row is weighted or divided."""
    dividing = np.unique(tree.splits.feature[tree.asks & (tree.splits.missing == FRACTIONAL)])
    is_needed = train.weight is not None or any(np.isnan(train.X[:, feature]).any() for feature in dividing)
    return row_sums_of_rows(tree, train) if is_needed else None


def _heaviest_branches(tree: Tree) -> Ints:
    """(n_nodes,) each split's heaviest child; of two that differ by rounding alone, the first."""
    by_parent_then_weight = np.lexsort((-tree.dividing_weight.astype(np.float32), tree.parent))
    return by_parent_then_weight.take(tree.first_child, mode="clip")


def _with_descendants(tree: Tree, amounts: Floats) -> Floats:
    for level in reversed(tree.levels[1:]):
        np.add.at(amounts, tree.parent[level], amounts[level].copy())
    return amounts


def _ratio(above: Floats, below: Floats) -> Floats:
    return above / np.where(below > 0, below, 1)
