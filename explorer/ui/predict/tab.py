"""The Predict tab: one case with its reason and its what-if, or a whole file."""

from functools import partial

import streamlit as st

from explorer.analysis.journey import Journey
from explorer.analysis.what_if import Suggestion, what_if
from explorer.model.case import decoded
from explorer.render.panels.answer import lacking_text, reason_html, suggestion_html, verdict_html
from explorer.ui import tree_view
from explorer.ui.predict import case_form, row_picker, score_file
from explorer.ui.predict.draft import Draft, draft_of, habit, privately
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
    journey = Journey.of(workspace.tree, draft.case.encoded(workspace.tree.schema))
    with st.container(horizontal=True, vertical_alignment="center"):
        row_picker.draw(workspace, draft, journey)
        case_form.others(workspace, draft, journey)
    case_form.draw(workspace, draft, journey)
    words, picture = st.columns(2, gap="medium")
    with picture:
        tree_view.path_view(workspace, "case_tree", journey.nodes, int(journey.ends[0]))
    with words:
        st.html(verdict_html(journey))
        st.html(reason_html(journey))
        if workspace.tree.n_leaves > 1:
            _what_if(workspace, draft, journey)


def _what_if(workspace: Workspace, draft: Draft, journey: Journey) -> None:
    tree = workspace.tree

    def apply(suggestion: Suggestion) -> None:
        for change in suggestion.changes:
            column = tree.schema.features[change.feature]
            draft.set(column, decoded(column, change.value))

    st.subheader("The smallest change that would alter it", help=SMALLEST, anchor=False)
    found = privately(
        workspace,
        "what_if",
        (workspace.model.step, journey.case.tobytes()),
        "Looking for the smallest change",
        lambda report: what_if(tree, journey.case, partial(habit, workspace), progress=report),
    )
    for place, suggestion in enumerate(found.suggestions):
        sentence, button = st.columns([5, 1], gap="xsmall", vertical_alignment="center")
        sentence.html(suggestion_html(journey, suggestion))
        button.button("Try it", key=f"try_{place}", on_click=partial(apply, suggestion), width="stretch")
    if lacking := lacking_text(journey, found):
        st.caption(lacking)
