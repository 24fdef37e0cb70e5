"""Keeping a subtree's tests, and sending other rows down them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.learn.divide import Division
from explorer.learn.level import Level
from explorer.learn.problem import Problem
from explorer.learn.segments import Segments
from explorer.tree.arrays import Bools, Ints, spans
from explorer.tree.split import STOP, Splits

NEW = -1  # the model of a leaf made for a category that had no branch


@dataclass(eq=False)
class Shape:
    """The tests of any number of subtrees. A node's children are neighbours."""

    splits: Splits
    test: Ints  # (n_nodes,) a node's place in `splits`
    first_child: Ints  # (n_nodes,)
    is_leaf: Bools  # (n_nodes,)


@dataclass(frozen=True, eq=False)
class Filled:
    """One level of several refilled subtrees."""

    level: Level
    top: Ints  # (n_nodes,) which of the subtrees a node is in
    model: Ints  # (n_nodes,) the node that it copies, or NEW
    is_split: Bools  # (n_nodes,) a node that no row reaches is not
    division: Division | None  # of the nodes that are split, if any are


def refill(problem: Problem, shape: Shape, models: Ints, level: Level) -> Iterator[Filled]:
    """Send the rows of each node of `level` down a copy of the subtree under the matching one of `models`."""
    top = np.arange(len(models))
    while True:
        is_split = (models != NEW) & ~shape.is_leaf[models] & (level.nodes.sizes > 0)
        if not is_split.any():
            yield Filled(level, top, models, is_split, None)
            return
        division = Division(problem, level.only(is_split), shape.splits.take(shape.test[models[is_split]]))
        below = spans(shape.first_child[models[is_split]], division.families.sizes)
        if division.branch.min() == STOP:
            division, below = _with_new_branches(division, below)
        yield Filled(level, top, models, is_split, division)
        level, top, models = division.children(), division.families.spread(top[is_split]), below


def _with_new_branches(division: Division, models: Ints) -> tuple[Division, Ints]:
    """A leaf for each category that has no branch, in category order; and the model of every child."""
    splits, families, stranded = division.splits, division.families, division.branch == STOP
    codes = division.values[stranded].astype(np.intp)
    width = int(codes.max()) + 1
    new_node, new_code = np.divmod(np.unique(division.level.node[stranded] * width + codes), width)

    # Children are numbered old first, then new. Each takes its place in its family by its earliest category.
    node, code = np.append(splits.entry_node, new_node), np.append(splits.entry_code, new_code)
    child = np.append(families.starts[splits.entry_node] + splits.entry_branch, len(models) + np.arange(len(new_node)))
    parent = np.append(families.owners(), new_node)
    earliest = np.full(len(parent), code.max() + 1)
    np.minimum.at(earliest, child, code)
    order = np.lexsort((earliest * np.isin(parent, new_node), parent))
    branch = np.empty(len(order), np.intp)
    branch[order] = Segments(np.bincount(parent)).places()

    listed = np.lexsort((code, node))
    splits = replace(splits, entry_node=node[listed], entry_code=code[listed], entry_branch=branch[child[listed]])
    return Division(division.problem, division.level, splits), np.append(models, np.full(len(new_node), NEW))[order]
