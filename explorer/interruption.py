"""Stopping long work from outside. The work calls `checkpoint` often; whoever started it says what happens there."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

from explorer.context import set_to

_check: ContextVar[Callable[[], None] | None] = ContextVar("check", default=None)


class Enough(BaseException):
    """Raised at a checkpoint or by a progress callback: a search then returns the best that it has found."""


def checkpoint() -> None:
    """Let the caller of the work stop it here. It raises a `BaseException`, which `except Exception` lets pass."""
    if check := _check.get():
        check()


def checked_by(check: Callable[[], None]) -> AbstractContextManager[None]:
    """Call `check` at every checkpoint that this thread passes meanwhile."""
    return set_to(_check, check)


@contextmanager
def also_checked_by(check: Callable[[], None]) -> Iterator[None]:
    """Call `check` at every checkpoint meanwhile, after whatever was called there before."""
    outer = _check.get()

    def both() -> None:
        if outer:
            outer()
        check()

    with checked_by(both):
        yield


@contextmanager
def finishing() -> Iterator[list[Enough]]:
    """For work without which there is no result: `Enough` at a checkpoint does not end it, but is put in this list."""
    outer, stops = _check.get(), list[Enough]()

    def check() -> None:
        try:
            if outer:
                outer()
        except Enough as stop:
            stops[:] = [stop]

    with checked_by(check):
        yield stops
