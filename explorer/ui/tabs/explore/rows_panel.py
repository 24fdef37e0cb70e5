"""The selected node's rows."""

import streamlit as st

from explorer.evaluate.row_predictions import RowPredictions
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.render.panels.row_predictions import subsets_html
from explorer.tree.routing import rows_at
from explorer.ui import row_table
from explorer.ui.widgets import remembered
from explorer.ui.workspace import Workspace


def draw(workspace: Workspace, train_test: TrainTestSplit) -> None:
    tree, node = workspace.tree, workspace.node
    subsets = {subset.role: subset for subset in train_test.subsets}

    def report(subset: Subset) -> RowPredictions:
        key = ("report", subset.role, node, workspace.model.step)
        return workspace.cached(key, lambda: RowPredictions.of(tree, subset.data, rows_at(tree, subset.data.X, node)))

    reports = {name: report(subset) for name, subset in subsets.items()}
    st.html(subsets_html(tree, node, reports))
    name = train_test.train.role
    if len(subsets) > 1:
        choice = remembered(workspace.state, "rows_part", name, list(subsets))
        name = st.radio("Rows to list", list(subsets), horizontal=True, label_visibility="collapsed", **choice)
    row_table.draw(workspace, "node_rows", subsets[name], reports[name].rows)
