"""Pruning by validation rows: pre-pruning from the root down, and reduced-error pruning from the leaves up.

A node's best split does not depend on what becomes of the others, so both can judge the tree as it is grown in full.
The rows are routed once. After that, each verdict compares two sums.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.builder.error_costs import row_losses
from explorer.builder.splitter.ties import TOLERANCE
from explorer.tree.arrays import Bools, Floats, Ints, freeze
from explorer.tree.dataset import UNSEEN, Dataset
from explorer.tree.routing import descents
from explorer.tree.tree import ROOT, Origin, Tree


@dataclass(frozen=True)
class ValidationVerdict:
    """One decision about one split. A *loss* is the weight of the wrong rows, their cost, or their squared error.

    A *score* is the whole tree's: the weight of the validation rows that it gets right, or else its loss.
    """

    node: int  # in the unpruned tree
    n_rows: float  # validation rows that reach it; a divided row counts by its share
    weight: float  # of those rows
    loss_as_leaf: float  # of those rows
    loss_as_split: float  # pre-pruning: with the branches as leaves; reduced-error: with the subtree as it now stands
    before: float  # the score as the tree stands
    after: float  # the score with the change that is on trial: making the split, or cutting it
    is_cut: bool  # the node ends as a leaf
    is_tie: bool  # the rows fare the same either way


@dataclass(frozen=True, eq=False)
class ValidationVerdicts:
    """A pruner's decisions in the order in which it makes them. Index it for one. Arrays are (n_verdicts,)."""

    tree: Tree  # unpruned
    grows: bool  # it starts from one leaf and tries to split; otherwise from the whole tree, and tries to cut
    node: Ints
    n_rows: Floats
    weight: Floats
    loss_as_leaf: Floats
    loss_as_split: Floats
    is_cut: Bools
    is_tie: Bools
    first_loss: float  # of the whole tree, before any verdict
    total: float  # the weight of all validation rows

    def __post_init__(self) -> None:
        freeze(self)

    def __len__(self) -> int:
        return len(self.node)

    def __getitem__(self, index: int) -> ValidationVerdict:
        index = range(len(self))[index]
        before = self._loss_after(index)
        return ValidationVerdict(
            int(self.node[index]),
            float(self.n_rows[index]),
            float(self.weight[index]),
            float(self.loss_as_leaf[index]),
            float(self.loss_as_split[index]),
            self._score(before),
            self._score(before + float(self._change[index])),
            bool(self.is_cut[index]),
            bool(self.is_tie[index]),
        )

    def __iter__(self) -> Iterator[ValidationVerdict]:
        return map(self.__getitem__, range(len(self)))

    @property
    def counts_right_rows(self) -> bool:
        """Whether a score is a weight of right rows, out of `total`. If not it is a loss, and lower is better."""
        return not self.tree.schema.is_regression and self.tree.error_costs is None

    def score_after(self, n_verdicts: int) -> float:
        return self._score(self._loss_after(n_verdicts))

    def tree_after(self, n_verdicts: int) -> Tree:
        """Return the tree as it stands after the first so many verdicts. Every node keeps its number."""
        is_cut = np.full(len(self.tree), self.grows)
        is_cut[self.node[:n_verdicts]] = self.is_cut[:n_verdicts]
        return self.tree.cut(is_cut)

    def pruned(self) -> Tree:
        """Return the tree after all of them, with the origin PRUNED at each node that was cut."""
        tree, origin = self.tree_after(len(self)), self.tree.origin.copy()
        origin[self.node[self.is_cut]] = Origin.PRUNED
        return replace(tree, origin=origin)

    @cached_property
    def _change(self) -> Floats:
        """What each change on trial would add to the loss."""
        saved = np.where(self.is_tie, 0.0, self.loss_as_leaf - self.loss_as_split)
        return -saved if self.grows else saved

    @cached_property
    def _changes_made(self) -> Floats:
        return np.append(0.0, np.cumsum(self._change * (self.is_cut != self.grows)))

    def _loss_after(self, n_verdicts: int) -> float:
        return self.first_loss + float(self._changes_made[n_verdicts])

    def _score(self, loss: float) -> float:
        return max(0.0, self.total - loss if self.counts_right_rows else loss)


