import io
from dataclasses import replace

import pandas as pd
import pytest

from explorer.builder.growth.manual import Move
from explorer.pipeline.persistence.saved_tree import save
from explorer.text.screens import EvaluatePanel, ExplorePanel, LearnPanel, Tab
from explorer.ui.tabs.data.cell_editor_panel import apply_edits
from explorer.ui.tabs.data.tab import DataPanel, DataTabState
from tests.render.trees import fitted
from tests.ui.screen import Screen

SALES = (
    "month,size,n,part,sold\nmar,M,3,train,no\njan,S,1,train,no\noct,L,2,train,yes\nmay,L,1,test,yes\n"
    "dec,S,4,train,yes\nfeb,M,2,train,no\nmay,S,6,train,yes\njan,L,2,test,no\n"
)


def opened(content=SALES, name="sales.csv"):
    return Screen(sample="play_tennis", tab="data").upload(name, content)


def press(screen, key):
    screen.app.button(key=key).click()
    return screen.run()


def recipe(screen):
    return screen.state.last_good.recipe


def test_the_editor_is_closed_at_first_and_an_order_is_offered_only_where_one_is_known():
    screen = opened()
    assert not [box for box in screen.app.text_input if str(box.key).startswith("column_")]
    offers = [button.label for button in screen.app.button if str(button.key).startswith("data_order_")]
    assert offers == ["Order from jan to dec"]
    press(screen, "data_order_0")
    assert recipe(screen).selection.order == (("month", "jan", "feb", "mar", "may", "oct", "dec"),)
    assert "Ordered: jan, feb, mar, …, dec" in screen.text


def test_an_order_is_used_once_every_category_is_picked_and_can_be_cleared():
    screen = press(opened(), "data_edit_1").set("column_1_order", ["S", "M"])
    assert "Pick 1 more" in screen.said("caption")
    assert not recipe(screen).selection.order
    assert recipe(screen.set("column_1_order", ["S", "M", "L"])).selection.order == (("size", "S", "M", "L"),)
    assert not recipe(screen.set("column_1_order", [])).selection.order


def test_a_clash_is_refused_in_the_editor_and_an_empty_box_restores_the_files_word():
    screen = press(opened(), "data_edit_1").set("column_1_name", "Shirt").set("column_1_name", "month")
    assert "would both be called 'month'" in screen.said("warning")
    assert recipe(screen).selection.rename == (("size", "Shirt"),)
    assert screen.app.checkbox(key="data_use_1").label == "Shirt"
    assert recipe(screen.set("column_1_name", "")).selection.rename == ()


def test_new_words_lose_no_hand_made_tree_alpha_or_selection():
    screen = opened()
    moves = (Move((), "split", "size", groups=(("S", "M"), ("L",))), Move((0,), "split", "n", 3.5))
    screen.state.job = replace(screen.state.job, recipe=replace(recipe(screen), moves=moves).at_alpha(0.01))
    screen.run().state.selected = (0, 1)
    press(screen, "data_edit_1").set("column_1_name", "Shirt").set("column_1_label_2", "large")
    assert (recipe(screen).moves, recipe(screen).pruning.alpha, screen.state.selected) == (moves, 0.01, (0, 1))
    assert screen.state.pending is None
    assert screen.state.looked_at.column(0).categories == ("M", "S", "large")


def test_a_saved_tree_stays_the_one_on_screen_when_it_is_renamed():
    screen = opened(save(fitted(SALES, max_depth=1).model), "sales.tree.json").upload("table.csv", SALES)
    press(screen, "data_edit_0").set("column_0_name", "When")
    assert screen.state.last_good.saved.grown.column(0).name == "When"
    assert not screen.app.error


