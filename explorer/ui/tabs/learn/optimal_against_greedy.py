"""Optimal or greedy: the best tree of a depth beside the greedy one, with their scores on the held-out rows."""

from dataclasses import dataclass, field, replace
from functools import partial

import streamlit as st

from explorer.builder.algorithms import algorithm_of
from explorer.builder.growth.optimal.grow import searched_depth
from explorer.builder.progress import Progress
from explorer.builder.specification import Specification
from explorer.evaluate.algorithm_comparison import compared_tree
from explorer.evaluate.cv_metrics import metric_for
from explorer.pipeline.defaults import greedy_settings, with_criterion
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.markup import tag
from explorer.render.panels.optimal_against_greedy import both_trees_html, title_of, verdict_text
from explorer.render.viewer.scene import Scene
from explorer.text.messages import tr
from explorer.tree.tree import Tree
from explorer.ui.cache import Scope
from explorer.ui.memory_needs.trees import room_to_grow
from explorer.ui.settings.optimal import depth_options
from explorer.ui.state import Kept
from explorer.ui.tabs.learn.optimal_tree import optimal_tree
from explorer.ui.tabs.learn.shared import draw_other_tree, say
from explorer.ui.widgets import mirror
from explorer.ui.workspace import Workspace


@dataclass
class OptimalState:
    depth: Kept[int] = field(default_factory=Kept)  # its subject is the depth that the sidebar asks for


def draw(workspace: Workspace, train_test: TrainTestSplit) -> None:
    data, panel = train_test.train.data, workspace.state.of(OptimalState)
    if data.schema.is_regression:
        st.info(tr("The optimal tree is the one with the fewest errors, so it needs a target with classes."))
        return
    settings = with_criterion(workspace.model.recipe.settings, "optimal")
    usual = searched_depth(settings)
    settings = replace(settings, max_depth=(depth := panel.depth.get(usual) or usual))
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        choice = mirror("compared_depth", depth, partial(panel.depth.keep, usual))
        st.segmented_control(tr("Depth"), **depth_options(depth), label_visibility="collapsed", required=True, **choice)
        story = st.container()
    optimal = optimal_tree(workspace, data, settings, "compared", tr("Search for the optimal tree"))
    if optimal is None:
        with story:
            say(tr("Is the greedy tree the best of its depth? A search of all such trees will tell."))
        return

    def grown(report: Progress) -> Tree:
        with room_to_grow(data, greedy_settings(settings)):
            return compared_tree(data, greedy_settings(settings), False, report).tree

    greedy = workspace.cached(Scope.ROWS, ("greedy tree", greedy_settings(settings)), grown)
    compared = optimal, greedy, metric_for(data.schema, Specification(settings)), train_test
    verdict, scores = workspace.cached(
        Scope.VISITOR, ("against greedy", optimal), lambda _: (verdict_text(*compared), both_trees_html(*compared))
    )
    with story:
        say(verdict)
    st.html(scores)
    for column, side, tree in zip(st.columns(2), ("optimal", "greedy"), (optimal, greedy), strict=True):
        with column:
            _draw_side(workspace, side, tree)


def _draw_side(workspace: Workspace, side: str, tree: Tree) -> None:
    scene = workspace.cached(Scope.VISITOR, ("scene", tree), lambda _: Scene(tree, algorithm_of(tree)))
    st.html(tag("p", tag("b", title_of(tree)), kind="reason"))
    draw_other_tree(workspace.state, f"{side}_view", scene)
