"""Numbers as people write them: 1,234.5 and 1.234,5, $12, 30%, (45), 12 kg, 08:30."""

import math
import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells import Strings, matches, may_hold, quoted, tidy
from explorer.data.chinese_spellings import respelled, respelled_cell
from explorer.errors import InputError
from explorer.text.messages import Message
from explorer.text.numbers import exact
from explorer.tree.arrays import Floats

CURRENCY_SIGNS = "$€£¥￥₹₩₽₺₪₫฿₱₦¢"
_CURRENCY = rf"(?:(?:US|[ACR]|AU|CA|NZ|HK|NT)?[{CURRENCY_SIGNS}]|USD|EUR|GBP|CHF|JPY|CNY|INR|Rs\.?|kr\.?|zł|Kč|元|円)"
_SPACES = " \u00a0\u2009\u202f"
_ANY_SPACES = f"[{_SPACES}]*"
_GROUPERS = _SPACES + "'’"
_NULL = pa.scalar(None, pa.string())
_MINUS = "-−–"

# Without a space before it, only a well-known unit counts: 5kg is a number, 5G, 2nd and 3班 are names.
_UNIT = re.compile(
    rf"[0-9０-９](?:[{_SPACES}]+([^\W\d][^\s0-9]{{0,11}})"
    rf"|{_ANY_SPACES}([kcm]?m[²³]?|[km]?g|lbs?|oz|ft|m[lLs]|min|hrs?|[kMG]?Hz|[kKMGT]B|kWh?|km/h|mph|cc|°[CF]?|℃|℉"
    r"|周?岁|年|个月|周|天|小时|分钟?|秒|公?斤|[千毫]?克|吨|公里|[千厘毫]?米|平方?米|㎡|毫?升|度|次|人|个|件))$"
)
_CLOCK = r"(?i)^(?P<h>\d{1,3}):(?P<m>[0-5]\d)(?::(?P<s>[0-5]\d(?:\.\d+)?))?[ \x{202f}]?(?P<half>[ap]\.?m\.?)?$"


def _pattern(mark: str, grouper: str) -> str:
    indian = r"[1-9]\d?(?:,\d\d)+,\d{3}|" if grouper == "," else ""
    whole = rf"(?:{indian}[1-9]\d{{0,2}}(?:[{grouper}{_GROUPERS}]\d{{3}})+|\d+)"
    digits = rf"(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?"
    sign, before, after = f"[{_MINUS}+]", f"(?:{_CURRENCY}{_ANY_SPACES})?", f"(?:{_ANY_SPACES}(?:{_CURRENCY}|%))?"
    signed = f"(?:{sign}{_ANY_SPACES})?{before}{digits}|{before}{sign}{_ANY_SPACES}{digits}|{before}{digits}-"
    return rf"^(?:(?:{signed}){after}|{before}\({before}{digits}{after}\){after})$"


_WITH_POINT, _WITH_COMMA = _pattern(".", ","), _pattern(",", ".")
_IS_NUMBER = re.compile(f"{_WITH_POINT}|{_WITH_COMMA}|^[-+]?[iI]nf$")
_ONE_WAY = re.compile(r"^(?![-+]?[1-9]\d{0,2}[.,]\d{3}$).*[.,]")  # has a mark that cannot be grouping
_WORD = re.compile(r"[a-z]{5}|[0-9]-|[$%/:][0-9]")  # enough to turn most other columns away at once
_DRESSING = "".join(set(re.sub(r"[\\.]", "", _CURRENCY)) | set(f"{_MINUS}+%(){_SPACES}"))


def is_number(cell: str) -> bool:
    return _IS_NUMBER.match(respelled_cell(cell)) is not None


def unmistakable(number: str) -> str:
    """Return a number with a decimal point so spelled that the point cannot be taken to group thousands: 1.1250."""
    return re.sub(r"^(-?[1-9]\d{0,2}\.\d{3})(%?)$", r"\g<1>0\2", number)


def plain_numbers(text: Strings, markers: Strings) -> tuple[Floats, str | None] | None:
    """The quick way, for a column of bare numbers and missing `markers` that is in no doubt about its decimal mark.

    Gives the numbers and the mark, if any is used; None for every other column.
    """
    head = text[:32].to_pylist()
    if _WORD.search(joined := " ".join(head)):
        return None
    if joined.count(" ") >= len(head):
        text = pc.ascii_trim_whitespace(text)
    mark = next(("," if "," in cell else "." for cell in head if _ONE_WAY.match(cell.strip())), None)
    if mark != "." and may_hold(text, "."):
        return None
    try:
        if len(text) > 2000:  # failing on a whole column of words is slow
            _cast(text[:200], markers, mark)
        return _cast(text, markers, mark), mark
    except pa.ArrowInvalid:
        return None


