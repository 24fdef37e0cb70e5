"""Running an exported expression on a DataFrame, whose dtypes become the columns' types."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import cache

import duckdb
import pyarrow as pa

POSTGRESQL_TYPES = {
    "float": "real",
    "double": "double precision",
    "int64": "bigint",
    "bool": "boolean",
    "date32": "date",
    "timestamp": "timestamp",
    "time64": "time",
    "duration": "interval",
}


@dataclass(frozen=True)
class Database:
    dialect: str
    run: Callable  # from an expression and a DataFrame to each row's answer

    @property
    def dialects(self):
        return ["standard", self.dialect]


def quote(name):
    return '"' + name.replace('"', '""') + '"'


def run_sqlite(expression, frame):
    with closing(sqlite3.connect(":memory:")) as database:
        frame.to_sql("data", database, index=False)
        return [answer for (answer,) in database.execute(f"SELECT {expression} FROM data ORDER BY rowid")]


def run_duckdb(expression, frame):
    duck().register("data", pa.Table.from_pandas(frame, preserve_index=False))
    return [answer for (answer,) in duck().execute(f"SELECT {expression} FROM data").fetchall()]


def run_postgresql(database, expression, frame):
    table = pa.Table.from_pandas(frame, preserve_index=False)
    columns = ", ".join(f"{quote(field.name)} {_postgresql_type(field.type)}" for field in table.schema)
    with database.transaction(force_rollback=True), database.cursor() as cursor:
        cursor.execute(f"CREATE TABLE data ({columns})")
        with cursor.copy("COPY data FROM STDIN") as copy:
            for row in table.to_pylist():
                copy.write_row(list(row.values()))
        return [answer for (answer,) in cursor.execute(f"SELECT {expression} FROM data ORDER BY ctid")]


def _postgresql_type(kind):
    return "timestamptz" if getattr(kind, "tz", None) else POSTGRESQL_TYPES.get(str(kind).split("[")[0], "text")


@cache
def duck():
    return duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False})
