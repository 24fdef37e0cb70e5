"""Every format that a tree can be written in, for the command line and the Export tab alike."""

from collections.abc import Callable
from dataclasses import dataclass

from explorer.errors import InputError
from explorer.pipeline.model import Model
from explorer.pipeline.persistence.saved_tree import save
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.exports.dot import tree_dot
from explorer.render.exports.nested_dict import nested_dict
from explorer.render.exports.outline import report
from explorer.render.exports.python import tree_python
from explorer.render.exports.rules import rules_table, rules_text
from explorer.render.exports.spreadsheet import safe_csv
from explorer.render.exports.sql import tree_sql
from explorer.render.exports.summary import summary
from explorer.render.exports.svg import tree_svg
from explorer.render.exports.web_page import page
from explorer.text.messages import Message
from explorer.tree.tree import Tree

Writer = Callable[[Model, TrainTestSplit | None], str]  # a saved tree may be opened without its rows


@dataclass(frozen=True)
class Export:
    title: Message
    ending: str  # of the file's name, after the table's own
    mime: str
    about: Message
    write: Writer  # in the current language, but for what programs read


def _of_tree(write: Callable[[Tree], str]) -> Writer:
    return lambda model, _: write(model.tree)


def _summary(model: Model, train_test: TrainTestSplit | None) -> str:
    if train_test is None:
        raise InputError(Message("A summary needs the table that the tree was grown on. Open that first."))
    return summary(model, train_test)


EXPORTS = {
    "svg": Export(
        Message("Picture"), "_tree.svg", "image/svg+xml",
        Message("For a slide or a paper. SVG stays sharp at any size."),
        _of_tree(tree_svg),
    ),
    "html": Export(
        Message("Web page"), "_tree.html", "text/html",
        Message(
            "One file to hand out: it opens offline, and its tree can be clicked and pruned. It holds no data rows."
        ),
        page,
    ),
    "rules": Export(
        Message("Rules"), "_rules.txt", "text/plain",
        Message("One if-then rule a leaf, with the training rows that it covers and how well it fits them."),
        _of_tree(rules_text),
    ),
    "rules-csv": Export(
        Message("Rules as a table"), "_rules.csv", "text/csv",
        Message("The rules for a spreadsheet. Support is a rule's share of the training rows."),
        _of_tree(lambda tree: safe_csv(rules_table(tree))),
    ),
    "text": Export(
        Message("Outline"), "_tree.txt", "text/plain",
        Message("The tree as indented text."),
        report,
    ),
    "dict": Export(
        Message("Nested dictionary"), "_dict.json", "application/json",
        Message("The textbook's form, to compare with a tree from your own code."),
        _of_tree(nested_dict),
    ),
    "sql": Export(
        Message("SQL"), "_tree.sql", "application/sql",
        Message("One CASE expression that makes the predictions inside a database."),
        tree_sql,
    ),
    "python": Export(
        Message("Python"), "_tree.py", "text/x-python",
        Message("A module with a function predict(row). It needs nothing installed."),
        tree_python,
    ),
    "dot": Export(
        Message("Graphviz DOT"), "_tree.dot", "text/vnd.graphviz",
        Message("Every node, to restyle and draw with Graphviz."),
        _of_tree(tree_dot),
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
        lambda model, _: save(model),
    ),
}  # fmt: skip
