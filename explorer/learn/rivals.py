"""Why this split? What every column offered at one node, from the search that grows the tree."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from explorer.learn.columns import encode
from explorer.learn.cuts import CutSearch
from explorer.learn.divide import Division
from explorer.learn.offers import threshold_between
from explorer.learn.problem import Problem
from explorer.learn.search import Contest, search, snapped
from explorer.learn.settings import Settings
from explorer.learn.tally import Tally
from explorer.learn.ties import BARRED, TOLERANCE
from explorer.learn.tolerance import too_close
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Dataset, Rows
from explorer.tree.split import NO_FEATURE, Split


class Verdict(Enum):
    WINNER = auto()
    TIED = auto()  # with the winner, which comes earlier in the table
    LOWER = auto()
    BELOW_AVERAGE = auto()  # C4.5: its gain is under the average of the columns' gains
    NO_GAIN = auto()  # C4.5: it gains nothing, or nothing is left after the penalty
    ONE_VALUE = auto()  # at this node, or none at all
    TOO_FEW_ROWS = auto()  # every split would leave a branch under the leaf size
    KNOWN_ROWS_PURE = auto()
    TOO_CLOSE = auto()  # C4.5: no neighbouring values are more than 1e-5 apart
    MANY_VALUED = auto()  # C4.5: only many-valued columns offer a split, so there is no average to reach


@dataclass(frozen=True)
class Rival:
    feature: int
    split: Split | None  # the column's best, even if the verdict rules it out; None if it has none
    gain: float  # less the penalty, which can make it negative
    penalty: float  # C4.5's log2(n_cuts) / weight for a numeric column; otherwise 0
    n_cuts: int  # the cuts that this penalty is for
    split_info: float  # 0 for CART, which has no use for it
    score: float  # what the columns are compared by
    verdict: Verdict
    many_valued: bool


def rivals(data: Dataset, settings: Settings, rows: Rows) -> list[Rival]:
    """One for each feature, in column order. The limits on depth and gain play no part."""
    if not data.schema.features:
        return []
    problem = Problem(data, settings, rows)
    tally = Tally(problem, problem.root())
    contest = search(tally, encode(problem.X, data.schema))
    offers, unit = contest.offers, float(tally.gain_unit[0])
    return [
        Rival(
            feature,
            split=_split(tally, contest, feature) if found else None,
            gain=float(offers.gain[feature, 0]) * unit + 0.0,  # "+ 0.0" avoids a negative zero
            penalty=float(offers.penalty[feature, 0]) if found else 0.0,
            n_cuts=int(offers.n_cuts[feature, 0]),
            split_info=float(offers.split_info[feature, 0]) if found else 0.0,
            score=float(contest.score[feature, 0]) * unit + 0.0,
            verdict=_standing(problem, contest, feature) if found else _why_no_split(problem, contest, feature),
            many_valued=bool(problem.many_valued[feature]),
        )
        for feature, found in enumerate(offers.found[:, 0])
    ]


def cut_gains(data: Dataset, settings: Settings, rows: Rows, feature: int) -> tuple[Floats, Floats]:
    """The threshold and gain, before any penalty, of every allowed cut between two values of a numeric column."""
    problem = Problem(data, settings, rows)
    tally = Tally(problem, problem.root())
    encoded = encode(problem.X[:, [feature]], replace(data.schema, features=(data.schema.features[feature],)))
    cuts = CutSearch(tally, encoded).cuts(encoded.groups[0])
    values, gain = encoded.values[0, cuts.rank[0]], cuts.gain[0, :-1]
    allowed = (gain > BARRED / 2) & ~np.isnan(values[1:])
    gain = np.where(gain < TOLERANCE, 0.0, gain * tally.gain_unit[0])
    return threshold_between(values[:-1], values[1:])[allowed], gain[allowed]


def _split(tally: Tally, contest: Contest, feature: int) -> Split:
    problem = tally.problem
    splits = Division(problem, tally.level, contest.offers.splits(np.array([feature]), np.array([0]))).settled()
    return (snapped(splits, problem.data.X) if problem.algorithm.snaps_thresholds else splits)[0]


def _standing(problem: Problem, contest: Contest, feature: int) -> Verdict:
    winner, score = contest.winner[0], contest.score[:, 0]
    if feature == winner:
        return Verdict.WINNER
    if contest.offers.refused[feature, 0]:
        return Verdict.KNOWN_ROWS_PURE if problem.algorithm.skips_pure_columns else Verdict.NO_GAIN
    if not contest.shortlisted[feature, 0]:
        competing = contest.offers.found[:, 0] & ~contest.offers.refused[:, 0]
        return Verdict.MANY_VALUED if problem.many_valued[competing].all() else Verdict.BELOW_AVERAGE
    if winner == NO_FEATURE:
        return Verdict.NO_GAIN
    return Verdict.TIED if score[feature] >= score[winner] - problem.algorithm.ties.tolerance else Verdict.LOWER


def _why_no_split(problem: Problem, contest: Contest, feature: int) -> Verdict:
    column = problem.X[:, feature]
    values = np.unique(column[~np.isnan(column)])
    gaps_are_a_value = not problem.algorithm.many_way and np.isnan(column).any()
    if len(values) + gaps_are_a_value < 2:
        return Verdict.ONE_VALUE
    if contest.offers.n_cuts[feature, 0]:
        return Verdict.NO_GAIN
    return Verdict.TOO_CLOSE if too_close(values, problem.algorithm.min_gap) else Verdict.TOO_FEW_ROWS
