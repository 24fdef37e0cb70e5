"""Every format that a tree can be written in, for the command line and the Export tab alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from explorer.errors import InputError
from explorer.text.labels import Labelled
from explorer.text.lists import any_of
from explorer.text.messages import Message

if TYPE_CHECKING:
    from explorer.pipeline.model import Model
    from explorer.pipeline.train_test_split import TrainTestSplit


class Purpose(Labelled):
    SHOW = "show", Message("To show")
    TEACH = "teach", Message("To teach with")
    RUN = "run", Message("To run")
    KEEP = "keep", Message("To keep")


# The keywords that only some formats take, each with what is said when another format is given it.
OPTIONS = {
    "dialect": Message("The format {format} has no dialects. Choose {others}, or give no dialect."),
    "variant": Message("The format {format} has no variants. Choose {others}, or give no variant."),
    "with_rows": Message("The format {format} cannot take the data rows along. Choose {others}, or leave them out."),
}


@dataclass(frozen=True)
class Export:
    title: Message
    purpose: Purpose
    ending: str  # of the file's name, after the table's own
    mime: str
    about: Message
    # A function below `explorer`, as "module:name". It is imported when used, so that `--help` does not load pandas.
    writer: str
    takes: tuple[str, ...] = ("model", "train_test")  # its arguments by name: of these, "tree" and "rates"
    options: tuple[str, ...] = ()  # its keywords, of the OPTIONS
    needs_rows: bool = False  # which a saved tree lacks
    from_forest: str | None = None  # its keyword for a forest's "yardstick" or "votes", if it need not grow one itself
    needs_segments: bool = False  # which a booster's tree lacks without rows
    is_of_our_growth: bool = False  # it is about how our algorithms grow a tree, so an imported one has none

    def why_not(self, model: "Model", has_rows: bool, with_rows: bool = False) -> Message | None:
        """Return why this format cannot be written of a model, if it cannot."""
        from explorer.pipeline.segments import has_segments

        tree = model.grown
        if self.is_of_our_growth and tree.is_imported:
            refusal = Message("“{format}” is about growing a tree step by step, and this one was fitted elsewhere.")
        elif has_rows or not (self.needs_rows or with_rows or (self.needs_segments and not has_segments(tree))):
            return None
        elif tree.is_imported or not model.source_digest:
            refusal = Message("“{format}” needs rows. Open the model with them: explore(model, X, y).")
        else:
            refusal = Message("“{format}” needs the table that the tree was grown on. Open that first.")
        return refusal.filled(format=self.title)

    def write(self, model: "Model", train_test: "TrainTestSplit | None", **options: Any) -> str:
        """Return the file's text. It is in the current language, but for what programs read."""
        if refusal := self.why_not(model, train_test is not None, bool(options.get("with_rows"))):
            raise InputError(refusal)
        from explorer.pipeline.segments import rates_of_interest

        given = {"model": model, "tree": model.tree, "train_test": train_test}
        arguments = {name: rates_of_interest(model) if name == "rates" else given[name] for name in self.takes}
        return resolve_name(f"explorer.{self.writer}")(**arguments, **options)


