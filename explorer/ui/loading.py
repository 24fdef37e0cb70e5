"""From the visitor's job to a workspace, through the caches."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import TypeVar

from explorer.builder.fit import already_grown
from explorer.builder.growth.methods import GREEDY, OPTIMAL, grower_for
from explorer.builder.progress import Progress
from explorer.data.options import ReadOptions
from explorer.data.ordered_columns import with_declared_orders
from explorer.data.table import Table, parse_table
from explorer.errors import InputError
from explorer.pipeline.cost import growth_cost
from explorer.pipeline.counted_rows import HELD_OUT_WHOLE
from explorer.pipeline.defaults import is_textbook, readable_step, starting_recipe
from explorer.pipeline.file_to_tree import grow_model, growth_warnings, tried_division_notes
from explorer.pipeline.model import Model
from explorer.pipeline.own_table import MISREAD_WHEN_SAVED, own_recipe, own_rows
from explorer.pipeline.rare_class import MOST_SEGMENTS, rare_class
from explorer.pipeline.source_file import Source
from explorer.pipeline.train_test_split import TrainTestSplit, split_train_test
from explorer.text.messages import Message, Text
from explorer.tree.address import shared_address
from explorer.tree.tree import Tree
from explorer.ui.cache import SHARED_CACHES
from explorer.ui.counted_rows import counts_cases
from explorer.ui.job import Job
from explorer.ui.memory_needs.files import room_to_prepare, room_to_read
from explorer.ui.memory_needs.trees import room_to_grow
from explorer.ui.progress import ProgressBar, shown, stop_if_abandoned
from explorer.ui.refusals import remembering_refusal
from explorer.ui.search_thread import is_stopped
from explorer.ui.searches import WantedTree
from explorer.ui.state import State
from explorer.ui.workspace import Grown, Workspace

T = TypeVar("T")

SLOW_FILE = 3_000_000  # bytes from which reading is announced


def table_of(state: State, source: Source, reading: ReadOptions, progress: ProgressBar | None = None) -> Table:
    def parse(report: Progress) -> Table:
        with room_to_read(source):
            report(0.0)
            return parse_table(source.raw, reading)

    cache, key = (SHARED_CACHES if source.sample else state.caches).tables, (source.digest, reading)
    running = progress.running if progress else shown
    with running(Message("Reading the file"), at_once=len(source.raw) > SLOW_FILE) as report:
        return cache.get(key, parse, report)


def attempt(step: Callable[[], T]) -> tuple[T | None, Text | None]:
    """The result, or else what to tell the user."""
    try:
        return step(), None
    except InputError as error:
        return None, error.message
    except Exception:  # our own fault; the sidebar and the visitor's work must still be there afterwards
        logging.getLogger(__name__).exception("A job failed")
        return None, Message("Tree Explorer failed on this, and the terminal says why. Undo the last change to go on.")


def read_job(state: State, progress: ProgressBar) -> Table | None:
    """The job's table. The first time that it can be read, it settles the recipe's defaults."""
    job = state.job
    if job.source is None:
        return None
    if job.given and job.given.train_test:
        return job.given.train_test.train.table
    table = table_of(state, job.source, job.recipe.reading, progress)
    if job.needs_defaults:
        job = replace(job, recipe=starting_recipe(table, job.recipe), needs_defaults=False)
        if not job.sample:
            recipe = replace(job.recipe, selection=with_declared_orders(table, job.recipe.selection))
            job = _for_rare_class(replace(job, recipe=recipe), table)
    elif job.started_on not in (None, job.recipe.selection.target) or (job.rare_class and is_textbook(job.recipe)):
        job = _for_rare_class(job, table)
    if job is not state.job:
        stop_if_abandoned()
        state.job = job
    return table


def _for_rare_class(job: Job, table: Table) -> Job:
    """Return an upload's job with the settings for its target's rare class, in the place of an earlier target's."""
    recipe = job.rare_class.taken_from(job.recipe) if job.rare_class else job.recipe
    is_usual = grower_for(recipe.specification) is GREEDY and not is_textbook(recipe)
    rare = rare_class(table, recipe) if is_usual else None
    recipe = rare.applied_to(recipe) if rare else recipe
    return replace(job, recipe=recipe, started_on=recipe.selection.target, rare_class=rare)


def with_own_table(state: State, job: Job, source: Source) -> Job | None:
    """Return a saved tree's job with its rows from this file, or None if they are not the rows that it was grown on."""
    if (saved := job.saved) is None:
        return None
    is_same_file = source.digest == saved.source_digest
    with shown(Message("Reading the file")), ExitStack() as reservations:

        def read(reading: ReadOptions) -> Table:
            reservations.close()
            table = table_of(state, source, reading)
            reservations.enter_context(room_to_prepare(table))  # its rows are divided next
            return table

        recipe = own_recipe(saved, read, is_same_file)
    if recipe:
        return replace(job, source=source, recipe=replace(recipe, pruning=job.recipe.pruning))
    if is_same_file:
        state.messages.append(MISREAD_WHEN_SAVED)
    return None


