"""Fitting text into boxes with no font at hand."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial

FONTS = "Helvetica, Arial, 'Liberation Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif"
# In ems, a little above those of Helvetica and Arial.
_WIDTHS = {
    **dict.fromkeys("ijl'|", 0.25),
    **dict.fromkeys(" ftI.,:;!/\\[]", 0.29),
    **dict.fromkeys('r-()"{}*`', 0.37),
    **dict.fromkeys("ckszxvy", 0.51),
    **dict.fromkeys("w&", 0.73),
    **dict.fromkeys("mM%", 0.88),
    **dict.fromkeys("W@…", 1.02),
}
_BOLD = 1.1
_STOPS = "、，。；："  # no space follows these, so a line may end with one; none may begin a line


def text_width(text: str, size: float, bold: bool = False) -> float:
    return sum(map(_ems, text)) * size * (_BOLD if bold else 1)


def columns_taken(text: str) -> int:
    """Return the text's width in an editor, where a Chinese character takes two columns."""
    return len(text) if text.isascii() else len(text) + sum(map(_is_wide, text))


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _ems(character: str) -> float:
    if character in _WIDTHS:
        return _WIDTHS[character]
    if unicodedata.combining(character):
        return 0
    if _is_wide(character):
        return 1.25 if unicodedata.category(character) == "So" else 1  # emoji are wider than Chinese
    if character.isupper():
        return 0.76
    return 0.57 if character.isascii() else 0.66


def wrap(
    text: str, size: float, width: float, most_lines: int, bold: bool = False, whole: Sequence[str] = ()
) -> list[str]:
    """Return lines that end after spaces, underscores and Chinese stops. A word too long for a line breaks anywhere.

    The phrases in `whole` are not broken, quoted or not, if they fit on a line.
    """
    phrases = [re.escape(phrase) for phrase in whole if text_width(f"“{phrase}”,", size, bold) <= width]
    phrase = "|".join(sorted(phrases, key=len, reverse=True))
    words = re.findall(f"(?:“?(?:{phrase}))?[^ _{_STOPS}]*[ _{_STOPS}]*", text)
    return _filled(words, partial(text_width, size=size, bold=bold), width, most_lines)


def wrap_columns(text: str, width: int, most_lines: int | None = None) -> list[str]:
    """Return lines of at most so many columns of an editor."""
    if columns_taken(text) <= width:
        return [text]
    return _filled(re.findall(f"[^ {_STOPS}]*[ {_STOPS}]*", text), columns_taken, width, most_lines)


def _filled(words: list[str], measure: Callable[[str], float], width: float, most_lines: int | None) -> list[str]:
    lines = [""]
    for word in words:
        for piece in [word] if measure(word.rstrip()) <= width else re.findall(f"(?s).[{_STOPS}]?", word):
            if lines[-1] and measure((lines[-1] + piece).rstrip()) > width:
                if len(lines) == most_lines:
                    return [*(line.strip() for line in lines[:-1]), lines[-1].strip() + "…"]
                lines.append("")
            lines[-1] += piece
    return [line.strip() for line in lines]
