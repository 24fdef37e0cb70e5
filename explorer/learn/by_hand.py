"""Nodes whose split a person chose."""

from dataclasses import replace

import numpy as np

from explorer.errors import InputError
from explorer.learn.divide import Division
from explorer.learn.layers import Layer, assemble
from explorer.learn.level import Level
from explorer.learn.problem import Problem
from explorer.learn.settings import Settings
from explorer.learn.tally import Tally
from explorer.learn.ties import TOLERANCE
from explorer.tree.dataset import Dataset, Rows
from explorer.tree.split import BLEND, STOP, Split, Splits
from explorer.tree.tree import Origin, Tree


def stump(data: Dataset, settings: Settings, rows: Rows, split: Split | None) -> Tree:
    """One node over these rows: a leaf, or this split with a leaf on each branch. No limit on growth applies."""
    problem = Problem(data, settings, rows)
    root = problem.root()
    if split is None:
        return assemble(problem, [_leaves(problem, root)])
    division = _division(problem, root, split)
    _require_rows_on_every_branch(division, data.schema.features[split.feature].name)
    top = Layer(
        problem.summary(root), np.array([Origin.BY_HAND]), np.array([True]), division.settled(), division.gains()
    )
    return assemble(problem, [top, _leaves(problem, division.children())])


def _leaves(problem: Problem, level: Level) -> Layer:
    summary = problem.summary(level)
    return Layer.of_leaves(summary, np.where(summary.is_pure, Origin.PURE, Origin.BY_HAND))


def _division(problem: Problem, root: Level, split: Split) -> Division:
    def sending_gaps(way: int) -> Division:
        return Division(problem, root, Splits.of([replace(split, missing=way)]))

    if problem.algorithm.many_way or split.missing != BLEND:
        return sending_gaps(BLEND if problem.algorithm.many_way else split.missing)
    branch, last_first = sending_gaps(BLEND).branch, range(split.n_branches)[::-1]
    sizes = np.bincount(branch[branch >= 0], minlength=split.n_branches)
    if branch.min() >= 0:
        return sending_gaps(max(last_first, key=lambda way: sizes[way]))
    ways = [way for way in last_first if not sizes[way]] or last_first  # a branch that only gaps can fill gets them
    gains = np.array([sending_gaps(way).gains()[0] for way in ways])
    return sending_gaps(ways[int(np.argmax(gains >= gains.max() - TOLERANCE * Tally(problem, root).gain_unit[0]))])


def _require_rows_on_every_branch(division: Division, name: str) -> None:
    branch = division.branch
    if (branch == STOP).any():
        raise InputError(f"Some categories of {name!r} at this node are in no branch. Give each of them a branch.")
    if not np.bincount(branch[branch >= 0], minlength=division.families.sizes[0]).all():
        raise InputError(
            f"This split on {name!r} leaves a branch without rows. "
            "Choose a threshold or groups that part the values at this node."
        )
