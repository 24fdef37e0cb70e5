"""The databases that SQL is written for. sqlglot spells their names, text and casts; the rest is common to all."""

from dataclasses import dataclass

from explorer.text.messages import Message, Text


@dataclass(frozen=True)
class Dialect:
    title: Text
    sqlglot: str  # its name there
    text_type: str = "TEXT"
    date_type: str = "TIMESTAMP"  # it must keep fractions of a second, not round them
    names_like: str | None = None  # the dialect of sqlglot whose quotes are put around names, if not its own
    is_sqlite: bool = False
    is_portable: bool = False  # it is for several databases, so it has no function of any one
    has_float32: bool = True
    trims_names: bool = False  # its own CSV reader drops a header's padding
    ignores_case: bool = False  # in comparing text, by default
    has_national_text: bool = False  # text outside the code page needs N'…'

    @property
    def is_untyped(self) -> bool:
        """Whether it may run in SQLite, where any column can hold text and dates are text."""
        return self.is_sqlite or self.is_portable

    def name(self, name: str) -> str:
        from sqlglot import exp

        return exp.to_identifier(name, quoted=True).sql(self.names_like or self.sqlglot)

    def text(self, text: str) -> str:
        from sqlglot import exp

        is_national = self.has_national_text and not text.isascii()
        return (exp.National(this=text) if is_national else exp.Literal.string(text)).sql(self.sqlglot)

    def cast(self, sql: str, to: str) -> str:
        from sqlglot import exp

        return exp.cast(exp.Var(this=sql), to).sql(self.sqlglot)

    def as_text(self, sql: str) -> str:
        return self.cast(sql, self.text_type)


STANDARD = "standard"
DIALECTS = {
    STANDARD: Dialect(Message("Standard SQL"), "postgres", "CHAR(255)", is_portable=True),
    # SQLite takes an unknown "name" for text, but refuses an unknown `name`.
    "sqlite": Dialect("SQLite", "sqlite", names_like="mysql", is_sqlite=True, has_float32=False),
    "duckdb": Dialect("DuckDB", "duckdb", trims_names=True),
    "postgresql": Dialect("PostgreSQL", "postgres"),
    "mysql": Dialect("MySQL", "mysql", date_type="DATETIME(6)", ignores_case=True),
    "sqlserver": Dialect("SQL Server", "tsql", "NVARCHAR(255)", ignores_case=True, has_national_text=True),
    "bigquery": Dialect("BigQuery", "bigquery", has_float32=False),
    "spark": Dialect("Spark", "spark"),
}
