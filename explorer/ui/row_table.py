"""Some rows of the table, to sort and download, with the wrongly predicted ones marked."""

import numpy as np
import streamlit as st

from explorer.evaluate.row_predictions import RowPredictions
from explorer.pipeline.train_test_split import Subset
from explorer.render.exports.spreadsheet import safe_csv
from explorer.render.panels.row_predictions import row_frame
from explorer.text.words import counted
from explorer.tree.dataset import Rows
from explorer.ui.widgets import grid, remembered
from explorer.ui.workspace import Workspace

MOST_CELLS = 150_000  # on screen; the download holds them all


def draw(workspace: Workspace, key: str, subset: Subset, rows: Rows) -> None:
    if not len(rows.index):
        st.caption(f"No {subset.role} row is here.")
        return
    tree = workspace.tree
    report, chosen = RowPredictions.of(tree, subset.data, rows), np.arange(len(rows.index))
    wrong = np.flatnonzero(report.losses)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Download these rows",
            lambda: safe_csv(row_frame(tree, subset, report, chosen, as_typed=True)).encode("utf-8-sig"),
            file_name="rows.csv",
            mime="text/csv",
            on_click="ignore",
            key=f"{key}_download",
        )
        if not tree.schema.is_regression and 0 < len(wrong) < len(chosen):
            only_wrong = remembered(workspace.state, f"{key}_wrong", False)
            chosen = wrong if st.toggle(f"Only the {len(wrong):,} wrong", **only_wrong) else chosen
        shown = chosen[: max(20, MOST_CELLS // len(subset.table.columns))]
        first = f"The first {len(shown):,} of " * (len(shown) < len(chosen))
        st.caption(f"{first}{counted(len(chosen), f'{subset.role} row')}. Click a column's name to sort.")
    grid(row_frame(tree, subset, report, shown), hide_index=True)