def pre_pruning(tree: Tree, validation: Dataset) -> ValidationVerdicts:
    """Judge the splits level by level: one is made only if, with its branches as leaves, the rows fare better."""
    arrivals = _Arrivals(tree, validation)
    as_split = arrivals.loss_of_stopped + np.bincount(tree.parent[1:], arrivals.loss[1:], len(tree))
    is_cut = as_split >= arrivals.loss - arrivals.tolerance
    nodes = np.flatnonzero(tree.cut(is_cut).present & ~tree.is_leaf)
    return arrivals.verdicts(nodes, as_split, is_cut, arrivals.loss[ROOT], grows=True)


def reduced_error_pruning(tree: Tree, validation: Dataset, prune_ties: bool = False) -> ValidationVerdicts:
    """Judge the deepest splits first: one is cut if the rows then fare better, or with `prune_ties` no worse."""
    arrivals = _Arrivals(tree, validation)
    limit = arrivals.loss + (-arrivals.tolerance if prune_ties else arrivals.tolerance)
    as_split, is_cut = arrivals.loss_of_stopped.copy(), tree.is_leaf.copy()
    for level in reversed(tree.levels):
        is_cut[level] |= as_split[level] >= limit[level] if prune_ties else as_split[level] > limit[level]
        if level.start != ROOT:
            np.add.at(as_split, tree.parent[level], np.where(is_cut[level], arrivals.loss[level], as_split[level]))
    splits = np.flatnonzero(tree.asks)
    nodes = splits[np.argsort(-tree.node_depth[splits], kind="stable")]
    unpruned = arrivals.loss[tree.leaves].sum() + arrivals.loss_of_stopped[splits].sum()
    return arrivals.verdicts(nodes, as_split, is_cut, unpruned, grows=False)


class _Arrivals:
    """The validation rows that reach each node, and their loss if that node answers. Arrays are (n_nodes,)."""

    def __init__(self, tree: Tree, validation: Dataset) -> None:
        self.tree = tree
        self.n_rows, self.weight, self.loss = np.zeros((3, len(tree)))
        self.loss_of_stopped = np.zeros(len(tree))  # of those that go no further, as with a category of no branch
        row_weight = validation_weights(tree, validation)
        for batch, levels in descents(tree, validation.X):
            for visits, ends in levels:
                weight = visits.share * row_weight[batch][visits.row]
                actual = validation.y[batch][visits.row]
                loss = weight * row_losses(tree.schema, actual, tree.prediction[visits.node], tree.error_costs)
                np.add.at(self.n_rows, visits.node, visits.share)
                np.add.at(self.weight, visits.node, weight)
                np.add.at(self.loss, visits.node, loss)
                np.add.at(self.loss_of_stopped, visits.node[ends], loss[ends])
        self.tolerance = TOLERANCE * (self.loss + self.weight * tree.impurity)

    def verdicts(
        self, nodes: Ints, as_split: Floats, is_cut: Bools, first_loss: float, grows: bool
    ) -> ValidationVerdicts:
        is_tie = np.abs(as_split - self.loss) <= self.tolerance
        figures = (self.n_rows[nodes], self.weight[nodes], self.loss[nodes], as_split[nodes])
        return ValidationVerdicts(
            self.tree, grows, nodes, *figures, is_cut[nodes], is_tie[nodes], float(first_loss), float(self.weight[ROOT])
        )


def validation_weights(tree: Tree, validation: Dataset) -> Floats:
    """(n_rows,) a row counts by its own weight times that of its class, as in training."""
    weight = validation.row_weights
    if tree.schema.is_regression:
        return weight
    return weight * np.where(validation.y == UNSEEN, 1.0, tree.class_weight[validation.y.astype(np.intp)])
