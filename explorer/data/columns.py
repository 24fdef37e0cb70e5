"""The columns of a table, each with its values, its format and what the user should know about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.data.bounds import BOUND
from explorer.data.categories import MISSING_CODE, Categories, in_declared_order, read_categories
from explorer.data.cells import Cells, Strings, evenly_spaced, matches, quoted, tidy
from explorer.data.column_format import PERCENT, ColumnFormat
from explorer.data.column_kinds import Guess, count_distinct, guess_kind
from explorer.data.dates import SHORT_YEAR
from explorer.data.decimal_mark_and_date_order import Reading, with_convention
from explorer.data.declared import UNDECLARED, Declared
from explorer.data.formats.contents import Contents
from explorer.data.identifier_columns import left_out_reasons
from explorer.data.left_out_reasons import LeftOutReason
from explorer.data.numbers import CURRENCY_SIGNS
from explorer.data.options import ReadOptions
from explorer.data.percentages import on_scale, usual_scale, with_plain_signs
from explorer.interruption import checkpoint
from explorer.text.conditions import value_text
from explorer.text.lists import all_of, sentences
from explorer.text.messages import Message, Note, PluralMessage, Text
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Column, Kind


@dataclass(frozen=True, eq=False)
class TableColumn:
    format: ColumnFormat
    text: Strings  # (n_rows,) as typed
    values: Floats | Categories  # (n_rows,) numbers or seconds since 1970, NaN where missing; or categories
    n_missing: int
    distinct: int
    notes: tuple[Text, ...] = ()
    left_out: LeftOutReason | None = None  # why it is not used by default
    shown: Strings = None  # (n_rows,) as the file shows them: `text` has a workbook's percentages on one scale
    declared: Declared = UNDECLARED

    @property
    def name(self) -> str:
        return self.format.name

    @property
    def kind(self) -> Kind:
        return self.format.kind

    @property
    def feature_kind(self) -> Kind:
        """Its kind in a tree: an identifier that the user puts back is categorical, as in the textbook's trap."""
        return "categorical" if self.left_out and self.left_out.names_rows else self.kind


def read_columns(contents: Contents) -> tuple[tuple[TableColumn, ...], ReadOptions]:
    """Return the columns, and the options with the decimal mark and the order of day and month filled in."""
    layout, options = contents.layout, contents.options
    chosen = dict(options.kinds)
    guesses = [
        _guess(name, text, contents, chosen.get(name)) for name, text in zip(layout.names, layout.columns, strict=True)
    ]
    conventions = {"numeric": _decimal_comma(guesses, options)}
    conventions["date"] = _day_first(guesses, options, conventions["numeric"][0])
    columns = []
    for guess, shown in zip(guesses, layout.columns, strict=True):
        checkpoint()
        declared = contents.declared.get(guess.form.name, UNDECLARED)
        if isinstance(guess.content, Cells):
            column = category_column(guess.text, guess.content, guess.form, declared.labels)
        else:
            column = _ordered_column(guess, guess.content, *conventions[guess.form.kind])
        columns.append(replace(column, notes=(*guess.notes, *column.notes), shown=shown, declared=declared))
    reasons = left_out_reasons(columns, layout.has_index)
    if layout.has_row_names:
        reasons[0] = reasons[0] or LeftOutReason.IDENTIFIER
    columns = [
        _left_out(column, reason, column.name in chosen) for column, reason in zip(columns, reasons, strict=True)
    ]
    decimal = "," if conventions["numeric"][0] else "."
    return tuple(columns), replace(options, decimal=decimal, day_first=conventions["date"][0])


def _guess(name: str, text: Strings, contents: Contents, chosen: Kind | None) -> Guess:
    checkpoint()
    scale, note = "", None
    if contents.sheets:
        text = with_plain_signs(text)
        scale = usual_scale(text)
        text, note = on_scale(name, text, scale, contents.options.missing or ())
    guess = guess_kind(name, text, contents.options, chosen, contents.declared.get(name, UNDECLARED))
    if guess.form.kind != "numeric" and scale != PERCENT and note is None:
        scale = ""
    heading = contents.layout.headings.get(name, "")
    if not scale and not heading:
        return guess
    form = replace(guess.form, scale=scale, heading=heading)
    return replace(guess, form=form, notes=(note, *guess.notes) if note else guess.notes)


def _left_out(column: TableColumn, reason: LeftOutReason | None, is_chosen: bool) -> TableColumn:
    if not column.distinct:
        reason = LeftOutReason.EMPTY
    elif column.declared.is_set_aside:
        reason = LeftOutReason.SET_ASIDE
    elif is_chosen:
        reason = None
    return replace(column, left_out=reason) if reason else column


