"""An ensemble's regions over two columns, as trees are added."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
import streamlit as st

from explorer.builder.forest import Forest, grow_forest
from explorer.builder.progress import Progress, part_of
from explorer.explain.ensemble_columns import ColumnUse
from explorer.explain.ensemble_regions import (
    Stage,
    on_two_columns,
    plottable_features,
    stage_sizes,
    staged_regions,
    stages_bytes,
)
from explorer.explain.feature_statistics import feature_statistics
from explorer.render.charts.ensemble_region_chart import stage_figure, stage_note, stage_text
from explorer.text.labels import Labelled
from explorer.text.messages import Message, tr
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Dataset
from explorer.ui.cache import Scope
from explorer.ui.components import chart
from explorer.ui.memory_needs.trees import room_for_forest
from explorer.ui.tabs.evaluate.decision_regions_panel import choose_axes
from explorer.ui.tabs.learn.forest.error_panel import chart_height
from explorer.ui.tabs.learn.playback import Steps, advance_later, draw_play
from explorer.ui.tabs.learn.shared import say
from explorer.ui.tabs.predict.case_form_state import form_of
from explorer.ui.turns import reserved
from explorer.ui.widgets import labelled, mirror, plain, remembered
from explorer.ui.workspace import Workspace

PACE = 1.2  # seconds for which a stage is shown


class Others(Labelled):
    """How the columns that are not drawn are treated. The first that applies is the usual one."""

    # Translators: this and the next three are the choices under "The other columns are".
    LEFT_OUT = "left-out", Message("left out of the forest")
    AVERAGED = "averaged", Message("averaged out")
    TYPICAL = "typical", Message("at their median or commonest")
    AS_CASE = "as-case", Message("as in the one case")


@dataclass
class _Stages(Steps):
    others: Others = Others.LEFT_OUT


def draw(workspace: Workspace, use: ColumnUse, key: Hashable, forest: Forest | None, data: Dataset | None) -> None:
    """`key` tells this ensemble from others of the same tree. `forest` is the ensemble, if it was grown here."""
    ensemble, steps = use.ensemble, workspace.state.of(_Stages)
    plottable = workspace.cached(Scope.VISITOR, ("ensemble axes", key), lambda _: plottable_features(use, data))
    if len(plottable) < 2:
        st.info(tr("Regions need two columns of numbers or dates, and these trees have fewer."))
        return
    sizes, headline = stage_sizes(ensemble), st.container()
    controls, picture = st.columns([1, 3], gap="medium")
    with controls:
        _choose_stage(steps, sizes)
        pair = choose_axes(workspace, plottable)
        is_whole = not np.delete(use.won, pair).any()
        others = Others.AVERAGED if is_whole else _choose_others(workspace, forest is not None, data is not None)
        st.caption(plain(stage_note(ensemble, data is not None, others is Others.LEFT_OUT)))
    case = form_of(workspace).case.encoded(ensemble.schema) if others is Others.AS_CASE else None

    def found(report: Progress) -> list[Stage]:
        if forest and others is Others.LEFT_OUT:
            return _regrown_stages(forest, pair, report)
        held_at = _typical_case(use, data) if others is Others.TYPICAL else case
        with reserved(stages_bytes(ensemble)):
            return staged_regions(ensemble, data, pair, held_at, report)

    subject = ("staged regions", key, pair, others, None if case is None else case.tobytes())
    stages = workspace.cached(Scope.VISITOR, subject, found, Message("Drawing the regions"))
    with headline:
        say(stage_text(ensemble, stages[steps.step]))
    with picture:
        chart("forest_regions", stage_figure(ensemble, stages, steps.step, data), chart_height(workspace) + 40)
    advance_later(steps, PACE)


def _choose_stage(steps: _Stages, sizes: list[int]) -> None:
    """Another ensemble is first shown whole."""
    last = len(sizes) - 1
    if steps.subject != tuple(sizes) or steps.step >= last:
        steps.subject = tuple(sizes)
        steps.go(last)
    if last:
        with st.container(horizontal=True, vertical_alignment="center"):
            size = mirror(f"forest_stage_{sizes[-1]}", sizes[steps.step], lambda size: steps.go(sizes.index(size)))
            st.select_slider(tr("Trees taking part"), sizes, **size)
            draw_play(steps, lambda step: step % last, type="primary")


def _choose_others(workspace: Workspace, can_grow: bool, has_rows: bool) -> Others:
    applies = {Others.LEFT_OUT: can_grow, Others.TYPICAL: has_rows}
    labels = {each: each.label for each in Others if applies.get(each, True)}
    choice = remembered(workspace.state.of(_Stages), "others", list(labels), key="forest_others")
    return Others(st.selectbox(tr("The other columns are"), **labelled(labels), **choice))


def _typical_case(use: ColumnUse, data: Dataset | None) -> Floats:
    tree = use.ensemble.trees[0]
    return np.array([feature_statistics(tree, data, j).typical if won else np.nan for j, won in enumerate(use.won)])


def _regrown_stages(forest: Forest, pair: tuple[int, int], report: Progress) -> list[Stage]:
    """The regions of another forest, which knows only the two columns. They show the whole of it."""
    data, settings = on_two_columns(forest, pair)
    with room_for_forest(data, len(forest)) as most_bytes:
        ensemble = grow_forest(data, settings, forest.asked, part_of(report, 0, 2), most_bytes).ensemble
        stages = staged_regions(ensemble, data, (0, 1), None, part_of(report, 1, 2))
    return [replace(stage, regions=replace(stage.regions, features=pair)) for stage in stages]
