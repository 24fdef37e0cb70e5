"""Choosing a forest and growing it. Long growth shows the out-of-bag error so far, and can be stopped there."""

import time
from dataclasses import dataclass, field, replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.builder.forest import MOST_TREES, Forest, ForestSettings, grow_forest, member_settings
from explorer.builder.progress import Progress
from explorer.builder.settings import Settings
from explorer.evaluate.out_of_bag import VoteCount, Votes
from explorer.pipeline.cost import expected_cost, is_costly
from explorer.render.panels.forest_error import growth_html, method_text
from explorer.text.messages import Message, tr, tr_plural
from explorer.tree.dataset import Dataset
from explorer.tree.ensemble import Ensemble
from explorer.tree.tree import Tree
from explorer.ui.forests import GrownForest, forest_of
from explorer.ui.memory_needs.trees import room_for_forest
from explorer.ui.progress import INTERVAL, PATIENCE
from explorer.ui.state import Kept
from explorer.ui.tabs.learn.forest.choices import ForestState
from explorer.ui.tabs.learn.shared import asked_for, say
from explorer.ui.widgets import labelled, mirror, number_field
from explorer.ui.workspace import Workspace

TREES_FOR_ONE_FIT = 5  # about so many of a forest's trees take as long as a single one
KINDS = {"random": Message("Random forest"), "bagging": Message("Bagged trees")}


@dataclass
class _Unfinished:
    """The trees so far. They are a smaller forest, so asking for that one finds it grown."""

    forest: Kept[GrownForest] = field(default_factory=Kept)


def chosen_forest(workspace: Workspace, data: Dataset) -> GrownForest | None:
    """Draw the controls, and return the forest that they ask for, or None while that waits for a click."""
    panel, recipe = workspace.state.of(ForestState), workspace.model.recipe
    asked, settings = ForestSettings(panel.n_trees, recipe.seed, panel.bagging), member_settings(recipe.settings)
    _controls(panel, asked, data)
    growth = _Growth(workspace, data, settings, asked)
    if growth.is_long and not panel.is_asked_for.get(growth.subject):
        with st.container(key="forest_panel"):
            say(tr("Would many trees together do better than one?"))
            asked_for(panel.is_asked_for, growth.subject, tr_plural("Grow {n} tree", "Grow {n} trees", asked.n_trees))
        return None
    try:
        return forest_of(workspace, asked, growth.grow)
    finally:
        growth.hide()


def _controls(panel: ForestState, asked: ForestSettings, data: Dataset) -> None:
    def choose(kind: str) -> None:
        panel.bagging = kind == "bagging"

    with st.container(horizontal=True, vertical_alignment="center", key="forest_controls"):
        kind = mirror("forest_kind", "bagging" if panel.bagging else "random", choose)
        st.segmented_control(
            tr("Kind of forest"), **labelled(KINDS), label_visibility="collapsed", required=True, **kind
        )
        label, set_trees = tr("Trees"), partial(setattr, panel, "n_trees")
        number_field(label, "forest_trees", panel.n_trees, set_trees, least=1, most=MOST_TREES, whole=True, width=130)
        st.caption(method_text(asked, data.schema))


class _Growth:
    """One forest's growth. If it lasts, it is shown in the place that is kept for it here."""

    def __init__(self, workspace: Workspace, data: Dataset, settings: Settings, asked: ForestSettings) -> None:
        self._panel, self._unfinished = workspace.state.of(ForestState), workspace.state.of(_Unfinished)
        self._data, self._settings, self._asked = data, settings, asked
        self._place = st.empty()
        self._curve: DeltaGenerator | None = None
        self.subject = (workspace.job.rows, settings, asked)
        self.is_long = is_costly(expected_cost(data, settings), asked.n_trees // TREES_FOR_ONE_FIT)

    def grow(self, report: Progress) -> GrownForest:
        kept, self._unfinished.forest = self._unfinished.forest, Kept()
        if stopped := kept.get(self.subject):
            return stopped
        if self.is_long:
            self._card()
        data, asked, trees = self._data, self._asked, list[Tree]()
        count, due = VoteCount(data, asked), time.monotonic() + PATIENCE

        def add(tree: Tree) -> None:
            nonlocal due
            trees.append(tree)
            count.add(tree)
            if time.monotonic() >= due:
                self._show(tuple(trees), count.votes())
                due = time.monotonic() + INTERVAL

        with room_for_forest(data, asked.n_trees) as most_bytes:
            forest = grow_forest(data, self._settings, asked, report, most_bytes, add)
        self._unfinished.forest = Kept()
        return GrownForest(forest, count.votes())

    def hide(self) -> None:
        if self._curve is not None:
            self._place.empty()

    def _card(self) -> DeltaGenerator:
        if self._curve is None:
            card = self._place.container(key="forest_growing")
            card.button(tr("Stop, and keep the trees so far"), key="stop_forest", type="primary", on_click=self._stop)
            self._curve = card.empty()
        return self._curve

    def _show(self, trees: tuple[Tree, ...], votes: Votes) -> None:
        """Drawing comes first: it ends an abandoned run, which must not overwrite the trees that were stopped at."""
        schema, asked = self._data.schema, replace(self._asked, n_trees=len(trees))
        self._card().html(growth_html(votes.losses, self._asked.n_trees, schema))
        so_far = GrownForest(Forest(Ensemble(schema, trees), self._data, self._settings, asked), votes)
        self._unfinished.forest.keep((*self.subject[:2], asked), so_far)

    def _stop(self) -> None:
        """With no tree yet, it goes back to waiting for a click."""
        kept = self._unfinished.forest
        self._panel.is_asked_for = Kept(kept.subject, True)
        if kept.value:
            self._panel.n_trees = len(kept.value.forest)
