"""The commands and their flags. Flags that shape the tree are named as the keywords of `pipeline/keywords.py`."""

import json
import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from explorer.builder.algorithms import ALGORITHMS, Algorithm
from explorer.builder.pruning.cost_complexity import COSTS
from explorer.builder.pruning.methods import PRUNERS, Pruner
from explorer.builder.settings import Settings
from explorer.builder.specification import Pruning
from explorer.cli.parser import Parser
from explorer.evaluate.cv_metrics import CV_METRICS
from explorer.render.exports.formats import EXPORTS
from explorer.render.exports.sql_dialects import DIALECTS, STANDARD
from explorer.text.language import ENGLISH, language_for, languages
from explorer.text.lists import sentences
from explorer.text.messages import Text, tr

PROGRAM = "tree-explorer"
_Add = Callable[..., None]  # takes an argument's name, its help, and the other options of `add_argument`


def without_language(arguments: Sequence[str]) -> tuple[str | None, list[str]]:
    """Return the language, if one is named, and the other arguments. Their help and their errors are worded in it."""
    first = Parser(prog=PROGRAM, add_help=False)
    _add_language(first)
    options, others = first.parse_known_args(arguments)
    return options.language, others


def parse(arguments: Sequence[str]) -> Namespace:
    """Return the options. A recipe's keywords are among them only if they were given."""
    joined: list[str] = []
    for argument in arguments or ["serve"]:
        if joined[-1:] == ["--missing"] and re.match(r"-[.,]?\d", argument):  # argparse takes -99,9 for a flag
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return parser().parse_args(joined)


def parser() -> ArgumentParser:
    """Build the parser, with its help in the current language."""
    top = Parser(
        prog=PROGRAM, description=tr("Grow, explore and prune decision trees. With no command, start the app.")
    )
    _add_language(top)
    commands = top.add_subparsers(dest="command", required=True)

    def command(name: str, about: str) -> ArgumentParser:
        added = commands.add_parser(name, help=_literal(about), description=about)
        _add_language(added)
        return added

    _add_fit(command("fit", tr("Grow a tree from a table and write it out.")))
    _add_predict(command("predict", tr("Add a saved tree's predictions to a table.")))
    _add_serve(command("serve", tr("Start the app, for this computer only unless --room is given.")))
    return top


def _add_language(command: ArgumentParser) -> None:
    about = tr("the language of all text that is meant for a reader (default: {default})", default=ENGLISH)
    _adder(command)("--language", about, type=lambda tag: language_for(tag) or tag, choices=languages())


def _add_fit(fit: ArgumentParser) -> None:
    add = _adder(fit)
    add("data", tr("a table: CSV, a workbook, ARFF, Orange, Parquet, SPSS or Stata"), type=Path, metavar="DATA")
    add("--format", tr("what to write (default: {default})", default="text"), choices=sorted(EXPORTS), default="text")
    about = tr("the database, for {flag} (default: {default})", flag="--format sql", default=STANDARD)
    add("--dialect", about, choices=DIALECTS)
    about = tr("for homework: the Nth seeded instance, or several, as in {example}", example="1-30")
    add("--variant", about, metavar="N")
    add(
        "--with-rows",
        tr("for {flag}: put the data rows in the page too", flag="--format html"),
        action="store_true",
    )
    _add_output(add)
    _add_columns(_group(fit, tr("columns")))
    _add_growth(_group(fit, tr("growth")))
    _add_pruning(_group(fit, tr("pruning")))
    _add_held_out_rows(_group(fit, tr("held-out rows")))
    _add_weights(_group(fit, tr("weights and costs")))
    _add_wording(_group(fit, tr("what a reader is shown")))
    _add_reading(fit, tr("a cell that means missing, taken whole; repeatable"))


