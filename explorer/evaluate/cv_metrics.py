"""The table of the scores by which alpha can be chosen. The slider and the pruning chart speak in the same one."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from explorer.builder.error_costs import row_costs, row_losses
from explorer.builder.specification import Specification
from explorer.errors import InputError
from explorer.evaluate.auc_by_alpha import auc_by_step
from explorer.evaluate.losses_by_alpha import (
    Losses,
    error_costs,
    errors,
    log_losses,
    losses_by_step,
    row_log_losses,
)
from explorer.evaluate.metrics import Metrics, best_guess
from explorer.evaluate.roc import roc_of
from explorer.text import glossary
from explorer.text.glossary import Term
from explorer.text.lists import any_of
from explorer.text.messages import Message
from explorer.text.numbers import NO_FIGURE, rounded, share_text
from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import UNSEEN, Dataset, Schema
from explorer.tree.pruning_path import PruningPath
from explorer.tree.tree import Tree


@dataclass(frozen=True)
class Metric:
    """Each is worked out as a loss, which is lower for a better tree, and shown as a score."""

    term: Term
    headline: Message  # with places for the target, the score and the rows
    score: Callable[[Floats], Floats] = lambda loss: 1 - loss
    spelling: Callable[[float], str] = share_text
    losses: Losses | None = errors  # None for the AUC, which is no mean over rows
    # What each row counts for beside its weight, given the weights of the classes that the tree was grown with.
    scale: Callable[[Dataset, Floats], Floats | None] = lambda data, class_weight: None
    takes_best: bool = False  # rather than the smallest tree within one standard error of it
    positive: str | None = None  # the class whose AUC it is; None for the mean over all classes
    # As `losses`, for a model that is no single tree: from its answers, and the estimates that gave them.
    losses_of_answers: Callable[[Metrics, Floats], Floats] = lambda answers, _: row_losses(
        answers.schema, answers.actual, answers.predicted
    )

    @property
    def is_share(self) -> bool:
        return self.spelling is share_text

    @property
    def lower_is_better(self) -> bool:
        return bool(self.score(np.zeros(1))[0] == 0)

    @property
    def reads_probabilities(self) -> bool:
        """Whether it scores the probabilities, and not only the answers."""
        return self.losses in (None, log_losses)

    def text(self, loss: float) -> str:
        """Return the score that a loss stands for."""
        return self.spelling(float(self.score(np.array([loss]))[0]))

    def curve(self, tree: Tree, path: PruningPath, data: Dataset) -> Floats:
        """Return (n_steps,) the loss on these rows at every step; NaN if they cannot be scored so."""
        steps = np.arange(len(path))
        if self.losses is None:
            return self.unranked(tree, path, data, steps)
        scale = self.scale(data, tree.class_weight)
        return losses_by_step(tree, path, data, steps, scale, self.losses)[0] / data.total_weight

    def loss(self, tree: Tree, data: Dataset) -> float:
        """Return the loss of one tree, as it stands."""
        if not self.reads_probabilities:  # where missing values divide rows, predicting is several times quicker
            return self.loss_of_answers(Metrics.of(tree, data), np.empty((len(data), 0)), tree.class_weight)
        unpruned = PruningPath(np.zeros(1), np.array([tree.n_leaves]), tree.asks.astype(np.intp), np.zeros(len(tree)))
        return float(self.curve(tree, unpruned, data)[0])

    def loss_of_answers(self, answers: Metrics, estimates: Floats, class_weight: Floats) -> float:
        """Return the loss of any model's answers, given with their (n_rows, n_classes) estimates, or NaN."""
        if not len(estimates):
            return np.nan
        rows = Dataset(answers.schema, estimates[:, :0], answers.actual, answers.weight)
        if self.losses is None:
            rocs = [
                roc_of(estimates[:, code].round(12), answers.predicted == code, rows.y == code, rows.row_weights)
                for code in self._ranked_classes(rows.schema, rows)
            ]
            return 1 - float(np.mean([roc.area for roc in rocs])) if rocs else np.nan
        losses, scale = self.losses_of_answers(answers, estimates), self.scale(rows, class_weight)
        return float(np.average(losses if scale is None else losses * scale, weights=rows.weight))

    def of_guessing(self, tree: Tree, data: Dataset) -> float:
        """Return the loss of giving every row the same answer: the best one for the training rows, by this metric."""
        if self in (ACCURACY, MEAN_COST):  # these go by the rows, whatever the classes weigh
            costs = tree.error_costs if self is MEAN_COST else None
            guesses = np.full(len(data), best_guess(replace(tree, error_costs=costs)))
            return float(np.average(row_costs(costs, data.y, guesses), weights=data.weight))
        return self.loss(tree.cut(np.ones(len(tree), np.bool_)), data)

    def unranked(self, tree: Tree, path: PruningPath, data: Dataset, steps: Ints) -> Floats:
        """Return 1 − AUC at these steps, or NaN unless the rows hold the class and another."""
        if not (classes := self._ranked_classes(tree.schema, data)):
            return np.full(len(steps), np.nan)
        return 1 - np.mean([auc_by_step(tree, path, data, steps, code) for code in classes], axis=0)

    def _ranked_classes(self, schema: Schema, data: Dataset) -> list[int]:
        """Return the classes whose AUCs are averaged."""
        present = np.unique(data.y).astype(np.intp).tolist()
        classes = [code for code in present if code != UNSEEN and self.positive in (None, schema.classes[code])]
        if len(present) == len(schema.classes) == len(classes) == 2:  # either class has the same AUC
            return classes[:1]
        return classes if len(present) > 1 else []


