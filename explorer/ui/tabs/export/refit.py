"""The offer to grow the tree again on all the rows, those held out too, before it is put to use."""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.evaluate.metrics import score_text
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.text.amounts import leaves_text, rows_text
from explorer.text.messages import Message, tr
from explorer.text.numbers import percent
from explorer.ui.workspace import Workspace


def draw(workspace: Workspace) -> None:
    train_test, holdout = workspace.train_test, workspace.job.recipe.holdout
    if train_test is None and holdout:
        st.info(
            tr("{share} of the rows were held out. To refit on all of them, upload the table.", share=percent(holdout))
        )
    if train_test is None or (n_train := len(train_test.train.data)) == (n_all := len(train_test.prepared.dataset)):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.info(
            tr(
                "This tree learned from {some} of {rows}; the others were held out to test it. "
                "For real use, let it learn from all.",
                some=f"{n_train:,}",
                rows=rows_text(n_all),
            )
        )
        about = tr("Grows the tree again with the same settings and pruning. No rows are then left to test it on.")
        st.button(tr("Refit on all rows"), help=about, on_click=partial(_refit, workspace, train_test))


def _refit(workspace: Workspace, train_test: TrainTestSplit) -> None:
    job, model, unseen = workspace.job, workspace.model, train_test.subsets[-1]
    n_train, n_all = len(train_test.train.data), len(train_test.prepared.dataset)
    workspace.state.messages.append(
        Message(
            "Refitted on all {rows}. The tree before had {leaves}, and {metric} {score} on {unseen_rows}. "
            "The sidebar's “Held-out rows” can hold rows out again.",
            rows=rows_text(n_all),
            leaves=leaves_text(model.tree.n_leaves),
            metric=model.score_term.name,
            score=score_text(workspace.slider.losses[unseen.role][model.step], model.grown.schema),
            unseen_rows=unseen.rows_text,
        )
    )
    pruning = model.recipe.pruning  # alpha is a cost in rows, so it grows with them
    pruning = replace(pruning, alpha=float(f"{pruning.alpha * n_all / n_train:.4g}"))
    recipe = replace(job.recipe, holdout=0.0, pruning=pruning)
    workspace.state.accept(replace(job, recipe=recipe, saved=None, wants_best=False))