def _add_columns(add: _Add) -> None:
    add("--target", tr("the column to predict (default: the last, unless the file declares one)"), metavar="NAME")
    about = tr("default: regression for over 20 distinct numbers, or for decimals that hardly repeat")
    add("--task", about, choices=["classification", "regression"])
    for flag, about in (
        ("--ignore", tr("leave this column out; repeatable")),
        ("--include", tr("use a column that would be left out; repeatable")),
        ("--categorical", tr("read this column as categories; repeatable")),
        ("--numeric", tr("read this column as numbers; repeatable")),
        ("--date", tr("read this column as dates; repeatable")),
    ):
        add(flag, about, action="append", metavar="NAME")
    about = tr(
        "a column and its categories, from lowest to highest; the name alone takes the order that the file declares, "
        "or that of months, weekdays or ranges; repeatable"
    )
    add("--order", about, action="append", nargs="+", metavar=("NAME", "CATEGORY"))


def _add_growth(add: _Add) -> None:
    about = tr("the algorithm (default: {default}).", default=Settings.criterion)
    add("--criterion", _with_choices(about, ALGORITHMS), choices=ALGORITHMS)
    add("--max-depth", tr("the maximum depth (default: no limit)"), type=int, metavar="N")
    add("--max-leaves", tr("the most leaves; the best splits are taken first"), type=int, metavar="N")
    add("--min-leaf", _min_leaf_help(), type=int, metavar="N")
    add("--min-leaf-in-rows", tr("that size counts rows, whatever they weigh"), action="store_true")
    add("--min-gain", tr("the minimum gain worth a split (default: 0)"), type=float, metavar="X")
    add("--prefer", tr("this column wins ties; repeatable, in order"), action="append", metavar="NAME")
    add("--empty-branches", tr("draw a leaf for a category that no row brings to a split"), action="store_true")
    about = tr("for {flag}: stop the search then, with the best tree so far", flag="--criterion optimal")
    add("--time-limit", about, type=float, metavar="SECONDS")
    add("--forest", tr("also grow a random forest of N trees, as a yardstick"), type=int, metavar="N")
    add("--move", tr("a split made by hand; repeatable"), dest="moves", action="append", type=_json, metavar="JSON")


def _add_pruning(add: _Add) -> None:
    about = tr("the pruning method (default: {default}).", default=Pruning.method)
    add("--prune", _with_choices(about, PRUNERS), choices=PRUNERS)
    add("--alpha", tr("the price of a leaf in cost-complexity pruning (default: 0)"), type=float, metavar="A")
    add("--cost", tr("the leaf cost in that pruning (default: {default})", default=Pruning.cost), choices=COSTS)
    add("--prune-ties", tr("reduced-error pruning also cuts where as many rows are right"), action="store_true")
    add("--cv-metric", tr("the score by which cross-validation chooses alpha"), choices=CV_METRICS)


def _add_held_out_rows(add: _Add) -> None:
    add("--holdout", tr("keep this share of the rows out of training, and score on it"), type=float, metavar="SHARE")
    add("--seed", tr("decides which rows are held out (default: 0)"), type=int, metavar="N")
    add("--validation-rows", tr("hold out these data rows instead, counted from 1"), metavar="4,5,8-11")
    about = tr("hold out the rows with this value instead; the column is left out")
    add("--validation-column", about, nargs=2, metavar=("NAME", "VALUE"))


def _add_weights(add: _Add) -> None:
    add("--weight", tr("a column that says how much each row counts"), metavar="NAME")
    add("--balance", tr("weigh the classes equally"), action="store_true")
    about = tr("what a row of this class weighs (default: 1); repeatable")
    add("--class-weight", about, action="append", nargs=2, metavar=("LABEL", "WEIGHT"))
    about = tr("what this kind of error costs (default: 1); repeatable")
    add("--error-cost", about, action="append", nargs=3, metavar=("ACTUAL", "PREDICTED", "COST"))


def _add_wording(add: _Add) -> None:
    add("--positive", tr("the class of interest, whose rate and lift are shown"), metavar="LABEL")
    add("--rename", tr("show a column by another name; repeatable"), action="append", nargs=2, metavar=("OLD", "NEW"))
    about = tr("show a column's value by another label; repeatable")
    add("--relabel", about, action="append", nargs=3, metavar=("NAME", "OLD", "NEW"))
    add("--plain-thresholds", tr("cut at the shortest number that parts the same rows"), action="store_true")


