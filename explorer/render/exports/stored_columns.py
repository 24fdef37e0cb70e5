"""A tree's columns as exported code meets them: not read by our reader, but loaded by pandas or into a database."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from explorer.data.cells import Strings, matches, tidy
from explorer.data.column_format import BY_LAST_SIGN, PERCENT, ColumnFormat
from explorer.data.columns import TableColumn
from explorer.data.match_new_file import match
from explorer.data.numbers import parse_numbers
from explorer.data.percentages import by_last_sign, usual_scale
from explorer.interruption import checkpoint
from explorer.pipeline.model import Model
from explorer.pipeline.scoring import asked_columns
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.exports.loaded_spellings import PLAIN_NUMBER, loaded_as, other_spellings
from explorer.tree.arrays import Floats
from explorer.tree.dataset import UNSEEN, Column

MOST_MARKERS = 30  # a column of numbers may hold any number of stray words
_PLAIN_TIME = r"\d+:\d\d(?::\d\d(?:\.\d+)?)?"
_ZONE = r"[-+]\d\d:\d\d"
_PLAIN_DATE = rf"\d{{4}}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|{_ZONE})?)?"


@dataclass(frozen=True, eq=False)
class StoredColumn:
    column: Column
    format: ColumnFormat
    markers: list[str]  # the cells that mean missing, other than the empty one
    spellings: list[list[str]]  # for each category: its own name first, then whatever else was read as it
    loaded: list[list[str]]  # for each category: its spellings once it is loaded as a number or a boolean
    needs_text: bool  # loaded so, two of its categories would be one
    # The rest is known only from the table.
    values: Floats | None = None  # the distinct numbers or dates, sorted
    has_empty_cells: bool = False
    has_labels: bool = False  # the file stores codes, and the categories are their value labels
    has_zones: bool = False  # times such as 08:30+02:00
    unusual: tuple[str, float] | None = None  # a cell that other programs do not read as we do, and its value

    @property
    def heading(self) -> str:
        """Its name with any padding that it has in the file."""
        return self.format.heading or self.column.name

    @property
    def others(self) -> int | None:
        """The code of the category that any new one counts as, if an imported model has one."""
        name, categories = self.format.others, self.column.categories
        return categories.index(name) if name and name in categories else None

    @property
    def is_percentage(self) -> bool:
        """Whether the file holds 0.3 where the tree has 30."""
        return self.format.scale == PERCENT

    @property
    def is_plain_number(self) -> bool:
        return self.column.kind == "numeric" and not self.format.clock

    @property
    def marker_texts(self) -> list[str]:
        """The markers that must be recognised by their spelling."""
        if self.is_plain_number:
            markers = [marker for marker in self.markers if not re.fullmatch(PLAIN_NUMBER, marker.strip())]
            loaded = (text for marker in markers if marker.isalpha() for text in loaded_as(marker))
        else:
            markers, loaded = self.markers, (text for marker in self.markers for text in loaded_as(marker))
        taken = {text for texts in (*self.spellings, *self.loaded) for text in texts}
        return [text for text in dict.fromkeys([*markers, *loaded]) if text not in taken]

    @property
    def marker_numbers(self) -> list[float]:
        """The markers that load as numbers, such as -999."""
        if not (self.is_plain_number and self.markers):
            return []
        point, comma = parse_numbers(tidy(pa.array(self.markers, pa.string())))
        usual, other = (comma, point) if self.format.decimal == "," else (point, comma)
        numbers = np.unique(np.where(np.isnan(usual), other, usual))
        return [number for number in numbers[np.isfinite(numbers)].tolist() if not self.holds(number)]

    def holds(self, number: float) -> bool:
        """Return whether the table is at hand and has this value."""
        if self.values is None:
            return False
        place = self.values.searchsorted(number)
        return bool(place < len(self.values) and self.values[place] == number)

    def texts(self, codes: tuple[int, ...] | list[int], as_loaded: bool = True) -> list[str]:
        """Return every spelling of these categories."""
        lists = (self.spellings, self.loaded) if as_loaded else (self.spellings,)
        return list(dict.fromkeys(text for code in codes for of_code in lists for text in of_code[code]))


def stored_columns(model: Model, train_test: TrainTestSplit | None) -> dict[str, StoredColumn]:
    """Return each column that the tree asks about, by name, with what its table shows if that is at hand."""
    columns, formats = asked_columns(model.tree), {form.name: form for form in model.formats}
    found = [_as_saved(column, formats.get(column.name, ColumnFormat(column.name, column.kind))) for column in columns]
    if train_test and columns:
        table = train_test.train.table
        X = match(table, replace(model.tree.schema, features=tuple(columns)), model.formats).X
        for j, stored in enumerate(found):
            checkpoint()
            found[j] = _as_typed(stored, table.column(stored.column.name), X[:, j])
    return {stored.column.name: stored for stored in found}


def _as_saved(column: Column, form: ColumnFormat) -> StoredColumn:
    own = [name for name in column.categories if not form.others or name != form.others]
    found, needs_text = other_spellings(own)
    as_loaded = dict(zip(own, found, strict=True))
    loaded = [as_loaded.get(name, []) for name in column.categories]
    markers = [marker for marker in form.missing or () if marker.strip()]
    spellings = [[name] for name in column.categories]
    return StoredColumn(column, form, markers, spellings, loaded, needs_text)


def _as_typed(stored: StoredColumn, typed: TableColumn, values: Floats) -> StoredColumn:
    cells, is_missing = typed.declared.cells.get(stored.column.kind, typed.text), np.isnan(values)
    # A tree that an earlier version saved knows neither the heading nor the scale.
    scale = stored.format.scale or typed.format.scale
    if scale == BY_LAST_SIGN:
        cells = by_last_sign(typed.shown)
        scale = usual_scale(cells) if typed.format.scale else ""
    form = replace(stored.format, heading=typed.format.heading, scale=scale)
    missing: list[str] = cells.filter(is_missing).unique()[:MOST_MARKERS].to_pylist()
    markers = list(dict.fromkeys(text for cell in (*stored.markers, *missing) for text in (cell.strip(), cell) if text))
    stored = replace(stored, format=form, markers=markers, has_empty_cells="" in missing)
    cells, values = cells.filter(~is_missing), values[~is_missing]
    if stored.column.is_categorical:
        has_labels = "numeric" in typed.declared.cells
        return replace(stored, spellings=_spellings(stored.column, cells, values), has_labels=has_labels)
    cells = tidy(cells)
    has_zones = stored.column.kind == "date" and bool(matches(cells, f":.*(?:Z|{_ZONE})$").any())
    return replace(stored, values=np.unique(values), has_zones=has_zones, unusual=_unusual(stored, cells, values))


def _spellings(column: Column, cells: Strings, codes: Floats) -> list[list[str]]:
    spellings, encoded = [[name] for name in column.categories], cells.dictionary_encode()
    firsts = np.unique(encoded.indices.to_numpy(), return_index=True)[1]
    for cell, code in zip(encoded.dictionary.to_pylist(), codes[firsts], strict=True):
        if code != UNSEEN:
            spellings[int(code)] += [cell.strip(), cell]
    return spellings


def _unusual(stored: StoredColumn, cells: Strings, values: Floats) -> tuple[str, float] | None:
    if stored.is_percentage:
        return None
    if stored.is_plain_number:
        is_usual = matches(cells, f"^{PLAIN_NUMBER}$")
        is_usual[is_usual] = cells.filter(is_usual).cast(pa.float64()).to_numpy() == values[is_usual]  # 1.234
        is_usual |= np.isinf(values)
    else:
        is_usual = matches(cells, f"^{_PLAIN_TIME if stored.format.clock else _PLAIN_DATE}$")
    return None if is_usual.all() else (cells[row := int(is_usual.argmin())].as_py(), float(values[row]))
