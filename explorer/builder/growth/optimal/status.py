"""How a search that is under way tells whoever waits for it what it has found."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from dataclasses import dataclass

from explorer.context import set_to


@dataclass(frozen=True)
class Status:
    """Errors are counted by their weights and costs."""

    best_errors: float
    greedy_errors: float


_listener: ContextVar[Callable[[Status], None] | None] = ContextVar("listener", default=None)


def announce(status: Status) -> None:
    if listener := _listener.get():
        listener(status)


def heard_by(listener: Callable[[Status], None]) -> AbstractContextManager[None]:
    """Tell the listener when a search in this thread starts, and whenever it finds a better tree."""
    return set_to(_listener, listener)
