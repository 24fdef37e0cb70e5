"""Where the table lies in a file."""

import csv

import pytest

from explorer.data.formats.delimited_text import read_delimited
from explorer.data.left_out_reasons import LeftOutReason
from explorer.data.locate_table import find_table
from explorer.data.options import ReadOptions
from explorer.errors import InputError
from explorer.text.messages import is_note
from tests.data.helpers import read, worded, written

HEADER = "soil,water,depth,grew\n"
BODY = "clay,120,2.5,yes\nloam,300,1.5,no\nclay,80,4,no\nloam,120,3,yes\nclay,300,2,yes\nloam,95,1,no\n"
CLEAN = read(HEADER + BODY)


@pytest.mark.parametrize(
    "text",
    [
        "Seed trial\n\n" + HEADER + BODY,
        "Seed trial, spring\n" + HEADER + BODY,
        "Seed trial,,,\n,,,\n" + HEADER + BODY,
        "Exported by,Ana\nDate,2024-03-01\nRows,6\n\n" + HEADER + BODY,
        "Trial 4, north field, spring, 2024\n\n" + HEADER + BODY,
        "Input,,,Result\n" + HEADER + BODY,
        "# made by hand\n# units: ml, cm\n" + HEADER + BODY,
        "sep=,\n" + HEADER + BODY,
        "\n" * 300 + HEADER + BODY,
        "```csv\n" + HEADER + BODY + "```\n",
        HEADER + ",ml,cm,\n" + BODY,
        HEADER + "-,ml,-,\n" + BODY,
        HEADER + BODY + "Total,1015,14,\n",
        HEADER + BODY + "Total,1015,14,\nAverage,169.2,2.3,\n",
        HEADER + BODY + "\nSource: the garden, 2024\n* estimated\n",
        HEADER + BODY + "(6 rows)\n",
        HEADER + BODY + "Total for May,1015,,\n",
        HEADER + BODY + ",,,\nkind,count,,\nclay,3,,\nloam,3,,\n",
        HEADER + BODY.replace("\nloam,120", "\n" + HEADER.upper() + "loam,120"),
        HEADER + BODY + ",,,\n  \n\n",
        HEADER + BODY.replace("\nloam,120", "\n\n,,,\n" + HEADER + "loam,120"),
        HEADER + BODY.replace("\n", ",\n"),
        (HEADER + BODY).replace("\n", ",,\n"),
        HEADER + BODY.replace("no\n", "no,,,\n"),
        "".join(f",{line.replace(',', ',,', 1)}\n" for line in (HEADER + BODY).splitlines()),
        (HEADER + BODY).replace("\n", "\r\r\n"),
        (HEADER + BODY).rstrip(),
        "".join('"' + line.replace(",", '",  "') + '"\n' for line in (HEADER + BODY).splitlines()),
        "".join(f"| {line.replace(',', ' | ')} |\n" for line in (HEADER + "---,---,---,---\n" + BODY).splitlines()),
    ],
)
def test_what_surrounds_a_table_is_not_part_of_it(text):
    assert read(text).frame().equals(CLEAN.frame())


def test_skipped_lines_are_named():
    above, below = worded(read("Seed trial\n" + HEADER + BODY + "Total,1015,14,\n").warnings)
    assert above == "Line 1 ('Seed trial') is skipped above the table."
    assert below == "Line 9 ('Total') is skipped: it sums up the rows above it."


@pytest.mark.parametrize(
    "last_rows", ["average,100,2,yes\n", "clay,,,\n", "\nsand,70,9,no\n", ",,7,\n", "\nsand,broken,9,no\n"]
)
def test_an_unusual_last_row_is_still_data(last_rows):
    assert read(HEADER + BODY + last_rows).n_rows == 7


@pytest.mark.parametrize(
    ("text", "has_header"),
    [
        (BODY, False),
        ("sand,,,no\n" + BODY, False),
        ("1,,,,,y\n1,2,3,4,x,n\n1,2,3,4,x,y\n2,2,3,4,x,n\n", False),
        ("sunny,hot,no\nsunny,mild,no\nrainy,hot,yes\nrainy,mild,yes\n", False),
        ("sky,air,play\nsunny,mild,no\nrainy,hot,yes\nrainy,mild,yes\n", True),
        ("Ann,red,no\nBob,red,no\nCy,blue,yes\nDi,blue,yes\n", False),
        ("name,city\nAnn,Bern\nBob,Oslo\n", True),
        ("D1,fog,no\nD2,sun,no\nD3,rain,yes\nD4,sun,yes\nD5,sun,yes\n", False),
        ("q1,q2,q3\na,b,a\nb,b,a\na,a,b\n", True),
        ("country,2019,2020,2021\nChad,1.5,2.5,3\nPeru,4,5,6.5\n", True),
        ("2019,2020,trend\n15,25,up\n40,5,down\n", True),
        ("2019,2020,up\n2011,2013,up\n1999,2005,down\n", False),
        ("0,1,2,3\n5.1,3.5,1.4,0\n4.9,3,1.4,1\n", True),
        ("10,25,50,kind\n0.5,1.5,2.5,a\n0.7,1.1,2.2,b\n0.4,1.2,2.9,a\n", True),
        ("1,2,3,a\n2,2,1,b\n1,3,3,a\n", False),
        ("region,2024-01-01,2024-02-01\nnorth,5,6\nsouth,7,8\n", True),
        ("$5,12 kg,08:30,a\n$7,9 kg,09:00,b\n$6,8 kg,10:15,b\n", False),
        ("5.1,1.6,wren\n", False),
        ("milk,,eggs\n,bread,eggs\nmilk,bread,\n,bread,\n", False),
        ("milk,bread,eggs\n,bread,eggs\nmilk,bread,\n,,eggs\nmilk,,\n", True),
    ],
)
def test_the_first_row_is_a_header_unless_it_is_like_the_rest(text, has_header):
    table = read(text)
    assert (table.options.header_row, table.n_rows) == (int(has_header), text.count("\n") - has_header)


