"""A tree part of the way up: after so many of its splits, or at so many leaves."""

import heapq

import numpy as np

from explorer.tree.arrays import Ints
from explorer.tree.pruning_path import PruningPath
from explorer.tree.tree import ROOT, Tree


def splits_in_order(tree: Tree) -> Ints:
    """The nodes that split, a level at a time, as the grower makes them."""
    return np.flatnonzero(tree.asks)


def with_splits(tree: Tree, nodes: Ints | list[int]) -> Tree:
    """With only these nodes split. Every node keeps its number."""
    return tree.cut(~np.isin(np.arange(len(tree)), nodes))


def trees_of_size(tree: Tree, path: PruningPath, n_leaves: int) -> list[Tree]:
    """The grown tree cut back to exactly this many leaves; failing that, to the sizes on either side.

    Splits are put back in the reverse of the order in which alpha prunes them. So a size that is on the pruning
    path gives that very tree, and one that the path skips takes the next splits that save most and still fit.
    """
    saved = path.cost - np.bincount(tree.parent[1:], path.cost[1:], len(tree))
    opened, too_wide, size = list[int](), list[int](), 1
    waiting = [(0, 0.0, ROOT)]
    while waiting and size < n_leaves:
        node = heapq.heappop(waiting)[-1]
        if size + len(children := tree.children(node)) - 1 > n_leaves:
            too_wide.append(node)
        elif children:
            opened.append(node)
            size += len(children) - 1
            for child in children:
                heapq.heappush(waiting, (-int(path.leaf_from[child]), -float(saved[child]), child))
    if size == n_leaves or not too_wide:
        return [with_splits(tree, opened)]
    narrowest = min(too_wide, key=lambda node: tree.n_children[node])
    return [with_splits(tree, opened), with_splits(tree, [*opened, narrowest])]
