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
from explorer.text.amounts import rows_text
from explorer.text.language import keeping_language
from explorer.text.messages import Message, tr
from explorer.ui.job import Job, sample_source
from explorer.ui.loading import attempt, table_of
from explorer.ui.state import State
from explorer.ui.widgets import labelled, mirror, plain


def draw(state: State, table: Table | None) -> None:
    job = state.job
    _table_list(state)
    if job.sample:
        st.caption(f"{plain(SAMPLES[job.sample].teaches)} *{plain(SAMPLES[job.sample].credit)}*")
    elif table:
        read_as = Message(
            "{rows}; {reading}. The Data tab can change that.",
            rows=rows_text(table.n_rows),
            reading=table.reading_summary,
        )
        st.caption(plain(read_as))
    elif job.saved:
        st.caption(
            plain(Message("Opened without its rows. Upload {file} to see them too.", file=job.saved.source_name))
        )
    st.file_uploader(
        tr("Or your own: CSV, Excel or a saved tree"),
        key="upload",
        on_change=lambda: _open_upload(state, st.session_state["upload"]),
    )
    if st.button(tr("Paste a table"), type="tertiary", icon=":material/content_paste:"):
        st.dialog(tr("Paste a table"), width="medium")(keeping_language(_paste))(state)


def _table_list(state: State) -> None:
    """An option is a sample's key, or for the visitor's own tables says which one it is and by what name."""
    job, earlier = state.job, state.own
    current = job.sample or f"current: {job.name}"
    labels = {} if job.sample else {current: job.name}
    if earlier:
        is_namesake = earlier.name in labels.values()
        labels[f"earlier: {earlier.name}"] = (
            Message("{table} (earlier)", table=earlier.name) if is_namesake else earlier.name
        )
    labels |= {key: sample.title for key, sample in SAMPLES.items()}

    def pick(option: str) -> None:
        if option in SAMPLES:
            state.open_file(sample_source(option))
        elif earlier and option != current:
            state.propose(earlier)

    st.selectbox(tr("Table"), **labelled(labels), **mirror("table", current, pick))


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
        state.messages.append(error.message)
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
            Message(
                "{file} is not the table that the saved tree was grown on, so it gets a tree of its own. The saved "
                "tree is still in the Table list, and can score this file in the Predict tab.",
                file=source.name,
            )
        )
    state.open_file(source)


def _paste(state: State) -> None:
    with st.form("paste", border=False):
        text = st.text_area(
            tr("Copy the cells from a spreadsheet, with their header, and paste them here."), height=280
        )
        if st.form_submit_button(tr("Grow its tree"), type="primary"):
            state.open_file(Source(tr("pasted table"), text.encode()))
            st.rerun()
