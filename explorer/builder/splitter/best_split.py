"""Every column's best split at each node, and the winner among them. Growth and its explanation both ask here."""

from dataclasses import dataclass

import numpy as np

from explorer.builder.criteria.gain_ratio import gain_ratio
from explorer.builder.preference import tie_order
from explorer.builder.segmented_arrays import ArraySegments, column_batches
from explorer.builder.splitter.candidates import Candidates
from explorer.builder.splitter.categorical import add_categorical_candidates
from explorer.builder.splitter.columns import CodedColumns, Columns
from explorer.builder.splitter.node_statistics import NodeStatistics
from explorer.builder.splitter.numeric import CutSearch
from explorer.builder.splitter.ties import BARRED, NOBODY, TOLERANCE
from explorer.tree.arrays import Bools, Floats, Ints
from explorer.tree.split import NO_FEATURE


@dataclass(frozen=True, eq=False)
class SearchResult:
    candidates: Candidates
    score: Floats  # (n_features, n_nodes) what the columns are compared by
    shortlisted: Bools  # (n_features, n_nodes)
    winner: Ints  # (n_nodes,) NO_FEATURE where there is none


def search(statistics: NodeStatistics, groups: list[Columns]) -> SearchResult:
    """Return every column's best split at each of these nodes, and which column wins each node."""
    candidates, cuts = Candidates(statistics.training, len(statistics.nodes)), CutSearch(statistics)
    for group in groups:
        if isinstance(group, CodedColumns) and group.row_with is None:
            add_categorical_candidates(statistics, group, candidates)
            continue
        for part in column_batches(len(group.features), group.most_cuts(statistics.nodes)):
            cuts.add_candidates(group.lines(part), candidates)
    return _judged(statistics, candidates)


def _judged(statistics: NodeStatistics, candidates: Candidates) -> SearchResult:
    training, (n_features, n_nodes) = statistics.training, candidates.gain.shape
    algorithm = training.algorithm
    candidates.gain *= candidates.found & (np.abs(candidates.gain) >= TOLERANCE)
    score = gain_ratio(candidates.gain, candidates.split_info) if algorithm.ranking.by_gain_ratio else candidates.gain
    shortlisted = algorithm.ranking.shortlist(
        candidates.gain, candidates.found & ~candidates.refused, training.many_valued
    )
    lists = ArraySegments(np.full(n_nodes, n_features))
    entered, order = np.where(shortlisted, score, BARRED), np.arange(n_features)
    if prefer := training.settings.prefer:
        order = np.array(tie_order(training.data.schema, prefer))
        entered = entered[order]
    best = algorithm.ranking.ties.pick(entered.T.ravel(), lists)
    return SearchResult(candidates, score, shortlisted, np.where(best == NOBODY, NO_FEATURE, order[best % n_features]))
