"""Which columns and rows a tree learns from, and what the user is told."""

import random

import numpy as np
import pytest

from explorer.data.default_target import default_task
from explorer.data.left_out_reasons import LeftOutReason
from explorer.data.options import Selection
from explorer.data.samples import SAMPLES
from explorer.data.table_to_dataset import prepare
from explorer.errors import InputError
from tests.data.helpers import prepared, read, table_of, worded, written

N = 30
SHUFFLED = random.Random(0).sample(range(1, N + 1), N)
LABELS = ["yes", "no"] * (N // 2)
GROUPS = ["a", "b", "c"] * (N // 3)


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("n", range(1, N + 1), LeftOutReason.ROW_COUNTER),
        ("sample", SHUFFLED, LeftOutReason.ROW_COUNTER),
        ("", [7 * n for n in SHUFFLED], LeftOutReason.ROW_COUNTER),
        ("Unnamed: 0", range(N), LeftOutReason.ROW_COUNTER),
        ("invoice", range(5001, 5001 + N), LeftOutReason.ROW_COUNTER),
        ("PatientID", [37 * n for n in SHUFFLED], LeftOutReason.IDENTIFIER),
        ("order_no", [37 * n for n in SHUFFLED], LeftOutReason.IDENTIFIER),
        ("day", [f"D{n}" for n in SHUFFLED], LeftOutReason.IDENTIFIER),
        ("who", [f"{a}{b}nn" for a in "BCDFGH" for b in "aeiou"], LeftOutReason.RARELY_REPEATS),
        ("remark", [f"called about the bill {n} times today" for n in SHUFFLED], LeftOutReason.FREE_TEXT),
        ("remark", [""] * N, LeftOutReason.EMPTY),
        ("year", range(1990, 1990 + N), None),
        ("season", range(1990, 1990 + N), None),
        ("age", range(1, N + 1), None),
        ("pressure", range(20, 20 + N), None),
        ("pressure", range(0, 5 * N, 5), None),
        ("stamp", range(1_717_000_000, 1_717_000_000 + N), None),
        ("paid", [37 * n for n in SHUFFLED], None),
        ("number_of_visits", [37 * n for n in SHUFFLED], None),
        ("mach_number", [n / 7 for n in SHUFFLED], None),
        ("store_id", [n % 4 for n in SHUFFLED], None),
        ("when", [f"2024-01-{n:02}" for n in range(1, N + 1)], None),
        ("site", ["north"] * N, None),
    ],
)
def test_only_columns_that_name_their_rows_are_left_out(name, cells, reason):
    assert table_of({name: list(cells), "group": GROUPS, "label": LABELS}).columns[0].left_out == reason


def test_a_left_out_column_is_warned_of_and_is_categorical_when_put_back():
    raw = SAMPLES["watermelon_en"].read()
    assert prepared(raw).ignored == {"id": LeftOutReason.ROW_COUNTER}
    assert "'id' is left out" in str(prepared(raw).warnings[0])
    back = prepared(raw, include=("id",))
    assert back.dataset.schema.features[0].categories == tuple(str(n) for n in range(1, 18))
    assert worded(back.warnings) == (
        "'id' is in use, though it is a row counter: a split on it only memorises the rows.",
    )


def test_a_counter_whose_kind_is_chosen_is_used_as_that_kind():
    table = read(SAMPLES["watermelon_en"].read(), kinds=(("id", "numeric"),))
    assert prepared(table).dataset.X[:, 0].tolist() == list(range(1, 18))


def test_rows_without_a_target_are_dropped_before_categories_are_numbered():
    found = prepared("colour,size,label\nred,1,\nblue,2,1\ngreen,?,0\nred,4,NA\nred,5,1\n")
    schema = found.dataset.schema
    assert (schema.features[0].categories, schema.classes) == (("blue", "green", "red"), ("1", "0"))
    np.testing.assert_array_equal(found.dataset.X, [[0, 2], [1, np.nan], [2, 5]])
    assert (found.dataset.y.tolist(), found.table_rows.tolist()) == ([0, 1, 0], [1, 2, 4])
    assert worded(found.warnings) == ("2 rows without a value for the target 'label' are left out.",)


