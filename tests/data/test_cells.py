"""What the cells of one column mean."""

import math

import pytest

from explorer.errors import InputError
from tests.data.helpers import column_of, table_of, values_of, worded


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1 234,5", 1234.5),
        ("1\u00a0234,5", 1234.5),
        ("1\u202f234", 1234),
        ("1'234.50", 1234.5),
        ("12,34,567", 1234567),
        ("1.234.567", 1234567),
        ("0,125", 0.125),
        ("$1,049.00", 1049),
        ("-$5", -5),
        ("$-5", -5),
        ("R$ 5,50", 5.5),
        ("12,50 €", 12.5),
        ("EUR 7", 7),
        ("Rs. 250", 250),
        ("12.5%", 12.5),
        ("12 %", 12),
        ("(45)", -45),
        ("($1,200.50)", -1200.5),
        ("$ (45)", -45),
        ("−3.5", -3.5),
        ("3.5-", -3.5),
        ("+7", 7),
        (".5", 0.5),
        ("1,5E-03", 0.0015),
        ("１２．５", 12.5),
        ("\u00a0 8 ", 8),
        ("-Infinity", -math.inf),
        ("0.30000000000000004", 0.1 + 0.2),
    ],
)
def test_a_number_is_read_however_it_is_dressed(cell, number):
    assert values_of([cell, "2", cell]) == [number, 2, number]


@pytest.mark.parametrize(
    "cells",
    [
        ["2", "4", "more"] * 5,
        ["1", "2+", "2", "3+", "3"] * 5,
        ["<=30", "31-40", ">40"] * 5,
        ["<50", ">50"] * 5,
        ["01", "06", "48"],
        ["2", "3", "4", "5more"] * 3,
        ["1st", "2nd", "3rd"],
        ["3G", "4G", "5G"],
        ["10-14", "5-9", "15-19"],
        ["1.2.10", "1.3.11", "2.1.12"],
        ["10.0.0.1", "10.0.0.2"],
        ["jan", "feb", "may"],
        ["02134", "90210", "10001"],
        ["01", "1", "10"],
        ["TRUE", "FALSE"],
        ["None", "None"],
        ["+", "-"],
    ],
)
def test_these_are_categories_as_typed(cells):
    assert values_of(cells) == cells


def test_days_of_the_month_with_a_leading_zero_are_numbers():
    assert values_of([f"{day:02}" for day in range(1, 32)]) == list(range(1, 32))


def test_months_with_a_leading_zero_are_numbers_with_a_note():
    assert values_of(["06", "07", "11"] * 3) == [6, 7, 11] * 3
    assert "'06' is 6. If it holds codes" in str(column_of(["06", "07", "11"] * 3).notes[0])


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["0", "1", "2", "3+"], [0, 1, 2, 3]),
        (["9", "10", "10+"], [9, 10, 10.1]),
        (["<0.5", "0.5", "9", ">9", "≥ 12", "<=0.2"], [0.49, 0.5, 9, 9.1, 12, 0.2]),
        (["<0,5", "1,25", "< 0,05"], [0.49, 1.25, 0.049]),
        (["<1.25", "1.25", "<-2"], [1.249, 1.25, -2.1]),
        (["950", "2,500", ">2,500", "10,000+"], [950, 2500, 2501, 10000]),
        (["<5 kg", "5 kg", "8 kg"], [4.9, 5, 8]),
        (["< 1 year", "1 year", "2 years", "3 years", "10+ years"], [0.9, 1, 2, 3, 10]),
        (["<1%", "5%", "8%"], [0.9, 5, 8]),
    ],
)
def test_bounds_keep_their_place_in_the_order(cells, values):
    assert values_of(cells) == values
    assert any("bounds are read as numbers" in str(note) for note in column_of(cells).notes)


def test_one_bound_among_many_numbers_is_found():
    assert values_of([*map(str, range(7)), "<0", *map(str, range(5_000))])[7] == -0.1