def _cast(text: Strings, markers: Strings, mark: str | None) -> Floats:
    is_missing = pc.is_in(text, markers)
    if mark == ",":
        text = pc.replace_substring(text, ",", ".")
    if is_missing.true_count:
        text = pc.if_else(is_missing, _NULL, text)
    return text.cast(pa.float64()).to_numpy(zero_copy_only=False)


def parse_numbers(text: Strings, unit: str = "") -> tuple[Floats, Floats]:
    """Tidy cells read with a decimal point, and with a decimal comma; NaN where that cannot be done."""
    if unit:
        singular = unit.removesuffix("s") or unit  # 1 year, 2 years
        text = tidy(pc.replace_substring_regex(text, f"\\Q{singular}\\Es?$", ""))
    text = respelled(text)
    if may_hold(text, "-"):  # a spreadsheet's accounting format shows 0 as a dash beside the currency
        text = pc.if_else(matches(text, f"^(?:{_CURRENCY}{_ANY_SPACES}-|-{_ANY_SPACES}{_CURRENCY})$"), "0", text)
    sign = np.where(matches(text, rf"^\D*[{_MINUS}(]|\d-\D*$"), -1.0, 1.0)
    infinite = matches(text, rf"(?i)^[{_MINUS}+]?(?:inf|infinity|∞)$")
    digits = (
        pc.replace_substring_regex(text, r"^(Rs|kr)\.|kr\.$", "")
        if may_hold(text, "kr.") or may_hold(text, "Rs.")
        else text
    )
    digits = pc.utf8_trim(digits, _DRESSING)
    for grouper in _GROUPERS:
        digits = pc.replace_substring(digits, grouper, "") if may_hold(digits, grouper) else digits

    def read(pattern: str, mark: str, grouper: str) -> Floats:
        numbers, valid = np.where(infinite, np.inf, np.nan), matches(text, pattern)
        bare = pc.replace_substring(pc.replace_substring(digits.filter(valid), grouper, ""), mark, ".")
        numbers[valid] = bare.cast(pa.float64()).to_numpy()
        return numbers * sign

    return read(_WITH_POINT, ".", ","), read(_WITH_COMMA, ",", ".")


def typed_number(text: str, decimal: str | None = ".", unit: str = "", clock: bool = False) -> float:
    """Read one number that a person typed, with either decimal mark, or raise InputError.

    No other cells settle 1,234 here. It is a fraction if its mark is the expected `decimal`, and is otherwise refused.
    With None a whole number is expected, so either mark groups thousands.
    """
    cell = tidy(pa.array([text]))
    readings = [*parse_numbers(cell, unit), *([parse_clock(cell)] if clock else [])]
    found = sorted({float(reading[0]) for reading in readings if math.isfinite(reading[0])}, key=abs)
    if not found:
        raise InputError(Message("{text} is not a number. Write one like 39.5 or 39,5.", text=quoted(text.strip())))
    if len(found) == 1 or decimal is None:
        return found[-1]
    if decimal in text:
        return found[0]
    raise InputError(
        Message(
            "{text} can be read in two ways. Write {whole} or {fraction}.",
            text=quoted(text.strip()),
            whole=exact(found[-1]),
            fraction=re.sub("[.,]", decimal, text.strip()),
        )
    )


def common_unit(cells: list[str]) -> str:
    """The unit typed after most of these numbers, or ""."""
    units = Counter(found[1] or found[2] for cell in cells if (found := _UNIT.search(cell)))
    unit, count = units.most_common(1)[0] if units else ("", 0)
    is_part_of_number = re.fullmatch(f"{_CURRENCY}|[万亿]元?", unit)
    return unit if 2 * count > len(cells) and "\\" not in unit and not is_part_of_number else ""


def parse_clock(text: Strings) -> Floats:
    """Times of day and durations as hours: 08:30 is 8.5."""
    parts = pc.extract_regex(respelled(text), _CLOCK)
    hours = hours_of_day(field(parts, "h"), parts.field("half"))
    return hours + (field(parts, "m", 0) * 60 + field(parts, "s", 0)) / 3600


def field(parts: Strings, name: str, absent: float = np.nan) -> Floats:
    """A group of digits that `extract_regex` found."""
    digits = parts.field(name)
    digits = pc.if_else(pc.equal(digits, ""), _NULL, digits)
    return digits.cast(pa.float64()).fill_null(absent).to_numpy()


def hours_of_day(hours: Floats, half: Strings) -> Floats:
    morning, afternoon = matches(half, "^[aA]"), matches(half, "^[pP]")
    return np.where(morning | afternoon, hours % 12 + 12 * afternoon, hours)
