"""How good a forest is: on each training row by the trees that did not see it, and on other rows by all its trees."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.builder.error_costs import row_losses
from explorer.builder.forest import Forest, ForestSettings, grow_members
from explorer.builder.progress import Progress
from explorer.builder.settings import Settings
from explorer.evaluate.cv_metrics import Metric
from explorer.evaluate.metrics import Metrics
from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import Dataset
from explorer.tree.routing import estimates
from explorer.tree.tree import Tree


@dataclass(frozen=True, eq=False)
class Votes:
    """A loss is the error rate or the mean squared error, over the rows that have a vote. NaN if none has."""

    estimates: Floats  # (n_rows, n_classes) mean probabilities, or (n_rows, 1) numbers; NaN without a vote
    n_votes: Ints  # (n_rows,)
    losses: Floats  # (n_trees,) of the first tree, of the first two together, and so on
    member_losses: Floats  # (n_trees,) of each tree alone
    metrics: Metrics  # of the rows that have a vote

    def loss_by(self, metric: Metric, class_weight: Floats) -> float:
        return metric.loss_of_answers(self.metrics, self.estimates[self.n_votes > 0], class_weight)


@dataclass(frozen=True, eq=False)
class ForestVotes:
    out_of_bag: Votes
    held_out: Votes | None

    @property
    def n_trees(self) -> int:
        return len(self.out_of_bag.losses)


class VoteCount:
    """Takes a forest's trees one by one, so that they need not be kept."""

    def __init__(self, data: Dataset, drawn_by: ForestSettings | None = None) -> None:
        """With `drawn_by`, these are that forest's training rows, and a tree has no vote on those that it drew."""
        self._data, self._drawn_by, self._weight = data, drawn_by, data.row_weights
        self._sums = np.zeros((len(data), max(1, len(data.schema.classes))))
        self._n_votes = np.zeros(len(data), np.intp)
        self._answers: NDArray[Any] = np.zeros(len(data), np.float64 if data.schema.is_regression else np.intp)
        self._losses: list[float] = []
        self._member_losses: list[float] = []
        self._costs: Floats | None = None

    def add(self, tree: Tree) -> None:
        has_vote = np.ones(len(self._data), np.bool_)
        if self._drawn_by:
            has_vote[self._drawn_by.rows_of(len(self._losses), len(has_vote))] = False
        rows = has_vote.nonzero()[0]
        own = estimates(tree, self._data.X[rows] if self._drawn_by else self._data.X)
        self._sums[rows] = sums = self._sums[rows] + own
        self._n_votes += has_vote
        self._answers[rows], self._costs = tree.decide(sums / self._n_votes[rows, None]), tree.error_costs
        voted = self._n_votes.nonzero()[0]
        self._losses.append(self._loss(voted, self._answers[voted]))
        self._member_losses.append(self._loss(rows, tree.decide(own)))

    def votes(self) -> Votes:
        data, voted = self._data, self._n_votes > 0
        weight = None if data.weight is None else data.weight[voted]
        return Votes(
            self._sums / np.where(voted, self._n_votes, np.nan)[:, None],
            self._n_votes.copy(),
            np.array(self._losses),
            np.array(self._member_losses),
            Metrics(data.schema, data.y[voted], self._answers[voted], weight, self._costs),
        )

    def _loss(self, rows: Ints, answers: Floats | Ints) -> float:
        if not len(rows):
            return np.nan
        losses, weight = row_losses(self._data.schema, self._data.y[rows], answers), self._weight[rows]
        return float((losses * weight).sum() / weight.sum())


def votes_on(forest: Forest, data: Dataset, progress: Progress | None = None) -> Votes:
    """Return the whole forest's answers for other rows, which have the training rows' codes."""
    count = VoteCount(data)
    for index, tree in enumerate(forest.ensemble.trees):
        if progress:
            progress(index / len(forest))
        count.add(tree)
    return count.votes()


def forest_votes(
    train: Dataset, test: Dataset | None, settings: Settings, asked: ForestSettings, progress: Progress | None = None
) -> ForestVotes:
    """Grow a forest for its votes alone. No tree is kept, so the memory needed does not grow with their number."""
    left_out, held_out = VoteCount(train, asked), None if test is None else VoteCount(test)
    for tree in grow_members(train, settings, asked, progress):
        left_out.add(tree)
        if held_out:
            held_out.add(tree)
    return ForestVotes(left_out.votes(), held_out.votes() if held_out else None)
