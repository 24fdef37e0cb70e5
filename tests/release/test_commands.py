"""The release's command lines, and the same through `fit_file` and `read_table`."""

import io
import json
import pickle
import sqlite3
import subprocess
import sys
from contextlib import closing

import pandas as pd
import pytest

import explorer
from explorer import InputError, TreeClassifier, fit_file, read_table
from tests.release.records import TOP, about, assert_holds, cells, each, output, recorded, run, scored

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

FITS = recorded("fits")
EXPORTS = {name: FITS[name] | case for name, case in recorded("exports").items()}
FORMATS = ["text", "summary", "json", "svg", "html", "rules", "rules-csv", "dict", "sql", "python", "dot"]
ORDERS = "tests/fixtures/orders.csv"
SAVED = "tests/fixtures/v1_blends.tree.json"


def fit(case, *more):
    return output("fit", case["data"], *case["flags"], *more)


def without_prose(text):
    summary = json.loads(text)
    assert all(isinstance(prose, str) for prose in [*summary["warnings"], *summary["ignored"].values()])
    path = [{"alpha": step["alpha"], "leaves": step["leaves"]} for step in summary["pruning_path"]]
    return summary | {"warnings": len(summary["warnings"]), "ignored": sorted(summary["ignored"]), "pruning_path": path}


def is_regression(case):
    return case["summary"]["task"] == "regression"


def rule_table(text, case):
    """Without the conditions, which are words."""
    header, *rows = cells(text)
    answer = float if is_regression(case) else str
    return [header, *([int(row[0]), answer(row[2]), *map(float, row[3:])] for row in rows)]


def sql_answers(expression, rows):
    with closing(sqlite3.connect(":memory:")) as database:
        pd.DataFrame(rows).to_sql("data", database, index=False)
        return [answer for (answer,) in database.execute(f"SELECT\n{expression}\nFROM data ORDER BY rowid")]


def python_answers(code, case):
    module = {}
    exec(code, module)
    names = ["predict"] if is_regression(case) else ["predict", "predict_proba"]
    return {name: [module[name](row) for row in case["rows"]] for name in names}


def columns_of(table):
    """Each column's name, the kind of its dtype and its first values."""

    def plain(value):
        return None if pd.isna(value) else value.isoformat() if isinstance(value, pd.Timestamp) else value

    return [[name, column.dtype.kind, [*map(plain, column.head(8).tolist())]] for name, column in table.items()]


@each(FITS)
def test_fit_gives_the_recorded_summary(case):
    summary = without_prose(fit(case, "--format", "summary"))
    assert_holds(summary, case["summary"])
    assert ("holdout_rows" in summary) == ("holdout_rows" in case["summary"])


@each(FITS)
def test_the_tree_that_fit_saves_gives_the_recorded_predictions(case, tmp_path):
    tree = tmp_path / "saved.tree.json"
    assert fit(case, "--format", "json", "--output", tree) == ""
    assert scored(output("predict", tree, case["new"]), is_regression(case)) == about(case["scored"])


@each(FITS)
def test_fit_file_gives_the_same_from_keywords(case):
    tree = fit_file(TOP / case["data"], **case["keywords"])
    assert_holds(without_prose(tree.export("summary")), case["summary"])
    table = tree.predict_file(TOP / case["new"])
    assert scored(table.to_csv(index=False), is_regression(case)) == about(case["scored"])


@each(recorded("predictions"))
def test_predict_takes_its_own_flags(case, tmp_path):
    assert output("predict", *case["arguments"], "--output", tmp_path / "scored.csv") == ""
    assert scored((tmp_path / "scored.csv").read_text("utf-8"), False) == about(case["scored"])


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_is_written_alike_by_fit_and_by_export(name):
    written = output("fit", ORDERS, "--max-depth", "2", "--format", name)
    assert "days" in written
    exported = fit_file(str(TOP / ORDERS), max_depth=2).export(format=name)
    assert "days" in exported if name == "html" else exported == written  # each page has a random token


def test_the_default_format_is_text_and_a_fitted_file_prints_as_it():
    text = output("fit", ORDERS)
    assert text == output("fit", ORDERS, "--format", "text")
    assert str(fit_file(TOP / ORDERS)).strip() == text.strip()


@each(EXPORTS)
def test_the_nested_dictionary_is_as_recorded(case):
    assert json.loads(fit(case, "--format", "dict")) == about(case["dict"])


@each(EXPORTS)
def test_the_table_of_rules_has_the_recorded_header_and_numbers(case):
    assert rule_table(fit(case, "--format", "rules-csv"), case) == about(case["rules"])