def open_workspace(state: State, job: Job, progress: ProgressBar) -> Workspace:
    """Return the job's tree and rows. Only the stages whose settings have changed are worked out again."""
    caches = SHARED_CACHES if job.is_public else state.caches
    recipe, test = job.recipe, job.test.digest if job.test else None
    task = recipe.task_on(table_of(state, job.source, recipe.reading)) if job.source and not job.given else None
    train_test = progress.through(
        caches.train_test_splits, (job.rows, task, test, job.saved), lambda _: _train_test(state, job, progress)
    )
    growth = replace(recipe.specification, pruning=replace(recipe.pruning.at_alpha(0.0), cv_metric=None))
    key = (job.rows, test, growth, recipe.plain_thresholds, job.saved)
    with remembering_refusal(state, key):
        found = _optimal_tree(state, job, train_test, progress)
        trees, own = (state.caches.trees, found) if found and is_stopped(found) else (caches.trees, None)
        grown = progress.through(trees, (key, own), partial(_grow, job, train_test, found), Message("Growing the tree"))
    model = replace(grown.model, recipe=recipe)
    if job.source and not job.saved:  # the cached tree may have come from a file of the same content
        model = replace(model, source_name=job.source.name)
    _ = model.metric  # refuses a score or a class of interest that this tree cannot have
    workspace = _at_chosen_alpha(Workspace(state, job, train_test, model, grown, progress))
    _keep_place(state, model)
    state.last_good = job
    return replace(workspace, notes=(*workspace.notes, *grown.warnings))


def _train_test(state: State, job: Job, progress: ProgressBar) -> TrainTestSplit | None:
    if job.source is None:
        return None
    if not (train_test := job.given.train_test if job.given else None):
        table = table_of(state, job.source, job.recipe.reading, progress)
        with room_to_prepare(table):
            train_test = own_rows(job.saved, table, job.recipe) if job.saved else split_train_test(table, job.recipe)
    if train_test is None:
        raise InputError(Message("The saved tree does not fit this table's rows. Open it without the table."))
    return train_test.tested_on(table_of(state, job.test, ReadOptions(), progress)) if job.test else train_test


def _optimal_tree(state: State, job: Job, train_test: TrainTestSplit | None, progress: ProgressBar) -> Tree | None:
    """The search comes before the caches of trees, since it may be stopped, and serves any way of pruning."""
    if job.saved or not train_test or grower_for(job.recipe.specification) is not OPTIMAL:
        return None
    return WantedTree(state, job, train_test.train.data, job.recipe.settings).found(progress)


def _grow(job: Job, train_test: TrainTestSplit | None, found: Tree | None, progress: Progress) -> Grown:
    if job.saved:
        model = job.saved
    elif job.source and train_test:
        with room_to_grow(train_test.train.data, job.recipe.settings), already_grown(found):
            model = grow_model(job.source, train_test, job.recipe, progress)
    else:
        raise InputError(Message("Growing a tree needs its table. Upload the file that this tree was grown on."))
    if train_test is None:
        return Grown(model, (), cost=0.0)
    warnings = (*growth_warnings(model, train_test), *tried_division_notes(model.grown, train_test.train.data))
    return Grown(model, warnings, growth_cost(model, train_test.train.data), found)


def _at_chosen_alpha(workspace: Workspace) -> Workspace:
    """Let cross-validation choose alpha, if the recipe or the visitor asks for that."""
    job, path = workspace.job, workspace.model.path
    if not job.recipe.pruning.pruner.cross_validates and not job.wants_best:
        return workspace
    step, notes = path.step_within(MOST_SEGMENTS) if job.keeps_readable else 0, []
    # Scores that were worked out for a panel, or for another visitor, must not move alpha.
    is_waiting = workspace.validation_waits and not job.wants_best
    validate = workspace.validation_on_request if job.wants_best else partial(workspace.validation, insist=True)
    if validation := len(path) > 1 and not is_waiting and validate():
        validation = validation.from_step(step)
        step = validation.chosen_step_with_a_split
        if counts_cases(workspace) and HELD_OUT_WHOLE not in workspace.grown.warnings:
            notes.append(HELD_OUT_WHOLE)
        if step < validation.chosen_step:
            notes.append(
                Message(
                    "Cross-validation finds no tree clearly better than one leaf. Alpha stops one step short of that."
                )
            )
    elif is_waiting and workspace.model.algorithm.searches and len(path) > 1:
        asking = Message(
            "Cross-validation would repeat the search ten times, so nothing is pruned yet. "
            "Press “find the best” under the slider to let it choose."
        )
        notes.append(workspace.why_not_validated or asking)
    elif is_waiting and workspace.can_validate and (step := step or readable_step(path)):
        notes.append(
            Message(
                "Cross-validating this tree takes a while, so it is only pruned to a readable size. "
                "Press “find the best” under the slider to let cross-validation choose."
            )
        )
    return replace(workspace, model=workspace.model.at_alpha(path.short_alpha(step)), notes=tuple(notes))


def _keep_place(state: State, model: Model) -> None:
    """In a tree grown anew, keep the selection and the zoom for as far as the way to them is the same."""
    old, new = state.looked_at, model.grown
    if old is not None and old is not new:
        state.selected, state.zoom = (shared_address(old, new, at) for at in (state.selected, state.zoom))
        state.folds = {at: is_open for at, is_open in state.folds.items() if shared_address(old, new, at) == at}
    state.looked_at = new
