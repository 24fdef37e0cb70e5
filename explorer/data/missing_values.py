"""The markers that stand for a missing value, such as NA and ?."""

from collections.abc import Collection

import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells import Strings, flags
from explorer.tree.arrays import Bools

SHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!")
# A saved tree does not name these, and may have a branch for any other text. So none can be added.
MISSING_IN_TEXT = ("?", "N/A", "NA", "NaN", "null", "<NA>", "\\N", *SHEET_ERRORS)
MISSING_IN_NUMBERS = (*MISSING_IN_TEXT, "None", "NaT", "n.a.", ".", "-", "--", "–", "—", "？", "－", "——")


def is_marker(text: Strings, markers: Collection[str]) -> Bools:
    """Which tidy cells are empty or one of the markers, in any letter case."""
    lowered = pa.array(["", *(marker.strip().lower() for marker in markers)])
    found = pc.binary_length(text).to_numpy() <= pc.max(pc.binary_length(lowered)).as_py()
    found[found] = flags(pc.is_in(pc.utf8_lower(text.filter(found)), lowered))
    return found
