"""What stays fixed while one tree is made, and what can be said of a node before it is split."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.builder.algorithms import algorithm_for
from explorer.builder.frontier import Frontier
from explorer.builder.names import class_named
from explorer.builder.segmented_arrays import ArraySegments, int_for
from explorer.builder.settings import Settings
from explorer.errors import InputError
from explorer.text.messages import Message
from explorer.tree.arrays import Bools, Floats, Ints
from explorer.tree.dataset import LARGEST_TARGET, Dataset, Rows
from explorer.tree.impurity import SLACK, is_pure

LIGHTEST_LEAF = 2 * SLACK  # so that a branch is never empty


@dataclass(frozen=True, eq=False)
class NodeValues:
    """The nodes of a frontier, as `Tree` holds them."""

    weight: Floats  # (n_nodes,)
    value: Floats  # (n_nodes, n_classes), or (n_nodes, 1) means
    is_pure: Bools  # (n_nodes,)
    variance: Floats | None = None  # (n_nodes,) for regression

    @classmethod
    def of_classes(cls, weights: Floats) -> "NodeValues":
        return cls(weights.sum(axis=1), weights, is_pure(weights))


class TrainingSet:
    """`data` is the whole training table; `X` and `y` are the rows to work on, which frontiers refer to by position."""

    def __init__(self, data: Dataset, settings: Settings, rows: Rows | None = None) -> None:
        self.data, self.settings = data, settings
        self.algorithm = algorithm_for(settings.criterion, data.schema)
        self.is_regression = data.schema.is_regression
        self.X = data.X if rows is None else data.X[rows.index]
        self.y = data.y if rows is None else data.y[rows.index]
        self.row_weight = data.weight if rows is None or data.weight is None else data.weight[rows.index]
        self._weight = data.weight_of(rows or Rows.whole(len(data)))
        self._require_usable_target()
        self.n_labels = max(1, len(data.schema.classes))
        narrow = np.min_scalar_type(-self.n_labels)  # labels are fetched in scattered order, so keep them in the cache
        self.label: Ints = np.zeros(len(self.y), narrow) if self.is_regression else self.y.astype(narrow)
        self.label_bits = (self.n_labels - 1).bit_length()
        self.class_sizes = np.bincount(
            self.label if self.is_regression else data.y.astype(np.intp),
            None if self.is_regression else data.weight,
            self.n_labels,
        )
        self.n_classes = int(np.count_nonzero(self.class_sizes))  # those that have rows

    def _require_usable_target(self) -> None:
        name = self.data.schema.target.name
        if not len(self.y):
            raise InputError(
                Message("There are no rows to learn from. Use a table in which '{target}' has values.", target=name)
            )
        if self.is_regression and not (largest := np.abs(self.y).max()) <= LARGEST_TARGET:
            raise InputError(
                Message(
                    "The target '{target}' reaches {value}, which is too large for its squared error to be computed. "
                    "Remove such rows, or express the target in larger units.",
                    target=name,
                    value=f"{largest:g}",
                )
            )

    @cached_property
    def class_weight(self) -> Floats:
        """(n_classes,) what a row of each class weighs, beside its own weight."""
        if self.is_regression or not self.settings.balance:
            return self._given_class_weight
        sizes = np.where(self.class_sizes > 0, self.class_sizes, 1)
        return self._given_class_weight * self.data.total_weight / (self.n_classes * sizes)

    @cached_property
    def _given_class_weight(self) -> Floats:
        weights = np.ones(self.n_labels)
        for label, weight in self.settings.class_weight:
            weights[class_named(self.data.schema, label)] = weight
        return weights

    @cached_property
    def min_leaf(self) -> float:
        """The least size of a branch. As a weight, 1 means no limit, so it falls to the lightest row's."""
        least = min(self.settings.min_leaf or self.algorithm.default_min_leaf, 2**53)
        if self.settings.min_leaf_in_rows:
            return least
        lightest_row = 1.0 if self.data.weight is None else min(1.0, float(self.data.weight.min()))
        lightest = lightest_row * min(1.0, float(self._given_class_weight.min()))
        return max(lightest, LIGHTEST_LEAF) if least == 1 and lightest < 1 else least

    @cached_property
    def many_valued(self) -> Bools:
        """(n_features,) columns with so many categories that their gain says little."""
        sizes = np.array([len(column.categories) * column.is_nominal for column in self.data.schema.features])
        flags = sizes > self.algorithm.ranking.many_valued_from * self.data.total_weight - SLACK
        return flags & ~flags.all()

    @cached_property
    def term_of_count(self) -> Floats:
        """The criterion's term for each whole number of rows: a look-up is quicker than a logarithm."""
        assert self.algorithm.criterion.shortcut
        return self.algorithm.criterion.shortcut.term(np.arange(len(self.y) + 1))

    def keys(self, rows: Ints) -> Ints:
        """Return a key for each entry of these rows: its number, and in the low bits its label, ready to hand."""
        integer = int_for(len(rows) << self.label_bits)
        keys: Ints = np.arange(0, len(rows) << self.label_bits, 1 << self.label_bits, dtype=integer)
        keys |= self.label.take(rows)
        return keys

    def entries_of(self, keys: Ints) -> Ints:
        return (keys >> self.label_bits).astype(np.intp, copy=False)

    def labels_of(self, keys: Ints) -> Ints:
        return keys & ((1 << self.label_bits) - 1)

    def root(self) -> Frontier:
        weight = self._weight * self.class_weight[self.label]
        return Frontier(
            ArraySegments(np.array([len(weight)])), np.arange(len(weight)), None if (weight == 1).all() else weight
        )

    def class_weights(self, frontier: Frontier) -> Floats:
        """(n_nodes, n_classes)"""
        return weights_by_class(
            frontier.node, self.label.take(frontier.row), frontier.weight, len(frontier), self.n_labels
        )

    def node_values(self, frontier: Frontier) -> NodeValues:
        if not self.is_regression:
            return NodeValues.of_classes(self.class_weights(frontier))
        mean, span, deviation = self.centred(frontier)
        return NodeValues(frontier.node_weight, mean[:, None], span == 0, _mean(frontier, deviation**2) * span**2)

    def centred(self, frontier: Frontier) -> tuple[Floats, Floats, Floats]:
        """Each node's mean and range of targets, and each entry's distance from that mean as a share of that range.

        Measuring from the node's lowest target keeps the digits of targets with a huge offset.
        """
        y = self.y.take(frontier.row)
        lowest = frontier.nodes.minima(y)
        span = frontier.nodes.maxima(y) - lowest
        height = (y - frontier.nodes.spread(lowest)) / frontier.nodes.spread(np.where(span > 0, span, 1))
        middle = _mean(frontier, height)
        return lowest + middle * span, span, height - frontier.nodes.spread(middle)


def weights_by_class(group: Ints, label: Ints, weight: Floats | None, n_groups: int, n_labels: int) -> Floats:
    """Return (n_groups, n_labels) sums of the entries' weights, which are 1 if none are given."""
    sums = np.bincount(group * n_labels + label, weight, n_groups * n_labels)
    return sums.reshape(-1, n_labels).astype(np.float64, copy=False)


def _mean(frontier: Frontier, values: Floats) -> Floats:
    return frontier.nodes.sums(values if frontier.weight is None else values * frontier.weight) / frontier.node_weight
