"""Choosing alpha by ten-fold cross-validation and Breiman's one-standard-error rule."""

from dataclasses import dataclass

import numpy as np

from explorer.builder.fit import Fit, fit_tree
from explorer.builder.growth.methods import grower_for
from explorer.builder.progress import Progress, part_of
from explorer.builder.specification import Specification
from explorer.errors import InputError
from explorer.evaluate.losses_by_alpha import losses_by_step
from explorer.text.messages import Message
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

    @property
    def chosen_step_with_a_split(self) -> int:
        """The chosen step, or the one before it if that is a single leaf, which shows nothing."""
        return max(0, min(self.chosen_step, len(self.losses) - 2))

    def _last_step_within(self, margin: float) -> int:
        losses = self.deciding.losses
        return int(np.flatnonzero(losses <= (losses.min() + margin) * TIE)[-1])


def assign_folds(data: Dataset) -> Ints:
    """(n_rows,) dealt out in order of the target, so every fold is stratified and nothing is random."""
    folds = np.empty(len(data), np.intp)
    folds[np.argsort(data.y, kind="stable")] = np.arange(len(data)) % FOLDS
    return folds


def why_not_cross_validated(data: Dataset, specification: Specification) -> Message | None:
    if len(data) < 2:
        return Message("Cross-validation needs at least two rows. Use a larger table.")
    return grower_for(specification).why_not_cross_validated


def chosen_alpha(data: Dataset, fit: Fit) -> float:
    """Return the alpha for a tree that was fitted on `data`: cross-validation's if it asks for that, else its own."""
    if not fit.specification.pruning.pruner.cross_validates:
        return float(fit.specification.pruning.alpha)
    if len(fit.path) == 1:
        return 0.0
    return fit.path.alpha_for(cross_validate(data, fit.specification, fit.path).chosen_step)


def cross_validate(
    data: Dataset, specification: Specification, path: PruningPath, progress: Progress | None = None
) -> CrossValidation:
    """Score each step of `path`, the pruning path of the tree that the specification gives on all of `data`."""
    if reason := why_not_cross_validated(data, specification):
        raise InputError(reason)
    folds = assign_folds(data)
    sizes = np.bincount(folds)
    weights = data.balancing_weights() if specification.settings.balance and not data.schema.is_regression else None
    plain, weighted = [], []
    for fold in range(len(sizes)):
        train = data.take(np.flatnonzero(folds != fold)).renumbered()
        test = data.take(np.flatnonzero(folds == fold)).recoded(train.schema)
        fit = fit_tree(train, specification, part_of(progress, fold, len(sizes)))
        steps = fit.path.steps_at(path.trial_alphas * train.total_weight / data.total_weight)
        plain.append(losses_by_step(fit.grown, fit.path, test, steps))
        if weights is not None:
            weighted.append(losses_by_step(fit.grown, fit.path, test, steps, weights[folds == fold]))
    return _pooled(np.array(plain), sizes, _pooled(np.array(weighted), sizes) if weighted else None)


def _pooled(sums: Floats, sizes: Ints, balanced: CrossValidation | None = None) -> CrossValidation:
    """From (n_folds, 2, n_steps) sums of the losses and of their squares."""
    mean, mean_square = sums.sum(axis=0) / sizes.sum()
    errors = np.sqrt(np.maximum(mean_square - mean**2, 0) / sizes.sum())
    return CrossValidation(mean, errors, sums[:, 0] / sizes[:, None], balanced)
