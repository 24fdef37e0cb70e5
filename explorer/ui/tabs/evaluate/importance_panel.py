"""Which columns matter to the tree: impurity importance beside permutation importance."""

import streamlit as st

from explorer.evaluate.feature_importance import COLUMNS_PERMUTED, PERMUTATIONS, Importance, importance
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.render.charts.importance_chart import COLUMNS_DRAWN, importance_figure
from explorer.text.glossary import IMPURITY_IMPORTANCE, PERMUTATION_IMPORTANCE
from explorer.text.lists import sentences
from explorer.text.messages import Message, Text, tr, tr_plural
from explorer.ui.cache import Scope
from explorer.ui.components import chart
from explorer.ui.workspace import Workspace


def draw(workspace: Workspace, train_test: TrainTestSplit, subset: Subset) -> None:
    tree, key = workspace.tree, ("importance", workspace.model.step, subset.role)
    found = workspace.cached(
        Scope.TREE, key, lambda report: importance(tree, subset.data, report), tr("Permuting each column")
    )
    if not (n_asked := len(found.features)):
        st.info(
            tr("This tree is one leaf, so no column matters to it. Lower alpha in the Explore tab to let it split.")
        )
        return
    chart("importance", importance_figure(found, tree.schema), 50 + min(56 * n_asked, 410))
    left, right = st.columns(2, gap="medium")
    heading = tr("**Impurity importance**, on the {rows}.", rows=train_test.train.rows_text)
    left.markdown(str(sentences(heading, IMPURITY_IMPORTANCE.help)))
    right.markdown(str(_permutation_markdown(found, subset)))
    st.caption(str(_columns_text(n_asked, len(tree.schema.features))))


def _permutation_markdown(found: Importance, subset: Subset) -> Text:
    if found.n_rows < len(subset.data):
        heading = Message("**Permutation importance**, repeated {times} times, on {some} of the {rows}.")
    else:
        heading = Message("**Permutation importance**, repeated {times} times, on the {rows}.")
    cut_short = tr("Only the top {most} by impurity are permuted.", most=COLUMNS_PERMUTED)
    return sentences(
        heading.filled(times=PERMUTATIONS, some=f"{found.n_rows:,}", rows=subset.rows_text),
        PERMUTATION_IMPORTANCE.help,
        cut_short if len(found.features) > COLUMNS_PERMUTED else None,
    )


def _columns_text(n_asked: int, n_columns: int) -> Text:
    asked = tr_plural(
        "The tree asks about {asked} of {n} column.",
        "The tree asks about {asked} of {n} columns.",
        n_columns,
        asked=f"{n_asked:,}",
    )
    unused = tr("The others count for nothing here, though some might stand in for these.")
    drawn = tr("The {most} that matter most are drawn.", most=COLUMNS_DRAWN)
    return sentences(asked, unused if n_asked < n_columns else None, drawn if n_asked > COLUMNS_DRAWN else None)
