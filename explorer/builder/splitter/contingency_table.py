"""Categorical columns, counted by class. A *cell* is one category of one column at one node."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.builder.segmented_arrays import Segments, sorted_pairs
from explorer.builder.splitter.encoding import Columns
from explorer.builder.splitter.node_statistics import NodeStatistics
from explorer.tree.arrays import Bools, Ints

DENSE = 16  # with up to this many possible cells for each entry, marking them is quicker than sorting the entries


@dataclass(frozen=True, eq=False)
class ContingencyTable:
    """Only cells that hold rows, in order of column, node and code. Missing values are a last category."""

    lists: Segments  # the cells of each column at each node: (k · n_nodes) lists, none empty
    code: Ints  # (n_cells,)
    is_known: Bools  # (n_cells,)
    sums: Ints  # (n_classes, n_cells) each class's amount; for regression (1, n_cells), the sum of the addends
    amount: Ints  # (n_cells,)

    def known(self) -> "ContingencyTable":
        """Return the table with nothing in the cells of missing values."""
        if self.is_known.all():
            return self
        return replace(self, sums=self.sums * self.is_known, amount=self.amount * self.is_known)


def count(statistics: NodeStatistics, columns: Columns) -> ContingencyTable:
    k, width, n_nodes = len(columns.features), columns.missing + 1, len(statistics.nodes)
    keys = np.arange(0, k * n_nodes * width, n_nodes * width)[:, None] + statistics.frontier.node * np.int64(width)
    keys += columns.codes
    distinct, cell = _numbered(keys.ravel(), k * n_nodes * width)
    cell = cell.reshape(k, -1)
    n_labels, n_cells = statistics.training.n_labels, len(distinct)
    if statistics.training.is_regression:
        sums, amount = _totals(cell, statistics.addend, n_cells)[None], _totals(cell, statistics.amount, n_cells)
    else:
        sums = _totals(cell + statistics.label * n_cells, statistics.amount, n_labels * n_cells).reshape(
            n_labels, n_cells
        )
        amount = sums.sum(axis=0)
    owner = distinct // width
    code = distinct - owner * width
    return ContingencyTable(Segments.of_runs(owner), code, code != columns.missing, sums, amount)


def _numbered(keys: Ints, end: int) -> tuple[Ints, Ints]:
    """The distinct keys, and the place of each key among them."""
    if end <= DENSE * len(keys):
        occurs = np.zeros(end, np.bool_)
        occurs[keys] = True
        distinct = occurs.nonzero()[0]
        place_of = np.empty(end, np.intp)
        place_of[distinct] = np.arange(len(distinct))
        return distinct, place_of.take(keys)
    ascending, origin = sorted_pairs(keys, end, np.arange(len(keys)), len(keys))
    runs = Segments.of_runs(ascending)
    place = np.empty(len(keys), np.intp)
    place[origin] = runs.owners()
    return ascending[runs.starts].astype(np.intp), place


def _totals(cell: Ints, amounts: Ints, n_cells: int) -> Ints:
    totals = np.zeros(n_cells, np.int64)
    np.add.at(totals, cell.ravel(), amounts[None].repeat(len(cell), axis=0).ravel())  # only quick in one dimension
    return totals
