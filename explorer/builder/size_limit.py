"""Refusing a tree that would be too large, with a depth at which it is not."""

from contextlib import AbstractContextManager
from contextvars import ContextVar

import numpy as np

from explorer.builder.training_set import TrainingSet
from explorer.context import set_to
from explorer.errors import InputError
from explorer.text.messages import Message
from explorer.tree.arrays import Floats, Ints

MOST_COPIES = 30_000_000  # of rows with missing values, in the nodes of one depth that are searched
MOST_CHAIN_CELLS = 20_000_000  # the table's cells times the depth, for an algorithm that grows chains
ALLOWED_DEPTH = 30  # whatever the table's size
NODE_BYTES = 120  # beside its class weights

_most_bytes: ContextVar[float] = ContextVar("most_bytes", default=np.inf)


def trees_limited_to(n_bytes: int) -> AbstractContextManager[None]:
    """Refuse any tree that this thread grows meanwhile, if its arrays would take more memory than this."""
    return set_to(_most_bytes, n_bytes)


class SizeLimit:
    """Past a limit, growth goes on above the depth at which it was passed, and so shows that this depth is safe."""

    def __init__(self, training: TrainingSet) -> None:
        self._training = training
        self.max_depth: float = np.inf if training.settings.max_depth is None else training.settings.max_depth
        self.refusal: InputError | None = None
        self._most_nodes = _most_bytes.get() / (NODE_BYTES + 8 * training.n_labels)
        self._most_copies = max(MOST_COPIES, 10 * len(training.y))
        chain = max(ALLOWED_DEPTH, MOST_CHAIN_CELLS // max(1, training.data.X.size))
        self._deepest = chain if training.algorithm.grows_chains else np.inf
        self._nodes, self._copies = _Tally(training), _Tally(training)

    def add_nodes(self, depth: Ints, feature: Ints) -> None:
        """Count new nodes, at these depths and under splits on these columns."""
        if self._deepest < np.inf and depth.max() > self._deepest:
            raise InputError(self._too_deep())
        if self._most_nodes < np.inf:
            self._nodes.add(depth, feature, None)
            too_deep = (self._nodes.by_depth.cumsum() > self._most_nodes).nonzero()[0]
            if len(too_deep) and too_deep[0] <= self.max_depth:
                self.max_depth = int(too_deep[0]) - 1
                self.refusal = InputError(self._too_many_nodes())

    def add_copies(self, depth: Ints, feature: Ints, n_copies: Ints) -> None:
        """Count the copies of divided rows in nodes that are to be searched."""
        self._copies.add(depth, feature, n_copies)
        too_deep = (self._copies.by_depth > self._most_copies).nonzero()[0]
        if len(too_deep) and too_deep[0] < self.max_depth:
            self.max_depth = int(too_deep[0])
            self.refusal = InputError(self._too_many_copies())

    def _too_deep(self) -> Message:
        return Message(
            "By the {impurity}, most splits of this table gain nothing and part off only a few rows, so the tree grows "
            "too deep. Set the maximum depth to {depth} or less, or choose another criterion.",
            impurity=self._training.algorithm.criterion.term.name,
            depth=self._deepest,
        )

    def _too_many_nodes(self) -> Message:
        training, depth = self._training, self.max_depth
        if 8 * training.n_labels > NODE_BYTES and depth:
            return Message(
                "With the {count} classes of '{column}', the whole tree is too large for this server's memory. "
                "Set the maximum depth to {depth} or less, or choose a target with fewer classes.",
                count=f"{training.n_labels:,}",
                column=training.data.schema.target.name,
                depth=depth,
            )
        if depth:
            return Message(
                "The whole tree is too large for this server's memory, and '{column}' makes most of its branches. "
                "Set the maximum depth to {depth} or less.",
                column=self._nodes.worst_column(),
                depth=depth,
            )
        return Message(
            "A branch for each value of '{column}' is too much for this server's memory. Leave that column out.",
            column=self._nodes.worst_column(),
        )

    def _too_many_copies(self) -> Message:
        return Message(
            "{algorithm} sends a row with a missing value down every branch, and the missing values of '{column}' "
            "would make {copies} such copies or more, too many to search. "
            "Set the maximum depth to {depth} or less, or choose the criterion cart.",
            algorithm=self._training.algorithm.title,
            column=self._copies.worst_column(),
            copies=f"{self._copies.by_depth[int(self.max_depth)]:,.0f}",
            depth=self.max_depth,
        )


class _Tally:
    def __init__(self, training: TrainingSet) -> None:
        self._names = training.data.schema.names
        self.by_depth: Floats = np.zeros(0)
        self._by_feature: Floats = np.zeros(len(self._names))

    def add(self, depth: Ints, feature: Ints, amount: Ints | None) -> None:
        before, self.by_depth = self.by_depth, np.bincount(depth, amount, len(self.by_depth)).astype(np.float64)
        self.by_depth[: len(before)] += before
        self._by_feature += np.bincount(feature, amount, len(self._names))

    def worst_column(self) -> str:
        return self._names[int(self._by_feature.argmax())]
