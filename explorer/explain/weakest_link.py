"""A split's effective alpha: the sum that decides whether it survives an alpha."""

from dataclasses import dataclass

import numpy as np

from explorer.tree.pruning_path import PruningPath
from explorer.tree.tree import ROOT, Tree


@dataclass(frozen=True)
class WeakestLink:
    leaf_cost: float  # of the node as one leaf
    subtree_cost: float  # of the leaves under it
    n_leaves: int
    cut_at: float  # the alpha at which it stops being a split
    goes_with_ancestor: bool  # a split above it is cut at that alpha, and takes it along

    @property
    def crossing(self) -> float:
        """The alpha at which the leaf and this subtree cost the same."""
        return max(self.leaf_cost - self.subtree_cost, 0.0) / (self.n_leaves - 1)

    def totals(self, alpha: float) -> tuple[float, float]:
        """As a leaf, and as the subtree."""
        return self.leaf_cost + alpha, self.subtree_cost + alpha * self.n_leaves


def weakest_link(grown: Tree, path: PruningPath, node: int, step: int) -> WeakestLink:
    """Return a split's costs, with its subtree as it is at this step or, if pruned by then, as it last stood."""
    cut_step = int(path.leaf_from[node])
    tree = path.pruned(grown, min(step, cut_step - 1))
    cost, leaves = (tree.sum_over_leaves(amounts)[node] for amounts in (path.cost, np.ones(len(tree))))
    with_ancestor = node != ROOT and path.leaf_from[tree.parent[node]] == cut_step
    return WeakestLink(
        float(path.cost[node]), float(cost), int(leaves), float(path.alphas[cut_step]), bool(with_ancestor)
    )


def next_to_go(path: PruningPath, step: int) -> int | None:
    """The highest of the splits that the next step cuts."""
    return int((path.leaf_from == step + 1).argmax()) if step + 1 < len(path) else None
