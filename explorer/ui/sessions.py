"""What Streamlit knows of a visitor's session, and tells only through its internals."""

from collections.abc import Callable

from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


def presence() -> Callable[[], bool]:
    """Return a function by which any thread can ask whether this run's visitor is still connected."""
    context = get_script_run_ctx(suppress_warning=True)
    if context is None or not Runtime.exists():
        return lambda: True
    session = context.session_id
    return lambda: Runtime.instance().is_active_session(session)


def has_click_waiting() -> bool:
    """Return whether a fragment is to be run again. If a later Streamlit hides that, the click only waits longer."""
    requests = getattr(get_script_run_ctx(), "script_requests", None)
    return getattr(getattr(requests, "_state", None), "name", None) == "RERUN"