def category_column(text: Strings, cells: Cells, form: ColumnFormat, order: Sequence[str] = ()) -> TableColumn:
    found, name = read_categories(cells, form), quoted(form.name)
    if order:
        found = in_declared_order(found, order)
    notes: list[Text] = []
    if found.merged:
        merges = [
            # Translators: an item in a list of merged spellings, as in "'yes' and 'YES' as 'Yes'".
            Message("{spellings} as {kept}", spellings=all_of(map(quoted, rest)), kept=quoted(kept))
            for kept, *rest in found.merged
        ]
        notes.append(
            Note(
                Message(
                    "In {column}, spellings of one word are merged: {merges}.",
                    column=name,
                    merges=all_of(merges, most=3),
                )
            )
        )
    if found.alike and not order:
        notes.append(
            Message(
                "In {column}, {values} look alike but are kept apart. If they mean the same, spell them in one way.",
                column=name,
                values=all_of(map(quoted, found.alike[0]), most=3),
            )
        )
    return TableColumn(
        form, text, found, int(np.count_nonzero(found.codes == MISSING_CODE)), len(found.labels), tuple(notes)
    )


def stray_note(form: ColumnFormat, text: Strings, reading: Reading) -> Message:
    """Return the warning that some cells of a column of numbers or dates cannot be read."""
    if form.kind == "date":
        note = PluralMessage(
            "In {column}, {n} cell ({example}) is not a date and counts as missing.",
            "In {column}, {n} cells such as {example} are not dates and count as missing.",
            len(reading.strays),
        )
    else:
        note = PluralMessage(
            "In {column}, {n} cell ({example}) is not a number and counts as missing.",
            "In {column}, {n} cells such as {example} are not numbers and count as missing.",
            len(reading.strays),
        )
    return note.filled(column=quoted(form.name), example=quoted(text[reading.strays[0]].as_py().strip()))


def _ordered_column(guess: Guess, reading: Reading, swapped: bool, is_sure: bool) -> TableColumn:
    form, values = with_convention(guess.form, reading.is_swapped(swapped)), reading.values(swapped)
    notes: list[Text] = [stray_note(form, guess.text, reading)] if len(reading.strays) else []
    row = reading.doubtful
    if row is not None and (reading.proven is not None or not is_sure):
        other = reading.usual if values is reading.swapped else reading.swapped
        note = sentences(
            _read_as(form).filled(
                column=quoted(form.name), cell=quoted(guess.text[row].as_py().strip()), value=_shown(form, values[row])
            ),
            _remedy(form, is_mixed=reading.proven is not None).filled(value=_shown(form, other[row])),
        )
        notes.append(note)
    if reading.usual is not reading.swapped:  # not bare numbers
        notes += _spelling_notes(form, guess.text, values)
    n_missing = int(np.count_nonzero(np.isnan(values)))
    return TableColumn(form, guess.text, values, n_missing, count_distinct(values), tuple(notes))


def _read_as(form: ColumnFormat) -> Message:
    if form.kind != "date":
        return Message("In {column}, {cell} is read as {value}.")
    if form.day_first:
        return Message("In {column}, {cell} is read as {value}, day first.")
    return Message("In {column}, {cell} is read as {value}, month first.")


def _remedy(form: ColumnFormat, is_mixed: bool) -> Message:
    if is_mixed:
        return Message("If it means {value}, write the whole column in one way.")
    if form.kind == "date":
        return Message("If it means {value}, choose the order of day and month.")
    return Message("If it means {value}, choose the decimal mark.")


def _spelling_notes(form: ColumnFormat, text: Strings, values: Floats) -> Iterator[Text]:
    known = np.flatnonzero(~np.isnan(values))
    rows = known[evenly_spaced(len(known), 200)]
    sample, name = tidy(text.take(rows)).to_pylist(), quoted(form.name)
    if not sample:
        return
    example = {"column": name, "cell": quoted(sample[0]), "value": _shown(form, values[rows[0]])}
    if form.unit:
        yield Note(Message("{column} is read as numbers, without the unit: {cell} is {value}.", **example))
    elif form.clock:
        yield Note(Message("{column} holds times, which are read as numbers of hours: {cell} is {value}.", **example))
    elif form.kind == "date" and SHORT_YEAR.match(sample[0]):
        yield Message("{column} has two-digit years, which are read as 1969 to 2068: {cell} is {value}.", **example)
    if form.bounds and len(bounded := np.flatnonzero(matches(tidy(text), BOUND) & ~np.isnan(values))):
        yield Note(
            Message(
                "In {column}, bounds are read as numbers, to keep their place in the order: {cell} is {value}.",
                column=name,
                cell=quoted(text[bounded[0]].as_py().strip()),
                value=_shown(form, values[bounded[0]]),
            )
        )
    if len(signs := sorted(set(CURRENCY_SIGNS) & set("".join(sample).replace("￥", "¥")))) > 1:
        yield Message(
            "{column} mixes {currencies}. The amounts are compared as they stand, without conversion.",
            column=name,
            currencies=all_of(signs),
        )


def _shown(form: ColumnFormat, value: float) -> str:
    """The value is never missing, so this is a figure or a date, alike in every language."""
    return value_text(Column(form.name, form.kind), round(value, 2) if form.clock else value)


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
