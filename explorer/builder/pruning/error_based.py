"""C4.5's error-based pruning, with subtree raising.

A node is judged once its children have been. Separate subtrees do not affect each other, so each round judges all
the nodes that are ready together. A raised subtree comes back as new nodes, which wait for their turn like the rest.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from explorer.builder.algorithms import algorithm_named
from explorer.builder.frontier import Frontier
from explorer.builder.partition import Partition
from explorer.builder.progress import Progress
from explorer.builder.pruning.subtree_raising import NEW, Redistributed, Shape, redistribute
from explorer.builder.segmented_arrays import ArraySegments, in_parts
from explorer.builder.settings import Settings
from explorer.builder.training_set import TrainingSet
from explorer.interruption import checkpoint
from explorer.tree.arrays import Bools, Floats, Ints, levels_below
from explorer.tree.dataset import Dataset
from explorer.tree.impurity import SLACK, errors, is_pure
from explorer.tree.split import Splits
from explorer.tree.tree import ROOT, Origin, Tree, parents_from

CONFIDENCE = 0.25
Z = 0.6744897501960817  # a standard normal variable exceeds this with probability CONFIDENCE
ALLOWANCE = 0.1 + SLACK  # the estimated errors that a smaller tree may add
ENTRIES_AT_ONCE = 1 << 18


def prune_by_errors(tree: Tree, data: Dataset, settings: Settings, progress: Progress | None = None) -> Tree:
    """Return the classification tree pruned. `data` is the table that it was grown on."""
    pruner = _Pruner(TrainingSet(data, settings), tree.compacted())
    pruner.run(progress)
    return _assembled(tree, pruner.shape, pruner.value, pruner.gain, pruner.origin, settings)[0]


class Judgements(NamedTuple):
    """Splits in the order in which they were judged. Arrays are (n_judged,), and nodes are numbered in the pool."""

    node: Ints
    heaviest: Ints  # which branch was tried in the node's place
    as_tree: Floats  # these three are estimated errors
    as_leaf: Floats
    as_raised: Floats
    is_cut: Bools
    is_raised: Bools
    test: Ints  # these four are the split that was judged, which raising overwrites
    first_child: Ints
    gain: Floats
    origin: Ints


class ErrorBasedRun:
    """One run of `prune_by_errors`, which can show the tree as it stood at any point."""

    def __init__(self, tree: Tree, data: Dataset, settings: Settings, progress: Progress | None = None) -> None:
        pruner = _Pruner(TrainingSet(data, settings), tree.compacted())
        pruner.run(progress)
        self._tree, self._splits, self._value, self._origin = tree, pruner.shape.splits, pruner.value, pruner.origin
        self._settings = settings
        self.judgements = Judgements(*map(np.concatenate, zip(*pruner.judged, strict=True)))

    def before(self, turn: int) -> tuple[Tree, Ints]:
        """Return the tree before this judgement, with its cuts left unmade.

        With it comes each judgement's node in that tree, or -1 for one that raising has dropped or is still to make.
        """
        judged, n_nodes = self.judgements, len(self._value)
        # A node is as its next judgement finds it, or else as its last one did. One that has none is a leaf.
        turns = np.r_[turn : len(judged.node), turn - 1 : -1 : -1]
        inner, first = np.unique(judged.node[turns], return_index=True)
        shape = Shape(self._splits, np.zeros(n_nodes, np.intp), np.zeros(n_nodes, np.intp), np.ones(n_nodes, np.bool_))
        gain, origin, found = np.zeros(n_nodes), self._origin.copy(), turns[first]
        shape.test[inner], shape.first_child[inner] = judged.test[found], judged.first_child[found]
        shape.is_leaf[inner], gain[inner], origin[inner] = False, judged.gain[found], judged.origin[found]
        tree, order = _assembled(self._tree, shape, self._value, gain, origin, self._settings)
        number = np.full(n_nodes, -1)
        number[order] = np.arange(len(order))
        return tree, number[judged.node]


def _assembled(
    tree: Tree, shape: Shape, value: Floats, gain: Floats, origin: Ints, settings: Settings
) -> tuple[Tree, Ints]:
    """The tree that a pool of nodes makes from its root down, and each node's number in the pool."""
    n_children = shape.splits.n_branches[shape.test] * ~shape.is_leaf
    order = np.concatenate(levels_below(np.array([ROOT]), shape.first_child, n_children))
    is_leaf, value = shape.is_leaf[order], value[order]
    splits = shape.splits.take(shape.test[order], keep=~is_leaf)
    return replace(
        tree,
        parent=parents_from(n_children[order]),
        splits=splits,
        is_leaf=is_leaf,
        weight=value.sum(axis=1),
        value=value,
        impurity=algorithm_named(settings.criterion).criterion.impurity(value),
        gain=np.where(is_leaf, 0.0, gain[order]),
        origin=origin[order],
    ), order


