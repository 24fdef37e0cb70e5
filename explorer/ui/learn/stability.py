"""How stable is this tree? How often each column wins the root and the selected node on resampled rows."""

import streamlit as st

from explorer.analysis.stability import RESAMPLES, Wins, column_wins
from explorer.model.study import Study
from explorer.render.panels.wins import wins_html, wins_text
from explorer.render.viewer.scene import Scene
from explorer.tree.tree import ROOT
from explorer.ui.learn.shared import asked_for, draw_tree, say
from explorer.ui.workspace import Workspace

FEWER_RESAMPLES = 20  # for a table of many cells
MANY_CELLS = 200_000


def draw(workspace: Workspace, study: Study) -> None:
    model, tree, data = workspace.model, workspace.tree, study.train.data
    resamples = RESAMPLES if data.X.size <= MANY_CELLS else FEWER_RESAMPLES

    def wins_at(node: int) -> Wins:
        return workspace.slow(
            ("wins", node),
            "Choosing the split again on resampled rows",
            lambda report: column_wins(tree, node, data, model.recipe.settings, model.recipe.seed, resamples, report),
        )

    picture, tally = st.columns(2)
    with picture:
        scene = workspace.cached(("pruned scene", model.step), lambda: Scene(tree, model.algorithm))
        draw_tree(workspace.state, "resampled", scene, workspace.node, workspace.select)
    with tally:
        nodes = sorted({ROOT, workspace.node})
        headline = st.container()
        if asked_for(workspace.state, "resampled", workspace.job.growth, f"Resample {resamples} times"):
            with headline:
                say(" ".join(wins_text(tree, node, wins_at(node)) for node in nodes))
            for node in nodes:
                st.html(wins_html(tree, node, wins_at(node)))
        else:
            with headline:
                say("Would slightly different rows have given the same tree?")
        st.caption(
            "Each resample draws as many rows as there are, with replacement, and the split is chosen again. Click "
            "a node to test it too: the questions above it are kept. A tie goes to the earlier column."
        )
