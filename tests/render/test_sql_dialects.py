"""Every dialect is parsed as its database would read it. Those that can be are also run, in the other tests here."""

import pytest
import sqlglot
from sqlglot import exp

from explorer.errors import InputError
from explorer.render.exports.sql import tree_sql
from explorer.render.exports.sql_dialects import DIALECTS
from tests.render.test_loaded_tables import COLUMNS, of_case
from tests.render.trees import as_csv, fitted

NAME = 'a "b" `c` [d] \\e\'s'
WORDS = ["won't", "back\\", "\\' OR 1 = 1 --", "清晰", '"q"', "a\nb"]
dialects = pytest.mark.parametrize("dialect", DIALECTS)


def parsed(result, dialect):
    code = tree_sql(result.model, result.train_test, dialect)
    [query] = sqlglot.parse(f"SELECT\n{code}\nFROM data", DIALECTS[dialect].sqlglot)
    [case] = query.expressions
    assert isinstance(case, exp.Case)
    return case


@dialects
def test_a_name_is_a_column_and_text_is_text(dialect):
    case = parsed(fitted(as_csv([NAME, "y"], [*zip(WORDS, reversed(WORDS), strict=True)] * 3), separator=","), dialect)
    assert {column.name for column in case.find_all(exp.Column)} == {NAME}
    leaves = case.args["ifs"][-len(WORDS) :]
    assert {leaf.args["true"].name for leaf in leaves} == set(WORDS)
    assert {text.name for leaf in leaves for text in leaf.this.find_all(exp.Literal, exp.National)} <= set(WORDS)


@dialects
def test_every_kind_of_column_parses(dialect):
    for kind in COLUMNS:
        case = parsed(of_case(kind, "c4.5")[1], dialect)
        assert {column.name for column in case.find_all(exp.Column)} == {"x"}


@pytest.mark.parametrize(
    ("dialect", "test"),
    [
        ("mysql", "`my x` = '清晰'"),
        ("bigquery", "`my x` = '清晰'"),
        ("spark", "`my x` = '清晰'"),
        ("sqlserver", "[my x] = N'清晰'"),
    ],
)
def test_names_and_text_are_quoted_as_the_database_wants(dialect, test):
    assert test in tree_sql(fitted("my x,y\n清晰,a\n模糊,b\n", criterion="id3").model, None, dialect)


def test_an_unknown_dialect_is_refused_with_the_choices():
    with pytest.raises(InputError, match="'postgresql'"):
        tree_sql(fitted("x,y\n1,a\n2,b\n").model, None, "oracle")
