"""Sharing the server: heavy work takes turns, sets its memory aside first, and gives way to everyone's clicks."""

import gc
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import pyarrow as pa

from explorer.context import set_to
from explorer.errors import InputError
from explorer.text.messages import Message
from explorer.ui import cache, memory

TURNS = 2  # heavy runs at once
LIGHT_SECONDS = 1.0  # of the processor's time; a run that takes more, or needs more bytes than this, is heavy
LIGHT_BYTES = 30_000_000
POLL = 0.05  # seconds between a waiting run's reports
LONGEST_PAUSE, SHORTEST_SPELL = 0.6, 0.1  # seconds: in a room that is never idle, heavy work still gets on
FULL = Message(
    "The server's memory is taken up by the tables that are open, so there is no room for this now. "
    "Try again when others have left, or use a smaller table. “Forget my work” frees what your own tables hold."
)

_changed = threading.Condition()  # guards these three
_runs: set["Run"] = set()
_with_turn: set["Run"] = set()
_queue: list["Run"] = []
_current: ContextVar["Run | None"] = ContextVar("run", default=None)


class ServerFullError(InputError):
    """Unlike other refusals, it may not hold a moment later."""


class Run:
    """One thread's work for one visitor. Once it has a turn it keeps it, so a table queues once on its way to a tree.

    `waiting` is called while it queues, with its place from 1, and may raise to give up.
    """

    def __init__(self, waiting: Callable[[int], None], is_on_sample: Callable[[], bool] = lambda: False) -> None:
        self._waiting, self._is_on_sample = waiting, is_on_sample
        self._began, self._works_until = time.thread_time(), 0.0
        self.is_heavy = False
        self.is_idle = False  # it waits for another's work, which must not wait for it in turn
        self.reserved = 0  # bytes

    @contextmanager
    def under_way(self) -> Iterator[None]:
        with _changed:
            _runs.add(self)
        try:
            with set_to(_current, self):
                yield
        finally:
            with _changed:
                _runs.discard(self)
                _with_turn.discard(self)
                _changed.notify_all()
            if self.is_heavy:
                pa.default_memory_pool().release_unused()

    def share(self) -> None:
        """At a checkpoint: queue if the work has turned out heavy, and if it is, let light runs finish first."""
        if not self.is_heavy and time.thread_time() - self._began > LIGHT_SECONDS:
            self.is_heavy = True
            if not self._is_on_sample():
                self._take_turn(0, 0)
        # Python runs one thread at a time, and a click that has to ask for it back after each numpy call crawls.
        if self.is_heavy and len(_runs) > 1 and time.monotonic() >= self._works_until:
            with _changed:
                if not _changed.wait_for(lambda: all(run.is_heavy or run.is_idle for run in _runs), LONGEST_PAUSE):
                    self._works_until = time.monotonic() + SHORTEST_SPELL

    def let_queue_pass(self) -> None:
        """Go to the back of the queue, if there is one. Work that may take hours must not keep its turn."""
        with _changed:
            if not _queue or self not in _with_turn:
                return
            _with_turn.discard(self)
        self._take_turn(self.reserved, 0)

    @contextmanager
    def resting(self) -> Iterator[None]:
        """Give up the turn while another thread works for this run, as that thread may need it."""
        with _changed:
            _with_turn.discard(self)
            self.is_idle = True
            _changed.notify_all()
        try:
            yield
        finally:
            self.is_idle, self.is_heavy, self._began = False, False, time.thread_time()

    @contextmanager
    def reserving(self, n_bytes: int, least: int) -> Iterator[int]:
        before = self.reserved
        try:
            if is_large := n_bytes > LIGHT_BYTES:
                self._take_turn(max(before, n_bytes), least)
            yield self.reserved if is_large else n_bytes
        finally:
            with _changed:
                self.reserved = before
                _changed.notify_all()

    def _take_turn(self, n_bytes: int, least: int) -> None:
        with _changed:
            self.is_heavy, self.reserved = True, 0  # or two runs that need more could wait for each other
            _queue.insert(0 if self in _with_turn else len(_queue), self)
        try:
            while place := self._place_after_trying(n_bytes, least):
                self._waiting(place)
        finally:
            with _changed:
                _queue.remove(self)
                _changed.notify_all()

    def _place_after_trying(self, n_bytes: int, least: int) -> int:
        """Return 0 if it may start. Refuse it if it lacks memory that no other run is going to give back."""
        with _changed:
            place = _queue.index(self) + 1
            if place == 1 and len(_with_turn - {self}) < TURNS:
                theirs = sum(run.reserved for run in _runs)
                free = _free_bytes(wanted=n_bytes + theirs, is_last_resort=not theirs) - theirs
                if not n_bytes or free >= (n_bytes if theirs else least):
                    _with_turn.add(self)
                    self.reserved = max(0, min(n_bytes, free))
                    return 0
                if not theirs:
                    raise ServerFullError(FULL)
            _changed.wait(POLL)
            return place


def _free_bytes(wanted: int, is_last_resort: bool) -> int:
    """Return what files and results leave of the room, after letting cached ones go if that helps."""

    def free() -> int:
        return memory.ROOM - memory.in_use()

    if is_last_resort or free() + cache.cached_bytes() >= wanted:
        is_enough = cache.release_until(lambda: free() >= wanted, least=cache.LARGE)
        if is_last_resort and not is_enough:
            gc.collect()  # widgets' callbacks and the state refer to each other
    return free()


@contextmanager
def reserved(n_bytes: int, least: int | None = None) -> Iterator[int]:
    """Set memory aside for the work within, waiting in the queue if that is more than a little.

    Work that names the `least` that it can start with gets what there is, if waiting would bring no more.
    """
    if run := _current.get():
        with run.reserving(n_bytes, n_bytes if least is None else least) as granted:
            yield granted
    else:
        yield n_bytes
