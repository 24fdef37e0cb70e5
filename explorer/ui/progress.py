"""A progress bar that appears only for work long enough to need one, and stops work that nobody waits for."""

import secrets
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.builder.progress import Progress
from explorer.context import set_to
from explorer.interruption import checked_by, checkpoint
from explorer.text.language import ENGLISH, in_language
from explorer.text.messages import Message, Text, tr
from explorer.ui.cache import Cache
from explorer.ui.memory_needs.trees import trees_within_budget
from explorer.ui.sessions import has_click_waiting, presence
from explorer.ui.turns import Run

T = TypeVar("T")
PATIENCE = 0.3  # seconds before the bar appears
INTERVAL = 0.1
WORKING = Message("Working it out")

_watching: ContextVar["ProgressBar | None"] = ContextVar("bar", default=None)


def stop_if_abandoned() -> None:
    """End this run if the visitor has moved on, so that it cannot write a stale result over the newer run's state.

    Streamlit leaves the old thread running, and stops it only when it next touches the page or the session's state.
    """
    st.session_state.get("state")


@dataclass
class _Step:
    label: Text
    done: float = 0.0


@dataclass
class _Stop:
    label: str
    on_click: Callable[[], None]
    bar: DeltaGenerator | None = None  # above the button, once that is shown


class ProgressBar:
    """Floats over the page, so that nothing moves. Each update is also where Streamlit can interrupt the work."""

    def __init__(self, has_place: bool = True) -> None:
        """Without a place kept for it, the bar takes one only if it has to be shown."""
        self._slot: DeltaGenerator | None = st.container(key="progress").empty() if has_place else None
        self._steps = [_Step(WORKING)]  # each within the one before
        self._began = time.monotonic()
        self._due, self._is_shown, self._is_fragment = self._began + PATIENCE, False, False
        self._run: Run | None = None
        self._n_buttons = 0
        self._stop: _Stop | None = None

    @contextmanager
    def watching(self, is_fragment: bool = False) -> Iterator[None]:
        """Show the bar, share the server and stop if abandoned, at every checkpoint of the work within."""
        self._run, self._is_fragment = Run(self._queued, _is_on_sample), is_fragment
        try:
            with set_to(_watching, self), self._run.under_way(), checked_by(self._check), trees_within_budget():
                yield
        finally:
            self._hide()

    @contextmanager
    def running(self, label: Text, at_once: bool = False) -> Iterator[Progress]:
        """Give the function that work reports to. With `at_once`, its very first report shows the bar."""
        step = _Step(self._steps[-1].label if label is WORKING else label)
        self._steps.append(step)

        def report(done: float) -> None:
            nonlocal at_once
            if at_once:
                self._due, at_once = 0.0, False
            step.done = done
            checkpoint()

        try:
            yield report
            stop_if_abandoned()
        finally:
            self._steps.pop()

    def through(self, cache: Cache, key: Hashable, compute: Callable[[Progress], T], label: Text = WORKING) -> T:
        """Return a cache's result, with the bar shown while this visitor or another computes it."""

        def own(report: Progress) -> T:
            self._set_idle(False)
            report(0.0)
            return compute(report)

        with self.running(label) as report:
            self._set_idle(True)
            try:
                return cache.get(key, own, report)
            finally:
                self._set_idle(False)

    @contextmanager
    def stoppable(self, label: str, stop: Callable[[], None]) -> Iterator[None]:
        """Put a button beneath the bar for the work within. Like any click, it ends this run; then `stop` is called."""
        outer, self._stop = self._stop, _Stop(label, stop)
        try:
            yield
            self._hide()
        finally:
            self._stop = outer

    def wait_for(self, has_ended: Callable[[float], bool], status: Callable[[], tuple[str, float]]) -> None:
        """Wait for another thread's work, showing its text and its share done. A click ends only the waiting.

        `has_ended` waits for up to so many seconds.
        """
        with self._run.resting() if self._run else nullcontext():
            seconds = PATIENCE
            while not has_ended(seconds):
                self._show(*status())
                seconds = INTERVAL
        stop_if_abandoned()

    def _set_idle(self, is_idle: bool) -> None:
        if self._run:
            self._run.is_idle = is_idle

    def _check(self) -> None:
        if (now := time.monotonic()) >= self._due:
            step, seconds = self._steps[-1], int(now - self._began)
            # Translators: what the server is doing, and for how many seconds it has been at it.
            timed = tr("{work} ({seconds} s)", work=step.label, seconds=seconds)
            self._show(timed if seconds else str(step.label), step.done)
        if self._run:
            self._run.share()

    def _queued(self, place: int) -> None:
        if time.monotonic() >= self._due:
            self._show(queue_text(place))

    def _show(self, text: str, done: float = 0.0) -> None:
        self._give_way_to_click()
        self._bar().progress(min(max(done, 0.0), 1.0), text=text)
        self._due, self._is_shown = time.monotonic() + INTERVAL, True

    def _give_way_to_click(self) -> None:
        if self._is_fragment and has_click_waiting():
            st.rerun()  # Streamlit would let a fragment finish first

    def _bar(self) -> DeltaGenerator:
        if not (stop := self._stop):
            return self._place()
        if stop.bar is None:
            self._n_buttons += 1
            card = self._place().container(key=f"stoppable_{self._n_buttons}")
            stop.bar = card.empty()
            card.button(stop.label, key=f"stop_work_{self._n_buttons}", type="primary", on_click=stop.on_click)
        return stop.bar

    def _place(self) -> DeltaGenerator:
        if self._slot is None:
            self._slot = st.container(key=f"progress_{secrets.token_hex(4)}").empty()
        return self._slot

    def _hide(self) -> None:
        if self._slot is not None and self._is_shown:
            self._slot.empty()


def queue_text(place: int) -> str:
    return tr("The server is busy with other large jobs. Yours is number {place} in the queue.", place=place)


def _is_on_sample() -> bool:
    state = st.session_state.get("state")
    return bool(state and state.job.is_built_in)


@contextmanager
def shown(label: Text, at_once: bool = False) -> Iterator[Progress]:
    """Show work on the page's bar. A widget's callback runs before there is a page, so it gets a bar of its own."""
    if bar := _watching.get():
        with bar.running(label, at_once) as report:
            yield report
    else:
        bar, state = ProgressBar(has_place=False), st.session_state.get("state")
        with in_language(state.language if state else ENGLISH), bar.watching(), bar.running(label, at_once) as report:
            yield report


class _LeftError(BaseException):
    pass


def as_download(write: Callable[[], bytes]) -> Callable[[], bytes]:
    """Return `write` for a download button, which calls it outside any run: it takes turns, and ends if they leave."""
    is_here = presence()

    def stop_if_left(place: int = 0) -> None:
        if not is_here():
            raise _LeftError

    def content() -> bytes:
        run = Run(stop_if_left)

        def check() -> None:
            stop_if_left()
            run.share()

        try:
            with run.under_way(), checked_by(check):
                return write()
        except _LeftError:
            return b""

    return content
