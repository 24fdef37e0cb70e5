"""Small fitted trees, and ways to run what is exported from them."""

import csv
import io
import sqlite3
from functools import cache

import duckdb
import pyarrow as pa

from explorer.data.samples import SAMPLES
from explorer.pipeline.file_to_tree import follow_recipe
from explorer.pipeline.keywords import recipe_from_keywords
from explorer.pipeline.source_file import Source
from explorer.render.exports.formats import EXPORTS

DEEP = 2500
ARROW_TYPES = {"numeric": pa.float64(), "categorical": pa.string(), "date": pa.timestamp("s")}


def as_csv(names, rows):
    text = io.StringIO(newline="")
    csv.writer(text).writerows([names, *rows])
    return text.getvalue().encode()


def fitted(table, **keywords):
    raw = table.encode() if isinstance(table, str) else table
    return follow_recipe(Source("table.csv", raw), recipe_from_keywords({"header_row": 1, **keywords}))


def sample(key, **keywords):
    keywords = {"target": SAMPLES[key].target, **keywords}
    return follow_recipe(Source(f"{key}.csv", SAMPLES[key].read()), recipe_from_keywords(keywords))


@cache
def deep():
    """Classes that alternate along a line can only be peeled off one row at a time."""
    return fitted(as_csv(["x", "y"], [(i / 2, "ab"[i % 2]) for i in range(DEEP + 1)]))


def export(result, name):
    return EXPORTS[name].write(result.model, result.train_test)


def run_python(source):
    module = {"__name__": "exported"}
    exec(compile(source.encode(), "exported.py", "exec"), module)
    return module


def run_sqlite(expression, kinds, rows):
    """`kinds` maps each column's name to its kind, and each row maps it to a float, a str, a date or None."""
    database = sqlite3.connect(":memory:")
    names = ", ".join('"' + name.replace('"', '""') + '"' for name in kinds)
    database.execute(f"CREATE TABLE data ({names})")
    cells = [
        [str(row[name]) if kind == "date" and row[name] else row[name] for name, kind in kinds.items()] for row in rows
    ]
    database.executemany(f"INSERT INTO data VALUES ({', '.join('?' * len(kinds))})", cells)
    answers = [answer for (answer,) in database.execute(f"SELECT {expression} FROM data ORDER BY rowid")]
    database.close()
    return answers


def run_duckdb(expression, kinds, rows):
    columns = {name: pa.array([row[name] for row in rows]) for name in kinds}
    # Dates without a time stay DATE values; a column of missing values alone must be told its type.
    typed = {name: c.cast(ARROW_TYPES[kinds[name]]) if c.null_count == len(c) else c for name, c in columns.items()}
    _duckdb().register("data", pa.table(typed))
    return [answer for (answer,) in _duckdb().execute(f"SELECT {expression} FROM data").fetchall()]


@cache
def _duckdb():
    return duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False})
