"""Why this split? The competitors at one node: each column's best split, from the search that grows the tree."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from explorer.builder.partition import Partition
from explorer.builder.settings import Settings
from explorer.builder.splitter.best_split import SearchResult, search
from explorer.builder.splitter.candidates import snapped, threshold_between
from explorer.builder.splitter.columns import SortedColumns
from explorer.builder.splitter.node_statistics import NodeStatistics
from explorer.builder.splitter.numeric import CutSearch
from explorer.builder.splitter.presort import presort, sort_lines
from explorer.builder.splitter.ties import BARRED, TOLERANCE
from explorer.builder.training_set import TrainingSet
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Dataset, Rows
from explorer.tree.split import NO_FEATURE, Split


class Verdict(Enum):
    WINNER = auto()
    TIED = auto()  # with the winner, which is preferred or comes earlier in the table
    LOWER = auto()
    BELOW_AVERAGE = auto()  # C4.5: its gain is under the average of the columns' gains
    NO_GAIN = auto()  # C4.5: it gains nothing, or nothing is left after the penalty
    ONE_VALUE = auto()  # at this node, or none at all
    TOO_FEW_ROWS = auto()  # every split would leave a branch under the leaf size
    KNOWN_ROWS_PURE = auto()
    TOO_CLOSE = auto()  # C4.5: no neighbouring values are more than 1e-5 apart
    MANY_VALUED = auto()  # C4.5: only many-valued columns have a split, so there is no average to reach


COMPETING = (Verdict.WINNER, Verdict.TIED, Verdict.LOWER)  # best first; any other verdict rules a column out


@dataclass(frozen=True)
class Competitor:
    feature: int
    split: Split | None  # the column's best, even if the verdict rules it out; None if it has none
    gain: float  # less the penalty, which can make it negative
    penalty: float  # C4.5's log2(n_cuts) / weight for a numeric column; otherwise 0
    n_cuts: int  # the cuts that this penalty is for
    split_info: float  # 0 for CART, which has no use for it
    score: float  # what the columns are compared by
    verdict: Verdict
    many_valued: bool
    figure: float  # the score as a reader is shown it, under the name `Algorithm.ranked_by`


def competitors(data: Dataset, settings: Settings, rows: Rows) -> list[Competitor]:
    """Return one for each feature, in column order, or none without rows. The limits on depth and gain play no part."""
    if not data.schema.features or not len(rows.index):
        return []
    training = TrainingSet(data, settings, rows)
    statistics = NodeStatistics(training, training.root())
    result = search(statistics, presort(training))
    candidates, unit = result.candidates, float(statistics.gain_unit[0])
    scores = (result.score[:, 0] * unit + 0.0).tolist()
    impurity = float(training.algorithm.criterion.impurity(training.class_weights(statistics.frontier))[0])
    return [
        Competitor(
            feature,
            split=_split(statistics, result, feature) if found else None,
            gain=float(candidates.gain[feature, 0]) * unit + 0.0,  # "+ 0.0" avoids a negative zero
            penalty=float(candidates.penalty[feature, 0]) if found else 0.0,
            n_cuts=int(candidates.n_cuts[feature, 0]),
            split_info=float(candidates.split_info[feature, 0]) if found else 0.0,
            score=scores[feature],
            verdict=_standing(training, result, feature) if found else _why_no_split(training, result, feature),
            many_valued=bool(training.many_valued[feature]),
            figure=training.algorithm.figure(scores[feature], impurity),
        )
        for feature, found in enumerate(candidates.found[:, 0])
    ]


def cut_gains(data: Dataset, settings: Settings, rows: Rows, feature: int) -> tuple[Floats, Floats]:
    """The threshold and gain, before any penalty, of every allowed cut between two values of a numeric column."""
    training = TrainingSet(data, settings, rows)
    statistics = NodeStatistics(training, training.root())
    values = training.X[:, feature].copy()
    keys = sort_lines(values[None], training.keys(statistics.frontier.row))
    column = SortedColumns(np.array([feature]), keys, values[None], has_missing=bool(np.isnan(values[-1])))
    gain = CutSearch(statistics).cuts(column).gain[0, :-1]
    allowed = (gain > BARRED / 2) & ~np.isnan(values[1:])
    gain = np.where(gain < TOLERANCE, 0.0, gain * statistics.gain_unit[0])
    return threshold_between(values[:-1], values[1:])[allowed], gain[allowed]


def _split(statistics: NodeStatistics, result: SearchResult, feature: int) -> Split:
    training = statistics.training
    splits = Partition(
        training, statistics.frontier, result.candidates.splits(np.array([feature]), np.array([0]))
    ).settled()
    return (snapped(splits, training.data.X) if training.algorithm.thresholds.snaps else splits)[0]


def _standing(training: TrainingSet, result: SearchResult, feature: int) -> Verdict:
    winner, score = result.winner[0], result.score[:, 0]
    if feature == winner:
        return Verdict.WINNER
    if result.candidates.refused[feature, 0]:
        return Verdict.KNOWN_ROWS_PURE if training.algorithm.ranking.skips_pure_columns else Verdict.NO_GAIN
    if not result.shortlisted[feature, 0]:
        competing = result.candidates.found[:, 0] & ~result.candidates.refused[:, 0]
        return Verdict.MANY_VALUED if training.many_valued[competing].all() else Verdict.BELOW_AVERAGE
    if winner == NO_FEATURE:
        return Verdict.NO_GAIN
    return (
        Verdict.TIED if score[feature] >= score[winner] - training.algorithm.ranking.ties.tolerance else Verdict.LOWER
    )


def _why_no_split(training: TrainingSet, result: SearchResult, feature: int) -> Verdict:
    column = training.X[:, feature]
    values = np.unique(column[~np.isnan(column)])
    missing_is_a_value = not training.algorithm.fractional_missing and np.isnan(column).any()
    if len(values) + missing_is_a_value < 2:
        return Verdict.ONE_VALUE
    if result.candidates.n_cuts[feature, 0]:
        return Verdict.NO_GAIN
    return Verdict.TOO_CLOSE if training.algorithm.thresholds.too_close(values) else Verdict.TOO_FEW_ROWS
