"""CART's division of a column's categories into two groups."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from explorer.builder.criteria.criterion import Criterion
from explorer.builder.segmented_arrays import ArraySegments, column_batches, packed
from explorer.builder.splitter.contingency_table import ContingencyTable
from explorer.builder.splitter.node_statistics import FULL, NodeStatistics
from explorer.builder.splitter.sparse_counts import SparseCounts
from explorer.builder.splitter.ties import BARRED, NOBODY, TOLERANCE, bar, first_best
from explorer.interruption import checkpoint
from explorer.tree.arrays import Bools, Floats, Ints, spans

MOST_TO_TRY_ALL = 12  # categories: 2,047 divisions
BATCH = 1 << 17  # class sums held at once
SPARSE = 4  # class sums for each one that is not 0, from which it pays to visit only those
MEAN_BITS = 40  # means that agree this far are equal, so rounding cannot upset their order


@dataclass(frozen=True, eq=False)
class _Lists:
    """Some lists of cells, and what is needed to score their divisions."""

    criterion: Criterion
    cells: ArraySegments
    sums: Ints  # (n_classes, n_cells)
    amount: Ints  # (n_cells,)
    size: Ints  # (n_cells,) as in a `ContingencyTable`
    too_light: Ints  # (n_lists,) a size
    scale: Floats  # (n_lists,)

    def take(self, chosen: Ints) -> tuple["_Lists", Ints]:
        """These lists, and where their cells came from."""
        sizes = self.cells.sizes[chosen]
        at = spans(self.cells.starts[chosen], sizes)
        sums, amount = self.sums.take(at, axis=1), self.amount[at]
        size, too_light = amount if self.size is self.amount else self.size[at], self.too_light[chosen]
        return _Lists(self.criterion, ArraySegments(sizes), sums, amount, size, too_light, self.scale[chosen]), at

    def gains(self, one_side: Callable[[Ints], Ints], divisions: ArraySegments) -> Floats:
        """Of some divisions; negative if a side is too light. `one_side` totals the cells that each puts on a side."""
        sums, amount = one_side(self.sums), one_side(self.amount)
        all_sums, all_amount, proxy = self.cells.sums(self.sums), self.cells.sums(self.amount), self.criterion.proxy
        rest = divisions.spread(all_amount) - amount
        gains = proxy(sums, amount) + proxy(divisions.spread(all_sums) - sums, rest)
        gains -= divisions.spread(proxy(all_sums, all_amount))
        gains /= divisions.spread(self.scale)
        if self.size is not self.amount:
            amount = one_side(self.size)
            rest = divisions.spread(self.cells.sums(self.size)) - amount
        return gains + BARRED * (np.minimum(amount, rest) <= divisions.spread(self.too_light))


def best_subsets(statistics: NodeStatistics, table: ContingencyTable) -> tuple[Floats, Bools]:
    """Return each list's best gain, negative if no division is allowed, and the group of each cell."""
    training, sizes, node = statistics.training, table.lists.sizes, table.node
    too_light = statistics.just_under(training.min_leaf)[node]
    criterion, scale = training.algorithm.criterion, statistics.scale[node]
    lists = _Lists(criterion, table.lists, table.sums, table.amount, table.size, too_light, scale)
    if training.n_classes <= 2:
        # Breiman et al. (1984): the best division is a cut in the order of the means.
        key = table.sums[table.sums.any(axis=1).argmax()] / np.maximum(table.amount, 1)
        if training.is_regression:
            key *= table.lists.spread((statistics.frontier.node_weight / statistics.unit / FULL)[node])
        return _best_in_order(lists, key)

    gain, in_group = np.full(len(sizes), BARRED), np.zeros(len(table.code), np.bool_)
    for chosen, search in _alike(lists):
        checkpoint()
        part, at = lists.take(chosen)
        gain[chosen], in_group[at] = search(part)
    return gain, in_group


