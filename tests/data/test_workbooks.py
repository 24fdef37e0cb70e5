"""Workbooks of every kind: stored numbers, percentages, merged cells, and stopping the work."""

import datetime
import io
import re
import zipfile
from pathlib import Path

import pytest

from explorer import fit_file
from explorer.data.editing import Edits, edited_file
from explorer.data.formats.file_formats import recognise
from explorer.data.formats.sheet import cell_text
from explorer.data.match_new_file import match
from explorer.data.options import ReadOptions
from explorer.data.table import parse_table
from explorer.errors import InputError
from explorer.interruption import checked_by
from explorer.pipeline.own_table import own_rows
from explorer.pipeline.persistence.saved_tree import load
from explorer.pipeline.scoring import score
from explorer.render.exports.stored_columns import stored_columns
from tests.data.helpers import prepared, read, saved, worded, workbook

FIXTURES = Path(__file__).parents[1] / "fixtures"
LIBREOFFICE = FIXTURES / "libreoffice"


def with_column(cells, formats=()):
    book = workbook(data=[["value", "label"], *([cell, "ab"[row % 2]] for row, cell in enumerate(cells))])
    for row, shown_as in enumerate(formats, start=2):
        book["data"].cell(row, 1).number_format = shown_as
    return saved(book)


def values(raw, **options):
    return read(raw, **options).columns[0].values.tolist()


def scored(training, raw):
    found = prepared(training)
    matched = match(read(raw), found.dataset.schema, found.formats)
    return matched.X[:, 0].tolist(), worded(matched.warnings)


def ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml", f'<office:x {spaces}><table:table table:name="s">{rows}</table:table></office:x>'
        )
    return out.getvalue()


def ods_row(*cells, n_rows=1, n_columns=1):
    cell = f'<table:table-cell table:number-columns-repeated="{n_columns}"><text:p>{{}}</text:p></table:table-cell>'
    return (
        f'<table:table-row table:number-rows-repeated="{n_rows}">{"".join(map(cell.format, cells))}</table:table-row>'
    )


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("extension", ["xlsx", "xls", "ods"])
@pytest.mark.parametrize("locale", ["german", "french"])
def test_libreoffices_workbooks_give_the_clean_files_tree(locale, extension):
    path, clean = LIBREOFFICE / f"{locale}.{extension}", LIBREOFFICE / "clean.csv"
    table = read(path.read_bytes())
    assert table.frame().equals(read(clean.read_bytes()).frame())
    assert table.sheets == ("2024", "old")
    assert fit_file(path).export("text") == fit_file(clean).export("text")


@pytest.mark.parametrize("extension", ["xlsx", "xls", "ods"])
def test_a_hidden_sheet_is_known_as_hidden(extension):
    file_format, raw, _ = recognise((LIBREOFFICE / f"german.{extension}").read_bytes())
    assert [sheet.is_visible for sheet in file_format.sheets(raw)] == [True, False]


@pytest.mark.parametrize("name", ["locked.ods", "locked.xls"])
def test_a_workbook_with_a_password_is_refused(name):
    with pytest.raises(InputError, match="has a password"):
        read((LIBREOFFICE / name).read_bytes())


def test_a_strict_workbook_is_read():
    book = workbook(data=[["day", "share", "label"], [datetime.date(2024, 1, 31), 0.25, "a"]])
    book["data"]["B2"].number_format, book.iso_dates = "0%", True
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(book))) as usual, zipfile.ZipFile(out, "w") as strict:
        for name in usual.namelist():
            xml = re.sub(
                rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/",
                rb"purl.oclc.org/ooxml/\1/",
                usual.read(name),
            )
            strict.writestr(name, xml)
    assert read(out.getvalue()).cells().to_numpy().tolist() == [["2024-01-31", "25%", "a"]]


def test_a_stored_number_is_never_guessed_again():
    raw = with_column([1.125, 12.875, "2,5", "3,5"])
    assert values(raw) == [1.125, 12.875, 2.5, 3.5]
    assert values(with_column([1.125, 12.875]), decimal=",") == [1.125, 12.875]
    assert scored("value;label\n1.234,5;a\n2,5;b\n", raw)[0] == [1.125, 12.875, 2.5, 3.5]


def test_stored_numbers_outlast_an_edit():
    table = read(saved(workbook(data=[["a", "b"], [1.125, "2,5"], [2.375, "3,5"], [4.125, "1,5"]])))
    edited = parse_table(*edited_file(table, Edits(deleted=[2]), ReadOptions()))
    assert edited.frame().to_numpy().tolist() == [[1.125, 2.5], [2.375, 3.5]]


@pytest.mark.parametrize(
    ("formats", "expected", "warning"),
    [
        (["0%", "0%", "General"], [10, 7, 10], "every number is read as a percentage: '0.1' is 10%"),
        (["General", "General", "0%"], [0.1, 0.07, 0.1], "percentages are read as plain numbers: '10%' is 0.1"),
    ],
)
def test_a_column_is_a_percentage_as_a_whole_or_not_at_all(formats, expected, warning):
    raw = with_column([0.1, 0.07, 0.1], formats)
    assert values(raw) == expected
    assert warning in worded(read(raw).warnings)[0]


def test_a_percent_sign_that_is_only_written_does_not_scale():
    assert values(with_column([10, 30], ["0\\%", '0"%"'])) == [10, 30]


