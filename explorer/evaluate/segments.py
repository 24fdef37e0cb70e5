"""A tree's leaves as segments: ranked by their training rate, and checked on rows that the tree has not seen."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from explorer.evaluate.rates import Rates
from explorer.evaluate.row_sums import nodes_reached
from explorer.tree.arrays import Floats, Ints
from explorer.tree.tree import ROOT, Tree

FEWEST_TO_JUDGE = 10  # held-out rows
NO_SEGMENT = 0


class HeldOutCheck(IntEnum):
    """What the held-out rows say of a node's training rate."""

    TOO_FEW_ROWS = 0
    HOLDS_UP = 1
    FAILS = 2


class Gains(NamedTuple):
    """Each array is (n_segments,): the share that a segment and all those before it hold."""

    rows: Floats
    positives: Floats  # NaN if the rates have no lift

    @property
    def lift(self) -> Floats:
        return self.positives / np.where(self.rows > 0, self.rows, np.nan)


@dataclass(frozen=True, eq=False)
class Segments:
    tree: Tree  # as pruned
    train: Rates
    held_out: Rates | None = None

    def __len__(self) -> int:
        return self.tree.n_leaves

    @cached_property
    def leaves(self) -> Ints:
        """(n_segments,) segment 1 first."""
        return ranked(self.tree.leaves, self.train)

    @cached_property
    def number(self) -> Ints:
        """(n_nodes,) from 1; NO_SEGMENT for a node that is not a leaf."""
        number = np.full(len(self.tree), NO_SEGMENT)
        number[self.leaves] = np.arange(1, len(self) + 1)
        return number

    def of_rows(self, X: Floats) -> Ints:
        """(n_rows,) each row's segment; NO_SEGMENT if it has a category for which the tree has no branch."""
        return self.number[nodes_reached(self.tree, X)]


def ranked(leaves: Ints, train: Rates) -> Ints:
    return leaves[np.argsort(train.rank[leaves])]


def gains(leaves: Ints, rates: Rates) -> Gains:
    """Return the cumulative shares of these leaves, in the order given."""
    total = rates.positives[ROOT] if rates.has_lift else np.nan
    return Gains(rates.weight[leaves].cumsum() / rates.weight[ROOT], rates.positives[leaves].cumsum() / total)


def verdicts(train: Rates, held_out: Rates) -> Ints:
    """(n_nodes,) a `HeldOutCheck` on each node. It fails if its held-out rate has gone back toward the base rate:

    - by more than chance explains, by Newcombe's (1998) 95% interval for the difference of two rates; or
    - past it, on enough rows to judge, although the training interval was clear of it.
    """
    (low, high), (held_low, held_high) = train.interval, held_out.interval
    is_high, is_low = train.rate > train.base_rate, train.rate < train.base_rate
    change, noise = held_out.rate - train.rate, 1e-9 * np.abs(train.rate)
    has_fallen = is_high & (-change > np.hypot(train.rate - low, held_high - held_out.rate) + noise)
    has_risen = is_low & (change > np.hypot(high - train.rate, held_out.rate - held_low) + noise)
    has_crossed = (low > train.base_rate) & (held_out.rate < held_out.base_rate)
    has_crossed |= (high < train.base_rate) & (held_out.rate > held_out.base_rate)
    can_judge = (held_out.row_sums.sample_size >= FEWEST_TO_JUDGE) & (train.weight > 0)
    fails = has_fallen | has_risen | (has_crossed & can_judge)
    return np.select([fails, can_judge], [HeldOutCheck.FAILS, HeldOutCheck.HOLDS_UP], HeldOutCheck.TOO_FEW_ROWS)
