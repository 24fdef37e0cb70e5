"""What stays fixed while one tree is made, and what can be said of a node before it is split."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.errors import InputError
from explorer.learn.algorithms import algorithm_for
from explorer.learn.level import Level
from explorer.learn.segments import Segments
from explorer.learn.settings import Settings
from explorer.tree.arrays import Bools, Floats, Ints
from explorer.tree.dataset import Dataset, Rows
from explorer.tree.impurity import SLACK

LARGEST_TARGET = 1e150  # beyond it, sums of squared errors overflow


@dataclass(frozen=True, eq=False)
class Summary:
    """The nodes of a level, as `Tree` holds them."""

    weight: Floats  # (n_nodes,)
    value: Floats  # (n_nodes, n_classes), or (n_nodes, 1) means
    impurity: Floats  # (n_nodes,)
    is_pure: Bools  # (n_nodes,)


class Problem:
    """`data` is the whole training table; `X` and `y` are the rows to work on, which levels refer to by position."""

    def __init__(self, data: Dataset, settings: Settings, rows: Rows | None = None) -> None:
        self.data, self.settings = data, settings
        self.algorithm = algorithm_for(settings, data.schema)
        self.min_leaf = min(settings.min_leaf or self.algorithm.default_min_leaf, 2**53)
        self.is_regression = data.schema.is_regression
        self.X = data.X if rows is None else data.X[rows.index]
        self.y = data.y if rows is None else data.y[rows.index]
        self._share = np.ones(len(data)) if rows is None else rows.share
        self._require_usable_target()
        self.n_labels = max(1, len(data.schema.classes))
        narrow = np.min_scalar_type(-self.n_labels)  # labels are fetched in scattered order, so keep them in the cache
        self.label: Ints = np.zeros(len(self.y), narrow) if self.is_regression else self.y.astype(narrow)
        self.class_sizes = np.bincount(
            self.label if self.is_regression else data.y.astype(np.intp), None, self.n_labels
        )
        self.n_classes = int(np.count_nonzero(self.class_sizes))  # those that have rows

    def _require_usable_target(self) -> None:
        name = self.data.schema.target.name
        if not len(self.y):
            raise InputError(f"There are no rows to learn from. Use a table in which {name!r} has values.")
        if self.is_regression and not (largest := np.abs(self.y).max()) <= LARGEST_TARGET:
            raise InputError(
                f"The target {name!r} reaches {largest:g}, which is too large for its squared error to be computed. "
                "Remove such rows, or express the target in larger units."
            )

    @cached_property
    def class_weight(self) -> Floats:
        if self.is_regression or not self.settings.balance:
            return np.ones(self.n_labels)
        return len(self.data) / (self.n_classes * np.maximum(self.class_sizes, 1))

    @cached_property
    def many_valued(self) -> Bools:
        """(n_features,) columns with so many categories that their gain says little."""
        sizes = np.array([len(column.categories) for column in self.data.schema.features])
        flags = sizes > self.algorithm.many_valued_from * len(self.data) - SLACK
        return flags & ~flags.all()

    @cached_property
    def term_of_count(self) -> Floats:
        """The measure's term for each whole number of rows: a look-up is quicker than a logarithm."""
        return self.algorithm.impurity.term(np.arange(len(self.y) + 1))

    def root(self) -> Level:
        weight = self._share * self.class_weight[self.label]
        return Level(Segments(np.array([len(weight)])), np.arange(len(weight)), None if (weight == 1).all() else weight)

    def class_weights(self, level: Level) -> Floats:
        """(n_nodes, n_classes)"""
        cell = level.node * self.n_labels + self.label.take(level.row)
        return np.bincount(cell, level.weight, len(level) * self.n_labels).reshape(-1, self.n_labels).astype(np.float64)

    def summary(self, level: Level) -> Summary:
        if not self.is_regression:
            value = self.class_weights(level)
            return Summary(level.node_weight, value, self.algorithm.impurity.of_classes(value), is_pure(value))
        mean, span, deviation = self.centred(level)
        return Summary(level.node_weight, mean[:, None], _mean(level, deviation**2) * span**2, span == 0)

    def centred(self, level: Level) -> tuple[Floats, Floats, Floats]:
        """Each node's mean and range of targets, and each entry's distance from that mean as a share of that range.

        Measuring from the node's lowest target keeps the digits of targets with a huge offset.
        """
        y = self.y.take(level.row)
        lowest = level.nodes.minima(y)
        span = level.nodes.maxima(y) - lowest
        height = (y - level.nodes.spread(lowest)) / level.nodes.spread(np.where(span > 0, span, 1))
        middle = _mean(level, height)
        return lowest + middle * span, span, height - level.nodes.spread(middle)


def _mean(level: Level, values: Floats) -> Floats:
    return level.nodes.sums(values if level.weight is None else values * level.weight) / level.node_weight


def errors(class_weights: Floats) -> Floats:
    """The weight outside the heaviest class."""
    return class_weights.sum(axis=-1) - class_weights.max(axis=-1)


def is_pure(class_weights: Floats) -> Bools:
    return errors(class_weights) < SLACK
