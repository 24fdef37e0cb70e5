"""Which rows the Evaluate tab is about: held-out ones, training ones, or a second file's."""

from dataclasses import replace

import streamlit as st

from explorer.data.options import ReadOptions
from explorer.errors import InputError
from explorer.evaluate.metrics import Metrics, has_unequal_classes
from explorer.pipeline.source_file import Source
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.text.words import counted
from explorer.ui.loading import table_of
from explorer.ui.state import State
from explorer.ui.widgets import mirror, plain
from explorer.ui.workspace import Workspace

UNSEEN_ROWS, TRAINING_ROWS = "unseen", "training"


def metrics_of(workspace: Workspace, subset: Subset) -> Metrics:
    key = ("outcomes", workspace.model.step, subset.role)
    return workspace.cached(key, lambda: Metrics.of(workspace.tree, subset.data))


def choose(workspace: Workspace, train_test: TrainTestSplit) -> Subset:
    state = workspace.state
    subsets = ({UNSEEN_ROWS: train_test.test} if train_test.test else {}) | {TRAINING_ROWS: train_test.train}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"A tree of **{counted(workspace.tree.n_leaves, 'leaf', 'leaves')}**, judged on", width="content")
        names = {str(subset.rows_text): key for key, subset in subsets.items()}
        chosen = subsets.get(state.choices.get("judged_on", ""), train_test.subsets[-1])
        choice = mirror(
            "judged_on", str(chosen.rows_text), lambda name: state.choices.update(judged_on=names.get(name, ""))
        )
        st.segmented_control("Rows", list(names), label_visibility="collapsed", **choice)
        _test_file(workspace, train_test)
        st.space("stretch")
        _balance(workspace)
    if workspace.job.test:
        _test_notes(state, train_test, workspace.job.test)
    return chosen


def _balance(workspace: Workspace) -> None:
    state = workspace.state

    def switch(is_on: bool) -> None:
        state.change(settings=replace(state.job.recipe.settings, balance=is_on))

    is_on = state.job.recipe.settings.balance
    if not workspace.tree.schema.is_regression and (is_on or has_unequal_classes(workspace.tree)):
        about = (
            "Grow the tree as if each class had as many rows: it finds more of a rare class, with more false alarms."
        )
        st.toggle("Weigh classes equally", help=about, **mirror("evaluate_balance", is_on, switch))


def _test_file(workspace: Workspace, train_test: TrainTestSplit) -> None:
    """The state's job, not the workspace's: a test file that has stopped fitting must still be removable."""
    state = workspace.state

    def use() -> None:
        if upload := st.session_state["test_upload"]:
            source = Source(upload.name, upload.getvalue())
            try:
                train_test.tested_on(table_of(state, source, ReadOptions()))
            except InputError as error:
                state.messages.append(f"{source.name} cannot be the test file. {error}")
            else:
                state.choices["judged_on"] = UNSEEN_ROWS
                state.propose(replace(state.job, test=source))

    if state.job.test:
        st.button(
            "Remove the test file",
            icon=":material/close:",
            on_click=lambda: state.propose(replace(state.job, test=None)),
        )
        return
    with st.popover("Test on a second file"):
        label = f"A CSV or Excel file with the same columns, including {workspace.tree.schema.target.name}"
        st.file_uploader(plain(label), key="test_upload", on_change=use)


def _test_notes(state: State, train_test: TrainTestSplit, source: Source) -> None:
    unused = len(train_test.prepared.dataset) - len(train_test.train.data)
    with st.container(horizontal=True, vertical_alignment="center"):
        idle = f" {counted(unused, 'held-out row')} of the first table now go unused." * bool(unused)
        st.caption(plain(f"The test rows are those of {source.name}.{idle}"), width="content")
        if unused:
            st.button(
                "Train on them too", type="tertiary", icon=":material/add:", on_click=lambda: state.change(holdout=0.0)
            )
        if notes := train_test.test_warnings:
            with st.popover(f":orange[{counted(len(notes), 'warning')}]", icon=":material/warning:"):
                for note in notes:
                    st.warning(plain(note))
