"""Files that declare their columns, archives, and the kinds of file that are refused by name."""

import bz2
import datetime
import decimal
import gzip
import io
import lzma
import pickle
import sqlite3
import tarfile
import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyreadstat
import pytest
from pyarrow import parquet

from explorer.data import limits
from explorer.data.column_profile import first_lines
from explorer.data.left_out_reasons import LeftOutReason
from explorer.data.match_new_file import match
from explorer.data.table import read_table
from explorer.errors import InputError
from explorer.pipeline.source_file import Source
from tests.data.helpers import prepared, read, saved, worded, workbook

CSV = b"depth,soil\n1.5,clay\n2.5,sand\n"
ARFF = """% Seed trays
@RELATION 'seed trays'

@ATTRIBUTE\t'sowing depth'\tREAL
@attribute tray integer [1, 9]
@attribute dose{3,1,2}
@attribute soil { NA, 'wet, it\\'s clay',
                  Sand, sand }  % two kinds of sand
@attribute sown date "MM/dd/yyyy"
@attribute sprouted {yes, no}
@data
1.125, 7, 1, sand, 03/04/2024, no
% a tray was dropped here
?\t2\t3\t"wet, it's clay"\t?\tyes,
2.375,4,2,NA,'05/06/2024',no  % late
4.125,4,2,Sand,05/06/2024,?
"""
TAB = "sprouted\tdose\tsoil\tdepth\tgardener\nyes no\td\t\tc\ts\nclass\t\t\t\tmeta\n" + (
    "no\t1\tclay\t1.5\tAda\nyes\t2\tsand\t?\tAda\n"
)


def rows(table):
    return table.frame().astype(object).where(table.frame().notna(), None).to_numpy().tolist()


def kinds(table):
    return [column.kind for column in table.columns]


def labels(table, name):
    return table.column(name).values.labels.to_pylist()


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def as_parquet(columns):
    out = io.BytesIO()
    parquet.write_table(pa.table(columns), out, row_group_size=2 if len(pa.table(columns)) < 10 else None)
    return out.getvalue()


@pytest.fixture(params=[pyreadstat.write_sav, pyreadstat.write_dta], ids=["SPSS", "Stata"])
def labelled(request, tmp_path):
    def write(columns, **value_labels):
        request.param(pd.DataFrame(columns), tmp_path / "table", variable_value_labels=value_labels)
        return (tmp_path / "table").read_bytes()

    return write


def test_an_arff_file_is_read_as_weka_reads_it():
    table = read(ARFF, decimal=",")
    assert table.names == ["sowing depth", "tray", "dose", "soil", "sown", "sprouted"]
    assert rows(table) == [
        [1.125, 7, "1", "sand", pd.Timestamp("2024-03-04"), "no"],
        [None, 2, "3", "wet, it's clay", None, "yes"],
        [2.375, 4, "2", "NA", pd.Timestamp("2024-05-06"), "no"],
        [4.125, 4, "2", "Sand", pd.Timestamp("2024-05-06"), None],
    ]
    assert (table.warnings, str(table.reading_summary)) == ((), "ARFF file")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_arff_file_needs_no_relation_and_no_one_encoding(encoding):
    table = read("@attribute goût {très,5%}\r\n@data\r\n5%\r\ntrès\r\n".encode(encoding))
    assert labels(table, "goût") == ["très", "5%"]


def test_the_declared_order_of_categories_reaches_the_tree():
    schema = prepared(ARFF).dataset.schema
    assert schema.classes == ("yes", "no")
    assert schema.features[schema.names.index("dose")].categories == ("3", "1", "2")
    assert read_table(ARFF.encode())["dose"].cat.categories.tolist() == ["3", "1", "2"]


def test_sparse_rows_leave_out_zeros_and_first_values():
    table = read("@relation r\n@attribute x real\n@attribute y {a,b}\n@data\n{0 2.5}\n{1 b},{3}\n{}\n{0 ?}\n1,b,{2}")
    assert table.names == ["x", "row weight", "y"]
    assert rows(table) == [[2.5, 1, "a"], [0, 3, "b"], [0, 1, "a"], [None, 1, "a"], [1, 2, "b"]]


