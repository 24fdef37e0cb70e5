"""What each way of pruning decided, one split at a time. All is read from the pruner's own record."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from explorer.builder.fit import finished, grow_unpruned, validation_verdicts
from explorer.builder.progress import Progress, part_of
from explorer.builder.pruning.by_validation import ValidationVerdict, ValidationVerdicts
from explorer.builder.pruning.error_based import ErrorBasedRun, prune_by_errors
from explorer.builder.specification import Specification
from explorer.explain.truncated_tree import with_splits
from explorer.explain.weakest_link import WeakestLink, weakest_link
from explorer.tree.arrays import Bools, Ints
from explorer.tree.dataset import Dataset
from explorer.tree.pruning_path import PruningPath
from explorer.tree.tree import Tree

NOWHERE = -1


@dataclass(frozen=True, eq=False)
class Stage:
    """A tree part of the way through pruning."""

    whole: Tree  # with the branches that have been cut still on it
    is_cut: Bools  # (n_nodes,)

    @property
    def tree(self) -> Tree:
        return self.whole.cut(self.is_cut)

    def tree_with(self, node: int, is_cut: bool) -> Tree:
        """Return the tree with this one node cut, or left to split."""
        return self.whole.cut(np.where(np.arange(len(self.whole)) == node, is_cut, self.is_cut))


@dataclass(frozen=True)
class ByValidation:
    verdict: ValidationVerdict
    verdicts: ValidationVerdicts  # of which it is one


@dataclass(frozen=True)
class ByEstimates:
    """C4.5's estimated errors of a node's rows."""

    as_tree: float
    as_leaf: float
    as_raised: float | None  # None where the heaviest branch is a leaf, so that raising it is cutting
    heaviest: int  # the child that was tried in the node's place
    is_raised: bool


@dataclass(frozen=True, eq=False)
class Decision:
    stage: Stage  # with the verdict carried out. Raising rebuilds a subtree, so that shows only in the next stage
    node: int
    grounds: ByValidation | ByEstimates | WeakestLink

    @property
    def is_cut(self) -> bool:
        return bool(self.stage.is_cut[self.node])

    @property
    def raised(self) -> int | None:
        """The child that takes the node's place, if one does."""
        return self.grounds.heaviest if isinstance(self.grounds, ByEstimates) and self.grounds.is_raised else None


