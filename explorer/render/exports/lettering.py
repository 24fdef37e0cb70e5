"""Fitting text into boxes with no font at hand."""

import re
import unicodedata
from collections.abc import Sequence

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


def text_width(text: str, size: float, bold: bool = False) -> float:
    return sum(map(_ems, text)) * size * (_BOLD if bold else 1)


def _ems(character: str) -> float:
    if character in _WIDTHS:
        return _WIDTHS[character]
    if unicodedata.combining(character):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.25 if unicodedata.category(character) == "So" else 1  # emoji are wider than Chinese
    if character.isupper():
        return 0.76
    return 0.57 if character.isascii() else 0.66


def wrap(
    text: str, size: float, width: float, most_lines: int, bold: bool = False, whole: Sequence[str] = ()
) -> list[str]:
    """Broken after spaces and underscores; a word too long for a line, such as a Chinese phrase, breaks anywhere.

    The phrases in `whole` are not broken, quoted or not, if they fit on a line.
    """
    phrases = [re.escape(phrase) for phrase in whole if text_width(f"“{phrase}”,", size, bold) <= width]
    phrase = "|".join(sorted(phrases, key=len, reverse=True))
    lines = [""]
    for word in re.findall(f"(?:“?(?:{phrase}))?[^ _]*[ _]*", text):
        for piece in [word] if text_width(word.rstrip(), size, bold) <= width else word:
            if lines[-1] and text_width((lines[-1] + piece).rstrip(), size, bold) > width:
                if len(lines) == most_lines:
                    return [*(line.strip() for line in lines[:-1]), lines[-1].strip() + "…"]
                lines.append("")
            lines[-1] += piece
    return [line.strip() for line in lines]