def test_a_value_that_is_not_declared_is_warned_of():
    table = read("@relation r\n@attribute y {a,b}\n@data\nc\nb\n")
    assert labels(table, "y") == ["b", "c"]
    assert "'c' is not among the declared values" in worded(table.warnings)[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("@attribute x real\n@data\n1,2", "Line 4 of this ARFF file does not have one value"),
        ("@attribute x real\n@data\n{1 2}", "Line 4 of this ARFF file does not have one value"),
        ("@attribute leaf size real\n@data\n1", "Line 2 of this ARFF file declares no attribute"),
        ("@attribute y {a,b\n@attribute z {a}\n@data\na,a", "Line 2 of this ARFF file opens a list"),
        ("@attribute bag relational\n", "'bag' holds a table in each row"),
        ("@attribute x real\n@attribute x real\n@data\n1,2", "Two columns are called 'x'"),
        ("@attribute x real\n@data\n", "no rows"),
    ],
)
def test_a_faulty_arff_file_is_refused_with_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read("@relation r\n" + text)


def test_last_rows_can_be_skipped_in_a_file_that_declares_its_columns():
    assert read(ARFF, skip_last=1).n_rows == 3
    with pytest.raises(InputError, match="from 0 to 3"):
        read(ARFF, skip_last=4)


@pytest.mark.parametrize("separator", ["\t", ","])
def test_oranges_kinds_and_roles_are_kept(separator):
    table = read(TAB.replace("\t", separator))
    assert rows(table) == [["no", "1", "clay", 1.5, "Ada"], ["yes", "2", "sand", None, "Ada"]]
    assert table.column("gardener").left_out is LeftOutReason.SET_ASIDE
    assert (table.declared_target, labels(table, "sprouted"), table.warnings) == ("sprouted", ["yes", "no"], ())


def test_oranges_prefixes_are_taken_off_the_names():
    table = read("cD#grade\tdepth\tmS#gardener\n1\t1.5\tAda\n2\t2.5\tAda\n")
    assert (table.names, table.declared_target) == (["grade", "depth", "gardener"], "grade")
    assert kinds(table) == ["categorical", "numeric", "categorical"]


@pytest.mark.parametrize("text", ["q1\tq2\nc\td\nc\tc\nd\tc\nc\td\n", "C#skills,x\n1,2\n3,4\n5,6\n7,8\n"])
def test_a_plain_table_is_not_taken_for_oranges(text):
    table = read(text, header_row=1)
    assert (table.n_rows, table.names[0]) == (4, text.split()[0].split(",")[0])


def test_a_parquet_files_types_are_kept():
    raw = as_parquet(
        {
            "depth": pa.array([0.1, 1.125, float("nan")], pa.float32()),
            "price": [decimal.Decimal("1.250"), None, decimal.Decimal("2.500")],
            "code": ["1", "2", None],
            "size": pd.Categorical(["large", None, "small"], ["small", "medium", "large"], ordered=True),
            "ok": [True, False, None],
            "at": pd.to_datetime(["2024-01-31 12:00:00.5+01:00", None, "2024-02-01 01:00:00.0+01:00"]),
            "day": ["2024-01-31", "2024-02-01", None],
            "wait": [datetime.timedelta(minutes=90), None, datetime.timedelta(hours=30)],
            "tags": [["a"], [], None],
            "image": [b"\xff", b"", None],
            "__index_level_0__": [7, 3, 5],
        }
    )
    table, at = read(raw), pd.Timestamp
    assert rows(table) == [
        [0.1, 1.25, "1", "large", "true", at("2024-01-31 11:00"), at("2024-01-31"), 1.5],
        [1.125, None, "2", None, "false", None, at("2024-02-01"), None],
        [None, 2.5, None, "small", None, at("2024-02-01"), None, 30],
    ]
    assert labels(table, "size") == ["small", "large"]
    assert worded(table.notes) == ("Columns of lists, records or bytes are not read: 'tags' and 'image'.",)


