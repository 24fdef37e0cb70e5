"""How the tree does on some rows of a table."""

from dataclasses import dataclass

import numpy as np

from explorer.builder.error_costs import row_losses
from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import Dataset, Rows
from explorer.tree.routing import predict
from explorer.tree.tree import Tree


@dataclass(frozen=True, eq=False)
class RowPredictions:
    rows: Rows
    actual: Floats | Ints  # (n_rows,)
    predicted: Floats | Ints  # (n_rows,)
    losses: Floats  # (n_rows,)
    weight: Floats  # (n_rows,) each row's own weight times its share

    @classmethod
    def of(cls, tree: Tree, data: Dataset, rows: Rows) -> "RowPredictions":
        actual, predicted = data.y[rows.index], predict(tree, data.X[rows.index])
        return cls(rows, actual, predicted, row_losses(tree.schema, actual, predicted), data.weight_of(rows))

    @property
    def n_rows(self) -> float:
        return float(self.rows.share.sum())

    def mean(self, values: Floats | Ints | np.ndarray) -> float:
        """A row that a missing value divided counts by its share of its weight."""
        return float(np.average(values, weights=self.weight))
