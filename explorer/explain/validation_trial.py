"""How each validation row at a node fares with the node as a leaf, and with its split."""

from dataclasses import dataclass

import numpy as np

from explorer.builder.error_costs import row_losses
from explorer.builder.pruning.by_validation import validation_weights
from explorer.explain.pruning_decisions import Stage
from explorer.tree.arrays import Bools, Floats
from explorer.tree.dataset import Dataset, Rows
from explorer.tree.routing import destinations_by_batch, rows_at
from explorer.tree.tree import Tree


@dataclass(frozen=True, eq=False)
class Outcomes:
    """Arrays are (n_rows,), for the rows at the node."""

    answer: Floats  # a class code or a number; NaN for a divided row whose parts get different ones
    loss: Floats  # of a row of weight 1, averaged over its parts
    right: Floats  # the share of the row that gets its own class


@dataclass(frozen=True, eq=False)
class Trial:
    rows: Rows
    weight: Floats  # (n_rows,) what each counts for here: its share, times its own weight and its class's
    as_leaf: Outcomes
    as_split: Outcomes


def trial_at(stage: Stage, node: int, validation: Dataset) -> Trial:
    """Return the rows that reach a node of the stage, scored as the pruner scores them."""
    as_leaf, as_split = stage.tree_with(node, is_cut=True), stage.tree_with(node, is_cut=False)
    rows = rows_at(as_leaf, validation.X, node)
    here, is_under = validation.take(rows.index), as_split.present & ~as_leaf.present
    is_under[node] = True
    weight = rows.share * validation_weights(as_leaf, here)
    return Trial(rows, weight, *(_outcomes(tree, here, is_under) for tree in (as_leaf, as_split)))


def _outcomes(tree: Tree, data: Dataset, is_under: Bools) -> Outcomes:
    share, loss, right = np.zeros((3, len(data)))
    lowest, highest = np.full(len(data), np.inf), np.full(len(data), -np.inf)
    for batch, ends in destinations_by_batch(tree, data.X):
        ends = ends.where(is_under[ends.node] & (ends.share > 0))
        row, answer = batch.start + ends.row, tree.prediction[ends.node]
        np.add.at(share, row, ends.share)
        np.add.at(loss, row, ends.share * row_losses(tree.schema, data.y[row], answer, tree.error_costs))
        np.add.at(right, row, ends.share * (data.y[row] == answer))
        np.minimum.at(lowest, row, answer)
        np.maximum.at(highest, row, answer)
    share[share == 0] = 1
    return Outcomes(np.where(lowest == highest, lowest, np.nan), loss / share, right / share)
