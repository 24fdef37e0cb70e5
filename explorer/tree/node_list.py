"""A tree from a plain list of nodes, as another library or a person would describe it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.tree.dataset import Schema
from explorer.tree.provenance import Provenance, ValueKind
from explorer.tree.split import Split, Splits
from explorer.tree.tree import NO_PARENT, ROOT, Origin, Tree


@dataclass(frozen=True)
class Node:
    weight: float
    value: Sequence[float]  # each class's weight, or one number
    impurity: float = 0.0
    split: Split | None = None
    children: Sequence[int] = ()  # positions in the list, one for each branch of the split
    gain: float = 0.0


def tree_from_nodes(
    schema: Schema, nodes: Sequence[Node], provenance: Provenance, value_kind: ValueKind | None = None
) -> tuple[Tree, list[int]]:
    """Build the tree whose root is the first of these nodes. The others may come in any order.

    A `Tree` numbers its nodes level by level, so this also returns each number's position in the list.
    """
    order, parent, seen = [ROOT], [NO_PARENT], {ROOT}
    for number, position in enumerate(order):  # grows as it goes
        split, children = nodes[position].split, nodes[position].children
        if not len(children) == len(set(children) - seen) == (split.n_branches if split else 0):
            raise ValueError(f"Node {position} needs a child of its own for each branch.")
        seen.update(children)
        order.extend(children)
        parent.extend([number] * len(children))
    ordered = [nodes[position] for position in order]
    is_leaf, value = np.array([not node.split for node in ordered]), np.array([node.value for node in ordered], float)
    tree = Tree(
        schema=schema,
        parent=np.array(parent),
        splits=Splits.of([node.split for node in ordered]),
        is_leaf=is_leaf,
        weight=np.array([node.weight for node in ordered], float),
        value=value,
        impurity=np.array([node.impurity for node in ordered], float),
        gain=np.array([node.gain for node in ordered], float),
        origin=np.where(is_leaf, Origin.NO_CANDIDATE, Origin.BEST_SPLIT),
        class_weight=np.ones(value.shape[1]),
        value_kind=value_kind or ValueKind.usual_for(schema),
        provenance=provenance,
    )
    return tree, order
