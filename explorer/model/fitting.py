"""Following a recipe, from a file's bytes to a pruned tree."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.cautions import guessing_warnings
from explorer.analysis.cross_validation import CrossValidation, cross_validate, part_of
from explorer.analysis.hand import replay
from explorer.data.table import parse_table
from explorer.errors import InputError
from explorer.learn.cost_complexity import pruning_path
from explorer.learn.error_based import prune_by_errors
from explorer.learn.grow import grow
from explorer.learn.settings import Progress
from explorer.learn.tolerance import tiny_value_warnings
from explorer.model.model import Model
from explorer.model.recipe import Recipe
from explorer.model.source import Source
from explorer.model.study import Study, make_study
from explorer.tree.routing import destinations


@dataclass(frozen=True, eq=False)
class Fit:
    model: Model
    study: Study
    warnings: tuple[str, ...]


def grow_model(source: Source, study: Study, recipe: Recipe, progress: Progress | None = None) -> Model:
    """Pruned at the recipe's own alpha: cross-validation is a step of its own."""
    data, settings, error_based = study.train.data, recipe.settings, recipe.pruning.error_based
    growing = part_of(progress, 0, 1 + error_based)
    tree = replay(recipe.moves, data, settings, growing) if recipe.moves else grow(data, settings, progress=growing)
    if error_based:
        tree = prune_by_errors(tree, data, settings, progress=part_of(progress, 1, 2))
    path = pruning_path(tree, recipe.pruning.cost)
    return Model(recipe, study.prepared.formats, tree, path, source.name, source.digest)


def validate(model: Model, study: Study, progress: Progress | None = None) -> CrossValidation:
    recipe, pruning = model.recipe, model.recipe.pruning
    if recipe.moves:
        raise InputError("A hand-made tree cannot be cross-validated, as its maker saw every row. Set alpha yourself.")
    return cross_validate(study.train.data, recipe.settings, model.path, pruning.cost, pruning.error_based, progress)


def was_grown_on(model: Model, study: Study) -> bool:
    """Whether these training rows fill the tree as its own did, as those of a file that was only saved again do."""
    tree, data = model.grown, study.train.data
    if tree.schema != data.schema:
        return False
    ends = destinations(tree, data.X)
    arrived = np.bincount(ends.node, ends.share, len(tree))
    return bool(np.allclose(arrived[tree.leaves], tree.n_rows[tree.leaves], atol=0.01))


def growth_warnings(model: Model, study: Study) -> tuple[str, ...]:
    """Those that hold at any alpha."""
    about_test = (f"Test file: {warning}" for warning in study.test_warnings)
    return (*study.warnings, *about_test, *tiny_value_warnings(study.train.data, model.recipe.settings))


def fit_warnings(model: Model, study: Study) -> tuple[str, ...]:
    test = study.test.data if study.test else None
    return (*growth_warnings(model, study), *guessing_warnings(model.tree, study.train.data, test))


def fit(source: Source, recipe: Recipe) -> Fit:
    study = make_study(parse_table(source.raw, recipe.reading), recipe)
    model = grow_model(source, study, recipe)
    if recipe.pruning.method == "cv":
        model = model.at_step(validate(model, study).chosen_step if len(model.path) > 1 else 0)
    return Fit(model, study, fit_warnings(model, study))
