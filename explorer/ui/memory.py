"""The server's budget of memory, and how much of it visitors' files and results hold."""

import os
import sys
import weakref
from enum import Enum

import numpy as np
import pandas as pd
import pyarrow as pa

from explorer.pipeline.source_file import Source
from explorer.tree.dataset import Schema

GB = 1_000_000_000
BUDGET = int(max(1.0, float(os.environ.get("TREE_EXPLORER_MEMORY_GB", "4"))) * GB)
PROGRAM = 250_000_000  # Python and its libraries
# For files, results and heavy work. The last quarter is for light work, arriving uploads and what the allocator keeps.
ROOM = BUDGET * 3 // 4 - PROGRAM
SMALL = 4096  # bytes under which an array is not worth following

_held: dict[int, int] = {}  # bytes, by the id of what holds them. No lock: a finaliser can run while one is taken


def in_use() -> int:
    """Return the bytes that have been counted and are not yet freed, whether a cache or a screen holds them."""
    return sum(_held.copy().values())


def hold(owner: object, n_bytes: int) -> int:
    """Count these bytes for as long as their owner lives. Return them, or 0 if they are counted already."""
    if id(owner) in _held:
        return 0
    _held[id(owner)] = n_bytes
    weakref.finalize(owner, _held.pop, id(owner), None)
    return n_bytes


def count(result: object, owner: object) -> int:
    """Count all that a result holds, and return the bytes that are new.

    Results share their arrays, so each array is counted once, for its own life. The rest goes with the `owner`.
    """
    arrays, rest, seen, waiting = 0, 0, set(), [result]
    while waiting:
        item = waiting.pop()
        while isinstance(item, np.ndarray) and isinstance(item.base, np.ndarray):
            item = item.base
        if id(item) in seen or id(item) in _held:
            continue
        seen.add(id(item))
        if (size := _array_bytes(item)) is None:
            rest += sys.getsizeof(item)
            waiting.extend(_parts(item))
        elif size < SMALL:
            rest += size
        else:
            arrays += hold(item, size)
    return arrays + hold(owner, rest)


def _array_bytes(item: object) -> int | None:
    if isinstance(item, np.ndarray | pa.Array | pa.ChunkedArray):
        return int(item.nbytes)
    if isinstance(item, pd.DataFrame):
        return int(item.memory_usage().sum())
    return len(item.raw) if isinstance(item, Source) else None


def _parts(item: object) -> list[object]:
    if isinstance(item, dict):
        return list(item.copy().values())
    if isinstance(item, list | tuple):
        return list(item)
    # A schema's labels are its table's, and can be too many to go through after every click.
    is_record = type(item).__module__.startswith("explorer.") and not isinstance(item, Schema | Enum)
    return list(getattr(item, "__dict__", {}).copy().values()) if is_record else []
