"""Why this split? The competing columns at the selected node, and a picture of any one of them."""

from dataclasses import replace

import streamlit as st

from explorer.builder.progress import Progress
from explorer.explain.competitors import Competitor, Verdict
from explorer.explain.lookahead import Lookahead
from explorer.explain.tie_breaking import preferring, tied_features
from explorer.pipeline.lookahead import lookahead_at
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.charts.split_charts import numeric_chart
from explorer.render.markup import tag
from explorer.render.panels.neighbours import neighbours_html
from explorer.render.panels.node_reason import node_reason
from explorer.render.panels.node_splits import NodeSplits, competitors_of
from explorer.text.messages import Message, tr
from explorer.tree.tree import Origin
from explorer.ui.cache import Scope
from explorer.ui.components import chart
from explorer.ui.memory_needs.trees import room_to_grow
from explorer.ui.state import Kept
from explorer.ui.widgets import plain
from explorer.ui.workspace import Workspace

MOST_TIES = 8
CHART = "competitor_chart"


def competitors_at(workspace: Workspace, train_test: TrainTestSplit, node: int) -> list[Competitor]:
    """Return each column's best split at a node of the tree on screen, in column order."""

    def search(_: object) -> list[Competitor]:
        return competitors_of(workspace.model, train_test.train.data, node, workspace.rows_at(train_test, node))

    return workspace.cached(Scope.TREE, ("competitors", node), search)


def lookahead_of(workspace: Workspace, train_test: TrainTestSplit, node: int) -> Lookahead | None:
    """Return what a split of the optimal tree makes possible, or None at any other node."""
    model, data = workspace.model, train_test.train.data
    if model.grown.origin[node] != Origin.OPTIMAL:
        return None

    def look(_: Progress) -> Lookahead | None:
        with room_to_grow(data, model.recipe.settings):
            return lookahead_at(model, node, data, at_node)

    at_node = competitors_at(workspace, train_test, node)
    return workspace.cached(Scope.TREE, ("lookahead", node), look, Message("Following the greedy split"))


def selected_splits(workspace: Workspace, train_test: TrainTestSplit) -> NodeSplits:
    node = workspace.node
    rows, at_node = workspace.rows_at(train_test, node), competitors_at(workspace, train_test, node)
    return NodeSplits(workspace.model, train_test.train.data, node, rows, at_node)


def chosen(workspace: Workspace, splits: NodeSplits) -> Competitor | None:
    """Return the column that was chosen while this node was selected, or else the usual one."""
    return splits.chosen(workspace.state.column.get(workspace.state.selected))


def draw(workspace: Workspace, train_test: TrainTestSplit) -> None:
    node, splits = workspace.node, selected_splits(workspace, train_test)
    competitor, lookahead = chosen(workspace, splits), lookahead_of(workspace, train_test, node)
    reason = tag("p", node_reason(workspace.model, node, splits.competitors, lookahead), kind="reason")
    st.html(reason + splits.ranking_html(competitor))
    _ties(workspace, train_test, splits.competitors)
    if competitor:
        _picture(workspace, splits, competitor)
    if neighbours := neighbours_html(workspace.tree, node):
        st.html(neighbours)


def _ties(workspace: Workspace, train_test: TrainTestSplit, at_node: list[Competitor]) -> None:
    """Offer each column that lost the node only by the rule for ties."""
    model, node, state = workspace.model, workspace.node, workspace.state
    tied = [each.feature for each in at_node if each.verdict is Verdict.TIED]
    is_greedy = not (model.recipe.moves or model.algorithm.searches)
    if not tied or not is_greedy or model.grown.origin[node] not in (Origin.BEST_SPLIT, Origin.PRUNED):
        return
    with st.container(key="ties", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(tr("Take instead:"), width="content")
        names = model.grown.schema.names
        taken = [each for each in tied[:MOST_TIES] if st.button(plain(names[each]), key=f"take_tied_{each}")]
    if taken:
        ties = (tied_features(competitors_at(workspace, train_test, each)) for each in model.grown.path(node))
        settings = model.recipe.settings
        prefer = preferring(taken[0], model.grown.schema, settings.prefer, [tied for tied in ties if tied])
        state.column = Kept()
        state.change(settings=replace(state.job.recipe.settings, prefer=prefer))
        st.rerun()


def _picture(workspace: Workspace, splits: NodeSplits, competitor: Competitor) -> None:
    tree, key = workspace.tree, ("cuts", splits.node, competitor.feature)
    feature = tree.schema.features[competitor.feature]
    cuts = None if feature.is_nominal else workspace.cached(Scope.TREE, key, lambda _: splits.cuts(competitor))
    # A chart has axes and tells each cut's gain, but takes longer to follow a click.
    if cuts and workspace.state.is_wide and not feature.is_ordered:
        chart(CHART, numeric_chart(splits.column(competitor), splits.split(competitor), cuts, tree), 340)
    else:
        st.html(splits.picture_html(competitor, cuts))
    if note := splits.note(competitor):
        st.caption(note)
