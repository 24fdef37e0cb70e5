"""Room to grow trees and forests, and to search a tree."""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace

from explorer.builder.algorithms import algorithm_named
from explorer.builder.forest import ROWS_TOGETHER, TOO_LARGE_FOREST
from explorer.builder.growth.optimal.grow import MOST_DEPTH
from explorer.builder.growth.optimal.problem import COUNTS_AT_ONCE, MOST_RANKS
from explorer.builder.settings import Settings
from explorer.builder.size_limit import NODE_BYTES, trees_limited_to
from explorer.errors import InputError
from explorer.explain.decision_regions import MOST_CELLS
from explorer.pipeline.cost import copies_of_a_row, orderings_of
from explorer.text.amounts import rows_text
from explorer.text.lists import sentences
from explorer.text.messages import Message, Text
from explorer.tree.dataset import Dataset
from explorer.tree.tree import Tree
from explorer.ui import memory
from explorer.ui.turns import ServerFullError, reserved

# Bytes at the peak, as measured.
GROWTH_CELL, GROWTH_ROW = 16, 200
FOREST_COPIES = 2  # of the small trees that are grown together
VOTE_COPIES = 5  # of the rows' estimates, while a tree's are added to them
SEARCH_RANK, SEARCH_COUNT = 16, 60
WEIGHT = 8
SPARE_TREES = 1  # a pruner's copy, or the fold before
TREES_SHARE = 0.55  # of the room, for one job's trees; the rest is for its table and for the tree on screen


def trees_within_budget() -> AbstractContextManager[object]:
    """Stop any tree that outgrows its share, as no estimate can be sure of one that copies rows down its branches."""
    return trees_limited_to(_tree_limit(1))


def room_to_search(tree: Tree) -> AbstractContextManager[object]:
    """For counterfactuals, which keep two bounds on each class at each node, and at each open way down."""
    return reserved(3 * WEIGHT * tree.value.shape[1] * int(tree.present.sum()))


def room_to_map(tree: Tree) -> AbstractContextManager[object]:
    """For decision regions, which add up each leaf's estimates over a grid."""
    return reserved(2 * WEIGHT * tree.value.shape[1] * (tree.n_leaves + min(tree.n_leaves, MOST_CELLS) ** 2))


