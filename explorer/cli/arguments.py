"""The commands and their flags. Flags that shape the tree are named as the keywords of `model/keywords.py`."""

import json
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace, _ArgumentGroup
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from explorer.builder.algorithms import ALGORITHMS
from explorer.builder.pruning.cost_complexity import COSTS
from explorer.builder.pruning.methods import PRUNERS
from explorer.errors import InputError
from explorer.pipeline.keywords import KEYWORDS
from explorer.render.exports.formats import EXPORTS


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See '{self.prog} --help'.")


def parse(arguments: Sequence[str]) -> Namespace:
    """The options, with those of a recipe that were given gathered in `keywords`."""
    options = parser().parse_args(arguments or ["serve"])
    options.keywords = {name: _with_dashes(value) for name, value in vars(options).items() if name in KEYWORDS}
    return options


def _with_dashes(value: object) -> object:
    """Before Python 3.13, argparse drops the value of `--missing=--` and leaves an empty list in its place."""
    return ([*map(_with_dashes, value)] or "--") if isinstance(value, list) else value


def parser() -> ArgumentParser:
    top = _Parser(
        prog="tree-explorer",
        description="Grow, explore and prune decision trees. With no command, start the app.",
        allow_abbrev=False,
    )
    commands = top.add_subparsers(dest="command", required=True)

    def command(name: str, about: str) -> ArgumentParser:
        return commands.add_parser(name, help=about, description=about, allow_abbrev=False)

    _add_fit(command("fit", "Grow a tree from a table and write it out."))
    _add_predict(command("predict", "Add a saved tree's predictions to a table."))
    _add_serve(command("serve", "Start the app, for this computer only unless --room is given."))
    return top


def _add_fit(fit: ArgumentParser) -> None:
    fit.add_argument("data", type=Path, metavar="DATA", help="a CSV file or an Excel workbook")
    fit.add_argument("--format", choices=sorted(EXPORTS), default="text", help="what to write (default: text)")
    _add_output(fit)

    add = _group(fit, "columns").add_argument
    add("--target", metavar="NAME", help="the column to predict (default: the last)")
    add("--task", choices=["classification", "regression"], help="default: regression for over 20 distinct numbers")
    add("--ignore", action="append", metavar="NAME", help="leave this column out; repeatable")
    add("--include", action="append", metavar="NAME", help="use a column that would be left out; repeatable")
    for flag, kind in (("--categorical", "categories"), ("--numeric", "numbers"), ("--date", "dates")):
        add(flag, action="append", metavar="NAME", help=f"read this column as {kind}; repeatable")

    add = _group(fit, "growing").add_argument
    add("--criterion", choices=ALGORITHMS, help="the algorithm (default: cart)")
    add("--max-depth", type=int, metavar="N", help="the deepest level (default: no limit)")
    add("--min-leaf", type=int, metavar="N", help="the fewest rows in a leaf (default: 1; 2 for c4.5)")
    add("--min-gain", type=float, metavar="X", help="the least gain worth a split (default: 0)")
    add("--balance", action="store_true", help="weigh the classes equally")
    add("--holdout", type=float, metavar="SHARE", help="keep this share of the rows out of training, and score on it")
    add("--seed", type=int, metavar="N", help="decides which rows are held out (default: 0)")
    add("--move", dest="moves", action="append", type=_json, metavar="JSON", help="a split made by hand; repeatable")

    add = _group(fit, "pruning").add_argument
    add("--prune", choices=PRUNERS, help="cv chooses alpha; error-based is C4.5's own")
    add("--alpha", type=float, metavar="A", help="the price of a leaf in cost-complexity pruning (default: 0)")
    add("--cost", choices=COSTS, help="a leaf's cost in that pruning (default: impurity)")

    add = _add_layout(fit).add_argument
    add("--decimal", metavar="MARK", help="the decimal mark, '.' or ','")
    add("--day-first", action="store_true", help="01/02/2024 is 1 February")
    add("--month-first", dest="day_first", action="store_false", help="01/02/2024 is January 2")
    add("--missing", action="append", metavar="TEXT", help="a cell that means missing; repeatable")
    add("--keep-spellings", dest="merge_spellings", action="store_false", help="keep yes, Yes and YES apart")


def _add_predict(predict: ArgumentParser) -> None:
    predict.add_argument("tree", type=Path, metavar="TREE", help="a tree saved by the app or by 'fit --format json'")
    predict.add_argument("data", type=Path, metavar="DATA", help="a table with the columns that the tree asks about")
    predict.add_argument("--spreadsheet", action="store_true", help="put ' before text that begins like a formula")
    _add_output(predict)
    _add_layout(predict)


def _add_serve(serve: ArgumentParser) -> None:
    serve.add_argument("--room", action="store_true", help="listen on the network: anyone on it can then connect")
    serve.add_argument("--port", type=_port, metavar="N", help="default: 8501")


def _add_output(command: ArgumentParser) -> None:
    command.add_argument("--output", type=Path, metavar="FILE", help="write there instead of to standard output")


def _add_layout(command: ArgumentParser) -> _ArgumentGroup:
    group = _group(command, "reading (detected unless given)")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8, cp1250 or gb18030")
    group.add_argument("--separator", type=_separator, metavar="CHAR", help="between cells; 'tab' for a tab")
    group.add_argument("--header-row", type=int, metavar="N", help="the row of names, from 1; 0 if there is none")
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    return group


def _group(command: ArgumentParser, title: str) -> _ArgumentGroup:
    """Its flags are absent unless given, so that a recipe's defaults are stated once."""
    return command.add_argument_group(title, argument_default=SUPPRESS)


def _separator(text: str) -> str:
    return "\t" if text in ("tab", r"\t") else text


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise ArgumentTypeError("expected a whole number from 1 to 65535")
    return int(text)


def _json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ArgumentTypeError("""expected JSON such as '{"at": [0], "action": "leaf"}'""") from error
