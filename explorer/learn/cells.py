"""Categorical columns, counted: a *cell* is one category of one column at one node."""

from dataclasses import dataclass

import numpy as np

from explorer.learn.columns import Columns
from explorer.learn.segments import Segments, sorted_pairs
from explorer.learn.tally import Tally
from explorer.tree.arrays import Bools, Ints

DENSE = 16  # with up to this many possible cells for each entry, marking them is quicker than sorting the entries


@dataclass(frozen=True, eq=False)
class Cells:
    """Only cells that hold rows, in order of column, node and code. Missing values are a last category."""

    lists: Segments  # the cells of each column at each node: (k · n_nodes) lists, none empty
    code: Ints  # (n_cells,)
    is_known: Bools  # (n_cells,)
    sums: Ints  # (n_classes, n_cells) each class's amount; for regression (1, n_cells), the sum of the addends
    amount: Ints  # (n_cells,)


def count(tally: Tally, columns: Columns) -> Cells:
    k, width, n_nodes = len(columns.features), columns.missing + 1, len(tally.nodes)
    keys = np.arange(0, k * n_nodes * width, n_nodes * width)[:, None] + tally.level.node * width
    keys += columns.codes
    distinct, cell = _numbered(keys.ravel(), k * n_nodes * width)
    cell = cell.reshape(k, -1)
    n_labels, n_cells = tally.problem.n_labels, len(distinct)
    if tally.problem.is_regression:
        sums, amount = _totals(cell, tally.addend, n_cells)[None], _totals(cell, tally.amount, n_cells)
    else:
        sums = _totals(cell + tally.label * n_cells, tally.amount, n_labels * n_cells).reshape(n_labels, n_cells)
        amount = sums.sum(axis=0)
    owner = distinct // width
    code = distinct - owner * width
    return Cells(Segments.of_runs(owner), code, code != columns.missing, sums, amount)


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
