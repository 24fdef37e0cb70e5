"""Bounded caches that many visitors' threads can share."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, TypeVar

from explorer.builder.progress import Progress

T = TypeVar("T")
POLL = 0.05  # seconds between a waiting visitor's reports


class Scope(Enum):
    """What a result is made from, which decides how long it is kept and who may be handed it."""

    # These two are shared between visitors who look at the same sample. So they hold no worded text.
    ROWS = auto()  # the training rows alone, so it outlasts the tree on screen
    TREE = auto()  # the grown tree and its rows
    # This visitor's alone, in their language.
    VISITOR = auto()  # the tree, and also worded text or anything that the visitor typed or uploaded beside it


@dataclass
class _Work:
    done: float = 0.0
    ended: threading.Event = field(default_factory=threading.Event)


class Cache:
    """Keeps the `size` results used last. Visitors who ask for the same one at once share one computation.

    Streamlit's own caches belong to the process, so they would hold a visitor's upload after that visitor has left.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._results: OrderedDict[Hashable, Any] = OrderedDict()
        self._running: dict[Hashable, _Work] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable, compute: Callable[[Progress], T], progress: Progress = lambda done: None) -> T:
        """Return the result for this key, computing it unless it is kept or another thread is at it.

        `progress` hears how far that other thread has got, and may raise to stop waiting. If that thread fails or is
        interrupted, this one takes the work on.
        """
        while True:
            with self._lock:
                if key in self._results:
                    self._results.move_to_end(key)
                    return self._results[key]
                theirs = self._running.setdefault(key, mine := _Work())
            if theirs is mine:
                return self._compute(key, mine, compute, progress)
            while not theirs.ended.wait(POLL):
                progress(theirs.done)

    def clear(self) -> None:
        with self._lock:
            self._results.clear()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._results

    def _compute(self, key: Hashable, work: _Work, compute: Callable[[Progress], T], progress: Progress) -> T:
        def report(done: float) -> None:
            work.done = done
            progress(done)

        try:
            result = compute(report)
            with self._lock:
                self._results[key] = result
                if len(self._results) > self._size:
                    self._results.popitem(last=False)
            return result
        finally:
            with self._lock:
                del self._running[key]
            work.ended.set()


@dataclass(frozen=True)
class Caches:
    """One for each stage between a file and its tree."""

    tables: Cache
    train_test_splits: Cache
    trees: Cache
    from_rows: Cache  # the results of Scope.ROWS

    @classmethod
    def for_one_visitor(cls) -> "Caches":
        return cls(Cache(3), Cache(3), Cache(6), Cache(4))

    def clear(self) -> None:
        for cache in vars(self).values():
            cache.clear()


SHARED_CACHES = Caches(Cache(16), Cache(48), Cache(96), Cache(48))  # for work on the samples, which are public
