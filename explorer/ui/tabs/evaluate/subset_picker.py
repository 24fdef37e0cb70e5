"""Which rows the Evaluate tab is about: held-out ones, training ones, or a second file's."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from explorer.data.editing import Edits, edited_file
from explorer.data.options import ReadOptions
from explorer.errors import InputError
from explorer.evaluate.metrics import Metrics
from explorer.pipeline.file_to_tree import OPTIMISTIC
from explorer.pipeline.held_out_rows import holding_out
from explorer.pipeline.source_file import Source
from explorer.pipeline.train_test_split import Role, Subset, TrainTestSplit
from explorer.render.imported import ALONE, is_one_of_many
from explorer.text.amounts import leaves_text
from explorer.text.lists import sentences
from explorer.text.messages import Message, Text, tr, tr_plural
from explorer.text.screens import EvaluatePanel
from explorer.ui.cache import Scope
from explorer.ui.loading import table_of
from explorer.ui.memory_needs.files import room_to_prepare
from explorer.ui.progress import WORKING, shown
from explorer.ui.second_file import SecondFile, draw_layout
from explorer.ui.state import Kept, State
from explorer.ui.widgets import labelled, mirror, plain
from explorer.ui.workspace import Workspace


@dataclass
class SubsetState:
    on_training_rows: bool = False  # even if there are rows that the tree never saw
    refused: Kept[tuple[SecondFile, Text]] = field(default_factory=Kept)  # a test file and why, for some training rows


def metrics_of(workspace: Workspace, subset: Subset) -> Metrics:
    key = ("metrics", workspace.model.step, subset.role)
    return workspace.cached(Scope.TREE, key, lambda _: Metrics.of(workspace.tree, subset.data))


def choose(workspace: Workspace, train_test: TrainTestSplit) -> Subset:
    """Draw the controls above the tab's panels, and return the subset that those are to be about."""
    state, panel = workspace.state, workspace.state.of(SubsetState)
    chosen = train_test.train if panel.on_training_rows else train_test.subsets[-1]

    def switch(role: Role | None) -> None:
        panel.on_training_rows = role == train_test.train.role

    with st.container(horizontal=True, vertical_alignment="center"):
        # Translators: choices such as "86 held-out rows" follow.
        st.markdown(
            tr("A tree of **{leaves}**, judged on", leaves=leaves_text(workspace.tree.n_leaves)), width="content"
        )
        labels = labelled({subset.role: subset.rows_text for subset in reversed(train_test.subsets)})
        choice = mirror("judged_on", chosen.role, switch, relabel=True)
        st.segmented_control(tr("Rows"), **labels, label_visibility="collapsed", **choice)
        _test_file(workspace, train_test)
    if (
        is_one_of_many(workspace.model)
        and not workspace.tree.is_boosted
        and not (workspace.model.member and state.tabs.evaluate is EvaluatePanel.SCORES)
    ):
        st.caption(str(ALONE))
    if workspace.model.pruner.judge and chosen.role is Role.HELD_OUT:
        st.caption(str(OPTIMISTIC))
    if workspace.job.test:
        _test_notes(state, train_test, workspace.job.test)
    return chosen


def _test_file(workspace: Workspace, train_test: TrainTestSplit) -> None:
    state = workspace.state

    def use() -> None:
        if upload := st.session_state["test_upload"]:
            _try_file(workspace, train_test, SecondFile(Source(upload.name, upload.getvalue())))
        else:
            state.of(SubsetState).refused = Kept()

    if state.job.test:  # not the workspace's job: a test file that has stopped fitting must still be removable
        st.button(
            tr("Remove the test file"),
            icon=":material/close:",
            on_click=lambda: state.propose(replace(state.job, test=None)),
        )
        return
    with st.popover(tr("Test on a second file")):
        target = workspace.tree.schema.target.name
        label = tr("A CSV or Excel file with the same columns, including {target}", target=target)
        st.file_uploader(plain(label), key="test_upload", on_change=use)
        if refused := state.of(SubsetState).refused.get(workspace.job.rows):  # here, or the popover would cover it
            _refusal(workspace, train_test, *refused)


def _try_file(workspace: Workspace, train_test: TrainTestSplit, file: SecondFile) -> None:
    state, panel, source = workspace.state, workspace.state.of(SubsetState), file.source
    try:
        table = table_of(state, source, file.reading)
        if file.reading != ReadOptions():  # a job's test file is read by guessing, so it is written out plainly
            source = Source(source.name, edited_file(table, Edits(), file.reading)[0])
            table = table_of(state, source, ReadOptions())
        with shown(WORKING), room_to_prepare(table):
            train_test.tested_on(table)
    except InputError as error:
        panel.refused.keep(workspace.job.rows, (file, error.message))
    else:
        panel.on_training_rows, panel.refused = False, Kept()
        state.propose(replace(state.job, test=source))


def _refusal(workspace: Workspace, train_test: TrainTestSplit, file: SecondFile, reason: Text) -> None:
    def reread(**changes: Any) -> None:
        _try_file(workspace, train_test, file.read_with(**changes))

    st.warning(plain(sentences(Message("{file} cannot be the test file.", file=file.source.name), reason)))
    draw_layout(workspace.state, "test", file, reread)


def _test_notes(state: State, train_test: TrainTestSplit, source: Source) -> None:
    still_prune = state.job.recipe.pruning.pruner.judge
    unused = 0 if still_prune else len(train_test.prepared.dataset) - len(train_test.train.data)
    with st.container(horizontal=True, vertical_alignment="center"):
        idle = tr_plural(
            "{n} held-out row of the first table now goes unused.",
            "{n} held-out rows of the first table now go unused.",
            unused,
        )
        about = sentences(
            tr("The test rows are those of {file}.", file=source.name),
            idle if unused else None,
            tr("The held-out rows of the first table still decide what is pruned.") if still_prune else None,
        )
        st.caption(plain(about), width="content")
        if unused and not (state.job.saved and state.job.saved.grown.is_imported):
            st.button(
                tr("Train on them too"),
                type="tertiary",
                icon=":material/add:",
                on_click=lambda: state.change(**vars(holding_out(state.job.recipe))),
            )
        if notes := [note for note in train_test.test_warnings if note is not train_test.repeats]:
            label = tr_plural("{n} warning", "{n} warnings", len(notes))
            with st.popover(f":orange[{label}]", icon=":material/warning:"):
                for note in notes:
                    st.warning(plain(note))
    if train_test.repeats:  # it changes what every score below means, so it stays in sight
        st.warning(plain(train_test.repeats))
