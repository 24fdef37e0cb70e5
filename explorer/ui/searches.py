"""A visitor's searches for optimal trees. A tree that is not proved is kept here alone, and never in a shared cache."""

import time
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import partial

from explorer.builder.error_costs import cost_matrix
from explorer.builder.growth.optimal.grow import searched_depth, training_errors
from explorer.builder.settings import Settings
from explorer.text.messages import tr
from explorer.text.numbers import count
from explorer.tree.dataset import Dataset
from explorer.tree.tree import Tree
from explorer.ui.cache import SHARED_CACHES
from explorer.ui.job import Job
from explorer.ui.progress import ProgressBar, queue_text
from explorer.ui.search_thread import SUPERSEDED_GRACE, SearchThread, is_stopped
from explorer.ui.state import State

MOST_KEPT = 24


@dataclass
class SearchesState:
    by_key: dict[Hashable, SearchThread] = field(default_factory=dict)  # the one used last comes last


@dataclass(frozen=True, eq=False)
class WantedTree:
    """The optimal tree of a job's training rows, by these settings."""

    state: State
    job: Job
    data: Dataset
    settings: Settings

    @property
    def is_begun(self) -> bool:
        """Whether asking for it starts no new search."""
        return self._own() is not None or (bool(self.job.sample) and self._key in SHARED_CACHES.from_rows)

    def search_on(self, to_beat: Tree | None = None) -> None:
        """Search again without the time limit, and let that search stand for the one with it."""
        unlimited = replace(self, settings=replace(self.settings, time_limit=None))
        unlimited.begin(to_beat).stands_for = self.settings.time_limit

    def begin(self, to_beat: Tree | None = None) -> SearchThread:
        """Search from the start. If it is stopped, it keeps an earlier search's tree unless it has a better."""
        searches, sample = self._searches, self.job.sample
        before = searches.pop(self._key, None)
        for other in list(searches.values()):
            other.grace = SUPERSEDED_GRACE
        for oldest in list(searches)[:-MOST_KEPT]:
            searches.pop(oldest, None)
        earlier = (before.tree or before.earlier) if before else to_beat
        searches[self._key] = search = SearchThread(
            self.data, self.settings, self._key if sample else None, self.job.is_built_in, earlier
        )
        return search

    def found(self, progress: ProgressBar) -> Tree:
        """Return the tree as a pruner is handed it, after any search, which is shown with a button to stop it."""
        while True:
            search = self._own() or self.begin()
            with progress.stoppable(tr("Stop, and keep the best so far"), search.stop):
                progress.wait_for(search.has_ended, partial(self._status, search))
            self._searches.pop(self._key, None)
            if search.error:
                raise search.error
            self._searches[self._key] = search
            if (tree := search.tree) is not None:
                if tree.schema != self.data.schema:  # it was found under other names for the columns
                    tree = search.tree = replace(tree, schema=self.data.schema)
                return tree

    @property
    def _searches(self) -> dict[Hashable, SearchThread]:
        return self.state.of(SearchesState).by_key

    @property
    def _key(self) -> Hashable:
        """A proved tree is the same whatever the time limit."""
        settings = replace(self.settings, max_depth=searched_depth(self.settings), time_limit=None)
        return "optimal", self.job.growth[0], settings

    def _own(self) -> SearchThread | None:
        search = self._searches.get(self._key)
        if search is None or search.is_abandoned:
            return None
        is_proved = search.tree is not None and not is_stopped(search.tree)
        return search if is_proved or search.stands_for == self.settings.time_limit else None

    def _status(self, search: SearchThread) -> tuple[str, float]:
        depth, seconds = searched_depth(self.settings), int(time.monotonic() - search.began)
        work = tr("Searching for the best tree of depth {depth} ({seconds} s).", depth=depth, seconds=seconds)
        so_far = None
        if status := search.status:
            best = min(status.best_errors, training_errors(search.earlier) if search.earlier else status.best_errors)
            figures = {"best": f"**{count(best)}**", "greedy": count(status.greedy_errors)}
            if cost_matrix(self.data.schema, self.settings) is None:
                so_far = tr("Fewest errors so far: {best}. The greedy tree makes {greedy}.", **figures)
            else:
                so_far = tr("Least cost so far: {best}. The greedy tree's is {greedy}.", **figures)
        return "  \n".join(filter(None, (queue_text(search.place) if search.place else work, so_far))), search.done
