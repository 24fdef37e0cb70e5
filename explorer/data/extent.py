"""A reader says how large a table is as soon as it knows, since a packed file's own size tells little."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from dataclasses import dataclass

from explorer.context import set_to

HEAD = 1 << 18  # bytes by which a text is judged
PYTHON_CELL = 60  # bytes of a cell that is read as a Python object first


@dataclass(frozen=True)
class Extent:
    n_rows: int
    n_cells: int
    working_bytes: int = 0  # that reading takes beside the cells

    @classmethod
    def of_text(cls, raw: bytes) -> "Extent":
        """Return a rough one, from the line ends and separators at its head."""
        head = raw[:HEAD]
        scale, lines = len(raw) / max(1, len(head)), max(map(head.count, b"\r\n"))
        separators = max(map(head.count, b",;\t|")) or head.count(b" ")
        return cls(int(scale * lines), int(scale * (lines + separators)), 2 * len(raw))


_listener: ContextVar[Callable[[Extent], None] | None] = ContextVar("listener", default=None)


def announce(extent: Extent) -> None:
    if listener := _listener.get():
        listener(extent)


def announced_to(listener: Callable[[Extent], None]) -> AbstractContextManager[None]:
    """Tell `listener` of each table that this thread reads meanwhile. It may wait for memory, or refuse the table."""
    return set_to(_listener, listener)
