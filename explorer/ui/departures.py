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

GRACE = 120  # seconds in which a dropped connection finds its work again; under server.disconnectedSessionTTL
INTERVAL = 10


def watch_visitor() -> None:
    if (context := get_script_run_ctx()) and Runtime.exists():
        runtime = Runtime.instance()
        # An empty context, or the timer itself would hold on to this run.
        loop, empty = cast(asyncio.Future[None], runtime.stopped).get_loop(), contextvars.Context()
        loop.call_soon_threadsafe(check_on, runtime, context.session_id, 0, context=empty)


def check_on(runtime: Runtime, session: str, away: float = 0) -> None:
    """Runs on the server's event loop, the only place where a session may be closed."""
    loop = asyncio.get_running_loop()
    if runtime.is_active_session(session):
        loop.call_later(INTERVAL, check_on, runtime, session)
    elif away < GRACE:
        loop.call_later(INTERVAL, check_on, runtime, session, away + INTERVAL)
    else:
        runtime.close_session(session)
        loop.call_soon(_give_back_memory)


def _give_back_memory() -> None:
    gc.collect()  # widgets' callbacks and the state refer to each other
    pa.default_memory_pool().release_unused()
