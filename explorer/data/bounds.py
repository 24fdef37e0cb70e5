"""Numbers given only by a bound, such as 10+, <0.5 and >9, which keep their place in the order."""

import re
from decimal import Decimal

import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells import Strings, matches
from explorer.data.numbers import is_number

BOUND = r"^(?:[<>＜＞]=?|[≤≥]) ?-?[\d.,]*\d[^+<>]{0,12}$|^[\d.,]*\d ?\+(?: [^\d+]{1,12})?$"
_PARTS = re.compile(r"([<>＜＞]=?|[≤≥]|) ?(-?[\d.,]*\d)( ?\+)?(.*)")


def without_bounds(text: Strings, plus_is_more: bool) -> Strings:
    """Return tidy cells with each bound as a number. An excluded one moves by a tenth of its last digit."""
    is_bound = matches(text, BOUND)
    numbers = [_as_number(cell, plus_is_more) for cell in text.filter(is_bound).to_pylist()]
    return pc.replace_with_mask(text, pa.array(is_bound), pa.array(numbers, pa.string()))


def _as_number(cell: str, plus_is_more: bool) -> str:
    parts = _PARTS.fullmatch(cell)
    if not parts or not is_number(parts[2]):
        return cell
    sign, digits, plus, unit = parts.groups()
    step = {"<": -1, "＜": -1, ">": 1, "＞": 1}.get(sign, int(bool(plus) and plus_is_more))
    if not step:
        return digits + unit
    if re.fullmatch(r"-?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*", digits):  # the mark may group thousands, so it stays
        mark = digits[-4]
        beside = f"{int(digits.replace(mark, '')) + step:,}".replace(",", mark)
        return (beside if mark in beside else digits) + unit
    mark = max(".,", key=digits.rfind)
    number = Decimal(re.sub(r"[.,](?=.*[.,])", "", digits).replace(",", "."))
    moved = f"{number + Decimal(step).scaleb(int(number.as_tuple().exponent) - 1):f}"
    if len(moved.partition(".")[2]) == 3:  # which would look like thousands
        moved += "0"
    return moved.replace(".", mark) + unit
