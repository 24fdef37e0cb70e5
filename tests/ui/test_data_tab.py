from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from explorer.builder.settings import Settings
from explorer.data.options import ReadOptions, Selection
from explorer.pipeline.source_file import Source
from explorer.text.screens import Tab
from explorer.ui.job import sample_source
from explorer.ui.tabs.data.cell_editor_panel import apply_edits
from explorer.ui.tabs.data.tab import DataPanel, DataTabState
from tests.data.helpers import saved, workbook, written

APP = Path(__file__).parents[2] / "app.py"


def opened(source, panel=DataPanel.COLUMNS):
    app = AppTest.from_file(APP, default_timeout=60)
    if not isinstance(source, Source):
        source = Source("mine.csv", source.encode() if isinstance(source, str) else source)
    state = ran(app).session_state["state"]
    state.open_file(source)
    state.open(Tab.DATA)
    state.of(DataTabState).data_view = panel
    return ran(app)


def ran(step):
    app = step.run()
    assert not app.exception
    return app


def recipe(app):
    """That of the tree on screen."""
    return app.session_state["state"].last_good.recipe


def profiles(app):
    return [html.proto.body for html in app.get("html") if 'class="profile' in html.proto.body]


def label_shown(app, key):
    box = app.selectbox(key=key)
    return box.options[box.index]


def test_every_guess_is_shown():
    app = opened("Report\nsize;day;kind\n1,5;31/01/2024;a\n2,5;01/02/2024;b\n")
    shown = [label_shown(app, f"data_{name}") for name in ("encoding", "separator", "header_row", "decimal")]
    assert shown == ["UTF-8 (guess)", "semicolons (guess)", "line 2 (guess)", "comma (guess)"]
    assert label_shown(app, "data_day_first") == "day first (guess)"
    assert [app.selectbox(key=f"data_kind_{j}").value for j in range(3)] == ["numeric", "date", "categorical"]
    assert "Report" in app.warning[0].value


def test_an_identifier_shows_why_it_is_left_out_and_can_be_put_back():
    app = opened(sample_source("watermelon_en"))
    assert "Left out: a row counter" in profiles(app)[0]
    ran(app.checkbox(key="data_use_0").check())
    ran(app.checkbox(key="data_use_1").uncheck())
    assert (recipe(app).selection.include, recipe(app).selection.ignore) == (("id",), ("color",))


def test_a_kind_that_cannot_be_is_refused_and_changes_nothing():
    app = opened(sample_source("watermelon_en"))
    ran(app.selectbox(key="data_kind_1").select("numeric"))
    assert "cannot be read as numbers" in app.warning[0].value
    assert app.selectbox(key="data_kind_1").value == "categorical"


def test_changing_the_kind_of_a_column_does_not_put_it_to_use():
    app = opened(sample_source("watermelon_en"))
    ran(app.selectbox(key="data_kind_0").select("numeric"))
    assert recipe(app).reading.kinds == (("id", "numeric"),)
    assert not app.checkbox(key="data_use_0").value


def test_markers_and_spellings_can_be_chosen_and_guessed_again():
    app = opened("size,answer,score\n-999,yes,1\n5,YES,2\n7,no,3\n")
    ran(app.multiselect(key="data_missing").set_value(["-999", "unknown"]))
    ran(app.toggle(key="data_merge").set_value(False))
    assert "5 to 7" in profiles(app)[0]
    assert "3 distinct" in profiles(app)[1]
    ran(next(button for button in app.button if button.label == "Guess everything again").click())
    assert recipe(app).reading == ReadOptions()


def test_a_change_that_renames_the_columns_finds_a_new_target():
    app = opened("size,kind\n1,a\n2,b\n")
    ran(app.selectbox(key="data_kind_0").select("categorical"))
    ran(app.selectbox(key="data_header_row").select(0))
    assert not app.error
    assert (recipe(app).selection.target, recipe(app).reading.kinds) == ("column 2", ())


@pytest.mark.parametrize(
    ("key", "detour"),
    [("header_row", [2]), ("header_row", [0, 3, 50]), ("separator", [";"]), ("encoding", ["cp1252"])],
)
def test_a_passing_wrong_reading_costs_no_choice(key, detour):
    rows = [[i, i % 3, i % 5, i % 2, f"n{i % 4}"] for i in range(1, 9)]
    app = opened(written([["id", "größe", "age", "qualité", "note"], *rows]))
    ran(app.selectbox(key="data_kind_1").select("categorical"))
    ran(app.selectbox(key="data_kind_2").select("categorical"))
    selection = Selection("qualité", "regression", ignore=("note", "größe"), include=("id",))
    app.session_state["state"].change(selection=selection, settings=Settings(max_depth=2), holdout=0.2)
    before = recipe(ran(app))
    for choice in (*detour, ""):
        ran(app.selectbox(key=f"data_{key}").select(choice))
    assert not app.error
    assert recipe(app) == before


