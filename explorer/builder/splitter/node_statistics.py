"""A frontier's weights and targets as whole numbers.

Sums of integers are exact in any order, so a small node loses no digits to the large ones before it in a running
total, and equal splits get equal gains. numpy also accumulates integers several times faster than floats.
"""

from functools import cached_property

import numpy as np

from explorer.builder.frontier import Frontier
from explorer.builder.segmented_arrays import ArraySegments, stable_order
from explorer.builder.training_set import TrainingSet
from explorer.tree.arrays import Floats, Ints
from explorer.tree.impurity import SLACK

FULL = 2.0**60  # what a node's fractional weights are scaled to add up to: finer than a float, and within int64
ROW = 2.0**30  # the size of a whole row, where sizes count rows


class NodeStatistics:
    def __init__(self, training: TrainingSet, frontier: Frontier) -> None:
        self.training, self.frontier, self.nodes = training, frontier, frontier.nodes
        self.is_whole = frontier.weight is None
        self.label = training.label.take(frontier.row).astype(np.intp)  # (n_entries,)
        self.amount: Ints  # (n_entries,) weight, in the node's unit
        self.unit: Floats  # (n_nodes,) the weight that an amount of 1 stands for
        if frontier.weight is None:
            self.amount, self.unit = np.ones(len(frontier.row), np.int64), np.ones(len(frontier))
        else:
            self.unit = frontier.node_weight / FULL
            self.amount = (frontier.weight / self.nodes.spread(self.unit)).astype(np.int64)
        self.size, self.size_unit = self.amount, self.unit  # likewise, what the minimum leaf size measures
        if frontier.weight is not None and training.settings.min_leaf_in_rows:
            whole = training.class_weight[self.label]
            whole = whole if training.row_weight is None else whole * training.row_weight.take(frontier.row)
            self.size = np.rint(frontier.weight / whole * ROW).astype(np.int64)
            self.size_unit = np.full(len(frontier), 1 / ROW)
        self.addend = self.amount  # (n_entries,) what an entry adds to the sum of its class, or of the target
        self.scale = frontier.node_weight / self.unit  # (n_nodes,) proxy / scale = gain
        self.gain_unit = np.ones(len(frontier))  # (n_nodes,) what a gain of 1 is in the impurity's own units
        if training.is_regression:
            self._add_targets()

    def _add_targets(self) -> None:
        """Gains become shares of the node's squared error, so that one tolerance suits targets of any size."""
        _, span, deviation = self.training.centred(self.frontier)
        stretch = FULL / self.scale
        weighted = deviation * self.amount
        squares = self.nodes.sums(weighted * deviation)
        self.addend = (weighted * self.nodes.spread(stretch)).astype(np.int64)
        self.gain_unit = squares / self.scale * span**2
        self.scale = np.where(squares > 0, squares, 1) * stretch**2

    def just_under(self, least: Floats | float) -> Ints:
        """(..., n_nodes) the largest size that is not "at least" this weight, or so many rows."""
        return np.minimum((least - SLACK) / self.size_unit, 2 * FULL).astype(np.int64)

    @cached_property
    def class_runs(self) -> ArraySegments:
        """The entries of each class at each node, were they listed by class and then by node."""
        return ArraySegments.of_runs((self.label * len(self.nodes) + self.frontier.node).take(self._by_class))

    @cached_property
    def run_nodes(self) -> Ints:
        return self.frontier.node.take(self._by_class.take(self.class_runs.starts))

    @cached_property
    def own_classes(self) -> tuple[Ints, Ints]:
        """Each entry's label among the classes that its node has, in their order; and how many each node has."""
        runs, node, by_class = self.class_runs, self.run_nodes, self._by_class
        n_classes = np.bincount(node, minlength=len(self.nodes))
        of_run, label = np.empty(len(runs), np.intp), np.empty(len(by_class), np.intp)
        of_run[stable_order(node, len(self.nodes))] = ArraySegments(n_classes).places()
        label[by_class] = runs.spread(of_run)
        return label, n_classes

    @cached_property
    def _by_class(self) -> Ints:
        return stable_order(self.label, self.training.n_labels)
