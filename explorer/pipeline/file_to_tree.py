"""Following a recipe, from a file's bytes to a pruned tree."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.builder.fit import Fit, fit_tree
from explorer.builder.growth.optimal.orderings import TRIED_DIVISIONS, partly_divided
from explorer.builder.names import feature_named
from explorer.builder.progress import Progress
from explorer.data.cells import quoted
from explorer.data.table import parse_table
from explorer.evaluate.cross_validation import CrossValidation, chosen_alpha, cross_validate
from explorer.evaluate.diagnostics import (
    guessing_warnings,
    stopped_search_warnings,
    tiny_value_warnings,
    weight_scale_warnings,
)
from explorer.evaluate.row_sums import row_sums_to_keep
from explorer.pipeline.counted_rows import counted_row_warnings, has_counted_rows
from explorer.pipeline.model import Model
from explorer.pipeline.plain_thresholds import as_recipe_asks
from explorer.pipeline.recipe import Recipe
from explorer.pipeline.source_file import Source
from explorer.pipeline.train_test_split import Role, TrainTestSplit, split_train_test
from explorer.text.lists import comma_separated
from explorer.text.messages import Message, Note, Text
from explorer.tree.dataset import Dataset
from explorer.tree.provenance import Proof
from explorer.tree.routing import destinations_by_batch
from explorer.tree.tree import Tree

OPTIMISTIC = Message(
    "The held-out rows decided what was pruned, so their score is optimistic. "
    "For a fair one, cross-validate or test on a second file."
)


@dataclass(frozen=True, eq=False)
class FileFit:
    model: Model
    train_test: TrainTestSplit
    warnings: tuple[Text, ...]


def grow_model(source: Source, train_test: TrainTestSplit, recipe: Recipe, progress: Progress | None = None) -> Model:
    """Return the model at the recipe's own alpha, for a caller that cross-validates as a step of its own."""
    return _model(source, train_test, recipe, _fit(train_test, recipe, progress))


def _fit(train_test: TrainTestSplit, recipe: Recipe, progress: Progress | None = None) -> Fit:
    train = train_test.train
    for name in recipe.settings.prefer:
        if name not in train.table.names:  # the builder would pass over it, as over a column that is left out
            feature_named(train.data.schema, name)
    return fit_tree(train.data, recipe.specification, progress, train_test.validation)


def _model(source: Source, train_test: TrainTestSplit, recipe: Recipe, fit: Fit) -> Model:
    row_sums = row_sums_to_keep(fit.grown, train_test.train.data)
    model = Model(recipe, train_test.prepared.formats, fit.grown, fit.path, source.name, source.digest, row_sums)
    _ = model.metric  # refuses a score or a class of interest that cannot be
    return as_recipe_asks(model, train_test)


def validate(model: Model, train_test: TrainTestSplit, progress: Progress | None = None) -> CrossValidation:
    """Score each step of the model's pruning path by cross-validation on the training rows."""
    data, specification = train_test.train.data, model.recipe.specification
    return cross_validate(data, specification, model.path, progress, model.positive, train_test.validation)


def was_grown_on(model: Model, train_test: TrainTestSplit) -> bool:
    """Return whether these training rows fill the leaves as the tree's own did. A file saved again still does."""
    tree, data = model.grown, train_test.train.data
    if tree.schema != data.schema:
        return False
    arrived = np.zeros(len(tree))
    for batch, ends in destinations_by_batch(tree, data.X):
        np.add.at(arrived, ends.node, ends.share * data.row_weights[batch][ends.row])
    slack = 0.01 * min(1.0, data.total_weight / len(data))
    return bool(np.allclose(arrived[tree.leaves], tree.n_rows[tree.leaves], atol=slack))


def growth_warnings(model: Model, train_test: TrainTestSplit) -> tuple[Text, ...]:
    """Return the warnings about the rows and the settings, which hold at any alpha."""
    about_test = (Message("Test file: {warning}", warning=warning) for warning in train_test.test_warnings)
    data, recipe = train_test.train.data, model.recipe
    about_settings = (
        *tiny_value_warnings(data, recipe.settings),
        *weight_scale_warnings(data, recipe.specification, has_counted_rows(train_test)),
        *counted_row_warnings(train_test, recipe),
    )
    is_optimistic = model.pruner.judge and train_test.subsets[-1].role is Role.HELD_OUT
    return (*train_test.warnings, *about_test, *about_settings, *([Note(OPTIMISTIC)] if is_optimistic else []))


def fit_warnings(model: Model, train_test: TrainTestSplit) -> tuple[Text, ...]:
    """Return the growth warnings, and then those about the tree as it is pruned."""
    if model.grown.is_imported:  # how well it does is no fault of any setting here
        return growth_warnings(model, train_test)
    test = train_test.test.data if train_test.test else None
    return (
        *growth_warnings(model, train_test),
        *stopped_search_warnings(model.grown),
        *tried_division_notes(model.grown, train_test.train.data),
        *guessing_warnings(model.tree, train_test.train.data, test, model.metric),
    )


def _idle_setting_warnings(model: Model) -> Iterator[Message]:
    """The app needs none of these, as it shows such a setting only where it applies."""
    if model.recipe.pruning.prune_ties and not model.pruner.can_prune_ties:
        yield Message("Pruning on a tie has no effect here: it belongs to reduced-error pruning.")
    if model.recipe.settings.empty_branches and not model.algorithm.multiway:
        warning = Message("{algorithm} sends every category down one of two branches, so no branch is empty.")
        yield warning.filled(algorithm=model.algorithm.title)
    if model.recipe.settings.time_limit is not None and not model.algorithm.searches:
        yield Message("The time limit has no effect here: it belongs to the search for the optimal tree.")


def tried_division_notes(tree: Tree, data: Dataset) -> Iterator[Text]:
    if tree.provenance.proof is Proof.PROVED_AMONG_TRIED:
        note = Message("The tree is proved optimal only among the divisions of {columns} that were tried. {which}")
        names = (quoted(data.schema.names[feature]) for feature in partly_divided(data))
        yield Note(note.filled(columns=comma_separated(names), which=TRIED_DIVISIONS))


def follow_recipe(source: Source, recipe: Recipe) -> FileFit:
    """Read the file, hold rows out, and fit and prune a tree, all as the recipe says."""
    train_test = split_train_test(parse_table(source.raw, recipe.reading), recipe)
    fit = _fit(train_test, recipe)
    model = _model(source, train_test, recipe, fit)
    model = model.at_alpha(chosen_alpha(train_test.train.data, fit, model.positive))
    warnings = (*fit_warnings(model, train_test), *_idle_setting_warnings(model))
    return FileFit(model, train_test, warnings)
