"""What is predicted, and by which criterion."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from explorer.builder.algorithms import ALGORITHMS
from explorer.builder.specification import Pruning
from explorer.data.default_target import default_target
from explorer.data.likely_targets import likely_targets
from explorer.data.limits import MAX_CLASSES
from explorer.data.table import Table
from explorer.pipeline.defaults import HELD_OUT, is_textbook, with_criterion, with_starting_pruning
from explorer.pipeline.held_out_rows import categories_of
from explorer.pipeline.recipe import Recipe
from explorer.text.messages import Message, tr
from explorer.tree.dataset import Task
from explorer.ui.settings import optimal
from explorer.ui.state import State
from explorer.ui.widgets import labelled, mirror, plain

TASKS: dict[Task, Message] = {"classification": Message("classification"), "regression": Message("regression")}


def target_of(recipe: Recipe, table: Table) -> str | None:
    """Return the target's name in the file, or None if the recipe names a column that is not there."""
    target = recipe.selection.target
    return target if target in table.names else None if target else default_target(table, recipe.selection.weight)


def column_labels(recipe: Recipe, names: list[str]) -> dict[str, Any]:
    """Keyword arguments for a widget whose options are columns in the file's words, shown by the reader's."""
    return labelled({name: recipe.selection.shown_name(name) for name in names})


def class_labels(recipe: Recipe, table: Table) -> dict[str, str]:
    """Return each class as it is shown, by the file's word for it; none for regression."""
    target = target_of(recipe, table)
    if target is None or recipe.task_on(table) != "classification" or table.column(target).distinct > MAX_CLASSES:
        return {}
    labels = categories_of(table, table.column(target)).labels.to_pylist()
    return {label: recipe.selection.shown_label(target, label) for label in sorted(labels)}


def shows_textbook_tree(state: State) -> bool:
    return is_textbook(state.job.recipe) and not state.job.wants_best


def _restart(state: State, table: Table, **parts: Any) -> None:
    """For changes after which the old alpha means nothing. "All rows, unpruned" stays on."""
    old = state.job.recipe
    recipe = replace(old, **parts)
    if recipe.selection != old.selection or recipe.task_on(table) != old.task_on(table):
        recipe = _for_new_target(recipe, table)
    pruning = Pruning() if shows_textbook_tree(state) else with_starting_pruning(recipe, table.n_rows).pruning
    is_classified = replace(recipe, pruning=pruning).task_on(table) == "classification"
    pruning = replace(pruning, cost=old.pruning.cost if is_classified else Pruning.cost)
    state.change(**vars(replace(recipe, pruning=pruning)))


def _for_new_target(recipe: Recipe, table: Table) -> Recipe:
    """Return it without what named the old target's classes, and without the new target in any other role."""
    target = target_of(recipe, table)
    if recipe.selection.weight == target:
        recipe = replace(recipe, selection=replace(recipe.selection, weight=None))
    if recipe.validation_column and recipe.validation_column[0] == target:
        recipe = replace(recipe, validation_column=None, holdout=HELD_OUT)
    settings = replace(recipe.settings, class_weight=(), error_cost=())
    return replace(recipe, positive=None, settings=settings, pruning=replace(recipe.pruning, cv_metric=None))


def draw_target(state: State, table: Table) -> None:
    recipe = state.job.recipe
    target, task = target_of(recipe, table), recipe.task_on(table)

    def choose(name: str) -> None:
        _restart(state, table, selection=replace(state.job.recipe.selection, target=name, task=None))

    def switch(task: Task | None) -> None:
        if task:
            _restart(state, table, selection=replace(state.job.recipe.selection, task=task))

    is_numeric = target is not None and table.column(target).kind == "numeric"
    can_switch = is_numeric or task == "regression"  # labels can only be classified
    st.selectbox(
        tr("Target") if can_switch else tr("Target (classification)"),
        **column_labels(recipe, table.names),
        help=tr("The column to predict."),
        **mirror("target", target, choose, relabel=bool(recipe.selection.rename)),
    )
    if can_switch:
        choice = mirror("task", task, switch)
        st.segmented_control(tr("Task"), **labelled(TASKS), label_visibility="collapsed", width="stretch", **choice)
    _other_targets(state, table, target, choose)


def _other_targets(state: State, table: Table, target: str | None, choose: Callable[[str], None]) -> None:
    """Where the suggestion was a close one, offer the other likely targets, until one beyond them is chosen."""
    job = state.job
    likely = [] if job.sample or job.saved or job.recipe.moves else likely_targets(table)
    if len(likely) > 1 and target in likely:
        with st.container(key="other_targets", horizontal=True, vertical_alignment="center"):
            st.caption(tr("Or predict:"), width="content")
            for place, name in enumerate(likely):
                if name != target:
                    label = plain(job.recipe.selection.shown_name(name))
                    st.button(label, key=f"other_target_{place}", on_click=choose, args=(name,))


def draw_criterion(state: State, table: Table) -> None:
    def choose(name: str) -> None:
        _restart(state, table, settings=with_criterion(state.job.recipe.settings, name))

    criterion, titles = state.job.recipe.settings.criterion, {key: each.title for key, each in ALGORITHMS.items()}
    about = "\n".join(f"- **{plain(each.title)}** {plain(each.help)}" for each in ALGORITHMS.values())
    st.selectbox(tr("Criterion"), **labelled(titles), help=about, **mirror("criterion", criterion, choose))
    if ALGORITHMS[criterion].searches:
        optimal.draw_depth(state)
    if state.job.recipe.moves:
        st.caption(tr("**This tree is made by hand.** Change it, or start over, in the Learn tab."))
