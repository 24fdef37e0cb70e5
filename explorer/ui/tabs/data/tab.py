"""The Data tab: how the file was read, what each column holds, and the cells themselves."""

from functools import partial

import streamlit as st

from explorer.data.profile import first_lines
from explorer.data.table import Table
from explorer.pipeline.source_file import Source
from explorer.text.words import counted
from explorer.ui.state import State
from explorer.ui.tabs.data import columns_panel, editor_panel, reading_panel
from explorer.ui.widgets import add_styles, grid, lazy_tabs, needs_table, plain, remembered
from explorer.ui.workspace import Workspace

PREVIEW_ROWS = 1_000
PREVIEW_COLUMNS = 200


def draw(state: State, table: Table | None, workspace: Workspace | None) -> None:
    """`table` is the one of `state.job`; None if it cannot be read, or if a saved tree is open without it."""
    source = state.job.source
    if source is None:
        needs_table()
        return
    add_styles("data.css")
    with st.container(key="data"):
        reading_panel.draw(state, source, table)
        if table is None:
            _file(source, state.job.recipe.reading.encoding)
            return
        for note in table.notes:
            st.warning(plain(note))
        panels = {
            "Columns": partial(columns_panel.draw, state, table),
            "Preview": partial(_preview, state, table),
            "Edit cells": partial(editor_panel.draw, state, source, table, workspace),
        }
        if not table.sheets:
            panels["The file"] = partial(_file, source, table.options.encoding)
        lazy_tabs(state, "data_view", panels)


def _preview(state: State, table: Table) -> None:
    shown = Table(table.columns[:PREVIEW_COLUMNS], table.options)
    rows = range(min(table.n_rows, PREVIEW_ROWS))
    with st.container(horizontal=True, vertical_alignment="center"):
        about = "Off: numbers, dates and gaps as they were understood."
        as_typed = st.toggle("As typed", help=about, **remembered(state, "data_as_typed", False))
        st.caption(
            f"{_part(len(rows), table.n_rows, 'row')}; {_part(len(shown.columns), len(table.columns), 'column')}."
        )
    frame = shown.cells(rows) if as_typed else shown.frame(rows)
    grid(frame.set_axis(frame.index + 1), height=min(460, 35 * len(rows) + 38))


def _part(shown: int, total: int, noun: str) -> str:
    return counted(total, noun) if shown == total else f"the first {shown:,} of {counted(total, noun)}"


def _file(source: Source, encoding: str | None) -> None:
    if lines := first_lines(source.raw, encoding):
        st.caption("The start of the file, with its line numbers.")
        st.code("\n".join(line or " " for line in lines), language=None, line_numbers=True)
