"""SPSS's .sav and Stata's .dta files, by pyreadstat. A column whose values have labels is read by those."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from explorer.data import limits
from explorer.data.cells import Strings, flags, quoted
from explorer.data.column_kinds import MANY_VALUES
from explorer.data.declared import Declared
from explorer.data.extent import PYTHON_CELL, Extent, announce
from explorer.data.formats.contents import Contents, declared_contents, refusing
from explorer.data.formats.readstat_process import readstat
from explorer.data.formats.typed_values import as_cells, declared_by_type
from explorer.data.options import ReadOptions
from explorer.interruption import checkpoint
from explorer.text.messages import Message, Text

_DAMAGED = Message("This SPSS or Stata file is damaged, or of a version that is not read. Save the table as CSV.")
_PERIOD = re.compile(r"%-?t([wmqh])")  # Stata's formats for a count of weeks, months, quarters or half-years from 1960
_MONTHS_IN = {"m": 1, "q": 3, "h": 6}


def is_spss(raw: bytes) -> bool:
    return raw.startswith((b"$FL2", b"$FL3")) and b"\0" in raw[64:68]


def is_stata(raw: bytes) -> bool:
    """Before Stata 13, a file begins with its version, its byte order and a 1."""
    return re.match(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01", raw) is not None


def read_spss(raw: bytes, options: ReadOptions) -> Contents:
    return _read("read_sav", raw, options)


def read_stata(raw: bytes, options: ReadOptions) -> Contents:
    return _read("read_dta", raw, options)


def _read(reader: str, raw: bytes, options: ReadOptions) -> Contents:
    columns, notes = [], list[Text]()
    with refusing(_DAMAGED):
        data, about = _within_limits(reader, raw)
        for name, stored in data.items():
            checkpoint()
            values = pa.array(stored, from_pandas=True)
            if about["readstat_variable_types"][name] == "float" and pa.types.is_floating(values.type):
                values = values.cast(pa.float32())  # widened, its 0.1 would be 0.10000000149
            text, declared = as_cells(values), declared_by_type(values)
            if period := _PERIOD.match(about["original_variable_types"].get(name) or ""):
                declared = Declared("date", cells={"numeric": text})  # older saved trees hold the numbers
                text = _first_days(values, period[1])
            labels = _labels(about["variable_value_labels"].get(name, {}), values.type)
            is_nominal = about["variable_measure"].get(name) == "nominal" and declared.kind == "numeric"
            if labels or is_nominal:
                text, declared = _labelled(text, declared, labels, is_nominal)
                if declared.kind == "numeric" and name not in dict(options.kinds):
                    notes += _unused_labels(name, text, labels)
            # Stata's labels are as often on codes for names as on ranks, so only SPSS declares an order.
            is_ordinal = about["variable_measure"].get(name) == "ordinal"
            columns.append((name or "", text, replace(declared, is_ordered=is_ordinal)))
    return declared_contents(columns, options, notes)


def _within_limits(reader: str, raw: bytes) -> tuple[dict[str, list[Any]], dict[str, Any]]:
    _, about = readstat(reader, raw, metadataonly=True)
    limits.check_columns(about["number_columns"])
    row_bytes = sum(min(width, 8) or 8 for width in about["variable_storage_width"].values())  # text is mostly padding

    def check(n_rows: int) -> None:
        limits.check_rows(n_rows)
        limits.check_unpacked_size(n_rows * row_bytes)

    check(about["number_rows"] or 0)  # which not every writer states
    n_rows = about["number_rows"] or len(raw) // row_bytes
    n_cells = n_rows * about["number_columns"]
    announce(Extent(n_rows, n_cells, 2 * PYTHON_CELL * n_cells))  # in each of the two processes
    data, about = readstat(reader, raw, row_limit=min(limits.MAX_ROWS, limits.MAX_BYTES // row_bytes) + 1)
    check(max(map(len, data.values())))
    return data, about


def _first_days(counts: Any, period: str) -> Strings:
    """The day on which each of Stata's periods begins. Its years all have 52 weeks."""
    count = np.floor(counts.cast(pa.float64()).fill_null(0).to_numpy()).astype(np.int64)
    months, days = (count // 52 * 12, count % 52 * 7) if period == "w" else (count * _MONTHS_IN[period], 0)
    first = (np.datetime64("1960-01") + months).astype("datetime64[D]") + days
    return as_cells(pa.array(first, mask=flags(counts.is_null())))


def _labels(by_code: dict[Any, str], kind: Any) -> dict[str, str]:
    """The labels by their codes as those are spelled in the cells, in the order of the codes."""
    is_text = pa.types.is_string(kind)
    codes = sorted(code for code in by_code if isinstance(code, str) == is_text)  # not those of Stata's .a to .z
    spelled = as_cells(pa.array(codes, pa.string() if is_text else pa.float64())).to_pylist()
    return {cell: by_code[code].strip() or cell for cell, code in zip(spelled, codes, strict=True) if cell}


def _labelled(text: Strings, declared: Declared, labels: dict[str, str], is_nominal: bool) -> tuple[Strings, Declared]:
    """Labels on only some values, such as the ends of a scale, leave a column of numbers as it is."""
    encoded = text.dictionary_encode()
    codes = encoded.dictionary.to_pylist()
    present = set(codes) - {""}
    worded = pa.array([labels.get(code, code) for code in codes], pa.string()).take(encoded.indices)
    declared = replace(declared, labels=tuple(labels.values()), cells={"categorical": worded, "numeric": text})
    is_nominal = is_nominal and len(present) <= MANY_VALUES  # SPSS itself calls many a measurement nominal
    if present and (present <= labels.keys() or is_nominal or (labels and declared.is_text)):
        return worded, replace(declared, kind="categorical")
    return text, declared


def _unused_labels(name: str, text: Strings, labels: dict[str, str]) -> Iterator[Message]:
    if used := [code for code in text.unique().to_pylist() if code in labels]:
        yield Message(
            "{column} is read as numbers, as only some have labels: {value} stands for {label}. "
            "If that is no amount, mark it as missing or read the column as categories.",
            column=quoted(name),
            value=used[0],
            label=quoted(labels[used[0]]),
        )