class Decisions(Protocol):
    """One pruner's decisions in order. Each is put together when it is asked for, as there may be thousands."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int) -> Decision: ...

    def start(self) -> Stage: ...

    def nodes_in(self, index: int) -> Ints:
        """(n_decisions,) each one's node, as numbered in this decision's stage; NOWHERE if that lacks it."""


class ValidationDecisions:
    """Those of pre-pruning or of reduced-error pruning."""

    def __init__(self, verdicts: ValidationVerdicts) -> None:
        self.verdicts = verdicts

    def __len__(self) -> int:
        return len(self.verdicts)

    def __getitem__(self, index: int) -> Decision:
        stage, nodes = self._after(index + 1)
        return Decision(stage, int(nodes[index]), ByValidation(self.verdicts[index], self.verdicts))

    def start(self) -> Stage:
        return self._after(0)[0]

    def end(self) -> Stage:
        return Stage(self.verdicts.tree, self._cuts(len(self)))

    def nodes_in(self, index: int) -> Ints:
        return self._after(index + 1)[1]

    def _cuts(self, n_made: int) -> Bools:
        return _marked(self.verdicts.tree, self.verdicts.node[:n_made][self.verdicts.is_cut[:n_made]])

    def _after(self, n_made: int) -> tuple[Stage, Ints]:
        """Pre-pruning has seen nothing below the splits that it has tried."""
        tree, nodes = self.verdicts.tree, self.verdicts.node
        if not self.verdicts.grows:
            return Stage(tree, self._cuts(n_made)), nodes
        tried = with_splits(tree, nodes[:n_made])
        numbers = np.where(tried.present, tried.present.cumsum() - 1, NOWHERE)
        return Stage(tried.compacted(), self._cuts(n_made)[tried.present]), numbers[nodes]


class ErrorBasedDecisions:
    """Those of C4.5, which judges a raised subtree all over again."""

    def __init__(self, data: Dataset, specification: Specification, progress: Progress | None = None) -> None:
        self._data, self._specification = data, specification
        tree = grow_unpruned(data, specification, part_of(progress, 0, 2))
        self._run = ErrorBasedRun(tree, data, specification.settings, part_of(progress, 1, 2))

    def __len__(self) -> int:
        return len(self._run.judgements.node)

    def __getitem__(self, index: int) -> Decision:
        judged, (stage, nodes) = self._run.judgements, self._stage(index, index + 1)
        node = int(nodes[index])
        heaviest = stage.whole.children(node)[judged.heaviest[index]]
        as_tree, as_leaf, as_raised = (
            float(each[index]) for each in (judged.as_tree, judged.as_leaf, judged.as_raised)
        )
        can_raise = not (stage.whole.is_leaf[heaviest] or stage.is_cut[heaviest])
        grounds = ByEstimates(
            as_tree, as_leaf, as_raised if can_raise else None, heaviest, bool(judged.is_raised[index])
        )
        return Decision(stage, node, grounds)

    def start(self) -> Stage:
        return self._stage(0, 0)[0]

    def end(self) -> Stage:
        return self._stage(len(self), len(self))[0]

    def nodes_in(self, index: int) -> Ints:
        return self._stage(max(index, 0), 0)[1]

    def _stage(self, turn: int, n_made: int) -> tuple[Stage, Ints]:
        """The tree that the judgement at this turn finds, with the cuts of the first so many."""
        whole, judged_nodes = self._run.before(turn)
        whole = finished(whole, self._data, self._specification)
        nodes = np.append(np.flatnonzero(~whole.is_empty), NOWHERE)[judged_nodes]
        cuts = nodes[:n_made][self._run.judgements.is_cut[:n_made]]
        return Stage(whole, _marked(whole, cuts)), nodes


class AlphaDecisions:
    """The weakest links that this step of the path has cut and, if asked for, the next one, which stays."""

    def __init__(self, grown: Tree, path: PruningPath, step: int, with_next: bool = True) -> None:
        self._grown, self._path, self._step = grown, path, step
        # A split that goes at the same step as the one above it is taken along, and is no link of its own.
        links = np.flatnonzero(~grown.is_leaf & (path.leaf_from < path.gone_from(grown)))
        links = links[path.leaf_from[links].argsort(kind="stable")]
        self._n_cut = int((path.leaf_from[links] <= step).sum())
        self._links = links[: self._n_cut + with_next]

    def __len__(self) -> int:
        return len(self._links)

    def __getitem__(self, index: int) -> Decision:
        node = int(self._links[index])
        stage = Stage(self._grown, _marked(self._grown, self._links[: min(index + 1, self._n_cut)]))
        return Decision(stage, node, weakest_link(self._grown, self._path, node, self._step))

    def start(self) -> Stage:
        return Stage(self._grown, _marked(self._grown, self._links[:0]))

    def nodes_in(self, index: int) -> Ints:
        return self._links


MethodDecisions = ValidationDecisions | ErrorBasedDecisions


def method_decisions(
    data: Dataset, specification: Specification, validation: Dataset | None, progress: Progress | None = None
) -> MethodDecisions | None:
    """Grow the tree again and prune it as before any alpha. Return None if the method keeps no record."""
    pruner = specification.pruning.pruner
    if pruner.judge:
        return ValidationDecisions(validation_verdicts(data, specification, validation, progress))
    return ErrorBasedDecisions(data, specification, progress) if pruner.prune is prune_by_errors else None


def _marked(tree: Tree, nodes: Ints) -> Bools:
    return np.isin(np.arange(len(tree)), nodes)
