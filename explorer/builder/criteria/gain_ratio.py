"""The gain ratio: a split's gain divided by its split information."""

import numpy as np

from explorer.builder.segmented_arrays import ArraySegments
from explorer.tree.arrays import Floats
from explorer.tree.impurity import surprisal_terms


def split_information(branch_weights: Floats, splits: ArraySegments | None = None) -> Floats:
    """Return the entropy of the branches' weights, among which the rows with no value count as one more branch.

    The weights lie along the last axis. `splits` divides that axis if it holds several splits end to end.
    """
    if splits is None:
        return surprisal_terms(branch_weights / branch_weights.sum(axis=-1, keepdims=True)).sum(axis=-1)
    return splits.sums(surprisal_terms(branch_weights / splits.spread(splits.sums(branch_weights))))


def gain_ratio(gain: Floats | float, split_info: Floats | float) -> Floats:
    """A split that divides nothing has no information, and no gain either."""
    return gain / np.where(np.greater(split_info, 0), split_info, 1)