def _add_predict(predict: ArgumentParser) -> None:
    add = _adder(predict)
    add("tree", tr("a tree saved by the app or by '{command}'", command="fit --format json"), type=Path, metavar="TREE")
    add("data", tr("a table with the columns that the tree asks about"), type=Path, metavar="DATA")
    about = tr("add each row's segment, numbered as by '{command}'", command="fit --format segments")
    add("--segment", about, action="store_true")
    add("--spreadsheet", tr("put ' before text that begins like a formula"), action="store_true")
    add("--keep-format", tr("write with the table's own separator and decimal mark"), action="store_true")
    _add_output(add)
    _add_reading(predict, tr("a cell that means missing, besides those of training; repeatable"))


def _add_serve(serve: ArgumentParser) -> None:
    add = _adder(serve)
    add("--room", tr("listen on the network: anyone on it can then connect"), action="store_true")
    about = tr("offer this folder's tables, saved trees and lessons to every visitor")
    add("--tables", about, type=Path, metavar="FOLDER")
    add("--port", tr("default: {default}", default=8501), type=_port, metavar="N")


def _add_output(add: _Add) -> None:
    add("--output", tr("write there instead of to standard output"), type=Path, metavar="FILE")


def _add_reading(command: ArgumentParser, about_missing: str) -> None:
    add = _group(command, tr("reading (detected unless given)"))
    add("--encoding", tr("such as utf-8, cp1250 or gb18030"), metavar="NAME")
    add("--separator", tr("between cells; '{word}' for a tab", word="tab"), type=_separator, metavar="CHAR")
    add("--header-row", tr("the row of names, from 1; 0 if there is none"), type=int, metavar="N")
    add("--sheet", tr("the sheet of a workbook"), metavar="NAME")
    add("--skip-last", tr("rows at the end that are no data; 0 keeps even a total"), type=int, metavar="N")
    add("--decimal", tr("the decimal mark, '.' or ','"), metavar="MARK")
    add("--day-first", tr("01/02/2024 is 1 February"), action="store_true")
    add("--month-first", tr("01/02/2024 is January 2"), dest="day_first", action="store_false")
    add("--missing", about_missing, action="append", metavar="TEXT")
    add("--keep-spellings", tr("keep yes, Yes and YES apart"), dest="merge_spellings", action="store_false")


def _with_choices(about: str, table: Mapping[str, Algorithm | Pruner]) -> Text:
    # Translators: a value that a flag takes, and a sentence on what it does.
    return sentences(about, *(tr("{choice}: {help}", choice=key, help=record.help) for key, record in table.items()))


def _min_leaf_help() -> Text:
    usual = ALGORITHMS[Settings.criterion].default_min_leaf
    others = (
        tr("For {criterion} the default is {size}.", criterion=key, size=algorithm.default_min_leaf)
        for key, algorithm in ALGORITHMS.items()
        if algorithm.default_min_leaf != usual
    )
    return sentences(tr("the minimum leaf size, in rows (default: {default}).", default=usual), *others)


def _group(command: ArgumentParser, title: str) -> _Add:
    """Start a group whose flags are absent unless given, so that a recipe's defaults are stated once."""
    return _adder(command.add_argument_group(title, argument_default=SUPPRESS))


def _adder(container: _ActionsContainer) -> _Add:
    def add(name: str, about: Text, **options: Any) -> None:
        container.add_argument(name, help=_literal(about), **options)

    return add


def _literal(about: Text) -> str:
    """To argparse, help is a %-format."""
    return str(about).replace("%", "%%")


def _separator(text: str) -> str:
    return "\t" if text in ("tab", r"\t") else text


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise ArgumentTypeError(tr("expected a whole number from 1 to 65535"))
    return int(text)


def _json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ArgumentTypeError(
            tr("expected JSON such as '{example}'", example='{"at": [0], "action": "leaf"}')
        ) from error
