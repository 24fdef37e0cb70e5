"""Sending rows down a tree, a level at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.interruption import checkpoint
from explorer.tree.arrays import Bools, Floats, Ints, cells_of, spans
from explorer.tree.dataset import Rows
from explorer.tree.split import FRACTIONAL, STOP
from explorer.tree.tree import ROOT, Tree

BATCH = 8192  # rows routed together: they stay in the cache
MOST_COPIES = 1 << 18  # of divided rows in one batch, unless a single row makes more
STRIDE = 4  # levels between clearing out the rows that have arrived


@dataclass(frozen=True, eq=False)
class Visits:
    """Rows at nodes. A row with a missing value can be at several, with a share at each."""

    row: Ints  # (n_visits,)
    node: Ints  # (n_visits,)
    share: Floats  # (n_visits,)

    def where(self, chosen: Bools | Ints) -> "Visits":
        return Visits(self.row[chosen], self.node[chosen], self.share[chosen])

    @classmethod
    def joined(cls, parts: list["Visits"]) -> "Visits":
        return cls(
            np.concatenate([part.row for part in parts]),
            np.concatenate([part.node for part in parts]),
            np.concatenate([part.share for part in parts]),
        )


class _TooManyCopiesError(Exception):
    pass


def descend(
    tree: Tree, X: Floats, start: Visits | None = None, most_copies: float = np.inf
) -> Iterator[tuple[Visits, Bools]]:
    """Each level's visits, and which of them end there: at a leaf, or at a category with no branch."""
    visits = start or Visits(np.arange(len(X)), np.zeros(len(X), np.intp), np.ones(len(X)))
    while True:
        checkpoint()
        ends = tree.is_leaf[visits.node]
        if ends.all():
            yield visits, ends
            return
        going = np.flatnonzero(~ends)
        moving = visits.where(going)
        branch = tree.splits.branches(moving.node, cells_of(X, moving.row, tree.splits.feature[moving.node]))
        ends[going[branch == STOP]] = True
        yield visits, ends
        most_copies -= tree.n_children[moving.node[branch == FRACTIONAL]].sum()
        if most_copies < 0:
            raise _TooManyCopiesError
        visits = _follow(tree, moving, branch)


def _follow(tree: Tree, visits: Visits, branch: Ints) -> Visits:
    moved = Visits(visits.row, tree.first_child[visits.node] + branch, visits.share)
    if branch.min() >= 0:
        return moved
    unsure = visits.where(branch == FRACTIONAL)
    ways = tree.n_children[unsure.node]
    child = spans(tree.first_child[unsure.node], ways)
    share = tree.dividing_weight.take(child)
    has_rows = share > 0
    share *= np.repeat(unsure.share / tree.dividing_weight[unsure.node], ways)
    divided = Visits(np.repeat(unsure.row, ways), child, share)
    if not has_rows.all():
        divided = divided.where(has_rows)
    return Visits.joined([moved.where(branch >= 0), divided])


def batches(n_rows: int) -> Iterator[slice]:
    return (slice(start, start + BATCH) for start in range(0, n_rows, BATCH))


def descents(tree: Tree, X: Floats, from_root: bool = True) -> Iterator[tuple[slice, list[tuple[Visits, Bools]]]]:
    """Yield `descend` of some rows at a time, fewer where missing values divide each among thousands of nodes.

    Unless `from_root`, it leaves out the visits that a row makes before it ends or is divided.
    """
    first, size = 0, BATCH
    while first < len(X):
        rows = X[(batch := slice(first, first + size))]
        start = None if from_root else Visits(np.arange(len(rows)), _furthest_whole(tree, rows), np.ones(len(rows)))
        try:
            levels = list(descend(tree, rows, start, MOST_COPIES if size > 1 else np.inf))
        except _TooManyCopiesError:
            size //= 2
            continue
        yield batch, levels
        first, size = first + size, min(BATCH, size + size // 8 + 1)


def destinations_by_batch(tree: Tree, X: Floats) -> Iterator[tuple[slice, Visits]]:
    """Yield where the rows end, numbered within their batch. Each row's shares add up to 1."""
    for batch, levels in descents(tree, X, from_root=False):
        yield batch, Visits.joined([visits.where(np.flatnonzero(ends)) for visits, ends in levels])


def destinations(tree: Tree, X: Floats) -> Visits:
    """Return where a few rows end."""
    parts = destinations_by_batch(tree, X)
    return Visits.joined([Visits(batch.start + ends.row, ends.node, ends.share) for batch, ends in parts])


def _furthest_whole(tree: Tree, X: Floats) -> Ints:
    """(n_rows,) how far each row gets before it ends or is divided. With no shares to carry, this is much quicker."""
    reached = np.zeros(len(X), np.intp)
    row = np.arange(0 if tree.is_leaf[ROOT] else len(X))
    while len(row):
        checkpoint()
        node = reached.take(row)
        for _ in range(STRIDE):
            branch = tree.splits.branches(node, cells_of(X, row, tree.splits.feature.take(node)))
            moves = (branch >= 0) & ~tree.is_leaf.take(node)
            node += (tree.first_child.take(node) + branch - node) * moves
        reached[row] = node
        row = row.compress(moves)
    return reached


def final_nodes(tree: Tree, X: Floats) -> Ints:
    """(n_rows,) where each row ends; for a divided row, where most of it does."""
    nodes = np.empty(len(X), np.intp)
    for batch, ends in destinations_by_batch(tree, X):
        order = np.lexsort((-ends.share, ends.row))
        nodes[batch] = ends.node[order[np.flatnonzero(np.diff(ends.row[order], prepend=-1))]]
    return nodes


def estimates(tree: Tree, X: Floats) -> Floats:
    """(n_rows, n_classes) probabilities, or (n_rows, 1) predicted numbers."""
    result = np.zeros((len(X), tree.value.shape[1]))
    for batch, ends in destinations_by_batch(tree, X):
        out = result[batch]
        if len(ends.row) == len(out):
            out[ends.row] = tree.estimate_at(ends.node)
        else:
            out[:] = _weighted_estimates(tree, ends, len(out))
    return result


def predict(tree: Tree, X: Floats) -> Floats | Ints:
    """(n_rows,) class codes, or predicted numbers."""
    result = np.empty_like(tree.prediction, shape=len(X))
    for batch, ends in destinations_by_batch(tree, X):
        out = result[batch]
        if len(ends.row) == len(out):
            out[ends.row] = tree.prediction.take(ends.node)
        else:
            out[:] = tree.decide(_weighted_estimates(tree, ends, len(out)))
    return result


def _weighted_estimates(tree: Tree, ends: Visits, n_rows: int) -> Floats:
    return np.column_stack(
        [np.bincount(ends.row, ends.share * part, n_rows) for part in tree.estimates_by_class(ends.node)]
    )


def rows_at(tree: Tree, X: Floats, node: int) -> Rows:
    """The rows that reach a node, even one that was cut away. For the training rows these are growth's own."""
    index, share, weight = np.arange(len(X)), np.ones(len(X)), tree.dividing_weight
    for child in tree.path(node)[1:]:
        above = int(tree.parent[child])
        branch = tree.splits.branches(np.full(len(index), above), X[index, tree.splits.feature[above]])
        if (is_divided := branch == FRACTIONAL).any():
            share = np.where(is_divided, share * (weight[child] / weight[above]), share)
        arrives = (branch == tree.branch(child)) | (is_divided & (weight[child] > 0))
        index, share = index[arrives], share[arrives]
    return Rows(index, share)
