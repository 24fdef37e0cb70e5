"""In Chinese, an export changes only what people read, and its lines are as wide as they look."""

import ast
import io
import json
import re
from functools import cache
from xml.etree import ElementTree

import pandas as pd
import pytest

from explorer.render.exports import png
from explorer.render.exports.captions import comment
from explorer.render.exports.formats import EXPORTS
from explorer.render.exports.lettering import wrap, wrap_columns
from explorer.render.exports.rebuild import command_line, python_snippet
from explorer.render.exports.sql_dialects import DIALECTS
from explorer.text.language import in_language
from tests.render.trees import export, sample

CHINESE = re.compile("[\u4e00-\u9fff]")
TREES = {
    "costs": ("penguins", {"criterion": "c4.5", "holdout": 0.25, "error_cost": [["Adelie", "Gentoo", 3]]}),
    "regression": ("diabetes_progression", {"max_depth": 2}),
}


@cache
def tree(kind):
    key, keywords = TREES[kind]
    return sample(key, **keywords)


def in_both(result, name, **options):
    english = EXPORTS[name].write(result.model, result.train_test, **options)
    with in_language("zh"):
        return english, EXPORTS[name].write(result.model, result.train_test, **options)


@pytest.mark.parametrize("kind", TREES)
@pytest.mark.parametrize("name", ["json", "dict"])
def test_a_file_that_only_programs_read_is_the_same(name, kind):
    english, chinese = in_both(tree(kind), name)
    assert chinese == english


@pytest.mark.parametrize("kind", TREES)
def test_python_differs_only_in_comments_and_docstrings(kind):
    def code(source):
        return ast.dump(ast.parse(re.sub('""".*"""', "", source)))

    english, chinese = in_both(tree(kind), "python")
    assert code(chinese) == code(english)
    assert CHINESE.search(chinese)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_sql_differs_only_in_comments(dialect):
    english, chinese = in_both(tree("costs"), "sql", dialect=dialect)
    assert re.sub("--.*", "", chinese).split() == re.sub("--.*", "", english).split()
    assert CHINESE.search(chinese)


def test_dot_differs_only_in_labels():
    english, chinese = in_both(tree("costs"), "dot")
    assert re.sub('label="[^"]*"', "", chinese) == re.sub('label="[^"]*"', "", english)
    assert CHINESE.search(chinese)


@pytest.mark.parametrize("kind", TREES)
@pytest.mark.parametrize("name", ["rules-csv", "segments"])
def test_a_table_differs_only_in_its_conditions(name, kind):
    english, chinese = (pd.read_csv(io.StringIO(text)) for text in in_both(tree(kind), name))
    assert chinese.drop(columns="conditions").equals(english.drop(columns="conditions"))
    assert chinese["conditions"].str.contains("且").any()


def test_the_summary_differs_only_in_its_warnings():
    english, chinese = map(json.loads, in_both(sample("watermelon"), "summary"))
    assert chinese["ignored"] == {"编号": "a row counter"}
    assert chinese.pop("warnings") != english.pop("warnings")
    assert chinese == english


def test_the_commands_that_rebuild_a_tree_are_the_same():
    model = tree("costs").model
    english = command_line(model), python_snippet(model)
    with in_language("zh"):
        assert (command_line(model), python_snippet(model)) == english


def test_a_reports_command_writes_it_in_the_same_language():
    english, chinese = (re.sub("<[^>]*>", "", page) for page in in_both(tree("regression"), "report"))
    assert ("--language" in english, "--language zh --format report" in chinese) == (False, True)


def test_a_chinese_list_breaks_after_a_comma_and_not_within_a_value():
    assert wrap("青绿、乌黑、浅白 或 深绿", 10, 55, most_lines=4) == ["青绿、", "乌黑、浅白", "或 深绿"]


def test_no_line_begins_with_a_stop():
    assert wrap_columns("一二三。四", 6) == ["一二", "三。四"]


def test_a_chinese_character_takes_two_columns_of_a_comment():
    assert comment("#", ["字" * 50]) == ["# " + "字" * 43, "# " + "字" * 7]


def test_a_png_is_written_in_the_simplified_forms():
    if not (font := png._font("NotoSansCJK-Regular.ttc", 16)):
        pytest.skip("This computer lacks Noto Sans CJK")
    assert font.getname()[0] == "Noto Sans CJK SC"


def test_a_pure_leafs_bar_has_no_sliver_of_the_other_class():
    svg = ElementTree.fromstring(export(sample("watermelon", positive="是"), "svg"))
    assert min(float(shape.get("width")) for shape in svg.findall("{*}rect")) > 0
