"""The tree's decision regions over two columns, with the rows as points."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from explorer.explain.decision_regions import plottable_features, regions, typical_case
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.render.charts.decision_region_chart import others_text, points_text, region_figure
from explorer.render.charts.figures import Figure
from explorer.text.labels import Labelled
from explorer.text.lists import sentences
from explorer.text.messages import Message, tr
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Dataset
from explorer.ui.cache import Scope
from explorer.ui.components import chart
from explorer.ui.memory_needs.trees import room_to_map
from explorer.ui.tabs.explore import step_function_panel
from explorer.ui.tabs.predict.case_form_state import form_of
from explorer.ui.widgets import labelled, plain, remembered
from explorer.ui.workspace import Workspace


class OtherColumns(Labelled):
    """How the columns that are not drawn are treated."""

    # Translators: this and the next two are the choices under "The other columns are".
    AVERAGED = "averaged", Message("averaged out")
    TYPICAL = "typical", Message("at their median or commonest")
    AS_CASE = "as-case", Message("as in the Predict tab's case")


@dataclass
class RegionsState:
    across: str | None = None  # these two are columns' names
    up: str | None = None
    others: OtherColumns = OtherColumns.AVERAGED


def draw(workspace: Workspace, train_test: TrainTestSplit, subset: Subset) -> None:
    tree, train, step = workspace.tree, train_test.train.data, workspace.model.step
    plottable = workspace.cached(Scope.TREE, ("plottable", step), lambda _: plottable_features(tree, train))
    if tree.schema.is_regression and not tree.is_boosted and len(plottable) == 1:
        _step_function(workspace, train_test, subset, plottable[0])
        return
    if not plottable:
        st.info(tr("Decision regions need two columns of numbers or dates, and this table has none."))
        return
    if len(plottable) == 1:
        st.info(tr("Decision regions need two columns of numbers or dates, and this table has one."))
        return
    controls, picture = st.columns([1, 3], gap="medium")
    with controls:
        pair = choose_axes(workspace, plottable)
        held_at = _choose_others(workspace, train) if set(tree.asked_features()) - set(pair) else None

    def drawn() -> tuple[Figure, bool]:
        values = np.concatenate([each.data.X[:, pair] for each in train_test.subsets])
        with room_to_map(tree):
            found = regions(tree.as_answering, values, pair, held_at)
            return region_figure(tree, found, subset.data), found.is_exact

    key = ("regions", step, subset.role, pair, None if held_at is None else held_at.tobytes())
    figure, is_exact = workspace.cached(Scope.VISITOR, key, lambda _: drawn(), tr("Drawing the regions"))
    coarse = None if is_exact else tr("There are too many thresholds to draw, so the regions are rounded to a grid.")
    controls.markdown(plain(others_text(tree, pair, held_at)))
    controls.caption(plain(sentences(points_text(tree, subset, pair), coarse)))
    with picture:
        chart("regions", figure, 550)


def _step_function(workspace: Workspace, train_test: TrainTestSplit, subset: Subset, feature: int) -> None:
    """Over a single column, a regression tree's regions are its steps."""
    tree, (controls, picture) = workspace.tree, st.columns([1, 3], gap="medium")
    with controls:
        held_at = _choose_others(workspace, train_test.train.data) if set(tree.asked_features()) - {feature} else None
    with picture:
        caption = step_function_panel.draw_chart(workspace, train_test, subset, feature, 550, held_at)
    controls.markdown(plain(others_text(tree, (feature,), held_at)))
    controls.caption(plain(caption))


def choose_axes(workspace: Workspace, plottable: list[int]) -> tuple[int, int]:
    panel = workspace.state.of(RegionsState)
    features = {workspace.tree.schema.features[feature].name: feature for feature in plottable}
    names = list(features)
    # Translators: the column on the horizontal axis.
    across = st.selectbox(tr("Across"), names, **remembered(panel, "across", names))
    names = [name for name in names if name != across]
    # Translators: the column on the vertical axis.
    up = st.selectbox(tr("Up"), names, **remembered(panel, "up", names))
    return features[across], features[up]


def _choose_others(workspace: Workspace, train: Dataset) -> Floats | None:
    """Return the case at whose values the other columns are held, or None if they are averaged out."""
    tree, labels = workspace.tree, labelled({each: each.label for each in OtherColumns})
    others = st.radio(tr("The other columns are"), **labels, **remembered(workspace.state.of(RegionsState), "others"))
    if others == OtherColumns.TYPICAL:
        return workspace.cached(Scope.TREE, ("typical", workspace.model.step), lambda _: typical_case(tree, train))
    return form_of(workspace).case.encoded(tree.schema) if others == OtherColumns.AS_CASE else None
