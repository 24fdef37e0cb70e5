"""Every column's best split at each node, and the winner among them. Growth and its explanation both ask here."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.learn.categories import offer_categories
from explorer.learn.columns import Encoded
from explorer.learn.cuts import CutSearch
from explorer.learn.offers import Offers
from explorer.learn.segments import Segments
from explorer.learn.tally import Tally
from explorer.learn.ties import BARRED, MARGIN, NOBODY, TOLERANCE
from explorer.tree.arrays import Bools, Floats, Ints
from explorer.tree.split import NO_FEATURE, Splits

BATCH = 1 << 16  # entries times columns in one numpy call: enough to hide Python's cost, few enough for the cache


@dataclass(frozen=True, eq=False)
class Contest:
    offers: Offers
    score: Floats  # (n_features, n_nodes) what the columns are compared by
    shortlisted: Bools  # (n_features, n_nodes)
    winner: Ints  # (n_nodes,) NO_FEATURE where there is none


def search(tally: Tally, encoded: Encoded) -> Contest:
    offers, cuts = Offers(encoded, len(tally.nodes)), CutSearch(tally, encoded)
    for group in encoded.groups:
        for columns in group.batches(tally.level.slots(), max(1, BATCH // len(tally.label))):
            if columns.is_categorical:
                offer_categories(tally, columns, offers)
            else:
                cuts.offer(columns, offers)
    return _judged(tally, offers)


def _judged(tally: Tally, offers: Offers) -> Contest:
    algorithm, (n_features, n_nodes) = tally.problem.algorithm, offers.gain.shape
    offers.gain *= offers.found & (np.abs(offers.gain) >= TOLERANCE)
    score = offers.gain / np.where(offers.split_info > 0, offers.split_info, 1) if algorithm.uses_ratio else offers.gain
    shortlisted = algorithm.shortlist(offers.gain, offers.found & ~offers.refused, tally.problem.many_valued)
    lists = Segments(np.full(n_nodes, n_features))
    best = algorithm.ties.pick(np.where(shortlisted, score, BARRED).T.ravel(), lists)
    return Contest(offers, score, shortlisted, np.where(best == NOBODY, NO_FEATURE, best - lists.starts))


def snapped(splits: Splits, X: Floats) -> Splits:
    """With each threshold moved down to a value of the training table, as C4.5 reports them."""
    threshold = splits.threshold.copy()
    is_cut = ~np.isnan(threshold)
    for feature in np.unique(splits.feature[is_cut]):
        at, values = is_cut & (splits.feature == feature), np.sort(X[:, feature])
        reach = np.maximum(threshold[at], np.nextafter(threshold[at] + MARGIN, -np.inf))  # huge numbers absorb MARGIN
        threshold[at] = values[values.searchsorted(reach, side="right") - 1] + 0.0  # never a negative zero
    return replace(splits, threshold=threshold)