def test_a_marker_with_a_decimal_comma_stands_for_its_number():
    assert values_of(["-99,90", "9", "1,5"], missing=("-99,9",)) == [None, 9, 1.5]


def test_other_cells_settle_whether_a_mark_groups_thousands():
    assert values_of(["1,234", "2,5"]) == [1.234, 2.5]
    assert values_of(["1.234", "1.234.567"]) == [1234, 1234567]
    assert values_of(["2.5", *["1.234"] * 40, "1,234"])[-2:] == [1.234, 1234]


def test_other_columns_settle_whether_a_mark_groups_thousands():
    table = table_of({"count": ["1.234", "850"], "share": ["0,5", "2,25"]}, ";")
    assert table.frame()["count"].tolist() == [1234, 850]
    assert table.warnings == ()


def test_a_mark_that_nothing_settles_is_named_and_can_be_chosen():
    assert values_of(["1.234", "850"], separator=";") == [1234, 850]
    cells = ["1.234", "2.500"]
    assert "'value', '1.234' is read as 1.234. If it means 1234" in str(column_of(cells, separator=";").notes[0])
    assert values_of(cells, separator=";", decimal=",") == [1234, 2500]
    assert column_of(cells, separator=";", decimal=",").notes == ()


def test_a_unit_after_every_number_is_dropped_with_a_note():
    assert values_of(["12 kg", "7.5kg", "1,200 kg"]) == [12, 7.5, 1200]
    assert "without the unit" in str(column_of(["12 kg", "7 kg"]).notes[0])


def test_a_unit_may_be_singular_or_plural():
    assert values_of(["1 year", "2 years", "5 years"]) == [1, 2, 5]


def test_an_accountants_dash_is_zero():
    assert values_of([" $ -   ", " $ 12.00 "]) == [0, 12]


def test_numbers_in_different_units_are_not_compared():
    assert column_of(["12 kg", "7 lb", "9 kg", "3 lb", "4 kg"]).kind == "categorical"
    assert "mixes $ and €" in str(column_of(["$5", "€7"]).notes[0])


def test_times_of_day_are_hours():
    assert values_of(["08:30", "1:15 PM", "12:00 am", "23:00:36"]) == [8.5, 13.25, 0, 23.01]


@pytest.mark.parametrize("marker", ["", " ", "?", "-", "NA", "n/a", "#N/A", "nan", "NULL", "nOnE", "#DIV/0!", "."])
def test_a_marker_among_numbers_is_missing_and_needs_no_warning(marker):
    assert values_of(["1.5", marker, "2"]) == [1.5, None, 2]
    assert column_of(["1.5", marker, "2"]).notes == ()


def test_markers_among_text_are_missing_but_none_and_a_dash_are_words():
    cells = ["red", "?", "N/A", "NaN", "null", "NA", "None", "-", "Na"]
    assert values_of(cells) == ["red", None, None, None, None, None, "None", "-", "Na"]


def test_na_is_a_category_only_among_capital_codes():
    assert values_of(["ZA", "NA", "BW"])[1] == values_of(["EMEA", "NA", "LATAM"])[1] == "NA"
    assert values_of(["YES", "NA", "NO"])[1] is values_of(["M", "NA", "F"])[1] is None


def test_chosen_markers_replace_the_usual_ones():
    assert values_of(["red", "unknown", "?", ""], missing=("Unknown",)) == ["red", None, "?", None]
    assert values_of(["1.5", "-999", "-999.0"], missing=("-999",)) == [1.5, None, None]


def test_a_few_words_among_numbers_are_missing_with_a_count_and_an_example():
    column = column_of([*map(str, range(10, 70, 3)), "broken", "see notes"])
    assert (column.kind, column.n_missing) == ("numeric", 2)
    assert worded(column.notes) == ("In 'value', 2 cells such as 'broken' are not numbers and count as missing.",)


def test_one_frequent_word_among_many_measurements_is_missing():
    assert column_of([*(str(n / 4) for n in range(30)), *["not measured"] * 20]).n_missing == 20