def test_a_column_has_one_role_at_a_time():
    screen = press(opened(), "data_edit_2")
    roles = {role.value: role for role in type(screen.app.selectbox(key="column_2_role").value)}
    assert recipe(screen.set("column_2_role", roles["weights"])).selection.weight == "n"
    assert "Row weights" in screen.text
    assert recipe(screen.set("data_use_2", True)).selection.weight is None
    press(screen, "data_edit_3").set("column_3_role", roles["marks"])
    assert recipe(screen).validation_column == ("part", "test")
    assert recipe(screen.set("column_3_mark", "train")).validation_column == ("part", "train")
    left_out = recipe(screen.set("column_3_role", roles["left-out"]))
    assert (left_out.validation_column, left_out.selection.ignore) == (None, ("part",))


def test_words_and_orders_come_back_with_the_reading_that_had_their_columns():
    screen = press(press(opened(), "data_order_0"), "data_edit_1").set("column_1_name", "Shirt")
    chosen = recipe(screen.set("column_1_label_0", "medium")).selection
    assert recipe(screen.set("data_header_row", 0)).selection.rename == ()
    assert not screen.app.error
    assert recipe(screen.set("data_header_row", 1)).selection == chosen


def test_a_label_whose_value_is_edited_away_is_dropped_with_a_word():
    screen = press(opened(), "data_edit_0").set("column_0_label_0", "March")
    screen.state.of(DataTabState).data_view = DataPanel.EDIT_CELLS
    apply_edits(screen.run().state, {"edited_rows": {"0": {"0": "apr"}}, "added_rows": [], "deleted_rows": []})
    assert "dropped: 'March'" in screen.run().said("warning")
    assert not screen.app.error


def test_rows_held_out_by_number_stay_held_out_when_others_are_deleted():
    screen = opened()
    screen.state.change(validation_rows=(2, 4, 8))
    screen.state.of(DataTabState).data_view = DataPanel.EDIT_CELLS
    screen.run()
    for deleted, expected in (([0], (1, 3, 7)), ([0, 3], (1, 6))):
        apply_edits(screen.state, {"edited_rows": {}, "added_rows": [], "deleted_rows": deleted})
        assert recipe(screen.run()).validation_rows == expected
    next(button for button in screen.app.button if button.label == "Undo all edits").click()
    assert recipe(screen.run()).validation_rows == (2, 4, 8)


def test_an_upload_starts_with_the_order_that_its_file_declares():
    sizes = pd.Categorical([*"LSM"] * 2, [*"SML"], ordered=True)
    pd.DataFrame({"size": sizes, "y": [*"abb"] * 2}).to_parquet(file := io.BytesIO())
    assert recipe(opened(file.getvalue(), "sizes.parquet")).selection.order == (("size", *"SML"),)


@pytest.mark.parametrize("criterion", ["cart", "c4.5"])
def test_every_panel_draws_ordered_and_renamed_columns_with_plain_thresholds(criterion):
    screen = Screen(
        sample="penguins",
        criterion=criterion,
        positive="Adelie",
        plain_thresholds="true",
        order='[["island","Dream","Biscoe","Torgersen"]]',
        rename='[["species","Bird"],["island","Home"],["flipper_length_mm","Flipper"],["sex","Gender"]]',
        relabel='[["species","Adelie","Zed"],["island","Biscoe","B"]]',
    )
    assert screen.app.sidebar.selectbox(key="target").options[-1] == "Bird"
    places = [
        ("explore", "detail", ExplorePanel),
        ("evaluate", "evaluate", EvaluatePanel),
        ("learn", "learn", LearnPanel),
    ]
    for tab, bar, panel in [
        *((tab, bar, panel) for tab, bar, panels in places for panel in panels),
        *((tab, "tab", Tab(tab)) for tab in ("predict", "export")),
    ]:
        screen.state.tabs.tab = Tab(tab)
        setattr(screen.state.tabs, bar, panel)
        screen.state.column.keep((), "Home")
        assert not screen.run().app.error, panel
        tables = " ".join(frame.value.to_csv() for frame in screen.app.dataframe)
        assert not [word for word in ("flipper_length_mm", "Adelie", "Biscoe") if word in screen.text + tables], panel
