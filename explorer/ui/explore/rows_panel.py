"""The selected node's rows."""

import streamlit as st

from explorer.analysis.row_report import RowReport
from explorer.model.study import Part, Study
from explorer.render.panels.row_tables import parts_html
from explorer.tree.routing import rows_at
from explorer.ui import row_table
from explorer.ui.widgets import remembered
from explorer.ui.workspace import Workspace


def draw(workspace: Workspace, study: Study) -> None:
    tree, node = workspace.tree, workspace.node
    parts = {part.name: part for part in study.parts}

    def report(part: Part) -> RowReport:
        key = ("report", part.name, node, workspace.model.step)
        return workspace.cached(key, lambda: RowReport.of(tree, part.data, rows_at(tree, part.data.X, node)))

    reports = {name: report(part) for name, part in parts.items()}
    st.html(parts_html(tree, node, reports))
    name = study.train.name
    if len(parts) > 1:
        choice = remembered(workspace.state, "rows_part", name, list(parts))
        name = st.radio("Rows to list", list(parts), horizontal=True, label_visibility="collapsed", **choice)
    row_table.draw(workspace, "node_rows", parts[name], reports[name].rows)
