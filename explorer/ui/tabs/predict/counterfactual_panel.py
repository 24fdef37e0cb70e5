"""The smallest changes that would alter a case's prediction, each with a button that makes it."""

from functools import partial

import streamlit as st

from explorer.builder.progress import Progress
from explorer.explain.counterfactual import Counterfactual, Counterfactuals, counterfactuals
from explorer.explain.decision_path import DecisionPath
from explorer.pipeline.single_case import decoded
from explorer.render.panels.counterfactual import counterfactual_html, lacking_text
from explorer.text.messages import tr
from explorer.ui.cache import Scope
from explorer.ui.memory_needs.trees import room_to_search
from explorer.ui.tabs.predict.case_form_state import CaseForm, statistics_of
from explorer.ui.workspace import Workspace


def draw(workspace: Workspace, form: CaseForm, decision_path: DecisionPath) -> None:
    tree, case = decision_path.tree, decision_path.case

    def apply(counterfactual: Counterfactual) -> None:
        for change in counterfactual.changes:
            column = tree.schema.features[change.feature]
            form.set(column, decoded(column, change.value))

    def search(report: Progress) -> Counterfactuals:
        with room_to_search(tree):
            return counterfactuals(tree, case, partial(statistics_of, workspace), progress=report)

    about = tr(
        "The smallest change that would alter the prediction. Found exactly from the leaves: the fewest columns "
        "changed, then the shortest move in each column's standard deviations. It says what the tree would answer, "
        "not what would happen in the world."
    )
    st.subheader(tr("Counterfactuals"), help=about, anchor=False)
    found = workspace.cached(
        Scope.VISITOR,  # the case may be typed
        ("counterfactuals", workspace.model.step, case.tobytes()),
        search,
        tr("Looking for the smallest change"),
    )
    for place, counterfactual in enumerate(found.found):
        sentence, button = st.columns([5, 1], gap="xsmall", vertical_alignment="center")
        sentence.html(counterfactual_html(decision_path, counterfactual))
        button.button(tr("Try it"), key=f"try_{place}", on_click=partial(apply, counterfactual), width="stretch")
    if lacking := lacking_text(decision_path, found):
        st.caption(lacking)
