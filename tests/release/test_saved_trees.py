"""Trees that the release saved."""

from tests.release import adapter
from tests.release.records import TOP, about, assert_holds, each, output, recorded, scored

TREES = recorded("trees")


@each(TREES)
def test_a_saved_tree_predicts_as_recorded(case):
    assert scored(output("predict", case["tree"], case["new"]), case["is_regression"]) == about(case["scored"])


@each(TREES)
def test_a_saved_tree_opens_in_the_app_and_finds_its_rows(case):
    app = adapter.upload(adapter.visit("sample=loan"), TOP / case["tree"])
    assert_holds(adapter.screen(app), case["screen"])
    if "table" in case:  # a sample is recognised without being uploaded
        assert_holds(adapter.screen(adapter.upload(app, TOP / case["table"])), case["screen_with_table"])
