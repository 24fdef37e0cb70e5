"""The tree as one SQL CASE expression.

It is flat, a WHEN for each leaf, because databases limit nesting: SQLite 3.40 gives up before 20 levels.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache

from explorer.data.cells import quoted
from explorer.interruption import checkpoint
from explorer.pipeline.model import Model
from explorer.pipeline.persistence.json_records import one_of
from explorer.pipeline.reworded import in_file_words
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.exports.captions import comment, headline, one_line
from explorer.render.exports.loading_notes import loading_notes, names_of, wording_notes
from explorer.render.exports.sql_columns import CategoryColumn, NumberColumn, SqlColumn, sql_column
from explorer.render.exports.sql_dialects import DIALECTS, STANDARD, Dialect
from explorer.render.exports.sql_numbers import number
from explorer.render.exports.stored_columns import StoredColumn, stored_columns
from explorer.render.imported import NO_PREDICTION_ALONE
from explorer.text.lists import all_of
from explorer.text.messages import Text, tr
from explorer.tree.condition import Condition, walk_conditions
from explorer.tree.split import FRACTIONAL
from explorer.tree.tree import Tree

ALWAYS = "1 = 1"  # not every database has TRUE
LONGEST_CHAIN = 100  # each AND deepens an expression, and databases stop at 1,000 levels


def tree_sql(model: Model, train_test: TrainTestSplit | None = None, dialect: str = STANDARD) -> str:
    """Return the expression under its comments. Given the table, it also knows that file's spellings and markers."""
    shown, model = model, in_file_words(model)
    tree, database = model.tree.as_answering, DIALECTS[one_of(DIALECTS, dialect, "dialect")]
    divides_rows = bool((tree.splits.missing[tree.asks] == FRACTIONAL).any())
    stored = stored_columns(model, train_test)
    columns = {name: sql_column(column, database, divides_rows) for name, column in stored.items()}
    notes: list[Text] = [
        headline(model),
        tr("Use it as: SELECT <this expression> FROM data. Numbers must be stored as numbers, missing values as NULL."),
        *_dialect_notes(database, list(stored.values())),
        *_column_notes(tree, columns),
        *wording_notes(shown.tree),
        *loading_notes(stored.values(), train_test),
    ]
    if tree.is_boosted:
        notes.append(NO_PREDICTION_ALONE)
    if tree.error_costs is not None:
        notes.append(tr("Each answer is the class with the least expected cost, which need not be the likeliest."))
    if divides_rows:
        notes.append(
            tr(
                "Where it meets a missing value, this tree divides the row among its branches. "
                "One CASE cannot, so it gives NULL there."
            )
        )
    whens = [*_guards(database, columns), *_whens(tree, database, columns), *["  ELSE NULL"] * divides_rows]
    return "\n".join([*comment("--", notes), "CASE", *whens, "END\n"])


def _dialect_notes(dialect: Dialect, columns: list[StoredColumn]) -> Iterator[Text]:
    if dialect.is_portable:
        yield tr(
            "This is standard SQL, for SQLite, DuckDB and PostgreSQL. For any other database choose its dialect: "
            "several take a name in double quotes for text."
        )
    else:
        yield tr("This is SQL for {database}.", database=dialect.title)
    if any(stored.column.kind == "date" for stored in columns):
        yield tr("Dates must be DATE or TIMESTAMP values, or text such as 2024-03-31 or 2024-03-31 14:30:00.")
    if dialect.is_portable and (names := names_of(columns, lambda stored: stored.has_zones)):
        yield tr("Standard SQL ignores time zones. Store {names} in UTC, or choose a dialect.", names=names)
    if dialect.ignores_case and (names := names_of(columns, _has_lookalikes)):
        yield tr("Give {names} a collation that tells letter case and accents apart, as the tree does.", names=names)


def _has_lookalikes(stored: StoredColumn) -> bool:
    def bare(text: str) -> str:
        return "".join(sign for sign in unicodedata.normalize("NFKD", text) if not unicodedata.combining(sign))

    return len({bare(category).casefold() for category in stored.column.categories}) < len(stored.column.categories)


def _column_notes(tree: Tree, columns: dict[str, SqlColumn]) -> Iterator[Text]:
    if padded := [repr(column.heading) for name, column in columns.items() if column.heading != name]:
        yield tr("Names keep the spaces that they have in the file: {names}.", names=all_of(padded))
    uses = Counter(name.lower() for name in (*tree.schema.names, tree.schema.target.name))
    if alike := [quoted(name) for name in columns if uses[name.lower()] > 1]:
        yield tr("Rename {names}: most databases confuse names that differ only in letter case.", names=all_of(alike))
    precise = {
        column.stored.column.name
        for node in tree.preorder()
        if not tree.is_leaf[node]
        and isinstance(column := columns[tree.column(node).name], NumberColumn)
        and column.needs_doubles(float(tree.splits.threshold[node]))
    }
    if precise:
        names = all_of(map(quoted, sorted(precise)))
        yield tr("Store {names} in double precision: a 32-bit column has too few digits.", names=names)


def _guards(dialect: Dialect, columns: dict[str, SqlColumn]) -> Iterator[str]:
    """SQLite makes a number of any text, and text of an unknown "name". Other databases raise their own errors."""
    guarded = [column for column in columns.values() if dialect.is_untyped and column.unreadable]
    if not guarded:
        return
    if dialect.is_portable:
        yield from comment("  --", [tr("No answer if a column is absent, or holds text that cannot be read:")])
        yield from (f"  WHEN {column.unreadable} THEN NULL" for column in guarded)
    else:
        yield from comment("  --", [tr("Text that cannot be read stops the query, by way of a bad JSON path:")])
        for column in guarded:
            problem = dialect.text(one_line(f"Unreadable {column.heading}: "))  # code, so never translated
            yield f"  WHEN {column.unreadable} THEN JSON_EXTRACT('0', {problem} || {column.name})"
    yield from comment("  --", [tr("The tree:")])


def _whens(tree: Tree, dialect: Dialect, columns: dict[str, SqlColumn]) -> Iterator[str]:
    names, labels = tree.schema.names, [*map(dialect.text, tree.schema.classes)]
    test = cache(lambda condition: columns[names[condition.feature]].test(condition))
    for node, conditions in walk_conditions(tree):
        checkpoint()
        if tree.is_leaf[node]:
            extra, remark = [], ""
        elif isinstance(column := columns[tree.column(node).name], CategoryColumn) and (
            listed := _stops(tree, node, conditions)
        ):
            extra, remark = (
                [column.among(listed, negated=True)],
                "  -- " + one_line(tr("a category with no branch here")),
            )
        else:
            continue
        outcome = tree.prediction[node]
        answer = number(float(outcome)) if tree.schema.is_regression else labels[outcome]
        yield f"  WHEN {_all_of([*map(test, conditions), *extra])} THEN {answer}{remark}"


def _stops(tree: Tree, node: int, conditions: list[Condition]) -> list[int]:
    """A split's categories, if one that is not among them can reach it and would stop there."""
    split = tree.split(node)
    listed = {code for group in split.groups for code in group}
    earlier = (one for one in conditions if one.feature == split.feature and not one.takes_missing)
    return (
        sorted(listed)
        if split.missing == FRACTIONAL and not any(listed >= set(one.categories) for one in earlier)
        else []
    )


def _all_of(tests: list[str]) -> str:
    if len(tests) > LONGEST_CHAIN:
        tests = [f"({' AND '.join(tests[i : i + LONGEST_CHAIN])})" for i in range(0, len(tests), LONGEST_CHAIN)]
    return " AND ".join(tests) or ALWAYS
