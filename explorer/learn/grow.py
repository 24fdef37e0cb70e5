"""Growing a tree a level at a time, so that Python's cost is paid for each level and not for each node."""

from dataclasses import replace

import numpy as np

from explorer.learn.columns import Encoded, encode
from explorer.learn.divide import Division
from explorer.learn.layers import Layer, assemble
from explorer.learn.level import Level
from explorer.learn.problem import Problem, Summary, errors
from explorer.learn.search import search, snapped
from explorer.learn.settings import Progress, Settings
from explorer.learn.tally import Tally
from explorer.learn.ties import TOLERANCE
from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import Dataset, Rows
from explorer.tree.impurity import SLACK
from explorer.tree.split import NO_FEATURE, Splits
from explorer.tree.tree import Origin, Tree

BLOCK = 1 << 14  # entries of a level that are searched together, so that their arrays stay in the cache
REFRESH = 4  # levels after which the codes are copied in node order, so that a block finds its own close together
COLLAPSE_MARGIN = 0.001  # training errors that a C4.5 subtree must save


def grow(
    data: Dataset, settings: Settings, rows: Rows | None = None, depth: int = 0, progress: Progress | None = None
) -> Tree:
    """The tree of the training table `data`, or its subtree over the `rows` of some node at this `depth`."""
    problem, report = Problem(data, settings, rows), progress or (lambda done: None)
    report(0.0)
    columns, level = encode(problem.X, data.schema), problem.root()
    all_work, layers = _work_left(level), list[Layer]()
    while True:
        summary = problem.summary(level)
        origin = _reasons_to_stop(problem, summary, depth + len(layers))
        is_open = origin == Origin.BEST_SPLIT
        if not is_open.any():
            break
        level, found = level.only(is_open), []
        if len(level.row) > BLOCK and len(layers) % REFRESH == REFRESH - 1:
            columns.rearrange(level.slots())
            level = replace(level, slot=np.arange(len(level.row)))
        done = max(0.0, 1 - _work_left(level) / all_work) if progress else 0.0
        for block in level.blocks(BLOCK):
            report(done)
            found.append(_best_splits(Tally(problem, block), columns))
        origins, splits, gains = zip(*found, strict=True)
        origin[is_open] = np.concatenate(origins)
        is_split = origin == Origin.BEST_SPLIT
        if not is_split.any():
            break
        division = Division(problem, level.only(is_split[is_open]), Splits.joined(splits))
        layers.append(Layer(summary, origin, is_split, division.settled(), np.concatenate(gains)))
        level = division.children()
    tree = _finished(problem, assemble(problem, [*layers, Layer.of_leaves(summary, origin)]))
    report(1.0)
    return tree


def _work_left(level: Level) -> float:
    return float((level.node_weight * np.log2(1 + level.node_weight)).sum())


def _reasons_to_stop(problem: Problem, summary: Summary, depth: int) -> Ints:
    """(n_nodes,) why each node is a leaf, as far as that is known without a search; otherwise BEST_SPLIT."""
    origin = np.full(len(summary.weight), Origin.BEST_SPLIT if problem.X.shape[1] else Origin.NO_CANDIDATE)
    origin[summary.weight <= 2 * problem.min_leaf - SLACK] = Origin.TOO_LIGHT
    if problem.settings.max_depth is not None and depth >= problem.settings.max_depth:
        origin[:] = Origin.MAX_DEPTH
    origin[summary.is_pure] = Origin.PURE
    return origin


def _best_splits(tally: Tally, columns: Encoded) -> tuple[Ints, Splits, Floats]:
    """What becomes of each node; and for those that are split, the splits and their gains."""
    contest = search(tally, columns)
    gain = contest.offers.gain[contest.winner, np.arange(len(tally.nodes))] * tally.gain_unit
    origin = np.full(len(gain), Origin.BEST_SPLIT)
    origin[gain < tally.problem.settings.min_gain - TOLERANCE * tally.gain_unit] = Origin.MIN_GAIN
    origin[contest.winner == NO_FEATURE] = Origin.NO_CANDIDATE
    nodes = (origin == Origin.BEST_SPLIT).nonzero()[0]
    return origin, contest.offers.splits(contest.winner[nodes], nodes), gain[nodes]


def _finished(problem: Problem, tree: Tree) -> Tree:
    if problem.algorithm.collapses:
        own = errors(tree.value)
        futile = ~tree.is_leaf & (tree.sum_over_leaves(own) >= own - COLLAPSE_MARGIN)
        tree = replace(tree, origin=np.where(futile, Origin.COLLAPSED, tree.origin)).cut(futile).compacted()
    if problem.algorithm.snaps_thresholds:
        tree = replace(tree, splits=snapped(tree.splits, problem.data.X))
    return tree
