"""How much to prune: the scores along the path, and the sum that decides the selected node's fate."""

import streamlit as st

from explorer.explain.weakest_link import next_to_go, weakest_link
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.charts.pruning_charts import AXES, score_curves
from explorer.render.panels.weakest_link import weakest_link_html
from explorer.text import glossary
from explorer.ui.components import chart
from explorer.ui.widgets import remembered
from explorer.ui.workspace import Workspace


def draw(workspace: Workspace, train_test: TrainTestSplit) -> None:
    if len(workspace.model.path) == 1:
        st.markdown("The tree was grown as a single leaf, so there is nothing to prune.")
        return
    curves, link = st.columns([3, 2], gap="medium")
    with curves:
        _curves(workspace)
    with link:
        _fate(workspace)


def _curves(workspace: Workspace) -> None:
    model, validation = workspace.model, workspace.validation()
    with st.container(horizontal=True, vertical_alignment="center"):
        choice = remembered(workspace.state, "pruning_axis", AXES[0])
        axis = st.radio(
            "Against", AXES, format_func="by {}".format, horizontal=True, label_visibility="collapsed", **choice
        )
        st.caption("Click the chart to prune there.", help=str(glossary.CROSS_VALIDATION.help))

    def prune(step: int) -> None:
        workspace.set_alpha(model.path.short_alpha(min(int(step), len(model.path) - 1)))

    chart("pruning_curves", score_curves(model, workspace.stops.losses, validation, axis), 360, prune)
    if not workspace.can_validate:
        st.caption("A hand-made tree is not cross-validated, as its maker saw every training row.")
    elif validation is None and st.button("Cross-validate", help="This grows ten more trees of a large table."):
        workspace.validation(insist=True)
        st.rerun()


def _fate(workspace: Workspace) -> None:
    model, node = workspace.model, workspace.node
    cost = (
        str(model.algorithm.criterion.term.name)
        if model.recipe.pruning.cost == "impurity"
        else model.recipe.pruning.cost
    )
    meaning = "wrong rows" if cost == "errors" else f"rows × {cost}"
    st.markdown(
        f"**Is the selected split worth its leaves?** A leaf's cost is its {meaning}.", help=str(glossary.ALPHA.help)
    )
    if model.grown.is_leaf[node]:
        st.markdown("The selected node was grown as a leaf. Select a split to see its sum.")
    else:
        st.html(weakest_link_html(weakest_link(model.grown, model.path, node, model.step), model.alpha))
    if (weakest := next_to_go(model.path, model.step)) not in (None, node):
        st.button("Select the split that goes next", on_click=workspace.select, args=(weakest,))
