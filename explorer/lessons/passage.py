"""A text of a lesson, cut into the author's prose, computed figures and formulas."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from explorer.errors import InputError
from explorer.lessons.placeholders import PLACEHOLDER
from explorer.render.markup import Markup, tag
from explorer.text.messages import Message, Text

# In TeX a brace is a group, so a formula names a figure by a command.
FORMULA_FIGURE = re.compile(r"\\fig\{([^{}]*)\}")
# A placeholder is matched too, so that a dollar in its column's name opens no formula.
_SPECIAL = re.compile(
    r"\{(?P<figure>[^{}]*)\} | (?P<dollar>\\\$) | \$(?P<formula>(?:\\.|[^\\$])+)\$ | \$", re.VERBOSE | re.DOTALL
)
_READ_AS_ESCAPES = re.compile(r"[\b\f\t\r\x1b]")  # what TOML makes of \beta, \frac, \times or \rho in double quotes
# Chinese has no spaces, so there the end of a line in the file is not one either.
_BREAK_IN_CHINESE = re.compile(r"(?<=[，。；：？！、）])\n\s*|(?<=[一-鿿])\n\s*(?=[一-鿿“（])")

Fill = Callable[[str], Text]  # from a placeholder to its figure


@dataclass(frozen=True)
class Figure:
    text: Text


@dataclass(frozen=True)
class Formula:
    pieces: tuple[str | Figure, ...]

    @property
    def tex(self) -> str:
        """On one line, and with no dollar sign, so that nothing in it can end it early."""
        return "".join(
            rf"\textbf{{{_literal(str(piece.text))}}}" if isinstance(piece, Figure) else _on_one_line(piece)
            for piece in self.pieces
        )


@dataclass(frozen=True)
class Passage:
    """Its figures are worded only when it is shown, as visitors in any language share it."""

    pieces: tuple[str | Figure | Formula, ...] = ()

    @property
    def has_formulas(self) -> bool:
        return any(isinstance(piece, Formula) for piece in self.pieces)

    @property
    def html(self) -> Markup:
        """With its figures in bold. A formula is left as its TeX."""
        return tag("span", *(tag("b", each.text) if isinstance(each, Figure) else _text(each) for each in self.pieces))

    def __str__(self) -> str:
        return "".join(map(_text, self.pieces))


def read_passage(text: str, fill: Fill, has_formulas: bool = False) -> Passage:
    """Fill in a text's figures. Unless the lesson says that it has formulas, a dollar sign is only that."""
    text = _BREAK_IN_CHINESE.sub("", text.strip())
    return Passage(tuple(_with_formulas(text, fill) if has_formulas else _filled(PLACEHOLDER, text, fill)))


def _filled(placeholder: re.Pattern[str], text: str, fill: Fill) -> Iterator[str | Figure]:
    return (Figure(fill(piece)) if i % 2 else piece for i, piece in enumerate(placeholder.split(text)))


def _with_formulas(text: str, fill: Fill) -> Iterator[str | Figure | Formula]:
    done = 0
    for found in _SPECIAL.finditer(text):
        yield text[done : found.start()]
        done = found.end()
        if found["figure"] is not None:
            yield Figure(fill(found["figure"]))
        elif found["dollar"]:
            yield "$"
        elif found["formula"] and found["formula"].strip():
            yield _formula(found["formula"], fill)
        else:
            unpaired = Message("A formula goes between one {sign} and another. For the sign itself, write {escaped}.")
            raise InputError(unpaired.filled(sign="$", escaped=r"\$"))
    yield text[done:]


def _formula(tex: str, fill: Fill) -> Formula:
    if _READ_AS_ESCAPES.search(tex):
        lost = Message("A formula has lost a backslash, as happens in double quotes. Put the text between {quotes}.")
        raise InputError(lost.filled(quotes="'''"))
    depth = 0
    for sign in re.findall(r"\\.|[{}]", tex):
        if (depth := depth + (sign == "{") - (sign == "}")) < 0:
            break
    if depth:
        raise InputError(Message("The braces of the formula {formula} do not pair up.", formula=f"${tex}$"))
    return Formula(tuple(_filled(FORMULA_FIGURE, tex, fill)))


def _text(piece: str | Figure | Formula) -> str:
    return str(piece.text) if isinstance(piece, Figure) else piece.tex if isinstance(piece, Formula) else piece


def _on_one_line(tex: str) -> str:
    """A percent sign would begin a comment, where an author means the sign."""
    return re.sub(
        r"\\.|%", lambda sign: _literal(sign[0][-1]) if sign[0][-1] in "$%" else sign[0], tex.replace("\n", " ")
    )


def _literal(text: str) -> str:
    """Spell every sign by its code, so that a column's name can hold no command."""
    return re.sub(r"[^\w .,]|_", lambda sign: rf'{{\char"{ord(sign[0]):X}}}', " ".join(text.split()))
