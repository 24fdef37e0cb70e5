"""Whether an exercise has one answer, by a margin that rounding on paper cannot upset."""

import numpy as np

from explorer.builder.algorithms import algorithm_of
from explorer.builder.pruning.error_based import ALLOWANCE
from explorer.explain.competitors import COMPETING, Competitor
from explorer.homework.competition import Competition
from explorer.homework.pruning import ByEstimate, Decision
from explorer.tree.tree import ROOT, Tree

MARGIN = 0.01  # of a gain; for regression, as a share of the node's squared error


def is_apart(first: float, second: float, margin: float = MARGIN) -> bool:
    """Rounding keeps a gap of exactly the margin from falling one way or the other with the machine's last digit."""
    return round(abs(first - second) / margin, 6) >= 1


def has_clear_answer(tree: Tree, node: int) -> bool:
    """Whether one class is the commonest at a node."""
    weights = np.sort(tree.value[node])
    return len(weights) < 2 or is_apart(weights[-1], weights[-2], 0.1)


def has_clear_leaves(tree: Tree) -> bool:
    """Whether every leaf has one answer, and every split leads to different ones."""
    if not all(has_clear_answer(tree, node) for node in tree.answering[tree.leaves].tolist()):
        return False
    is_filled = tree.is_leaf & ~tree.is_empty
    below = ([each for each in tree.preorder(node) if is_filled[each]] for node in np.flatnonzero(tree.asks).tolist())
    return all(np.ptp(tree.prediction[leaves]) > 0 for leaves in below)


def is_clear(competition: Competition) -> bool:
    """Whether one column wins the node, with one split, and no figure that is asked for hangs on a tie."""
    tree, winner, algorithm = competition.tree, competition.winner, algorithm_of(competition.tree)
    margin = MARGIN * (float(tree.impurity[competition.node]) if tree.schema.is_regression else 1)
    able = [each for each in competition.competitors if each.split]
    others = [each.score for each in able if each is not winner and each.verdict in COMPETING]
    if competition.node == ROOT and len(able) < len(competition.competitors):
        return False
    if not all(is_apart(winner.score, score, margin) for score in [0.0, *others]):
        return False
    if algorithm.thresholds.has_penalty and not _is_clear_of_guards(able):
        return False
    # Tied cuts of a losing column gain the same, but their gain ratios differ.
    return all(
        _has_one_best(competition, each, margin) for each in (able if algorithm.ranking.by_gain_ratio else [winner])
    )


def is_clear_decision(decision: Decision) -> bool:
    if isinstance(decision, ByEstimate):
        return is_apart(decision.as_leaf, decision.as_split + ALLOWANCE, 5 * MARGIN)
    return is_apart(decision.as_leaf, decision.as_split, 2 * MARGIN * max(decision.as_leaf, decision.as_split) or 1)


def _has_one_best(competition: Competition, competitor: Competitor, margin: float) -> bool:
    gains = sorted(gain for _, gain in competition.splits_tried(competitor.feature))
    return len(gains) < 2 or is_apart(gains[-1], gains[-2], margin / 2)


def _is_clear_of_guards(able: list[Competitor]) -> bool:
    """C4.5 drops a column whose penalty takes all its gain, and then those under the average gain."""
    if any(each.many_valued or (each.penalty and not is_apart(each.gain, 0, MARGIN / 2)) for each in able):
        return False
    gains = [each.gain for each in able if not each.penalty or each.gain > 0]
    return len(gains) < 2 or all(is_apart(gain, sum(gains) / len(gains), MARGIN / 2) for gain in gains)
