"""Running a command: results go to standard output, and bad input ends in one message and status 2."""

import io
import sys
from argparse import Namespace
from collections.abc import Sequence

from explorer.cli.arguments import parse
from explorer.cli.files import check_output, tell, write
from explorer.cli.serve import serve
from explorer.data.table import read_bytes
from explorer.errors import InputError
from explorer.pipeline.file_to_tree import follow_recipe
from explorer.pipeline.keywords import recipe_from_keywords
from explorer.pipeline.persistence.saved_tree import load
from explorer.pipeline.scoring import score
from explorer.pipeline.source_file import Source
from explorer.render.exports.formats import EXPORTS
from explorer.render.exports.spreadsheet import plain_csv, safe_csv
from explorer.text.messages import Message, Text

BAD_INPUT = 2
INTERRUPTED = 130  # as shells report Ctrl-C


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command in these arguments, or in the program's own, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        options = parse(sys.argv[1:] if arguments is None else arguments)
        {"fit": _fit, "predict": _predict, "serve": _serve}[options.command](options)
    except InputError as error:
        return _refuse(error.message)
    except MemoryError:
        return _refuse(Message("There is not enough memory for this. Use fewer rows or columns, or set --max-depth."))
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _fit(options: Namespace) -> None:
    check_output(options.output, [options.data])
    recipe = recipe_from_keywords(options.keywords)
    result = follow_recipe(Source(options.data.name, read_bytes(options.data)), recipe)
    write(EXPORTS[options.format].write(result.model, result.train_test), options.output)
    _warn(result.warnings)


def _predict(options: Namespace) -> None:
    check_output(options.output, [options.tree, options.data])
    reading = recipe_from_keywords(options.keywords).reading
    scored = score(load(read_bytes(options.tree)), read_bytes(options.data), reading)
    write((safe_csv if options.spreadsheet else plain_csv)(scored.frame), options.output)
    _warn(scored.warnings)


def _serve(options: Namespace) -> None:
    serve(options.room, options.port)


def _refuse(cause: Text) -> int:
    tell(Message("error: {message}", message=cause))
    return BAD_INPUT


def _warn(warnings: Sequence[Text]) -> None:
    """Warnings come last, so that they follow a long result on the screen and a failure has one message only."""
    for warning in warnings:
        tell(Message("warning: {message}", message=warning))
