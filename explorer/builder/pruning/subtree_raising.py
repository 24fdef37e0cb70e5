"""Subtree raising keeps a subtree's tests, and sends the rows of a higher node down them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.builder.frontier import Frontier
from explorer.builder.partition import Partition
from explorer.builder.segmented_arrays import ArraySegments
from explorer.builder.training_set import TrainingSet
from explorer.interruption import checkpoint
from explorer.tree.arrays import Bools, Floats, Ints, spans
from explorer.tree.split import STOP, Splits

NEW = -1  # the model of a leaf made for a category that had no branch


@dataclass(eq=False)
class Shape:
    """The tests of any number of subtrees. A node's children are neighbours."""

    splits: Splits
    test: Ints  # (n_nodes,) a node's place in `splits`
    first_child: Ints  # (n_nodes,)
    is_leaf: Bools  # (n_nodes,)

    def children(self, nodes: Ints) -> tuple[Ints, ArraySegments]:
        """Return the children of all these nodes, and their families."""
        sizes = self.splits.n_branches[self.test[nodes]]
        return spans(self.first_child[nodes], sizes), ArraySegments(sizes)


@dataclass(frozen=True, eq=False)
class Redistributed:
    """One level of several subtrees, with their new rows."""

    top: Ints  # (n_nodes,) which of the subtrees a node is in
    model: Ints  # (n_nodes,) the node that it copies, or NEW
    sizes: Ints  # (n_nodes,) its entries
    value: Floats  # (n_nodes, n_classes)
    is_split: Bools  # (n_nodes,) a node that no row reaches is not
    partition: Partition | None  # of the nodes that are split, if any are


def redistribute(training: TrainingSet, shape: Shape, models: Ints, frontier: Frontier) -> Iterator[Redistributed]:
    """Send the rows of each node of `frontier` down a copy of the subtree under the matching one of `models`."""
    top, sizes, value = np.arange(len(models)), frontier.nodes.sizes, training.class_weights(frontier)
    partition = None
    while (is_split := (models != NEW) & ~shape.is_leaf[models] & (sizes > 0)).any():
        checkpoint()
        frontier = partition.children(is_split.nonzero()[0]) if partition else frontier.only(is_split)
        splits = shape.splits.take(shape.test[models[is_split]])
        partition = Partition(training, replace(frontier, source=None), splits)
        below = spans(shape.first_child[models[is_split]], partition.families.sizes)
        if partition.branch.min() == STOP:
            partition, below = _with_new_branches(partition, below)
        yield Redistributed(top, models, sizes, value, is_split, partition)
        top, models = top[is_split][partition.parent], below
        sizes, value = partition.sizes, partition.class_weights(slice(0, len(below)))
    yield Redistributed(top, models, sizes, value, is_split, None)


def _with_new_branches(partition: Partition, models: Ints) -> tuple[Partition, Ints]:
    """A leaf for each category that has no branch, in category order; and the model of every child."""
    splits, families, stranded = partition.splits, partition.families, partition.branch == STOP
    codes = partition.values[stranded].astype(np.intp)
    width = int(codes.max()) + 1
    new_node, new_code = np.divmod(np.unique(partition.frontier.node[stranded] * width + codes), width)

    # Children are numbered old first, then new. Each takes its place in its family by its earliest category.
    node, code = np.append(splits.entry_node, new_node), np.append(splits.entry_code, new_code)
    child = np.append(families.starts[splits.entry_node] + splits.entry_branch, len(models) + np.arange(len(new_node)))
    parent = np.append(families.owners(), new_node)
    earliest = np.full(len(parent), code.max() + 1)
    np.minimum.at(earliest, child, code)
    order = np.lexsort((earliest * np.isin(parent, new_node), parent))
    branch = np.empty(len(order), np.intp)
    branch[order] = ArraySegments(np.bincount(parent)).places()

    listed = np.lexsort((code, node))
    splits = replace(splits, entry_node=node[listed], entry_code=code[listed], entry_branch=branch[child[listed]])
    models = np.append(models, np.full(len(new_node), NEW))
    return Partition(partition.training, partition.frontier, splits), models[order]
