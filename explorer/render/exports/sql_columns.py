"""How SQL asks about one column, whichever type a loader gave it."""

import math
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

import numpy as np

from explorer.render.exports.sql_dialects import Dialect
from explorer.render.exports.sql_numbers import float32_twin, in_float32, largest_fraction, number
from explorer.render.exports.stored_columns import StoredColumn
from explorer.tree.condition import Condition

NEVER = "1 = 0"  # not every database has FALSE
_NUMBER_SIGNS = "0123456789+-.eE Infity"
_LAST_DIGIT = 1e-9  # of an hour; SQLite drops digits when it writes a number as text


@dataclass(frozen=True)
class SqlColumn(ABC):
    stored: StoredColumn
    dialect: Dialect
    divides_rows: bool  # whether the tree does so with a missing value; if not, that is like any new category

    @property
    def heading(self) -> str:
        return self.stored.column.name if self.dialect.trims_names else self.stored.heading

    @cached_property
    def name(self) -> str:
        return self.dialect.name(self.heading)

    @property
    @abstractmethod
    def value(self) -> str:
        """What is compared: NULL for a missing value."""

    @property
    @abstractmethod
    def unreadable(self) -> str | None:
        """A test for a cell that SQLite would misread without an error."""

    def test(self, condition: Condition) -> str:
        """A comparison with NULL is never true, so only a condition that takes missing values has to mention them."""
        test = self._known(condition)
        if not condition.takes_missing:
            return test
        return f"{self.value} IS NULL" if test == NEVER else f"({test} OR {self.value} IS NULL)"

    @abstractmethod
    def _known(self, condition: Condition) -> str:
        """The condition's test of a value that is not missing."""

    @cached_property
    def _markers(self) -> list[str]:
        """SQLite's own import keeps an empty cell as empty text."""
        has_empty = self.dialect.is_sqlite or (self.dialect.is_portable and self.stored.has_empty_cells)
        return [*map(self.dialect.text, [""] * has_empty + self.stored.marker_texts)]

    @cached_property
    def _text(self) -> str:
        """The cell as text, or NULL for a marker."""
        return _unless(self.dialect.as_text(self.name), self._markers)

    @cached_property
    def _cell(self) -> str:
        """The cell in its own type, or NULL for a marker. MySQL cannot make a date of what NULLIF gives."""
        if self.dialect.is_sqlite or not self._markers:
            return _unless(self.name, self._markers)
        return f"CASE WHEN {_among(self.dialect.as_text(self.name), self._markers, True)} THEN {self.name} END"


class CategoryColumn(SqlColumn):
    @cached_property
    def value(self) -> str:
        if self.divides_rows and self._markers:
            return self._text
        return self.dialect.as_text(self.name) if any(self.stored.loaded) else self.name

    @cached_property
    def unreadable(self) -> str | None:
        is_category = any(self.heading in texts for texts in self.stored.spellings)
        if is_category or not self.dialect.is_portable:
            return None
        return f"{self.dialect.as_text(self.name)} = {self.dialect.text(self.heading)}"

    def among(self, codes: tuple[int, ...] | list[int], negated: bool = False) -> str:
        texts = self.stored.texts(codes, as_loaded=self.value != self.name)
        return _among(self.value, [self._literals[text] for text in texts], negated)

    def _known(self, condition: Condition) -> str:
        if (others := self.stored.others) is not None:  # every category is listed, and a new one counts as that one
            if others not in condition.categories:
                return self.among(condition.categories) if condition.categories else NEVER
            refused = sorted(set(range(len(self.stored.spellings))).difference(condition.categories))
            return self.among(refused, negated=True) if refused else f"{self.value} IS NOT NULL"
        if condition.takes_missing:
            return self.among(sorted(condition.refused), negated=True)
        return self.among(condition.categories)

    @cached_property
    def _literals(self) -> dict[str, str]:
        return {text: self.dialect.text(text) for text in self.stored.texts([*range(len(self.stored.spellings))])}


class ThresholdColumn(SqlColumn):
    def _known(self, condition: Condition) -> str:
        if condition.above == math.inf:
            return NEVER
        tests = [
            self._compared(bound, is_above)
            for bound, is_above in ((condition.above, True), (condition.up_to, False))
            if bound is not None and bound != math.inf
        ]
        return " AND ".join(tests) or f"{self.value} IS NOT NULL"

    @abstractmethod
    def _compared(self, threshold: float, is_above: bool) -> str:
        """The test that the value is above the threshold, or else that it is not."""


