"""Weka's ARFF, dense or sparse. Lines are split as Weka splits them, to which a comma is one more kind of space."""

import codecs
import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from explorer.data import limits
from explorer.data.cells import Strings, quoted
from explorer.data.column_names import unused_name
from explorer.data.declared import Declared
from explorer.data.extent import PYTHON_CELL, Extent, announce
from explorer.data.formats.contents import Contents, declared_contents
from explorer.data.formats.encoding_and_separator import encoding_note, to_utf8
from explorer.data.options import ReadOptions
from explorer.errors import InputError
from explorer.interruption import checkpoint
from explorer.text.messages import Message, Text

WEIGHT_COLUMN = "row weight"  # scripts name it, so it is not translated

_START = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s++|%[^\r\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|%.*|[{}]|[^\x00-\x20,{}]+""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_NUMERIC = ("numeric", "real", "integer")
_DATE_FIELDS = {  # Java's, as `strptime` spells them
    **{"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m", "dd": "%d", "d": "%d"},
    **{"HH": "%H", "H": "%H", "hh": "%I", "h": "%I", "mm": "%M", "ss": "%S", "SSS": "%f"},
    **{"a": "%p", "Z": "%z", "z": "%z"},
}

Lines = Iterator[tuple[int, list[str]]]  # each line's number and tokens, which are still in their quotes


@dataclass(frozen=True)
class _Attribute:
    name: str
    declared: Declared
    date_format: str = ""

    @property
    def omitted(self) -> str:
        """What a sparse row means by leaving it out."""
        return self.declared.labels[0] if self.declared.labels else "0" if self.declared.kind == "numeric" else ""


def is_arff(raw: bytes) -> bool:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raw = raw[2 : 2**18].replace(b"\0", b"")
    return _START.match(raw) is not None


def read_arff(raw: bytes, options: ReadOptions) -> Contents:
    data, encoding = to_utf8(raw, options.encoding)
    extent = Extent.of_text(data)
    announce(replace(extent, working_bytes=PYTHON_CELL * extent.n_cells))
    lines = _lines(data)
    attributes = list(_attributes(lines))
    limits.check_columns(len(attributes))
    omitted = [attribute.omitted for attribute in attributes]
    rows: list[list[str]] = []
    notes: list[Text] = []
    weights: dict[int, str] = {}
    for line, tokens in lines:
        if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
            tokens, weights[len(rows)] = tokens[:-3], tokens[-2]
        rows.append(_sparse(tokens, omitted, line) if tokens[0] == "{" else _dense(tokens, len(omitted), line))
        limits.check_rows(len(rows))
        limits.check_padding(len(rows) * len(omitted), len(raw))
    if options.encoding is None and (note := encoding_note(data, encoding)):
        notes.append(note)
    columns = []
    for position, attribute in enumerate(attributes):
        checkpoint()
        cells = pa.array([row[position] for row in rows], pa.string())
        notes += _undeclared_labels(attribute, cells)
        text = _iso_dates(cells, attribute.date_format) if attribute.date_format else cells
        columns.append((attribute.name, text, attribute.declared))
    if weights:  # before the last column, which stays the target
        columns.insert(-1, _weight_column(weights, len(rows), {attribute.name for attribute in attributes}))
    return declared_contents(columns, options, notes, encoding)


def _weight_column(weights: dict[int, str], n_rows: int, taken: set[str]) -> tuple[str, Strings, Declared]:
    """A row that is given no weight has 1, as in Weka."""
    name = unused_name(WEIGHT_COLUMN, taken, "*")
    cells = pa.array([weights.get(row, "1") for row in range(n_rows)], pa.string())
    return name, cells, Declared("numeric", is_set_aside=True, is_weight=True)


def _lines(data: bytes) -> Lines:
    for number, line in enumerate(data.splitlines(), start=1):
        checkpoint()
        tokens = _TOKEN.findall(line.decode())
        if tokens and tokens[-1].startswith("%"):
            tokens.pop()
        if tokens:
            yield number, tokens


def _attributes(lines: Lines) -> Iterator[_Attribute]:
    for line, tokens in lines:
        words = [*map(_unquoted, tokens), "", ""]
        match words[0].lower(), words[2].lower():
            case "@data", _:
                return
            case "@relation", _:
                pass
            case "@attribute", "{":
                while tokens[-1] != "}" and (more := next(lines, None)):  # a long list may go on over several lines
                    tokens += more[1]
                    if more[1][0].startswith("@"):
                        raise InputError(
                            Message(
                                "Line {line} of this ARFF file opens a list of values that is not closed. Close it.",
                                line=f"{line:,}",
                            )
                        )
                labels = tuple(_unquoted(token).strip() for token in tokens[3:-1])
                yield _Attribute(words[1], Declared("categorical", labels))
            case "@attribute", kind if kind in _NUMERIC:
                yield _Attribute(words[1], Declared("numeric"))
            case "@attribute", "string":
                yield _Attribute(words[1], Declared(is_text=True))
            case "@attribute", "date":
                yield _Attribute(words[1], Declared("date"), " ".join(words[3:]).strip())
            case "@attribute", "relational":
                raise InputError(
                    Message(
                        "In this ARFF file, {column} holds a table in each row. Flatten it in Weka, and save it again.",
                        column=quoted(words[1]),
                    )
                )
            case _:
                raise InputError(
                    Message(
                        "Line {line} of this ARFF file declares no attribute. Give a name and then a type, "
                        "with quotes around a name that holds a space.",
                        line=f"{line:,}",
                    )
                )


def _dense(tokens: list[str], width: int, line: int) -> list[str]:
    if len(tokens) != width:
        raise _bad_row(line)
    return ["" if token == "?" else _unquoted(token) for token in tokens]


def _sparse(tokens: list[str], omitted: list[str], line: int) -> list[str]:
    row, positions = omitted.copy(), tokens[1:-1:2]
    if tokens[-1] != "}" or not all(re.fullmatch("[0-9]{1,9}", at) and int(at) < len(row) for at in positions):
        raise _bad_row(line)
    for position, cell in zip(positions, _dense(tokens[2:-1:2], len(positions), line), strict=True):
        row[int(position)] = cell
    return row


def _bad_row(line: int) -> InputError:
    return InputError(
        Message(
            "Line {line} of this ARFF file does not have one value for each attribute. "
            "Write ? for a missing value, and put quotes around any that holds a space.",
            line=f"{line:,}",
        )
    )


def _unquoted(token: str) -> str:
    if token[0] not in "'\"" or token[-1] != token[0]:
        return token
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), token[1:-1])


def _undeclared_labels(attribute: _Attribute, cells: Strings) -> Iterator[Message]:
    if labels := attribute.declared.labels:
        known = {"", *labels}
        if others := [cell for cell in cells.unique().to_pylist() if cell.strip() not in known]:
            yield Message(
                "In {column}, {cell} is not among the declared values. It counts as one more.",
                column=quoted(attribute.name),
                cell=quoted(others[0]),
            )


def _iso_dates(cells: Strings, java_format: str) -> Strings:
    pattern = re.sub(r"'([^']*)'|([A-Za-z])\2*", lambda part: part[1] or _DATE_FIELDS.get(part[0], "?"), java_format)

    def iso(cell: str) -> str:
        checkpoint()
        with suppress(ValueError, re.error):  # then it is read like any other file's date
            return datetime.datetime.strptime(cell, pattern).isoformat(" ", "seconds").removesuffix(" 00:00:00")
        return cell

    encoded = pc.dictionary_encode(cells)
    return pa.array(map(iso, encoded.dictionary.to_pylist()), pa.string()).take(encoded.indices)
