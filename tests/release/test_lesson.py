"""Lesson files that worked in the release. Their steps write each figure as `[name = value]`."""

import re

from tests.release import adapter
from tests.release.records import HELD, TOP, assert_holds, each, recorded


def started(case):
    app = adapter.visit(case["link"])
    if "table" in case:
        adapter.upload(app, TOP / case["table"])
    return adapter.start_lesson(app, HELD / case["file"])


def figures(app):
    return dict(re.findall(r"\[(\S+) = (.*?)\]", adapter.words(app)))


def numbers(text):
    return sorted(float(number.replace(",", "")) for number in re.findall(r"\b\d[\d,]*(?:\.\d+)?\b", text))


@each(recorded("lessons"))
def test_each_step_sets_up_the_recorded_screen_and_figures(case):
    app = started(case)
    for index, step in enumerate(case["steps"]):
        if index:
            adapter.next_step(app)
        assert_holds(adapter.screen(app), step["screen"])
        assert case["title"] in adapter.words(app)
        assert step["title"] in adapter.words(app)
        shown = figures(app)
        assert_holds(shown, step["figures"])
        for name, phrase in step["phrases"].items():  # these may be reworded around their numbers and names
            assert numbers(shown[name]) == phrase["numbers"]
            assert set(phrase["names"]) <= set(re.findall(r"\w+", shown[name]))
