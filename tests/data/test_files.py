"""Encodings, workbooks, limits, and the public `read_table`."""

import datetime
import io
import zipfile

import pytest

from explorer.data import limits
from explorer.data.samples import SAMPLES
from explorer.data.table import parse_table, read_table
from explorer.errors import InputError
from tests.data.helpers import prepared, read, saved, worded, workbook, written


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("utf-8", ["région", "天气", "погода"]),
        ("utf-16", ["région", "天气", "погода"]),
        ("cp1252", ["crème brûlée", "prix en €", "Côte d’Azur"]),
        ("gbk", ["天气情况", "出行方式", "是否迟到"]),
        ("big5", ["天氣狀況", "交通方式", "是否遲到"]),
        ("cp932", ["天気の様子", "通勤の方法", "遅刻しました"]),
        ("cp949", ["날씨 상태", "출근 방법", "지각 여부"]),
        ("cp1251", ["погода сегодня", "способ поездки", "опоздание"]),
    ],
)
def test_the_encoding_is_recognised(encoding, words):
    rows = [words, *[[words[1], 1, words[0]], [words[2], 2, words[1]]] * 5]
    assert read(written(rows).encode(encoding)).names == words


def test_any_other_encoding_can_be_chosen():
    table = read("miasto,wynik\nŁódź,1\n".encode("cp1250"), encoding="windows-1250")
    assert table.cells().iat[0, 0] == "Łódź"
    assert str(table.reading_summary) == "cp1250, commas, header on line 1"


def test_the_summary_gives_the_guesses():
    assert str(read(SAMPLES["penguins"].read()).reading_summary) == "UTF-8, commas, header on line 1"
    assert (
        str(read("Title\na;b\n1,5;x\n2,5;y\n").reading_summary) == "UTF-8, semicolons, decimal comma, header on line 2"
    )


