"""The search of numeric columns.

Each entry becomes one integer, (node, rank of its value, target). Sorting those lines up every node's entries by
value, with their targets, and a `Sweep` along the result scores every cut of every node.
"""

from functools import cached_property

import numpy as np

from explorer.learn.columns import Columns, Encoded
from explorer.learn.counted import can_count, counted_cuts
from explorer.learn.offers import Cuts, Offers, split_info
from explorer.learn.problem import is_pure
from explorer.learn.segments import int_for
from explorer.learn.sweep import Sweep
from explorer.learn.tally import Tally
from explorer.learn.ties import BARRED, MARGIN, NOBODY, TOLERANCE, bar
from explorer.tree.arrays import Bools, Floats, Ints
from explorer.tree.split import BLEND


class CutSearch:
    def __init__(self, tally: Tally, encoded: Encoded) -> None:
        self.tally, self.nodes, self.problem = tally, tally.nodes, tally.problem
        self.algorithm, self.encoded = tally.problem.algorithm, encoded
        self._frames: dict[tuple[bool, int], Ints] = {}

    def offer(self, columns: Columns, offers: Offers) -> None:
        cuts = counted_cuts(self.tally, columns) if can_count(self.tally, columns) else self.cuts(columns)
        features = columns.features
        best = self.algorithm.ties.pick(cuts.gain.ravel(), cuts.lists).reshape(len(features), -1)
        gain = cuts.gain.take(best)
        offers.found[features] = best != NOBODY
        offers.below[features] = cuts.rank.take(best)
        offers.above[features] = cuts.rank.take(best + 1, mode="clip")
        if cuts.gain_gaps_right is not None:
            side = cuts.gain_gaps_right.take(best) >= gain - TOLERANCE
            offers.missing[features] = np.where(cuts.rank[:, self.nodes.lasts] == columns.missing, side, BLEND)
        if self.algorithm.many_way:
            left, known = cuts.left.take(best, mode="wrap"), cuts.known
            unit, weight = self.tally.unit, self.tally.level.node_weight
            offers.split_info[features] = split_info(left * unit, np.broadcast_to(known * unit, best.shape), weight)
        if self.algorithm.skips_pure_columns:
            offers.refused[features] = self._known_rows_are_pure(columns)
        if self.algorithm.charges_for_cuts:
            offers.n_cuts[features] = n_cuts = self.nodes.sums((cuts.gain > BARRED / 2).astype(np.intp))
            offers.penalty[features] = penalty = np.log2(np.maximum(n_cuts, 1)) / self.tally.level.node_weight
            gain -= penalty
            offers.refused[features] |= gain < MARGIN
        offers.gain[features] = gain

    def cuts(self, columns: Columns) -> Cuts:
        """A cut after each entry, in (k, n_entries) arrays."""
        blends = columns.has_gaps and self.algorithm.many_way
        by_label = self.tally.is_whole and not blends and not self.problem.is_regression
        rank, carried = self._lined_up(columns, by_label)
        gain, sweep = self._swept(carried, by_label, rank != columns.missing if blends else None)
        gain_gaps_right = None
        if columns.has_gaps and not blends:
            gain_gaps_right, gain = gain, np.maximum(gain, self._gaps_left(carried, by_label, rank == columns.missing))
        if columns.has_ties or self.algorithm.min_gap:
            bar(gain, self._inseparable(columns, rank))
        return Cuts(self.nodes.tiled(len(rank)), rank, gain, sweep.left, sweep.total, gain_gaps_right)

    def _lined_up(self, columns: Columns, by_label: bool) -> tuple[Ints, Ints]:
        """Ranks in order within each node, each with its class label or, if more is needed, its entry's number."""
        rank_bits = columns.missing.bit_length()
        low_bits = ((self.problem.n_labels if by_label else len(self.tally.label)) - 1).bit_length()
        integer = int_for(len(self.nodes) << (rank_bits + low_bits))
        keys = np.left_shift(columns.codes, low_bits, dtype=integer)
        keys |= self._frame(by_label, rank_bits + low_bits, integer)
        keys.sort()
        carried = keys & ((1 << low_bits) - 1)
        keys >>= low_bits
        keys &= (1 << rank_bits) - 1
        return keys, carried

    def _frame(self, by_label: bool, node_shift: int, integer: type) -> Ints:
        """The part of the keys that all columns share."""
        if (by_label, node_shift) not in self._frames:
            low = self.tally.label if by_label else np.arange(len(self.tally.label))
            self._frames[by_label, node_shift] = (self.tally.level.node << node_shift | low).astype(integer)
        return self._frames[by_label, node_shift]

    @cached_property
    def _whole_sweep(self) -> Sweep:
        return Sweep(self.tally)

    def _swept(self, carried: Ints, by_label: bool, known: Bools | None = None) -> tuple[Floats, Sweep]:
        tally = self.tally
        if tally.is_whole and known is None:
            sweep = self._whole_sweep
        else:
            amount = tally.amount.take(carried)
            sweep = Sweep(tally, amount if known is None else amount * known)
        targets = carried if by_label else (tally.addend if self.problem.is_regression else tally.label).take(carried)
        return sweep.gains(targets), sweep

    def _gaps_left(self, carried: Ints, by_label: bool, is_gap: Bools) -> Floats:
        """The gain of each cut with the missing values on its left: sweep with them moved from last to first."""
        n_gaps = self.nodes.sums(is_gap.astype(np.int32))
        moved_to = np.arange(carried.size).reshape(carried.shape) + self.nodes.spread(n_gaps)
        moved_to -= is_gap * self.nodes.spread(self.nodes.sizes)
        rotated = np.empty_like(carried)
        rotated.ravel()[moved_to] = carried
        gain = self._swept(rotated, by_label)[0].take(moved_to)
        gain[:, self.nodes.lasts] = BARRED
        return gain

    def _inseparable(self, columns: Columns, rank: Ints) -> Bools:
        """Where the next value is the same, or too close."""
        same = np.ones(rank.shape, np.bool_)
        if self.algorithm.min_gap:
            values = self.encoded.numbers(columns.features[:, None], rank)
            np.greater_equal(values[:, :-1] + self.algorithm.min_gap, values[:, 1:], out=same[:, :-1])
        else:
            np.equal(rank[:, :-1], rank[:, 1:], out=same[:, :-1])
        return same

    def _known_rows_are_pure(self, columns: Columns) -> Bools:
        level, n_labels = self.tally.level, self.problem.n_labels
        known = self._class_weights[None]
        if columns.has_gaps:
            k = len(columns.features)
            column, entry = np.divmod(np.flatnonzero(columns.codes == columns.missing), len(level.row))
            cell = (column * len(level) + level.node[entry]) * n_labels + self.tally.label[entry]
            weight = None if level.weight is None else level.weight[entry]
            known = known - np.bincount(cell, weight, k * known.size).reshape(k, -1, n_labels)
        return is_pure(known)

    @cached_property
    def _class_weights(self) -> Floats:
        return self.problem.class_weights(self.tally.level)
