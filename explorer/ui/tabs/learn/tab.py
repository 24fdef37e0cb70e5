"""The Learn tab: watch a tree grow, grow one by hand, compare the algorithms, follow a lesson."""

from collections.abc import Callable
from functools import partial

from explorer.lessons.lesson import LEARN_TABS
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.ui.tabs.learn import compare, stability
from explorer.ui.tabs.learn import grow_by_hand as hand
from explorer.ui.tabs.learn import lesson_list as library
from explorer.ui.tabs.learn import watch_growth as watch
from explorer.ui.widgets import add_styles, lazy_tabs, needs_table
from explorer.ui.workspace import Workspace

Panel = Callable[[Workspace, TrainTestSplit], None]

PANELS: tuple[Panel, ...] = (watch.draw, hand.draw, compare.draw_scores, compare.draw_pair, stability.draw)


def draw(workspace: Workspace) -> None:
    def with_rows(panel: Panel) -> None:
        if workspace.train_test:
            panel(workspace, workspace.train_test)
        else:
            needs_table()

    add_styles("learn.css")
    panels = {name: partial(with_rows, panel) for name, panel in zip(LEARN_TABS, PANELS, strict=True)}
    lazy_tabs(workspace.state, "learn", {**panels, "Lessons": partial(library.draw, workspace)})
