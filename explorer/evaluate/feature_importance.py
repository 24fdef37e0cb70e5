"""Which columns matter: impurity importance and permutation importance."""

from dataclasses import dataclass

import numpy as np

from explorer.builder.progress import Progress
from explorer.evaluate.cv_metrics import AUC, MEAN_COST, Metric
from explorer.evaluate.metrics import Metrics, sampled, score_term
from explorer.interruption import checkpoint
from explorer.text.glossary import ACCURACY, BALANCED_ACCURACY, Term
from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import Dataset
from explorer.tree.impurity import shares
from explorer.tree.tree import Tree
from explorer.tree.weights import repeated

PERMUTATIONS = 5
ROWS_PERMUTED = 10_000
COLUMNS_PERMUTED = 60


@dataclass(frozen=True, eq=False)
class Importance:
    """Of the columns that the tree asks about. Any other has none by either measure."""

    features: Ints  # (n,) by falling impurity importance
    by_impurity: Floats  # (n,) shares of 1
    by_permutation: Floats  # (n,) the mean harm to the score; NaN past COLUMNS_PERMUTED
    deviation: Floats  # (n,) of that harm, between permutations
    score: Term  # the score that is harmed
    n_rows: int  # permuted

    @property
    def is_of_a_share(self) -> bool:
        """Whether the harm is accuracy or AUC lost, and not error or cost added."""
        return self.score in (ACCURACY, BALANCED_ACCURACY, AUC.term)


def impurity_importance(tree: Tree) -> Floats:
    """(n_features,) each column's share of the weighted impurity that the splits remove."""
    mass, asks = tree.weight * tree.impurity, tree.asks
    removed = np.maximum(mass - np.bincount(tree.parent[1:], mass[1:], len(tree)), 0)
    return shares(np.bincount(tree.splits.feature[asks], removed[asks], len(tree.schema.features)).astype(np.float64))


def importance(tree: Tree, data: Dataset, progress: Progress | None = None, metric: Metric | None = None) -> Importance:
    """A `metric` of probabilities measures the harm, since a tree that is pruned by one may give a single answer."""
    by_impurity = impurity_importance(tree)
    features = np.array(sorted(tree.asked_features(), key=lambda feature: -by_impurity[feature]), np.intp)
    if tree.is_boosted:  # it has no score alone that a permutation could harm
        none = np.zeros(len(features))
        return Importance(features, by_impurity[features], none, none, score_term(tree.schema), 0)
    # A copy, so it can be shuffled in place. A heavy row must hand its value to as many others as it stands for.
    data = data.take(sampled(len(data), ROWS_PERMUTED)) if data.weight is None else repeated(data, ROWS_PERMUTED)
    if metric and not (metric.reads_probabilities and np.isfinite(metric.loss(tree, data))):
        metric = None

    def badness() -> float:
        if metric:
            return metric.loss(tree, data)
        metrics = Metrics.of(tree, data)
        if tree.schema.is_regression:
            return metrics.loss**0.5
        if tree.error_costs is not None:
            return metrics.mean_cost
        return 1 - metrics.balanced_accuracy if tree.is_balanced else metrics.loss

    random = np.random.RandomState(0)
    orders = [random.permutation(len(data)) for _ in range(PERMUTATIONS)]
    before, harm = badness(), np.full((len(features), PERMUTATIONS), np.nan)
    for place, feature in enumerate(features[:COLUMNS_PERMUTED]):
        values = data.X[:, feature].copy()
        for shuffle, order in enumerate(orders):
            checkpoint()
            data.X[:, feature] = values[order]
            harm[place, shuffle] = badness() - before
        data.X[:, feature] = values
        if progress:
            progress((place + 1) / min(len(features), COLUMNS_PERMUTED))
    score = score_term(tree.schema, tree.is_balanced) if tree.error_costs is None else MEAN_COST.term
    score = metric.term if metric else score
    return Importance(features, by_impurity[features], harm.mean(axis=1), harm.std(axis=1), score, len(data))
