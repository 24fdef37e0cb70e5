"""How long work tells its caller how far it has got."""

from collections.abc import Callable

Progress = Callable[[float], None]  # told the share of the work done; it may raise to interrupt


def part_of(progress: Progress | None, first: int, n_parts: int, length: int = 1) -> Progress | None:
    """Return the progress of a step that takes `length` of a task's equal parts, from the one numbered `first`."""
    return None if progress is None else lambda done: progress((first + length * done) / n_parts)
