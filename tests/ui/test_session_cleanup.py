import asyncio
import gc
import importlib
from unittest.mock import Mock

import pytest
from streamlit.testing.v1 import AppTest

from explorer.ui import session_cleanup
from tests.ui.screen import Screen


def test_a_session_is_closed_only_after_an_unbroken_absence(monkeypatch):
    monkeypatch.setattr(session_cleanup, "INTERVAL", 2**-10)
    monkeypatch.setattr(session_cleanup, "GRACE", 2**-9)
    presence = [True, False, False, True, False, False, False]

    async def watch():
        closed = asyncio.get_running_loop().create_future()
        runtime = Mock(is_active_session=lambda _: presence.pop(0), close_session=closed.set_result)
        session_cleanup.check_on(runtime, "visitor", Mock(), "secret")
        return await asyncio.wait_for(closed, 30)

    assert (asyncio.run(watch()), presence) == ("visitor", [])


def test_an_emptied_session_lets_go_of_what_its_state_and_its_callbacks_held():
    def page(found):
        import weakref

        import numpy as np
        import streamlit as st
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        st.session_state["table"] = table = np.zeros(3)
        st.button("Sort", on_click=table.sort)
        found += [weakref.ref(table), get_script_run_ctx().session_state]

    found = []
    AppTest.from_function(page, args=(found,), default_timeout=60).run()
    table, state = found
    assert table() is not None
    session_cleanup.empty(state)
    gc.collect()
    assert table() is None


@pytest.mark.parametrize("internal", ["scriptrunner.get_script_run_ctx", "Runtime"])
def test_the_app_starts_if_streamlit_renames_an_internal(internal, monkeypatch, caplog):
    def watch_without_it(secret):
        with monkeypatch.context() as later_version:
            later_version.delattr(f"streamlit.runtime.{internal}")
            importlib.reload(session_cleanup).watch_visitor(secret)

    monkeypatch.setattr("explorer.ui.visit.watch_visitor", watch_without_it)
    assert Screen(sample="loan").leaves == 3
    assert "will free visitors' memory late" in caplog.text
