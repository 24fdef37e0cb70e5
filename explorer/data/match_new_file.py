"""Another file's columns, read as the training file's were: for scoring, or as a test set."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.data.categories import Categories, read_categories, spelling_keys
from explorer.data.cells import Cells, Strings, may_hold, quoted
from explorer.data.class_warnings import missing_target_warnings
from explorer.data.column_format import BY_LAST_SIGN, PERCENT, ColumnFormat
from explorer.data.column_names import default_name
from explorer.data.columns import TableColumn, stray_note
from explorer.data.decimal_mark_and_date_order import Reading, is_swapped, read_ordered
from explorer.data.formats.sheet import unescaped
from explorer.data.percentages import by_last_sign, on_scale, with_plain_signs
from explorer.data.table import Table
from explorer.errors import InputError
from explorer.interruption import checkpoint
from explorer.text.lists import all_of, any_of, sentences
from explorer.text.messages import Message, PluralMessage, Text
from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import UNSEEN, Column, Dataset, Kind, Schema


@dataclass(frozen=True, eq=False)
class Matched:
    X: Floats  # (n_rows, n_features) in the schema's codes; UNSEEN for a new category, NaN where missing
    warnings: tuple[Text, ...]


def match(
    table: Table,
    schema: Schema,
    formats: Sequence[ColumnFormat],
    needed: Collection[str] | None = None,
    settled: Collection[Kind] = (),
) -> Matched:
    """Return every row of the table in the schema's codes. A feature that is not `needed` may be absent.

    For the `settled` kinds, the formats' decimal mark or date order holds whatever the table's other columns show.
    The table is in the training file's own words, and so are the `needed` names.
    """
    schema = schema.in_file
    return _match(table, schema.features, formats, schema.names if needed is None else needed, schema, settled)


def match_labelled(
    table: Table, schema: Schema, formats: Sequence[ColumnFormat], needed: Collection[str] | None = None
) -> tuple[Dataset, Ints, tuple[Text, ...]]:
    """Return the rows that have a target, their positions in the table, and the warnings."""
    in_file = schema.in_file
    name = in_file.target.name
    required = [*(in_file.names if needed is None else needed), name]
    both = _match(table, (*in_file.features, in_file.target), formats, required, in_file)
    rows = np.flatnonzero(np.isfinite(both.X[:, -1]))
    if not len(rows):
        raise InputError(
            Message(
                "No row has a value for the target {target}, so there is nothing to check against.", target=quoted(name)
            )
        )
    y = both.X[rows, -1]
    if not schema.is_regression and (y == UNSEEN).all():
        raise InputError(
            Message(
                "No row's {target} is a class of the tree, which are {classes}. Spell them in that way.",
                target=quoted(name),
                classes=all_of(map(quoted, in_file.classes), most=4),
            )
        )
    dataset = Dataset(schema, both.X[rows, :-1], y if schema.is_regression else y.astype(np.intp))
    return dataset, rows, (*both.warnings, *missing_target_warnings(name, table.n_rows - len(rows)))


def _match(
    table: Table,
    columns: Sequence[Column],
    formats: Sequence[ColumnFormat],
    needed: Collection[str],
    schema: Schema,
    settled: Collection[Kind] = (),
) -> Matched:
    found = _find(table, [column.name for column in columns], set(needed), schema)
    saved = {form.name: form for form in formats}
    forms = {column.name: saved.get(column.name) or ColumnFormat(column.name, column.kind) for column in columns}
    texts, warnings = {}, list(table.notes)
    for name in filter(found.__contains__, forms):
        texts[name], note = _cells(table, found[name], forms[name])
        warnings += [note] if note else []
    readings = {
        column.name: read_ordered(texts[column.name], forms[column.name])
        for column in columns
        if column.name in texts and not column.is_categorical
    }
    foreign = {kind: swapped for kind, swapped in _foreign_conventions(readings, forms).items() if kind not in settled}
    if table.options.separator is None:  # stored numbers are not spelled as the training file's were
        foreign["numeric"] = table.options.decimal == ","
    X = np.full((table.n_rows, len(columns)), np.nan)
    for j, column in enumerate(columns):
        checkpoint()
        form = forms[column.name]
        if reading := readings.get(column.name):
            X[:, j] = reading.values(foreign.get(form.kind, is_swapped(form)))
            if len(reading.strays):
                if column.name in needed and np.isnan(X[:, j]).all():
                    _refuse_other_spelling(form, texts[column.name][reading.strays[0]].as_py())
                warnings.append(stray_note(form, texts[column.name], reading))
        elif column.name in texts:
            X[:, j], unseen = _codes(texts[column.name], column, form)
            if unseen:
                warnings.append(
                    PluralMessage(
                        "In {column}, {n} row has a value not seen in training: {values}.",
                        "In {column}, {n} rows have a value not seen in training: {values}.",
                        int(np.count_nonzero(X[:, j] == UNSEEN)),
                        column=quoted(column.name),
                        values=any_of(map(quoted, unseen), most=3),
                    )
                )
            if form.others and form.others in column.categories:
                X[X[:, j] == UNSEEN, j] = column.categories.index(form.others)
    return Matched(X, tuple(warnings))


def _cells(table: Table, column: TableColumn, form: ColumnFormat) -> tuple[Strings, Message | None]:
    """A column's cells with value labels or their numbers, and with percentages or fractions, as in training."""
    text = column.declared.cells.get(form.kind, column.shown)
    if form.scale == BY_LAST_SIGN:
        text = by_last_sign(text)
    elif form.scale and table.options.separator is None:
        return on_scale(form.name, with_plain_signs(text), form.scale, form.missing or ())
    if table.sheets and not column.text.equals(with_plain_signs(column.shown)):
        return text, Message(
            "In {column}, only some numbers are shown as percentages, and each is read as it is shown. "
            "Give the whole column one format.",
            column=quoted(form.name),
        )
    if form.scale == PERCENT and _are_fractions(column):
        return text, Message(
            "{column} held percentages in training, such as 30 for 30%, but no number here is above 1. "
            "If these are fractions, write them as percentages.",
            column=quoted(form.name),
        )
    return text, None


