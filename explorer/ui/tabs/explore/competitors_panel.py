"""Why this split? The rival columns at the selected node, and a picture of any one of them."""

import streamlit as st

from explorer.explain.competitors import Competitor, competitors, cut_gains
from explorer.explain.node_column import NodeColumn
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.charts.split_charts import category_chart, numeric_chart
from explorer.render.panels.competitors import ranked, ranking_html
from explorer.render.panels.node_reason import node_reason
from explorer.text.nodes import gain_text
from explorer.tree.tree import ROOT, Origin
from explorer.ui.components import chart
from explorer.ui.widgets import mirror, plain
from explorer.ui.workspace import Workspace

MOST_COMPETITORS = 300


def competitors_at(workspace: Workspace, train_test: TrainTestSplit, node: int) -> list[Competitor]:
    data, settings = train_test.train.data, workspace.model.recipe.settings
    return workspace.cached(("rivals", node), lambda: competitors(data, settings, workspace.rows_at(train_test, node)))


def column_at(workspace: Workspace, train_test: TrainTestSplit, feature: int) -> NodeColumn:
    return NodeColumn.of(workspace.tree, train_test.train.data, workspace.rows_at(train_test, workspace.node), feature)


def choose_competitor(workspace: Workspace, train_test: TrainTestSplit) -> Competitor | None:
    """A box to pick a column. It starts on the node's own, and the choice holds while the node stays selected."""
    tree, node, state = workspace.model.grown, workspace.node, workspace.state
    candidates = {
        tree.schema.features[r.feature].name: r for r in ranked(competitors_at(workspace, train_test, node)) if r.split
    }
    if not candidates:
        return None
    own = next(
        (name for name, competitor in candidates.items() if competitor.feature == tree.splits.feature[node]),
        next(iter(candidates)),
    )
    here = (workspace.scene.token, node)
    choice = mirror("rival", state.kept("rival", here, own), lambda name: state.keep("rival", here, name))
    return candidates[st.selectbox("Column", list(candidates), width=320, label_visibility="collapsed", **choice)]


def draw(workspace: Workspace, train_test: TrainTestSplit) -> None:
    tree, node, algorithm = workspace.tree, workspace.node, workspace.model.algorithm
    contenders = [] if tree.origin[node] == Origin.PURE else competitors_at(workspace, train_test, node)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(plain(node_reason(workspace.model, node, contenders)), width="stretch")
        if tree.is_leaf[node] and node != ROOT:
            st.button("See the split that made this leaf", on_click=workspace.select, args=(int(tree.parent[node]),))
    if not contenders:
        return
    ranking, picture = st.columns([7, 5], gap="medium")
    ranking.html(ranking_html(contenders, tree.schema, algorithm, MOST_COMPETITORS, tree.features_above(node)))
    with picture:
        if not (competitor := choose_competitor(workspace, train_test)) or not (split := competitor.split):
            return
        column = column_at(workspace, train_test, competitor.feature)
        if split.groups:
            figure = category_chart(column, competitor.feature, tree.schema)
            chart("rival_chart", figure, min(420, 120 + 44 * len(figure["layout"]["yaxis"]["ticktext"])))
            return
        rows, settings = workspace.rows_at(train_test, node), workspace.model.recipe.settings
        cuts = workspace.cached(
            ("cuts", node, competitor.feature),
            lambda: cut_gains(train_test.train.data, settings, rows, competitor.feature),
        )
        chart("rival_chart", numeric_chart(column, split, cuts, tree.schema, str(algorithm.criterion.gain.name)), 400)
        if algorithm.thresholds.has_penalty:
            st.caption(
                f"{algorithm.title} takes {gain_text(competitor.penalty, tree.schema)} off the peak for having tried so "
                "many cuts, and moves the threshold down to a value that occurs."
            )
