"""Exported code gives the app's answers on a file as other programs load it, or else it fails or says so."""

import io
import random
import sqlite3
from datetime import datetime, time, timedelta
from functools import cache

import numpy as np
import openpyxl
import pandas as pd
import pytest

from explorer.data.samples import SAMPLES
from explorer.pipeline.persistence.saved_tree import load, save
from explorer.pipeline.scoring import score
from explorer.render.exports.python import tree_python
from explorer.render.exports.sql import tree_sql
from tests.render.databases import duck, run_sqlite
from tests.render.trees import as_csv, export, fitted, run_python

START = datetime(2024, 3, 30, 18)
HOURS = [START + timedelta(hours=i) for i in range(12)]
TIMES = [time(7 + i // 3, i % 3 * 20) for i in range(12)]
# A column's cells, and the options that it is read with.
COLUMNS = {
    "numbers of several lengths": (["2", "9.5", "10", "100", "-3", "1e3"], {}),
    "numbers with gaps": (["2", "9.5", "10", "", "?", "N/A", "NaN"], {}),
    "a numeric marker": (["2", "9.5", "10", "-999", "-99.9"], {"missing": ["-999", "-99.9"]}),
    "a marker with a decimal comma": (["2", "9", "10", "-99", "-99,9"], {"missing": ["-99,9"]}),
    "booleans": (["true", "false"], {}),
    "booleans with gaps": (["TRUE", "FALSE", ""], {}),
    "yes and no with gaps": (["yes", "no", ""], {}),
    "codes": (["1", "2", "3", "10"], {"categorical": ["x"]}),
    "codes with gaps": (["1", "2", "3", "", "-9"], {"categorical": ["x"], "missing": ["-9"]}),
    "codes with zeros": (["007", "010", "02134", "10001"], {}),
    "decimal codes": (["1.0", "1.50", "2.0"], {"categorical": ["x"]}),
    "words with gaps": (["red", "Red ", "blue", "?", ""], {}),
    "days": ([f"2024-03-{day:02}" for day in (1, 2, 9, 10, 31)] + [""], {}),
    "days as categories": (["2024-03-01", "2024-03-02", "2024-03-09"], {"categorical": ["x"]}),
    "moments with a T": ([moment.isoformat() for moment in HOURS], {}),
    "moments to the minute": ([moment.isoformat(" ", "minutes") for moment in HOURS] + ["?"], {}),
    "moments with fractions": ([f"{moment.isoformat()}.750" for moment in HOURS], {}),
    "times": ([f"{moment.hour}:{moment.minute:02}" for moment in TIMES] + [""], {}),
    "times to the second": ([f"08:30:{second:02}" for second in range(0, 60, 7)], {}),
}
criteria = pytest.mark.parametrize("criterion", ["cart", "c4.5"])


def table_of(cells, name="x"):
    """Each distinct cell has a class of its own, so any cell that is misread gets a wrong answer."""
    rows = [(f"id{n}", cell, f"class {n % len(cells)}") for n, cell in enumerate(cells * 3)]
    return [["id", name, "y"], *rows]


@cache
def of_case(case, criterion="cart"):
    cells, options = COLUMNS[case]
    return grown(table_of(cells), criterion=criterion, **options)


def grown(rows, **options):
    raw = as_csv(rows[0], rows[1:])
    return raw, fitted(raw, ignore=["id"], **options)


@cache
def answers(result, raw):
    return score(result.model, raw).frame["prediction"].tolist()


def sql_answers(result, raw):
    """A tree that divides a row with a missing value has no answer for it in SQL."""
    is_divided = np.isnan(result.train_test.train.data.X).any(axis=1) & ("gives NULL there" in notes(sql(result)))
    return [None if divided else answer for divided, answer in zip(is_divided, answers(result, raw), strict=True)]


def sql(result, dialect="standard"):
    return tree_sql(result.model, result.train_test, dialect)


def notes(code):
    return " ".join(line.lstrip("#- ") for line in code.splitlines() if line.startswith(("#", "--")))


def by_python(code, frame):
    predict = run_python(code)["predict"]
    found = [predict(row) for row in frame.to_dict("records")]
    assert [predict(row) for _, row in frame.iterrows()] == found
    return found


def by_pandas(raw, **options):
    return pd.read_csv(io.BytesIO(raw), **options)


def as_text(raw):
    """As `.import` in SQLite's shell loads a file."""
    return by_pandas(raw, dtype="str", keep_default_na=False)


@criteria
@pytest.mark.parametrize("case", COLUMNS)
def test_python_agrees_however_the_file_is_loaded(case, criterion):
    raw, result = of_case(case, criterion)
    assert result.model.tree.n_leaves > 1
    for frame in (by_pandas(raw), by_pandas(raw, dtype_backend="numpy_nullable"), as_text(raw)):
        assert by_python(export(result, "python"), frame) == answers(result, raw)


@criteria
@pytest.mark.parametrize("case", COLUMNS)
def test_sql_agrees_on_what_pandas_loads(case, criterion, database):
    raw, result = of_case(case, criterion)
    for dialect in database.dialects:
        assert database.run(sql(result, dialect), by_pandas(raw)) == sql_answers(result, raw)


@criteria
@pytest.mark.parametrize("case", COLUMNS)
def test_sql_agrees_on_what_the_databases_own_readers_load(case, criterion, tmp_path):
    raw, result = of_case(case, criterion)
    for dialect in ("standard", "sqlite"):
        assert run_sqlite(sql(result, dialect), as_text(raw)) == sql_answers(result, raw)
    (path := tmp_path / "t.csv").write_bytes(raw)
    for dialect in ("standard", "duckdb"):
        found = duck().execute(f"SELECT {sql(result, dialect)} FROM read_csv(?)", [str(path)]).fetchall()
        assert [answer for (answer,) in found] == sql_answers(result, raw)


def test_an_empty_text_among_numbers_is_missing_in_sqlite_and_gets_no_answer_in_standard_sql():
    raw, result = grown(table_of(["-5", "0", "10", ""]))
    assert run_sqlite(sql(result, "sqlite"), as_text(raw)) == answers(result, raw)
    assert run_sqlite(sql(result), as_text(raw))[:4] == [*answers(result, raw)[:3], None]


def test_value_labels_are_asked_for():
    pd.DataFrame({"x": pd.Categorical(["low", "high"] * 4), "y": [*"ab"] * 4}).to_stata(
        file := io.BytesIO(), write_index=False
    )
    assert "Load 'x' with value labels" in notes(sql(fitted(file.getvalue(), header_row=None)))


@pytest.mark.parametrize("heading", ["x ", " x", "x\u00a0"])
def test_a_name_keeps_the_padding_that_it_has_in_the_file(heading, database):
    raw, result = grown(table_of(["1", "5", "9"], heading))
    padded, trimmed = by_pandas(raw), by_pandas(raw).rename(columns=str.strip)
    saved = load(save(result.model).encode())
    for code in (sql(result), tree_sql(saved)):
        assert database.run(code, padded) == answers(result, raw)
        assert "Names keep the spaces" in notes(code)
    own = trimmed if database.dialect == "duckdb" else padded  # as its own reader loads the file
    assert database.run(sql(result, database.dialect), own) == answers(result, raw)
    for frame in (padded, trimmed):
        assert by_python(tree_python(saved), frame) == answers(result, raw)


@pytest.mark.parametrize(
    "case", ["numbers of several lengths", "numbers with gaps", "words with gaps", "days", "times"]
)
def test_sqlite_never_takes_an_absent_column_for_text(case):
    raw, result = of_case(case)
    renamed = by_pandas(raw).rename(columns={"x": "z"})
    assert set(run_sqlite(sql(result), renamed)) == {None}
    with pytest.raises(sqlite3.OperationalError, match="no such column: x"):
        run_sqlite(sql(result, "sqlite"), renamed)


@pytest.mark.parametrize(
    ("cells", "advice"),
    [
        (["$1,200", "$30", "$5"], "has '$1,200', this code needs 1200."),
        (["3,5", "3,25", "10,5"], "has '3,5', this code needs 3.5."),
        (["30%", "5%", "100%"], "has '30%', this code needs 30."),
        (["31/01/2024", "01/02/2024", "15/01/2025"], "has '31/01/2024', this code needs 2024-01-31."),
        (["8:30 PM", "8:30 AM", "1:00 PM"], "has '8:30 PM', this code needs 20.5."),
    ],
)
def test_cells_that_only_the_reader_understands_are_named_and_get_no_answer(cells, advice):
    raw, result = grown(table_of(cells))
    assert advice in notes(sql(result))
    assert advice in notes(export(result, "python"))
    assert set(run_sqlite(sql(result), by_pandas(raw))) == {None}
    with pytest.raises(sqlite3.OperationalError, match="Unreadable x: "):
        run_sqlite(sql(result, "sqlite"), by_pandas(raw))
    with pytest.raises(ValueError):
        by_python(export(result, "python"), by_pandas(raw))


@pytest.mark.parametrize(
    ("cells", "options", "dialect", "advice"),
    [
        (["1.200", "850", "2.500"], {"decimal": ","}, "standard", "has '1.200', this code needs 1200."),
        (["01", "1", "2"], {"categorical": ["x"]}, "standard", "Load 'x' as text."),
        (["None", "Some", "Many"], {}, "standard", "keep_default_na=False"),
        (["Aa", "aa", "AA"], {}, "mysql", "Give 'x' a collation"),
        (["51.5000001", "51.5000002", "51.5000003"], {}, "postgresql", "Store 'x' in double precision"),
    ],
)
def test_what_loading_would_lose_is_stated_at_the_top(cells, options, dialect, advice):
    assert advice in notes(sql(grown(table_of(cells), **options)[1], dialect))
    assert advice not in notes(sql(grown(table_of(["1.7", "2.5", "3"]))[1], dialect))


def test_times_with_a_zone_count_in_utc(database):
    zones = random.Random(0).choices(["+02:00", "-05:00", "Z"], k=len(HOURS))
    raw, result = grown(table_of([moment.isoformat() + zone for moment, zone in zip(HOURS, zones, strict=True)]))
    assert by_python(export(result, "python"), by_pandas(raw)) == answers(result, raw)
    assert database.run(sql(result, database.dialect), by_pandas(raw)) == answers(result, raw)
    assert "Store 'x' in UTC" in notes(sql(result))


@criteria
@pytest.mark.parametrize(
    ("cells", "shown_as"),
    [
        ([0.05, 0.07, 0.1 + 0.2, 1 / 3, 0.57, 1, 1.1, None], "0%"),
        (TIMES, "hh:mm"),
        (HOURS, "yyyy-mm-dd hh:mm"),
        ([True, False], "General"),
        ([7, 10, 2134], "00000"),
    ],
    ids=["percentages", "times", "moments", "booleans", "codes"],
)
def test_a_workbook_agrees_as_pandas_loads_it(cells, shown_as, criterion, database):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in table_of(cells):
        book.active.append(row)
    for cell in book.active["B"]:
        cell.number_format = shown_as
    book.save(file)
    raw, frame = file.getvalue(), pd.read_excel(file)
    result = fitted(raw, ignore=["id"], criterion=criterion)
    saved = load(save(result.model).encode())
    assert result.model.tree.n_leaves > 1
    assert "merged cells" in notes(sql(result))
    for code in (export(result, "python"), tree_python(saved)):
        assert by_python(code, frame) == answers(result, raw)
        assert ("30% is 0.3" in notes(code)) == (shown_as == "0%")
    for dialect in database.dialects:
        for code in (sql(result, dialect), tree_sql(saved, None, dialect)):
            assert database.run(code, frame) == sql_answers(result, raw)


@criteria
def test_times_may_still_be_given_as_hours(criterion, database):
    raw, result = grown(table_of([f"{moment:%H:%M}" for moment in TIMES]), criterion=criterion)
    frame = pd.DataFrame({"x": result.train_test.train.data.X[:, 0]})
    assert by_python(export(result, "python"), frame) == answers(result, raw)
    for dialect in database.dialects:
        assert database.run(sql(result, dialect), frame) == answers(result, raw)


@criteria
@pytest.mark.parametrize("database", ["duckdb", "postgresql"], indirect=True)
def test_a_32_bit_column_meets_the_threshold_that_it_equals(criterion, database):
    tenths = as_csv(["x", "y"], [(i / 10, "abc"[i % 3]) for i in range(-30, 90)] * 2 + [(-99.9, "a")])
    for raw, options in ((SAMPLES["iris"].read(), {}), (tenths, {"missing": ["-99.9"]})):
        result, frame = fitted(raw, criterion=criterion, **options), by_pandas(raw)
        frame = frame.astype(dict.fromkeys(frame.columns[:-1], "float32"))
        for dialect in database.dialects:
            assert database.run(sql(result, dialect), frame) == sql_answers(result, raw)
        predict = run_python(export(result, "python"))["predict"]
        rows = (dict(zip(frame.columns, row, strict=False)) for row in frame.iloc[:, :-1].to_numpy())
        assert [*map(predict, rows)] == answers(result, raw)
