"""Choosing the table: a sample, an upload, pasted cells or a saved tree."""

from dataclasses import replace
from typing import Any

import streamlit as st

from explorer.data.samples import SAMPLES
from explorer.data.table import Table
from explorer.errors import InputError
from explorer.pipeline.file_to_tree import was_grown_on
from explorer.pipeline.persistence.saved_tree import load
from explorer.pipeline.source_file import Source
from explorer.pipeline.train_test_split import split_train_test
from explorer.text.words import counted
from explorer.ui.job import Job, sample_source
from explorer.ui.loading import attempt, table_of
from explorer.ui.state import State
from explorer.ui.widgets import mirror, plain


def draw(state: State, table: Table | None) -> None:
    job, sample = state.job, state.job.sample
    samples = {entry.title: key for key, entry in SAMPLES.items()}
    own = {} if sample else {job.name: job}
    if earlier := state.own:
        own[earlier.name + " (earlier)" * (earlier.name in own)] = earlier

    def pick(title: str) -> None:
        if title in own:
            state.propose(own[title])
        else:
            state.open_file(sample_source(samples[title]))

    st.selectbox("Table", [*own, *samples], **mirror("table", job.name, pick))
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
        _open_table(state, source)
        return
    try:
        model = load(source.raw)
    except InputError as error:
        state.messages.append(str(error))
        return
    at_hand = [*(job.source for job in (state.job, state.own) if job), *map(sample_source, SAMPLES)]
    table = next((file for file in at_hand if file and file.digest == model.source_digest), None)
    state.propose(Job(table, model.recipe, saved=model))


def _open_table(state: State, source: Source) -> None:
    """A saved tree that is open without its rows takes them from this file, if they are its own."""
    job = state.job
    if (saved := job.saved) and (job.source is None or source.digest == saved.source_digest):
        train_test, _ = attempt(lambda: split_train_test(table_of(state, source, job.recipe.reading), job.recipe))
        if train_test and was_grown_on(saved, train_test):
            state.job = replace(job, source=source)
            return
        state.messages.append(
            f"{source.name} is not the table that the saved tree was grown on, so it gets a tree of its own. The saved "
            "tree is still in the Table list, and can score this file in the Predict tab."
        )
    state.open_file(source)


@st.dialog("Paste a table", width="medium")
def _paste(state: State) -> None:
    with st.form("paste", border=False):
        text = st.text_area("Copy the cells from a spreadsheet, with their header, and paste them here.", height=280)
        if st.form_submit_button("Grow its tree", type="primary"):
            state.open_file(Source("pasted table", text.encode()))
            st.rerun()
