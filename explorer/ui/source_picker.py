"""Choosing the table: a sample, an upload, pasted cells or a saved tree."""

from typing import Any

import streamlit as st

from explorer.data.samples import SAMPLES
from explorer.data.table import Table
from explorer.errors import InputError
from explorer.model.saving import load
from explorer.model.source import Source
from explorer.tree.words import counted
from explorer.ui.job import Job, sample_source
from explorer.ui.state import State
from explorer.ui.widgets import mirror, plain

OWN = "own"  # the visitor's own table, among the samples' keys


def draw(state: State, table: Table | None) -> None:
    job = state.job
    sample = job.source.sample if job.source else None
    own = state.own if sample else job
    titles = ({OWN: own.name} if own else {}) | {key: sample.title for key, sample in SAMPLES.items()}

    def pick(title: str) -> None:
        key = next(key for key in titles if titles[key] == title)
        if key != OWN:
            state.propose(Job.for_file(sample_source(key), job.recipe.settings.criterion))
        elif own:
            state.propose(own)

    st.selectbox("Table", list(titles.values()), **mirror("table", titles[sample or OWN], pick))
    if sample:
        st.caption(f"{plain(SAMPLES[sample].teaches)} *{plain(SAMPLES[sample].credit)}*")
    elif table:
        st.caption(plain(f"{counted(table.n_rows, 'row')}; {table.reading_summary}. The Data tab can change that."))
    elif job.saved:
        st.caption(plain(f"Opened without its rows. Upload {job.saved.source_name} to see them too."))
    st.file_uploader(
        "Or your own: CSV, Excel or a saved tree",
        key="upload",
        on_change=lambda: _open_upload(state, st.session_state["upload"]),
    )
    if st.button("Paste a table", type="tertiary", icon=":material/content_paste:"):
        _paste(state)


def _open_upload(state: State, upload: Any) -> None:
    if upload is None:
        return
    source = Source(upload.name, upload.getvalue())
    if not source.name.lower().endswith(".json"):
        state.open_file(source)
        return
    try:
        model = load(source.raw)
    except InputError as error:
        state.messages.append(str(error))
        return
    at_hand = [*(job.source for job in (state.job, state.own) if job), *map(sample_source, SAMPLES)]
    table = next((file for file in at_hand if file and file.digest == model.source_digest), None)
    state.propose(Job(table, model.recipe, saved=model))


@st.dialog("Paste a table", width="medium")
def _paste(state: State) -> None:
    with st.form("paste", border=False):
        text = st.text_area("Copy the cells from a spreadsheet, with their header, and paste them here.", height=280)
        if st.form_submit_button("Grow its tree", type="primary"):
            state.open_file(Source("pasted table", text.encode()))
            st.rerun()
