"""The same table, saved in other ways, is the same dataset; damaged bytes are read or refused."""

import csv
import datetime
import io
import random
import re

import numpy as np
import pytest

from explorer.data.samples import SAMPLES
from explorer.errors import InputError
from tests.data.helpers import prepared, read, saved, workbook, written


def is_number(cell):
    return re.fullmatch(r"-?\d+(\.\d+)?", cell) is not None


def each_cell(rows, change):
    """The rows with every cell changed, but for the header and the target."""
    return [rows[0], *([*map(change, row[:-1]), row[-1]] for row in rows[1:])]


def with_index(rows):
    return [[number - 1 if number else "", *row] for number, row in enumerate(rows)]


WAYS = {
    "byte-order mark": lambda rows: written(rows).encode("utf-8-sig"),
    "UTF-16 and tabs": lambda rows: written(rows, "\t", "\r\n").encode("utf-16"),
    "GBK": lambda rows: written(rows).encode("gbk"),
    "bars and CR": lambda rows: written(rows, "|", "\r"),
    "all quoted": lambda rows: written(rows, quoting=csv.QUOTE_ALL),
    "sep= line": lambda rows: "sep=;\r\n" + written(rows, ";", "\r\n"),
    "title": lambda rows: "Results, as of May\n\n" + written(rows),
    "empty rows and columns": lambda rows: written([[], *(["", *row, ""] for row in rows), [""] * 4]),
    "no header": lambda rows: written(rows[1:]),
    "pandas index": lambda rows: written(with_index(rows)),
    "padding": lambda rows: written([[f" {cell} " for cell in row] for row in rows]),
    "decimal commas": lambda rows: written(each_cell(rows, lambda c: c.replace(".", ",") if is_number(c) else c), ";"),
    "dollars": lambda rows: written(
        each_cell(rows, lambda c: f"${float(c):,}" if is_number(c) and float(c) > 17 else c)
    ),
    "question marks": lambda rows: written(each_cell(rows, lambda cell: cell or "?")),
    "workbook": lambda rows: saved(workbook(data=[[float(c) if is_number(c) else c for c in row] for row in rows])),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("key", SAMPLES)
def test_a_sample_saved_in_another_way_is_the_same_dataset(key, way):
    rows = list(csv.reader(io.StringIO(SAMPLES[key].read().decode())))[:151]
    clean, again = prepared(written(rows)).dataset, prepared(WAYS[way](rows)).dataset
    np.testing.assert_array_equal(again.X, clean.X)
    np.testing.assert_array_equal(again.y, clean.y)
    assert [column.categories for column in again.schema.features] == [c.categories for c in clean.schema.features]
    assert again.schema == clean.schema or way == "no header"


WORDS = ["red", "dark blue", "a,b", "x;y", "p|q", 'say "hi"', "two\nlines", "<b>x</b>", "=1+1", "it's", "é", "西瓜"]


def random_column(rng, n_rows, decimal_comma):
    """Cells, and the values that they stand for."""
    kind = rng.choice(["whole", "decimal", "date", "word"])
    if kind == "word":
        values = rng.choices(rng.sample(WORDS, 3), k=n_rows)
        return values, values
    if kind == "date":
        values = [datetime.datetime(2001, 1, 13) + datetime.timedelta(rng.randrange(9_000) * n) for n in range(2)]
        values = [values[0], *rng.choices(values, k=n_rows - 1)]
        spelling = rng.choice(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y"])
        return [value.strftime(spelling) for value in values], values
    if kind == "whole":
        values = [rng.randrange(-50, 900) for _ in range(n_rows)]
        return list(map(str, values)), values
    values = [rng.randrange(-500_000, 500_000) / 100 for _ in range(n_rows)]
    spelling = rng.choice(["{:.2f}", "{:,.2f}", "{:,.2f} €", "{:.2f}%"])
    marks = str.maketrans(".,", ",.") if decimal_comma else {}
    return [spelling.format(value).translate(marks) for value in values], values


def random_file(rng):
    n_rows, separator, decimal_comma = rng.randint(8, 40), rng.choice(",;\t|"), rng.random() < 0.4
    columns = [random_column(rng, n_rows, decimal_comma) for _ in range(rng.randint(2, 6))]
    rows, values = ([list(row) for row in zip(*part, strict=True)] for part in zip(*columns, strict=True))
    for row in rng.sample(range(1, n_rows), 2):
        position = rng.randrange(len(columns))
        rows[row][position], values[row][position] = rng.choice(["", "?", "N/A"]), None
    names = [f"field {position}" for position in range(len(columns))]
    title = [["Quarterly report"], []] * (rng.random() < 0.3)
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    text = written([*title, names, *rows], separator, rng.choice(["\n", "\r\n"]), quoting)
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])), separator, names, values


@pytest.mark.slow
def test_a_random_table_in_a_random_dialect_is_read_back():
    n_wrong_guesses = 0
    for seed in range(120):
        raw, separator, names, values = random_file(random.Random(seed))
        table = read(raw)
        if table.options.separator != separator:  # a comma in every amount can mislead the guess, but not silently
            assert "choose the separator" in str(table.warnings[0]), seed
            table, n_wrong_guesses = read(raw, separator=separator), n_wrong_guesses + 1
        frame = table.frame()
        assert list(frame.columns) == names, seed
        assert frame.astype(object).where(frame.notna(), None).to_numpy().tolist() == values, seed
    assert n_wrong_guesses <= 2


def damaged(rng):
    raw = bytearray(random_file(rng)[0] if rng.random() < 0.9 else saved(workbook(data=[["a", "b"], [1, "x"]])))
    for _ in range(rng.randint(1, 8)):
        at = rng.randrange(len(raw) + 1)
        junk = rng.choice([b"", b'"', b"\n", b"\r", b",,", b";", b"\t", b"-", b"e9", b"0", rng.randbytes(2)])
        raw[at : at + rng.choice([0, 0, 1, 2, 30, len(raw)])] = junk
    return bytes(raw)


@pytest.mark.slow
def test_damaged_bytes_give_a_table_or_a_clear_refusal():
    n_read = n_refused = 0
    for seed in range(200):
        try:
            table = read(damaged(random.Random(seed)))
            assert table.frame().shape == table.cells().shape == (table.n_rows, len(table.names))
            n_read += len(prepared(table).dataset) > 0
        except InputError as refusal:
            assert re.search(r"\. \w.+[.?]$", str(refusal)), "a cause, then a way out"
            n_refused += 1
    assert min(n_read, n_refused) > 15