def test_a_full_last_row_whose_name_starts_with_total_is_data():
    assert read("film,year,stars\nAlien,1979,5\nBig,1988,3\nUp,2009,4\nTotal Recall,1990,4\n").n_rows == 4


def test_a_sparse_last_row_of_a_wide_table_is_data():
    header = ",".join(["name", *(f"x{j}" for j in range(100)), "label"])
    assert read(f"{header}\n" + f"Al{',1' * 100},a\n" * 3 + f"Bo{',' * 100},a\n").n_rows == 4


def test_the_last_value_of_a_lone_column_is_not_a_footnote():
    assert read("colour\nred\nred\nred\ndark blue\n").n_rows == 4


def test_the_header_line_can_be_chosen():
    assert read(HEADER + BODY, header_row=0).n_rows == 7
    assert read('"A title\nof two lines"\n' + BODY, header_row=3).names == ["clay", "120", "2.5", "yes"]
    with pytest.raises(InputError, match="Line 99 holds no column names"):
        read(HEADER + BODY, header_row=99)


def test_a_header_lost_to_a_wrong_separator_is_warned_of():
    assert "choose the separator" in str(read("size|kind\n1,5|a\n2,5|a\n1,5|a\n", separator=",").warnings[0])


def test_blank_and_repeated_names_are_renamed():
    assert read("a,a,,a (2),column 3\n1,2,3,4,5\n").names == ["a", "a (3)", "column 3 (2)", "a (2)", "column 3"]


def test_a_header_one_short_over_numbered_rows_is_from_r():
    table = read('"size","kind"\n"1",5.5,"a"\n"2",4.5,"b"\n"3",7,"a"\n"4",6,"b"\n')
    assert (table.names[1:], table.columns[0].left_out) == (["size", "kind"], LeftOutReason.ROW_COUNTER)


@pytest.mark.parametrize("names", ["3 7 8 12", "Fiat Volvo Merc Lotus", "1947 1948 1949 1950", "1 1.1 2 2.1"])
@pytest.mark.parametrize("separator", [" ", "\t", ",", ";"])
def test_rs_row_names_may_be_anything_and_are_left_out(names, separator):
    rows = zip(names.split(), [5.5, 4.5, 7.5, 6.5], "abab", strict=True)
    table = read(written([["size", "kind"], *rows], separator, quoting=csv.QUOTE_NONNUMERIC))
    assert table.frame().iloc[:, 1:].to_dict("list") == {"size": [5.5, 4.5, 7.5, 6.5], "kind": list("abab")}
    assert table.columns[0].left_out
    assert "as R writes it" in str(table.warnings[0])


@pytest.mark.parametrize("rows", ["a,1,5\nb,2,5\na,3,5\n", "Roe, Ann,5\nDoe, Bo,6\nPoe, Cy,7\n"])
def test_a_first_column_that_repeats_or_is_half_a_name_is_not_row_names(rows):
    with pytest.raises(InputError, match="Line 2 has 3 cells"):
        read("name,size\n" + rows, separator=",")


HABITS = "smoker,married,high\nnon-smoker,married,low\nsmoker,single,high\nnon-smoker,single,low\n" * 3


def test_names_that_are_also_values_are_still_the_header_with_a_warning():
    table = read("smoker,married,risk\n" + HABITS)
    assert (table.names, table.n_rows) == (["smoker", "married", "risk"], 12)
    assert "If it is data, say that there is no header." in str(table.warnings[0])


def test_one_name_over_numbers_outweighs_any_names_that_are_also_values():
    table = read("smoker,married,high,age\n" + "".join(f"{row},{30 + n}\n" for n, row in enumerate(HABITS.split())))
    assert (table.names, table.warnings) == (["smoker", "married", "high", "age"], ())


def test_a_file_is_said_to_have_no_header_unless_the_user_said_so():
    (sure,), (close,) = read(BODY).warnings, read(HABITS).warnings
    assert str(sure).startswith("The file is taken to have no header, as line 1 ('clay,120,2.5,yes') is like")
    assert (is_note(sure), is_note(close)) == (True, False)
    assert read(BODY, header_row=0).warnings == ()


def test_names_are_also_kept_as_typed():
    grid, _, _ = read_delimited(b'petal ,"two\nlines",plain,plain \n1,2,3,4\n', ReadOptions())
    assert find_table(grid, None).headings == {"petal": "petal ", "two lines": "two\nlines"}


def test_a_short_row_is_filled_with_missing_values_and_named_by_its_line():
    table = read(HEADER + '"wet\nsand",1,2,no\nclay,5\n' + BODY)
    assert table.cells([1]).to_numpy().tolist() == [["clay", "5", "", ""]]
    assert worded(table.warnings) == ("Line 4 has too few cells. The rest count as missing.",)


@pytest.mark.parametrize("end", ["\n", ",\n"])
def test_a_long_row_is_refused_by_its_line_and_is_not_taken_for_the_header(end):
    with pytest.raises(InputError, match="Line 8 has 5 cells, but the table has 4 columns"):
        read((HEADER + BODY + "sand,with grit,120,2,yes\n" + BODY).replace("\n", end))
