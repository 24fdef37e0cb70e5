"""A lesson made ready to run: each step's recipe and node, and its text with the figures filled in."""

from dataclasses import dataclass, replace
from functools import cache

from explorer.builder.specification import Pruning
from explorer.data.samples import SAMPLES
from explorer.errors import InputError
from explorer.explain.truncated_tree import splits_in_order
from explorer.lessons.figures import PLACEHOLDER, Stage, figure_for
from explorer.lessons.lesson import Lesson, Step, blaming
from explorer.pipeline.file_to_tree import FileFit, follow_recipe
from explorer.pipeline.keywords import keywords_of, recipe_from_keywords
from explorer.pipeline.recipe import Recipe
from explorer.pipeline.source_file import Source
from explorer.render.markup import Markup, tag
from explorer.tree.address import Address, address, node_at
from explorer.tree.tree import Tree


@dataclass(frozen=True)
class Cue:
    """All that the app needs to show one step. It holds no rows."""

    step: Step
    recipe: Recipe
    selected: Address
    split: int  # the node's place in the order of growth, from 1; 0 to start before the first split
    text: Markup


def stages_of(lesson: Lesson, table: tuple[Source, Recipe] | None = None) -> list[Stage]:
    """`table` is the visitor's, for the steps that name no sample."""

    @cache
    def fitted(sample: str | None, recipe: Recipe) -> FileFit:
        return follow_recipe(table[0] if sample is None and table else Source("", SAMPLES[str(sample)].read()), recipe)

    stages = []
    for index, (step, settings) in enumerate(zip(lesson.steps, lesson.settings, strict=True)):
        with blaming(index):
            result = fitted(step.sample, recipe_from_keywords(_starting_keywords(step, table) | settings))
            path = result.model.path
            at_step = result.model.step if step.leaves is None else path.step_within(step.leaves)
            is_typed = step.leaves is None and "alpha" in settings and settings.get("prune") != "cv"
            model = result.model if is_typed else result.model.at_alpha(path.short_alpha(at_step))
            stages.append(Stage(model, result.train_test, _node(model.tree, step.node or ())))
    return stages


def cues_of(lesson: Lesson, table: tuple[Source, Recipe] | None = None) -> tuple[Cue, ...]:
    """Every step is worked out before the first is shown, so that a fault never turns up in front of a class."""
    stages, cues = stages_of(lesson, table), []
    for index, (step, stage) in enumerate(zip(lesson.steps, stages, strict=True)):
        with blaming(index):
            pieces = PLACEHOLDER.split(step.text.strip())  # prose and placeholders by turns
            filled = [tag("b", figure_for(piece, stages, index)) if i % 2 else piece for i, piece in enumerate(pieces)]
        split = 0 if step.node is None else int(splits_in_order(stage.tree).searchsorted(stage.node)) + 1
        cues.append(Cue(step, stage.model.recipe, address(stage.tree, stage.node), split, tag("span", *filled)))
    return tuple(cues)


def _starting_keywords(step: Step, table: tuple[Source, Recipe] | None) -> dict[str, object]:
    if step.sample is not None:
        return {"target": SAMPLES[step.sample].target}
    if table is None:
        raise InputError("It names no sample, and no table is open. Open a table, or give the lesson a sample.")
    return keywords_of(replace(table[1], pruning=Pruning(), moves=()))  # grown and unpruned, as a sample starts


def _node(tree: Tree, branches: tuple[int, ...]) -> int:
    node = node_at(tree, [branch - 1 for branch in branches])
    if tree.node_depth[node] != len(branches):
        raise InputError(f"The tree has no node at {list(branches)}. Branches are counted from 1, left to right.")
    return node
