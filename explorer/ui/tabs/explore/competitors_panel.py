"""Why this split? The competing columns at the selected node, and a picture of any one of them."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from explorer.explain.competitors import Competitor, competitors, cut_gains
from explorer.explain.node_column import NodeColumn
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.charts.split_charts import category_chart, numeric_chart
from explorer.render.panels.competitors import ranked, ranking_html
from explorer.render.panels.node_reason import node_reason
from explorer.text.lists import sentences
from explorer.text.messages import tr
from explorer.text.nodes import gain_text
from explorer.tree.tree import ROOT, Origin
from explorer.ui.cache import Scope
from explorer.ui.components import chart
from explorer.ui.state import Kept
from explorer.ui.widgets import mirror, plain
from explorer.ui.workspace import Workspace

MOST_COMPETITORS = 300
CHART = "competitor_chart"


@dataclass
class CompetitorsState:
    column: Kept[str] = field(default_factory=Kept)


def competitors_at(workspace: Workspace, train_test: TrainTestSplit, node: int) -> list[Competitor]:
    """Return each column's best split at a node of the tree on screen, in column order."""
    data, settings = train_test.train.data, workspace.model.recipe.settings
    return workspace.cached(
        Scope.TREE, ("competitors", node), lambda _: competitors(data, settings, workspace.rows_at(train_test, node))
    )


def column_at(workspace: Workspace, train_test: TrainTestSplit, feature: int) -> NodeColumn:
    return NodeColumn.of(workspace.tree, train_test.train.data, workspace.rows_at(train_test, workspace.node), feature)


def choose_competitor(workspace: Workspace, train_test: TrainTestSplit) -> Competitor | None:
    """Draw a box to pick a column. It starts on the node's own, and the choice holds while the node stays selected."""
    tree, node = workspace.model.grown, workspace.node
    names = tree.schema.names
    by_name = {names[each.feature]: each for each in ranked(competitors_at(workspace, train_test, node)) if each.split}
    if not by_name:
        return None
    own = next((name for name, each in by_name.items() if each.feature == tree.splits.feature[node]), None)
    kept, subject = workspace.state.of(CompetitorsState).column, (workspace.scene.token, node)
    choice = mirror("competitor", kept.get(subject) or own or next(iter(by_name)), partial(kept.keep, subject))
    return by_name[st.selectbox(tr("Column"), list(by_name), width=320, label_visibility="collapsed", **choice)]


def draw(workspace: Workspace, train_test: TrainTestSplit) -> None:
    tree, node, algorithm = workspace.tree, workspace.node, workspace.model.algorithm
    at_node = [] if tree.origin[node] == Origin.PURE else competitors_at(workspace, train_test, node)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(plain(node_reason(workspace.model, node, at_node)), width="stretch")
        if tree.is_leaf[node] and node != ROOT:
            parent = int(tree.parent[node])
            st.button(tr("See the split that made this leaf"), on_click=workspace.select, args=(parent,))
    if not at_node:
        return
    ranking, picture = st.columns([7, 5], gap="medium")
    ranking.html(ranking_html(at_node, tree.schema, algorithm, MOST_COMPETITORS, tree.features_above(node)))
    with picture:
        _picture(workspace, train_test)


def _picture(workspace: Workspace, train_test: TrainTestSplit) -> None:
    if not (competitor := choose_competitor(workspace, train_test)) or not (split := competitor.split):
        return
    tree, node, algorithm = workspace.tree, workspace.node, workspace.model.algorithm
    column = column_at(workspace, train_test, competitor.feature)
    if split.groups:
        figure = category_chart(column, competitor.feature, tree)
        chart(CHART, figure, min(420, 120 + 44 * len(figure["layout"]["yaxis"]["ticktext"])))
        return
    rows, settings = workspace.rows_at(train_test, node), workspace.model.recipe.settings
    cuts = workspace.cached(
        Scope.TREE,
        ("cuts", node, competitor.feature),
        lambda _: cut_gains(train_test.train.data, settings, rows, competitor.feature),
    )
    chart(CHART, numeric_chart(column, split, cuts, tree), 400)
    rules = algorithm.thresholds
    if rules.has_penalty or rules.snaps:
        penalty = tr(
            "{algorithm} takes {penalty} off the peak for having tried so many cuts.",
            algorithm=algorithm.title,
            penalty=gain_text(competitor.penalty, tree.schema),
        )
        snapping = tr("The threshold is moved down to a value that occurs.")
        st.caption(str(sentences(penalty if rules.has_penalty else None, snapping if rules.snaps else None)))
