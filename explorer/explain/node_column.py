"""The rows at one node, and their totals within any grouping."""

from dataclasses import dataclass

import numpy as np

from explorer.tree.arrays import Bools, Floats, Ints
from explorer.tree.dataset import Dataset, Rows
from explorer.tree.tree import Tree


@dataclass(frozen=True, eq=False)
class NodeColumn:
    """One column of a node's rows, beside their targets and weights."""

    x: Floats
    y: Floats | Ints
    weight: Floats
    n_classes: int  # 0 for regression

    @classmethod
    def of(cls, tree: Tree, data: Dataset, rows: Rows, feature: int) -> "NodeColumn":
        y, n_classes = data.y[rows.index], len(data.schema.classes)
        weight = data.weight_of(rows) * (tree.class_weight[y.astype(np.intp)] if n_classes else 1)
        return cls(data.X[rows.index, feature], y, weight, n_classes)

    def where(self, chosen: Bools | Ints) -> "NodeColumn":
        return NodeColumn(self.x[chosen], self.y[chosen], self.weight[chosen], self.n_classes)

    def class_weights(self, group: Ints, n_groups: int) -> Floats:
        """(n_groups, n_classes)"""
        cell = group * self.n_classes + self.y.astype(np.intp)
        return np.bincount(cell, self.weight, n_groups * self.n_classes).reshape(n_groups, -1).astype(np.float64)

    def moments(self, group: Ints, n_groups: int) -> tuple[Floats, Floats, Floats]:
        """Each group's weight, mean and variance."""
        weight = np.bincount(group, self.weight, n_groups).astype(np.float64)
        share = self.weight / weight[group]
        centred = self.y - self.y[0]  # a huge offset would swallow the digits
        mean = np.bincount(group, share * centred, n_groups)
        variance = np.bincount(group, share * (centred - mean[group]) ** 2, n_groups).astype(np.float64)
        return weight, mean + self.y[0], variance
