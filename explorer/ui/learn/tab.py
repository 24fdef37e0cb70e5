"""The Learn tab: watch a tree grow, grow one by hand, compare the algorithms, follow a lesson."""

from collections.abc import Callable
from functools import partial

from explorer.lessons.lesson import LEARN_TABS
from explorer.model.study import Study
from explorer.ui.learn import compare, hand, library, stability, watch
from explorer.ui.widgets import add_styles, lazy_tabs, needs_table
from explorer.ui.workspace import Workspace

Panel = Callable[[Workspace, Study], None]

PANELS: tuple[Panel, ...] = (watch.draw, hand.draw, compare.draw_scores, compare.draw_pair, stability.draw)


def draw(workspace: Workspace) -> None:
    def with_rows(panel: Panel) -> None:
        if workspace.study:
            panel(workspace, workspace.study)
        else:
            needs_table()

    add_styles("learn.css")
    panels = {name: partial(with_rows, panel) for name, panel in zip(LEARN_TABS, PANELS, strict=True)}
    lazy_tabs(workspace.state, "learn", {**panels, "Lessons": partial(library.draw, workspace)})