EXPORTS = {
    "report": Export(
        Message("Report"), Purpose.SHOW, "_report.html", "text/html",
        Message("A page or two for a meeting. Open it in a browser to print it, or to save it as PDF."),
        "render.exports.report:report", needs_segments=True, from_forest="yardstick",
    ),
    "svg": Export(
        Message("Picture"), Purpose.SHOW, "_tree.svg", "image/svg+xml",
        Message("For a slide or a paper. SVG stays sharp at any size."),
        "render.exports.svg:tree_svg", takes=("tree", "rates"),
    ),
    "segments": Export(
        Message("Segments"), Purpose.SHOW, "_segments.csv", "text/csv",
        Message(
            "The leaves for a spreadsheet, ranked by their rate of the class of interest (or else of the rarest "
            "class), or by their mean. With lift, intervals and the held-out figures."
        ),
        "render.exports.segments:segments_csv", needs_segments=True,
    ),
    "rules": Export(
        Message("Rules"), Purpose.SHOW, "_rules.txt", "text/plain",
        Message("One if-then rule a leaf, with the rows that it covers and how well it fits them."),
        "render.exports.rules:rules_text", takes=("tree", "rates"),
    ),
    "rules-csv": Export(
        Message("Rules as a table"), Purpose.SHOW, "_rules.csv", "text/csv",
        Message("The rules for a spreadsheet. Support is a rule's share of the rows."),
        "render.exports.rules:rules_csv", takes=("tree", "rates"),
    ),
    "text": Export(
        Message("Outline"), Purpose.SHOW, "_tree.txt", "text/plain",
        Message("The tree as indented text."),
        "render.exports.outline:scores_and_outline", from_forest="yardstick",
    ),
    "html": Export(
        Message("Web page"), Purpose.TEACH, "_tree.html", "text/html",
        Message("One file to hand out. It opens offline, explains each split with its sums, and shows the tree grow."),
        "render.exports.web_page:page", options=("with_rows",),
    ),
    "worksheet": Export(
        Message("Worksheet"), Purpose.TEACH, "_worksheet.html", "text/html",
        Message("Homework to print: a few rows, and questions from the first sum to pruning. It holds no answers."),
        "render.homework.worksheet:worksheets", options=("variant",), needs_rows=True, is_of_our_growth=True,
    ),
    "answers": Export(
        Message("Answer key"), Purpose.TEACH, "_answers.html", "text/html",
        Message("The worksheet's answers, with every sum worked and the tree drawn."),
        "render.homework.answer_key:answer_keys", options=("variant",), needs_rows=True, is_of_our_growth=True,
    ),
    "gift": Export(
        Message("Moodle quiz"), Purpose.TEACH, "_gift.txt", "text/plain",
        Message("The worksheet's questions in Moodle's GIFT format, which marks them with room for rounding."),
        "render.homework.gift:gift", options=("variant",), needs_rows=True, is_of_our_growth=True,
    ),
    "dict": Export(
        Message("Nested dictionary"), Purpose.TEACH, "_dict.json", "application/json",
        Message("The textbook's form, to compare with a tree from your own code."),
        "render.exports.nested_dict:nested_dict", takes=("tree",),
    ),
    "sql": Export(
        Message("SQL"), Purpose.RUN, "_tree.sql", "application/sql",
        Message("One CASE expression that makes the predictions inside a database."),
        "render.exports.sql:tree_sql", options=("dialect",),
    ),
    "python": Export(
        Message("Python"), Purpose.RUN, "_tree.py", "text/x-python",
        Message("A module with a function predict(row). It needs nothing installed."),
        "render.exports.python:tree_python",
    ),
    "dot": Export(
        Message("Graphviz DOT"), Purpose.RUN, "_tree.dot", "text/vnd.graphviz",
        Message("Every node, to restyle and draw with Graphviz."),
        "render.exports.dot:tree_dot", takes=("tree", "rates"),
    ),
    "json": Export(
        Message("Saved tree"), Purpose.KEEP, ".tree.json", "application/json",
        Message(
            "The tree with its settings and every step of pruning, to open again or to score with. "
            "It holds no data rows."
        ),
        "pipeline.persistence.saved_tree:save", takes=("model",),
    ),
    "summary": Export(
        Message("Summary"), Purpose.KEEP, "_summary.json", "application/json",
        Message("The columns, scores, pruning path and warnings, for a script to read."),
        "render.exports.summary:summary", needs_rows=True, from_forest="votes",
    ),
}  # fmt: skip


def options_for(name: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """Return those of the OPTIONS that are given, as keywords for this format's `write`, or refuse one of them."""
    options = {key: given[key] for key in OPTIONS if given.get(key) is not None and given[key] is not False}
    for key in options:
        if key not in EXPORTS[name].options:
            others = any_of(other for other, export in EXPORTS.items() if key in export.options)
            raise InputError(OPTIONS[key].filled(format=name, others=others))
    return options