def test_a_data_frames_index_comes_first_and_its_coded_categories_are_kept():
    frame = pd.DataFrame({"leaf.size": [1.5, 2.5], "grade": pd.Categorical([10, 2])}, pd.Index(["a", "b"], name="tray"))
    table = read(frame.to_parquet())
    assert (rows(table), labels(table, "grade")) == ([["a", 1.5, "10"], ["b", 2.5, "2"]], ["2", "10"])


def test_value_labels_are_the_categories_in_the_order_of_their_codes(labelled):
    day = datetime.date(2024, 1, 31)
    columns = {"depth": [1.125, np.nan, 2.375], "size": [10, 2, 10], "day": [day] * 3, "code": ["1", "2", ""]}
    table = read(labelled(columns, size={10: "große", 2: "None", 5: "middle"}))
    assert rows(table) == [
        [1.125, "große", pd.Timestamp(day), "1"],
        [None, "None", pd.Timestamp(day), "2"],
        [2.375, "große", pd.Timestamp(day), None],
    ]
    assert (labels(table, "size"), table.warnings) == (["None", "große"], ())


def test_a_few_labels_leave_numbers_as_they_are_unless_told_otherwise(labelled):
    raw = labelled({"age": [30, 99, 41], "size": [1, 2, 1]}, age={99: "refused"}, size={1: "small", 2: "large"})
    assert rows(read(raw)) == [[30, "small"], [99, "large"], [41, "small"]]
    assert "99 stands for 'refused'" in worded(read(raw).warnings)[0]
    assert rows(read(raw, kinds=(("age", "categorical"), ("size", "numeric"))))[1] == ["refused", 2]


def test_another_file_is_scored_by_labels_or_numbers_as_in_training(labelled):
    names = {"age": {99: "refused"}, "size": {1: "small", 2: "large"}}
    found = prepared(labelled({"age": [30, 99, 41], "size": [2, 1, 2], "y": ["a", "b", "a"]}, **names))
    new = read(labelled({"age": [99, 99], "size": [2, 7]}, **names))
    X = match(new, found.dataset.schema, found.formats).X
    assert (X[:, 0].tolist(), X[0, 1]) == ([99, 99], 1)


def test_spsss_missing_values_and_nominal_columns_are_kept(tmp_path):
    frame, path = pd.DataFrame({"age": [30, 99, 41], "ward": [3, 1, 3]}), tmp_path / "table.zsav"
    pyreadstat.write_sav(frame, path, compress=True, missing_ranges={"age": [99]}, variable_measure={"ward": "nominal"})
    assert rows(read(path.read_bytes())) == [[30, "3"], [None, "1"], [41, "3"]]


@pytest.mark.parametrize("version", [114, 117, 118, 119])
def test_stata_files_from_another_writer_are_read(version):
    out = io.BytesIO()
    frame = pd.DataFrame({"x": np.float32([0.1, 2]), "size": pd.Categorical(["big", "small"], ["small", "big"])})
    frame.to_stata(out, version=version, write_index=False)
    table = read(out.getvalue())
    assert (rows(table), labels(table, "size")) == ([[0.1, "big"], [2, "small"]], ["small", "big"])


def test_a_file_that_is_cut_short_is_refused(labelled):
    for raw in (labelled({"x": np.arange(500) / 7}), as_parquet({"x": range(500)}), gzip.compress(CSV * 99)):
        with pytest.raises(InputError, match="damaged"):
            read(raw[: len(raw) // 2])


def test_damaged_text_in_a_parquet_file_is_refused():
    raw = pd.DataFrame({"soil": ["clay", "loam", "sand"]}).to_parquet(compression=None)
    with pytest.raises(InputError, match="damaged"):
        read(raw.replace(b"loam", b"lo\xffm"))


def test_a_file_that_crashes_its_library_is_refused(tmp_path):
    pyreadstat.write_sav(pd.DataFrame({"x": [1]}), tmp_path / "table", variable_value_labels={"x": {1: "one"}})
    raw = bytearray((tmp_path / "table").read_bytes())
    raw[180] = 127  # whether the first variable has a label
    with pytest.raises(InputError, match="damaged"):
        read(bytes(raw))


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, lambda raw: zipped({"a/b.txt": raw})])
@pytest.mark.parametrize(
    "raw", [CSV, ARFF.encode(), saved(workbook(s=[["a", "b"], [1, 2]]))], ids=["csv", "arff", "xlsx"]
)
def test_a_packed_table_is_read_like_the_table(pack, raw):
    packed, plain = Source("packed", pack(raw)), Source("plain", raw)
    assert read(packed.raw).frame().equals(read(raw).frame())
    assert (packed.layout_options, packed.sheets) == (plain.layout_options, plain.sheets)
    assert first_lines(packed.raw, None) == first_lines(raw, None)


