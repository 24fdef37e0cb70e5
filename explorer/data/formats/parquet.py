"""Parquet files, by pyarrow."""

import re
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from explorer.data import limits
from explorer.data.cells import quoted
from explorer.data.declared import Declared
from explorer.data.extent import Extent, announce
from explorer.data.formats.contents import Contents, declared_contents, refusing
from explorer.data.formats.typed_values import as_cells, declared_by_type
from explorer.data.options import ReadOptions
from explorer.interruption import checkpoint
from explorer.text.lists import all_of
from explorer.text.messages import Message, Text

SPELLING_BYTES = 12  # of a value as text


def is_parquet(raw: bytes) -> bool:
    return raw.startswith(b"PAR1") and (raw.endswith(b"PAR1") or raw[4:5] == b"\x15")  # or it is cut short


def read_parquet(raw: bytes, options: ReadOptions) -> Contents:
    from pyarrow import parquet

    with refusing(Message("This Parquet file is damaged. Fetch it again, or save the table as CSV.")):
        metadata = parquet.read_metadata(pa.BufferReader(raw))
        schema = metadata.schema.to_arrow_schema()
        limits.check_rows(metadata.num_rows)
        limits.check_columns(len(schema))
        limits.check_unpacked_size(metadata.num_rows * len(schema))
        limits.check_unpacked_size(sum(metadata.row_group(i).total_byte_size for i in range(metadata.num_row_groups)))
        n_cells = metadata.num_rows * len(schema)
        announce(Extent(metadata.num_rows, n_cells, SPELLING_BYTES * n_cells))
        # Text is read as codes, so that its size is known before each row gets its own copy.
        texts = [field.name for field in schema if field.type in (pa.string(), pa.large_string(), pa.binary())]
        file = parquet.ParquetFile(pa.BufferReader(raw), read_dictionary=texts)
        columns, unread, size = [], [], 0
        by_pandas = schema.pandas_metadata or {}
        coded = {about["name"] for about in by_pandas.get("columns", ()) if about["pandas_type"] == "categorical"}
        index = by_pandas.get("index_columns", ())  # which is stored last, where the target is looked for
        for field in sorted(schema, key=lambda field: field.name not in index):
            checkpoint()
            if re.fullmatch(r"__index_level_\d+__", field.name):  # the unnamed index that pandas writes
                continue
            if (values := _plain_values(file, field)) is None:
                unread.append(field.name)
                continue
            limits.check_unpacked_size(size := size + _text_size(values))
            declared = Declared(is_text=True) if field.name in texts else declared_by_type(values)
            if field.name in coded and declared.kind == "numeric":  # pyarrow restores only categories that are text
                declared = Declared("categorical", tuple(as_cells(values.unique().sort()).to_pylist()))
            columns.append((field.name, as_cells(values), declared))
    note = Message("Columns of lists, records or bytes are not read: {columns}.")
    notes: list[Text] = [note.filled(columns=all_of(map(quoted, unread), most=4))] if unread else []
    return declared_contents(columns, options, notes)


def _plain_values(file: Any, field: Any) -> Any:
    """The column as one array, or None if its values have no spelling as text."""
    if pa.types.is_nested(field.type):
        return None
    values = file.read([field.name], use_threads=False).column(field.name).combine_chunks()
    values.validate(full=True)  # reading does not check that text is UTF-8
    if isinstance(values, pa.ExtensionArray):  # such as pandas' periods, which are whole numbers
        values = values.storage
    try:
        as_cells(values.dictionary if pa.types.is_dictionary(values.type) else values)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return None
    return values


def _text_size(values: Any) -> int:
    if not pa.types.is_dictionary(values.type):
        return values.nbytes
    return pc.sum(pc.binary_length(as_cells(values.dictionary)).take(values.indices), min_count=0).as_py()
