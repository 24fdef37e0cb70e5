"""Small fitted trees, and ways to run what is exported from them."""

import csv
import io
from functools import cache

from explorer.data.samples import SAMPLES
from explorer.pipeline.file_to_tree import follow_recipe
from explorer.pipeline.keywords import recipe_from_keywords
from explorer.pipeline.source_file import Source
from explorer.render.exports.formats import EXPORTS

DEEP = 2500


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
