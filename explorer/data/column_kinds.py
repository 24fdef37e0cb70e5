"""Whether a column holds numbers, dates or categories."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from explorer.data.categories import are_codes
from explorer.data.cells import Cells, Strings, evenly_spaced, flags, matches, quoted, tidy
from explorer.data.column_format import ColumnFormat
from explorer.data.dates import is_date
from explorer.data.decimal_mark_and_date_order import Reading, read_cells, read_plain
from explorer.data.missing_values import is_marker
from explorer.data.numbers import common_unit, is_number
from explorer.data.options import ReadOptions
from explorer.errors import InputError
from explorer.text.messages import Message
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Kind

MANY_VALUES = 20  # more distinct numbers than this are a measurement, not a set of labels
SAMPLED_CELLS = 60


@dataclass(frozen=True, eq=False)
class Guess:
    text: Strings
    form: ColumnFormat  # its decimal mark and date order are still open: other columns have a say
    content: Reading | Cells  # the latter for categories
    has_zeros: bool = False  # digits that are categories because they are written like 007


def guess_kind(name: str, text: Strings, options: ReadOptions, chosen: Kind | None) -> Guess:
    numeric = ColumnFormat(name, "numeric", options.missing)
    plain = read_plain(text, numeric) if chosen in (None, "numeric") else None
    if plain and (chosen or _holds_quantities(text, plain)):
        return Guess(text, numeric, plain)
    cells = Cells.of(text)
    has_zeros = plain is not None and not np.isnan(plain.usual).all()
    if chosen != "categorical" and not plain:
        filled = np.flatnonzero(~is_marker(cells.distinct, numeric.markers)[cells.index])
        sample = cells.distinct.take(cells.index[filled[evenly_spaced(len(filled), SAMPLED_CELLS)]]).to_pylist()
        for form in _candidates(numeric, sample, chosen):
            reading = read_cells(cells, form)
            if len(reading.strays) < len(filled) if chosen else _is_nearly_all(reading, cells):
                has_zeros = not chosen and form == numeric and _is_zero_padded(tidy(text), reading.usual)
                if not has_zeros:
                    return Guess(text, form, reading)
        if chosen and sample:
            raise _unreadable(name, chosen, sample[0])
        if chosen:
            return Guess(text, replace(numeric, kind=chosen), read_cells(cells, numeric))
    return Guess(text, category_format(name, cells, options), cells, has_zeros)


def category_format(name: str, cells: Cells, options: ReadOptions) -> ColumnFormat:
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
        if unit := common_unit(digits):
            yield replace(numeric, unit=unit)
        if 2 * sum(":" in cell[1:4] for cell in digits) > len(digits):
            yield replace(numeric, clock=True)
        if chosen or 5 * sum(map(is_number, digits)) > len(sample):
            yield numeric
    if chosen == "date" or (chosen is None and 5 * sum(map(is_date, digits)) > len(sample)):
        yield replace(numeric, kind="date")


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


def _holds_quantities(text: Strings, plain: Reading) -> bool:
    if np.isnan(plain.usual).all():  # only markers, of which "None" and "-" would be categories
        return not matches(text.unique(), r"(?i)none|-").any()
    return not _is_zero_padded(text, plain.usual)


def _is_zero_padded(text: Strings, numbers: Floats) -> bool:
    """Whether these are codes such as 007 or 02134. Two digits with many values are days or minutes."""
    if (np.floor(numbers[:100]) < numbers[:100]).any():
        return False
    if text[0].as_py().startswith(" ") or text[-1].as_py().startswith(" "):
        text = tidy(text)
    suspects = flags(pc.starts_with(text, "0")) & (numbers >= 1)
    if not suspects.any() or not matches(tidy(text).filter(~np.isnan(numbers)), r"^\d+$").all():
        return False
    return bool(np.nanmax(numbers) >= 100 or count_distinct(numbers) <= MANY_VALUES)
