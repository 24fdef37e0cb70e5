"""The Learn tab: watch a tree grow, grow one by hand, compare the algorithms, follow a lesson."""

from collections.abc import Callable
from functools import partial

from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.text.screens import LearnPanel
from explorer.ui.tabs.learn import compare_algorithms, grow_by_hand, lesson_list, side_by_side, stability, watch_growth
from explorer.ui.widgets import add_styles, lazy_tabs, needs_table
from explorer.ui.workspace import Workspace

Panel = Callable[[Workspace, TrainTestSplit], None]

PANELS: dict[LearnPanel, Panel] = {  # those that need the rows
    LearnPanel.WATCH: watch_growth.draw,
    LearnPanel.BY_HAND: grow_by_hand.draw,
    LearnPanel.COMPARE: compare_algorithms.draw,
    LearnPanel.SIDE_BY_SIDE: side_by_side.draw,
    LearnPanel.STABILITY: stability.draw,
}


def draw(workspace: Workspace) -> None:
    def with_rows(panel: Panel) -> None:
        if workspace.train_test:
            panel(workspace, workspace.train_test)
        else:
            needs_table()

    add_styles("learn.css")
    panels = {name: partial(with_rows, panel) for name, panel in PANELS.items()}
    lazy_tabs(workspace.state.tabs, "learn", {**panels, LearnPanel.LESSONS: partial(lesson_list.draw, workspace)})
