"""A decision tree as frozen arrays indexed by node. Nothing here recurses: trees can be thousands of levels deep."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np

from explorer.tree.arrays import Bools, Floats, Ints, freeze, levels_below, row_batches
from explorer.tree.dataset import Column, Schema
from explorer.tree.impurity import likeliest
from explorer.tree.provenance import UNRECORDED, Provenance, ValueKind
from explorer.tree.split import Split, Splits

ROOT = 0
NO_PARENT = -1


class Origin(IntEnum):
    """Why a node is the split or the leaf that it is. Saved files hold these numbers."""

    BEST_SPLIT = 0
    RAISED = 1  # a split that error-based pruning moved up, so it was chosen on other rows
    BY_HAND = 2
    PURE = 3
    MAX_DEPTH = 4
    NO_CANDIDATE = 5
    MIN_GAIN = 6
    TOO_LIGHT = 7  # too little weight for two leaves
    COLLAPSED = 8  # C4.5: its subtree made no fewer training errors
    PRUNED = 9  # by the pruner that the tree's provenance names
    EMPTY = 10  # a leaf for a category that no row brings; it weighs 0, and answers as its parent does
    MAX_LEAVES = 11  # the tree had its leaves before this node's turn came
    OPTIMAL = 12  # a split or a leaf of the tree with the fewest errors
    IMPORTED = 13  # another library made it a split or a leaf


def parents_from(n_children: Ints) -> Ints:
    """Return `Tree.parent` for nodes that are numbered level by level and have so many children each."""
    return np.append(NO_PARENT, np.arange(len(n_children)).repeat(n_children))


@dataclass(frozen=True, eq=False)
class Tree:
    """Nodes are numbered level by level, so `parent` never decreases and siblings are neighbours in branch order."""

    schema: Schema
    parent: Ints  # (n_nodes,) NO_PARENT at the root
    splits: Splits
    is_leaf: Bools  # (n_nodes,) a node that was cut keeps its split and its descendants, out of reach
    weight: Floats  # (n_nodes,) training weight
    value: Floats  # (n_nodes, n_classes) weight of each class; otherwise (n_nodes, 1), as `value_kind` says
    impurity: Floats  # (n_nodes,) by the criterion of its algorithm; for regression the variance
    gain: Floats  # (n_nodes,) of the split, as the criterion scored it; 0 where there is none
    origin: Ints  # (n_nodes,) an Origin
    class_weight: Floats  # (n_classes,) what a whole row of each class weighs; for regression (1,)
    value_kind: ValueKind
    provenance: Provenance
    row_counts: Floats | None = None  # shaped as `value`; the rows of the table, where they have weights of their own
    error_costs: Floats | None = None  # (n_classes, n_classes) by actual and predicted class; None: each costs 1
    # Of a tree that was fitted elsewhere, whose `weight` and `value` count whichever rows it is shown with:
    own_estimates: Floats | None = None  # shaped as `value`; the model's answers, where those rows would give others
    contribution: Floats | None = None  # (n_nodes,) what a booster's node adds to the score, were it a leaf
    own_numbers: Ints | None = None  # (n_nodes,) what its library calls each node
    own_weight: Floats | None = None  # (n_nodes,) the training weight, if rows are divided among branches by it

    def __post_init__(self) -> None:
        freeze(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Version 0.1 pickled trees without these two fields. An estimator then corrects the provenance."""
        vars(self).update({"value_kind": ValueKind.usual_for(state["schema"]), "provenance": UNRECORDED} | state)

    def __len__(self) -> int:
        return len(self.parent)

    @cached_property
    def n_children(self) -> Ints:
        """(n_nodes,) as grown, so a cut node still counts its children."""
        return np.bincount(self.parent[1:], minlength=len(self))

    @cached_property
    def first_child(self) -> Ints:
        return 1 + np.cumsum(self.n_children) - self.n_children

    @cached_property
    def levels(self) -> list[slice]:
        """The nodes at each depth, root first."""
        levels = [slice(0, 1)]
        while (start := levels[-1].stop) < len(self):
            levels.append(slice(start, int(self.first_child[start])))
        return levels

    @cached_property
    def node_depth(self) -> Ints:
        return np.repeat(np.arange(len(self.levels)), [level.stop - level.start for level in self.levels])

    @cached_property
    def present(self) -> Bools:
        """(n_nodes,) false below a node that was cut."""
        present = np.ones(len(self), np.bool_)
        for level in self.levels[1:]:
            above = self.parent[level]
            present[level] = present[above] & ~self.is_leaf[above]
        return present

    @cached_property
    def asks(self) -> Bools:
        """(n_nodes,) true of the splits that are present."""
        return self.present & ~self.is_leaf

    @cached_property
    def leaves(self) -> Ints:
        return np.flatnonzero(self.present & self.is_leaf)

    @property
    def n_leaves(self) -> int:
        return len(self.leaves)

    @property
    def depth(self) -> int:
        return int(self.node_depth[self.leaves[-1]])

    @property
    def is_imported(self) -> bool:
        return self.provenance.fitted_by is not None

    @property
    def is_boosted(self) -> bool:
        """Whether it is one of a booster's trees, whose leaves add to a score and predict nothing alone."""
        return self.contribution is not None

    @cached_property
    def as_answering(self) -> "Tree":
        """The tree whose predictions are its model's own: for a booster's, a regression tree of its contributions."""
        if self.contribution is None or self.value_kind is ValueKind.CONTRIBUTION:
            return self
        return replace(
            self,
            schema=Schema(self.schema.features, Column("contribution")),
            value=self.contribution[:, None],
            value_kind=ValueKind.CONTRIBUTION,
            class_weight=np.ones(1),
            row_counts=None,
            error_costs=None,
            own_estimates=None,
        )

    @property
    def dividing_weight(self) -> Floats:
        """(n_nodes,) a row that follows every branch gives each its share of this."""
        return self.weight if self.own_weight is None else self.own_weight

    @property
    def is_balanced(self) -> bool:
        """Whether a rare class's rows weigh more than a common one's."""
        return bool(np.ptp(self.class_weight) > 0)

    @property
    def is_weighted(self) -> bool:
        """Whether `weight` and `value` are anything but counts of rows."""
        return self.is_balanced or self.row_counts is not None

    @cached_property
    def counts(self) -> Floats:
        """(n_nodes, n_classes) With many classes this is as large as `value`, so prefer `counts_at`."""
        return self.counts_at(slice(None))

    @cached_property
    def estimate(self) -> Floats:
        """(n_nodes, n_classes) Likewise, prefer `estimate_at`."""
        return self.estimate_at(slice(None))

    def counts_at(self, nodes: int | slice | Ints) -> Floats:
        """Return the training rows of each class, by their own weights but not the class's; for regression, one sum."""
        return self.weight[:, None][nodes] if self.schema.is_regression else self.value[nodes] / self.class_weight

    @cached_property
    def n_rows(self) -> Floats:
        """(n_nodes,) fractional where missing values divided rows among branches."""
        return np.concatenate([self.counts_at(nodes).sum(axis=1) for nodes in row_batches(*self.value.shape)])

    @property
    def n_table_rows(self) -> Floats:
        """(n_nodes,) the training rows, whatever they weigh."""
        return self.n_rows if self.row_counts is None else self.row_counts.sum(axis=1)

    @cached_property
    def is_empty(self) -> Bools:
        """(n_nodes,) true of the leaves of empty branches, and of an imported tree's nodes that no row reaches."""
        is_empty: Bools = self.origin == Origin.EMPTY.value
        if self.is_imported:
            is_empty |= self.weight == 0
        return is_empty

    @cached_property
    def answering(self) -> Ints:
        """(n_nodes,) the node whose training rows give each node's answer: itself, or an empty leaf's parent."""
        return np.where(self.origin == Origin.EMPTY.value, self.parent, np.arange(len(self)))

    def estimate_at(self, nodes: int | slice | Ints) -> Floats:
        """Return what a node answers: each class's probability, or its one mean."""
        source = self.answering[nodes]
        return self._answers[source] / self._divisor[:, None][source]

    def estimates_by_class(self, nodes: Ints) -> Iterator[Floats]:
        source = self.answering.take(nodes)
        divisor = self._divisor.take(source)
        return (of_class[source] / divisor for of_class in self._answers.T)

    @property
    def _answers(self) -> Floats:
        return self.value if self.own_estimates is None else self.own_estimates

    @cached_property
    def _divisor(self) -> Floats:
        if self.value_kind is not ValueKind.CLASS_WEIGHTS:
            return np.ones(len(self))
        total = self._answers.sum(axis=1)
        return np.where(total > 0, total, 1)

    @cached_property
    def prediction(self) -> Floats | Ints:
        """(n_nodes,) a class code, or the mean."""
        parts: list[Any] = [self.decide(self.estimate_at(nodes)) for nodes in row_batches(*self.value.shape)]
        return np.concatenate(parts)

    def decide(self, estimates: Floats) -> Floats | Ints:
        """Return the answers for these estimates: the class of least expected cost, or the number itself."""
        if self.value_kind is not ValueKind.CLASS_WEIGHTS:
            return estimates[:, 0]
        if self.error_costs is None:
            return likeliest(estimates)
        cheapest = self.error_costs[self.error_costs > 0].min(initial=np.inf)  # so that a huge cost makes no ties
        return likeliest(-estimates @ self.error_costs / cheapest)

    def split(self, node: int) -> Split:
        return self.splits[node]

    def split_with_rows(self, node: int) -> Split:
        """Return a node's split without its empty branches, which come last."""
        split, first = self.splits[node], self.first_child[node]
        n_empty = int((self.origin[first : first + self.n_children[node]] == Origin.EMPTY.value).sum())
        return replace(split, groups=split.groups[:-n_empty]) if n_empty else split

    def column(self, node: int) -> Column:
        """The one that a node's split asks about."""
        return self.schema.features[self.splits.feature[node]]

    def standard_deviation(self, node: int) -> float:
        """Return that of the target among a regression node's training rows."""
        return math.sqrt(self.impurity[node])

    spread = standard_deviation  # its name in version 0.1

    def children(self, node: int) -> range:
        first = int(self.first_child[node])
        return range(first, first if self.is_leaf[node] else first + int(self.n_children[node]))

    def branch(self, node: int) -> int:
        """Which of its parent's branches leads to this node."""
        return node - int(self.first_child[self.parent[node]])

    def path(self, node: int) -> list[int]:
        """The nodes from the root to this one."""
        nodes = [node]
        while nodes[-1] != ROOT:
            nodes.append(int(self.parent[nodes[-1]]))
        return nodes[::-1]

    def features_above(self, node: int) -> list[int]:
        """The column asked about at each step of the way to a node."""
        return self.splits.feature[self.path(node)[:-1]].tolist()

    def asked_features(self) -> list[int]:
        """The columns that the tree asks about, each once, from the root down."""
        return list(dict.fromkeys(self.splits.feature[self.asks].tolist()))

    def preorder(self, top: int = ROOT) -> list[int]:
        """The nodes in reading order: each before its children, first branch first."""
        order, stack = [], [top]
        while stack:
            order.append(stack.pop())
            stack.extend(reversed(self.children(order[-1])))
        return order

    def sum_over_leaves(self, amounts: Floats) -> Floats:
        """(n_nodes,) for each node, the total of `amounts` over the leaves under it."""
        totals = np.where(self.is_leaf, amounts, 0.0)
        for level in reversed(self.levels[1:]):
            above = self.parent[level]
            np.add.at(totals, above, np.where(self.is_leaf[above], 0.0, totals[level]))
        return totals

    def cut(self, nodes: Bools) -> "Tree":
        """With these nodes as leaves. Every node keeps its number."""
        tree = replace(self, is_leaf=self.is_leaf | nodes)
        unaltered = ("n_rows", "prediction", "answering", "_divisor")
        vars(tree).update({name: getattr(self, name) for name in unaltered})
        return tree

    def compacted(self) -> "Tree":
        """Without the nodes that were cut away, and so renumbered."""
        return self._rebuilt(self.first_child, np.arange(len(self)))

    def grafted(self, node: int, subtree: "Tree") -> "Tree":
        """With `subtree` in the place of `node` and all below it. Nodes are renumbered."""
        joined: dict[str, Any] = {
            name: np.concatenate([getattr(self, name), getattr(subtree, name)]) for name in self._per_node
        }
        both = replace(
            self,
            splits=Splits.joined([self.splits, subtree.splits]),
            parent=np.concatenate([self.parent, [node], subtree.parent[1:] + len(self)]),
            **joined,
        )
        stand_in = np.arange(len(both))
        stand_in[node] = len(self)
        return both._rebuilt(np.concatenate([self.first_child, subtree.first_child + len(self)]), stand_in)

    def with_leaves(self, parents: Ints, splits: Splits, origin: Origin) -> "Tree":
        """With a leaf of no weight after the children of each of these nodes, which are in order. Nodes are renumbered.

        `splits` takes the place of the tree's own, and has a branch for each new leaf.
        """
        places = self.first_child[parents] + self.n_children[parents]
        fillers = {"is_leaf": True, "origin": origin.value}
        per_node = {
            name: np.insert(getattr(self, name), places, fillers.get(name, 0), axis=0) for name in self._per_node
        }
        old = np.insert(np.arange(len(self)), places, NO_PARENT)
        n_children = np.insert(self.n_children + np.bincount(parents, minlength=len(self)), places, 0)
        return replace(
            self, parent=parents_from(n_children), splits=splits.take(old, keep=old != NO_PARENT), **per_node
        )

    def _rebuilt(self, first_child: Ints, stand_in: Ints) -> "Tree":
        """Walk down from the root, taking `stand_in[node]` for each node met, and number what is reached."""
        n_children = np.where(self.is_leaf, 0, self.n_children)
        order = stand_in[np.concatenate(levels_below(np.array([ROOT]), first_child[stand_in], n_children[stand_in]))]
        kept = {name: getattr(self, name)[order] for name in self._per_node}
        kept["gain"] = np.where(kept["is_leaf"], 0.0, kept["gain"])
        parent = parents_from(n_children[order])
        return replace(self, parent=parent, splits=self.splits.take(order, keep=~kept["is_leaf"]), **kept)

    @property
    def _per_node(self) -> list[str]:
        names: tuple[str, ...] = ("is_leaf", "weight", "value", "impurity", "gain", "origin")
        names += ("row_counts", "own_estimates", "contribution", "own_numbers", "own_weight")
        return [name for name in names if getattr(self, name) is not None]
