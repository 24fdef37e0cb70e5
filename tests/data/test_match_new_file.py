"""A new file is read as the training file was."""

import json

import numpy as np
import pytest

from explorer.data.column_format import ColumnFormat
from explorer.data.match_new_file import match, match_labelled
from explorer.errors import InputError
from explorer.tree.dataset import UNSEEN
from tests.data.helpers import prepared, read, saved, worded, workbook

TRAINING = prepared(
    "country;code;weight;day;member;label\n"
    "ZA;01;2,5;13/01/1970;yes;a\n"
    "NA;1;1,234;02/01/1970;no;b\n"
    "BW;02;4;03/02/1970;yes;a\n"
)
SCHEMA, FORMATS = TRAINING.dataset.schema, TRAINING.formats
HEADER = "country,code,weight,day,member\n"
DAY = 86_400


def matched(text, **arguments):
    return match(read(text), SCHEMA, FORMATS, **arguments)


def test_one_row_means_what_it_meant_in_training():
    found = matched(HEADER + 'NA,1,"1,234",02/01/1970,YES\n')
    assert (found.X.tolist(), found.warnings) == ([[1, 1, 1.234, DAY, 0]], ())


def test_a_file_that_shows_other_conventions_is_read_by_them():
    found = matched(HEADER + 'ZA,01,"1,234",02/01/1970,no\nZA,01,2.5,01/13/1970,no\nZA,01,2,1970-01-02,no\n')
    assert found.X[:, 2:4].tolist() == [[1234, 31 * DAY], [2.5, 12 * DAY], [2, DAY]]


def test_one_column_in_another_convention_settles_the_others():
    training = prepared("a,b,y\n1.5,2.5,x\n2,3,z\n")
    found = match(read("a;b\n1,5;1,234\n"), training.dataset.schema, training.formats)
    assert found.X.tolist() == [[1.5, 1.234]]


def test_columns_are_found_in_any_order_case_and_padding():
    assert matched("extra, Member ,DAY,weight,code,country\n9,no,02/01/1970,3,02,BW\n").X.tolist() == [
        [2, 2, 3, DAY, 1]
    ]


def test_new_categories_and_unreadable_numbers_are_counted():
    found = matched(HEADER + "FR,01,heavy,,no\nFR,01,2,,no\n?,01,2,,no\n")
    np.testing.assert_array_equal(found.X[:, [0, 2]], [[UNSEEN, np.nan], [UNSEEN, 2], [np.nan, 2]])
    assert worded(found.warnings) == (
        "In 'country', 2 rows have a value not seen in training: 'FR'.",
        "In 'weight', 1 cell ('heavy') is not a number and counts as missing.",
    )


def test_a_column_in_an_unknown_spelling_is_refused_by_name():
    with pytest.raises(InputError, match="In 'day', no cell can be read as a date: the first is '45322'"):
        matched(HEADER + "ZA,01,2,45322,no\n")


def test_a_workbooks_numbers_are_not_read_by_the_training_files_decimal_comma():
    assert matched(saved(workbook(new=[["weight", "x"], [1.234, 0]])), needed=()).X[0, 2] == 1.234


def test_an_absent_column_is_named_unless_it_is_not_needed():
    with pytest.raises(InputError, match="lacks the columns 'code', 'day' and 'member'"):
        matched("country,weight\nZA,1\n")
    found = matched("country,weight\nZA,1\n", needed={"weight"})
    np.testing.assert_array_equal(found.X, [[0, np.nan, 1, np.nan, np.nan]])


@pytest.mark.parametrize(("target", "row"), [("column 3", "7,8"), ("column 1", "7,8"), ("column 1", "0,7,8")])
def test_files_without_a_header_match_by_position_with_or_without_the_target(target, row):
    training = prepared("1,5,0\n0,2,1\n1,6,1\n", target=target)
    assert match(read(row), training.dataset.schema, training.formats).X.tolist() == [[7, 8]]


def test_a_test_set_drops_rows_without_a_target_and_marks_new_classes():
    text = HEADER.replace("\n", ",label\n") + "ZA,01,1,,no,b\nZA,01,1,,no,\nZA,01,1,,no,c\n"
    dataset, rows, warnings = match_labelled(read(text), SCHEMA, FORMATS)
    assert (dataset.y.tolist(), rows.tolist(), len(warnings)) == ([1, UNSEEN], [0, 2], 2)
    with pytest.raises(InputError, match="lacks the column 'label'"):
        match_labelled(read(HEADER + "ZA,01,1,,no\n"), SCHEMA, FORMATS)


def test_formats_survive_json_and_hold_only_what_is_unusual():
    formats = (*FORMATS, ColumnFormat("x", missing=("-999",), unit="kg"))
    assert tuple(ColumnFormat.from_json(json.loads(json.dumps(form.to_json()))) for form in formats) == formats
    assert FORMATS[2].to_json() == {"name": "weight", "kind": "numeric", "decimal": ","}


@pytest.mark.parametrize("change", [{"name": 3}, {"kind": "text"}, {"decimal": ";"}, {"missing": "?"}, {"clock": 1}])
def test_a_damaged_format_is_refused(change):
    with pytest.raises(InputError, match="damaged"):
        ColumnFormat.from_json({"name": "x", "kind": "numeric", **change})