def test_descriptions_in_an_archive_are_passed_over():
    table = read(zipped({"Index": "x", "trays.names": "x", "trays.data": CSV, "__MACOSX/._trays.data": "x"}))
    assert worded(table.warnings) == ("Of the files in the archive, only 'trays.data' is read.",)


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (zipped({"train.csv": CSV, "test.csv": CSV}), "several files: 'train.csv' and 'test.csv'"),
        (zipped({}), "holds no table"),
        (gzip.compress(zipped({"a.csv": CSV})), "holds another archive"),
        (gzip.compress(b""), "empty"),
    ],
    ids=["two", "none", "nested", "empty"],
)
def test_an_archive_without_just_one_table_is_refused(raw, message):
    with pytest.raises(InputError, match=message):
        read(raw)


def test_the_size_limit_holds_when_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 50_000)
    for raw in (gzip.compress(CSV * 9_000), zipped({"a.csv": CSV * 9_000}), as_parquet({"a": ["x" * 999] * 99})):
        with pytest.raises(InputError, match="Unpacked, the file is larger"):
            read(raw)


def database():
    connection = sqlite3.connect(":memory:")
    connection.execute("create table t (x)")
    raw = connection.serialize()
    connection.close()
    return raw


REFUSED = {
    "PDF": b"%PDF-1.7\n1 0 obj\n",
    "SQLite": database(),
    "tar": gzip.compress(tarfile.TarInfo("a.csv").tobuf()),
    "Python pickle": pickle.dumps({"x": [1, 2, 3]}),
    r"\(R\)": gzip.compress(b"RDX3\nX\n\0\0\0\3"),
    "JSON": b'[\n  {"depth": 1.5, "soil": "clay"}\n]',
    "XML": b'<?xml version="1.0"?>\n<rows/>',
    "web page": b"\n<!DOCTYPE html>\n<html>",
    "Word": zipped({"[Content_Types].xml": "", "word/document.xml": ""}),
    "xlsb": zipped({"[Content_Types].xml": "", "xl/workbook.bin": ""}),
    "Numbers": zipped({"Index/Document.iwa": ""}),
    "Git LFS": b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n",
}


@pytest.mark.parametrize("name", REFUSED)
def test_other_kinds_of_file_are_refused_by_name(name):
    with pytest.raises(InputError, match=name):
        read(REFUSED[name])
    assert Source("file", REFUSED[name]).layout_options == ()


@pytest.mark.parametrize("name", ["PAR1", "ORC", "BZh", "[id]", "<NA>x", "{a}", "$FL2", "RIFF", "<head>"])
def test_a_first_name_like_a_signature_is_only_a_name(name):
    assert read(f"{name},y\n1,a\n2,b\n").names == [name, "y"]


@pytest.mark.parametrize("period", ["tw", "tm", "tq", "th"])
def test_statas_periods_are_their_first_days(period):
    out, days = io.BytesIO(), pd.to_datetime(["1959-01-01", None, "2023-07-02" if period == "tw" else "2023-07-01"])
    pd.DataFrame({"when": days, "y": [1, 2, 3]}).to_stata(out, convert_dates={"when": period}, write_index=False)
    assert rows(read(out.getvalue())) == [[days[0], 1], [None, 2], [days[2], 3]]
    counts = read(out.getvalue(), kinds=(("when", "numeric"),))
    assert rows(counts)[0][0] == -{"tw": 52, "tm": 12, "tq": 4, "th": 2}[period]
