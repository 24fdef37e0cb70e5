"""Freeing a visitor's tables and trees after they have left.

Streamlit drops an expired session only when some later visitor leaves, so an emptied room would keep all its uploads.
"""

import asyncio
import contextvars
import gc
from typing import cast

import pyarrow as pa
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SafeSessionState

GRACE = 120  # seconds in which a dropped connection finds its work again; under server.disconnectedSessionTTL
INTERVAL = 10


def watch_visitor() -> None:
    if (context := get_script_run_ctx()) and Runtime.exists():
        runtime = Runtime.instance()
        # An empty context, or the timer itself would hold on to this run.
        loop, blank = cast(asyncio.Future[None], runtime.stopped).get_loop(), contextvars.Context()
        loop.call_soon_threadsafe(check_on, runtime, context.session_id, context.session_state, 0, context=blank)


def check_on(runtime: Runtime, session: str, state: SafeSessionState, away: float = 0) -> None:
    """Runs on the server's event loop, the only place where a session may be closed."""
    loop = asyncio.get_running_loop()
    if runtime.is_active_session(session):
        loop.call_later(INTERVAL, check_on, runtime, session, state)
    elif away < GRACE:
        loop.call_later(INTERVAL, check_on, runtime, session, state, away + INTERVAL)
    else:
        runtime.close_session(session)
        empty(state)
        loop.call_soon(_give_back_memory)


def empty(state: SafeSessionState) -> None:
    """Closing is not enough: Streamlit's main loop still refers to the last session that it served."""
    state._state.clear()
    state._state._new_widget_state.widget_metadata.clear()  # callbacks hold tables; there is no public way to them


def _give_back_memory() -> None:
    gc.collect()  # widgets' callbacks and the state refer to each other
    pa.default_memory_pool().release_unused()
