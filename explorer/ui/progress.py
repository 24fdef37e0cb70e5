"""A progress bar that appears only for work long enough to need one."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from explorer.builder.progress import Progress
from explorer.text.messages import Message, Text
from explorer.ui.cache import Cache

T = TypeVar("T")
PATIENCE = 0.3  # seconds before the bar appears
INTERVAL = 0.1
WORKING = Message("Working it out")


def stop_if_abandoned() -> None:
    """End this run if the visitor has moved on, so that it cannot write a stale result over the newer run's state.

    Streamlit leaves the old thread running, and stops it only when it next touches the page or the session's state.
    """
    st.session_state.get("state")


class ProgressBar:
    """Floats over the page, so that nothing moves. Each update is also where Streamlit can interrupt the work."""

    def __init__(self) -> None:
        self._slot = st.container(key="progress").empty()

    @contextmanager
    def running(self, label: Text, at_once: bool = False) -> Iterator[Progress]:
        """Give the function that work reports to. With `at_once`, its very first report shows the bar."""
        due = time.monotonic() + (0 if at_once else PATIENCE)
        is_shown = False

        def report(done: float) -> None:
            nonlocal due, is_shown
            if time.monotonic() >= due:
                self._slot.progress(min(max(done, 0.0), 1.0), text=str(label))
                due, is_shown = time.monotonic() + INTERVAL, True

        try:
            yield report
            stop_if_abandoned()
        finally:
            if is_shown:
                self._slot.empty()

    def through(self, cache: Cache, key: Hashable, compute: Callable[[Progress], T], label: Text = WORKING) -> T:
        """Return a cache's result, with the bar shown while this visitor or another computes it."""
        with self.running(label) as report:
            return cache.get(key, compute, report)
