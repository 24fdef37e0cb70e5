"""The columns of a table, each with its values, its format and what the user should know about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.data import identifiers
from explorer.data.categories import GAP, Categories, read_categories
from explorer.data.cells import Cells, Text, quoted, spread, tidy
from explorer.data.column_format import ColumnFormat
from explorer.data.dates import SHORT_YEAR
from explorer.data.kinds import Guess, count_distinct, guess_kind
from explorer.data.numbers import CURRENCY_SIGNS
from explorer.data.numbers_and_dates import Reading, with_convention
from explorer.data.options import ReadOptions
from explorer.text.conditions import value_text
from explorer.text.words import counted, listed
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Column, Kind


@dataclass(frozen=True, eq=False)
class TableColumn:
    format: ColumnFormat
    text: Text  # (n_rows,) as typed
    values: Floats | Categories  # (n_rows,) numbers or seconds since 1970, NaN where missing; or categories
    gaps: int
    distinct: int
    notes: tuple[str, ...] = ()
    left_out: str | None = None  # why it is not used by default; completes "it is ..."

    @property
    def name(self) -> str:
        return self.format.name

    @property
    def kind(self) -> Kind:
        return self.format.kind

    @property
    def feature_kind(self) -> Kind:
        """Its kind in a tree: an identifier that the user puts back is categorical, as in the textbook's trap."""
        return "categorical" if self.left_out not in (None, identifiers.EMPTY) else self.kind


def read_columns(
    names: Sequence[str], texts: Sequence[Text], options: ReadOptions, has_index: bool
) -> tuple[tuple[TableColumn, ...], ReadOptions]:
    """The columns, and the options with the decimal mark and the order of day and month filled in."""
    chosen = dict(options.kinds)
    guesses = [guess_kind(name, text, options, chosen.get(name)) for name, text in zip(names, texts, strict=True)]
    conventions = {"numeric": _decimal_comma(guesses, options)}
    conventions["date"] = _day_first(guesses, options, conventions["numeric"][0])
    columns = []
    for position, guess in enumerate(guesses):
        if isinstance(guess.content, Cells):
            column = category_column(guess.text, guess.content, guess.form)
            if guess.has_zeros:
                note = f"{quoted(column.name)} is read as categories, to keep its leading zeros."
                column = replace(column, notes=(note, *column.notes))
        else:
            column = _ordered_column(guess, guess.content, *conventions[guess.form.kind])
        reason = _reason(column, position == 0, has_index, len(guesses)) if column.name not in chosen else None
        columns.append(replace(column, left_out=reason if column.distinct else identifiers.EMPTY))
    decimal = "," if conventions["numeric"][0] else "."
    return tuple(columns), replace(options, decimal=decimal, day_first=conventions["date"][0])


def category_column(text: Text, cells: Cells, form: ColumnFormat) -> TableColumn:
    found, name = read_categories(cells, form), quoted(form.name)
    notes = []
    if found.merged:
        merges = [f"{listed([*map(quoted, rest)], 'and')} as {quoted(kept)}" for kept, *rest in found.merged]
        notes.append(f"In {name}, spellings of one word are merged: {listed(merges, 'and', most=3)}.")
    if found.alike:
        notes.append(
            f"In {name}, {listed([*map(quoted, found.alike[0])], 'and', most=3)} look alike but are kept apart. "
            "If they mean the same, spell them in one way."
        )
    return TableColumn(form, text, found, int(np.count_nonzero(found.codes == GAP)), len(found.labels), tuple(notes))


def stray_note(form: ColumnFormat, text: Text, reading: Reading) -> str:
    n, example = len(reading.strays), quoted(text[reading.strays[0]].as_py().strip())
    kind = "date" if form.kind == "date" else "number"
    return (
        f"In {quoted(form.name)}, {counted(n, 'cell')} "
        + (f"({example}) is not a {kind} and counts" if n == 1 else f"such as {example} are not {kind}s and count")
        + " as missing."
    )


