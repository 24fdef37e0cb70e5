"""The nodes that wait to be searched, and the order in which they are taken."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.builder.frontier import Frontier
from explorer.builder.splitter.columns import Columns
from explorer.tree.arrays import Ints


@dataclass(frozen=True, eq=False)
class OpenNodes:
    frontier: Frontier
    columns: list[Columns]
    number: Ints  # (n_nodes,) among the `FinishedNodes`
    depth: Ints  # (n_nodes,)

    @classmethod
    def joined(cls, parts: Sequence["OpenNodes"], label_bits: int) -> "OpenNodes":
        if len(parts) == 1:
            return parts[0]
        groups: list[tuple[Any, ...]] = list(zip(*(part.columns for part in parts), strict=True))
        return cls(
            Frontier.joined([part.frontier for part in parts]),
            [first.joined(others, label_bits) for first, *others in groups],
            np.concatenate([part.number for part in parts]),
            np.concatenate([part.depth for part in parts]),
        )


class Agenda:
    """Blocks of nodes, taken depth first: their rows stay in the cache, and no whole level is ever in memory.

    A block is made only when its turn comes. Small ones wait for each other, so that no numpy call is for a few rows.
    """

    def __init__(self, least_entries: int, label_bits: int) -> None:
        self._least, self._label_bits = least_entries, label_bits
        self._stack: list[Callable[[], OpenNodes]] = []
        self._small: list[OpenNodes] = []

    def add(self, make: Callable[[], OpenNodes]) -> None:
        self._stack.append(make)

    def take(self) -> OpenNodes | None:
        n_entries = sum(len(block.frontier.row) for block in self._small)
        while self._stack and n_entries < self._least:
            block = self._stack.pop()()
            if len(block.frontier.row) >= self._least:
                return block
            self._small.append(block)
            n_entries += len(block.frontier.row)
        small, self._small = self._small, []
        return OpenNodes.joined(small, self._label_bits) if small else None
