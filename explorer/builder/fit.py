"""The one way from a dataset to a tree: grow it, prune it, and find its pruning path."""

from contextlib import AbstractContextManager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.builder.empty_branches import with_empty_branches
from explorer.builder.error_costs import cost_matrix
from explorer.builder.growth.methods import grower_for
from explorer.builder.progress import Progress, part_of
from explorer.builder.pruning.by_validation import ValidationVerdicts
from explorer.builder.pruning.cost_complexity import pruning_path, require_cost
from explorer.builder.specification import Pruning, Specification
from explorer.context import set_to
from explorer.errors import InputError
from explorer.text.messages import Message
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Dataset
from explorer.tree.provenance import Provenance
from explorer.tree.pruning_path import PruningPath
from explorer.tree.routing import destinations_by_batch
from explorer.tree.tree import Tree

_known: ContextVar[Tree | None] = ContextVar("known", default=None)


@dataclass(frozen=True, eq=False)
class Fit:
    specification: Specification
    grown: Tree  # before any alpha

    @cached_property
    def path(self) -> PruningPath:
        """Every tree that alpha can make of the grown one. It is worked out when first needed."""
        return pruning_path(self.grown, self.specification.pruning.cost)


def fit_tree(
    data: Dataset, specification: Specification, progress: Progress | None = None, validation: Dataset | None = None
) -> Fit:
    """Grow and prune the tree that the specification asks for, on all of these rows.

    Only a pruner that judges by `validation` rows looks at those. Alpha only picks a step of the result's path.
    `evaluate.cross_validation` can choose it, by calling this again.
    """
    pruning, settings, pruner = specification.pruning, specification.settings, specification.pruning.pruner
    pruner.require_suitable(data.schema)
    require_cost(pruning.cost, data.schema.is_regression)
    rows = _required(validation, pruning).recoded(data.schema) if pruner.judge else None
    tree = grow_unpruned(data, specification, part_of(progress, 0, 2) if pruner.prune else progress)
    if pruner.prune:
        tree = pruner.prune(tree, data, settings, part_of(progress, 1, 2)).compacted()
    if pruner.judge and rows:
        tree = pruner.judge(tree, rows, pruning.prune_ties).pruned().compacted()
    return Fit(specification, finished(tree, data, specification))


def grow_unpruned(data: Dataset, specification: Specification, progress: Progress | None = None) -> Tree:
    """Return the tree as a pruner is handed it."""
    if (known := _known.get()) is not None:
        return known
    costs = cost_matrix(data.schema, specification.settings)
    return replace(grower_for(specification).grow(data, specification, progress), error_costs=costs)


def already_grown(tree: Tree | None) -> AbstractContextManager[None]:
    """Within this, take the tree for what growth gives: a search is too long to repeat, and may end otherwise."""
    return set_to(_known, tree)


def finished(tree: Tree, data: Dataset, specification: Specification) -> Tree:
    """Return a tree that holds no nodes that were cut away, with all that is added once the pruner is done."""
    row_counts = None if data.weight is None else _row_counts(tree, data)
    provenance = replace(provenance_of(specification), proof=tree.provenance.proof)
    tree = replace(tree, provenance=provenance, row_counts=row_counts)
    return with_empty_branches(tree) if specification.settings.empty_branches else tree


def validation_verdicts(
    data: Dataset, specification: Specification, validation: Dataset | None, progress: Progress | None = None
) -> ValidationVerdicts:
    """Return the decisions by which `fit_tree` prunes, for a pruner that judges by validation rows.

    They come with the unpruned tree, whose node numbers they use.
    """
    pruning = specification.pruning
    assert pruning.pruner.judge
    rows = _required(validation, pruning).recoded(data.schema)
    unpruned = finished(grow_unpruned(data, specification, progress), data, specification)
    return pruning.pruner.judge(unpruned, rows, pruning.prune_ties)


def _required(validation: Dataset | None, pruning: Pruning) -> Dataset:
    if not validation:
        refusal = Message("{method} needs held-out rows, and there are none. Hold some out, or prune in another way.")
        raise InputError(refusal.filled(method=pruning.pruner.title))
    return validation


def provenance_of(specification: Specification) -> Provenance:
    """Return what a tree that was fitted by this specification says of itself, but for what was proved."""
    pruner = specification.pruning.at_alpha(0.0).method
    return Provenance(specification.settings.criterion, grower_for(specification).key, pruner)


def _row_counts(tree: Tree, data: Dataset) -> Floats:
    in_leaves = np.zeros(tree.value.shape)
    label = np.zeros(len(data), np.intp) if data.schema.is_regression else data.y.astype(np.intp)
    for batch, ends in destinations_by_batch(tree, data.X):
        np.add.at(in_leaves, (ends.node, label[batch][ends.row]), ends.share)
    return np.column_stack([tree.sum_over_leaves(of_class) for of_class in in_leaves.T])
