"""Trees made by hand: a list of moves, replayed on the training rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from explorer.errors import InputError
from explorer.learn.by_hand import stump
from explorer.learn.grow import grow
from explorer.learn.settings import Progress, Settings
from explorer.tree.address import node_at
from explorer.tree.dataset import Dataset, Rows, Schema
from explorer.tree.routing import rows_at
from explorer.tree.split import Split
from explorer.tree.tree import Tree


@dataclass(frozen=True)
class Move:
    """One decision at one node, in the file's own words. It replaces whatever was below that node."""

    at: tuple[int, ...]  # the branches taken from the root
    action: Literal["split", "leaf", "finish"]
    column: str = ""
    threshold: float | None = None  # None on a numeric column parts known from missing values
    groups: tuple[tuple[str, ...], ...] = ()

    def split(self, schema: Schema) -> Split:
        if self.column not in schema.names:
            raise InputError(f"The hand-made tree splits on '{self.column}', which is not in use. Put it back.")
        feature = schema.names.index(self.column)
        column = schema.features[feature]
        if column.is_categorical != bool(self.groups):
            raise InputError(f"The hand-made tree read '{self.column}' as another kind of column. Change it back.")
        if not self.groups:
            return Split(feature, math.inf if self.threshold is None else self.threshold)
        code_of = {category: code for code, category in enumerate(column.categories)}
        groups = tuple(tuple(sorted(code_of[name] for name in group if name in code_of)) for group in self.groups)
        return Split(feature, groups=groups)


def apply_move(tree: Tree, move: Move, data: Dataset, settings: Settings, progress: Progress | None = None) -> Tree:
    node = node_at(tree, move.at)
    if tree.node_depth[node] != len(move.at):
        raise InputError("The hand-made tree has a branch that these rows and settings do not give. Change them back.")
    rows = rows_at(tree, data.X, node)
    if move.action == "finish":
        return tree.grafted(node, grow(data, settings, rows, len(move.at), progress))
    return tree.grafted(node, stump(data, settings, rows, move.split(data.schema) if move.action == "split" else None))


def replay(moves: Sequence[Move], data: Dataset, settings: Settings, progress: Progress | None = None) -> Tree:
    tree = stump(data, settings, Rows.whole(len(data)), None)
    for move in moves:
        tree = apply_move(tree, move, data, settings, progress)
    return tree
