"""The Learn tab: follow a lesson, watch a tree grow and be pruned, grow one by hand, compare, grow a forest."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.text.labels import Labelled
from explorer.text.messages import Message, tr
from explorer.text.screens import LearnPanel
from explorer.ui.state import OpenTabs, State
from explorer.ui.tabs.learn import (
    compare_algorithms,
    grow_by_hand,
    lesson_list,
    optimal_against_greedy,
    side_by_side,
    stability,
    watch_growth,
    watch_pruning,
)
from explorer.ui.tabs.learn.forest import panels as forest
from explorer.ui.widgets import add_styles, labelled, lazy_tabs, mirror, needs_table
from explorer.ui.workspace import Workspace

Panel = Callable[[Workspace, TrainTestSplit], None]

PANELS: dict[LearnPanel, Panel] = {  # those that need the rows
    LearnPanel.WATCH: watch_growth.draw,
    LearnPanel.WATCH_PRUNING: watch_pruning.draw,
    LearnPanel.BY_HAND: grow_by_hand.draw,
    LearnPanel.COMPARE: compare_algorithms.draw,
    LearnPanel.SIDE_BY_SIDE: side_by_side.draw,
    LearnPanel.OPTIMAL: optimal_against_greedy.draw,
    **dict.fromkeys(forest.OF_OWN_FOREST, forest.draw_own),
    LearnPanel.STABILITY: stability.draw,
}


class Group(Labelled):
    """A tab of the bar. Links and lessons name the panels, so these can be rearranged."""

    LESSONS = "lessons", Message("Lessons")
    WATCH = "watch", Message("Watch")
    BY_HAND = "by-hand", Message("By hand")
    COMPARE = "compare", Message("Compare")
    FOREST = "forest", Message("Forest")


GROUPS = {
    Group.LESSONS: (LearnPanel.LESSONS,),
    Group.WATCH: (LearnPanel.WATCH, LearnPanel.WATCH_PRUNING),
    Group.BY_HAND: (LearnPanel.BY_HAND,),
    Group.COMPARE: (LearnPanel.COMPARE, LearnPanel.SIDE_BY_SIDE, LearnPanel.OPTIMAL),
    Group.FOREST: (*forest.OF_OWN_FOREST, LearnPanel.STABILITY),
}


def group_of(panel: LearnPanel) -> Group:
    return next(group for group, panels in GROUPS.items() if panel in panels)


@dataclass
class _OpenGroup:
    """The open panel, as the bar of tabs sees it."""

    tabs: OpenTabs
    is_optimal: bool  # the tree on screen, which Compare then opens on

    @property
    def learn(self) -> Group:
        return group_of(self.tabs.learn)

    @learn.setter
    def learn(self, group: Group) -> None:
        self.tabs.learn = LearnPanel.OPTIMAL if self.is_optimal and group is Group.COMPARE else GROUPS[group][0]


def draw(workspace: Workspace) -> None:
    add_styles("learn.css")
    with st.container(key="learning"):
        lazy_tabs(
            _OpenGroup(workspace.state.tabs, workspace.model.algorithm.searches),
            "learn",
            dict.fromkeys(_offered_groups(workspace), partial(_open_panel, workspace)),
        )


def _offered_groups(workspace: Workspace) -> list[Group]:
    """A tree that was fitted elsewhere cannot be grown here. An open tab stays all the same, to say so."""
    if not workspace.tree.is_imported:
        return list(GROUPS)
    offered = {Group.LESSONS, group_of(workspace.state.tabs.learn)}
    if workspace.model.member:
        offered.add(Group.FOREST)
    return [group for group in GROUPS if group in offered]


def _open_panel(workspace: Workspace) -> None:
    state, name = workspace.state, workspace.state.tabs.learn
    panels = GROUPS[group := group_of(name)]
    if member := workspace.model.member if group is Group.FOREST else None:
        panels = forest.OF_ANY_ENSEMBLE
        name = state.tabs.learn = name if name in panels else panels[0]
    if len(panels) > 1:
        choice = mirror(f"learn_panel_{group}", name, partial(setattr, state.tabs, "learn"))
        labels = labelled({panel: panel.label for panel in panels})
        st.segmented_control(str(group.label), **labels, label_visibility="collapsed", required=True, **choice)
    if name is LearnPanel.LESSONS:
        lesson_list.draw(workspace)
    elif member:
        forest.draw_imported(workspace, member)
    elif workspace.tree.is_imported and name in PANELS:
        st.info(tr("This is about growing a tree, and this one was fitted elsewhere. Choose a table in the sidebar."))
    elif not workspace.train_test:
        needs_table()
    elif name is not LearnPanel.WATCH and watch_growth.is_guess_pending(state):
        hold_back(state)
    else:
        PANELS[name](workspace, workspace.train_test)


def hold_back(state: State) -> None:
    """Draw a notice in the place of a screen that would show the split which the room is to guess."""
    st.info(tr("The room has not guessed yet, and this would give the answer away."))
    with st.container(horizontal=True):
        st.button(tr("Back to the question"), on_click=watch_growth.show_question, args=(state,), type="primary")
        st.button(tr("Stop asking, and show it"), on_click=watch_growth.stop_asking, args=(state,))
