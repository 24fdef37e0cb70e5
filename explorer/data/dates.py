"""Dates in their usual spellings, as whole seconds since 1970."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells import Strings, flags, matches
from explorer.data.chinese_spellings import respelled, respelled_cell
from explorer.data.numbers import field, hours_of_day
from explorer.tree.arrays import Floats
from explorer.tree.dataset import SECONDS_PER_DAY

LAST_SHORT_YEAR = 68  # 68 is 2068 and 69 is 1969, as in POSIX

_MONTHS = {  # English, German, French and Spanish
    name: number
    for number, names in enumerate(
        [
            "jan january januar janv janvier ene enero",
            "feb february februar févr février febrero",
            "mar march mär mrz märz mars marzo",
            "apr april avr avril abr abril",
            "may mai mayo",
            "jun june juni juin junio",
            "jul july juli juil juillet julio",
            "aug august août ago agosto",
            "sep sept september septembre septiembre",
            "oct october okt oktober octobre octubre",
            "nov november novembre noviembre",
            "dec december dez dezember déc décembre dic diciembre",
        ],
        start=1,
    )
    for name in names.split()
}
_NAME = rf"(?P<name>{'|'.join(_MONTHS)})\.?"
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?P<y>\d{4}|\d\d)"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_TIME = (
    r"(?:(?:t|,? +|,? at )(?P<H>\d\d?):(?P<M>[0-5]\d)(?::(?P<S>[0-5]\d)(?:[.,]\d+)?)?[ \u202f]?(?P<half>[ap]\.?m\.?)?"
    r" ?(?:z|utc|gmt)?(?:(?P<zh>[-+]\d\d):?(?P<zm>\d\d)?)?)?"
).replace(r"\u202f", "\u202f")
# Groups a and b are the day and the month, in an order that the column must settle.
_SPELLINGS = [
    f"^{_WEEKDAY}{date}{_TIME}$"
    for date in (
        r"(?P<y>\d{4})(?:[-/年]|\. ?)(?P<m>\d\d?)(?:[-/月]|\. ?)(?P<d>\d\d?)[日.]?",
        rf"(?P<a>\d\d?)[-/](?P<b>\d\d?)[-/]{_YEAR}",
        r"(?P<a>\d\d?)\. ?(?P<b>\d\d?)\. ?(?P<y>\d{4})",
        r"(?P<a>\d\d)\.(?P<b>\d\d)\.(?P<y>\d\d)",  # 1.2.10 is more likely a version
        rf"{_DAY}(?:[-/ ]| de | of )?{_NAME}(?:[-/ ]|, | de )?{_YEAR}",
        rf"{_NAME}[-/ ]{_DAY}(?:[-/ ]|, ?){_YEAR}",
        rf"(?P<y>\d{{4}})[-/ ]{_NAME}[-/ ]{_DAY}",
        rf"{_NAME}[-/ ](?P<y>\d{{4}})",
        rf"{_NAME}-(?P<y>\d\d)",  # as Excel shows a month
        r"(?P<y>(?:19|20)\d\d)[-/年](?P<m>\d\d?)月?",
        r"(?P<m>\d\d?)[-/](?P<y>(?:19|20)\d\d)",
    )
]
_IS_DATE = re.compile("|".join(re.sub(r"\?P<\w+>", "?:", spelling) for spelling in _SPELLINGS))
SHORT_YEAR = re.compile(r"(?:\d\d?[-/. ])?\w{1,3}[-/. ]\d\d(?:$| \d\d?:)")


def is_date(cell: str) -> bool:
    return _IS_DATE.match(respelled_cell(cell).lower()) is not None


def parse_dates(text: Strings) -> tuple[Floats, Floats]:
    """Tidy cells read with the month first, and with the day first; NaN where that cannot be done."""
    text = respelled(text)
    if (iso := _iso(text)) is not None:
        return iso, iso
    text = pc.utf8_lower(text)
    month_first, day_first = np.full((2, len(text)), np.nan)
    left = np.flatnonzero(matches(text, r"\d\d"))
    for spelling in _SPELLINGS:
        if len(left) and (found := matches(text.take(left), spelling)).any():
            rows, left = left[found], left[~found]
            month_first[rows], day_first[rows] = _seconds(pc.extract_regex(text.take(rows), spelling))
    return month_first, day_first


def _iso(text: Strings) -> Floats | None:
    """The quick way, for a column in which every cell with a digit is like 2024-01-31 or 2024-01-31 08:30:00."""
    valid = matches(text, r"^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?Z?)?$")
    if matches(text.filter(~valid), r"\d").any():
        return None
    seconds = np.full(len(text), np.nan)
    try:
        moments = pc.ascii_rtrim(text.filter(valid), "Z").cast(pa.timestamp("us"))
    except pa.ArrowInvalid:  # such as the 30th of February
        return None
    seconds[valid] = moments.cast(pa.int64()).to_numpy() // 10**6
    return seconds


def _seconds(parts: Strings) -> tuple[Floats, Floats]:
    groups = {group.name for group in parts.type}
    year = field(parts, "y")
    is_short = flags(pc.equal(pc.binary_length(parts.field("y")), 2))
    year = year + is_short * np.where(year <= LAST_SHORT_YEAR, 2000, 1900)
    hours = hours_of_day(field(parts, "H", 0), parts.field("half"))
    zone = field(parts, "zh", 0)
    zone_minutes = zone * 60 + np.copysign(field(parts, "zm", 0), zone)
    time = hours * 3600 + (field(parts, "M", 0) - zone_minutes) * 60 + field(parts, "S", 0)
    time[hours > 24] = np.nan
    if "a" in groups:
        a, b = field(parts, "a"), field(parts, "b")
        return _midnight(year, a, b) + time, _midnight(year, b, a) + time
    if "name" in groups:
        month = np.array([*_MONTHS.values()], float)[
            pc.index_in(parts.field("name"), pa.array(list(_MONTHS))).to_numpy()
        ]
    else:
        month = field(parts, "m")
    seconds = _midnight(year, month, field(parts, "d") if "d" in groups else np.ones(len(year))) + time
    return seconds, seconds


def _midnight(year: Floats, month: Floats, day: Floats) -> Floats:
    months = ((year - 1970) * 12 + month - 1).astype(np.int64)
    start, end = ((months + step).astype("datetime64[M]").astype("datetime64[D]").astype(np.int64) for step in (0, 1))
    exists = (year >= 1) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= end - start)
    return np.where(exists, (start + day - 1) * SECONDS_PER_DAY, np.nan)