def _are_fractions(column: TableColumn) -> bool:
    if isinstance(column.values, Categories) or may_hold(column.text, "%") or not column.distinct:
        return False
    return bool(0 < np.nanmax(np.abs(column.values)) <= 1)


def _find(table: Table, names: list[str], needed: set[str], schema: Schema) -> dict[str, TableColumn]:
    """Each name's column. Files without a header have the same made-up names, so they match by position."""
    exact = {column.name: column for column in table.columns}
    if not table.options.header_row:
        exact = _without_target(exact, schema)
    exact |= {name: table.column(name) for name in names if name in table.aliases}
    spare, wanted = defaultdict(list), defaultdict(list)
    for name in exact.keys() - {*schema.names, schema.target.name}:
        spare[_loosely(name)].append(name)
    for name in set(names) - exact.keys():
        wanted[_loosely(name)].append(name)
    exact |= {group[0]: exact[spare[key][0]] for key, group in wanted.items() if len(group) == len(spare[key]) == 1}
    if absent := [name for name in names if name in needed and name not in exact]:
        raise _absent_columns(absent, table)
    return exact


def _absent_columns(absent: list[str], table: Table) -> InputError:
    cause = PluralMessage(
        "The file lacks the column {columns}, which the tree may ask about.",
        "The file lacks the columns {columns}, which the tree may ask about.",
        len(absent),
        columns=all_of(map(quoted, absent), most=8),
    )
    remedy = (
        Message(
            "Its columns are {columns}; name them as in the training file.",
            columns=all_of(map(quoted, table.names), most=8),
        )
        if table.options.header_row
        else Message("It has no header; name them as in the training file.")
    )
    return InputError(sentences(cause, remedy))


def _without_target(columns: dict[str, TableColumn], schema: Schema) -> dict[str, TableColumn]:
    """Where a file without a header stops one short of the last feature, it is the target that was taken out."""
    names = [default_name(position) for position in range(len(columns) + 1)]
    if names[-1] not in schema.names or schema.target.name not in names:
        return columns
    names.remove(schema.target.name)
    return dict(zip(names, columns.values(), strict=True))


def _loosely(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", _as_now_read(name)).casefold().replace("_", " ").split())


def _as_now_read(saved: str) -> str:
    """Older saved trees hold names and labels with Weka's quotes or Excel's escapes still in them."""
    return re.sub("\r\n?", "\n", unescaped(re.sub(r"(?s)^'(.*)'$", r"\1", saved))).strip()


def _foreign_conventions(readings: dict[str, Reading], forms: dict[str, ColumnFormat]) -> dict[str, bool]:
    """For numbers and for dates: this file's own convention, if it shows one that is not the training file's."""
    found = {}
    for kind in ("numeric", "date"):
        shown = {
            (reading.proven, is_swapped(forms[name]))
            for name, reading in readings.items()
            if forms[name].kind == kind and reading.proven is not None
        }
        if shown in ({(True, False)}, {(False, True)}):
            found[kind] = (True, False) in shown
    return found


def _refuse_other_spelling(form: ColumnFormat, cell: str) -> None:
    """Digits of which none can be read are values in an unknown spelling, and must not pass for missing values."""
    if any(map(str.isdigit, cell)):
        if form.kind == "date":
            message = Message(
                "In {column}, no cell can be read as a date: the first is {cell}. "
                "Write them as in the training file, or like 2024-01-31."
            )
        else:
            message = Message(
                "In {column}, no cell can be read as a number: the first is {cell}. "
                "Write them as in the training file, or like 1234.5."
            )
        raise InputError(message.filled(column=quoted(form.name), cell=quoted(cell)))


def _codes(text: Strings, column: Column, form: ColumnFormat) -> tuple[Floats, list[str]]:
    """The cells in the training codes, and the labels that have none."""
    found = read_categories(Cells.of(text), replace(form, merge_spellings=False))
    labels: list[str] = found.labels.to_pylist()
    code_of = {label: code for code, label in enumerate(column.categories)}
    if not code_of.keys() >= set(labels):
        code_of = {_as_now_read(label): code for label, code in code_of.items()} | code_of
    if column.comparison:  # another library's categories may be whole numbers, which pandas writes as 1.0 beside a NaN
        code_of = {f"{label}.0": code for label, code in code_of.items() if label.isdigit()} | code_of
    if form.merge_spellings and (new := [label for label in labels if label not in code_of]):
        known = spelling_keys(column.categories)
        by_key = {key: code for code, key in enumerate(known)}
        keys = spelling_keys(new, among=column.categories)
        code_of |= {label: by_key[key] for label, key in zip(new, keys, strict=True) if key in by_key}
    codes = np.array([*(code_of.get(label, UNSEEN) for label in labels), np.nan])  # MISSING_CODE lands on the last
    return codes[found.codes], [label for label in labels if label not in code_of]
