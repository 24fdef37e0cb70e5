"""A grown tree with its pruning path and the recipe that made it: all that is saved, and no rows."""

from dataclasses import dataclass, replace
from functools import cached_property

from explorer.analysis.scores import score_name
from explorer.data.formats import ColumnFormat
from explorer.learn.algorithms import Algorithm, algorithm_for
from explorer.model.recipe import Recipe
from explorer.tree.pruning_path import PruningPath
from explorer.tree.tree import Tree


@dataclass(frozen=True, eq=False)
class Model:
    recipe: Recipe  # its alpha says how far the tree is pruned
    formats: tuple[ColumnFormat, ...]  # how each feature's cells were read, then the target's
    grown: Tree  # before alpha pruning
    path: PruningPath
    source_name: str
    source_digest: str

    @property
    def alpha(self) -> float:
        return self.recipe.pruning.alpha

    @cached_property
    def step(self) -> int:
        return self.path.step_at(self.alpha)

    @cached_property
    def tree(self) -> Tree:
        """As pruned. Its nodes keep the numbers that they have in `grown`."""
        return self.path.pruned(self.grown, self.step)

    @property
    def algorithm(self) -> Algorithm:
        return algorithm_for(self.recipe.settings, self.grown.schema)

    @property
    def is_balanced(self) -> bool:
        return self.recipe.settings.balance and not self.grown.schema.is_regression

    @property
    def score_name(self) -> str:
        """Of the score by which alpha is chosen."""
        return "balanced accuracy" if self.is_balanced else score_name(self.grown.schema)

    def at_alpha(self, alpha: float) -> "Model":
        return replace(self, recipe=self.recipe.at_alpha(alpha))

    def at_step(self, step: int) -> "Model":
        return self.at_alpha(self.path.alpha_for(step))
