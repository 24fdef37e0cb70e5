"""A tree in the making: its levels, one record each."""

from dataclasses import dataclass

import numpy as np

from explorer.learn.problem import Problem, Summary
from explorer.tree.arrays import Bools, Floats, Ints
from explorer.tree.split import Splits
from explorer.tree.tree import NO_PARENT, Tree


@dataclass(frozen=True, eq=False)
class Layer:
    summary: Summary
    origin: Ints  # (n_nodes,)
    is_split: Bools  # (n_nodes,)
    splits: Splits  # of the nodes that are split, and only those
    gain: Floats  # likewise

    @classmethod
    def of_leaves(cls, summary: Summary, origin: Ints) -> "Layer":
        return cls(summary, origin, np.zeros(len(origin), np.bool_), Splits.of([]), np.zeros(0))


def assemble(problem: Problem, layers: list[Layer]) -> Tree:
    is_split = np.concatenate([layer.is_split for layer in layers])
    splits = Splits.joined([Splits.of([None]), *(layer.splits for layer in layers)])
    gain = np.zeros(len(is_split))
    gain[is_split] = np.concatenate([layer.gain for layer in layers])
    return Tree(
        schema=problem.data.schema,
        parent=np.concatenate([[NO_PARENT], is_split.nonzero()[0].repeat(splits.n_branches[1:])]),
        splits=splits.take(is_split.cumsum() * is_split),  # leaves take the blank split at 0
        is_leaf=~is_split,
        weight=np.concatenate([layer.summary.weight for layer in layers]),
        value=np.concatenate([layer.summary.value for layer in layers]),
        impurity=np.concatenate([layer.summary.impurity for layer in layers]),
        gain=gain,
        origin=np.concatenate([layer.origin for layer in layers]),
        class_weight=problem.class_weight,
    )
