"""Links that worked in the release."""

from urllib.parse import parse_qs

from tests.release import adapter
from tests.release.records import assert_holds, each, recorded


@each(recorded("links"))
def test_a_link_opens_the_recorded_screen(case):
    app = adapter.visit(case["link"])
    assert_holds(adapter.screen(app), case["screen"])
    # Some ways of reading change nothing in a sample. That they were taken up shows in the address written back.
    for name in case.get("kept", []):
        assert [app.query_params[name]] == parse_qs(case["link"])[name]
