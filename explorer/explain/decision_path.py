"""The decision path: one case's way down a tree."""

from dataclasses import dataclass

import numpy as np

from explorer.tree.arrays import Floats, Ints
from explorer.tree.routing import destinations
from explorer.tree.tree import Tree

ENDS_LIT = 40


@dataclass(frozen=True, eq=False)
class DecisionPath:
    tree: Tree
    case: Floats  # (n_features,)
    ends: Ints  # (n_ends,) the nodes that answer, the heaviest first; several if a missing value divides the case
    shares: Floats  # (n_ends,)

    @classmethod
    def of(cls, tree: Tree, case: Floats) -> "DecisionPath":
        ends = destinations(tree, case[None])
        order = np.argsort(-ends.share, kind="stable")
        return cls(tree, case, ends.node[order], ends.share[order])

    @property
    def estimate(self) -> Floats:
        """(n_classes,) probabilities; for regression (1,)."""
        return self.shares @ self.tree.estimate_at(self.ends)

    @property
    def prediction(self) -> float:
        return float(self.tree.decide(self.estimate[None])[0])

    @property
    def last_whole(self) -> int:
        """The last node that the case reaches undivided."""
        path = self.tree.path(int(self.ends[0]))
        if len(self.ends) == 1:
            return path[-1]
        return next(node for node in path if np.isnan(self.case[self.tree.splits.feature[node]]))

    def leading_features(self, most: int) -> list[int]:
        """So many of the columns that the tree asks about, from the root down; those asked of this case for sure."""
        asked = self.tree.asked_features()
        on_the_way = self.tree.features_above(int(self.ends[0]))
        return sorted(list(dict.fromkeys(on_the_way + asked))[:most], key=asked.index)

    @property
    def nodes(self) -> list[int]:
        """Those on the way to the heaviest ends."""
        return sorted({node for end in self.ends[:ENDS_LIT].tolist() for node in self.tree.path(end)})
