"""Every format that a tree can be written in, for the command line and the Export tab alike."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from explorer.errors import InputError
from explorer.text.messages import Message

if TYPE_CHECKING:
    from explorer.pipeline.model import Model
    from explorer.pipeline.train_test_split import TrainTestSplit


@dataclass(frozen=True)
class Export:
    title: Message
    ending: str  # of the file's name, after the table's own
    mime: str
    about: Message
    # From a model and its rows, which a saved tree may lack. In the current language, but for what programs read.
    write: Callable[..., str]
    has_dialects: bool = False  # whether `write` also takes `dialect`


def _loaded(writer: str) -> Callable[..., str]:
    """Writers are imported when used, so that listing the formats in `--help` does not load pandas."""
    return resolve_name(f"explorer.render.exports.{writer}")


def _of_model(writer: str) -> Callable[..., str]:
    return lambda model, train_test, **options: _loaded(writer)(model, train_test, **options)


def _of_tree(writer: str) -> Callable[..., str]:
    return lambda model, _: _loaded(writer)(model.tree)


def _summary(model: "Model", train_test: "TrainTestSplit | None") -> str:
    if train_test is None:
        raise InputError(Message("A summary needs the table that the tree was grown on. Open that first."))
    return _loaded("summary:summary")(model, train_test)


def _saved(model: "Model", _: "TrainTestSplit | None") -> str:
    from explorer.pipeline.persistence.saved_tree import save

    return save(model)


EXPORTS = {
    "svg": Export(
        Message("Picture"), "_tree.svg", "image/svg+xml",
        Message("For a slide or a paper. SVG stays sharp at any size."),
        _of_tree("svg:tree_svg"),
    ),
    "html": Export(
        Message("Web page"), "_tree.html", "text/html",
        Message(
            "One file to hand out: it opens offline, and its tree can be clicked and pruned. It holds no data rows."
        ),
        _of_model("web_page:page"),
    ),
    "rules": Export(
        Message("Rules"), "_rules.txt", "text/plain",
        Message("One if-then rule a leaf, with the training rows that it covers and how well it fits them."),
        _of_tree("rules:rules_text"),
    ),
    "rules-csv": Export(
        Message("Rules as a table"), "_rules.csv", "text/csv",
        Message("The rules for a spreadsheet. Support is a rule's share of the training rows."),
        _of_tree("rules:rules_csv"),
    ),
    "text": Export(
        Message("Outline"), "_tree.txt", "text/plain",
        Message("The tree as indented text."),
        _of_model("outline:report"),
    ),
    "dict": Export(
        Message("Nested dictionary"), "_dict.json", "application/json",
        Message("The textbook's form, to compare with a tree from your own code."),
        _of_tree("nested_dict:nested_dict"),
    ),
    "sql": Export(
        Message("SQL"), "_tree.sql", "application/sql",
        Message("One CASE expression that makes the predictions inside a database."),
        _of_model("sql:tree_sql"), has_dialects=True,
    ),
    "python": Export(
        Message("Python"), "_tree.py", "text/x-python",
        Message("A module with a function predict(row). It needs nothing installed."),
        _of_model("python:tree_python"),
    ),
    "dot": Export(
        Message("Graphviz DOT"), "_tree.dot", "text/vnd.graphviz",
        Message("Every node, to restyle and draw with Graphviz."),
        _of_tree("dot:tree_dot"),
    ),
    "summary": Export(
        Message("Summary"), "_summary.json", "application/json",
        Message("The columns, scores, pruning path and warnings, for a script to read."),
        _summary,
    ),
    "json": Export(
        Message("Saved tree"), ".tree.json", "application/json",
        Message(
            "The tree with its settings and every step of pruning, to open again or to score with. "
            "It holds no data rows."
        ),
        _saved,
    ),
}  # fmt: skip


def dialect_option(name: str, dialect: str | None) -> dict[str, str]:
    """Return the keyword that hands a dialect, if there is one, to the writer of this format."""
    if dialect is None:
        return {}
    if not EXPORTS[name].has_dialects:
        raise InputError(
            Message("The format {format} has no dialects. Choose {sql}, or give no dialect.", format=name, sql="sql")
        )
    return {"dialect": dialect}
