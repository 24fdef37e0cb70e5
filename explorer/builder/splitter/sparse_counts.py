"""A contingency table kept as the (category, class) pairs that occur, for hundreds of classes and of categories."""

import numpy as np

from explorer.builder.criteria.criterion import SumOverClasses
from explorer.builder.segmented_arrays import ArraySegments, flattened, stable_order
from explorer.tree.arrays import Floats, Ints, spans


class SparseCounts:
    """From (n_classes, n_categories) amounts, in which every class occurs."""

    def __init__(self, sums: Ints, criterion: SumOverClasses) -> None:
        self._criterion, self._n_classes = criterion, len(sums)
        category, label = sums.T.nonzero()
        self._label, self._amount = label.astype(np.min_scalar_type(len(sums) - 1)), sums[label, category]
        self._categories = ArraySegments(np.bincount(category, minlength=sums.shape[1]))
        classes, totals = ArraySegments(np.bincount(label)), sums.sum(axis=1)
        self._before, self._total = classes.spread(totals.cumsum() - totals), classes.spread(totals)

    def __len__(self) -> int:
        return len(self._label)

    def proxies(self, orders: Ints, left: Ints, right: Ints) -> Floats:
        """Return the two sides' proxies together, for a cut after each category in each of these orders.

        `left` and `right` are the sides' amounts. A pair that moves left changes only its own class's terms.
        """
        criterion, k, flat = self._criterion, len(orders), orders.ravel()
        sizes = self._categories.sizes.take(flat)
        pair = spans(self._categories.starts.take(flat), sizes).reshape(k, -1)
        by_class = flattened(stable_order(self._label.take(pair), self._n_classes))
        amount, place = self._amount.take(pair.take(by_class)), np.arange(flat.size).repeat(sizes).take(by_class)
        moved = amount.cumsum(axis=1) - self._before
        waiting = self._total - moved

        def steps(larger: Ints, smaller: Ints) -> Floats:
            step = criterion.term(larger) - criterion.term(smaller)
            return np.bincount(place.ravel(), step.ravel(), flat.size).reshape(k, -1).astype(np.float64, copy=False)

        on_left, on_right = steps(moved, moved - amount).cumsum(axis=1), np.zeros(orders.shape)
        on_right[:, -2::-1] = steps(waiting + amount, waiting)[:, :0:-1].cumsum(axis=1)
        proxies: Floats = criterion.combine(on_left, criterion.base(left))
        proxies += criterion.combine(on_right, criterion.base(right))
        return proxies
