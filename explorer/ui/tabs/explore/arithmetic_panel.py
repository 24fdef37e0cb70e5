"""The arithmetic of any column's split at the selected node."""

import numpy as np
import streamlit as st

from explorer.builder.criteria.criterion import MOST_TERMS
from explorer.explain.arithmetic import one_against_rest, work_out
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.panels.arithmetic import ArithmeticWriter, lines_html
from explorer.text.lists import sentences
from explorer.text.messages import tr
from explorer.tree.tree import Origin
from explorer.ui.tabs.explore.competitors_panel import choose_competitor, column_at
from explorer.ui.workspace import Workspace


def draw(workspace: Workspace, train_test: TrainTestSplit) -> None:
    grown, node, algorithm = workspace.model.grown, workspace.node, workspace.model.algorithm
    with st.container(horizontal=True, vertical_alignment="center"):
        competitor = None if grown.origin[node] == Origin.PURE else choose_competitor(workspace, train_test)
        if competitor is None or competitor.split is None:
            st.markdown(tr("There is no split to work out here: the rows all agree, or no column can part them."))
            return
        rounding = tr("Each result is exact and only shown rounded, so your last digit may differ.")
        weights = tr("Counts are weights, as the classes are weighed equally.")
        st.caption(str(sentences(rounding, weights if workspace.model.is_balanced else None)))
    # A raised or hand-made split need not be its column's best, and it is the one on screen.
    is_imposed = (
        grown.origin[node] in (Origin.RAISED, Origin.BY_HAND) and grown.splits.feature[node] == competitor.feature
    )
    split = grown.split(node) if is_imposed else competitor.split
    column, writer = column_at(workspace, train_test, competitor.feature), ArithmeticWriter(grown)
    lines = writer.lines(work_out(column, split, algorithm.criterion), split, None if is_imposed else competitor)
    if split.groups and not algorithm.multiway and 2 < len(np.unique(column.x)) <= MOST_TERMS:
        lines += writer.each_alone(
            one_against_rest(column, competitor.feature, algorithm.criterion), competitor.feature
        )
    st.html(lines_html(lines))