@contextmanager
def room_to_grow(data: Dataset, *each: Settings) -> Iterator[None]:
    """For growing, or cross-validating, a tree by each of these settings, and keeping them all."""
    most = _tree_limit(len(each))
    # Only many classes are refused beforehand: a tree of a few has far fewer nodes than it might.
    if _weights(data) > NODE_BYTES and not _fit(data, each, most):
        raise InputError(_too_many_classes(data, each, most))
    sizes = [min(most, _most_nodes(data, one, copies_of_a_row(data, one)) * _node_bytes(data)) for one in each]
    working = growth_bytes(data)
    if not data.schema.is_regression and any(algorithm_named(one.criterion).searches for one in each):
        working += _search_bytes(data)
    wanted, n_trees = int(working + sum(sizes) + SPARE_TREES * max(sizes)), len(each) + SPARE_TREES
    least = working + n_trees * int(max(_most_nodes(data, one) for one in each)) * _weights(data)
    with reserved(wanted, min(wanted, least)) as granted:
        is_short = granted < wanted
        try:
            with trees_limited_to((granted - working) // n_trees if is_short else most):
                yield
        except InputError as error:
            raise ServerFullError(error.message) if is_short else error from None


@contextmanager
def room_for_forest(data: Dataset, n_trees: int) -> Iterator[int]:
    """Yield the bytes that its trees may take. None is refused here, as only the first trees tell their size."""
    working, most = _forest_growth_bytes(data, n_trees), _tree_limit(1)
    wanted = working + min(most, _forest_bytes(data, n_trees))
    with reserved(wanted, min(wanted, working + most // 8)) as granted:
        try:
            yield granted - working
        except InputError as error:
            raise ServerFullError(error.message) if granted < wanted else error from None


@contextmanager
def room_to_vote(n_trees: int, *subsets: Dataset) -> Iterator[None]:
    """For a forest's answers to these rows, its training rows first. Its trees may be grown meanwhile, and dropped."""
    train, n_rows = subsets[0], sum(map(len, subsets))
    needed = _forest_growth_bytes(train, n_trees) + _forest_bytes(train, 2) + VOTE_COPIES * n_rows * _weights(train)
    if needed > 2 * _tree_limit(1):
        raise InputError(TOO_LARGE_FOREST)
    with reserved(needed):
        yield


def can_keep_forest(data: Dataset, n_trees: int) -> bool:
    """Return whether a forest is sure to take little of the room, however noisy the rows."""
    return _forest_bytes(data, n_trees) <= _tree_limit(1) // 2


def _forest_bytes(data: Dataset, n_trees: int) -> int:
    return n_trees * 2 * len(data) * _node_bytes(data)


def _forest_growth_bytes(data: Dataset, n_trees: int) -> int:
    together = min(_forest_bytes(data, n_trees), 2 * ROWS_TOGETHER * NODE_BYTES)
    return growth_bytes(data) + FOREST_COPIES * together


def growth_bytes(data: Dataset) -> int:
    return GROWTH_CELL * data.X.size + GROWTH_ROW * len(data)


def _search_bytes(data: Dataset) -> int:
    """For the optimal tree. More ranks than the most are refused as they are made."""
    ranks = min(len(data) * orderings_of(data), MOST_RANKS)
    return SEARCH_RANK * ranks + SEARCH_COUNT * min(ranks * len(data.schema.classes), COUNTS_AT_ONCE)


def _tree_limit(n_trees: int) -> int:
    return int(TREES_SHARE * memory.ROOM / (n_trees + SPARE_TREES))


def _weights(data: Dataset) -> int:
    return WEIGHT * max(1, len(data.schema.classes))


def _node_bytes(data: Dataset) -> int:
    return NODE_BYTES + _weights(data)


def _fit(data: Dataset, each: tuple[Settings, ...], most: int) -> bool:
    return all(_most_nodes(data, settings) * _node_bytes(data) <= most for settings in each)


def _most_nodes(data: Dataset, settings: Settings, copies: float = 1.0) -> float:
    """Those of a tree that finds only noise, and so goes on until each leaf is as small as it may be."""
    algorithm = algorithm_named(settings.criterion)
    widths = sorted(len(column.categories) for column in data.schema.features if algorithm.multiway)
    widths = [width for width in widths if width > 2]
    smallest_leaf = 1 if widths else settings.min_leaf or algorithm.default_min_leaf  # it binds only two branches
    rows_a_leaf = max(1.0, smallest_leaf * len(data) / data.total_weight)  # that size is a weight
    by_rows = 2 * copies * len(data) / rows_a_leaf
    if (depth := MOST_DEPTH if algorithm.searches else settings.max_depth) is None:
        return by_rows
    nodes = level = 1
    for _ in range(depth):
        level *= widths.pop() if widths else 2
        if (nodes := nodes + level) >= by_rows:
            return by_rows
    return nodes


def _too_many_classes(data: Dataset, each: tuple[Settings, ...], most: int) -> Text:
    def fits(**limit: int) -> bool:
        return _fit(data, tuple(replace(settings, **limit) for settings in each), most)  # type: ignore[arg-type]

    cause = Message(
        "With the {classes} classes of '{target}' and {rows}, a tree could outgrow this server's memory.",
        classes=f"{len(data.schema.classes):,}",
        target=data.schema.target.name,
        rows=rows_text(len(data)),
    )
    depth = max((depth for depth in range(64) if fits(max_depth=depth)), default=0)
    leaf = math.ceil(2 * len(data) * _node_bytes(data) / most)
    if fits(min_leaf=leaf):
        advice = Message(
            "Under Growth, set the minimum leaf size to {leaf} or the maximum depth to {depth}. "
            "Or choose a target with fewer classes.",
            leaf=leaf,
            depth=depth,
        )
    else:
        advice = Message(
            "Under Growth, set the maximum depth to {depth}. Or choose a target with fewer classes.", depth=depth
        )
    return sentences(cause, advice)
