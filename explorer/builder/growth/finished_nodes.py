"""The nodes that growth has finished with, a level at a time, and the tree that they make."""

from dataclasses import dataclass

import numpy as np

from explorer.builder.training_set import NodeValues, TrainingSet
from explorer.tree.arrays import Bools, Floats, Ints
from explorer.tree.provenance import Provenance, ValueKind
from explorer.tree.split import Splits
from explorer.tree.tree import NO_PARENT, Tree


@dataclass(frozen=True, eq=False)
class FinishedNodes:
    node_values: NodeValues
    origin: Ints  # (n_nodes,)
    is_split: Bools  # (n_nodes,)
    splits: Splits  # of the nodes that are split, and only those
    gain: Floats  # likewise

    @classmethod
    def of_leaves(cls, node_values: NodeValues, origin: Ints) -> "FinishedNodes":
        return cls(node_values, origin, np.zeros(len(origin), np.bool_), Splits.of([]), np.zeros(0))


def assemble(training: TrainingSet, finished: list[FinishedNodes]) -> Tree:
    """Join the levels, root first, into a tree."""
    is_split = np.concatenate([nodes.is_split for nodes in finished])
    splits = Splits.joined([Splits.of([None]), *(nodes.splits for nodes in finished)])
    gain = np.zeros(len(is_split))
    gain[is_split] = np.concatenate([nodes.gain for nodes in finished])
    return Tree(
        schema=training.data.schema,
        parent=np.concatenate([[NO_PARENT], is_split.nonzero()[0].repeat(splits.n_branches[1:])]),
        splits=splits.take(is_split.cumsum() * is_split),  # leaves take the blank split at 0
        is_leaf=~is_split,
        weight=np.concatenate([nodes.node_values.weight for nodes in finished]),
        value=np.concatenate([nodes.node_values.value for nodes in finished]),
        impurity=np.concatenate([nodes.node_values.impurity for nodes in finished]),
        gain=gain,
        origin=np.concatenate([nodes.origin for nodes in finished]),
        class_weight=training.class_weight,
        value_kind=ValueKind.usual_for(training.data.schema),
        provenance=Provenance(training.algorithm.key),
    )