def estimated_errors(class_weights: Floats) -> Floats:
    """Return the upper confidence limit on the errors of leaves with these class weights."""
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

    def __init__(self, training: TrainingSet, tree: Tree) -> None:
        self.training = training
        tested = np.unique(tree.splits.feature[~tree.is_leaf])
        self.divides_rows = training.algorithm.fractional_missing and bool(np.isnan(training.X)[:, tested].any())
        self.shape = Shape(tree.splits, np.arange(len(tree)), tree.first_child.copy(), tree.is_leaf.copy())
        self.value, self.gain, self.origin = tree.value, tree.gain.copy(), tree.origin.copy()
        self.estimate = estimated_errors(tree.value)  # of the leaves under a judged node; till then, of it as a leaf
        self.waiting = ~tree.is_leaf
        ints, floats, bools = np.zeros(0, np.intp), np.zeros(0), np.zeros(0, np.bool_)
        self.judged = [Judgements(ints, ints, floats, floats, floats, bools, bools, ints, ints, floats, ints)]
        self.rows: dict[int, tuple[Ints, Floats | None]] = {}  # the entries of each waiting node
        for nodes, redistributed in zip(
            tree.levels, redistribute(training, self.shape, np.array([ROOT]), training.root()), strict=True
        ):
            self._keep_rows(np.arange(nodes.start, nodes.stop), redistributed)

    def run(self, progress: Progress | None) -> None:
        all_work, done = max(1, self.work_left()), 0.0
        while self.waiting[ROOT]:
            if progress:
                progress(done := max(done, 1 - self.work_left() / all_work))
            for nodes in self.ready():
                checkpoint()
                self.judge(nodes)

    def work_left(self) -> int:
        return sum(len(row) for row, _ in self.rows.values())

    def ready(self) -> list[Ints]:
        """The nodes whose children have all been judged, in groups that are small enough to judge at once."""
        nodes = self.waiting.nonzero()[0]
        children, families = self.shape.children(nodes)
        nodes = nodes[~families.maxima(self.waiting[children])]
        sizes = np.array([len(self.rows[node][0]) for node in nodes.tolist()])
        return [nodes[part] for part in in_parts(sizes, ENTRIES_AT_ONCE)]

    def judge(self, nodes: Ints) -> None:
        children, families = self.shape.children(nodes)
        heaviest, frontier = self._heaviest(children, families), self._take_rows(nodes)
        as_leaf, as_tree = self.estimate[nodes], families.sums(self.estimate[children])
        as_raised = as_leaf.copy()  # raising a leaf makes a leaf
        if (deep := ~self.shape.is_leaf[heaviest]).any():
            as_raised[deep] = self._estimates_if_raised(nodes[deep], heaviest[deep], frontier.only(deep))

        to_leaf = (as_leaf < as_tree + ALLOWANCE) & (as_leaf < as_raised + ALLOWANCE)
        to_raise = ~to_leaf & (as_raised < as_tree + ALLOWANCE)
        first = self.shape.first_child[nodes]
        split = self.shape.test[nodes], first, self.gain[nodes], self.origin[nodes]
        self.judged.append(Judgements(nodes, heaviest - first, as_tree, as_leaf, as_raised, to_leaf, to_raise, *split))
        self.shape.is_leaf[nodes[to_leaf]] = True
        self.origin[nodes[to_leaf]] = Origin.PRUNED
        self.estimate[nodes] = np.where(to_leaf | to_raise, as_leaf, as_tree)
        self.waiting[nodes] = to_raise
        if to_raise.any():
            self._raise(nodes[to_raise], heaviest[to_raise], frontier.only(to_raise))

    def _heaviest(self, children: Ints, families: ArraySegments) -> Ints:
        """The last child within SLACK of the greatest weight, as in J48."""
        weight = self.value[children].sum(axis=1)
        return families.maxima(children * (weight > families.spread(families.maxima(weight)) - SLACK))

    def _estimates_if_raised(self, nodes: Ints, models: Ints, frontier: Frontier) -> Floats:
        """Unless rows are divided anew, the model's own rows stay where they are, and only the others are sent."""
        ends, values = [], []
        for redistributed in redistribute(
            self.training, self.shape, models, frontier if self.divides_rows else self._outside(nodes, models, frontier)
        ):
            is_leaf = ~redistributed.is_split
            ends.append(np.stack([redistributed.top, redistributed.model, redistributed.sizes])[:, is_leaf])
            values.append(redistributed.value[is_leaf])
        (top, model, size), value = np.concatenate(ends, axis=1), np.concatenate(values)
        if self.divides_rows:
            estimate = estimated_errors(value)
        else:
            value += self.value[model] * (model != NEW)[:, None]
            estimate = np.where(size > 0, estimated_errors(value), self.estimate[model])
        return np.bincount(top, estimate, len(models)).astype(np.float64)

    def _outside(self, nodes: Ints, children: Ints, frontier: Frontier) -> Frontier:
        """The entries of these nodes that do not go to these children."""
        branch = Partition(self.training, frontier, self.shape.splits.take(self.shape.test[nodes])).branch
        others = (branch != frontier.nodes.spread(children - self.shape.first_child[nodes])).nonzero()[0]
        return frontier.part(np.bincount(frontier.node[others], minlength=len(nodes)), others)

    def _raise(self, nodes: Ints, models: Ints, frontier: Frontier) -> None:
        """Give each of these nodes the split of its model, over filled copies of the model's descendants."""
        shape, finished = self.shape, list(redistribute(self.training, self.shape, models, frontier))
        next_node, n_tests, splits = len(self.waiting), len(shape.splits), [shape.splits]
        self._add_leaves(np.concatenate([redistributed.value for redistributed in finished[1:]]))
        for redistributed in finished:
            if (partition := redistributed.partition) is None:
                break
            self._keep_rows(nodes, redistributed)
            inner, n_children = nodes[redistributed.is_split], int(partition.families.sizes.sum())
            shape.is_leaf[inner], self.waiting[inner] = False, True
            shape.test[inner] = n_tests + np.arange(len(inner))
            shape.first_child[inner] = next_node + partition.families.starts
            self.origin[inner], self.gain[inner] = Origin.RAISED, partition.gains()
            splits.append(partition.settled())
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
        self.origin = np.append(self.origin, np.where(is_pure(value), Origin.PURE, Origin.PRUNED))

    def _keep_rows(self, nodes: Ints, redistributed: Redistributed) -> None:
        if redistributed.partition is None:
            return
        frontier = redistributed.partition.frontier
        starts, ends = frontier.nodes.starts.tolist(), (frontier.nodes.lasts + 1).tolist()
        for node, start, end in zip(nodes[redistributed.is_split].tolist(), starts, ends, strict=True):
            self.rows[node] = frontier.row[start:end], None if frontier.weight is None else frontier.weight[start:end]

    def _take_rows(self, nodes: Ints) -> Frontier:
        parts = [self.rows.pop(node) for node in nodes.tolist()]
        weight = None
        if any(weights is not None for _, weights in parts):
            weight = np.concatenate([np.ones(len(row)) if weights is None else weights for row, weights in parts])
        return Frontier(
            ArraySegments(np.array([len(row) for row, _ in parts])), np.concatenate([row for row, _ in parts]), weight
        )
