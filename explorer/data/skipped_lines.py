"""The warnings about lines of a file that are not part of its table."""

from enum import Enum, auto

from explorer.data.cells import quoted
from explorer.data.grid import Grid
from explorer.text.messages import Message, PluralMessage
from explorer.tree.arrays import Ints


class Skipped(Enum):
    ABOVE = auto()
    BELOW = auto()
    REPEATED_HEADER = auto()
    SECOND_HEADER = auto()
    COMMENT = auto()
    TOTAL = auto()
    SUBTOTAL = auto()


def skipped_note(grid: Grid, rows: Ints, why: Skipped) -> Message:
    """Return a warning that names the first of these rows and counts the rest."""
    cell = next(cell for cell in grid.row(rows[0]) if cell)
    return skipped_lines_note(grid.line(rows[0]), cell, len(rows), why)


def skipped_lines_note(first_line: int, cell: str, n_lines: int, why: Skipped) -> Message:
    note = _ONE_LINE[why] if n_lines == 1 else _several_lines(n_lines - 1)[why]
    return note.filled(line=f"{first_line:,}", cell=quoted(cell))


_ONE_LINE = {
    Skipped.ABOVE: Message("Line {line} ({cell}) is skipped above the table."),
    Skipped.BELOW: Message("Line {line} ({cell}) is skipped below the table."),
    Skipped.REPEATED_HEADER: Message("Line {line} ({cell}) is skipped as a repeat of the header."),
    Skipped.SECOND_HEADER: Message("Line {line} ({cell}) is skipped as a second line of the header."),
    Skipped.COMMENT: Message("Line {line} ({cell}) is skipped as a comment."),
    Skipped.TOTAL: Message("Line {line} ({cell}) is skipped: it sums up the rows above it."),
    Skipped.SUBTOTAL: Message("Line {line} ({cell}) is skipped as a subtotal."),
}


def _several_lines(n_more: int) -> dict[Skipped, Message]:
    return {
        Skipped.ABOVE: PluralMessage(
            "Line {line} ({cell}) and {n} more are skipped above the table.",
            "Line {line} ({cell}) and {n} more are skipped above the table.",
            n_more,
        ),
        Skipped.BELOW: PluralMessage(
            "Line {line} ({cell}) and {n} more are skipped below the table.",
            "Line {line} ({cell}) and {n} more are skipped below the table.",
            n_more,
        ),
        Skipped.REPEATED_HEADER: PluralMessage(
            "Line {line} ({cell}) and {n} more are skipped as a repeat of the header.",
            "Line {line} ({cell}) and {n} more are skipped as a repeat of the header.",
            n_more,
        ),
        Skipped.SECOND_HEADER: PluralMessage(
            "Line {line} ({cell}) and {n} more are skipped as further lines of the header.",
            "Line {line} ({cell}) and {n} more are skipped as further lines of the header.",
            n_more,
        ),
        Skipped.COMMENT: PluralMessage(
            "Line {line} ({cell}) and {n} more are skipped as comments.",
            "Line {line} ({cell}) and {n} more are skipped as comments.",
            n_more,
        ),
        Skipped.TOTAL: PluralMessage(
            "Line {line} ({cell}) and {n} more are skipped: they sum up the rows above them.",
            "Line {line} ({cell}) and {n} more are skipped: they sum up the rows above them.",
            n_more,
        ),
        Skipped.SUBTOTAL: PluralMessage(
            "Line {line} ({cell}) and {n} more are skipped as subtotals.",
            "Line {line} ({cell}) and {n} more are skipped as subtotals.",
            n_more,
        ),
    }
