"""What the server keeps for each browser, in memory, so that a reload or a lost connection loses nothing."""

import threading
import time
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

from explorer.pipeline.link_parameters import Parameters
from explorer.text.language import ENGLISH
from explorer.text.messages import Message, Text
from explorer.ui import memory
from explorer.ui.cache import Cache, Caches
from explorer.ui.job import Job
from explorer.ui.searches import SearchesState
from explorer.ui.state import State
from explorer.ui.tabs.explore.impurity_panel import ImpurityState
from explorer.ui.tabs.explore.own_figures import OwnFiguresState
from explorer.ui.tabs.learn.forest.choices import ForestState
from explorer.ui.tabs.learn.lesson_in_progress import LessonsState
from explorer.ui.tabs.learn.optimal_against_greedy import OptimalState
from explorer.ui.tabs.learn.shared import LearnViewState
from explorer.ui.tabs.learn.side_by_side import SideBySideState
from explorer.ui.tabs.learn.undo_history import History
from explorer.ui.tabs.learn.watch_growth import Playback
from explorer.ui.tabs.learn.watch_pruning import PruningPlayback
from explorer.ui.tabs.predict.score_file import ScoreFileState

WHOLE_FOR = 100  # seconds away for which everything is kept; then only files and settings, within these limits:
KEPT_FOR = 60 * 60
BROWSER_BYTES = 100_000_000
SERVER_BYTES = memory.BUDGET // 4
MOST_SCREENS = 6
# The other panels' state can hold whole tables.
KEPT_PANELS = (
    LessonsState,
    History,
    Playback,
    PruningPlayback,
    LearnViewState,
    SideBySideState,
    ForestState,
    ImpurityState,
    OwnFiguresState,
    SearchesState,
    OptimalState,
)


@dataclass(eq=False)
class KeptWork:
    """One browser's. Its tabs share the tables and the caches, and each has a screen of its own."""

    tables: dict[str, Job] = field(default_factory=dict)  # as in `State`
    caches: Caches = field(default_factory=Caches.for_one_visitor)
    screens: list[State] = field(default_factory=list)  # the one used last comes last
    lost: list[Text] = field(default_factory=list)  # the names of tables that could not be kept
    times_forgotten: int = 0
    seen_at: float = field(default_factory=time.monotonic)

    def new_screen(self, language: str = ENGLISH) -> State:
        job = Job.first(language)
        return State(self.tables.get(job.table_id, job), tables=self.tables, caches=self.caches, language=language)

    def screen_at(self, address: Parameters) -> State | None:
        """Return a copy of the screen that last had this address, if one did."""
        return next((_carried_over(state) for state in reversed(self.screens) if state.address == address), None)

    def keep(self, state: State) -> None:
        self.screens = [*(other for other in self.screens if other is not state), state][-MOST_SCREENS:]

    def forget(self) -> None:
        self.tables.clear()
        self.caches.clear()
        self.screens, self.lost = [], []
        self.times_forgotten += 1

    def too_large(self, budget: int) -> list[Job]:
        """Return the tables that do not fit in so many bytes, the most recently used having first claim."""
        left_over = []
        for job in reversed(list(self.tables.values())):
            if job.size > budget:
                left_over.append(job)
            else:
                budget -= job.size
        return left_over

    def shrink(self, budget: int) -> int:
        """Let go of all that can be worked out again, and of the tables beyond the budget. Return the bytes kept."""
        self.caches.clear()
        for job in (dropped := self.too_large(budget)):
            del self.tables[job.table_id]
            self.lost.append(job.name)
        # A screen may refer to any of the tables, or to a file that could not be read.
        self.screens = [
            _carried_over(state)
            for state in ([] if dropped else self.screens)
            if state.job.sample or state.job.table_id in self.tables
        ]
        return sum(job.size for job in self.tables.values())


def _carried_over(state: State) -> State:
    """A copy that shares nothing with the original but the tables and caches, and holds no trees or scored files."""
    panels: dict[type, Any] = {kind: copy(panel) for kind, panel in state.panels.items() if kind in KEPT_PANELS}
    if (lessons := panels.get(LessonsState)) and (lesson := lessons.in_progress):
        others = {kind: panel for kind, panel in lesson.before.panels.items() if kind is not LessonsState}
        before = _carried_over(replace(lesson.before, panels=others))
        before.panels[LessonsState] = lessons
        lessons.in_progress = replace(lesson, before=before)
    return replace(
        state,
        looked_at=None,
        tabs=copy(state.tabs),
        column=copy(state.column),
        panels=panels,
        messages=[*state.messages, *_left_behind(state)],
        private_results=Cache(3),
    )


def _left_behind(state: State) -> Iterator[Message]:
    if (scoring := state.panels.get(ScoreFileState)) and scoring.file:
        yield Message("The file to score, {file}, is not kept. Upload it again.", file=scoring.file.source.name)


_BROWSERS: dict[str, KeptWork] = {}  # by the secret in each one's cookie
_LOCK = threading.Lock()


def work_of(secret: str) -> KeptWork:
    """Return a browser's work, and note that the browser is here."""
    with _LOCK:
        work = _BROWSERS.setdefault(secret, KeptWork())
        work.seen_at = time.monotonic()
        return work


def sweep() -> None:
    """Shrink the work of browsers that have left, and drop it once they have been away too long."""
    with _LOCK:
        now, budget = time.monotonic(), SERVER_BYTES
        for secret, work in sorted(_BROWSERS.items(), key=lambda item: -item[1].seen_at):
            if now - work.seen_at >= KEPT_FOR:
                del _BROWSERS[secret]
            elif now - work.seen_at >= WHOLE_FOR:
                budget -= work.shrink(min(budget, BROWSER_BYTES))
