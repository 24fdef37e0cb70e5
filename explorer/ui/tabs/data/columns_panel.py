"""The Data tab's list of columns: what each holds, its kind, and whether the tree may use it."""

from dataclasses import replace
from functools import partial
from typing import get_args

import streamlit as st

from explorer.data.columns import TableColumn
from explorer.data.editing import with_kind, with_use, within
from explorer.data.prepare import ignored_columns
from explorer.data.profile import profile
from explorer.data.table import Table
from explorer.data.targets import default_task
from explorer.pipeline.defaults import is_textbook, with_starting_pruning
from explorer.render.markup import Markup, tag
from explorer.text.words import counted
from explorer.tree.dataset import Kind, Task
from explorer.ui.loading import table_of
from explorer.ui.state import State
from explorer.ui.widgets import mirror, plain, remembered

PAGE = 25
WIDTHS = (3, 2, 6.5)


def draw(state: State, table: Table) -> None:
    selection = within(state.job.recipe.selection, table.names)
    target = selection.target or table.names[-1]
    ignored = ignored_columns(table, selection, target)
    with st.container(horizontal=True, vertical_alignment="center", key="data_task"):
        task = mirror(
            "data_task_choice", selection.task or default_task(table, target), partial(_set_task, state, table)
        )
        about = "Classification predicts a label; regression predicts a number."
        st.radio(plain(f"Predict {target} by"), get_args(Task), horizontal=True, help=about, **task)
        n_others = len(table.columns) - 1
        st.caption(
            f"{counted(table.n_rows, 'row')}; {n_others - len(ignored):,} of {counted(n_others, 'column')} in use."
        )
        start = _page_start(state, len(table.columns))
    with st.container(key="data_columns"):
        for position, column in enumerate(table.columns[start : start + PAGE], start):
            _row(state, position, column, column.name == target, ignored.get(column.name))


def _page_start(state: State, n_columns: int) -> int:
    starts = {f"columns {start + 1} to {min(start + PAGE, n_columns)}": start for start in range(0, n_columns, PAGE)}
    if len(starts) == 1:
        return 0
    pages = list(starts)
    shown = remembered(state, "data_page", pages[0], pages)
    return starts[st.selectbox("Columns shown", pages, label_visibility="collapsed", width=210, **shown)]


def _row(state: State, position: int, column: TableColumn, is_target: bool, reason: str | None) -> None:
    def use(is_used: bool) -> None:
        state.change(selection=with_use(state.job.recipe.selection, column, is_used))

    name, kind, content = st.columns(WIDTHS, gap="small", vertical_alignment="center")
    used = mirror(f"data_use_{position}", reason is None, use)
    name.checkbox(plain(column.name), disabled=is_target, width="stretch", **used)
    shown = column.kind if is_target else column.feature_kind
    chosen = mirror(f"data_kind_{position}", shown, partial(_set_kind, state, column, is_target, reason is None))
    kind.selectbox(plain(f"Kind of {column.name}"), get_args(Kind), label_visibility="collapsed", **chosen)
    content.html(_content(column, is_target, reason))


def _content(column: TableColumn, is_target: bool, reason: str | None) -> Markup:
    found = profile(column)
    bars = [
        tag("span", style=f"height: {count / max(found.bars):.0%}", kind="some" * (count > 0)) for count in found.bars
    ]
    if is_target:
        role = "The target"
    elif reason:
        role = f"Left out: {reason}" if reason == column.left_out else "Left out by you"
    else:
        role = f"In use, though {column.left_out}" if column.left_out else ""
    facts = tag(
        "div",
        tag("div", *[tag("b", role), " · "] * bool(role), found.values),
        tag("small", f"{column.distinct:,} distinct, {found.gaps}"),
        *(tag("p", note) for note in column.notes),
    )
    return tag("div", tag("div", *bars, kind=f"bars {column.kind}"), facts, kind="profile" + " unused" * bool(reason))


def _set_kind(state: State, column: TableColumn, is_target: bool, is_used: bool, kind: Kind) -> None:
    recipe, source = state.job.recipe, state.job.source
    if source is None:
        return
    reading = with_kind(recipe.reading, column.name, kind)
    changed = table_of(state, source, reading).column(column.name)  # a refusal leaves everything as it was
    selection = replace(recipe.selection, task=None) if is_target else with_use(recipe.selection, changed, is_used)
    state.change(reading=reading, selection=selection)


def _set_task(state: State, table: Table, task: Task) -> None:
    """The old alpha means nothing for the other task, so pruning starts afresh."""
    recipe = state.job.recipe
    pruning = recipe.pruning if is_textbook(recipe) else with_starting_pruning(recipe, table.n_rows).pruning
    state.change(selection=replace(recipe.selection, task=task), pruning=pruning)
