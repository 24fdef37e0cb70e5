"""Why this split? The rival columns at the selected node, and a picture of any one of them."""

import streamlit as st

from explorer.analysis.node_rows import NodeColumn
from explorer.learn.rivals import Rival, cut_gains, rivals
from explorer.model.study import Study
from explorer.render.charts.split_charts import category_chart, numeric_chart
from explorer.render.panels.ranking import ranked, ranking_html
from explorer.render.panels.reasons import node_reason
from explorer.render.phrases import gain_name, gain_text
from explorer.tree.tree import ROOT, Origin
from explorer.ui.components import chart
from explorer.ui.widgets import mirror, plain
from explorer.ui.workspace import Workspace

MOST_RIVALS = 300


def rivals_at(workspace: Workspace, study: Study, node: int) -> list[Rival]:
    data, settings = study.train.data, workspace.model.recipe.settings
    return workspace.cached(("rivals", node), lambda: rivals(data, settings, workspace.rows_at(study, node)))


def column_at(workspace: Workspace, study: Study, feature: int) -> NodeColumn:
    return NodeColumn.of(workspace.tree, study.train.data, workspace.rows_at(study, workspace.node), feature)


def choose_rival(workspace: Workspace, study: Study) -> Rival | None:
    """A box to pick a column. It starts on the node's own, and the choice holds while the node stays selected."""
    tree, node, state = workspace.model.grown, workspace.node, workspace.state
    offers = {tree.schema.features[r.feature].name: r for r in ranked(rivals_at(workspace, study, node)) if r.split}
    if not offers:
        return None
    own = next(
        (name for name, rival in offers.items() if rival.feature == tree.splits.feature[node]), next(iter(offers))
    )
    here = (workspace.scene.token, node)
    choice = mirror("rival", state.kept("rival", here, own), lambda name: state.keep("rival", here, name))
    return offers[st.selectbox("Column", list(offers), width=320, label_visibility="collapsed", **choice)]


def draw(workspace: Workspace, study: Study) -> None:
    tree, node, algorithm = workspace.tree, workspace.node, workspace.model.algorithm
    contenders = [] if tree.origin[node] == Origin.PURE else rivals_at(workspace, study, node)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(plain(node_reason(workspace.model, node, contenders)), width="stretch")
        if tree.is_leaf[node] and node != ROOT:
            st.button("See the split that made this leaf", on_click=workspace.select, args=(int(tree.parent[node]),))
    if not contenders:
        return
    ranking, picture = st.columns([7, 5], gap="medium")
    ranking.html(ranking_html(contenders, tree.schema, algorithm, MOST_RIVALS, tree.features_above(node)))
    with picture:
        if not (rival := choose_rival(workspace, study)) or not (split := rival.split):
            return
        column = column_at(workspace, study, rival.feature)
        if split.groups:
            figure = category_chart(column, rival.feature, tree.schema)
            chart("rival_chart", figure, min(420, 120 + 44 * len(figure["layout"]["yaxis"]["ticktext"])))
            return
        rows, settings = workspace.rows_at(study, node), workspace.model.recipe.settings
        cuts = workspace.cached(
            ("cuts", node, rival.feature), lambda: cut_gains(study.train.data, settings, rows, rival.feature)
        )
        chart("rival_chart", numeric_chart(column, split, cuts, tree.schema, gain_name(algorithm)), 400)
        if algorithm.charges_for_cuts:
            st.caption(
                f"{algorithm.title} takes {gain_text(rival.penalty, tree.schema)} off the peak for having tried so "
                "many cuts, and moves the threshold down to a value that occurs."
            )