@pytest.mark.parametrize(
    ("raw", "options", "message"),
    [
        (b"", {}, "empty"),
        (b"\xef\xbb\xbf", {}, "empty"),
        (b" \n,,\n", {}, "empty"),
        (b"height,weight\n", {}, "only a header"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), {}, r"a picture \(PNG\)"),
        (bytes(range(256)) * 4, {}, "not a text file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100), {}, "damaged workbook"),
        (b"PK\x03\x04 and nothing more", {}, "damaged workbook"),
        (b"a,b\n1,2\n\xe9,3\n", {"encoding": "utf-8"}, "Line 3 is not utf-8"),
        (b"a,b\n1,2\n", {"encoding": "klingon"}, "no encoding called 'klingon'"),
        (b"a,b\n1,2\n", {"encoding": "hex"}, "no encoding called 'hex'"),
        (b"a,b\n1,2\n", {"separator": "::"}, "cannot be the separator"),
        (b"a,b\n1,2\n", {"decimal": ";"}, "cannot be the decimal mark"),
        (b"age,b\n1,2\n", {"kinds": (("Age", "date"),)}, "Did you mean 'age'"),
        (b"age,b\n1,2\n", {"kinds": (("age", "text"),)}, "not a kind"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(raw, options, message):
    with pytest.raises(InputError, match=message):
        read(raw, **options)


def test_a_workbooks_cells_are_read_as_they_are_shown():
    book = workbook(data=[["zip", "share", "day", "ok"], [2134, 0.125, datetime.date(2024, 1, 31), True]])
    book["data"]["A2"].number_format, book["data"]["B2"].number_format = "00000", "0.0%"
    assert read(saved(book)).cells().to_numpy().tolist() == [["02134", "12.5%", "2024-01-31", "TRUE"]]


def test_the_first_sheet_with_a_table_is_read_unless_another_is_chosen():
    raw = saved(workbook(cover=[["Report"]], spring=[["a", "b"], [1, 2]], autumn=[["c", "d"], [3, 4]]))
    assert worded(read(raw).warnings) == ("The workbook has 3 sheets. Only 'spring' is read.",)
    assert read(raw, sheet="autumn").names == ["c", "d"]
    with pytest.raises(InputError, match="no sheet 'winter'"):
        read(raw, sheet="winter")


def test_a_cell_in_a_far_corner_of_a_sheet_is_refused():
    book = workbook(data=[["a", "b"], [1, 2]])
    book["data"].cell(100_000, 4_000, "stray")
    with pytest.raises(InputError, match="far outside the table"):
        read(saved(book))


def test_a_file_or_an_unpacked_workbook_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 50_000)
    raw = io.BytesIO(saved(workbook(data=[["a", "b"], [1, 2]])))
    with zipfile.ZipFile(raw, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", " " * 50_000)
    with pytest.raises(InputError, match="Unpacked, the file is larger than the limit of 200 MB"):
        read(raw.getvalue())
    with pytest.raises(InputError, match="The file is larger than the limit of 200 MB"):
        read_table(io.BytesIO(b"1,2\n" * 20_000))


@pytest.mark.parametrize("n_rows", [1_001, 1_500, 5_000])
def test_rows_past_the_limit_are_refused(monkeypatch, n_rows):
    monkeypatch.setattr(limits, "MAX_ROWS", 1_000)
    assert read("a,b\n" + "1,2\n" * 1_000).n_rows == 1_000
    with pytest.raises(InputError, match="more rows than the limit of 1,000"):
        read("a,b\n" + "1,2\n" * n_rows)


def test_columns_past_the_limit_are_refused():
    with pytest.raises(InputError, match="more columns than the limit of 5,000"):
        read(written([[f"x{j}" for j in range(5_001)], [1] * 5_001]))


@pytest.mark.parametrize("filler", ["\n", "\r\n", "1\n"])
def test_a_wide_header_over_a_mass_of_short_lines_is_refused(filler):
    with pytest.raises(InputError, match="far shorter than the widest"):
        read(written([[f"x{j}" for j in range(2_000)], [1] * 2_000]) + filler * 30_000)


def test_classes_past_the_limit_are_refused():
    with pytest.raises(InputError, match="1,001 different values, and the limit is 1,000 classes"):
        prepared(written([["x", "y"], *([1, f"c{n}"] for n in range(1_001))]))


@pytest.mark.parametrize("key", SAMPLES)
def test_the_guesses_given_back_as_options_read_the_same_table(key):
    table = parse_table(SAMPLES[key].read())
    again = parse_table(SAMPLES[key].read(), table.options)
    assert again.options == table.options
    assert again.frame().equals(table.frame())


def test_read_table_takes_a_path_bytes_or_an_open_file():
    path = SAMPLES["penguins"].path
    frame = read_table(path)
    assert (frame.shape, int(frame.isna().sum().sum())) == ((344, 7), 19)
    assert frame.equals(read_table(path.read_bytes()))
    assert frame.equals(read_table(io.BytesIO(path.read_bytes())))
    with pytest.raises(InputError, match=r"Cannot open nowhere\.csv"):
        read_table("nowhere.csv")


@pytest.mark.filterwarnings("ignore:.*is read as")
@pytest.mark.parametrize("labels", [["01", "10", "02"], ["1", "0", "1"], ["7.1", "7.10", "7"]])
def test_read_table_keeps_class_labels_as_typed(labels):
    frame = read_table(written([["x", "y"], *zip([0.5, 1, 2], labels, strict=True)]).encode())
    assert [str(label) for label in frame["y"]] == labels


def test_read_table_types_its_columns_and_passes_on_warnings():
    with pytest.warns(UserWarning, match="month first"):
        frame = read_table(b"when,size,code\n03/04/2024,1.5,1\n,,2\n", kinds={"code": "categorical"})
    assert [str(dtype) for dtype in frame.dtypes] == ["datetime64[s]", "float64", "str"]
    assert frame.isna().to_numpy().tolist() == [[False] * 3, [True, True, False]]
