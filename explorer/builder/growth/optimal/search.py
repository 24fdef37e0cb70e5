"""Branch and bound over the root's cuts. Below a root of depth 2 are stumps; below one of depth 3, such searches."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from explorer.builder.growth.optimal.bisection import EXACT, LEFT, RELAXED, RIGHT, Bisection, Intervals
from explorer.builder.growth.optimal.cuts import Cuts
from explorer.builder.growth.optimal.plan import LEAF, Plan, Shape
from explorer.builder.growth.optimal.problem import Problem
from explorer.builder.growth.optimal.stumps import Stumps
from explorer.builder.progress import Progress, part_of
from explorer.interruption import checkpoint
from explorer.tree.arrays import Bools, Floats, Ints

KEPT_BYTES = 1 << 26  # of the sorted orderings of one problem


class BranchAndBound:
    """`score` and `plan` are those of the best tree so far, also when a checkpoint has ended the search.

    It starts from a single leaf, or from a tree of a given score, for which it has no plan.
    """

    def __init__(self, problem: Problem, score: float = math.inf, floor: float = 0.0) -> None:
        self.problem, self.score = problem, score
        self.plan: Plan | Shape | None = None
        self.on_better: Callable[[], None] | None = None
        self._floor = floor  # no tree is known to score less
        self._groups, self._kept = problem.groups(), list[Stumps]()
        self._offer(problem.leaf_score, LEAF)

    def run(self, shape: Shape, progress: Progress | None = None) -> "BranchAndBound":
        """Look at every tree of this shape."""
        if shape == LEAF or not self._beats(self._floor):
            return self
        ways = shape.sides()
        for number, stumps in enumerate(self._stumps()):
            if shape.depth == 1:
                score, cut = stumps.best_cut()
                self._offer(score, _plan(stumps.cuts, cut, LEAF, LEAF))
                continue
            for way, sides in enumerate(ways):
                self._bisect(stumps, sides, part_of(progress, number * len(ways) + way, len(self._groups) * len(ways)))
        return self

    def _bisect(self, stumps: Stumps, sides: tuple[Shape, Shape], progress: Progress | None) -> None:
        """Try each cut of these orderings as the root, or rule it out."""
        bisection = Bisection(cuts := stumps.cuts)
        while self._beats(self._floor) and (intervals := bisection.open_intervals(self._limit_below(cuts))):
            checkpoint()
            if progress:
                progress(1 - int(intervals.size.sum()) / bisection.n_candidates)
            if max(side.depth for side in sides) > 1:
                self._try_one(cuts, bisection, intervals, sides)
            else:
                self._try_many(cuts, bisection, intervals.evenly(stumps.batch // 2), sides)

    def _try_many(self, cuts: Cuts, bisection: Bisection, candidates: Ints, sides: tuple[Shape, Shape]) -> None:
        """Try a batch of cuts, with a leaf or a stump on either side."""
        goes_left = cuts.goes_left(bisection.cut[candidates])
        is_in = np.concatenate([goes_left, ~goes_left]).T.copy()
        scores = np.tile(self._leaf_scores(is_in), (2, 1))
        may_split = np.repeat([side != LEAF for side in sides], len(candidates))
        for stumps in self._stumps():
            np.minimum(scores, stumps.best_scores(is_in), out=scores, where=may_split)
        scores = scores.reshape(2, 2, -1)
        bisection.record(candidates, scores)
        totals = scores[EXACT].sum(axis=0) + cuts.split_cost
        best = int((totals <= totals.min() + self.problem.scoring.tolerance).argmax())
        self._offer(float(totals[best]), _plan(cuts, int(bisection.cut[candidates[best]]), *sides))

    def _try_one(self, cuts: Cuts, bisection: Bisection, intervals: Intervals, sides: tuple[Shape, Shape]) -> None:
        """Try the middle of the longest interval, with a search on either side.

        Those go on even when the cut cannot win, since the margin by which it loses rules out its neighbours.
        """
        longest = int(intervals.size.argmax())
        candidate = int(intervals.first[longest] + intervals.size[longest] // 2)
        scores = bisection.bounds(candidate, int(intervals.below[longest]), int(intervals.above[longest]))
        [goes_left] = cuts.goes_left(bisection.cut[[candidate]])
        problems = self.problem.only(goes_left), self.problem.only(~goes_left)
        for kind in (RELAXED, EXACT) if self.problem.min_leaf else (RELAXED,):
            plans = []
            for side in (LEFT, RIGHT):
                problem = problems[side] if kind == EXACT else problems[side].relaxed()
                search = BranchAndBound(problem, floor=scores[kind, side]).run(sides[side])
                scores[kind, side] = search.score
                plans.append(search.plan or LEAF)
            scores[EXACT] = scores.max(axis=0)
            if not self._beats(total := float(scores[EXACT].sum()) + cuts.split_cost):
                break
        bisection.record(np.array([candidate]), scores[..., None])
        self._offer(total, _plan(cuts, int(bisection.cut[candidate]), *plans))

    def _leaf_scores(self, is_in: Bools) -> Floats:
        problem = self.problem
        integer = np.min_scalar_type(problem.class_amounts.max())
        amounts = np.add.reduceat(is_in * problem.amount[:, None], problem.class_starts, dtype=integer)
        return problem.scoring.leaves(amounts, problem.classes)

    def _stumps(self) -> Iterator[Stumps]:
        """One for each group of orderings. Those that do not fit in memory beside the others are made anew."""
        for number, group in enumerate(self._groups):
            checkpoint()
            stumps = self._kept[number] if number < len(self._kept) else Stumps(Cuts(self.problem, group))
            if number == len(self._kept) and sum(each.n_bytes for each in (*self._kept, stumps)) <= KEPT_BYTES:
                self._kept.append(stumps)
            yield stumps

    def _limit_below(self, cuts: Cuts) -> float:
        """What the two sides of a better tree score less than."""
        return self.score - cuts.split_cost - self.problem.scoring.tolerance

    def _beats(self, score: float) -> bool:
        return score < self.score - self.problem.scoring.tolerance

    def _offer(self, score: float, plan: Plan | Shape) -> None:
        if self._beats(score):
            self.score, self.plan = score, plan
            if self.on_better:
                self.on_better()


def _plan(cuts: Cuts, cut: int, left: Plan | Shape, right: Plan | Shape) -> Plan:
    [ordering], [rank] = cuts.places(np.array([cut]))
    return Plan(int(ordering), int(rank), left, right)
