"""The question that a node asks, and the one rule that sends a value down a branch."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.tree.arrays import Bools, Floats, Ints, freeze, spans

NO_FEATURE = -1  # the feature of a node that was never split
FRACTIONAL = -1  # instead of a branch: follow all of them, each with its share of the training weight
STOP = -2  # instead of a branch: answer with this node's own prediction

_LARGEST_TABLE = 1 << 20  # up to this many (node, category) pairs, branches are looked up rather than searched for


@dataclass(frozen=True)
class Split:
    """One node's question: a threshold on a number or date, or groups of categories."""

    feature: int
    threshold: float = math.nan  # `x <= threshold` takes branch 0; infinity parts known from missing values
    groups: tuple[tuple[int, ...], ...] = ()  # each branch's category codes; none for "is missing" alone
    missing: int = FRACTIONAL  # the branch for missing values and for categories in no group, or FRACTIONAL
    saw_missing: bool = False  # whether any training row here had no value

    @property
    def n_branches(self) -> int:
        return len(self.groups) or 2

    def branches(self, values: Floats) -> Ints:
        return Splits.of([self]).branches(np.zeros(len(values), np.intp), values)


@dataclass(frozen=True, eq=False)
class Splits:
    """A `Split` for each of many nodes, as arrays."""

    feature: Ints  # (n_nodes,) NO_FEATURE where there is no split
    threshold: Floats  # (n_nodes,) NaN unless the split is numeric
    missing: Ints  # (n_nodes,)
    saw_missing: Bools  # (n_nodes,)
    # One entry for each category that a node lists, sorted by node and then by code.
    entry_node: Ints  # (n_entries,)
    entry_code: Ints  # (n_entries,)
    entry_branch: Ints  # (n_entries,)

    def __post_init__(self) -> None:
        freeze(self)

    @classmethod
    def of(cls, splits: Sequence[Split | None]) -> "Splits":
        filled = [split or Split(NO_FEATURE) for split in splits]
        entries = sorted(
            (node, code, branch)
            for node, split in enumerate(filled)
            for branch, group in enumerate(split.groups)
            for code in group
        )
        return cls(
            np.array([split.feature for split in filled], np.intp),
            np.array([split.threshold for split in filled], np.float64),
            np.array([split.missing for split in filled], np.intp),
            np.array([split.saw_missing for split in filled], np.bool_),
            *np.array(entries, np.intp).reshape(-1, 3).T,
        )

    @classmethod
    def joined(cls, parts: Sequence["Splits"]) -> "Splits":
        if len(parts) == 1:
            return parts[0]
        offsets = np.cumsum([0, *map(len, parts)])[:-1]
        return cls(
            np.concatenate([part.feature for part in parts]),
            np.concatenate([part.threshold for part in parts]),
            np.concatenate([part.missing for part in parts]),
            np.concatenate([part.saw_missing for part in parts]),
            np.concatenate([part.entry_node + offset for part, offset in zip(parts, offsets, strict=True)]),
            np.concatenate([part.entry_code for part in parts]),
            np.concatenate([part.entry_branch for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.feature)

    @cached_property
    def n_branches(self) -> Ints:
        """(n_nodes,) meaningless where there is no split."""
        counts = np.full(len(self), 2)
        if len(self.entry_node):
            np.maximum.at(counts, self.entry_node, self.entry_branch + 1)
        return counts

    def __getitem__(self, node: int) -> Split:
        start, end = np.searchsorted(self.entry_node, [node, node + 1])
        groups: list[list[int]] = []
        if end > start:
            groups = [[] for _ in range(max(2, int(self.entry_branch[start:end].max()) + 1))]
            for code, branch in zip(self.entry_code[start:end], self.entry_branch[start:end], strict=True):
                groups[branch].append(int(code))
        return Split(
            int(self.feature[node]),
            float(self.threshold[node]) if not groups else math.nan,
            tuple(map(tuple, groups)),
            int(self.missing[node]),
            bool(self.saw_missing[node]),
        )

    def take(self, nodes: Ints, keep: Bools | None = None) -> "Splits":
        """The splits of these nodes, renumbered from 0; blank where `keep` is false."""
        keep = np.ones(len(nodes), np.bool_) if keep is None else keep
        starts = np.searchsorted(self.entry_node, nodes)
        lengths = (np.searchsorted(self.entry_node, nodes + 1) - starts) * keep
        entries = spans(starts, lengths)
        return Splits(
            np.where(keep, self.feature[nodes], NO_FEATURE),
            np.where(keep, self.threshold[nodes], np.nan),
            np.where(keep, self.missing[nodes], FRACTIONAL),
            keep & self.saw_missing[nodes],
            np.repeat(np.arange(len(nodes)), lengths),
            self.entry_code[entries],
            self.entry_branch[entries],
        )

    def branches(self, nodes: Ints, values: Floats) -> Ints:
        """For each value at its node: the branch that it takes, or FRACTIONAL, or STOP."""
        branch = (values > self.threshold.take(nodes)).astype(np.intp)
        is_missing = np.isnan(values)
        if len(self.entry_node):
            at = (self._lists_categories.take(nodes) & ~is_missing).nonzero()[0]
            branch[at] = self._category_branches(nodes.take(at), values.take(at).astype(np.int64))
        if len(at := is_missing.nonzero()[0]):
            branch[at] = self.missing.take(nodes.take(at))
        return branch

    def _category_branches(self, nodes: Ints, codes: Ints) -> Ints:
        """Each (node, code) is one key. A code out of range, even UNSEEN, takes its node's last key."""
        width = self._width
        keys = nodes.astype(np.int64) * width + np.minimum(codes.view(np.uint64), width - 1).view(np.int64)
        if len(self) * width <= _LARGEST_TABLE:
            return self._branch_of_key.take(keys)
        entry = np.minimum(self._entry_keys.searchsorted(keys), len(self._entry_keys) - 1)
        return np.where(self._entry_keys[entry] == keys, self.entry_branch[entry], self._unlisted[nodes])

    @cached_property
    def _lists_categories(self) -> Bools:
        return np.bincount(self.entry_node, minlength=len(self)) > 0

    @cached_property
    def _width(self) -> int:
        return int(self.entry_code.max()) + 2

    @cached_property
    def _unlisted(self) -> Ints:
        return np.where(self.missing == FRACTIONAL, STOP, self.missing)

    @cached_property
    def _entry_keys(self) -> Ints:
        return self.entry_node.astype(np.int64) * self._width + self.entry_code

    @cached_property
    def _branch_of_key(self) -> Ints:
        table = self._unlisted.astype(np.int32).repeat(self._width)
        table[self._entry_keys] = self.entry_branch
        return table
