"""Writing results so that a failure leaves nothing behind and no input is lost."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from explorer.errors import InputError, cause_of
from explorer.render.exports.captions import one_line
from explorer.text.messages import Message


def check_output(output: Path | None, inputs: Iterable[Path]) -> None:
    """Refuse a hopeless `--output` before the work is done rather than after."""
    if output is None:
        return
    try:
        if output.is_dir():
            raise InputError(Message("The output '{path}' is a folder. Name a file in it.", path=str(output)))
        if not output.parent.is_dir():
            raise InputError(
                Message(
                    "There is no folder '{path}' to write into. Make it, or choose another.", path=str(output.parent)
                )
            )
        if output.is_file() and any(path.exists() and output.samefile(path) for path in inputs):
            raise InputError(
                Message("The output '{path}' would overwrite an input. Choose another name.", path=str(output))
            )
    except OSError as error:
        raise _unwritable(output, error) from error


def write(text: str, output: Path | None) -> None:
    """Write to a file, or with None to standard output: always as UTF-8, with the text's own line ends."""
    raw = text.encode(errors="replace")  # a file's name can hold bytes that are not text
    try:
        if output is None:
            _write_standard_output(raw)
        elif output.exists() and not output.is_file():
            output.write_bytes(raw)  # a device or a pipe must not be replaced
        else:
            _replace(Path(os.path.realpath(output)), raw)
    except OSError as error:
        raise _unwritable(output, error) from error


def tell(message: Message) -> None:
    """Write a message to standard error, on one line."""
    if sys.stderr:  # None if it was closed, and `print` would then use standard output
        try:
            print(one_line(str(message)), file=sys.stderr)
        except OSError:
            _abandon(sys.stderr)


def _write_standard_output(raw: bytes) -> None:
    if sys.stdout is None:
        raise InputError(Message("Cannot write to standard output: it is closed."))
    try:
        # Unbuffered output (`python -u`) may take only a part at a time.
        rest = memoryview(raw)
        while rest:
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except OSError:
        _abandon(sys.stdout)
        raise


def _abandon(stream: TextIO) -> None:
    """Python flushes again at exit, and would report the same failure a second time."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _replace(path: Path, raw: bytes) -> None:
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(raw)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _unwritable(output: Path | None, error: OSError) -> InputError:
    cause = cause_of(error)
    if output is None:
        return InputError(Message("Cannot write to standard output: {cause}.", cause=cause))
    return InputError(Message("Cannot write to '{path}': {cause}.", path=str(output), cause=cause))
