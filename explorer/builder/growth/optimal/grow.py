"""Growing the optimal tree: start from the greedy one, search for a better, and say what was proved."""

import math
import time
from contextlib import suppress
from dataclasses import replace

import numpy as np

from explorer.builder.error_costs import cost_matrix
from explorer.builder.growth.greedy import grow
from explorer.builder.growth.optimal.orderings import partly_divided
from explorer.builder.growth.optimal.plan import LEAF, Shape
from explorer.builder.growth.optimal.planned_tree import planned_tree
from explorer.builder.growth.optimal.problem import Problem, problem_of
from explorer.builder.growth.optimal.search import BranchAndBound
from explorer.builder.growth.optimal.status import Status, announce
from explorer.builder.progress import Progress
from explorer.builder.settings import Settings
from explorer.builder.training_set import TrainingSet
from explorer.errors import InputError
from explorer.interruption import Enough, also_checked_by, finishing
from explorer.text.messages import Message
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Dataset, Rows
from explorer.tree.impurity import errors, is_pure
from explorer.tree.provenance import Proof
from explorer.tree.tree import ROOT, Origin, Tree

DEFAULT_DEPTH, MOST_DEPTH = 2, 3


def searched_depth(settings: Settings) -> int:
    """Return the depth of the trees that are searched, or refuse settings that the search cannot follow."""
    if (settings.max_depth or 0) > MOST_DEPTH:
        refusal = Message(
            "The optimal tree can be found to a depth of {most}, not {depth}: each level multiplies the time "
            "needed. Set the maximum depth to {most} or less, or choose a greedy criterion such as cart."
        )
        raise InputError(refusal.filled(most=MOST_DEPTH, depth=settings.max_depth))
    if settings.min_gain:
        raise InputError(
            Message(
                "The optimal tree takes no minimum gain, since its best splits may gain nothing by themselves. "
                "Set the minimum gain to 0, and limit the tree by its leaves or by alpha."
            )
        )
    return DEFAULT_DEPTH if settings.max_depth is None else int(settings.max_depth)


def greedy_start(data: Dataset, settings: Settings, rows: Rows | None = None, depth: int = 0) -> Tree:
    """Return the tree that the search has to beat: CART's, within the same limits."""
    tree = grow(data, replace(settings, criterion="cart", max_depth=searched_depth(settings)), rows, depth)
    return replace(tree, error_costs=cost_matrix(data.schema, settings))


def training_errors(tree: Tree) -> float:
    """Return what the search makes least: the training errors, by their weights and costs."""
    return float(leaf_errors(tree)[tree.leaves].sum())


def leaf_errors(tree: Tree) -> Floats:
    """Return (n_nodes,) those errors of each node, were it a leaf."""
    return errors(tree.value) if tree.error_costs is None else (tree.value @ tree.error_costs).min(axis=1)


def grow_optimal(
    data: Dataset, settings: Settings, rows: Rows | None = None, depth: int = 0, progress: Progress | None = None
) -> Tree:
    """Return the optimal tree of the training table `data`, or subtree over the `rows` of some node at this `depth`.

    At the time limit, or on `Enough`, it is the best so far. Its provenance says which.
    """
    deadline = time.monotonic() + (math.inf if settings.time_limit is None else settings.time_limit)
    training = TrainingSet(data, settings, rows)
    shape = Shape.of(max(0, searched_depth(settings) - depth), settings.max_leaves)
    with finishing() as stops:
        greedy = greedy_start(data, settings, rows, depth)
        problem = problem_of(training, [greedy.split(node) for node in np.flatnonzero(greedy.asks).tolist()])
        tree, score = _without_idle_splits(greedy, problem)
        search = _search_from(score, problem, training_errors(greedy))
    is_complete = not stops and _complete(search, shape, deadline, progress)
    with finishing():
        if search.plan:
            tree = planned_tree(search.plan, problem, training, rows or Rows.whole(len(data)))
    with suppress(Enough):
        if progress:
            progress(1.0)
    is_partial = shape != LEAF and problem.leaf_score > 0 and partly_divided(replace(data, X=training.X))
    proof = Proof.STOPPED if not is_complete else Proof.PROVED_AMONG_TRIED if is_partial else Proof.PROVED
    origin = np.where(tree.node_depth + depth >= searched_depth(settings), Origin.MAX_DEPTH, Origin.OPTIMAL)
    return replace(
        tree,
        origin=np.where(is_pure(tree.value), Origin.PURE, origin),
        error_costs=greedy.error_costs,
        provenance=replace(tree.provenance, algorithm=settings.criterion, proof=proof),
    )


def _search_from(score: float, problem: Problem, greedy_errors: float) -> BranchAndBound:
    """A search that has this score to beat, and announces each tree that does."""

    def tell() -> None:
        best = min(problem.scoring.errors_in(search.score), greedy_errors) if search.plan else greedy_errors
        announce(Status(best, greedy_errors))

    search = BranchAndBound(problem, score)
    search.on_better = tell
    tell()
    return search


def _complete(search: BranchAndBound, shape: Shape, deadline: float, progress: Progress | None) -> bool:
    """Search until every tree is ruled out, and return whether that was reached."""

    def check_time() -> None:
        if time.monotonic() > deadline:
            raise Enough

    try:
        with also_checked_by(check_time):
            for depth in range(1, shape.depth):  # these are quick, and may give a better tree to beat
                search.run(Shape.of(depth, shape.leaves))
            search.run(shape, progress)
    except Enough:
        return False
    return True


def _without_idle_splits(tree: Tree, problem: Problem) -> tuple[Tree, float]:
    """The tree with only those subtrees that save errors, and its score."""
    scoring, is_cut = problem.scoring, np.zeros(len(tree), np.bool_)
    score = leaf_errors(tree) / scoring.unit
    for node in np.flatnonzero(tree.asks)[::-1].tolist():
        with_split = score[tree.children(node)].sum() + scoring.split_cost[tree.splits.feature[node]]
        is_cut[node], score[node] = score[node] <= with_split, min(score[node], with_split)
    return tree.cut(is_cut).compacted(), float(score[ROOT])
