"""A lesson made ready to run: each step's recipe and node, and its text with the figures filled in."""

from dataclasses import dataclass, replace
from functools import cache, partial

from explorer.builder.forest import ForestSettings
from explorer.builder.specification import Pruning
from explorer.data.samples import SAMPLES
from explorer.errors import InputError
from explorer.explain.truncated_tree import splits_in_order
from explorer.lessons.fitted_step import FittedStep
from explorer.lessons.lesson import Lesson, Step, errors_in_step
from explorer.lessons.passage import Passage, read_passage
from explorer.lessons.placeholders import figure_for
from explorer.lessons.question import Question, work_out_question
from explorer.pipeline.file_to_tree import FileFit, follow_recipe
from explorer.pipeline.keywords import keywords_of, recipe_from_keywords
from explorer.pipeline.recipe import Recipe
from explorer.pipeline.source_file import Source
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.text.messages import Message
from explorer.tree.address import Address, address, node_at
from explorer.tree.arrays import Floats
from explorer.tree.tree import Tree


@dataclass(frozen=True)
class Cue:
    """All that the app needs to show one step. It holds no rows, and its figures are not worded yet."""

    step: Step
    recipe: Recipe
    selected: Address
    split: int  # the node's place in the order of growth, from 1; 0 to start before the first split
    column: str | None  # the step's, by the name that is shown
    passage: Passage
    question: Question | None


def cues_of(lesson: Lesson, table: tuple[Source, Recipe] | None = None) -> tuple[Cue, ...]:
    """Return a cue for each step. `table` is the visitor's, for the steps that name no sample.

    Every step is worked out before the first is shown, so that a fault never turns up in front of a class.
    """
    fitted_steps, cues = fit_steps(lesson, table), []
    for index, (step, fitted) in enumerate(zip(lesson.steps, fitted_steps, strict=True)):
        with errors_in_step(index):
            fill = partial(figure_for, steps=fitted_steps, index=index)
            passage = read_passage(step.text, fill, lesson.has_formulas)
            question = None
            if step.question:
                question = work_out_question(step.question, fill, lesson.has_formulas, fitted_steps, index)
            column = fitted.tree.schema.names[fitted.competitor(step.column).feature] if step.column else None
        split = 0 if step.node is None else int(splits_in_order(fitted.tree).searchsorted(fitted.node)) + 1
        cues.append(Cue(step, fitted.model.recipe, address(fitted.tree, fitted.node), split, column, passage, question))
    return tuple(cues)


def fit_steps(lesson: Lesson, table: tuple[Source, Recipe] | None = None) -> list[FittedStep]:
    """Fit and prune the tree of each step, and find its selected node."""

    @cache
    def fitted(sample: str | None, recipe: Recipe) -> FileFit:
        return follow_recipe(table[0] if sample is None and table else Source("", SAMPLES[str(sample)].read()), recipe)

    fitted_steps = []
    for index, (step, settings) in enumerate(zip(lesson.steps, lesson.settings, strict=True)):
        with errors_in_step(index):
            recipe = recipe_from_keywords(_starting_keywords(step, table) | settings)
            result = fitted(step.sample, recipe)
            path = result.model.path
            path_step = result.model.step if step.leaves is None else path.step_within(step.leaves)
            is_typed = step.leaves is None and "alpha" in settings and not recipe.pruning.pruner.cross_validates
            model = result.model if is_typed else result.model.at_alpha(path.short_alpha(path_step))
            node, asked = _node(model.tree, step.node or ()), ForestSettings(step.trees, recipe.seed, step.bagging)
            case = _case(result.train_test, step.row)
            fitted_steps.append(FittedStep(model, result.train_test, node, step.decision, asked, step.member - 1, case))
    return fitted_steps


def _starting_keywords(step: Step, table: tuple[Source, Recipe] | None) -> dict[str, object]:
    if step.sample is not None:
        return {"target": SAMPLES[step.sample].target}
    if table is None:
        raise InputError(
            Message("The step names no sample, and no table is open. Open a table, or give the lesson a sample.")
        )
    return keywords_of(replace(table[1], pruning=Pruning(), moves=()))  # grown and unpruned, as a sample starts


def _case(train_test: TrainTestSplit, row: int | None) -> Floats:
    """The values of the row with this number, or else of the one with which the Predict tab starts."""
    if row is None:
        return train_test.subsets[-1].data.X[0]
    for subset in train_test.subsets:
        if (is_row := subset.table_rows == row - 1).any():
            return subset.data.X[is_row][0]
    raise InputError(Message("The table has no row {number} with a target. Choose another.", number=f"{row:,}"))


def _node(tree: Tree, branches: tuple[int, ...]) -> int:
    node = node_at(tree, [branch - 1 for branch in branches])
    if tree.node_depth[node] != len(branches):
        raise InputError(
            Message(
                "The tree has no node at {branches}. Branches are counted from 1, left to right.",
                branches=str(list(branches)),
            )
        )
    return node
