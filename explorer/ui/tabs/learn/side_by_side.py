"""Side by side: any two algorithms' trees, opened where they first differ."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np
import streamlit as st

from explorer.builder.algorithms import ALGORITHMS
from explorer.builder.progress import Progress
from explorer.builder.settings import Settings
from explorer.evaluate.algorithm_comparison import ComparedTree, able_criteria, compared_tree
from explorer.evaluate.cross_validation import FOLDS
from explorer.explain.tree_diff import first_difference
from explorer.pipeline.cost import expected_cost, is_costly
from explorer.pipeline.defaults import greedy_settings, with_criterion
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.markup import tag
from explorer.render.panels.tree_diff import Side, agreement_text, difference_place, side_reason
from explorer.render.viewer.scene import Scene
from explorer.text.lists import sentences
from explorer.text.messages import Message, PluralMessage, Text, tr
from explorer.tree.dataset import Dataset
from explorer.tree.tree import ROOT
from explorer.ui.cache import Scope
from explorer.ui.memory_needs.trees import room_to_grow
from explorer.ui.state import Kept, State
from explorer.ui.tabs.learn.compare_algorithms import pruning_switch
from explorer.ui.tabs.learn.optimal_tree import optimal_tree
from explorer.ui.tabs.learn.shared import asked_for, draw_other_tree, say
from explorer.ui.widgets import labelled, remembered
from explorer.ui.workspace import Workspace

ON_SCREEN = "on-screen"  # an option beside the algorithms' keys
ON_SCREEN_TITLE = Message("The current tree")
SIDES = {"left_tree": Message("Left tree"), "right_tree": Message("Right tree")}  # by their fields of the state


@dataclass
class SideBySideState:
    left_tree: str = ON_SCREEN
    right_tree: str | None = None  # None for an algorithm whose splits have another shape
    is_asked_for: Kept[bool] = field(default_factory=Kept)


@dataclass(frozen=True)
class _Difference:
    headline: Text
    nodes: tuple[int, ...]  # in each tree, where they first differ; the roots if they never do
    reasons: tuple[Text, ...]


def cue(state: State, against: str | None) -> None:
    """Set the tree on screen against this criterion's, or with None against the usual one."""
    panel = state.of(SideBySideState)
    panel.left_tree, panel.right_tree = ON_SCREEN, against


def draw(workspace: Workspace, train_test: TrainTestSplit) -> None:
    data, panel = train_test.train.data, workspace.state.of(SideBySideState)
    with st.container(horizontal=True, vertical_alignment="center"):
        headline = st.container()
        pruned = pruning_switch(workspace)
    able = {key: each.title for key, each in ALGORITHMS.items() if each.suits(data.schema.is_regression)}
    titles = {ON_SCREEN: ON_SCREEN_TITLE} | able
    columns, defaults = st.columns(2), (ON_SCREEN, _unlike_criterion(workspace))
    chosen: list[str] = []
    for column, (side, label), default in zip(columns, SIDES.items(), defaults, strict=True):
        choice = remembered(panel, side, list(titles), default)
        chosen.append(column.selectbox(str(label), label_visibility="collapsed", **labelled(titles), **choice))
    greedy = set(chosen) & set(able_criteria(data.schema))
    cost = sum(expected_cost(data, _settings(workspace, key)) for key in greedy)
    waits = is_costly(cost, 1 + FOLDS if pruned else 1)
    # Translators: grow the two trees.
    if waits and not asked_for(panel.is_asked_for, workspace.job.growth, tr("Grow them")):
        return
    trees = {key: _compared_tree(workspace, data, key, pruned) for key in dict.fromkeys(chosen)}
    one, other = (trees[key] for key in chosen)
    if one is None or other is None:
        return
    searched = (each.tree for key, each in trees.items() if each and key not in (*greedy, ON_SCREEN))
    pair = ("pair", *chosen, pruned, workspace.model.step, *searched)  # searching on may give another tree
    difference = workspace.cached(Scope.VISITOR, pair, lambda _: _difference(one, other, data))
    with headline:
        say(tag("b", difference.headline))
    for column, reason in zip(columns, difference.reasons, strict=True):
        column.html(tag("p", reason, kind="reason"))
    for column, side, compared, node in zip(st.columns(2), SIDES, (one, other), difference.nodes, strict=True):
        with column:
            st.html(tag("b", compared.title, kind="stacked-title"))
            scene = workspace.cached(Scope.VISITOR, (*pair, side), partial(_scene, compared))
            draw_other_tree(workspace.state, f"{side}_view", scene, node)


def _scene(compared: ComparedTree, _: Progress) -> Scene:
    return Scene(compared.tree, compared.algorithm)


def _unlike_criterion(workspace: Workspace) -> str:
    own = workspace.model.algorithm
    if own.searches:
        return greedy_settings(workspace.model.recipe.settings).criterion
    able = able_criteria(workspace.tree.schema)
    return next((key for key in able if ALGORITHMS[key].multiway != own.multiway), own.key)


def _settings(workspace: Workspace, key: str) -> Settings:
    """Beside an optimal tree on screen, the others have its depth."""
    settings = workspace.model.recipe.settings
    return with_criterion(settings if ALGORITHMS[key].searches else greedy_settings(settings), key)


def _compared_tree(workspace: Workspace, data: Dataset, key: str, pruned: bool) -> ComparedTree | None:
    """Return None while a long search waits to be asked for. The optimal tree is never pruned."""
    if key == ON_SCREEN:
        return ComparedTree(ON_SCREEN_TITLE, workspace.model.recipe.settings, workspace.tree)
    settings = _settings(workspace, key)
    if ALGORITHMS[key].searches:
        tree = optimal_tree(workspace, data, settings, "side", tr("Search for the optimal tree"))
        return None if tree is None else ComparedTree(ALGORITHMS[key].title, settings, tree)

    def grown(report: Progress) -> ComparedTree:
        with room_to_grow(data, settings):
            return compared_tree(data, settings, pruned, report)

    return workspace.cached(
        Scope.ROWS,
        ("compared tree", settings, pruned),
        grown,
        Message("Growing the tree of {algorithm}", algorithm=ALGORITHMS[key].title),
    )


def _difference(one: ComparedTree, other: ComparedTree, data: Dataset) -> _Difference:
    sizes = tuple(PluralMessage("{n} leaf.", "{n} leaves.", compared.tree.n_leaves) for compared in (one, other))
    if not (nodes := first_difference(one.tree, other.tree, data)):
        return _Difference(agreement_text(one, other, bool(np.isnan(data.X).any())), (ROOT, ROOT), sizes)
    left, right = Side(one, nodes[0], data), Side(other, nodes[1], data)
    reasons = sentences(sizes[0], side_reason(left, right)), sentences(sizes[1], side_reason(right, left))
    return _Difference(difference_place(left), nodes, reasons)
