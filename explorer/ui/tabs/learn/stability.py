"""How stable is this tree? How often each column wins the root and the selected node on resampled rows."""

import streamlit as st

from explorer.explain.stability import RESAMPLES, SelectionFrequency, selection_frequency
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.panels.stability import frequency_html, frequency_text
from explorer.render.viewer.scene import Scene
from explorer.tree.tree import ROOT
from explorer.ui.tabs.learn.shared import asked_for, draw_tree, say
from explorer.ui.workspace import Workspace

FEWER_RESAMPLES = 20  # for a table of many cells
MANY_CELLS = 200_000


def draw(workspace: Workspace, train_test: TrainTestSplit) -> None:
    model, tree, data = workspace.model, workspace.tree, train_test.train.data
    resamples = RESAMPLES if data.X.size <= MANY_CELLS else FEWER_RESAMPLES

    def frequency_at(node: int) -> SelectionFrequency:
        return workspace.slow(
            ("wins", node),
            "Choosing the split again on resampled rows",
            lambda report: selection_frequency(
                tree, node, data, model.recipe.settings, model.recipe.seed, resamples, report
            ),
        )

    picture, statistics = st.columns(2)
    with picture:
        scene = workspace.cached(("pruned scene", model.step), lambda: Scene(tree, model.algorithm))
        draw_tree(workspace.state, "resampled", scene, workspace.node, workspace.select)
    with statistics:
        nodes = sorted({ROOT, workspace.node})
        headline = st.container()
        if asked_for(workspace.state, "resampled", workspace.job.growth, f"Resample {resamples} times"):
            with headline:
                say(" ".join(frequency_text(tree, node, frequency_at(node)) for node in nodes))
            for node in nodes:
                st.html(frequency_html(tree, node, frequency_at(node)))
        else:
            with headline:
                say("Would slightly different rows have given the same tree?")
        st.caption(
            "Each resample draws as many rows as there are, with replacement, and the split is chosen again. Click "
            "a node to test it too: the questions above it are kept. A tie goes to the earlier column."
        )