def _alike(lists: _Lists) -> Iterator[tuple[Ints, Callable[[_Lists], tuple[Floats, Bools]]]]:
    """Batches of the lists that can be divided, each with the search that suits it."""
    sizes, n_classes = lists.cells.sizes, len(lists.sums)
    for size in np.unique(sizes[(sizes > 1) & (sizes <= MOST_TO_TRY_ALL)]).tolist():
        alike, step = (sizes == size).nonzero()[0], max(1, BATCH // (n_classes << (size - 1)))
        yield from ((alike[start : start + step], _best_of_all) for start in range(0, len(alike), step))
    is_long = sizes > MOST_TO_TRY_ALL
    is_sparse = is_long & bool(lists.criterion.shortcut and n_classes > SPARSE**2)
    if is_sparse.any():
        is_sparse &= SPARSE * lists.cells.sums(np.count_nonzero(lists.sums, axis=0)) < n_classes * sizes
        yield from ((one, _best_by_pairs) for one in is_sparse.nonzero()[0][:, None])
    if (is_long & ~is_sparse).any():
        yield (is_long & ~is_sparse).nonzero()[0], _best_by_each_class


def _gains_in_order(lists: _Lists, key: Floats) -> tuple[Floats, Ints]:
    """Sort each list by a key between -1 and 1. The gain of a cut after each cell, and that order."""
    cells = lists.cells
    order = packed(cells.owners(), MEAN_BITS + 2, _rounded(key), np.int64).argsort(kind="stable")
    return lists.gains(lambda amounts: cells.running(amounts.take(order, axis=-1)), cells), order


def _rounded(key: Floats) -> Ints:
    return np.rint(key * 2.0**MEAN_BITS).astype(np.int64)


def _cut(cells: ArraySegments, gains: Floats, order: Ints, best: Ints) -> tuple[Floats, Bools]:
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
        checkpoint()
        gain, group = _best_in_order(lists, lists.sums[label] / np.maximum(lists.amount, 1))
        better = present[label] & (gain > best + TOLERANCE)
        best, in_group = np.where(better, gain, best), np.where(cells.spread(better), group, in_group)
    return best, in_group


def _best_by_pairs(one: _Lists) -> tuple[Floats, Bools]:
    """The same for one list in which most classes are absent from most categories."""
    assert one.criterion.shortcut
    sums = one.sums[one.sums.any(axis=1)]
    counts, size = SparseCounts(sums, one.criterion.shortcut), len(one.amount)
    best, in_group = BARRED, np.zeros(size, np.bool_)
    for classes in column_batches(len(sums), len(counts)):
        orders = _rounded(sums[classes] / np.maximum(one.amount, 1)).argsort(kind="stable")
        left = one.amount.take(orders).cumsum(axis=1)
        right = left[:, -1:] - left
        gains = counts.proxies(orders, left, right)
        gains = (gains - gains[:, -1:]) / one.scale  # after the last cell, all is on the left
        sizes = left if one.size is one.amount else one.size.take(orders).cumsum(axis=1)
        bar(gains, np.minimum(sizes, sizes[:, -1:] - sizes) <= one.too_light)
        cuts, winner = first_best(gains.ravel(), one.cells.tiled(len(orders))), None
        for cut, gain in zip(cuts.tolist(), gains.take(cuts).tolist(), strict=True):
            if cut != NOBODY and gain > best + TOLERANCE:
                best, winner = gain, divmod(cut, size)
        if winner:
            in_group[orders[winner[0]]] = np.arange(size) <= winner[1]
    return np.array([best]), in_group


def _best_of_all(lists: _Lists) -> tuple[Floats, Bools]:
    """Every division of lists that are all of one size."""
    size = int(lists.cells.sizes[0])

    def on_the_right(amounts: Ints) -> Ints:
        by_cell = amounts.reshape(*amounts.shape[:-1], -1, size)
        sums: Ints = np.zeros((*by_cell.shape[:-1], 1 << (size - 1)), np.int64)
        for bit in range(size - 1):  # the divisions that have this cell on the right repeat those before them
            np.add(sums[..., : 1 << bit], by_cell[..., bit + 1, None], out=sums[..., 1 << bit : 2 << bit])
        return sums.reshape(*amounts.shape[:-1], -1)

    divisions = ArraySegments(np.full(len(lists.cells), 1 << (size - 1)))
    gains = lists.gains(on_the_right, divisions)  # division 0 has an empty side, so it is too light
    best = first_best(gains, divisions)
    in_group = (2 * (best - divisions.starts)[:, None] >> np.arange(size)) & 1
    return np.where(best == NOBODY, BARRED, gains[best]), in_group.ravel().astype(np.bool_)
