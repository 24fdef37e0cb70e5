"""Which entry of a list wins, ties included. Each rule judges many lists at once."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.builder.segmented_arrays import ArraySegments
from explorer.tree.arrays import Bools, Floats, Ints

TOLERANCE = 1e-10  # scores this close are equal. Regression scores are shares of the node's squared error
MARGIN = 1e-6  # what C4.5 asks of a score before it replaces the record
BARRED = -100.0  # added to a score, it makes it negative and so puts it out of the running
NOBODY = -1


@dataclass(frozen=True)
class TieRule:
    pick: Callable[[Floats, ArraySegments], Ints]  # each list's winner, as an index into all the scores, or NOBODY
    tolerance: float


def bar(scores: Floats, where: Bools) -> None:
    """Arithmetic on bytes is several times quicker here than `np.where`."""
    scores += where.view(np.int8) * np.int8(BARRED)


def first_best(scores: Floats, lists: ArraySegments) -> Ints:
    """The first entry within TOLERANCE of the highest. Scores under TOLERANCE count as 0."""
    top = lists.maxima(scores)
    floor = np.where(top < TOLERANCE, -1.0, np.maximum(top - TOLERANCE, TOLERANCE))
    return _first_reaching(floor, top, scores, lists)


def record_holder(scores: Floats, lists: ArraySegments) -> Ints:
    """C4.5's scan: starting from 0, an entry takes the record only if it beats it by more than MARGIN."""
    top = lists.maxima(scores)
    holder = _first_reaching(np.where(top > MARGIN, top - 2 * MARGIN, np.inf), top, scores, lists)
    # Nearly always the first entry to come close is itself too high to be beaten. The other lists are walked.
    is_sure = scores[holder] >= np.maximum(top - MARGIN, 2 * MARGIN)
    for i in ((holder != NOBODY) & ~is_sure).nonzero()[0]:
        holder[i] = lists.starts[i] + _walk(scores[lists.starts[i] : lists.lasts[i] + 1])
    return holder


def _first_reaching(floor: Floats, top: Floats, scores: Floats, lists: ArraySegments) -> Ints:
    hits = (scores >= lists.spread(floor)).nonzero()[0]
    if len(hits) == len(lists) and (top >= floor).all():  # one in each list
        return hits
    if not len(hits):
        return np.full(len(lists), NOBODY)
    return np.where(top >= floor, hits.take(hits.searchsorted(lists.starts), mode="clip"), NOBODY)


def _walk(scores: Floats) -> int:
    """Only an entry above all earlier ones can take the record, so leap along the running maximum."""
    highest = np.maximum.accumulate(scores)
    holder, record = NOBODY, 0.0
    while (challenger := int(highest.searchsorted(record + MARGIN, side="right"))) < len(scores):
        holder, record = challenger, highest[challenger]
    return holder


FIRST_BEST = TieRule(first_best, TOLERANCE)
RECORD_HOLDER = TieRule(record_holder, MARGIN)
