"""Columns that name their rows and do not describe them. A tree could only memorise those."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from explorer.data.categories import Categories
from explorer.data.cells import evenly_spaced
from explorer.data.left_out_reasons import LeftOutReason
from explorer.tree.arrays import Floats

if TYPE_CHECKING:
    from explorer.data.columns import TableColumn

FEWEST_ROWS = 4  # in fewer, nothing has had a chance to repeat
FEW_NAMES = 8  # fewer words than this may all differ by chance
LONG_NUMBER = 100_000
FORM_COLUMNS = 5  # a form's own columns, such as its times, stand among the first so many

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[一-鿿])(?=[A-Za-z])")
_NO_NAME = re.compile(r"(?:column|unnamed|v|x|var) ?\d+")  # ours, and those that pandas and R make up
_FORM_TIME_NAME = re.compile(
    r"\b(?:submi(?:tted|t|ssion)|(?:completion|recorded|last modified) (?:time|date))|(?:提交\w*时间)"
)
_ID_NAME = re.compile(
    r"\b(?:id|uuid|guid|identifier)\b|\b(?:no|nr|number|key|code|ref|serial|phone|ssn|isbn|sku)$|#$"
    r"|(?:[编序学番工单账证卡]号|手机号|号码|编码)$"
    r"|^(?:index|idx|row|rownames?|sno|unnamed \d+)$"
    r"|(?:user|customer|cust|client|patient|student|passenger|employee|emp|member|order|product|item|record|row)id$"
)
_QUANTITY_NAME = re.compile(
    r"\b(?:age|years?|months?|weeks?|days|hours?|minutes?|seconds?|time|dose|temp|temperature|size|level|depth|height"
    r"|weight|length|distance|speed|price|score|count|experience|x|[kcm]m|[km]g|ml)\b"
    r"|[年工]龄|[年月]份|[天周次]数|时[间长]|剂量|[温深高长速]度|身高|体重|重量|距离|价格|分数|得分|数量"
)


def name_words(name: str) -> str:
    """`customerID` and `Customer_Id` are both `customer id`, and `用户ID` is `用户 id`."""
    return " ".join(re.findall(r"[^\W_]+|#", _WORD_BREAK.sub(" ", name).lower()))


def names_a_quantity(name: str) -> bool:
    return bool(_QUANTITY_NAME.search(name_words(name)))


def left_out_reasons(columns: Sequence["TableColumn"], has_index: bool) -> list[LeftOutReason | None]:
    """Return, for each column of a table, why it should be left out, if it should."""
    reasons = [_own_reason(column, j, len(columns), has_index) for j, column in enumerate(columns)]
    for j in _submission_times(columns, reasons):
        reasons[j] = LeftOutReason.SUBMISSION_TIME
    return reasons


def _own_reason(column: "TableColumn", position: int, n_columns: int, has_index: bool) -> LeftOutReason | None:
    if isinstance(column.values, Categories):
        return text_reason(column.name, column.values)
    if column.kind == "date" or column.format.unit or column.format.clock or n_columns <= 2:
        return None  # in a table of two columns, 1, 2, 3 is what there is to learn from
    if reason := number_reason(column.name, column.values, column.distinct, position == 0, has_index):
        return reason
    is_long = max(column.values[:FEW_NAMES].tolist(), default=0) >= LONG_NUMBER  # a glance suffices for most
    is_unnamed = is_long and position < n_columns - 1 and _NO_NAME.fullmatch(name_words(column.name))
    is_identifier = is_unnamed and _are_serial_numbers(column.values, column.distinct, position == 0)
    return LeftOutReason.IDENTIFIER if is_identifier else None


def _are_serial_numbers(values: Floats, n_distinct: int, is_first: bool) -> bool:
    """Whether these are long whole numbers that hardly repeat, and are neither round as prices are nor ever missing.

    Populations and incomes can be all that. So away from the first place the numbers must also be of one great length.
    """
    n = len(values)
    if n < FEW_NAMES or n_distinct < 0.9 * n or not np.isfinite(values).all() or values.min() < 0:
        return False
    if np.median(values) < LONG_NUMBER or (values % 1).any() or np.mean(values % 10 == 0) > 0.5:
        return False
    lengths = np.floor(np.log10([max(values.min(), 1), values.max()]))
    return is_first or bool(n_distinct == n and lengths[0] == lengths[1] and values.min() >= 10 * LONG_NUMBER)


def _submission_times(columns: Sequence["TableColumn"], reasons: Sequence[LeftOutReason | None]) -> list[int]:
    """Return the positions of the times that a form adds to its answers.

    Such a time falls at any moment, unlike a schedule's. Unless it is named as one, it stands at the front of a table
    of choices and is in order or beside questions; in a log of measurements the time may well be what matters.
    """
    moments = {
        j: column.values
        for j, column in enumerate(columns[:-1])
        if column.kind == "date" and not isinstance(column.values, Categories) and _are_moments(column.values)
    }
    answers = [column for j, column in enumerate(columns) if j not in moments and not reasons[j] and column.distinct]
    if not moments or len(answers) < 2:
        return []
    asks = 3 * sum(column.name.rstrip(" *").endswith(("?", "？")) for column in answers) >= len(answers)
    n_choices = sum(column.kind == "categorical" or _is_scale(column) for column in answers)
    has_choices = len(answers) > 2 and 3 * n_choices >= 2 * len(answers)
    return [
        j
        for j, times in moments.items()
        if _FORM_TIME_NAME.search(name_words(columns[j].name))
        or (j < FORM_COLUMNS and (asks or (has_choices and _is_in_order(times))))
    ]


def _are_moments(times: Floats) -> bool:
    """Whether these times hardly repeat, do not tick as a logger's do, and mostly fall off the five-minute marks."""
    known = times[~np.isnan(times)]
    if len(known) < FEWEST_ROWS or np.mean(known[:: 1 + len(known) // 1000] % 300 == 0) > 0.5:
        return False
    if len(distinct := np.unique(known)) < max(FEWEST_ROWS, 0.7 * len(known)):
        return False
    intervals = np.diff(distinct)
    return bool(np.median(intervals) > 3600 or np.mean(intervals == np.median(intervals)) < 0.8)


def _is_in_order(times: Floats) -> bool:
    """Upwards or downwards. Forms that were begun in one order may be sent in another, so a few may be out of it."""
    steps = np.diff(times[~np.isnan(times)])
    return bool(max(np.mean(steps >= 0), np.mean(steps <= 0)) >= 0.8)


def _is_scale(column: "TableColumn") -> bool:
    """Whether these are whole numbers from 0 to 10, as a rating is."""
    return isinstance(column.values, np.ndarray) and bool(np.isin(column.values, range(11)).mean() > 0.7)


def number_reason(name: str, values: Floats, n_distinct: int, is_first: bool, is_unnamed: bool) -> LeftOutReason | None:
    """Return why a numeric column should be left out, if it should."""
    n = len(values)
    if n < FEWEST_ROWS or 2 * n_distinct < n:
        return None
    known = values[~np.isnan(values)]
    if not np.isfinite(known).all() or (known[:100] % 1).any() or known.min() < 0 or (known % 1).any():
        return None
    words, low, hardly_repeats = name_words(name), known.min(), n_distinct >= 0.9 * len(known)
    counts_up = np.count_nonzero(np.diff(values) == 1) >= 0.9 * (n - 1)
    if hardly_repeats and _ID_NAME.search(words):
        return LeftOutReason.ROW_COUNTER if counts_up else LeftOutReason.IDENTIFIER
    if low >= 1800 and known.max() <= 2200:  # years
        return None
    if is_first and is_unnamed and (counts_up or n_distinct == n):  # the index that pandas and R write
        return LeftOutReason.ROW_COUNTER
    if not hardly_repeats or names_a_quantity(name):
        return None
    if low <= 1 and counts_up:
        return LeftOutReason.ROW_COUNTER if is_first or n >= 10 else None
    is_shuffled = low <= 1 and n >= 20 and n_distinct == n == known.max() - low + 1
    starts_high = counts_up and n >= 10 and 1000 <= low < 10**9  # from 10**9 on, they may be seconds since 1970
    return LeftOutReason.ROW_COUNTER if is_first and (is_shuffled or starts_high) else None


def text_reason(name: str, found: Categories) -> LeftOutReason | None:
    """Return why a categorical column should be left out, if it should."""
    n_filled, n_distinct = np.count_nonzero(found.codes >= 0), len(found.labels)
    if n_filled < FEWEST_ROWS or 2 * n_distinct < n_filled:
        return None
    sample = found.labels.take(evenly_spaced(n_distinct, 50)).to_pylist()
    hardly_repeats = n_distinct >= 0.9 * n_filled
    if n_distinct >= 8 and sum(len(label.split()) for label in sample) >= 5 * len(sample):
        return LeftOutReason.FREE_TEXT
    if hardly_repeats and _ID_NAME.search(name_words(name)):
        return LeftOutReason.IDENTIFIER
    is_numbered = len({re.sub(r"\d+", "0", label) for label in sample}) == 1  # D1, D2, D3
    if hardly_repeats and is_numbered and n_filled > FEWEST_ROWS:
        return LeftOutReason.IDENTIFIER
    return LeftOutReason.RARELY_REPEATS if (hardly_repeats and n_filled >= FEW_NAMES) or n_distinct > 100 else None
