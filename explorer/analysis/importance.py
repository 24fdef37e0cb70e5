"""Which columns matter: by the impurity that their splits remove, and by what shuffling them costs."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.outcomes import Outcomes, sampled
from explorer.learn.settings import Progress
from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import Dataset
from explorer.tree.impurity import shares
from explorer.tree.tree import Tree

SHUFFLES = 5
ROWS_SHUFFLED = 10_000
COLUMNS_SHUFFLED = 60


@dataclass(frozen=True, eq=False)
class Importance:
    """Of the columns that the tree asks about. Any other has none by either measure."""

    features: Ints  # (n,) by falling impurity importance
    by_impurity: Floats  # (n,) shares of 1
    by_shuffling: Floats  # (n,) the mean harm to the score; NaN past COLUMNS_SHUFFLED
    deviation: Floats  # (n,) of that harm, between shuffles
    score: str  # the score that is harmed
    n_rows: int  # shuffled


def impurity_importance(tree: Tree) -> Floats:
    """(n_features,) each column's share of the weighted impurity that the splits remove."""
    mass, asks = tree.weight * tree.impurity, tree.asks
    removed = np.maximum(mass - np.bincount(tree.parent[1:], mass[1:], len(tree)), 0)
    return shares(np.bincount(tree.splits.feature[asks], removed[asks], len(tree.schema.features)).astype(np.float64))


def importance(tree: Tree, data: Dataset, progress: Progress | None = None) -> Importance:
    by_impurity = impurity_importance(tree)
    features = np.array(sorted(tree.asked_features(), key=lambda feature: -by_impurity[feature]), np.intp)
    data = data.take(sampled(len(data), ROWS_SHUFFLED))  # a copy, so it can be shuffled in place

    def badness() -> float:
        outcomes = Outcomes.of(tree, data)
        if tree.schema.is_regression:
            return outcomes.loss**0.5
        return 1 - outcomes.balanced_accuracy if tree.is_balanced else outcomes.loss

    random = np.random.RandomState(0)
    orders = [random.permutation(len(data)) for _ in range(SHUFFLES)]
    before, harm = badness(), np.full((len(features), SHUFFLES), np.nan)
    for place, feature in enumerate(features[:COLUMNS_SHUFFLED]):
        values = data.X[:, feature].copy()
        for shuffle, order in enumerate(orders):
            data.X[:, feature] = values[order]
            harm[place, shuffle] = badness() - before
        data.X[:, feature] = values
        if progress:
            progress((place + 1) / min(len(features), COLUMNS_SHUFFLED))
    score = "RMSE" if tree.schema.is_regression else "balanced accuracy" if tree.is_balanced else "accuracy"
    return Importance(features, by_impurity[features], harm.mean(axis=1), harm.std(axis=1), score, len(data))
