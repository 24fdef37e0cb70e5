import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from explorer.ui.cache import Cache

PATIENCE = 30  # seconds; only a failing test waits this long


class StopError(Exception):
    pass


@pytest.fixture
def busy():
    """A cache in which another visitor is 40% of the way to "key", and ends as the test tells it to."""
    cache, started, go_on, outcome = Cache(2), threading.Event(), threading.Event(), []

    def compute(report):
        report(0.4)
        started.set()
        go_on.wait(PATIENCE)
        return outcome[0]()

    def finish(result):
        outcome.append(result)
        go_on.set()

    with ThreadPoolExecutor() as pool:
        pool.submit(cache.get, "key", compute)
        started.wait(PATIENCE)
        yield cache, finish
        finish(str)


def test_the_cache_is_bounded_and_a_failure_pushes_nothing_out():
    cache, calls = Cache(2), []
    for key in "abacab":
        cache.get(key, lambda _, key=key: calls.append(key))
    assert "".join(calls) == "abcb"
    with pytest.raises(ZeroDivisionError):
        cache.get("z", lambda _: 1 / 0)
    assert [key in cache for key in "abz"] == [True, True, False]


def test_a_second_visitor_sees_the_firsts_progress_and_gets_its_result(busy):
    cache, finish = busy
    heard = []
    result = cache.get("key", lambda _: "mine", lambda done: (heard.append(done), finish(lambda: "theirs")))
    assert (result, set(heard)) == ("theirs", {0.4})


def test_a_second_visitor_can_stop_waiting_and_do_something_else(busy):
    cache, finish = busy

    def stop(done):
        raise StopError

    with pytest.raises(StopError):
        cache.get("key", lambda _: "mine", stop)
    assert cache.get("other", lambda _: "quick") == "quick"
    finish(lambda: "theirs")
    assert cache.get("key", lambda _: "mine") == "theirs"


def test_a_second_visitor_takes_over_when_the_first_gives_up(busy):
    cache, finish = busy
    assert cache.get("key", lambda _: "mine", lambda done: finish(lambda: 1 / 0)) == "mine"


def test_many_visitors_at_once_share_one_computation_of_each_key():
    cache, calls, together = Cache(4), [], threading.Barrier(16)

    def compute(key):
        calls.append(key)
        threading.Event().wait(0.02)  # long enough for the others to arrive
        return object()

    def visit(key):
        together.wait(PATIENCE)
        return cache.get(key, lambda _: compute(key))

    with ThreadPoolExecutor(16) as pool:
        results = list(pool.map(visit, "abcd" * 4))
    assert (sorted(calls), results) == (list("abcd"), results[:4] * 4)
