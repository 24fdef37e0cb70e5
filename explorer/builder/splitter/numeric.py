"""The best threshold of each numeric column.

Each entry becomes one integer, (node, rank of its value, target). Sorting those lines up every node's entries by
value, with their targets, and a `Sweep` along the result scores every cut of every node.
"""

from functools import cached_property
from typing import Any

import numpy as np

from explorer.builder.criteria.gain_ratio import split_information
from explorer.builder.segmented_arrays import int_for, packed
from explorer.builder.splitter.candidates import Candidates, Cuts
from explorer.builder.splitter.encoding import Columns, Encoded
from explorer.builder.splitter.node_statistics import NodeStatistics
from explorer.builder.splitter.numeric_by_counting import can_count, counted_cuts
from explorer.builder.splitter.sweep import Sweep
from explorer.builder.splitter.ties import BARRED, MARGIN, NOBODY, TOLERANCE, bar
from explorer.tree.arrays import Bools, Floats, Ints
from explorer.tree.impurity import is_pure
from explorer.tree.split import FRACTIONAL


class CutSearch:
    def __init__(self, statistics: NodeStatistics, encoded: Encoded) -> None:
        self.statistics, self.nodes, self.training = statistics, statistics.nodes, statistics.training
        self.algorithm, self.encoded = statistics.training.algorithm, encoded
        self._frames: dict[tuple[bool, int], Ints] = {}

    def add_candidates(self, columns: Columns, candidates: Candidates) -> None:
        cuts = counted_cuts(self.statistics, columns) if can_count(self.statistics, columns) else self.cuts(columns)
        features = columns.features
        best = self.algorithm.ranking.ties.pick(cuts.gain.ravel(), cuts.lists).reshape(len(features), -1)
        gain = cuts.gain.take(best)
        candidates.found[features] = best != NOBODY
        candidates.below[features] = cuts.rank.take(best)
        candidates.above[features] = cuts.rank.take(best + 1, mode="clip")
        if cuts.gain_missing_right is not None:
            side = cuts.gain_missing_right.take(best) >= gain - TOLERANCE
            candidates.missing[features] = np.where(cuts.rank[:, self.nodes.lasts] == columns.missing, side, FRACTIONAL)
        if self.algorithm.has_split_information:
            left, known = cuts.left.take(best, mode="wrap"), cuts.known
            if cuts.gain_missing_right is not None:
                n_missing = self.nodes.sums((columns.codes == columns.missing) * self.statistics.amount)
                left = left + n_missing * (candidates.missing[features] == 0)
            unknown = self.nodes.sums(self.statistics.amount) - known
            branches = np.stack(np.broadcast_arrays(left, known - left, unknown), axis=-1)
            candidates.split_info[features] = split_information(branches.astype(np.float64))
        if self.algorithm.ranking.skips_pure_columns:
            candidates.refused[features] = self._known_rows_are_pure(columns)
        if self.algorithm.thresholds.has_penalty:
            candidates.n_cuts[features] = n_cuts = self.nodes.sums((cuts.gain > BARRED / 2).astype(np.intp))
            candidates.penalty[features] = np.log2(np.maximum(n_cuts, 1)) / self.statistics.frontier.node_weight
            gain -= candidates.penalty[features]
            candidates.refused[features] |= gain < MARGIN
        candidates.gain[features] = gain

    def cuts(self, columns: Columns) -> Cuts:
        """A cut after each entry, in (k, n_entries) arrays."""
        divides_rows = columns.has_missing and self.algorithm.fractional_missing
        by_label = self.statistics.is_whole and not divides_rows and not self.training.is_regression
        rank, carried = self._lined_up(columns, by_label)
        gain, sweep = self._swept(carried, by_label, rank != columns.missing if divides_rows else None)
        gain_missing_right = None
        if columns.has_missing and not divides_rows:
            gain_missing_right = gain
            gain = np.maximum(gain, self._missing_left(carried, by_label, rank == columns.missing))
        if columns.has_ties or self.algorithm.thresholds.min_distance:
            bar(gain, self._inseparable(columns, rank))
        return Cuts(self.nodes.tiled(len(rank)), rank, gain, sweep.left, sweep.total, gain_missing_right)

    def _lined_up(self, columns: Columns, by_label: bool) -> tuple[Ints, Ints]:
        """Ranks in order within each node, each with its class label or, if more is needed, its entry's number."""
        rank_bits = columns.missing.bit_length()
        low_bits = ((self.training.n_labels if by_label else len(self.statistics.label)) - 1).bit_length()
        integer = int_for(len(self.nodes) << (rank_bits + low_bits))
        keys = np.left_shift(columns.codes, low_bits, dtype=integer)
        keys |= self._frame(by_label, rank_bits + low_bits, integer)
        keys.sort()
        carried = keys & ((1 << low_bits) - 1)
        keys >>= low_bits
        keys &= (1 << rank_bits) - 1
        return keys, carried

    def _frame(self, by_label: bool, node_shift: int, integer: type[np.signedinteger[Any]]) -> Ints:
        """The part of the keys that all columns share."""
        if (by_label, node_shift) not in self._frames:
            low = self.statistics.label if by_label else np.arange(len(self.statistics.label))
            self._frames[by_label, node_shift] = packed(self.statistics.frontier.node, node_shift, low, integer)
        return self._frames[by_label, node_shift]

    @cached_property
    def _whole_sweep(self) -> Sweep:
        return Sweep(self.statistics)

    def _swept(self, carried: Ints, by_label: bool, known: Bools | None = None) -> tuple[Floats, Sweep]:
        statistics = self.statistics
        if statistics.is_whole and known is None:
            sweep = self._whole_sweep
        else:
            amount = statistics.amount.take(carried)
            sweep = Sweep(statistics, amount if known is None else amount * known)
        targets = (
            carried
            if by_label
            else (statistics.addend if self.training.is_regression else statistics.label).take(carried)
        )
        return sweep.gains(targets), sweep

    def _missing_left(self, carried: Ints, by_label: bool, is_missing: Bools) -> Floats:
        """The gain of each cut with the missing values on its left: sweep with them moved from last to first."""
        n_missing = self.nodes.sums(is_missing.astype(np.int32))
        moved_to = np.arange(carried.size).reshape(carried.shape) + self.nodes.spread(n_missing)
        moved_to -= is_missing * self.nodes.spread(self.nodes.sizes)
        rotated = np.empty_like(carried)
        rotated.ravel()[moved_to] = carried
        gain = self._swept(rotated, by_label)[0].take(moved_to)
        gain[:, self.nodes.lasts] = BARRED
        return gain

    def _inseparable(self, columns: Columns, rank: Ints) -> Bools:
        """Where the next value is the same, or too close."""
        same = np.ones(rank.shape, np.bool_)
        if self.algorithm.thresholds.min_distance:
            values = self.encoded.numbers(columns.features[:, None], rank)
            np.greater_equal(values[:, :-1] + self.algorithm.thresholds.min_distance, values[:, 1:], out=same[:, :-1])
        else:
            np.equal(rank[:, :-1], rank[:, 1:], out=same[:, :-1])
        return same

    def _known_rows_are_pure(self, columns: Columns) -> Bools:
        frontier, n_labels = self.statistics.frontier, self.training.n_labels
        known = self._class_weights[None]
        if columns.has_missing:
            k = len(columns.features)
            column, entry = np.divmod(np.flatnonzero(columns.codes == columns.missing), len(frontier.row))
            cell = (column * len(frontier) + frontier.node[entry]) * n_labels + self.statistics.label[entry]
            weight = None if frontier.weight is None else frontier.weight[entry]
            known = known - np.bincount(cell, weight, k * known.size).reshape(k, -1, n_labels)
        return is_pure(known)

    @cached_property
    def _class_weights(self) -> Floats:
        return self.training.class_weights(self.statistics.frontier)
