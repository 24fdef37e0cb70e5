"""A progress bar that appears only for work long enough to need one."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from explorer.builder.progress import Progress

PATIENCE = 0.3  # seconds before the bar appears
INTERVAL = 0.1


class ProgressBar:
    """Floats over the page, so that nothing moves. Each update is also where Streamlit can interrupt the work."""

    def __init__(self) -> None:
        self._slot = st.container(key="progress").empty()

    @contextmanager
    def running(self, label: str, at_once: bool = False) -> Iterator[Progress]:
        due = time.monotonic() + (0 if at_once else PATIENCE)
        is_shown = False

        def report(done: float) -> None:
            nonlocal due, is_shown
            if time.monotonic() >= due:
                self._slot.progress(min(max(done, 0.0), 1.0), text=label)
                due, is_shown = time.monotonic() + INTERVAL, True

        report(0.0)
        try:
            yield report
        finally:
            if is_shown:
                self._slot.empty()
