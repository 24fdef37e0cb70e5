"""C4.5's error-based pruning, with subtree raising.

A node is judged once its children have been. Separate subtrees do not affect each other, so each round judges all
the nodes that are ready together. A raised subtree comes back as new nodes, which wait for their turn like the rest.
"""

from dataclasses import replace

import numpy as np

from explorer.errors import InputError
from explorer.learn.divide import Division
from explorer.learn.level import Level
from explorer.learn.problem import Problem, errors, is_pure
from explorer.learn.refill import NEW, Filled, Shape, refill
from explorer.learn.segments import Segments
from explorer.learn.settings import Progress, Settings
from explorer.tree.arrays import Bools, Floats, Ints, spans
from explorer.tree.dataset import Dataset
from explorer.tree.impurity import SLACK
from explorer.tree.split import Splits
from explorer.tree.tree import NO_PARENT, ROOT, Origin, Tree

CONFIDENCE = 0.25
Z = 0.6744897501960817  # a standard normal variable exceeds this with probability CONFIDENCE
ALLOWANCE = 0.1 + SLACK  # the estimated errors that a smaller tree may add


def prune_by_errors(tree: Tree, data: Dataset, settings: Settings, progress: Progress | None = None) -> Tree:
    """`data` is the table that the tree was grown on. The result is compact."""
    if data.schema.is_regression:
        raise InputError(
            "Error-based pruning counts wrong classes, but the task is regression. "
            "Prune by alpha or by cross-validation instead."
        )
    pruner, done = _Pruner(Problem(data, settings), tree.compacted()), 0.0
    all_work = max(1, pruner.work_left())
    while pruner.waiting[ROOT]:
        if progress:
            progress(done := max(done, 1 - pruner.work_left() / all_work))
        pruner.judge(pruner.ready())
    return pruner.result(tree)


def estimated_errors(class_weights: Floats) -> Floats:
    """Of leaves: the upper confidence limit on their errors."""
    weight, wrong = class_weights.sum(axis=1), errors(class_weights)
    n, e = np.maximum(weight, SLACK), np.maximum(wrong, 1)
    f = np.minimum((e + 0.5) / n, 1)
    limit = n * (f + Z**2 / (2 * n) + Z * np.sqrt(f * (1 - f) / n + Z**2 / (4 * n**2))) / (1 + Z**2 / n)
    extra = np.where(e + 0.5 >= n, np.maximum(n - e, 0), limit - e)
    faultless = n * (1 - CONFIDENCE ** (1 / n))  # the normal approximation fails under one error, so interpolate
    extra = np.where(wrong < 1, faultless + wrong * (extra - faultless), extra)
    return np.where(weight < SLACK, 0.0, wrong + extra)