class NumberColumn(ThresholdColumn):
    @cached_property
    def value(self) -> str:
        if not self._markers or self.dialect.is_sqlite:
            value = f"{self._cell} + 0" if self.dialect.is_untyped else self._cell  # SQLite compares text as text
        else:
            value = self.dialect.cast(self._cell, "DOUBLE")
        markers = [marker / 100 if self.stored.is_percentage else marker for marker in self.stored.marker_numbers]
        twins = [twin[0] for marker in markers if self.dialect.has_float32 and (twin := float32_twin(marker))]
        return _unless(value, [*map(number, markers + twins)])

    @cached_property
    def unreadable(self) -> str | None:
        if self._markers and not self.dialect.is_sqlite:  # it may be a column of text, which few compare with a number
            return f"LTRIM({self._text}, '{_NUMBER_SIGNS}') <> ''"
        return f"{self.dialect.cast(self._cell, 'DOUBLE')} <> {self._cell} AND {self._cell} + 0 <> {self._cell}"

    def needs_doubles(self, threshold: float) -> bool:
        """Return whether a 32-bit column would send one of the file's values down the wrong branch."""
        if (values := self.stored.values) is None or not self.dialect.has_float32 or not math.isfinite(threshold):
            return False
        place, limit = int(np.searchsorted(values, threshold, "right")), self._as_stored(threshold)
        for value in values[max(place - 1, 0) : place + 1].tolist():
            held = in_float32(value / 100 if self.stored.is_percentage else value)
            if ((held <= limit) != (held == self._stray(limit))) != (value <= threshold):
                return True
        return False

    def _compared(self, threshold: float, is_above: bool) -> str:
        if threshold == -math.inf:  # SQL cannot spell it, but it is the only value below the lowest number
            return f"{self.value} {'>=' if is_above else '<'} {number(-sys.float_info.max)}"
        limit = self._as_stored(threshold)
        test = f"{self.value} {'>' if is_above else '<='} {number(limit)}"
        if (stray := self._stray(limit)) is None:
            return test
        if (stray > limit) == is_above:
            return f"{test} AND {self.value} <> {number(stray)}"
        return f"({test} OR {self.value} = {number(stray)})"

    def _as_stored(self, threshold: float) -> float:
        return largest_fraction(threshold) if self.stored.is_percentage else threshold

    def _stray(self, limit: float) -> float | None:
        """The value of a 32-bit column, if there is one, that rounding has carried across this limit."""
        if self.stored.column.comparison:  # another library takes such a value as it is
            return None
        if not self.dialect.has_float32 or not (twin := float32_twin(limit)):
            return None
        held, meant = twin
        if (held <= limit) == (meant <= limit) or self.stored.holds(held):
            return None
        # Portable SQL is also read by people, so it spares them the values that the file does not have.
        is_idle = self.stored.values is not None and not self.stored.is_percentage and not self.stored.holds(meant)
        return None if self.dialect.is_portable and is_idle else held

    @cached_property
    def _markers(self) -> list[str]:
        """Portable SQL would be thrice as long for the sake of empty text alone, so that counts as unreadable."""
        return [] if self.dialect.is_portable and not self.stored.marker_texts else super()._markers


class TimeColumn(ThresholdColumn):
    """Without their colons, 08:30:00 and 08:30 are the numbers 83000 and 830. A cell that has none is hours."""

    @cached_property
    def value(self) -> str:
        return self.dialect.cast(f"REPLACE({self._text}, ':', '')", "DOUBLE")

    @cached_property
    def unreadable(self) -> str | None:
        return f"({self._text} = '' OR LTRIM({self._text}, '0123456789:. ') <> '')"

    def _compared(self, threshold: float, is_above: bool) -> str:
        minutes, seconds = divmod(round(max(threshold, -1) * 3600, 6), 60)
        digits = minutes // 60 * 100 + minutes % 60
        limit = (
            f"CASE WHEN {self._text} LIKE '%:%:%' THEN {digits * 100 + seconds:.15g} "
            f"WHEN {self._text} LIKE '%:%' THEN {digits:.15g} ELSE {max(threshold, -1) + _LAST_DIGIT:.15g} END"
        )
        return f"{self.value} {'>' if is_above else '<='} {limit}"


class DateColumn(ThresholdColumn):
    @cached_property
    def value(self) -> str:
        if self.dialect.is_portable:  # as text, a T between date and time sorts after a space
            return f"SUBSTR(REPLACE({self._text}, 'T', ' '), 1, 19)"
        if self.dialect.is_sqlite:
            return f"DATETIME({self._cell})"
        return self.dialect.cast(self._cell, "TIMESTAMPTZ" if self.stored.has_zones else self.dialect.date_type)

    @cached_property
    def unreadable(self) -> str | None:
        test = f"{self._text} NOT LIKE '____-__-__%'"
        return test if self.dialect.is_portable else f"({test} OR {self._text} <> '' AND {self.value} IS NULL)"

    def _compared(self, threshold: float, is_above: bool) -> str:
        if self.dialect.is_untyped:
            return f"{self.value} {'>' if is_above else '<='} '{_moment(threshold)}'"
        # The tree drops fractions of a second.
        moment = f"'{_moment(threshold + 1)}{'+00:00' * self.stored.has_zones}'"
        return f"{self.value} {'>=' if is_above else '<'} {moment}"


def sql_column(stored: StoredColumn, dialect: Dialect, divides_rows: bool) -> SqlColumn:
    if stored.column.is_categorical:
        return CategoryColumn(stored, dialect, divides_rows)
    if stored.column.kind == "date":
        return DateColumn(stored, dialect, divides_rows)
    return (TimeColumn if stored.format.clock else NumberColumn)(stored, dialect, divides_rows)


def _among(value: str, literals: list[str], negated: bool = False) -> str:
    if not literals:
        return f"{value} IS NOT NULL" if negated else NEVER
    if len(literals) == 1:
        return f"{value} {'<>' if negated else '='} {literals[0]}"
    return f"{value} {'NOT IN' if negated else 'IN'} ({', '.join(literals)})"


def _unless(value: str, markers: list[str]) -> str:
    """The value, with NULL in the place of these."""
    if len(markers) > 1:
        return f"CASE WHEN {_among(value, markers, negated=True)} THEN {value} END"
    return f"NULLIF({value}, {markers[0]})" if markers else value


def _moment(seconds: float) -> str:
    """Always with the time of day, which compares rightly with a date's text too."""
    epoch = datetime(1970, 1, 1)
    seconds = min(max(seconds, (datetime.min - epoch).total_seconds()), (datetime.max - epoch).total_seconds() - 1)
    return str(epoch + timedelta(seconds=math.floor(seconds)))
