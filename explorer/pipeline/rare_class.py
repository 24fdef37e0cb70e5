"""The settings that suit a table whose point is a rare class, where accuracy would prune the tree to one leaf."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.builder.specification import Pruning
from explorer.data.categories import MISSING_CODE
from explorer.data.table import Table
from explorer.data.weight_columns import likely_weight_column
from explorer.pipeline.held_out_rows import categories_of
from explorer.pipeline.recipe import Recipe

FEWEST_ROWS = 500
FEWEST_OF_THE_CLASS = 30
RARE = 1 / 3  # of the rows, at most
LEAF_SIZES = (20, 50, 100, 200, 500, 1000)
LEAF_SHARE = 0.015  # a leaf holds up to this share of the rows at the least, so that its rate means something
MOST_SEGMENTS = 20


@dataclass(frozen=True)
class RareClass:
    label: str  # in the file's own words
    share: float
    min_leaf: int

    def applied_to(self, recipe: Recipe) -> Recipe:
        settings = replace(recipe.settings, min_leaf=recipe.settings.min_leaf or self.min_leaf)
        return replace(recipe, positive=self.label, settings=settings, pruning=Pruning("cv", cv_metric="auc"))

    def taken_from(self, recipe: Recipe) -> Recipe:
        """Undo `applied_to`, but keep a leaf size that was chosen since."""
        min_leaf = None if recipe.settings.min_leaf == self.min_leaf else recipe.settings.min_leaf
        settings, pruning = replace(recipe.settings, min_leaf=min_leaf), replace(recipe.pruning, cv_metric=None)
        return replace(recipe, positive=None, settings=settings, pruning=pruning)


def rare_class(table: Table, recipe: Recipe) -> RareClass | None:
    """Return the rarer class of the recipe's target, if there are just two and the table is large enough to rank."""
    target = recipe.selection.target
    if target not in table.names or recipe.task_on(table) != "classification" or table.column(target).distinct != 2:
        return None
    if recipe.selection.weight or likely_weight_column(table):  # a share of its rows is no rate
        return None
    values = categories_of(table, table.column(target))
    sizes = np.bincount(values.codes[values.codes != MISSING_CODE])
    rarer, n_rows = int(np.where(sizes > 0, sizes, np.inf).argmin()), int(sizes.sum())
    if n_rows < FEWEST_ROWS or not FEWEST_OF_THE_CLASS <= sizes[rarer] <= RARE * n_rows:
        return None
    min_leaf = max((size for size in LEAF_SIZES if size <= LEAF_SHARE * n_rows), default=LEAF_SIZES[0])
    return RareClass(values.labels[rarer].as_py(), float(sizes[rarer] / n_rows), min_leaf)