class _Pruner:
    """A pool of nodes that only grows. Arrays are (n_nodes,), and a node that is replaced keeps its number."""

    def __init__(self, problem: Problem, tree: Tree) -> None:
        self.problem = problem
        tested = np.unique(tree.splits.feature[~tree.is_leaf])
        self.blends = problem.algorithm.many_way and bool(np.isnan(problem.X)[:, tested].any())
        self.shape = Shape(tree.splits, np.arange(len(tree)), tree.first_child.copy(), tree.is_leaf.copy())
        self.value, self.gain, self.origin = tree.value, tree.gain.copy(), tree.origin.copy()
        self.estimate = estimated_errors(tree.value)  # of the leaves under a judged node; till then, of it as a leaf
        self.waiting = ~tree.is_leaf
        self.rows: dict[int, tuple[Ints, Floats | None]] = {}  # the entries of each waiting node
        for nodes, filled in zip(
            tree.levels, refill(problem, self.shape, np.array([ROOT]), problem.root()), strict=True
        ):
            self._keep_rows(np.arange(nodes.start, nodes.stop), filled)

    def work_left(self) -> int:
        return sum(len(row) for row, _ in self.rows.values())

    def ready(self) -> Ints:
        nodes = self.waiting.nonzero()[0]
        children, families = self._children(nodes)
        return nodes[~families.maxima(self.waiting[children])]

    def judge(self, nodes: Ints) -> None:
        children, families = self._children(nodes)
        heaviest, level = self._heaviest(children, families), self._take_rows(nodes)
        as_leaf, as_tree = self.estimate[nodes], families.sums(self.estimate[children])
        as_raised = as_leaf.copy()  # raising a leaf makes a leaf
        if (deep := ~self.shape.is_leaf[heaviest]).any():
            as_raised[deep] = self._estimates_if_raised(nodes[deep], heaviest[deep], level.only(deep))

        to_leaf = (as_leaf < as_tree + ALLOWANCE) & (as_leaf < as_raised + ALLOWANCE)
        to_raise = ~to_leaf & (as_raised < as_tree + ALLOWANCE)
        self.shape.is_leaf[nodes[to_leaf]] = True
        self.origin[nodes[to_leaf]] = Origin.ERROR_PRUNED
        self.estimate[nodes] = np.where(to_leaf | to_raise, as_leaf, as_tree)
        self.waiting[nodes] = to_raise
        if to_raise.any():
            self._raise(nodes[to_raise], heaviest[to_raise], level.only(to_raise))

    def result(self, tree: Tree) -> Tree:
        shape, levels = self.shape, [np.array([ROOT])]
        while len(inner := levels[-1][~shape.is_leaf[levels[-1]]]):
            levels.append(self._children(inner)[0])
        order = np.concatenate(levels)
        is_leaf, value = shape.is_leaf[order], self.value[order]
        splits = shape.splits.take(shape.test[order], keep=~is_leaf)
        return replace(
            tree,
            parent=np.append(NO_PARENT, np.arange(len(order)).repeat(splits.n_branches * ~is_leaf)),
            splits=splits,
            is_leaf=is_leaf,
            weight=value.sum(axis=1),
            value=value,
            impurity=self.problem.algorithm.impurity.of_classes(value),
            gain=np.where(is_leaf, 0.0, self.gain[order]),
            origin=self.origin[order],
        )

    def _children(self, nodes: Ints) -> tuple[Ints, Segments]:
        sizes = self.shape.splits.n_branches[self.shape.test[nodes]]
        return spans(self.shape.first_child[nodes], sizes), Segments(sizes)

    def _heaviest(self, children: Ints, families: Segments) -> Ints:
        """The last child within SLACK of the greatest weight, as in J48."""
        weight = self.value[children].sum(axis=1)
        return families.maxima(children * (weight > families.spread(families.maxima(weight)) - SLACK))

    def _estimates_if_raised(self, nodes: Ints, models: Ints, level: Level) -> Floats:
        """Unless gaps are shared out anew, the model's own rows stay where they are, and only the others are sent."""
        ends, values = [], []
        for filled in refill(
            self.problem, self.shape, models, level if self.blends else self._outside(nodes, models, level)
        ):
            ends.append(np.stack([filled.top, filled.model, filled.level.nodes.sizes])[:, ~filled.is_split])
            values.append(self.problem.class_weights(filled.level.only(~filled.is_split)))
        (top, model, size), value = np.concatenate(ends, axis=1), np.concatenate(values)
        if self.blends:
            estimate = estimated_errors(value)
        else:
            value += self.value[model] * (model != NEW)[:, None]
            estimate = np.where(size > 0, estimated_errors(value), self.estimate[model])
        return np.bincount(top, estimate, len(models)).astype(np.float64)

    def _outside(self, nodes: Ints, children: Ints, level: Level) -> Level:
        """The entries of these nodes that do not go to these children."""
        branch = Division(self.problem, level, self.shape.splits.take(self.shape.test[nodes])).branch
        others = (branch != level.nodes.spread(children - self.shape.first_child[nodes])).nonzero()[0]
        return level.part(np.bincount(level.node[others], minlength=len(nodes)), others)

    def _raise(self, nodes: Ints, models: Ints, level: Level) -> None:
        """Give each of these nodes the split of its model, over refilled copies of the model's descendants."""
        shape, layers = self.shape, list(refill(self.problem, self.shape, models, level))
        next_node, n_tests, splits = len(self.waiting), len(shape.splits), [shape.splits]
        self._add_leaves(np.concatenate([self.problem.class_weights(filled.level) for filled in layers[1:]]))
        for filled in layers:
            if (division := filled.division) is None:
                break
            self._keep_rows(nodes, filled)
            inner, n_children = nodes[filled.is_split], int(division.families.sizes.sum())
            shape.is_leaf[inner], self.waiting[inner] = False, True
            shape.test[inner] = n_tests + np.arange(len(inner))
            shape.first_child[inner] = next_node + division.families.starts
            self.origin[inner], self.gain[inner] = Origin.RAISED, division.gains()
            splits.append(division.settled())
            nodes = next_node + np.arange(n_children)
            next_node, n_tests = next_node + n_children, n_tests + len(inner)
        shape.splits = Splits.joined(splits)

    def _add_leaves(self, value: Floats) -> None:
        shape, blank = self.shape, np.zeros(len(value), np.intp)
        no: Bools = np.zeros(len(value), np.bool_)
        shape.test, shape.first_child = np.append(shape.test, blank), np.append(shape.first_child, blank)
        shape.is_leaf, self.waiting = np.append(shape.is_leaf, ~no), np.append(self.waiting, no)
        self.value, self.gain = np.concatenate([self.value, value]), np.append(self.gain, blank)
        self.estimate = np.append(self.estimate, estimated_errors(value))
        self.origin = np.append(self.origin, np.where(is_pure(value), Origin.PURE, Origin.ERROR_PRUNED))

    def _keep_rows(self, nodes: Ints, filled: Filled) -> None:
        level, inner = filled.level, filled.is_split
        starts, ends = level.nodes.starts[inner].tolist(), (level.nodes.lasts[inner] + 1).tolist()
        for node, start, end in zip(nodes[inner].tolist(), starts, ends, strict=True):
            self.rows[node] = level.row[start:end], None if level.weight is None else level.weight[start:end]

    def _take_rows(self, nodes: Ints) -> Level:
        parts = [self.rows.pop(node) for node in nodes.tolist()]
        weight = None
        if any(weights is not None for _, weights in parts):
            weight = np.concatenate([np.ones(len(row)) if weights is None else weights for row, weights in parts])
        return Level(
            Segments(np.array([len(row) for row, _ in parts])), np.concatenate([row for row, _ in parts]), weight
        )
