"""Choosing the table: a sample, an upload, pasted cells, a saved tree or a fitted model."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from explorer.data.options import ReadOptions, Selection
from explorer.data.samples import SAMPLES, Group, version_for, versions
from explorer.data.table import Table
from explorer.lessons.served import SERVED
from explorer.pipeline.held_out_rows import holding_out
from explorer.pipeline.recipe import Recipe
from explorer.pipeline.source_file import Source
from explorer.text.amounts import rows_text
from explorer.text.language import keeping_language
from explorer.text.messages import Message, Text, tr
from explorer.ui import option_headings
from explorer.ui.job import Job, sample_source
from explorer.ui.loading import table_of
from explorer.ui.saved_trees import saved_job
from explorer.ui.state import State
from explorer.ui.uploads import open_upload
from explorer.ui.visit import Visit
from explorer.ui.widgets import labelled, mirror, plain


def draw(visit: Visit, table: Table | None) -> None:
    state = visit.state
    _table_list(state, table)
    if state.job.saved and not (state.job.source or state.job.imported):
        file = state.job.saved.source_name
        st.caption(plain(Message("Opened without its rows. Upload {file} to see them too.", file=file)))
    key = f"upload{visit.times_forgotten or ''}"  # a new widget, so that the old one's file is forgotten too
    with st.container(key="own_table"):
        st.file_uploader(
            tr("Or drop a table, tree or model"),
            key=key,
            on_change=lambda: _open_upload(state, st.session_state[key]),
        )
        if st.button(tr("Paste a table"), type="tertiary", icon=":material/content_paste:"):
            st.dialog(tr("Paste a table"), width="medium")(keeping_language(_paste))(state)


def _table_list(state: State, table: Table | None) -> None:
    """The visitor's own tables, the newest first; the server's; and the samples, a line for all versions of one."""
    groups = {group.label: _public_labels(group) for group in Group}
    public = {key: label for lines in groups.values() for key, label in lines.items()}
    jobs = (state.job, *reversed(list(state.tables.values())))
    own = {job.table_id: job for job in jobs if not job.sample and job.table_id not in public}
    labels, seen = dict[str, Text](), Counter[Text]()
    for table_id in sorted(own, key=lambda table_id: own[table_id].key, reverse=True):
        name = own[table_id].name
        if name in public.values():  # the browser knows an option by its label
            name = Message("{table} (yours)", table=name)
        seen[name] += 1
        labels[table_id] = (
            name if seen[name] == 1 else Message("{table} (earlier {place})", table=name, place=seen[name] - 1)
        )

    def pick(table_id: str) -> None:
        if table_id in SAMPLES:
            state.open_file(sample_source(version_for(table_id, state.language)))
        elif table_id in SERVED.trees:
            state.propose(state.tables.get(table_id) or saved_job(state, SERVED.trees[table_id].model))
        elif table_id in own:  # a browser that is a step behind may still name a file that was refused
            state.propose(own[table_id])

    now = state.job.table_id
    line = (now in SAMPLES and SAMPLES[now].version_of) or now
    choice = mirror("table", line, pick, relabel=len(seen) < len(own))
    st.selectbox(tr("Table"), **labelled(labels | public), help=_about(state.job, table), **choice)
    options, groups = [*labels, *public], {Message("Your own"): labels, **groups}
    option_headings.draw(
        tr("Table"), {options.index(next(iter(lines))): name for name, lines in groups.items() if lines}
    )
    if names := {sample.key: sample.version for sample in versions(line) if sample.version}:
        choice = mirror("table_version", now, partial(_open_version, state))
        st.selectbox(tr("Version of the table"), **labelled(names), label_visibility="collapsed", **choice)


def _open_version(state: State, key: str) -> None:
    """Versions have the same rows, so growth, pruning and the held-out rows stay as they are set."""
    source, old, kept = sample_source(key), state.job, state.tables.get(key)
    if not old.source or (kept and kept.recipe.moves):  # other settings would discard its hand-made tree
        state.open_file(source)
        return
    were, are = (table_of(state, each, ReadOptions()).names for each in (old.source, source))
    twin = dict(zip(were, are, strict=True)) if len(were) == len(are) else {name: name for name in are}
    was, own = old.recipe, kept.recipe if kept else Recipe(selection=Selection(SAMPLES[key].target))
    settings = replace(
        was.settings,
        prefer=tuple(twin[name] for name in was.settings.prefer if name in twin),
        class_weight=own.settings.class_weight,  # these two name the version's own classes
        error_cost=own.settings.error_cost,
    )
    recipe = replace(own, seed=was.seed, settings=settings, pruning=was.pruning)
    state.propose(Job(source, holding_out(recipe, was.holdout, was.validation_rows)))


def _public_labels(group: Group) -> dict[str, Text]:
    labels = {key: each.title for key, each in SAMPLES.items() if each.group is group and not each.version_of}
    return labels | {key: tree.title for key, tree in SERVED.trees.items() if group is Group.SERVED}


def _about(job: Job, table: Table | None) -> str | None:
    if job.sample:
        sample = SAMPLES[job.sample]
        return plain(sample.teaches) + (f"\n\n*{plain(sample.credit)}*" if sample.credit else "")
    if table is None or job.given:
        return None
    about = Message("{rows}; {reading}. The Data tab can change that.")
    return plain(about.filled(rows=rows_text(table.n_rows), reading=table.reading_summary))


def _open_upload(state: State, upload: Any) -> None:
    if upload is None:
        if state.last_good and not state.job.sample and state.job.table_id not in state.tables:
            state.accept(state.last_good)  # the file that was removed never gave a tree
        return
    open_upload(state, Source(upload.name, upload.getvalue()))


def _paste(state: State) -> None:
    with st.form("paste", border=False):
        text = st.text_area(
            tr("Copy the cells from a spreadsheet, with their header, and paste them here."), height=280
        )
        if st.form_submit_button(tr("Grow its tree"), type="primary"):
            state.open_file(Source(tr("pasted table"), text.encode()))
            st.rerun()
