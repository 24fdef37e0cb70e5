import ast
import math

import pandas as pd
import pytest

from explorer.render.exports.sql import tree_sql
from tests.render.databases import run_sqlite
from tests.render.trees import DEEP, as_csv, deep, export, fitted, run_python, sample

COLOURS = "colour,y\nred,a\nred,a\nred,a\nblue,b\ngreen,b\n"
UNTIDY = "member,y\n" + "Yes,in\n" * 3 + " yes,in\nYES,in\n" + "No,out\n" * 7 + "?,in\nN/A,in\n"


def column(name, values):
    return [{name: value} for value in values]


def run(database, result, rows):
    """The answers of standard SQL, which are those of the database's own dialect too."""
    codes = (tree_sql(result.model, result.train_test, dialect) for dialect in database.dialects)
    standard, own = (database.run(code, pd.DataFrame(rows)) for code in codes)
    assert standard == own
    return standard


def test_sql_answers_for_a_new_category_and_gives_null_only_where_a_row_is_divided(database):
    result = fitted(COLOURS, criterion="id3")
    assert run(database, result, column("colour", ["blue", "pink", None])) == ["b", "a", None]
    assert "gives NULL" in export(result, "sql")


def test_a_single_leaf_is_still_a_case_expression(database):
    assert run(database, fitted("x,y\n1,it's\n2,it's\n"), column("x", [5.0, None])) == ["it's"] * 2


def test_sql_runs_for_a_very_deep_tree(database):
    rows = column("x", [0.0, 0.5, 600.0, DEEP / 2 - 0.5, DEEP / 2])
    assert run(database, deep(), rows) == ["a", "b", "a", "b", "a"]


def test_python_runs_for_a_very_deep_tree():
    predict = run_python(export(deep(), "python"))["predict"]
    assert [predict({"x": i / 2}) for i in (0, 1, 1200, DEEP - 1, DEEP)] == ["a", "b", "a", "b", "a"]


@pytest.mark.slow
def test_a_rule_on_over_a_hundred_columns_runs(database):
    names = [f"c{j}" for j in range(110)]
    table = [[*(float(i == j) for j in range(110)), "one" if i < 110 else "none"] for i in range(220)]
    rows = [dict(zip(names, row, strict=False)) for row in table[108:112]]
    result = fitted(as_csv([*names, "y"], table))
    assert run(database, result, rows) == ["one", "one", "none", "none"]


@pytest.mark.parametrize("value", [0.1 + 0.2, 5.7726189, 123456.78901234567, 1e22, 0.0])
def test_a_value_on_a_threshold_goes_left_and_the_next_double_right(database, value):
    result = fitted(as_csv(["x", "y"], [(value, "low")] * 3 + [(value * 2 + 1, "high")] * 3), criterion="c4.5")
    rows = column("x", [value, math.nextafter(value, math.inf)])
    assert run(database, result, rows) == ["low", "high"]


@pytest.mark.parametrize("criterion", ["cart", "id3"])
def test_exports_know_the_spellings_and_markers_of_the_training_file(criterion, database):
    result = fitted(UNTIDY, criterion=criterion)
    rows, if_missing = (
        column("member", ["Yes", " yes", "yes", "YES", "No", "?", "N/A"]),
        "in" if criterion == "cart" else None,
    )
    assert run(database, result, rows) == ["in"] * 4 + ["out", if_missing, if_missing]
    module = run_python(export(result, "python"))
    assert [module["predict"](row) for row in rows[:5]] == ["in"] * 4 + ["out"]
    assert module["predict_proba"]({"member": "?"}) == module["predict_proba"]({"member": None})


def test_without_the_table_an_export_says_how_to_tidy_text():
    assert "Trim it" in tree_sql(fitted(UNTIDY).model)


def test_python_divides_a_row_with_no_value_by_the_branches_weights():
    module = run_python(export(fitted("x,y\n1,a\n2,a\n3,a\n9,b\n", criterion="id3"), "python"))
    assert module["predict_proba"]({"x": None}) == module["predict_proba"]({"x": math.nan}) == {"a": 0.75, "b": 0.25}


def test_the_python_export_imports_nothing():
    nodes = ast.walk(ast.parse(export(sample("penguins"), "python")))
    assert not any(isinstance(node, ast.Import | ast.ImportFrom) for node in nodes)


def test_a_name_cannot_end_a_comment_or_declare_an_encoding():
    result = fitted(as_csv(["x", 'coding: nope """\x0c\u2028raise SystemExit'], [(1, "a"), (2, "b")]))
    assert run_python(export(result, "python"))["predict"]({"x": 2}) == "b"
    assert run_sqlite(export(result, "sql"), pd.DataFrame({"x": [2.0]})) == ["b"]
