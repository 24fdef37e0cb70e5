"""Every algorithm on the same rows and the same folds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.analysis.cross_validation import FOLDS, cross_validate, part_of
from explorer.learn.algorithms import ALGORITHMS, Algorithm, algorithm_for
from explorer.learn.cost_complexity import pruning_path
from explorer.learn.error_based import prune_by_errors
from explorer.learn.grow import grow
from explorer.learn.settings import Progress, Settings
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Dataset, Schema
from explorer.tree.tree import Tree

CLEAR_LEAD = 2  # standard errors of the difference between two algorithms, fold by fold


@dataclass(frozen=True, eq=False)
class Entrant:
    title: str
    settings: Settings
    tree: Tree

    @property
    def algorithm(self) -> Algorithm:
        return algorithm_for(self.settings, self.tree.schema)


@dataclass(frozen=True, eq=False)
class Result:
    entrant: Entrant
    loss: float  # of the rows whose fold was left out
    fold_losses: Floats  # (n_folds,)


def able_criteria(schema: Schema) -> list[str]:
    return [name for name, algorithm in ALGORITHMS.items() if algorithm.regresses or not schema.is_regression]


def compare(data: Dataset, settings: Settings, pruned: bool, progress: Progress | None = None) -> list[Result]:
    """With the limits of `settings`. The folds depend on the rows alone, so they are the same for all."""
    criteria = able_criteria(data.schema)
    return [
        _result(data, replace(settings, criterion=criterion), pruned, part_of(progress, index, len(criteria)))
        for index, criterion in enumerate(criteria)
    ]


def entrant_for(data: Dataset, settings: Settings, pruned: bool, progress: Progress | None = None) -> Entrant:
    """The tree that `compare` scores, without cross-validating it unless that chooses its alpha."""
    algorithm = algorithm_for(settings, data.schema)
    if pruned and not algorithm.own_pruning:
        return _result(data, settings, pruned, progress).entrant
    return Entrant(algorithm.title, settings, _grown(data, settings, pruned, progress))


def _grown(data: Dataset, settings: Settings, error_based: bool, progress: Progress | None) -> Tree:
    tree = grow(data, settings, progress=progress)
    return prune_by_errors(tree, data, settings) if error_based else tree


def _result(data: Dataset, settings: Settings, pruned: bool, progress: Progress | None) -> Result:
    """Pruned as the app first shows it: in the algorithm's own way, or by cross-validation but not to one leaf."""
    algorithm = algorithm_for(settings, data.schema)
    error_based = pruned and algorithm.own_pruning
    tree = _grown(data, settings, error_based, part_of(progress, 0, 1 + FOLDS))
    path = pruning_path(tree)
    in_folds = progress and (lambda done: progress((1 + FOLDS * done) / (1 + FOLDS)))
    validation = cross_validate(data, settings, path, error_based=error_based, progress=in_folds)
    step = max(0, min(validation.chosen_step, len(path) - 2)) if pruned and not error_based else 0
    entrant = Entrant(algorithm.title, settings, path.pruned(tree, step))
    return Result(entrant, float(validation.losses[step]), validation.fold_losses[:, step])


def leader(results: Sequence[Result]) -> Result:
    """The lowest loss; among equals, the smallest tree."""
    return min(results, key=lambda result: (result.loss, result.entrant.tree.n_leaves))


def is_clearly_behind(result: Result, best: Result) -> bool:
    """A rule of thumb, not a test: the folds' trees share most of their rows."""
    gaps = result.fold_losses - best.fold_losses
    return bool(gaps.mean() > CLEAR_LEAD * gaps.std(ddof=1) / np.sqrt(len(gaps)))
