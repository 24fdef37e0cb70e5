"""A table that was typed with a Chinese keyboard, whose commas, semicolons and spaces are full-width."""

from explorer.data.formats.encoding_and_separator import SEPARATORS
from explorer.text.messages import Message, Note, Text

JUDGED_BYTES = 2**16
PLAIN = {"，": ",", "；": ";", "\u3000": " "}
_READ_AS_PLAIN = Message(
    "Full-width separators ('{wide}') part the cells too, as that gives every row the same number. "
    "If they belong to the text, choose the separator."
)


def with_plain_separators(data: bytes, chosen: str | None) -> tuple[bytes, str | None, Text | None]:
    """Return the text with plain separators for full-width ones, the separator if that settles it, and a note."""
    if chosen in PLAIN:
        return data.replace(chosen.encode(), PLAIN[chosen].encode()), PLAIN[chosen], None
    head = b"" if chosen else data[: data.find(b"\n", JUDGED_BYTES) + 1 or None]
    for wide, plain in PLAIN.items():
        if wide.encode() in head and _parts_cells(head, wide.encode(), plain.encode()):
            return data.replace(wide.encode(), plain.encode()), plain, Note(_READ_AS_PLAIN.filled(wide=wide))
    return data, chosen, None


def _parts_cells(data: bytes, wide: bytes, plain: bytes) -> bool:
    """Whether the lines agree in their number of cells with both forms as separators, and with no usual one alone."""
    if b'"' in data:  # a program wrote it
        return False
    lines = [line for line in data.replace(wide + b" ", wide).splitlines() if line.strip()]
    rows = [line for line in lines if wide in line or plain in line]
    n_marks = rows[0].count(wide) + rows[0].count(plain)
    # A title has no separator. But then nor may the header, over sentences that each have one comma.
    if 2 * len(rows) <= len(lines) or (len(rows) < len(lines) and n_marks < 2):
        return False
    if any(row.count(wide) + row.count(plain) != n_marks for row in rows):
        return False
    usual = (separator.encode() for separator in SEPARATORS)
    return not any(mark in rows[0] and all(row.count(mark) == rows[0].count(mark) for row in rows) for mark in usual)
