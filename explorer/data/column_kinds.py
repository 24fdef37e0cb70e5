"""Whether a column holds numbers, dates or categories."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from explorer.data.bounds import BOUND
from explorer.data.categories import are_codes
from explorer.data.cells import Cells, Strings, evenly_spaced, flags, matches, quoted, tidy
from explorer.data.chinese_spellings import respelled_cell
from explorer.data.column_format import ColumnFormat
from explorer.data.dates import is_date
from explorer.data.decimal_mark_and_date_order import Reading, read_cells, read_plain
from explorer.data.declared import UNDECLARED, Declared
from explorer.data.missing_values import MISSING_IN_TEXT, is_marker
from explorer.data.numbers import common_unit, is_number
from explorer.data.options import ReadOptions
from explorer.errors import InputError
from explorer.text.messages import Message, Note, Text
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Kind

MANY_VALUES = 20  # more distinct numbers than this are a measurement, not a set of labels
SAMPLED_CELLS = 60
LAST_DAY = 31


@dataclass(frozen=True, eq=False)
class Guess:
    text: Strings
    form: ColumnFormat  # its decimal mark and date order are still open: other columns have a say
    content: Reading | Cells  # the latter for categories
    notes: tuple[Text, ...] = ()


def guess_kind(name: str, text: Strings, options: ReadOptions, chosen: Kind | None, declared: Declared) -> Guess:
    """Return a column as the kind that the user chose, or else that the file declares, or else that its cells show."""
    if chosen:
        text = declared.cells.get(chosen, text)
    kind = chosen or declared.kind
    if kind is None and declared.is_text:
        guess = _guess(name, text, options, None)
        return guess if guess.form.kind != "numeric" else _guess(name, text, options, "categorical")
    if kind == "categorical":
        cells = Cells.of(text)
        return Guess(text, category_format(name, cells, options, declared), cells)
    return _guess(name, text, options, kind)


def _guess(name: str, text: Strings, options: ReadOptions, chosen: Kind | None) -> Guess:
    numeric = ColumnFormat(name, "numeric", options.missing)
    plain = read_plain(text, numeric) if chosen in (None, "numeric") else None
    if plain and chosen:
        return Guess(text, numeric, plain)
    if plain and not _are_words(text, plain):
        return _by_leading_zeros(Guess(text, numeric, plain), text, plain.usual, options)
    cells = Cells.of(text)
    if chosen != "categorical" and not plain:
        filled = np.flatnonzero(~is_marker(cells.distinct, numeric.markers)[cells.index])
        sample = cells.distinct.take(cells.index[filled[evenly_spaced(len(filled), SAMPLED_CELLS)]]).to_pylist()
        for form in _candidates(numeric, sample, chosen):
            form, reading = _with_bounds(cells, form, read_cells(cells, form))
            if len(reading.strays) < len(filled) if chosen else _is_nearly_all(reading, cells):
                guess = Guess(text, form, reading)
                is_bare = not chosen and form == numeric
                return _by_leading_zeros(guess, tidy(text), reading.usual, options) if is_bare else guess
        if chosen and sample:
            raise _unreadable(name, chosen, sample[0])
        if chosen:
            return Guess(text, replace(numeric, kind=chosen), read_cells(cells, numeric))
    return Guess(text, category_format(name, cells, options), cells)


def category_format(name: str, cells: Cells, options: ReadOptions, declared: Declared = UNDECLARED) -> ColumnFormat:
    if declared.labels:  # each is a category of its own, even NA
        labels = {label.lower() for label in declared.labels}
        markers = tuple(marker for marker in MISSING_IN_TEXT if marker.lower() not in labels)
        missing = markers if options.missing is None and markers != MISSING_IN_TEXT else options.missing
        return ColumnFormat(name, "categorical", missing, merge_spellings=False)
    keeps_na = options.missing is None and are_codes(cells)
    return ColumnFormat(
        name, "categorical", options.missing, keeps_na=keeps_na, merge_spellings=options.merge_spellings
    )


def count_distinct(values: Floats) -> int:
    known = np.sort(values)[: len(values) - np.count_nonzero(np.isnan(values))]
    return int(np.count_nonzero(known[1:] != known[:-1])) + (len(known) > 0)


def _unreadable(name: str, kind: Kind, cell: str) -> InputError:
    message = (
        Message("{column} cannot be read as dates: it holds values such as {example}. Read it as categories.")
        if kind == "date"
        else Message("{column} cannot be read as numbers: it holds values such as {example}. Read it as categories.")
    )
    return InputError(message.filled(column=quoted(name), example=quoted(cell)))


def _candidates(numeric: ColumnFormat, sample: list[str], chosen: Kind | None) -> Iterator[ColumnFormat]:
    """The formats that a sample of the filled cells makes worth trying on them all."""
    digits = [cell for cell in sample if len(cell) < 60 and any(map(str.isdigit, cell))]
    if chosen != "date":
        if unit := common_unit([cell.replace("+ ", " ") for cell in digits]):
            yield replace(numeric, unit=unit)
        if 2 * sum(":" in respelled_cell(cell)[1:4] for cell in digits) > len(digits):
            yield replace(numeric, clock=True)
        if chosen or 5 * sum(map(is_number, digits)) > len(sample) or _has_bounds(digits):
            yield numeric
    if chosen == "date" or (chosen is None and 5 * sum(map(is_date, digits)) > len(sample)):
        yield replace(numeric, kind="date")


def _has_bounds(cells: list[str]) -> bool:
    return any(re.match(BOUND, cell) for cell in cells)


def _with_bounds(cells: Cells, form: ColumnFormat, reading: Reading) -> tuple[ColumnFormat, Reading]:
    """The column read again if it has cells such as 10+ or <0.5 beside its numbers."""
    if form.kind != "numeric" or form.clock or not len(reading.strays) or np.isnan(reading.usual).all():
        return form, reading
    is_bound = matches(cells.distinct, BOUND)
    if not is_bound.any():
        return form, reading
    bounded = replace(form, bounds=True)
    again = read_cells(cells, bounded)
    open_ends = again.usual[(is_bound & matches(cells.distinct, r"\+"))[cells.index]]
    if (open_ends < np.nanmax(reading.usual)).any() and count_distinct(reading.usual) <= MANY_VALUES:
        return form, reading  # school marks: 2+ lies between 1 and 2
    if np.isin(open_ends, reading.usual).any():
        bounded = replace(bounded, plus_is_more=True)
        again = read_cells(cells, bounded)
    return bounded, again


def _is_nearly_all(reading: Reading, cells: Cells) -> bool:
    """Whether the unreadable cells are slips among numbers, and not categories like "more" beside 2 and 4."""
    n_strays, n_read = len(reading.strays), int(np.count_nonzero(~np.isnan(reading.usual)))
    if not n_strays or not n_read:
        return bool(n_read)
    share, n_values = n_strays / (n_strays + n_read), count_distinct(reading.usual)
    n_words = len(np.unique(cells.index[reading.strays]))
    if n_values > MANY_VALUES and n_words <= 3:  # a marker of the file's own, such as "not measured"
        return share <= 0.6
    if n_values >= 8 or (n_values >= 4 and n_strays <= 3 and n_strays <= n_words + 1):
        return share <= 0.2
    return share <= 0.02 or (n_strays == 1 and n_read >= 15)


def _are_words(text: Strings, plain: Reading) -> bool:
    """Whether a column has only markers, of which "None" and "-" would be categories."""
    return bool(np.isnan(plain.usual).all() and matches(text.unique(), r"(?i)none|-").any())


def _by_leading_zeros(guess: Guess, text: Strings, numbers: Floats, options: ReadOptions) -> Guess:
    """Whole numbers such as 007 are codes. Two digits, never 1 beside 01, may be months, hours or minutes."""
    name = guess.form.name
    if (np.floor(numbers[:100]) < numbers[:100]).any():
        return guess
    if text[0].as_py().startswith(" ") or text[-1].as_py().startswith(" "):
        text = tidy(text)
    padded = flags(pc.starts_with(text, "0")) & (numbers >= 1)
    if not padded.any() or not matches(tidy(text).filter(~np.isnan(numbers)), r"^\d+$").all():
        return guess
    if np.nanmax(numbers) < 100 and count_distinct(numbers) > MANY_VALUES:
        return guess
    if np.nanmax(numbers) <= LAST_DAY and matches(tidy(text).filter(numbers >= 1), r"^\d\d$").all():
        cell = text[np.argmax(padded)].as_py().strip()
        note = Message(
            "{column} is read as numbers: {cell} is {value}. If it holds codes, read it as categories.",
            column=quoted(name),
            cell=quoted(cell),
            value=int(cell),
        )
        return replace(guess, notes=(Note(note),))
    note = Message("{column} is read as categories, to keep its leading zeros.", column=quoted(name))
    cells = Cells.of(guess.text)
    return Guess(guess.text, category_format(name, cells, options), cells, (Note(note),))
