"""Freeing a visitor's session after they have left, and with it all but their kept work.

Streamlit drops an expired session only when some later visitor leaves, so an emptied room would keep all its uploads.
This needs Streamlit's internals. If a later version changes them, the app runs on, and only frees memory later.
"""

import asyncio
import contextvars
import gc
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pyarrow as pa

from explorer.ui import kept_work

GRACE = 120  # seconds for which a dropped connection's session waits; under server.disconnectedSessionTTL
INTERVAL = 10


@contextmanager
def _using_internals() -> Iterator[None]:
    try:
        yield
    except (ImportError, AttributeError, TypeError) as error:
        logging.getLogger(__name__).warning("This version of Streamlit will free visitors' memory late: %s", error)


@_using_internals()
def watch_visitor(secret: str) -> None:
    from streamlit.runtime import Runtime
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    if (context := get_script_run_ctx()) and Runtime.exists():
        runtime: Any = Runtime.instance()
        # An empty context, or the timer itself would hold on to this run.
        loop, blank = runtime.stopped.get_loop(), contextvars.Context()
        loop.call_soon_threadsafe(
            check_on, runtime, context.session_id, context.session_state, secret, 0, context=blank
        )


@_using_internals()
def check_on(runtime: Any, session: str, state: Any, secret: str, away: float = 0) -> None:
    """Runs on the server's event loop, the only place where a session may be closed."""
    loop = asyncio.get_running_loop()
    if runtime.is_active_session(session):
        kept_work.work_of(secret)
        loop.call_later(INTERVAL, check_on, runtime, session, state, secret)
    elif away < GRACE:
        loop.call_later(INTERVAL, check_on, runtime, session, state, secret, away + INTERVAL)
    else:
        runtime.close_session(session)
        loop.call_soon(_give_back_memory)
        loop.call_later(kept_work.KEPT_FOR, _give_back_memory)
        empty(state)


def empty(state: Any) -> None:
    """Closing is not enough: Streamlit's main loop still refers to the last session that it served."""
    state._state.clear()
    state._state._new_widget_state.widget_metadata.clear()  # callbacks hold tables; there is no public way to them


def _give_back_memory() -> None:
    kept_work.sweep()
    gc.collect()  # widgets' callbacks and the state refer to each other
    pa.default_memory_pool().release_unused()