@pytest.mark.parametrize(
    "cell",
    ["2024-01-31", "2024/1/31", "31/01/2024", "1/31/2024", "31.01.2024", "31.01.24", "31-Jan-24", "31JAN2024",
     "31 January 2024", "Jan 31, 2024", "Wednesday, January 31st, 2024", "31. Januar 2024", "2024年1月31日"],
)  # fmt: skip
def test_a_date_is_read_in_its_usual_spellings(cell):
    assert values_of([cell, "-", "2023-05-06"]) == ["2024-01-31T00:00:00", None, "2023-05-06T00:00:00"]


@pytest.mark.parametrize(
    "cell", ["2024-01-31 14:30", "2024-01-31T14:30:00.25Z", "1/31/2024 2:30 PM", "2024-01-31T09:00:00-05:30"]
)
def test_a_date_keeps_its_time(cell):
    assert values_of([cell]) == ["2024-01-31T14:30:00"]


def test_a_month_with_its_year_is_its_first_day():
    assert set(values_of(["2024-03", "Mar 2024", "Mar-24", "03/2024"])) == {"2024-03-01T00:00:00"}


def test_a_day_above_twelve_anywhere_settles_the_order():
    cells = ["03/04/2024"] * 500 + ["13/04/2024"]
    assert values_of(cells)[0].startswith("2024-04-03")
    assert column_of(cells).notes == ()


def test_an_order_that_nothing_settles_is_named_and_can_be_chosen():
    cells = ["03/04/2024", "05/06/2024"]
    assert "'value', '03/04/2024' is read as 2024-03-04, month first" in str(column_of(cells).notes[0])
    assert values_of(cells, day_first=True)[0].startswith("2024-04-03")
    assert column_of(cells, day_first=True).notes == ()


def test_a_column_in_both_orders_is_warned_of():
    assert "in one way" in str(column_of(["13/04/2024", "14/04/2024", "04/13/2024", "03/04/2024"]).notes[0])


def test_two_digit_years_come_with_a_note():
    assert [date[:4] for date in values_of(["31/12/68", "31/12/69"])] == ["2068", "1969"]
    assert "two-digit years" in str(column_of(["31/12/68"]).notes[0])


def test_a_day_that_does_not_exist_is_missing():
    column = column_of([f"2023-02-{day}" for day in range(15, 30)])
    assert (column.kind, column.n_missing) == ("date", 1)
    assert "'2023-02-29'" in str(column.notes[0])


def test_spellings_of_a_word_merge_into_the_commonest():
    cells = ["yes", "Yes", "YES ", " Yes", "no", "NO", "no"]
    assert values_of(cells) == ["Yes"] * 4 + ["no"] * 3
    assert "'yes' and 'YES' as 'Yes'" in str(column_of(cells).notes[0])
    assert values_of(cells, merge_spellings=False) == [cell.strip() for cell in cells]
    assert values_of(["Y", "y", "Y", "N"]) == ["Y", "Y", "Y", "N"]


@pytest.mark.parametrize("cells", [["Aa", "aa", "AA"], ["hid", "hId"], ["Bern", "Bern."], ["M", "F", "f"]])
def test_codes_and_odd_spellings_stay_apart_with_a_warning(cells):
    assert values_of(cells) == cells
    assert "kept apart" in str(column_of(cells).notes[0])


def test_differences_that_cannot_be_seen_make_no_category():
    assert column_of(["café noir", "cafe\u0301 noir", "café\u00a0noir", "café noir\u200b"]).distinct == 1


def test_a_kind_can_be_chosen():
    assert values_of(["1", "2.50", "?"], kinds=(("value", "categorical"),)) == ["1", "2.50", None]
    assert values_of(["2", "04", "more"], kinds=(("value", "numeric"),)) == [2, 4, None]
    with pytest.raises(InputError, match=r"'value' cannot be read as dates.*'red'"):
        column_of(["red", "blue"], kinds=(("value", "date"),))