def test_class_labels_that_are_one_number_stay_apart_with_a_warning():
    found = prepared("x,y\n1,7.1\n2,7.10\n3,7\n")
    assert found.dataset.schema.classes == ("7.1", "7.10", "7")
    assert "'7.1' and '7.10' are different classes" in str(found.warnings[0])


def test_dates_are_seconds_and_know_whether_they_have_a_time():
    dataset = prepared("day,moment,y\n1970-01-02,1970-01-01 00:01,a\n,,b\n").dataset
    assert dataset.X[0].tolist() == [86_400, 60]
    assert [column.has_time for column in dataset.schema.features] == [False, True]


def test_warnings_about_an_ignored_column_are_dropped():
    table = table_of({"answer": ["yes", "YES"], "x": [1, 2], "y": ["a", "b"]})
    assert len(prepared(table).warnings) == 1
    assert prepared(table, ignore=("answer",)).warnings == ()


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["a"], "only one row"),
        (["a"] * 5, "only one class, 'a'"),
        (["a", "b"] * 50 + ["c"], "Very rare in 'y': 'c' (1 row)"),
        (["a"] * 95 + ["b"] * 5, "95% of the rows are 'a'"),
        ([f"class {n}" for n in range(12)], "12 classes in 12 rows"),
    ],
)
def test_a_target_that_teaches_little_is_explained(labels, message):
    (warning,) = worded(prepared(table_of({"x": [1] * len(labels), "y": labels})).warnings)
    assert message in warning


@pytest.mark.parametrize(
    ("text", "selection", "message"),
    [
        ("size\n1\n2\n", {}, "only one column"),
        ("size,colour\n1,red\n", {"target": "color"}, "no column 'color'. Did you mean 'colour'"),
        ("size,colour\n1,red\n", {"ignore": ("zzz",)}, "The columns are 'size' and 'colour'"),
        ("size,colour\n1,red\n", {"ignore": ("size",)}, "No column is left"),
        ("size,colour\n1,red\n", {"task": "regression"}, "'colour' holds text such as 'red'"),
        ("size,when\n1,2024-01-01\n", {"task": "regression"}, "holds dates"),
        ("size,mass\n1,1e200\n", {"task": "regression"}, "too large"),
        ("size,colour\n1,\n2,\n", {}, "'colour' is empty"),
    ],
)
def test_a_choice_that_cannot_work_is_refused_with_the_cause(text, selection, message):
    with pytest.raises(InputError, match=message):
        prepared(text, **selection)


def test_more_than_twenty_numbers_make_a_regression():
    table = table_of({"few": [n % 20 for n in SHUFFLED], "many": [n % 21 for n in SHUFFLED]})
    assert [default_task(table, name) for name in table.names] == ["classification", "regression"]


AMOUNTS = [4.5, 4.75, 4.91, 5.34, 5.8, 7.05, 7.9, 8.23, 8.7, 9.0]


@pytest.mark.parametrize(
    ("values", "task"),
    [
        (AMOUNTS, "regression"),
        (AMOUNTS * 10, "regression"),
        (AMOUNTS[:5], "regression"),
        ([*AMOUNTS[:5], *[""] * 20], "regression"),
        ([1, 1.5, 2, 2.5, 3] * 4, "classification"),
        (["0.0", "1.0"] * 5, "classification"),
        ([f"{n}.0" for n in range(10)] * 3, "classification"),
    ],
)
def test_decimals_are_amounts_unless_they_repeat_as_grades_do(values, task):
    assert default_task(table_of({"x": range(len(values)), "y": values}), "y") == task


def test_amounts_stay_classes_with_a_warning_where_there_is_no_regression():
    table = table_of({"x": range(10), "y": AMOUNTS})
    assert prepared(table).dataset.y.tolist() == AMOUNTS
    found = prepare(table, Selection(), can_regress=False)
    assert len(found.dataset.schema.classes) == 10
    assert "'y' holds amounts" in worded(found.warnings)[0]


def test_whole_numbers_that_never_repeat_are_classes_with_a_warning():
    (warning,) = worded(prepared(table_of({"x": range(10), "y": [37 * n for n in SHUFFLED[:10]]})).warnings)
    assert "switch to regression" in warning


