"""The Data tab's editor: the cells of a small table, beside the tree that they give."""

from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import streamlit as st

from explorer.data.editing import Edits, edited_file
from explorer.data.options import ReadOptions
from explorer.data.table import Table
from explorer.errors import InputError
from explorer.pipeline.held_out_rows import holding_out
from explorer.pipeline.source_file import Source
from explorer.text.messages import tr, tr_plural
from explorer.ui.loading import attempt, table_of
from explorer.ui.state import State
from explorer.ui.tabs.data.column_changes import without_stale_labels
from explorer.ui.tree_view import side_view
from explorer.ui.widgets import plain
from explorer.ui.workspace import Workspace

HEIGHT = 440
EDITED = " (edited)"  # ends a file's name, which saved trees hold, so it is not translated


@dataclass
class _Editing:
    """The grid reports its edits against the table that it was first given, so that table is kept while it is open."""

    table: Table
    original: tuple[Source, ReadOptions, tuple[int, ...]]  # before any edit, with the rows held out by number
    latest: Source
    reading: ReadOptions
    key: str
    applied: Edits = field(default_factory=Edits)
    n_unfinished: int = 0  # new rows that are in the grid, but not yet in the table


@dataclass
class CellEditorState:
    editing: _Editing | None = None


def draw(state: State, source: Source, table: Table, workspace: Workspace | None) -> None:
    editing = _editing(state, source, table)
    left, right = st.columns([1, 1], gap="small")
    with left:
        shown = state.job.recipe.selection.shown_name
        names = {str(j): st.column_config.TextColumn(shown(name)) for j, name in enumerate(editing.table.names)}
        st.data_editor(
            editing.table.cells().set_axis(list(names), axis="columns").reset_index(drop=True),
            column_config=names,
            hide_index=True,
            num_rows="dynamic",
            placeholder="",
            height=min(HEIGHT, 35 * editing.table.n_rows + 110),
            key=editing.key,
            on_change=lambda: apply_edits(state, st.session_state[editing.key]),
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(tr("Double-click a cell to change it. Rows can be added and deleted."))
            if source is not editing.original[0]:
                st.button(tr("Undo all edits"), on_click=_undo, args=(state, editing))
        if editing.n_unfinished:
            waiting = tr_plural(
                "{n} new row joins the table once it has {target} and one more cell.",
                "{n} new rows join the table once they have {target} and one more cell.",
                editing.n_unfinished,
                target=shown(table.names[_target(state, table)]),
            )
            st.caption(plain(waiting))
        for note in table.notes:  # above the grid, they would move it as they come and go
            st.warning(plain(note))
    with right:
        if workspace:
            side_view(workspace, "edited_tree", height=HEIGHT)


def apply_edits(state: State, report: dict[str, Any]) -> None:
    """Show the tree of the table as the grid now has it."""

    def cells(row: dict[str, Any]) -> dict[int, str | None]:
        return {int(position): cell for position, cell in row.items() if position.isdigit()}

    if not (editing := state.of(CellEditorState).editing):
        return
    changed = {int(row): cells(new) for row, new in report["edited_rows"].items()}
    typed = Edits(changed, [cells(row) for row in report["added_rows"]], tuple(report["deleted_rows"]))
    edits = typed.without_unfinished(_target(state, editing.table))
    editing.n_unfinished = len(typed.added) - len(edits.added)
    if edits == editing.applied:
        return
    try:
        raw, editing.reading = edited_file(editing.table, edits, state.job.recipe.reading)
    except InputError as error:
        state.messages.append(error.message)
        editing.key = ""
        return
    held_out = edits.renumbered(state.job.recipe.validation_rows, editing.applied, editing.table.n_rows)
    editing.applied = edits
    editing.latest = Source(editing.original[0].name.removesuffix(EDITED) + EDITED, raw)
    _show(state, editing.latest, editing.reading, held_out)


def _target(state: State, table: Table) -> int:
    name = state.job.recipe.selection.target
    return table.names.index(name) if name in table.names else len(table.names) - 1


def _editing(state: State, source: Source, table: Table) -> _Editing:
    panel = state.of(CellEditorState)
    old, reading = panel.editing, state.job.recipe.reading
    original = (source, reading, state.job.recipe.validation_rows)
    if old and old.latest.digest == source.digest:
        if old.reading == reading and old.key in st.session_state:
            return old
        original = old.original if old.latest is not old.original[0] else original
    panel.editing = _Editing(table, original, source, reading, f"grid_{uuid4()}")
    return panel.editing


def _undo(state: State, editing: _Editing) -> None:
    source, reading, held_out = editing.original
    _show(state, source, reading, held_out or state.job.recipe.validation_rows)


def _show(state: State, source: Source, reading: ReadOptions, held_out: tuple[int, ...]) -> None:
    """`held_out` has the new numbers of the rows that are held out by number, if any are."""
    recipe = replace(state.job.recipe, reading=reading)
    if recipe.validation_rows:
        recipe = holding_out(recipe, rows=held_out)
    if recipe.selection.relabel and (table := attempt(lambda: table_of(state, source, reading))[0]):
        recipe = without_stale_labels(state, table, recipe)
    state.propose(replace(state.job, source=source, recipe=recipe, saved=None))
