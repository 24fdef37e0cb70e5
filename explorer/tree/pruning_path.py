"""Every tree that cost-complexity pruning can make of one grown tree."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.tree.arrays import Floats, Ints, freeze
from explorer.tree.tree import Tree

ALPHA_TOLERANCE = 1e-10  # times a node's cost: links this close to alpha are ties, and ties prune


@dataclass(frozen=True, eq=False)
class PruningPath:
    """Step 0 is the tree as grown; each later step cuts the weakest links, until one leaf is left."""

    alphas: Floats  # (n_steps,) where each step begins. Step 1 has 0, "any alpha above 0", if some splits save nothing
    n_leaves: Ints  # (n_steps,)
    leaf_from: Ints  # (n_nodes,) the first step at which a node is not a split: it is a leaf, or cut away
    cost: Floats  # (n_nodes,) R(t), a node's weight times its cost as a leaf

    def __post_init__(self) -> None:
        freeze(self)

    def __len__(self) -> int:
        return len(self.alphas)

    def pruned(self, tree: Tree, step: int) -> Tree:
        return tree.cut(self.leaf_from <= step)

    def gone_from(self, tree: Tree) -> Ints:
        """(n_nodes,) the first step at which a node is cut away; past the last step for the root."""
        return np.concatenate([[len(self)], self.leaf_from[tree.parent[1:]]])

    def step_at(self, alpha: float) -> int:
        return int(self.steps_at(np.array([alpha]))[0])

    def steps_at(self, alphas: Floats) -> Ints:
        """The step that each alpha gives. Alpha 0 leaves the tree whole."""
        return np.where(alphas > 0, np.searchsorted(self._reached_from, alphas, side="right") - 1, 0)

    def step_within(self, n_leaves: int) -> int:
        """The first step that leaves no more than so many leaves."""
        return int(np.argmax(self.n_leaves <= n_leaves))

    @cached_property
    def trial_alphas(self) -> Floats:
        """(n_steps,) an alpha well inside each step's range: what cross-validation tries."""
        begins, ends = self.alphas[:-1], self.alphas[1:]
        middles = np.where(begins > 0, np.sqrt(begins) * np.sqrt(ends), ends / 2)
        return np.concatenate([[0.0], middles[1:], [np.inf]]) if len(self) > 1 else np.zeros(1)

    def alpha_for(self, step: int) -> float:
        """A finite alpha that gives this step, safely away from its neighbours."""
        trial = float(self.trial_alphas[step])
        return trial if np.isfinite(trial) else float(self.alphas[step]) or 1.0

    def short_alpha(self, step: int) -> float:
        """An alpha of few digits that gives this step: easy to read out, type or link to."""
        alpha = self.alpha_for(step) * (1.05 if step == len(self) - 1 else 1)  # the last one begins at its alpha
        roundings = (float(f"{alpha:.{digits}g}") for digits in range(2, 17))
        return next((rounded for rounded in roundings if self.step_at(rounded) == step), alpha)

    @cached_property
    def _reached_from(self) -> Floats:
        """(n_steps,) each step's alpha less the tolerance of its links, kept above the step before."""
        slack = np.zeros(len(self))
        np.maximum.at(slack, self.leaf_from, ALPHA_TOLERANCE * self.cost)
        before = np.concatenate([[0.0], self.alphas[:-1]])
        return np.maximum(self.alphas - slack, before / 2 + self.alphas / 2)
