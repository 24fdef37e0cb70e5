"""A single node whose split a person chose."""

from dataclasses import replace

import numpy as np

from explorer.builder.frontier import Frontier
from explorer.builder.growth.finished_nodes import FinishedNodes
from explorer.builder.partition import Partition
from explorer.builder.settings import Settings
from explorer.builder.splitter.node_statistics import NodeStatistics
from explorer.builder.splitter.ties import TOLERANCE
from explorer.builder.training_set import NodeValues, TrainingSet
from explorer.errors import InputError
from explorer.text.messages import Message
from explorer.tree.dataset import Dataset, Rows
from explorer.tree.split import FRACTIONAL, STOP, Split, Splits
from explorer.tree.tree import ROOT, Origin, Tree


def stump(data: Dataset, settings: Settings, rows: Rows, split: Split | None) -> Tree:
    """Return one node over these rows: a leaf, or this split with a leaf on each branch. No limit on growth applies."""
    training = TrainingSet(data, settings, rows)
    root, top, finished = training.root(), np.array([ROOT]), FinishedNodes(training)
    _add_leaves(finished, training.node_values(root))
    if split is not None:
        partition = _partition(training, root, split)
        _require_rows_on_every_branch(partition, data.schema.features[split.feature].name)
        finished.set_origin(top, np.array([Origin.BY_HAND]))
        children = finished.split(top, partition.settled(), partition.gains())
        _add_leaves(finished, partition.child_values(slice(0, len(children))))
    return finished.tree()


def _add_leaves(finished: FinishedNodes, values: NodeValues) -> None:
    finished.describe(values, np.where(values.is_pure, Origin.PURE, Origin.BY_HAND))


def _partition(training: TrainingSet, root: Frontier, split: Split) -> Partition:
    def sending_missing(way: int) -> Partition:
        return Partition(training, root, Splits.of([replace(split, missing=way)]))

    if training.algorithm.fractional_missing or split.missing != FRACTIONAL:
        return sending_missing(FRACTIONAL if training.algorithm.fractional_missing else split.missing)
    branch, last_first = sending_missing(FRACTIONAL).branch, range(split.n_branches)[::-1]
    sizes = np.bincount(branch[branch >= 0], minlength=split.n_branches)
    if branch.min() >= 0:
        return sending_missing(int(sending_missing(FRACTIONAL).fullest_branches()[0]))
    ways = [way for way in last_first if not sizes[way]] or last_first  # an empty branch gets the missing values
    gains = np.array([sending_missing(way).gains()[0] for way in ways])
    return sending_missing(
        ways[int(np.argmax(gains >= gains.max() - TOLERANCE * NodeStatistics(training, root).gain_unit[0]))]
    )


def _require_rows_on_every_branch(partition: Partition, name: str) -> None:
    branch = partition.branch
    if (branch == STOP).any():
        raise InputError(
            Message(
                "Some categories of '{column}' at this node are in no branch. Give each of them a branch.", column=name
            )
        )
    if not np.bincount(branch[branch >= 0], minlength=partition.families.sizes[0]).all():
        raise InputError(
            Message(
                "This split on '{column}' leaves a branch without rows. "
                "Choose a threshold or groups that part the values at this node.",
                column=name,
            )
        )
