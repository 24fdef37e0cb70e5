"""The order that some categories have by nature: months, days of the week, and ranges such as 18-24."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from explorer.text.language import current_language

# Reading a language's names takes some milliseconds, so a condition's wording tries only English and the reader's.
LANGUAGES = (
    "en", "de", "fr", "es", "pt", "it", "nl", "sv", "da", "nb", "fi", "pl", "cs", "hu", "ro", "tr", "el",
    "ru", "uk", "id", "vi", "ar", "hi", "zh", "ja", "ko",
)  # fmt: skip
FEWEST, MOST_MONTHS, MOST_RANGES = 3, 12, 100  # categories; two are cut in one way, whatever their order
SHORTEST_PREFIX = 3  # "tues" and "sept" stand for whole names

_NUMBER = re.compile(r"(-?\d+(?:[.,]\d+)*)(?: ?(k)\b)?")
_BELOW = re.compile(
    r"[<≤]=?|\b(?:under|below|less|fewer|up to|at most|younger|lt|le|bis|unter|moins|menos)\b"
    r"|以下|以内|[小低少]于|不[满足]"
)
_ABOVE = re.compile(r"[>≥]=?|\+|\b(?:over|above|more|at least|older|up|plus|gt|ge|ab|uber|mas)\b|以上|[大高多]于|超过")
_FILLER = re.compile(r"\b(?:to|and|or|than|from|between|de|a|x)\b|s\b|[至到及\W_]")


@dataclass(frozen=True)
class NaturalOrder:
    codes: tuple[int, ...]  # the labels' positions, the lowest first
    is_calendar: bool  # "jun to dec" is said of months, where "jun or above" is not


@lru_cache(256)
def _natural_order(labels: tuple[str, ...], languages: tuple[str, ...]) -> NaturalOrder | None:
    words = [_folded(label) for label in labels]
    if ranges := _ranges(words):
        return NaturalOrder(tuple(sorted(range(len(labels)), key=ranges.__getitem__)), is_calendar=False)
    if len(labels) <= MOST_MONTHS:
        for series in (series for language in languages for series in _calendar(language)):
            places = [_place(word.rstrip("."), series) for word in words]
            if min(places) >= 0 and len(set(places)) == len(places):
                return NaturalOrder(tuple(sorted(range(len(labels)), key=places.__getitem__)), is_calendar=True)
    return None


def natural_order(labels: tuple[str, ...], in_any_language: bool = False) -> NaturalOrder | None:
    """Return the order of these categories if all of them are months, all weekdays or all ranges of one amount."""
    if not FEWEST <= len(labels) <= MOST_RANGES:
        return None
    return _natural_order(labels, ("en", current_language(), *(LANGUAGES if in_any_language else ())))


def _folded(label: str) -> str:
    """Without letter case and accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", label.strip().casefold()))


@cache
def _calendar(language: str) -> list[dict[str, int]]:
    """The months, and the days from Monday: each one's place by all of its names."""
    from babel import Locale, UnknownLocaleError

    try:
        locale = Locale.parse(language)
    except (UnknownLocaleError, ValueError):
        return []
    return [
        {
            _folded(name).rstrip("."): place
            for context in ("format", "stand-alone")
            for width in widths
            for place, name in series[context][width].items()
        }
        for series, widths in (
            (locale.months, ("wide", "abbreviated")),
            (locale.days, ("wide", "abbreviated", "short")),
        )
    ]


def _place(word: str, series: dict[str, int]) -> int:
    if word in series or len(word) < SHORTEST_PREFIX:
        return series.get(word, -1)
    places = {place for name, place in series.items() if name.startswith(word)}
    return places.pop() if len(places) == 1 else -1


def _ranges(words: list[str]) -> list[tuple[float, float]] | None:
    """Each label's two ends, if the ranges are in one unit and none overlaps another."""
    ranges, units = [], set()
    for word in words:
        text = _spaced(word)
        if not (ends := _ends(text)):
            return None
        ranges.append(ends)
        units.add(_FILLER.sub("", _ABOVE.sub("", _BELOW.sub("", _NUMBER.sub(" ", text)))))
    are_apart = all(first != second and first[1] <= second[0] for first, second in pairwise(sorted(ranges)))
    return ranges if are_apart and len(units - {""}) <= 1 and any(low < high for low, high in ranges) else None


def _spaced(word: str) -> str:
    """With the signs between two numbers told from a minus and a decimal comma, and words apart from numbers."""
    word = re.sub(r"^[(\[](\S+),\s*(\S+)[)\]]$", r"\1 to \2", word.replace("_", " ").replace("−", "-"))
    word = re.sub(r"(?<=[\w%$€£])\s*[-–—~]\s*(?=-?[$€£]?\d)", " to ", word)
    return re.sub(r"(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])", " ", word)


def _ends(text: str) -> tuple[float, float] | None:
    numbers = [*_numbers(text)]
    if len(numbers) == 2:
        return (numbers[0], numbers[1]) if numbers[0] < numbers[1] else None
    if len(numbers) != 1:
        return None
    if _BELOW.search(text):
        return -math.inf, numbers[0]
    return numbers[0], math.inf if _ABOVE.search(text) else numbers[0]


def _numbers(text: str) -> Iterator[float]:
    for digits, thousands in _NUMBER.findall(text):
        is_grouped = re.fullmatch(r"-?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*", digits)
        plain = re.sub("[.,]", "", digits) if is_grouped else digits.replace(",", ".")
        yield math.nan if plain.count(".") > 1 else float(plain) * (1000 if thousands else 1)
