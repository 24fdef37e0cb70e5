"""Choosing alpha by ten-fold cross-validation and Breiman's one-standard-error rule."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.losses import losses_by_step
from explorer.errors import InputError
from explorer.learn.cost_complexity import pruning_path
from explorer.learn.error_based import prune_by_errors
from explorer.learn.grow import grow
from explorer.learn.settings import Progress, Settings
from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import Dataset
from explorer.tree.pruning_path import PruningPath

FOLDS = 10
TIE = 1 + 1e-10  # losses within this ratio are equal


@dataclass(frozen=True, eq=False)
class CrossValidation:
    losses: Floats  # (n_steps,) the error rate, or mean squared error, of rows whose fold was left out
    standard_errors: Floats  # (n_steps,)
    fold_losses: Floats  # (n_folds, n_steps)
    balanced: "CrossValidation | None" = None  # the same with each class counting alike, if the tree was grown so

    @property
    def deciding(self) -> "CrossValidation":
        """By plain accuracy, a tree that seeks out a rare class would lose to a single leaf that ignores it."""
        return self.balanced or self

    @property
    def best_step(self) -> int:
        """The smallest tree with the lowest loss."""
        return self._last_step_within(0.0)

    @property
    def chosen_step(self) -> int:
        """The smallest tree within one standard error of the best."""
        return self._last_step_within(self.deciding.standard_errors[self.best_step])

    def _last_step_within(self, margin: float) -> int:
        losses = self.deciding.losses
        return int(np.flatnonzero(losses <= (losses.min() + margin) * TIE)[-1])


def assign_folds(data: Dataset) -> Ints:
    """(n_rows,) dealt out in order of the target, so every fold is stratified and nothing is random."""
    folds = np.empty(len(data), np.intp)
    folds[np.argsort(data.y, kind="stable")] = np.arange(len(data)) % FOLDS
    return folds


def part_of(progress: Progress | None, index: int, n_parts: int) -> Progress | None:
    """The progress of one of several equal parts of a task."""
    return None if progress is None else lambda done: progress((index + done) / n_parts)


def cross_validate(
    data: Dataset,
    settings: Settings,
    path: PruningPath,
    cost: str = "impurity",
    error_based: bool = False,
    progress: Progress | None = None,
) -> CrossValidation:
    """Score each step of `path`, the pruning path of the tree that these settings give on all of `data`."""
    if len(data) < 2:
        raise InputError("Cross-validation needs at least two rows. Use a larger table.")
    folds = assign_folds(data)
    sizes = np.bincount(folds)
    weights = data.balancing_weights() if settings.balance and not data.schema.is_regression else None
    plain, weighted = [], []
    for fold in range(len(sizes)):
        report = part_of(progress, fold, len(sizes))
        train = data.take(np.flatnonzero(folds != fold)).renumbered()
        test = data.take(np.flatnonzero(folds == fold)).recoded(train.schema)
        tree = grow(train, settings, progress=part_of(report, 0, 1 + error_based))
        if error_based:
            tree = prune_by_errors(tree, train, settings, progress=part_of(report, 1, 2))
        own_path = pruning_path(tree, cost)
        steps = own_path.steps_at(path.trial_alphas * len(train) / len(data))
        plain.append(losses_by_step(tree, own_path, test, steps))
        if weights is not None:
            weighted.append(losses_by_step(tree, own_path, test, steps, weights[folds == fold]))
    return _pooled(np.array(plain), sizes, _pooled(np.array(weighted), sizes) if weighted else None)


def _pooled(sums: Floats, sizes: Ints, balanced: CrossValidation | None = None) -> CrossValidation:
    """From (n_folds, 2, n_steps) sums of the losses and of their squares."""
    mean, mean_square = sums.sum(axis=0) / sizes.sum()
    errors = np.sqrt(np.maximum(mean_square - mean**2, 0) / sizes.sum())
    return CrossValidation(mean, errors, sums[:, 0] / sizes[:, None], balanced)
