"""CART's division of a column's categories into two groups."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.builder.criteria.criterion import Criterion
from explorer.builder.segmented_arrays import Segments, packed
from explorer.builder.splitter.contingency_table import ContingencyTable
from explorer.builder.splitter.node_statistics import FULL, NodeStatistics
from explorer.builder.splitter.ties import BARRED, NOBODY, TOLERANCE, first_best
from explorer.tree.arrays import Bools, Floats, Ints, spans

MOST_TO_TRY_ALL = 12  # categories: 2,047 divisions
BATCH = 1 << 17  # class sums held at once
FEW_CLASSES = 8  # with more, it pays to leave out those that a node does not have
MEAN_BITS = 40  # means that agree this far are equal, so rounding cannot upset their order


@dataclass(frozen=True, eq=False)
class _Lists:
    """Some lists of cells, and what is needed to score their divisions."""

    criterion: Criterion
    cells: Segments
    sums: Ints  # (n_classes, n_cells)
    amount: Ints  # (n_cells,)
    too_light: Ints  # (n_lists,)
    scale: Floats  # (n_lists,)

    def take(self, chosen: Ints) -> tuple["_Lists", Ints]:
        """These lists, and where their cells came from."""
        sizes = self.cells.sizes[chosen]
        at = spans(self.cells.starts[chosen], sizes)
        sums, amount = self.sums.take(at, axis=1), self.amount[at]
        return _Lists(self.criterion, Segments(sizes), sums, amount, self.too_light[chosen], self.scale[chosen]), at

    def without_absent_classes(self) -> "_Lists":
        """Each list's own classes move up, in order, and the lines that are left empty are dropped."""
        if len(self.sums) <= FEW_CLASSES:
            return self
        is_absent = self.cells.sums(self.sums) == 0
        lines = is_absent.argsort(axis=0, kind="stable")[: len(self.sums) - is_absent.sum(axis=0).min()]
        return replace(self, sums=np.take_along_axis(self.sums, self.cells.spread(lines), axis=0))

    def gains(self, sums: Ints, amount: Ints, divisions: Segments) -> Floats:
        """Of divisions that put these sums and this amount on one side; negative if a side is too light."""
        all_sums, all_amount, proxy = self.cells.sums(self.sums), self.cells.sums(self.amount), self.criterion.proxy
        rest = divisions.spread(all_amount) - amount
        gains = proxy(sums, amount) + proxy(divisions.spread(all_sums) - sums, rest)
        gains -= divisions.spread(proxy(all_sums, all_amount))
        gains /= divisions.spread(self.scale)
        return gains + BARRED * (np.minimum(amount, rest) <= divisions.spread(self.too_light))


def best_subsets(statistics: NodeStatistics, table: ContingencyTable) -> tuple[Floats, Bools]:
    """Return each list's best gain, negative if no division is allowed, and the group of each cell."""
    training, sizes = statistics.training, table.lists.sizes
    node = np.arange(len(sizes)) % len(statistics.nodes)
    too_light = statistics.just_under(training.min_leaf)[node]
    lists = _Lists(
        training.algorithm.criterion, table.lists, table.sums, table.amount, too_light, statistics.scale[node]
    )
    if training.n_classes <= 2:
        # Breiman et al. (1984): the best division is a cut in the order of the means.
        key = table.sums[training.class_sizes.nonzero()[0][0]] / np.maximum(table.amount, 1)
        if training.is_regression:
            key *= table.lists.spread((statistics.frontier.node_weight / statistics.unit / FULL)[node])
        return _best_in_order(lists, key)

    gain, in_group = np.full(len(sizes), BARRED), np.zeros(len(table.code), np.bool_)
    for chosen in _alike(lists):
        part, at = lists.take(chosen)
        search = _best_of_all if sizes[chosen[0]] <= MOST_TO_TRY_ALL else _best_by_each_class
        gain[chosen], in_group[at] = search(part.without_absent_classes())
    return gain, in_group


def _alike(lists: _Lists) -> Iterator[Ints]:
    """Batches of the lists that can be divided: of one size, or all long, and with about as many classes."""
    sizes = np.minimum(lists.cells.sizes, MOST_TO_TRY_ALL + 1)
    n_classes = np.count_nonzero(lists.cells.sums(lists.sums), axis=0)
    room = 2 ** np.ceil(np.log2(np.maximum(n_classes, FEW_CLASSES))).astype(np.intp)
    for size in np.unique(sizes[sizes > 1]).tolist():
        for width in np.unique(room[sizes == size]).tolist():
            alike = ((sizes == size) & (room == width)).nonzero()[0]
            step = max(1, BATCH // (width << (size - 1))) if size <= MOST_TO_TRY_ALL else len(alike)
            yield from (alike[start : start + step] for start in range(0, len(alike), step))


def _gains_in_order(lists: _Lists, key: Floats) -> tuple[Floats, Ints]:
    """Sort each list by a key between -1 and 1. The gain of a cut after each cell, and that order."""
    cells = lists.cells
    order = packed(cells.owners(), MEAN_BITS + 2, np.rint(key * 2.0**MEAN_BITS).astype(np.int64), np.int64)
    order = order.argsort(kind="stable")
    return lists.gains(cells.running(lists.sums.take(order, axis=1)), cells.running(lists.amount[order]), cells), order


def _cut(cells: Segments, gains: Floats, order: Ints, best: Ints) -> tuple[Floats, Bools]:
    in_group = np.empty(len(order), np.bool_)
    in_group[order] = np.arange(len(order)) <= cells.spread(best)
    return np.where(best == NOBODY, BARRED, gains[best]), in_group


def _best_in_order(lists: _Lists, key: Floats) -> tuple[Floats, Bools]:
    gains, order = _gains_in_order(lists, key)
    return _cut(lists.cells, gains, order, first_best(gains, lists.cells))


def _best_by_each_class(lists: _Lists) -> tuple[Floats, Bools]:
    """Too many categories to try every division: order them by each class's share in turn."""
    cells = lists.cells
    best, in_group = np.full(len(cells), BARRED), np.zeros(len(lists.amount), np.bool_)
    present = cells.sums(lists.sums) > 0
    for label in np.flatnonzero(present.any(axis=1)):
        gain, group = _best_in_order(lists, lists.sums[label] / np.maximum(lists.amount, 1))
        better = present[label] & (gain > best + TOLERANCE)
        best, in_group = np.where(better, gain, best), np.where(cells.spread(better), group, in_group)
    return best, in_group


def _best_of_all(lists: _Lists) -> tuple[Floats, Bools]:
    """Every division of lists that are all of one size."""
    size = int(lists.cells.sizes[0])
    cell_sums = lists.sums.reshape(len(lists.sums), -1, size)
    sums: Ints = np.zeros((*cell_sums.shape[:2], 1 << (size - 1)), np.int64)
    for bit in range(size - 1):  # the divisions that have this cell on the right repeat those before them
        np.add(sums[..., : 1 << bit], cell_sums[..., bit + 1, None], out=sums[..., 1 << bit : 2 << bit])
    sums = sums.reshape(len(sums), -1)
    divisions = Segments(np.full(len(lists.cells), 1 << (size - 1)))
    gains = lists.gains(sums, sums.sum(axis=0), divisions)  # division 0 has an empty side, so it is too light
    best = first_best(gains, divisions)
    in_group = (2 * (best - divisions.starts)[:, None] >> np.arange(size)) & 1
    return np.where(best == NOBODY, BARRED, gains[best]), in_group.ravel().astype(np.bool_)
