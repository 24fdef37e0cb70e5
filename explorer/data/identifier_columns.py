"""Columns that name their rows and do not describe them. A tree could only memorise those."""

import re

import numpy as np

from explorer.data.categories import Categories
from explorer.data.cells import evenly_spaced
from explorer.data.left_out_reasons import LeftOutReason
from explorer.tree.arrays import Floats

FEWEST_ROWS = 4  # in fewer, nothing has had a chance to repeat
FEW_NAMES = 8  # fewer words than this may all differ by chance

_ID_NAME = re.compile(
    r"\b(?:id|uuid|guid|identifier)\b|\b(?:no|nr|number|key|code|ref|serial|phone|ssn|isbn|sku)$|#$|(?:编号|序号|学号|番号)$"
    r"|^(?:index|idx|row|rownames?|sno|unnamed \d+)$"
    r"|(?:user|customer|cust|client|patient|student|passenger|employee|emp|member|order|product|item|record|row)id$"
)
_QUANTITY_NAME = re.compile(
    r"\b(?:age|years?|months?|weeks?|days|hours?|minutes?|seconds?|time|dose|temp|temperature|size|level|depth|height"
    r"|weight|length|distance|speed|price|score|count|experience|x|[kcm]m|[km]g|ml)\b"
)


def name_words(name: str) -> str:
    """`customerID` and `Customer_Id` are both `customer id`."""
    return " ".join(re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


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
    if not hardly_repeats or _QUANTITY_NAME.search(words):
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
