"""Room to read a file, to score one, and to open a saved tree."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

from explorer.data.extent import Extent, announced_to
from explorer.data.table import Table
from explorer.errors import InputError
from explorer.pipeline.source_file import Source
from explorer.text.amounts import rows_text
from explorer.text.messages import Message
from explorer.text.numbers import rounded_down
from explorer.tree.dataset import Schema
from explorer.ui import memory
from explorer.ui.memory_needs.trees import GROWTH_CELL, GROWTH_ROW, WEIGHT
from explorer.ui.turns import reserved

# Bytes at the peak, as measured.
READ_CELL, WORKBOOK_BYTE = 22, 40
DATASET_CELL = 18
LOADED_BYTE = 12
WORKBOOKS = (b"PK", b"\xd0\xcf")  # how they begin


@contextmanager
def room_to_read(source: Source, more_for: Callable[[Extent], int] = lambda extent: 0) -> Iterator[None]:
    """`more_for` gives the bytes that are needed beside the table, or refuses it."""
    memory.hold(source, len(source.raw))

    def make_room(extent: Extent) -> None:
        if (needed := _bytes_to_tree(extent)) > memory.ROOM:
            raise InputError(_too_many_cells(source, needed))
        reservations.enter_context(reserved(_bytes_to_read(extent) + more_for(extent)))

    with ExitStack() as reservations, announced_to(make_room):
        if source.raw.startswith(WORKBOOKS):  # which tell their extent only once they are read
            guess = min(WORKBOOK_BYTE * len(source.raw), memory.ROOM // 2)
            reservations.enter_context(reserved(guess, least=guess // 4))
        yield


def _bytes_to_read(extent: Extent) -> int:
    return extent.working_bytes + READ_CELL * extent.n_cells


def _bytes_to_tree(extent: Extent) -> int:
    return _bytes_to_read(extent) + (DATASET_CELL + GROWTH_CELL) * extent.n_cells + GROWTH_ROW * extent.n_rows


def _too_many_cells(source: Source, needed: int) -> Message:
    return Message(
        "{file} would take about {needed} GB of memory, and this server has {room} GB for tables. "
        "Keep {percent}% of its rows or fewer, or use the command line, which has no such limit.",
        file=source.name,
        needed=_gigabytes(needed),
        room=_gigabytes(memory.ROOM),
        percent=max(1, 70 * memory.ROOM // needed),  # with room to spare for the tree
    )


def room_to_follow(source: Source) -> AbstractContextManager[object]:
    """For work that goes from a file to its trees by itself."""
    return room_to_read(source, lambda extent: _bytes_to_tree(extent) - _bytes_to_read(extent))


def room_to_prepare(table: Table) -> AbstractContextManager[object]:
    return reserved(DATASET_CELL * table.n_rows * len(table.columns))


def room_to_score(source: Source, schema: Schema) -> AbstractContextManager[object]:
    row_bytes, most = 2 * WEIGHT * max(1, len(schema.classes)), memory.ROOM // 3

    def answers(extent: Extent) -> int:
        if row_bytes * extent.n_rows <= most:
            return row_bytes * extent.n_rows
        message = Message(
            "Each row gets a probability for each of the {classes} classes of '{target}', which is too much for this "
            "server's memory. Score up to {rows} at a time, or use the command line, which has no such limit.",
            classes=f"{len(schema.classes):,}",
            target=schema.target.name,
            rows=rows_text(rounded_down(0.8 * most / row_bytes)),
        )
        raise InputError(message)

    return room_to_read(source, answers)


def room_to_load(source: Source) -> AbstractContextManager[object]:
    """For a saved tree."""
    if (needed := LOADED_BYTE * len(source.raw)) > memory.ROOM:
        message = Message(
            "{file} would take about {needed} GB of memory, and this server has {room} GB for tables. "
            "Use it from the command line, which has no such limit.",
            file=source.name,
            needed=_gigabytes(needed),
            room=_gigabytes(memory.ROOM),
        )
        raise InputError(message)
    return reserved(needed)


def _gigabytes(n_bytes: int) -> str:
    return f"{n_bytes / memory.GB:.1f}"
