"""ID3, C4.5 and CART: records over one grower. docs/algorithms.md gives their rules in full."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from explorer.errors import InputError
from explorer.learn.measures import ENTROPY, GINI, SQUARED_ERROR, Measure
from explorer.learn.settings import Settings
from explorer.learn.ties import FIRST_BEST, RECORD_HOLDER, TieRule
from explorer.tree.arrays import Bools, Floats
from explorer.tree.dataset import Schema


def _leaf_size(known: Floats, n_classes: int, min_leaf: int) -> Floats:
    return np.full(known.shape, float(min_leaf))


def _tenth_of_a_class(known: Floats, n_classes: int, min_leaf: int) -> Floats:
    tenth = 0.1 * known / n_classes
    return np.where(tenth <= min_leaf, min_leaf, np.minimum(tenth, 25))


def _every_offer(gain: Floats, offered: Bools, many_valued: Bools) -> Bools:
    return offered


def _average_or_better(gain: Floats, offered: Bools, many_valued: Bools) -> Bools:
    """The gain ratio flatters splits that divide almost nothing, so C4.5 first asks for an average gain."""
    counted = offered & ~many_valued[:, None]
    n_counted = counted.sum(axis=0)
    average = (gain * counted).sum(axis=0) / np.maximum(n_counted, 1)
    return offered & (n_counted > 0) & (gain >= average - 0.001)


@dataclass(frozen=True)
class Algorithm:
    title: str
    impurity: Measure
    many_way: bool  # a branch per category and fractional missing values, rather than two sides for everything
    uses_ratio: bool = False  # columns are compared by gain / split information
    regresses: bool = False
    default_min_leaf: int = 1
    ties: TieRule = FIRST_BEST
    skips_pure_columns: bool = False  # a column whose known rows are of one class offers nothing
    # The weight that each side of a cut needs, from the known weight, the number of classes and the leaf size.
    min_side: Callable[[Floats, int, int], Floats] = _leaf_size
    min_gap: float = 0.0  # values no further apart than this are not parted
    charges_for_cuts: bool = False  # a numeric column's gain is reduced by log2(its cuts) / weight
    many_valued_from: float = np.inf  # categories per training row at which a column is many-valued
    # The columns that may win, from (n_features, n_nodes) gains and offers and (n_features,) many-valued flags.
    shortlist: Callable[[Floats, Bools, Bools], Bools] = _every_offer
    snaps_thresholds: bool = False  # down to a value of the training table
    collapses: bool = False  # subtrees that save no training errors are undone
    own_pruning: bool = False  # error-based pruning belongs to it

    @property
    def measure(self) -> str:
        return self.impurity.name


ALGORITHMS: dict[str, Algorithm] = {
    "id3": Algorithm("ID3", ENTROPY, many_way=True, skips_pure_columns=True),
    "gain-ratio": Algorithm("Gain ratio", ENTROPY, many_way=True, uses_ratio=True, skips_pure_columns=True),
    "c4.5": Algorithm(
        "C4.5",
        ENTROPY,
        many_way=True,
        uses_ratio=True,
        default_min_leaf=2,
        ties=RECORD_HOLDER,
        min_side=_tenth_of_a_class,
        min_gap=1e-5,
        charges_for_cuts=True,
        many_valued_from=0.3,
        shortlist=_average_or_better,
        snaps_thresholds=True,
        collapses=True,
        own_pruning=True,
    ),
    "cart": Algorithm("CART", GINI, many_way=False, regresses=True),
    "cart-entropy": Algorithm("CART (entropy)", ENTROPY, many_way=False),
}


def algorithm_for(settings: Settings, schema: Schema) -> Algorithm:
    if not isinstance(settings.criterion, str) or settings.criterion not in ALGORITHMS:
        raise InputError(f"There is no criterion called {settings.criterion!r}. Choose one of {', '.join(ALGORITHMS)}.")
    algorithm = ALGORITHMS[settings.criterion]
    if not schema.is_regression:
        return algorithm
    if not algorithm.regresses:
        able = " or ".join(other.title for other in ALGORITHMS.values() if other.regresses)
        raise InputError(
            f"{algorithm.title} only predicts classes, but the task is regression on "
            f"{schema.target.name!r}. Choose the criterion {able}, or switch to classification."
        )
    return replace(algorithm, impurity=SQUARED_ERROR)
