"""Categorical columns, counted by class. A *cell* is one category of one column at one node."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.builder.segmented_arrays import ArraySegments, column_batches, in_parts, sorted_pairs
from explorer.builder.splitter.columns import CodedColumns
from explorer.builder.splitter.node_statistics import NodeStatistics
from explorer.tree.arrays import Bools, Ints, spans

DENSE = 16  # with up to this many possible cells for each entry, marking them is quicker than sorting the entries
FEW_CLASSES = 8  # with more, it pays to leave out those that a node does not have
CLASS_SUMS = 1 << 21  # in one table, unless one column at one node needs more


@dataclass(frozen=True, eq=False)
class ContingencyTable:
    """Only cells that hold rows, in order of column, node and code. Missing values are a last category."""

    lists: ArraySegments  # the cells of each column at each node, none empty
    feature: Ints  # (n_lists,)
    node: Ints  # (n_lists,)
    code: Ints  # (n_cells,)
    is_known: Bools  # (n_cells,)
    sums: Ints  # (n_classes, n_cells) the amount of each class of its node; for regression, the addends' sum
    amount: Ints  # (n_cells,)
    size: Ints  # (n_cells,) what the minimum leaf size measures; as a rule, the very array `amount`

    def known(self) -> "ContingencyTable":
        """Return the table with nothing in the cells of missing values."""
        if self.is_known.all():
            return self
        amount = self.amount * self.is_known
        size = amount if self.size is self.amount else self.size * self.is_known
        return replace(self, sums=self.sums * self.is_known, amount=amount, size=size)


def tables(statistics: NodeStatistics, columns: CodedColumns) -> Iterator[ContingencyTable]:
    """Count every column at every node, some at a time."""
    nodes, width = statistics.nodes, columns.missing + 1
    if statistics.training.n_labels <= FEW_CLASSES:
        every_node = np.arange(len(nodes))
        for part in column_batches(len(columns.features), len(statistics.label)):
            yield _count(statistics, columns.lines(part), every_node, slice(None), statistics.label)
        return
    label, n_classes = statistics.own_classes
    room = 4 ** np.ceil(np.log2(np.maximum(n_classes, FEW_CLASSES)) / 2).astype(np.intp)
    for lines in np.unique(room).tolist():  # nodes with about as many classes go together
        alike = (room == lines).nonzero()[0]
        n_sums = np.minimum(nodes.sizes[alike], width) * lines
        for some in in_parts(n_sums, CLASS_SUMS):
            chosen = alike[some]
            entries = spans(nodes.starts[chosen], nodes.sizes[chosen])
            for part in column_batches(len(columns.features), len(entries) + int(n_sums[some].sum()) // 32):
                yield _count(statistics, columns.lines(part), chosen, entries, label[entries])


def _count(
    statistics: NodeStatistics, columns: CodedColumns, nodes: Ints, entries: Ints | slice, label: Ints
) -> ContingencyTable:
    k, width, n_nodes = len(columns.features), np.int64(columns.missing + 1), len(nodes)
    keys = (np.arange(k * n_nodes) * width).reshape(k, -1).repeat(statistics.nodes.sizes[nodes], axis=1)
    keys += columns.codes[:, entries]
    distinct, cell = _numbered(keys.ravel(), k * n_nodes * int(width))
    cell, n_cells, amounts = cell.reshape(k, -1), len(distinct), statistics.amount[entries]
    if statistics.training.is_regression:
        sums, amount = _totals(cell, statistics.addend, n_cells)[None], _totals(cell, amounts, n_cells)
    else:
        sums = _totals(cell + label * n_cells, amounts, (int(label.max()) + 1) * n_cells).reshape(-1, n_cells)
        amount = sums.sum(axis=0)
    size = amount if statistics.size is statistics.amount else _totals(cell, statistics.size[entries], n_cells)
    owner = distinct // width
    code = (distinct - owner * width).astype(np.intp, copy=False)
    feature, node = columns.features.repeat(n_nodes), np.tile(nodes, k)
    lists = ArraySegments.of_runs(owner)
    return ContingencyTable(lists, feature, node, code, code != columns.missing, sums, amount, size)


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
    runs = ArraySegments.of_runs(ascending)
    place = np.empty(len(keys), np.intp)
    place[origin] = runs.owners()
    return ascending[runs.starts].astype(np.intp), place


def _totals(cell: Ints, amounts: Ints, n_cells: int) -> Ints:
    totals = np.zeros(n_cells, np.int64)
    np.add.at(totals, cell.ravel(), amounts[None].repeat(len(cell), axis=0).ravel())  # only quick in one dimension
    return totals
