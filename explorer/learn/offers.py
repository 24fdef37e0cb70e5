"""The best split that each column offers at each node."""

from dataclasses import dataclass

import numpy as np

from explorer.learn.columns import Encoded
from explorer.learn.segments import Segments
from explorer.tree.arrays import Floats, Ints
from explorer.tree.impurity import entropy
from explorer.tree.split import BLEND, Splits


@dataclass(frozen=True, eq=False)
class Cuts:
    """The cuts of k numeric columns. Read flat, the arrays go by column, then node, then value."""

    lists: Segments  # the cuts of each column at each node
    rank: Ints  # of the value below the cut
    gain: Floats  # negative where no cut is allowed
    left: Ints  # the amount below the cut; only the first column's, if it is the same for all
    known: Ints  # the amount that has a value; broadcasts to (k, n_nodes)
    gain_gaps_right: Floats | None = None  # if missing values take a side: then `gain` is the better side's


class Offers:
    """Arrays are (n_features, n_nodes). The searches of numbers and of categories each fill in their own columns."""

    def __init__(self, encoded: Encoded, n_nodes: int) -> None:
        self._encoded, shape = encoded, (len(encoded.values), n_nodes)
        self.found = np.zeros(shape, np.bool_)  # there is a split; the other arrays mean nothing without one
        self.refused = np.zeros(shape, np.bool_)  # and yet the algorithm does not let the column compete
        self.gain = np.zeros(shape)  # in the tally's gain unit, after the penalty
        self.penalty = np.zeros(shape)
        self.n_cuts = np.zeros(shape, np.intp)  # counted only where there is a penalty for them
        self.split_info = np.zeros(shape)  # only for many-way algorithms
        no_rank = encoded.values.shape[1] - 1
        self.below = np.full(shape, no_rank)  # the ranks on either side of a cut; none above for "is missing"
        self.above = np.full(shape, no_rank)
        self.missing = np.full(shape, BLEND)  # the branch that missing values took, if they took one
        self._categories: list[tuple[Ints, Ints, Ints]] = []

    def add_categories(self, offer: Ints, code: Ints, branch: Ints) -> None:
        """Each category's branch, in order of code. `offer` is a flat index into the arrays."""
        self._categories.append((offer, code, branch))

    def splits(self, features: Ints, nodes: Ints) -> Splits:
        """The offers of these features at these nodes, pair by pair."""
        offer = features * self.found.shape[1] + nodes
        return Splits(
            features,
            threshold_between(
                *(self._encoded.numbers(features, rank.take(offer)) for rank in (self.below, self.above))
            ),
            self.missing.take(offer),
            np.zeros(len(nodes), np.bool_),
            *self._entries(offer),
        )

    def _entries(self, offers: Ints) -> tuple[Ints, Ints, Ints]:
        if not self._categories:
            return offers[:0], offers[:0], offers[:0]
        place_of = np.full(self.found.size, -1)
        place_of[offers] = np.arange(len(offers))
        offer, code, branch = (np.concatenate(parts) for parts in zip(*self._categories, strict=True))
        place = place_of.take(offer)
        wanted = (place >= 0).nonzero()[0]
        wanted = wanted[place[wanted].argsort(kind="stable")]
        return place[wanted], code[wanted], branch[wanted]


def threshold_between(below: Floats, above: Floats) -> Floats:
    with np.errstate(invalid="ignore"):  # halfway between the two infinities
        middle = below / 2 + above / 2
    return np.where(middle < above, middle, np.where(np.isnan(above) & ~np.isnan(below), np.inf, below))


def split_info(left: Floats, known: Floats, weight: Floats) -> Floats:
    """Of a cut: the entropy of the weights on its left, on its right, and without a value."""
    return entropy(np.stack([left, known - left, np.maximum(weight - known, 0)], axis=-1))