def test_a_marker_with_a_decimal_comma_is_one_marker():
    found = prepared(read("depth;kind\n-99,9;a\n9;b\n-99;a\n1,5;b\n", missing=("-99,9",)))
    np.testing.assert_array_equal(found.dataset.X[:, 0], [np.nan, 9, -99, 1.5])
    assert found.warnings == ()


def test_a_list_typed_as_one_marker_is_warned_of():
    (warning,) = worded(prepared(read("depth,kind\n98,a\n99,b\n5,a\n", missing=("98, 99", "absent"))).warnings)
    assert "No cell is '98, 99'" in warning


SERIALS = [4_120_962 + 11_837 * n for n in SHUFFLED]


@pytest.mark.parametrize(
    ("cells", "position", "is_left_out"),
    [
        (SERIALS, 0, True),
        ([*SERIALS[:-2], *SERIALS[:2]], 0, True),
        ([8670, *SERIALS[1:-1], 911_320_502], 0, True),
        (SERIALS, 1, True),
        ([77_516 + 11_837 * n for n in SHUFFLED], 1, False),
        ([5000 * n + 200_000 for n in SHUFFLED], 0, False),
        ([n + 0.5 for n in SERIALS], 0, False),
        ([37 * n for n in SHUFFLED], 0, False),
        (SERIALS, 2, False),
    ],
)
def test_long_distinct_numbers_without_a_name_are_an_identifier(cells, position, is_left_out):
    columns = [GROUPS, LABELS]
    columns.insert(position, cells)
    table = read(written(zip(*columns, strict=True)), header_row=0)
    assert table.columns[position].left_out == (LeftOutReason.IDENTIFIER if is_left_out else None)


def test_long_distinct_numbers_with_a_name_stay():
    assert prepared(table_of({"population": SERIALS, "group": GROUPS, "label": LABELS})).ignored == {}


def times(seconds):
    return [str(np.datetime64("2024-05-01T09:00:00") + n).replace("T", " ") for n in seconds]


SENT = times(np.cumsum([53 * n for n in SHUFFLED]))
CHOICES = {"group": GROUPS, "rating": [n % 5 for n in SHUFFLED], "label": LABELS}
READINGS = {"load": [n / 7 for n in SHUFFLED], "heat": [n / 3 for n in SHUFFLED], "label": LABELS}


@pytest.mark.parametrize(
    ("name", "cells", "others", "is_left_out"),
    [
        ("Timestamp", SENT, CHOICES, True),
        ("Horodateur", SENT[::-1], CHOICES, True),
        ("Start", times(53 * n * n for n in SHUFFLED), {"How old?": SHUFFLED, "Again?": LABELS}, True),
        ("Submitted at", SENT, READINGS, True),
        ("Timestamp", SENT, READINGS, False),
        ("Timestamp", times(range(0, 3600 * N, 3600)), CHOICES, False),
        ("Timestamp", times(range(7, 10 * N, 10)), CHOICES, False),
        ("departure", times(53 * n * n for n in SHUFFLED), CHOICES, False),
        ("Timestamp", SENT, {"label": LABELS}, False),
    ],
)
def test_a_forms_time_of_submission_is_left_out_and_other_times_stay(name, cells, others, is_left_out):
    column = table_of({name: cells, **others}).columns[0]
    assert (column.kind, column.left_out) == ("date", LeftOutReason.SUBMISSION_TIME if is_left_out else None)


def test_a_time_of_submission_that_is_put_back_is_a_date():
    table = table_of({"Timestamp": SENT, **CHOICES})
    assert "a form was filled in" in worded(prepared(table).warnings)[0]
    assert prepared(table, include=("Timestamp",)).dataset.schema.features[0].kind == "date"


def test_the_decoy_sample_is_xor_beside_a_column_that_mostly_agrees():
    frame = read(SAMPLES["xor_decoy"].read()).frame()
    is_on = frame["light"] == "on"
    assert is_on.equals(frame["upstairs_switch"] != frame["downstairs_switch"])
    assert ((frame["outside"] == "dark") == is_on).mean() == 0.74
