"""An argument parser that speaks the current language, and whose errors are bad input like any other."""

import argparse
import re
import textwrap
from typing import Any, NoReturn

from explorer.errors import InputError
from explorer.render.exports.lettering import columns_taken
from explorer.text.language import translations
from explorer.text.messages import Message

# What argparse says by itself, spelt as it asks gettext for it. Listing it here puts it in our catalogue.
ARGPARSE_SAYS = (
    Message("usage: "),
    Message("positional arguments"),
    Message("options"),
    Message("show this help message and exit"),
    Message("argument %(argument_name)s: %(message)s"),
    Message("unrecognized arguments: %s"),
    Message("the following arguments are required: %s"),
    Message("ignored explicit argument %r"),
    Message("expected one argument"),
    Message("expected at least one argument"),
    Message("expected %s arguments"),
    Message("invalid %(type)s value: %(value)r"),
    Message("invalid choice: %(value)r (choose from %(choices)s)"),
)
# It looks in the process's one catalogue, and has no argument for another.
vars(argparse).update(
    _=lambda english: translations().gettext(english),
    ngettext=lambda one, several, n: translations().gettext(one if n == 1 else several),
)


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, formatter_class=_Formatter, **options)

    def error(self, message: str) -> NoReturn:
        raise InputError(Message("{problem}. See '{command}'.", problem=message, command=f"{self.prog} --help"))


class _Formatter(argparse.HelpFormatter):
    def _split_lines(self, text: str, width: int) -> list[str]:
        """A Chinese character takes two of a terminal's columns, so it is padded while the lines are measured."""
        padded = "".join(sign.ljust(columns_taken(sign), "\0") for sign in re.sub(r"\s+", " ", text))
        return [line.replace("\0", "") for line in textwrap.wrap(padded, width)]
