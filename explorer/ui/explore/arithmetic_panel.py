"""The arithmetic of any column's split at the selected node."""

import numpy as np
import streamlit as st

from explorer.analysis.arithmetic import one_against_rest, work_out
from explorer.model.study import Study
from explorer.render.panels.worked_sum import MOST_TERMS, WorkedSum, lines_html
from explorer.tree.tree import Origin
from explorer.ui.explore.why_panel import choose_rival, column_at
from explorer.ui.workspace import Workspace


def draw(workspace: Workspace, study: Study) -> None:
    grown, node, algorithm = workspace.model.grown, workspace.node, workspace.model.algorithm
    with st.container(horizontal=True, vertical_alignment="center"):
        rival = None if grown.origin[node] == Origin.PURE else choose_rival(workspace, study)
        if rival is None or rival.split is None:
            st.markdown("There is no split to work out here: the rows all agree, or no column can part them.")
            return
        weights = " Counts are weights, as the classes are weighed equally." * workspace.model.recipe.settings.balance
        st.caption(f"Each result is exact and only shown rounded, so your last digit may differ.{weights}")
    # A raised or hand-made split need not be its column's best, and it is the one on screen.
    is_imposed = grown.origin[node] in (Origin.RAISED, Origin.BY_HAND) and grown.splits.feature[node] == rival.feature
    split = grown.split(node) if is_imposed else rival.split
    column, writer = column_at(workspace, study, rival.feature), WorkedSum(grown.schema, algorithm)
    lines = writer.lines(work_out(column, split, algorithm.measure), split, None if is_imposed else rival)
    if split.groups and not algorithm.many_way and 2 < len(np.unique(column.x)) <= MOST_TERMS:
        lines += writer.each_alone(one_against_rest(column, rival.feature, algorithm.measure), rival.feature)
    st.html(lines_html(lines))
