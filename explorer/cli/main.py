"""Running a command: results go to standard output, and bad input ends in one message and status 2."""

import io
import sys
from argparse import Namespace
from collections.abc import Sequence

from explorer.cli.arguments import parse, without_language
from explorer.cli.files import tell
from explorer.cli.serve import serve
from explorer.errors import InputError
from explorer.text.language import current_language, in_language
from explorer.text.messages import Message, Text

BAD_INPUT = 2
INTERRUPTED = 130  # as shells report Ctrl-C


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command in these arguments, or in the program's own, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        language, others = without_language(sys.argv[1:] if arguments is None else arguments)
    except InputError as error:
        return _refuse(error.message)
    with in_language(language or current_language()):
        return _status_of(others, language)


def _status_of(arguments: Sequence[str], language: str | None) -> int:
    try:
        _run(parse(arguments), language)
    except InputError as error:
        return _refuse(error.message)
    except MemoryError:
        return _refuse(Message("There is not enough memory for this. Use fewer rows or columns, or set --max-depth."))
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _run(options: Namespace, language: str | None) -> None:
    if options.command == "serve":
        serve(options.room, options.port, options.tables, language)
        return
    from explorer.cli import commands

    _warn({"fit": commands.fit, "predict": commands.predict}[options.command](options))


def _refuse(cause: Text) -> int:
    tell(Message("error: {message}", message=cause))
    return BAD_INPUT


def _warn(warnings: Sequence[Text]) -> None:
    """Warnings come last, so that they follow a long result on the screen and a failure has one message only."""
    for warning in warnings:
        tell(Message("warning: {message}", message=warning))
