import asyncio
from unittest.mock import Mock

from explorer.ui import departures


def test_a_session_is_closed_only_after_an_unbroken_absence(monkeypatch):
    monkeypatch.setattr(departures, "INTERVAL", 2**-10)
    monkeypatch.setattr(departures, "GRACE", 2**-9)
    presence = [True, False, False, True, False, False, False]

    async def watch():
        closed = asyncio.get_running_loop().create_future()
        runtime = Mock(is_active_session=lambda _: presence.pop(0), close_session=closed.set_result)
        departures.check_on(runtime, "visitor")
        return await asyncio.wait_for(closed, 30)

    assert (asyncio.run(watch()), presence) == ("visitor", [])