@each(EXPORTS)
def test_exported_sql_gives_the_recorded_answers(case):
    assert sql_answers(fit(case, "--format", "sql"), case["rows"]) == about(case["sql"])


@each(EXPORTS)
def test_exported_python_gives_the_recorded_answers(case):
    assert python_answers(fit(case, "--format", "python"), case) == about(case["python"])


@each(recorded("tables"))
def test_read_table_gives_the_recorded_columns(case):
    table = read_table(TOP / case["data"], **case["options"])
    assert len(table) == case["rows"]
    assert columns_of(table) == about(case["columns"])


def test_read_table_takes_a_path_or_bytes_or_a_stream():
    path = TOP / ORDERS
    for source in (str(path), path.read_bytes(), io.BytesIO(path.read_bytes())):
        assert read_table(source).equals(read_table(path))


def test_warnings_go_to_standard_error_and_through_the_warnings_module():
    data = "sample_data/watermelon_en.csv"
    status, out, err = run("fit", data, "--format", "summary")
    [warning] = json.loads(out)["warnings"]
    assert (status, warning in err) == (0, True)
    with pytest.warns(UserWarning) as caught:
        fit_file(TOP / data)
    assert warning in [str(each.message) for each in caught]


@pytest.mark.parametrize(
    "arguments",
    [
        ["fit"],
        ["fit", "absent.csv"],
        ["fit", ORDERS, "--no-such-flag"],
        ["fit", ORDERS, "--target", "absent"],
        ["fit", ORDERS, "--criterion", "absent"],
        ["fit", ORDERS, "--format", "absent"],
        ["fit", ORDERS, "--alpha", "-1"],
        ["fit", ORDERS, "--holdout", "2"],
        ["fit", ORDERS, "--target", "days", "--criterion", "id3"],
        ["fit", ORDERS, "--move", "{"],
        ["fit", ORDERS, "--output", "absent/tree.txt"],
        ["predict", ORDERS, ORDERS],
        ["predict", SAVED, "sample_data/iris.csv"],
    ],
    ids=" ".join,
)
def test_bad_input_ends_with_status_2_and_a_message(arguments):
    status, out, err = run(*arguments)
    assert (status, out) == (2, "")
    assert err.strip()


def test_an_input_is_never_overwritten(tmp_path):
    data, content = tmp_path / "orders.csv", (TOP / ORDERS).read_bytes()
    data.write_bytes(content)
    assert run("fit", data, "--output", data)[0] == 2
    assert data.read_bytes() == content


def test_serve_offers_its_flags():
    text = output("serve", "--help")
    assert "--room" in text
    assert "--port" in text


def test_the_module_runs_as_a_program_that_writes_utf_8_and_returns_its_status():
    def program(*arguments):
        return subprocess.run([sys.executable, "-m", "explorer", *arguments], cwd=TOP, capture_output=True)

    case = EXPORTS["id3 in Chinese"]
    done = program("fit", case["data"], *case["flags"], "--format", "dict")
    assert (done.returncode, json.loads(done.stdout.decode("utf-8"))) == (0, case["dict"])
    assert program("fit", "absent.csv").returncode == 2


def test_the_public_names_are_still_there():
    assert {"InputError", "TreeClassifier", "TreeRegressor", "fit_file", "read_table"} <= set(explorer.__all__)


@pytest.mark.parametrize(
    "mistake",
    [
        pytest.param(lambda: fit_file(TOP / ORDERS, target="absent"), id="fit_file"),
        pytest.param(lambda: fit_file(TOP / ORDERS).export("absent"), id="export"),
        pytest.param(lambda: fit_file(TOP / ORDERS).predict_file(TOP / "sample_data/iris.csv"), id="predict_file"),
        pytest.param(lambda: read_table(b""), id="read_table"),
        pytest.param(lambda: TreeClassifier("absent").fit([[0], [1]], [0, 1]), id="estimator"),
    ],
)
def test_an_input_error_is_a_value_error_that_holds_its_text_and_pickles(mistake):
    with pytest.raises(InputError) as caught:
        mistake()
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert isinstance(error, InputError)
        assert isinstance(error, ValueError)
        assert isinstance(error.args[0], str)
        assert error.args[0] == str(error) == str(caught.value) != ""


def test_an_input_error_can_be_made_from_plain_text():
    assert InputError("100% {mine}").args == (str(InputError("100% {mine}")),) == ("100% {mine}",)
