"""What the Data tab shows of a column, and the changes that it makes."""

import pytest

from explorer.data.column_profile import first_lines, profile
from explorer.data.editing import Edits, edited_file, with_use, within
from explorer.data.options import ReadOptions, Selection
from explorer.data.table import parse_table
from explorer.errors import InputError
from tests.data.helpers import column_of, read


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["b", "a", "a", "a", "?", ""], ((3, 1), "a 75%, b 25%", "2 missing values ('?' and empty)")),
        (["1", "3", "3", ""], ((1, 0, 2), "1 to 3", "1 missing value")),
        (["2024-01-31"], ((1,), "2024-01-31", "no missing values")),
        (["-1e308", "1e308", "inf"], ((1, *[0] * 12, 1), "-1e+308 to inf", "no missing values")),
        ([f"c{n}" for n in range(200)], ((1,) * 14, "c0, c1, c2, …", "no missing values")),
        (["", ""], ((), "", "2 missing values")),
    ],
)
def test_a_profile_gives_the_shape_the_values_and_the_missing_values(cells, expected):
    found = profile(column_of(cells))
    assert (found.bars, str(found.values), str(found.missing)) == expected


def test_the_first_lines_are_shown_only_of_text():
    assert first_lines("é,b\r\n\r\n1".encode("utf-16"), None) == ["é,b", "", "1"]
    assert first_lines(bytes(range(256)), None) == first_lines(b"", None) == []


def test_edits_give_a_file_that_is_read_as_before():
    table = read("Title\nsize;kind\n1,5;a\n2,5;b\n3,5;a\n".encode("utf-16"))
    edits = Edits(changed={0: {1: "x;y"}, 2: {0: None}}, added=[{0: "9,25", 1: "b"}], deleted=[1])
    frame = parse_table(*edited_file(table, edits, ReadOptions())).frame().fillna(0)
    assert frame.to_dict("list") == {"size": [1.5, 0, 9.25], "kind": ["x;y", "a", "b"]}


def test_the_last_row_cannot_be_deleted():
    with pytest.raises(InputError, match="at least one row"):
        edited_file(read("a,b\n1,2\n"), Edits(deleted=[0]), ReadOptions())


def test_a_selection_records_only_departures_from_the_default():
    counter, size, _ = read("id,size,kind\n1,5,a\n2,5,b\n3,7,a\n4,7,b\n").columns
    changed = with_use(with_use(Selection(), counter, True), size, False)
    assert changed == Selection(ignore=("size",), include=("id",))
    assert with_use(with_use(changed, counter, False), size, True) == Selection()


def test_a_selection_forgets_columns_that_are_gone():
    assert within(Selection("y", "regression", ignore=("a", "b")), ["a", "z"]) == Selection(ignore=("a",))
