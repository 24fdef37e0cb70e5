"""The nodes that growth has made, in whatever order, and the tree that they form."""

from itertools import pairwise
from typing import Any

import numpy as np

from explorer.builder.segmented_arrays import stable_order
from explorer.builder.training_set import NodeValues, TrainingSet
from explorer.tree.arrays import Floats, Ints, levels_below, row_batches
from explorer.tree.provenance import Provenance, ValueKind
from explorer.tree.split import Splits
from explorer.tree.tree import Tree, parents_from


class FinishedNodes:
    """A node's number here says when it was made. The tree numbers them anew, level by level."""

    def __init__(self, training: TrainingSet, n_roots: int = 1) -> None:
        self._training, self._n_roots, self._count = training, n_roots, n_roots
        nobody = np.zeros(0, np.intp)
        self._splits = [(nobody, Splits.of([]), np.zeros(0))]
        self._weights: list[Floats] = []
        self._variances: list[Floats] = []
        self._cells: list[tuple[Ints, Floats]] = []  # of `value`, where they are not 0: with many classes, few
        self._origins: list[Ints] = []
        self._searched: list[tuple[Ints, Ints]] = [(nobody, nobody)]
        self._described = 0

    def describe(self, values: NodeValues, origin: Ints) -> None:
        """Record the next nodes, in the order of their numbers."""
        cells = (values.value != 0).ravel().nonzero()[0]
        self._cells.append((cells + np.int64(self._described * values.value.shape[1]), values.value.take(cells)))
        self._weights.append(values.weight)
        self._origins.append(origin)
        if values.variance is not None:
            self._variances.append(values.variance)
        self._described += len(origin)

    def set_origin(self, nodes: Ints, origin: Ints) -> None:
        self._searched.append((nodes, origin))

    def split(self, nodes: Ints, splits: Splits, gain: Floats) -> Ints:
        """Record these nodes' splits, and return the numbers of their children, family after family."""
        self._splits.append((nodes, splits, gain))
        first, self._count = self._count, self._count + int(splits.n_branches.sum())
        return np.arange(first, self._count)

    def tree(self) -> Tree:
        return self.trees()[0]

    def trees(self) -> list[Tree]:
        """Return the tree of each root."""
        training = self._training
        inner, all_splits, gains = zip(*self._splits, strict=True)
        split_at, splits = np.concatenate(inner), Splits.joined([Splits.of([None]), *all_splits])
        test = np.zeros(self._count, np.intp)  # leaves take the blank split at 0
        test[split_at] = 1 + np.arange(len(split_at))
        order, n_children, ends = _level_order(test, np.append(0, splits.n_branches[1:]), self._n_roots)
        origin, value = np.concatenate(self._origins), self._value(order)
        searched, found = (np.concatenate(parts) for parts in zip(*self._searched, strict=True))
        origin[searched] = found
        per_node: dict[str, Any] = {
            "is_leaf": n_children == 0,
            "weight": np.concatenate(self._weights)[order],
            "value": value,
            "impurity": np.concatenate(self._variances)[order] if self._variances else self._impurity(value),
            "gain": np.concatenate([[0.0], *gains])[test[order]],
            "origin": origin[order],
        }
        splits, schema = splits.take(test[order]), training.data.schema
        value_kind, provenance = ValueKind.usual_for(schema), Provenance(training.algorithm.key)
        return [
            Tree(
                schema=schema,
                parent=parents_from(n_children[start:end]),
                splits=_between(splits, start, end),
                class_weight=training.class_weight,
                value_kind=value_kind,
                provenance=provenance,
                **{name: array[start:end] for name, array in per_node.items()},
            )
            for start, end in pairwise([0, *ends.tolist()])
        ]

    def _value(self, order: Ints) -> Floats:
        value, place = np.empty((len(order), self._training.n_labels)), np.empty(len(order), np.intp)
        place[order] = np.arange(len(order))
        cells, amounts = (np.concatenate(parts) for parts in zip(*self._cells, strict=True))
        node, label = np.divmod(cells, value.shape[1])
        for nodes in row_batches(*value.shape):  # in parts, as the system can take seconds to supply the memory
            value[nodes] = 0
        value[place[node], label] = amounts
        return value

    def _impurity(self, value: Floats) -> Floats:
        impurity = self._training.algorithm.criterion.impurity
        return np.concatenate([impurity(value[nodes]) for nodes in row_batches(*value.shape)])


def _level_order(test: Ints, n_branches: Ints, n_roots: int) -> tuple[Ints, Ints, Ints]:
    """The nodes of each tree from its root down, how many children each has, and where each tree ends.

    Families were numbered in the splits' order.
    """
    first_child, n_children = (n_roots + n_branches.cumsum() - n_branches)[test], n_branches[test]
    levels = levels_below(np.arange(n_roots), first_child, n_children)
    order = np.concatenate(levels)
    if n_roots == 1:
        return order, n_children[order], np.array([len(order)])
    roots = [levels[0]]
    for level in levels[:-1]:
        roots.append(roots[-1].repeat(n_children[level]))
    root = np.concatenate(roots)
    order = order[stable_order(root, n_roots)]
    return order, n_children[order], np.bincount(root).cumsum()


def _between(splits: Splits, start: int, end: int) -> Splits:
    nodes, entries = slice(start, end), slice(*splits.entry_node.searchsorted((start, end)))
    return Splits(
        splits.feature[nodes],
        splits.threshold[nodes],
        splits.missing[nodes],
        splits.saw_missing[nodes],
        splits.entry_node[entries] - start,
        splits.entry_code[entries],
        splits.entry_branch[entries],
    )
