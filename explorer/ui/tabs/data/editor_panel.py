"""The Data tab's editor: the cells of a small table, beside the tree that they give."""

from dataclasses import dataclass, replace
from typing import Any
from uuid import uuid4

import streamlit as st

from explorer.data.editing import MOST_EDITED_COLUMNS, MOST_EDITED_ROWS, Edits, edited_file, is_editable
from explorer.data.options import ReadOptions
from explorer.data.table import Table
from explorer.errors import InputError
from explorer.pipeline.source_file import Source
from explorer.ui.state import State
from explorer.ui.tree_view import side_view
from explorer.ui.workspace import Workspace

HEIGHT = 440
EDITED = " (edited)"


@dataclass
class _Sitting:
    """The grid reports its edits against the table that it was first given, so that table is kept while it is open."""

    table: Table
    original: tuple[Source, ReadOptions]  # before any edit
    latest: Source
    reading: ReadOptions
    key: str


def draw(state: State, source: Source, table: Table, workspace: Workspace | None) -> None:
    if not is_editable(table):
        st.info(
            f"Cells can be edited in tables of up to {MOST_EDITED_ROWS} rows and {MOST_EDITED_COLUMNS} columns. "
            "Edit this one in a spreadsheet and upload it again, or try a small sample such as Play tennis."
        )
        return
    sitting = _sitting(state, source, table)
    left, right = st.columns([1, 1], gap="small")
    with left:
        names = {str(j): st.column_config.TextColumn(name) for j, name in enumerate(sitting.table.names)}
        st.data_editor(
            sitting.table.cells().set_axis(list(names), axis="columns").reset_index(drop=True),
            column_config=names,
            hide_index=True,
            num_rows="dynamic",
            placeholder="",
            height=min(HEIGHT, 35 * sitting.table.n_rows + 110),
            key=sitting.key,
            on_change=lambda: apply_edits(state, st.session_state[sitting.key]),
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("Double-click a cell to change it. Rows can be added and deleted.")
            if source is not sitting.original[0]:
                st.button("Undo all edits", on_click=_show, args=(state, *sitting.original))
    with right:
        if workspace:
            side_view(workspace, "edited_tree", height=HEIGHT)


def apply_edits(state: State, report: dict[str, Any]) -> None:
    """Show the tree of the table as the grid now has it."""

    def cells(row: dict[str, Any]) -> dict[int, str | None]:
        return {int(position): cell for position, cell in row.items() if position.isdigit()}

    sitting: _Sitting = state.choices["data_sitting"]
    changed = {int(row): cells(new) for row, new in report["edited_rows"].items()}
    edits = Edits(changed, [cells(row) for row in report["added_rows"]], report["deleted_rows"])
    try:
        raw, sitting.reading = edited_file(sitting.table, edits, state.job.recipe.reading)
    except InputError as error:
        state.messages.append(str(error))
        sitting.key = ""
        return
    sitting.latest = Source(sitting.original[0].name.removesuffix(EDITED) + EDITED, raw)
    _show(state, sitting.latest, sitting.reading)


def _sitting(state: State, source: Source, table: Table) -> _Sitting:
    old: _Sitting | None = state.choices.get("data_sitting")
    reading, original = state.job.recipe.reading, None
    if old and old.latest.digest == source.digest:
        if old.reading == reading and old.key in st.session_state:
            return old
        original = old.original if old.latest is not old.original[0] else None
    state.choices["data_sitting"] = _Sitting(table, original or (source, reading), source, reading, f"grid_{uuid4()}")
    return state.choices["data_sitting"]


def _show(state: State, source: Source, reading: ReadOptions) -> None:
    job = state.job
    state.propose(replace(job, source=source, recipe=replace(job.recipe, reading=reading), saved=None))