def test_a_choice_made_during_a_wrong_reading_is_kept_too():
    app = opened("größe,age,kind\n1,5,a\n2,6,b\n1,6,a\n")
    ran(app.selectbox(key="data_kind_0").select("categorical"))
    ran(app.selectbox(key="data_encoding").select("cp1252"))
    ran(app.checkbox(key="data_use_1").uncheck())
    ran(app.selectbox(key="data_encoding").select(""))
    assert (recipe(app).reading.kinds, recipe(app).selection.ignore) == ((("größe", "categorical"),), ("age",))


def test_a_file_that_cannot_be_read_shows_its_lines_and_can_be_rescued():
    app = opened("a,b\n1,2\n3,4\n5,6\nsize,day,kind\n5,6,x\n7,8\n")
    assert app.error
    assert app.code[0].value.startswith("a,b\n1,2")
    ran(app.selectbox(key="data_header_row").select(5))
    assert not app.error
    assert app.checkbox(key="data_use_0").label == "size"


def test_another_sheet_can_be_chosen():
    app = opened(saved(workbook(spring=[["a", "b"], [1, 2]], autumn=[["c", "d"], [3, 4]])))
    ran(app.selectbox(key="data_sheet").select("autumn"))
    assert recipe(app).selection.target == "d"


def test_a_wide_table_is_listed_a_page_at_a_time():
    app = opened(written([[f"x{j}" for j in range(30)], [0] * 30, [1] * 30]))
    assert len(profiles(app)) == 25
    ran(app.selectbox(key="data_page").select(range(25, 30)))
    assert label_shown(app, "data_page") == "columns 26 to 30"
    assert (len(profiles(app)), app.checkbox(key="data_use_25").label) == (5, "x25")


def test_the_preview_shows_cells_as_understood_or_as_typed():
    app = opened('price,kind\n"$1,200",a\n$5,b\n', DataPanel.PREVIEW)
    assert app.dataframe[0].value.iat[0, 0] == 1200
    assert ran(app.toggle(key="data_as_typed").set_value(True)).dataframe[0].value.iat[0, 0] == "$1,200"


def test_a_new_row_joins_the_table_once_it_has_a_target_and_raises_no_warning_before():
    app = opened(sample_source("play_tennis"), DataPanel.EDIT_CELLS)
    state = app.session_state["state"]
    for row in ({}, {"0": "foggy"}, {"4": "no"}):
        apply_edits(state, {"edited_rows": {}, "added_rows": [row], "deleted_rows": []})
        assert not ran(app).warning
        assert state.last_good.source.sample == "play_tennis"
        assert any("1 new row joins the table once" in caption.value for caption in app.caption)
    apply_edits(state, {"edited_rows": {}, "added_rows": [{"0": "foggy", "4": "no"}], "deleted_rows": []})
    assert not ran(app).warning
    assert state.last_good.source.raw.endswith(b"foggy,,,,no\r\n")


def test_an_edit_makes_a_private_copy_and_can_be_undone():
    app = opened(sample_source("play_tennis"), DataPanel.EDIT_CELLS)
    state = app.session_state["state"]
    apply_edits(state, {"edited_rows": {0: {"0": "foggy"}}, "added_rows": [], "deleted_rows": [1]})
    ran(app)
    source = state.last_good.source
    assert (source.name, source.sample, source.raw.count(b"\n")) == ("play_tennis.csv (edited)", None, 14)
    assert b"foggy,hot" in source.raw
    ran(next(button for button in app.button if button.label == "Undo all edits").click())
    assert state.last_good.source.sample == "play_tennis"


@pytest.mark.parametrize(
    ("content", "is_open"),
    [("size,kind\n1,a\n2,b\n", False), ("Report\nsize,kind\n1,a\n2,b\n", True), ("", True)],
    ids=["plain", "with a note", "unreadable"],
)
def test_the_read_options_start_open_only_where_the_reading_is_in_doubt(content, is_open):
    assert opened(content).session_state["data_read_options"] is is_open


@pytest.mark.parametrize(("n_rows", "is_offered"), [(500, True), (501, False)])
def test_cells_are_offered_for_editing_only_in_a_small_table(n_rows, is_offered):
    app = opened("size,kind\n" + "".join(f"{row % 7},{'ab'[row % 2]}\n" for row in range(n_rows)), DataPanel.EDIT_CELLS)
    assert ("Edit cells" in [tab.label for tab in app.tabs]) is is_offered
