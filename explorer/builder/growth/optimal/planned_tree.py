"""From the search's plan to an ordinary tree."""

from dataclasses import replace

import numpy as np

from explorer.builder.growth.optimal.plan import LEAF, Plan, Shape
from explorer.builder.growth.optimal.problem import Problem
from explorer.builder.growth.optimal.search import BranchAndBound
from explorer.builder.growth.stump import stump
from explorer.builder.splitter.candidates import threshold_between
from explorer.builder.training_set import TrainingSet
from explorer.tree.arrays import Bools, Floats
from explorer.tree.dataset import Rows, Schema
from explorer.tree.ordered_split import split_at
from explorer.tree.split import FRACTIONAL, Split
from explorer.tree.tree import ROOT, Tree


def planned_tree(plan: Plan | Shape, problem: Problem, training: TrainingSet, all_rows: Rows) -> Tree:
    """Return the subtree over a problem's rows. `all_rows` are those of the training set."""
    if isinstance(plan, Shape):
        plan = BranchAndBound(problem).run(plan).plan or LEAF
    row = np.sort(problem.row)
    rows = Rows(all_rows.index[row], all_rows.share[row])
    if isinstance(plan, Shape):
        return stump(training.data, training.settings, rows, None)
    feature, goes_left = int(problem.scoring.feature[plan.ordering]), problem.ranks[plan.ordering] <= plan.rank
    values = training.X[problem.row, feature]
    lowest_goes_left = goes_left[np.flatnonzero(values == np.nanmin(values))[0]]
    takes_first = goes_left if lowest_goes_left else ~goes_left  # as in CART, the lowest value or code takes branch 0
    sides = (plan.left, plan.right) if lowest_goes_left else (plan.right, plan.left)
    tree = stump(training.data, training.settings, rows, _split(training.data.schema, feature, values, takes_first))
    for child, side, is_in in zip(tree.children(ROOT), sides, (takes_first, ~takes_first), strict=True):
        tree = tree.grafted(child, planned_tree(side, problem.only(is_in), training, all_rows))
    return tree


def _split(schema: Schema, feature: int, values: Floats, takes_first: Bools) -> Split:
    """The split that parts a node's rows so."""
    is_missing = np.isnan(values)
    first, second = values[takes_first & ~is_missing], values[~takes_first & ~is_missing]
    missing = int(not takes_first[is_missing][0]) if is_missing.any() else FRACTIONAL
    if schema.features[feature].is_nominal:
        groups = tuple(tuple(np.unique(side).astype(np.intp).tolist()) for side in (first, second))
        return Split(feature, groups=groups, missing=missing)
    threshold = float(threshold_between(first.max(), second.min())) if len(second) else np.inf
    return replace(split_at(schema, feature, threshold), missing=missing)
