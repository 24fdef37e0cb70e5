"""The Data tab: how the file was read, what each column holds, and the cells themselves."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from explorer.data.editing import is_editable
from explorer.data.table import Table
from explorer.data.table_to_dataset import marker_warnings
from explorer.text.labels import Labelled
from explorer.text.messages import Message, tr
from explorer.ui.notices import alert
from explorer.ui.state import State
from explorer.ui.tabs.data import cell_editor_panel, columns_panel, preview_panel, read_options_panel
from explorer.ui.widgets import add_styles, lazy_tabs, needs_table
from explorer.ui.workspace import Workspace


class DataPanel(Labelled):
    COLUMNS = "columns", Message("Columns")
    PREVIEW = "preview", Message("Preview")
    EDIT_CELLS = "edit-cells", Message("Edit cells")
    FILE = "file", Message("The file")


@dataclass
class DataTabState:
    data_view: DataPanel = DataPanel.COLUMNS


def draw(state: State, table: Table | None, workspace: Workspace | None) -> None:
    """Draw the tab for the table of `state.job`. That is None if it cannot be read, or if a saved tree has none."""
    source, is_imported = state.job.source, bool(state.job.saved and state.job.saved.grown.is_imported)
    if source is None:
        needs_table(is_imported)
        return
    add_styles("data.css")
    if is_imported and table:
        _as_given(state, table)
        return
    with st.container(key="data"):
        read_options_panel.draw(state, source, table)
        if table is None:
            preview_panel.draw_file(source, state.job.recipe.reading.encoding)
            return
        with st.container(key="data_notes"):  # always there, so that the panels below keep their place in the page
            is_editing = state.of(DataTabState).data_view is DataPanel.EDIT_CELLS and is_editable(table)
            if not is_editing:  # the editor has them below its grid
                for note in (*table.notes, *marker_warnings(table)):
                    alert(note)
        panels: dict[DataPanel, Callable[[], None]] = {
            DataPanel.COLUMNS: partial(columns_panel.draw, state, table),
            DataPanel.PREVIEW: partial(preview_panel.draw_table, state, table),
        }
        if is_editable(table):
            panels[DataPanel.EDIT_CELLS] = partial(cell_editor_panel.draw, state, source, table, workspace)
        if table.options.encoding:
            panels[DataPanel.FILE] = partial(preview_panel.draw_file, source, table.options.encoding)
        lazy_tabs(state.of(DataTabState), "data_view", panels)


def _as_given(state: State, table: Table) -> None:
    """An imported tree's rows can only be looked at: its model has settled the columns and their kinds."""
    panels: dict[DataPanel, Callable[[], None]] = {
        DataPanel.COLUMNS: partial(columns_panel.draw_profiles, state, table),
        DataPanel.PREVIEW: partial(preview_panel.draw_table, state, table),
    }
    with st.container(key="data"):
        st.caption(tr("These are the given rows. The model has settled the columns, so they cannot be changed here."))
        lazy_tabs(state.of(DataTabState), "data_view", panels)