@pytest.mark.parametrize("shown_as", ["0.0%_)", "0%_);[Red]\\(0%\\)", '0.0%;-0.0%;"-"', "%0", '[Blue]0%" p.a."'])
def test_a_percent_sign_scales_wherever_it_stands_in_the_format(shown_as):
    raw = with_column([0.1, 0.305], [shown_as] * 2)
    assert (values(raw), read(raw).cells()["value"].tolist()) == ([10, 30.5], ["10%", "30.5%"])
    assert scored(raw, raw) == scored("value,label\n10%,a\n30%,b\n", raw) == ([10, 30.5], ())
    assert scored(with_column([0.1, 0.3]), raw)[0] == [0.1, 0.305]


def test_a_marker_among_percentages_stays_a_marker():
    assert read(with_column([0.1, 0.3, -999], ["0%", "0%"]), missing=("-999",)).columns[0].n_missing == 1


def test_another_workbook_is_scored_on_the_training_files_scale():
    plain, percent = with_column([0.1, 0.3]), with_column([0.1, 0.3], ["0%", "0%"])
    assert scored(percent, plain)[0] == [10, 30]
    assert scored(plain, percent)[0] == [0.1, 0.3]
    assert scored(percent, percent) == scored(percent, "value\n10%\n30%\n") == ([10, 30], ())
    assert "held percentages in training" in scored(percent, "value,x\n0.1,a\n0.3,b\n")[1][0]


@pytest.mark.parametrize(
    "name", ["percent.xlsx", "padded_percent.xlsx", "some_percent.xlsx", "line_breaks.xlsx", "months_and_bounds.csv"]
)
def test_trees_saved_by_the_release_score_their_files_as_they_did(name):
    path = FIXTURES / "release_reading" / name
    frame = score(load(path.with_suffix(".tree.json").read_bytes()), path.read_bytes()).frame
    expected = read(path.with_suffix(".expected.csv").read_bytes()).frame()
    assert frame["prediction"].tolist() == expected["prediction"].tolist()
    assert frame["probability: yes"].tolist() == pytest.approx(expected["probability: yes"].tolist())


def test_merged_cells_fill_their_span_but_a_title_does_not():
    book = workbook(data=[["Trays"], ["bench", "am", "pm"], ["north", 1, 2], [None, 3], ["south", 4, 5], [None, 6, 7]])
    for span in ("A1:C1", "A3:A4", "B4:C4", "A5:A6"):
        book["data"].merge_cells(span)
    table = read(saved(book))
    assert table.names == ["bench", "am", "pm"]
    assert table.frame().to_numpy().tolist() == [["north", 1, 2], ["north", 3, 3], ["south", 4, 5], ["south", 6, 7]]


def test_merges_that_only_make_room_add_no_rows_or_columns():
    book = workbook(data=[["name", None, "size"], ["a", None, 1], [], ["b", None, 2], []])
    for span in ("A1:B1", "A2:B3", "C2:C3", "A4:B5", "C4:C5"):
        book["data"].merge_cells(span)
    assert read(saved(book)).frame().to_numpy().tolist() == [["a", 1], ["b", 2]]


def test_a_windows_line_break_in_a_cell_is_one_value():
    column = read(with_column(["high_x000D_\nstreet", "high\nstreet", "mall", "mall"]), header_row=1).columns[0]
    assert column.values.labels.to_pylist() == ["high\nstreet", "mall"]


def test_repeats_in_an_ods_file_are_spelled_out_but_not_its_empty_end():
    rows = ods_row("a", "b") + ods_row('x<text:s text:c="2"/>y', n_rows=2, n_columns=2)
    table = read(ods(rows + ods_row("", n_rows=1_048_000, n_columns=16_384)), header_row=1)
    assert table.cells().to_numpy().tolist() == [["x  y", "x  y"]] * 2


@pytest.mark.parametrize(("n_rows", "n_columns"), [(1, 10**9), (10**9, 100)])
def test_repeats_in_an_ods_file_are_held_to_the_limits(n_rows, n_columns):
    with pytest.raises(InputError, match="limit"):
        read(ods(ods_row("x", n_rows=n_rows, n_columns=n_columns)))


@pytest.mark.parametrize("extension", ["xlsx", "xls", "ods"])
def test_reading_a_workbook_can_be_stopped_at_any_row(extension):
    class Stopped(BaseException):
        pass

    raw, calls = (LIBREOFFICE / f"german.{extension}").read_bytes(), []
    with checked_by(lambda: calls.append(None)):
        n_rows = read(raw).n_rows
    assert len(calls) > 2 * n_rows

    def stop_halfway():
        if next(countdown) == 0:
            raise Stopped

    countdown = iter(range(len(calls) // 2, -1, -1))
    with checked_by(stop_halfway), pytest.raises(Stopped):
        read(raw)


def test_a_negative_duration_keeps_its_size():
    assert cell_text(datetime.timedelta(minutes=-5)) == "-0:05:00"


@pytest.mark.parametrize(("name", "is_scaled"), [("percent", True), ("padded_percent", False)])
def test_exports_of_the_releases_trees_know_their_scale(name, is_scaled):
    path = FIXTURES / "release_reading" / f"{name}.xlsx"
    model = load(path.with_suffix(".tree.json").read_bytes())
    stored = stored_columns(model, own_rows(model, read(path.read_bytes()), model.recipe))["rate"]
    assert (stored.is_percentage, stored.unusual, stored.values[0]) == (is_scaled, None, 5 if is_scaled else 0.05)
