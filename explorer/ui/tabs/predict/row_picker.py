"""Filling the Predict form from a row of the table."""

import numpy as np
import streamlit as st

from explorer.explain.decision_path import DecisionPath
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.panels.decision_path import truth_text
from explorer.ui.tabs.predict.draft import Draft
from explorer.ui.widgets import grid, mirror, plain
from explorer.ui.workspace import Workspace

MOST_CELLS = 150_000  # in the table to pick from; a row's number reaches any other


def draw(workspace: Workspace, draft: Draft, decision_path: DecisionPath) -> None:
    about = "Any value may be left unknown."
    if train_test := workspace.train_test:

        def fill(number: int | None) -> None:
            draft.take(None if number is None else number - 1)

        n_rows = draft.source(train_test).table.n_rows
        number = mirror("case_row", None if draft.row is None else draft.row + 1, fill)
        st.markdown("Row", width="content")
        st.number_input("Row", 1, n_rows, None, placeholder="none", label_visibility="collapsed", width=150, **number)
        if st.button("Pick a row", icon=":material/table_rows:"):
            _pick(workspace, train_test, draft)
        if not draft.is_changed and (place := draft.place(train_test)):
            about = truth_text(decision_path, *place)
    st.button("Clear all", on_click=draft.clear)
    if draft.is_changed and draft.row is not None:
        st.button("Undo changes", icon=":material/undo:", on_click=lambda: draft.take(draft.row))
        about = ""
    st.markdown(plain(about) or "&nbsp;", width="stretch")


@st.dialog("Pick a row", width="large")
def _pick(workspace: Workspace, train_test: TrainTestSplit, draft: Draft) -> None:
    in_test_file = bool(workspace.job.test) and st.toggle("From the test file", draft.in_test_file)
    table = train_test.subsets[-1 if in_test_file else 0].table
    rows = np.arange(min(table.n_rows, max(20, MOST_CELLS // len(table.columns))))
    first = f" These are the first {len(rows):,}; the Row box reaches all {table.n_rows:,}."
    st.caption(f"Tick a row to put it in the form.{first * (len(rows) < table.n_rows)}")
    frame = table.frame(rows).set_axis(rows + 1)
    event = grid(frame, on_select="rerun", selection_mode="single-row", height=460)
    if picked := event["selection"]["rows"]:
        draft.in_test_file = in_test_file
        draft.take(picked[0])
        st.rerun()
