"""One search for the optimal tree, in a thread of its own, so that it outlasts clicks and reloads."""

import math
import threading
import time
from collections.abc import Hashable
from dataclasses import replace

from explorer.builder.growth.optimal.grow import grow_optimal, training_errors
from explorer.builder.growth.optimal.status import Status, heard_by
from explorer.builder.progress import Progress
from explorer.builder.settings import Settings
from explorer.interruption import Enough, checked_by
from explorer.tree.dataset import Dataset
from explorer.tree.provenance import Proof
from explorer.tree.tree import Tree
from explorer.ui.cache import SHARED_CACHES
from explorer.ui.memory_needs.trees import room_to_grow
from explorer.ui.turns import Run

GRACE = 20.0  # seconds for which a search goes on with nobody waiting for it, as during a reload
SUPERSEDED_GRACE = 1.0
LONGEST_TURN = 10.0  # seconds, after which it lets the queue pass


class _AbandonedError(BaseException):
    pass


class _UnprovedError(Exception):
    """Carries a stopped search's tree past the shared cache, which keeps only what is returned."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree


def is_stopped(tree: Tree) -> bool:
    return tree.provenance.proof is Proof.STOPPED


class SearchThread:
    """It ends with a `tree`, with an `error`, or with neither if it was abandoned.

    With a `shared_key`, visitors share one search and its proved tree. If it is stopped, it keeps the `earlier` tree
    of the same search unless it has found a better one.
    """

    def __init__(
        self, data: Dataset, settings: Settings, shared_key: Hashable | None, is_small: bool, earlier: Tree | None
    ) -> None:
        self.earlier = earlier
        self.stands_for = settings.time_limit  # the time limit under which its tree is shown, if that is not proved
        self.tree: Tree | None = None
        self.error: Exception | None = None
        self.status: Status | None = None
        self.done, self.place = 0.0, 0  # the share of the work, and its place in the queue if it is there
        self.began = self._awaited_at = self._turn_began = time.monotonic()
        self.grace, self._is_small = GRACE, is_small
        self._ended, self._is_stopping, self._can_stop = threading.Event(), False, False
        threading.Thread(target=self._work, args=(data, settings, shared_key), daemon=True).start()

    @property
    def is_abandoned(self) -> bool:
        return self._ended.is_set() and self.tree is None and self.error is None

    def has_ended(self, seconds: float) -> bool:
        """Wait for up to so long. A search that nobody waits for is abandoned."""
        self._awaited_at = time.monotonic()
        return self._ended.wait(seconds)

    def stop(self) -> None:
        self._is_stopping = True

    def _work(self, data: Dataset, settings: Settings, shared_key: Hashable | None) -> None:
        try:
            tree = self._search(data, settings) if shared_key is None else self._shared(data, settings, shared_key)
            if is_stopped(tree) and self.earlier is not None:
                tree = min(tree, self.earlier, key=training_errors)
            self.tree = tree
        except _AbandonedError:
            pass
        except Exception as error:  # it is raised again in the run that waits
            self.error = error
        finally:
            self._ended.set()

    def _shared(self, data: Dataset, settings: Settings, key: Hashable) -> Tree:
        def proved(report: Progress) -> Tree:
            if is_stopped(tree := self._search(data, settings, report)):
                raise _UnprovedError(tree)
            return replace(tree, schema=tree.schema.in_file)

        limit = math.inf if settings.time_limit is None else settings.time_limit

        def follow(done: float) -> None:
            self.done, is_late = done, time.monotonic() - self.began > limit
            if self.status is None:  # the search is another visitor's
                self._is_stopping |= is_late
                self._heed()

        try:
            self._can_stop = True
            return SHARED_CACHES.from_rows.get(key, proved, follow)
        except _UnprovedError as unproved:
            return unproved.tree
        except Enough:
            return self._search(data, settings)  # which stops at once, with the tree that it starts from

    def _search(self, data: Dataset, settings: Settings, report: Progress | None = None) -> Tree:
        run, self._can_stop = Run(self._queued, lambda: self._is_small), False

        def check() -> None:
            self._heed()
            run.share()
            if time.monotonic() - self._turn_began > LONGEST_TURN:
                run.let_queue_pass()
                self._turn_began = time.monotonic()
            self.place = 0

        def progress(done: float) -> None:
            self.done = done
            if report:
                report(done)

        def hear(status: Status) -> None:
            self.status = status

        with run.under_way(), room_to_grow(data, settings), checked_by(check), heard_by(hear):
            self._can_stop = True
            return grow_optimal(data, settings, progress=progress)

    def _queued(self, place: int) -> None:
        self.place = place
        self._heed()

    def _heed(self) -> None:
        if time.monotonic() - self._awaited_at > self.grace:
            raise _AbandonedError
        if self._is_stopping and self._can_stop:
            self._can_stop = False  # the search still passes checkpoints as it builds its tree
            raise Enough
