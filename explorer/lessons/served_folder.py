"""Reading the folder of `serve --tables`: its tables, saved trees and lessons, once, before the app starts."""

import os
import unicodedata
from collections.abc import Callable, Container, Iterator
from pathlib import Path

from explorer.data.default_target import suggest_target
from explorer.data.samples import SAMPLES, Group, key_for
from explorer.data.table import parse_table
from explorer.errors import InputError, cause_of
from explorer.lessons.cues import cues_of
from explorer.lessons.lesson import built_in, read_lesson
from explorer.lessons.served import SERVED, ServedTable, ServedTree
from explorer.pipeline.persistence.saved_tree import load
from explorer.text.amounts import rows_text
from explorer.text.lists import all_of
from explorer.text.messages import Message, PluralMessage, Text

# Whatever is read goes to the whole room, so a file's name must say that it is a table. Notes are often `.txt`.
TABLE_SUFFIXES = (
    *(".csv", ".tsv", ".tab", ".data", ".xlsx", ".xlsm", ".xls", ".ods"),
    *(".arff", ".parquet", ".sav", ".zsav", ".dta", ".gz", ".zip"),
)
MOST_BYTES = 200_000_000  # of all the files, which stay in memory

Reader = Callable[[Path, bytes], Text | None]  # takes a file in, and may have a warning about it


def serve_folder(folder: Path) -> Iterator[Text]:
    """Offer the folder's files to every visitor, and yield a warning for each that is left out or renamed."""
    paths, room_left, before = _listed(folder), MOST_BYTES, _n_offered()
    # Tables come first, as lessons name them.
    readers: dict[tuple[str, ...], Reader] = {
        TABLE_SUFFIXES: _add_table,
        (".json",): _add_tree,
        (".toml",): _add_lesson,
    }
    for suffixes, read in readers.items():
        for path in [path for path in paths if path.suffix.lower() in suffixes]:
            paths.remove(path)
            try:
                raw = _contents(path, folder, room_left)
                warning = read(path, raw)
                room_left -= len(raw)
            except InputError as error:
                warning = Message("'{file}' is left out. {cause}", file=path.name, cause=error.message)
            if warning:
                yield warning
    if paths:
        yield PluralMessage(
            "{files} is left out: only files named like a table (such as .csv), a saved tree (.json) "
            "or a lesson (.toml) are offered.",
            "{files} are left out: only files named like a table (such as .csv), a saved tree (.json) "
            "or a lesson (.toml) are offered.",
            len(paths),
            files=all_of((f"'{path.name}'" for path in paths), most=8),
        )
    if _n_offered() == before:
        yield Message(
            "The folder '{folder}' has nothing to offer, so the app has only its samples.", folder=str(folder)
        )


def _n_offered() -> int:
    return len(SAMPLES) + len(SERVED.trees) + len(SERVED.lessons)


def _listed(folder: Path) -> list[Path]:
    """What is in the folder, without hidden files and the lock files of an open spreadsheet."""
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith((".", "~$"))]
    except OSError as error:
        refusal = Message("Cannot open the folder '{folder}': {cause}. Give --tables a folder that can be read.")
        raise InputError(refusal.filled(folder=str(folder), cause=cause_of(error))) from error
    return sorted(paths, key=lambda path: (key_for(path.name), path.name))


def _contents(path: Path, folder: Path, room_left: int) -> bytes:
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in path.name):
        raise InputError(Message("Its name holds characters that cannot be shown. Rename it."))
    real = Path(os.path.realpath(path))
    if not real.is_relative_to(os.path.realpath(folder)):
        raise InputError(Message("It is a link to somewhere outside the folder. Put a copy in its place."))
    try:
        if not real.is_file():
            raise InputError(Message("It is not a file."))
        if real.stat().st_size > room_left:
            too_large = Message("With it, the folder's files would be over {most} MB. Visitors can upload it instead.")
            raise InputError(too_large.filled(most=MOST_BYTES // 1_000_000))
        return real.read_bytes()
    except OSError as error:
        raise InputError(Message("It cannot be read: {cause}.", cause=cause_of(error))) from error


def _add_table(path: Path, raw: bytes) -> Text | None:
    table = parse_table(raw)
    key, warning = _free_key(path)
    about = Message("From this server's own tables: {rows}.", rows=rows_text(table.n_rows))
    SAMPLES[key] = ServedTable(key, path.name, about, "", suggest_target(table), Group.SERVED, file=path, raw=raw)
    return warning


def _add_tree(path: Path, raw: bytes) -> Text | None:
    model = load(raw)
    key, warning = _free_key(path)
    SERVED.trees[key] = ServedTree(path.name, model)
    return warning


def _add_lesson(path: Path, raw: bytes) -> Text | None:
    lesson = read_lesson(raw)
    if not lesson.needs_table:
        cues_of(lesson)  # its faults show now, and not in front of the class
    stems = {name.removesuffix(".toml") for name in built_in() | SERVED.lessons}
    key, warning = _free_key(path, stems)
    SERVED.lessons[f"{key}.toml"] = lesson
    return warning


def _free_key(path: Path, taken: Container[str] | None = None) -> tuple[str, Text | None]:
    """Return what links call a file: its stem, or its whole name with a warning. Existing links keep their meaning."""
    taken = SAMPLES.keys() | SERVED.trees.keys() if taken is None else taken
    stem, name = key_for(path.stem), key_for(path.name)
    if stem not in taken:
        return stem, None
    if name in taken:
        raise InputError(Message("Its name is taken, whatever its letter case. Rename it."))
    renamed = Message("The name '{stem}' is taken, so links and lessons must call '{file}' by its whole name.")
    return name, renamed.filled(stem=stem, file=path.name)
