"""Where the app starts on a table, so that nothing needs setting before the first tree."""

from dataclasses import replace

from explorer.builder.algorithms import ALGORITHMS
from explorer.builder.pruning.methods import NO_PRUNER
from explorer.builder.settings import Settings
from explorer.builder.specification import Pruning
from explorer.data.options import Selection
from explorer.data.table import Table
from explorer.data.targets import default_task, suggest_target
from explorer.pipeline.recipe import Recipe
from explorer.tree.pruning_path import PruningPath

SMALL_TABLE = 50  # with fewer rows all are used, unpruned, so that a textbook's table gives the textbook's tree
HELD_OUT = 0.25
LARGE_TABLE = 100_000  # with more rows cross-validation waits to be asked
UNVALIDATED_LEAVES = 32  # the size shown meanwhile


def starting_recipe(table: Table, recipe: Recipe) -> Recipe:
    """Keeps the recipe's reading options, its target if it names one, and its criterion if that can do the task."""
    target = recipe.selection.target or suggest_target(table)
    criterion = recipe.settings.criterion
    if default_task(table, target) == "regression" and not ALGORITHMS[criterion].regresses:
        criterion = Settings().criterion
    holdout = 0.0 if table.n_rows < SMALL_TABLE else HELD_OUT
    fresh = Recipe(recipe.reading, Selection(target), holdout, settings=Settings(criterion))
    return with_starting_pruning(fresh, table.n_rows)


def with_starting_pruning(recipe: Recipe, n_rows: int) -> Recipe:
    if n_rows < SMALL_TABLE and not recipe.holdout:
        return replace(recipe, pruning=Pruning())
    return replace(recipe, pruning=Pruning(ALGORITHMS[recipe.settings.criterion].usual_pruner))


def is_textbook(recipe: Recipe) -> bool:
    """All rows, unpruned: the tree that a textbook or scikit-learn would print."""
    return not recipe.holdout and recipe.pruning.method == NO_PRUNER and not recipe.pruning.alpha


def readable_step(path: PruningPath) -> int:
    return path.step_within(UNVALIDATED_LEAVES)
