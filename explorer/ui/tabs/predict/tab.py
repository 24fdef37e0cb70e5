"""The Predict tab: one case with its reason and its what-if, or a whole file."""

from functools import partial

import streamlit as st

from explorer.explain.counterfactual import Counterfactual, counterfactuals
from explorer.explain.decision_path import DecisionPath
from explorer.pipeline.single_case import decoded
from explorer.render.panels.decision_path import counterfactual_html, lacking_text, reason_html, verdict_html
from explorer.ui import tree_view
from explorer.ui.tabs.predict import case_form, row_picker, score_file
from explorer.ui.tabs.predict.draft import Draft, draft_of, privately, statistics
from explorer.ui.widgets import add_styles, lazy_tabs
from explorer.ui.workspace import Workspace

SMALLEST = (
    "Found exactly from the leaves: the fewest columns changed, then the shortest move for each column's spread. "
    "It says what the tree would answer, not what would happen in the world."
)


def draw(workspace: Workspace) -> None:
    add_styles("scores.css")
    views = {"One case": partial(_one_case, workspace), "Score a file": partial(score_file.draw, workspace)}
    with st.container(key="predicting"):
        lazy_tabs(workspace.state, "predict", views)


def _one_case(workspace: Workspace) -> None:
    draft = draft_of(workspace)
    decision_path = DecisionPath.of(workspace.tree, draft.case.encoded(workspace.tree.schema))
    with st.container(horizontal=True, vertical_alignment="center"):
        row_picker.draw(workspace, draft, decision_path)
        case_form.others(workspace, draft, decision_path)
    case_form.draw(workspace, draft, decision_path)
    words, picture = st.columns(2, gap="medium")
    with picture:
        tree_view.path_view(workspace, "case_tree", decision_path.nodes, int(decision_path.ends[0]))
    with words:
        st.html(verdict_html(decision_path))
        st.html(reason_html(decision_path))
        if workspace.tree.n_leaves > 1:
            _what_if(workspace, draft, decision_path)


def _what_if(workspace: Workspace, draft: Draft, decision_path: DecisionPath) -> None:
    tree = workspace.tree

    def apply(counterfactual: Counterfactual) -> None:
        for change in counterfactual.changes:
            column = tree.schema.features[change.feature]
            draft.set(column, decoded(column, change.value))

    st.subheader("The smallest change that would alter it", help=SMALLEST, anchor=False)
    found = privately(
        workspace,
        "what_if",
        (workspace.model.step, decision_path.case.tobytes()),
        "Looking for the smallest change",
        lambda report: counterfactuals(tree, decision_path.case, partial(statistics, workspace), progress=report),
    )
    for place, counterfactual in enumerate(found.found):
        sentence, button = st.columns([5, 1], gap="xsmall", vertical_alignment="center")
        sentence.html(counterfactual_html(decision_path, counterfactual))
        button.button("Try it", key=f"try_{place}", on_click=partial(apply, counterfactual), width="stretch")
    if lacking := lacking_text(decision_path, found):
        st.caption(lacking)
