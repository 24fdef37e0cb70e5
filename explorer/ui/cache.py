"""A bounded cache that many visitors' threads can share."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass
class _Entry:
    lock: threading.RLock = field(default_factory=threading.RLock)
    values: list[Any] = field(default_factory=list)  # empty until computed


class Cache:
    """Keeps the `size` results used last. Visitors who ask for the same one at once share one computation.

    Streamlit's own caches belong to the process, so they would hold a visitor's upload after that visitor has left.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            entry = self._entries.setdefault(key, _Entry())
            self._entries.move_to_end(key)
            if len(self._entries) > self._size:
                self._entries.popitem(last=False)
        with entry.lock:
            if not entry.values:
                entry.values.append(compute())
            return entry.values[0]

    def __contains__(self, key: Hashable) -> bool:
        entry = self._entries.get(key)
        return bool(entry and entry.values)


class Caches:
    def __init__(self, tables: int, train_tests: int, trees: int) -> None:
        self.tables, self.train_tests, self.trees = Cache(tables), Cache(train_tests), Cache(trees)


SAMPLE_CACHES = Caches(tables=16, train_tests=48, trees=96)  # samples are public, so all visitors share these