def _ordered_column(guess: Guess, reading: Reading, swapped: bool, is_sure: bool) -> TableColumn:
    form, values = with_convention(guess.form, reading.is_swapped(swapped)), reading.values(swapped)
    notes = [stray_note(form, guess.text, reading)] if len(reading.strays) else []
    row = reading.doubtful
    if row is not None and (reading.proven is not None or not is_sure):
        choice = "the order of day and month" if form.kind == "date" else "the decimal mark"
        remedy = f"choose {choice}" if reading.proven is None else "write the whole column in one way"
        other = reading.usual if values is reading.swapped else reading.swapped
        notes.append(
            f"In {quoted(form.name)}, {quoted(guess.text[row].as_py().strip())} is read as {_shown(form, values[row])}"
            + (f", {'day' if form.day_first else 'month'} first" if form.kind == "date" else "")
            + f". If it means {_shown(form, other[row])}, {remedy}."
        )
    if reading.usual is not reading.swapped:  # not bare numbers
        notes += _spelling_notes(form, guess.text, values)
    gaps = int(np.count_nonzero(np.isnan(values)))
    return TableColumn(form, guess.text, values, gaps, count_distinct(values), tuple(notes))


def _spelling_notes(form: ColumnFormat, text: Text, values: Floats) -> Iterator[str]:
    known = np.flatnonzero(~np.isnan(values))
    rows = known[spread(len(known), 200)]
    sample, name = tidy(text.take(rows)).to_pylist(), quoted(form.name)
    if not sample:
        return
    example = f"{quoted(sample[0])} is {_shown(form, values[rows[0]])}"
    if form.unit:
        yield f"{name} is read as numbers, without the unit: {example}."
    elif form.clock:
        yield f"{name} holds times, which are read as numbers of hours: {example}."
    elif form.kind == "date" and SHORT_YEAR.match(sample[0]):
        yield f"{name} has two-digit years, which are read as 1969 to 2068: {example}."
    if len(signs := sorted(set(CURRENCY_SIGNS) & set("".join(sample)))) > 1:
        yield f"{name} mixes {listed(signs, 'and')}. The amounts are compared as they stand, without conversion."


def _shown(form: ColumnFormat, value: float) -> str:
    return value_text(Column(form.name, form.kind), round(value, 2) if form.clock else value)


def _reason(column: TableColumn, is_first: bool, has_index: bool, n_columns: int) -> str | None:
    if isinstance(column.values, Categories):
        return identifiers.text_reason(column.name, column.values)
    if column.kind == "date" or column.format.unit or column.format.clock or n_columns <= 2:
        return None  # in a table of two columns, 1, 2, 3 is what there is to learn from
    return identifiers.number_reason(column.name, column.values, column.distinct, is_first, has_index)


def _decimal_comma(guesses: list[Guess], options: ReadOptions) -> tuple[bool, bool]:
    """For columns that do not settle it themselves: whether the comma is the decimal mark, and whether that is sure."""
    if options.decimal is not None:
        return options.decimal == ",", True
    if options.sheet is not None:
        return False, True
    if (proven := _proven(guesses, "numeric")) is not None:
        return proven, True
    doubts = list(_doubts(guesses, "numeric"))
    has_comma = any("," in cell for cell, _ in doubts)
    if options.separator == ";":  # 1.169 beside a bare 850 is a thousand: with three decimals it would be 850.000
        return has_comma or any((reading.usual == reading.swapped).any() for _, reading in doubts), False
    return False, options.separator == "," or not has_comma


def _day_first(guesses: list[Guess], options: ReadOptions, decimal_comma: bool) -> tuple[bool, bool]:
    if options.day_first is not None:
        return options.day_first, True
    if (proven := _proven(guesses, "date")) is not None:
        return proven, False
    has_dots = any("." in cell[:3] for cell, _ in _doubts(guesses, "date"))
    return has_dots or decimal_comma or options.separator == ";", False


def _proven(guesses: list[Guess], kind: Kind) -> bool | None:
    votes = [g.content.proven for g in guesses if isinstance(g.content, Reading) and g.form.kind == kind]
    return None if votes.count(True) == votes.count(False) else votes.count(True) > votes.count(False)


def _doubts(guesses: list[Guess], kind: Kind) -> Iterator[tuple[str, Reading]]:
    """The columns that can be read in two ways, each with a cell that shows it."""
    for guess in guesses:
        if isinstance(guess.content, Reading) and guess.form.kind == kind and guess.content.doubtful is not None:
            yield guess.text[guess.content.doubtful].as_py(), guess.content