def _by_class_weight(data: Dataset, class_weight: Floats) -> Floats:
    scale = np.append(class_weight, 1.0)[data.y.astype(np.intp)]  # UNSEEN lands on the extra last entry
    return scale / np.average(scale, weights=data.row_weights)


def _log_losses(answers: Metrics, estimates: Floats) -> Floats:
    actual = answers.actual.astype(np.intp)
    return row_log_losses(estimates[np.arange(len(actual)), actual], actual)


ACCURACY = Metric(glossary.ACCURACY, Message("Predicts {target} correctly for {score} of {rows}"))
RMSE = Metric(
    glossary.RMSE, Message("Predicts {target} with a typical miss (RMSE) of {score} on {rows}"), np.sqrt, rounded
)
BALANCED_ACCURACY = Metric(
    glossary.BALANCED_ACCURACY,
    Message("Predicts {target} with {score} balanced accuracy on {rows}"),
    scale=lambda data, _: data.balancing_weights(),
)
WEIGHTED_ACCURACY = Metric(
    Term(Message("weighted accuracy"), Message("Accuracy where each row counts by the weight of its class.")),
    Message("Predicts {target} with {score} weighted accuracy on {rows}"),
    scale=_by_class_weight,
)
MEAN_COST = Metric(
    Term(Message("mean cost"), Message("The total cost of the errors, divided by the number of rows.")),
    Message("Predicts {target} at a mean cost of {score} on {rows}"),
    np.positive,
    rounded,
    error_costs,
    losses_of_answers=lambda answers, _: row_costs(answers.error_costs, answers.actual, answers.predicted),
)
AUC = Metric(
    glossary.AUC,
    Message("Predicts {target} with an AUC of {score} on {rows}"),
    spelling=lambda score: NO_FIGURE if np.isnan(score) else f"{score:.3f}",
    losses=None,
    takes_best=True,
)
LOG_LOSS = Metric(
    Term(Message("log loss"), Message("The mean of −ln of the probability given to the true class: 0 is perfect.")),
    Message("Predicts {target} with a log loss of {score} on {rows}"),
    np.positive,
    rounded,
    log_losses,
    takes_best=True,
    losses_of_answers=_log_losses,
)

CV_METRICS = {"accuracy": ACCURACY, "balanced-accuracy": BALANCED_ACCURACY, "auc": AUC, "log-loss": LOG_LOSS}


def plain_metric(schema: Schema) -> Metric:
    return RMSE if schema.is_regression else ACCURACY


def metric_for(schema: Schema, specification: Specification, positive: int | None = None) -> Metric:
    """Return the metric that the specification names, or else the one that its tree is grown to do well by."""
    key, settings = specification.pruning.cv_metric, specification.settings
    if key is not None:
        return _named(key, schema, positive)
    if schema.is_regression:
        return RMSE
    if settings.error_cost:
        return MEAN_COST
    return WEIGHTED_ACCURACY if settings.class_weight else BALANCED_ACCURACY if settings.balance else ACCURACY


def _named(key: str, schema: Schema, positive: int | None) -> Metric:
    if key not in CV_METRICS:
        refusal = Message("Cross-validation has no score called {name}. Choose {choices}.")
        raise InputError(refusal.filled(name=repr(key), choices=any_of(CV_METRICS)))
    if schema.is_regression:
        refusal = Message("The score '{name}' needs classes, but the task is regression. Leave the score unset.")
        raise InputError(refusal.filled(name=key))
    metric = CV_METRICS[key]
    if metric is AUC and positive is not None and len(schema.classes) > 2:
        return replace(AUC, positive=schema.classes[positive])
    return metric
