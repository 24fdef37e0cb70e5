"""Cost-complexity pruning: the alpha at which each node becomes a leaf, found in one pass from the leaves up."""

from heapq import heappop, heappush

import numpy as np

from explorer.errors import InputError
from explorer.interruption import checkpoint
from explorer.text.messages import Message
from explorer.tree.arrays import Floats, Ints, row_batches
from explorer.tree.impurity import entropy, errors
from explorer.tree.pruning_path import ALPHA_TOLERANCE, PruningPath
from explorer.tree.tree import ROOT, Tree

COSTS = {  # of each training row of a leaf
    "impurity": Message("the criterion's impurity"),
    "entropy": Message("entropy"),
    "errors": Message("misclassification error"),
}


def pruning_path(tree: Tree, cost: str = "impurity") -> PruningPath:
    """Return every tree that alpha can make of this one, which must hold no nodes that were cut away."""
    costs = _leaf_costs(tree, cost)
    strength, links = _link_strengths(tree, costs)
    reach = strength - ALPHA_TOLERANCE * costs  # ties prune, so a node goes at any alpha from here on
    alphas = _distinct_alphas(strength[links], reach[links])
    leaf_from = np.where(tree.is_leaf, 0, 1 + alphas.searchsorted(reach))
    for level in tree.levels[1:]:
        np.minimum(leaf_from[level], leaf_from[tree.parent[level]], out=leaf_from[level])

    lost = np.bincount(leaf_from, np.maximum(tree.n_children - 1, 0), len(alphas) + 1).astype(np.intp)
    is_step = lost > 0  # a tie further up can take a link away before its own turn
    is_step[0] = True
    n_leaves = 1 + lost.sum() - lost.cumsum()
    return PruningPath(np.append(0.0, alphas)[is_step], n_leaves[is_step], (is_step.cumsum() - 1)[leaf_from], costs)


def require_cost(cost: str, is_regression: bool) -> None:
    if not isinstance(cost, str) or cost not in COSTS:
        raise InputError(
            Message(
                "There is no leaf cost called {name}. Choose one of {choices}.",
                name=repr(cost),
                choices=", ".join(COSTS),
            )
        )
    if is_regression and cost != "impurity":
        raise InputError(
            Message(
                "The leaf cost '{cost}' needs classes, but the task is regression. "
                "Choose the cost 'impurity', which is the squared error.",
                cost=cost,
            )
        )


def _leaf_costs(tree: Tree, cost: str) -> Floats:
    require_cost(cost, tree.schema.is_regression)
    if cost == "errors" and tree.error_costs is not None:
        parts = [(tree.value[nodes] @ tree.error_costs).min(axis=1) for nodes in row_batches(*tree.value.shape)]
        return np.concatenate(parts)
    if cost == "errors":
        return errors(tree.value)
    if cost == "entropy":
        return tree.weight * np.concatenate([entropy(tree.value[nodes]) for nodes in row_batches(*tree.value.shape)])
    return tree.weight * tree.impurity


def _link_strengths(tree: Tree, costs: Floats) -> tuple[Floats, Ints]:
    """The alpha at which each node would become a leaf if nothing above it did first, and the nodes that get to.

    A link is a connected group of splits that are cut together; its strength is the cost that they save for each
    leaf that they add. A split takes in the links below it that are stronger than itself, strongest first, since
    they still stand when its turn comes. Each subtree keeps its links in a heap, and the smaller heap joins the larger.
    """
    saved = (costs - np.bincount(tree.parent[1:], costs[1:], len(tree))).tolist()
    added, parent = (tree.n_children - 1).tolist(), tree.parent.tolist()
    strength = [0.0] * len(tree)
    heaps: dict[int, list[tuple[float, int]]] = {}
    for node in np.flatnonzero(~tree.is_leaf)[::-1].tolist():
        checkpoint()
        heap, saving, leaves = heaps.pop(node, []), saved[node], added[node]
        while heap and -heap[0][0] * leaves >= saving:
            _, below = heappop(heap)
            saving += saved[below]
            leaves += added[below]
        saved[node], added[node], strength[node] = saving, leaves, saving / leaves
        heappush(heap, (-strength[node], node))
        other = heaps.setdefault(parent[node], heap)
        if other is not heap:
            if len(other) < len(heap):
                heaps[parent[node]], other, heap = heap, heap, other
            for link in heap:
                heappush(other, link)
    return np.array(strength), np.array([node for _, node in heaps.get(parent[ROOT], [])], np.intp)


def _distinct_alphas(strength: Floats, reach: Floats) -> Floats:
    """The strengths in ascending order, without those that tie with an earlier one. What saves nothing counts as 0."""
    strength = np.where(reach <= 0, 0.0, strength)
    order = strength.argsort()
    alphas, last = [], -np.inf
    for alpha, start in zip(strength[order].tolist(), reach[order].tolist(), strict=True):
        if start > last:
            alphas.append(last := alpha)
    return np.array(alphas, np.float64)
