"""From an upload to the right target and the right reading, without leaving the first screen for long."""

import io
from pathlib import Path

import pandas as pd
import pytest

from explorer.text.screens import Tab
from tests.ui.screen import Screen

AMOUNTS = "x,y\n" + "".join(f"{n},{4.5 + n * n / 16}\n" for n in range(1, 11))
UNCLEAR = "smokes,height,diet\n" + "".join(f"{'ny'[n % 2]},{150 + n * 7 % 41},{'abc'[n % 3]}\n" for n in range(30))


def press(screen, label):
    next(button for button in screen.app.button if button.label == label).click()
    return screen.run()


def on_data_tab(name, content):
    screen = Screen().upload(name, content)
    screen.state.open(Tab.DATA)
    return screen.run()


def rivals(screen):
    return [button.label for button in screen.app.sidebar.button if (button.key or "").startswith("other_target")]


def test_a_close_suggestion_offers_its_rival_and_the_way_back():
    screen = Screen()
    assert rivals(screen) == []
    first = screen.upload("people.csv", UNCLEAR).state.job.recipe.selection.target
    (other,) = {"smokes", "diet"} - {first}
    assert press(screen, other).viewer["legend"]["target"] == other
    assert first in rivals(screen)


def test_amounts_become_classes_and_numbers_again_with_the_criterion():
    screen = Screen().upload("amounts.csv", AMOUNTS)
    assert screen.state.looked_at.schema.is_regression
    assert len(screen.set("criterion", "id3").state.looked_at.schema.classes) == 10
    assert "holds amounts" in screen.said("warning")
    assert screen.set("criterion", "cart").state.looked_at.schema.is_regression


def test_a_marker_with_a_decimal_comma_leaves_the_nines():
    screen = on_data_tab("depths.csv", "depth;kind\n-99,9;a\n9;b\n1,5;a\n4;b\n").set("data_missing", ["-99,9"])
    assert screen.state.job.recipe.reading.missing == ("-99,9",)
    assert "1.5 to 9" in screen.text


def test_rows_at_the_end_can_be_skipped_and_a_total_kept():
    screen = on_data_tab("harvest.csv", (Path(__file__).parents[1] / "fixtures" / "harvest.csv").read_bytes())
    assert screen.app.selectbox(key="data_skip_last").options[0] == "1 (guess)"
    assert [screen.set("data_skip_last", n).state.looked_at.n_rows[0] for n in (0, 3)] == [15, 12]


def test_a_link_skips_rows_at_the_end():
    screen = Screen(sample="play_tennis", skip_last="4")
    assert screen.state.looked_at.n_rows[0] == 10
    assert screen.state.address["skip_last"] == ["4"]


@pytest.mark.parametrize(
    ("write", "boxes"),
    [
        (pd.DataFrame.to_csv, {"encoding", "separator", "header_row", "skip_last"}),
        (pd.DataFrame.to_excel, {"sheet", "header_row", "skip_last"}),
        (pd.DataFrame.to_parquet, set()),
    ],
)
def test_the_read_options_suit_the_kind_of_file(write, boxes):
    write(pd.read_csv(io.StringIO(UNCLEAR)), file := io.BytesIO(), index=False)
    shown = {box.key.removeprefix("data_") for box in on_data_tab("people", file.getvalue()).app.selectbox}
    assert shown & {"sheet", "encoding", "separator", "header_row", "skip_last"} == boxes


def test_the_note_on_the_encoding_leads_to_its_override():
    screen = Screen().upload("plon.csv", "gleba,wzeszło\nżwir,tak\nił,nie\nżwir,tak\n".encode("cp1250"))
    assert press(screen, "Read options").state.tabs.tab is Tab.DATA
    assert screen.set("data_encoding", "cp1250").state.looked_at.schema.target.name == "wzeszło"


def test_a_list_typed_as_one_marker_is_warned_of_where_it_is_typed():
    screen = on_data_tab("people.csv", UNCLEAR).set("data_missing", ["98, 99"])
    assert "No cell is '98, 99'" in screen.said("warning")


def test_a_refusal_to_read_leads_to_the_read_options():
    screen = Screen().upload("ragged.csv", "a,b\n1,2\n3,4\n5,6\n7,8,9\n1,2\n")
    assert screen.said("error")
    assert press(screen, "Read options").state.tabs.tab is Tab.DATA
