"""How much is read. Each limit is checked as early as it can be, so that a refusal is quick."""

from explorer.errors import InputError
from explorer.text.messages import Message

MAX_MEGABYTES = 200
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_ROWS = 5_000_000
MAX_COLUMNS = 5_000
MAX_CLASSES = 1_000
SPARE_CELLS = 20_000_000  # empty cells that may be added to square off ragged rows


def check_size(n_bytes: int) -> None:
    if n_bytes > MAX_BYTES:
        raise InputError(
            Message("The file is larger than the limit of {limit} MB. Keep fewer rows or columns.", limit=MAX_MEGABYTES)
        )


def check_unpacked_size(n_bytes: int) -> None:
    if n_bytes > MAX_BYTES:
        raise InputError(
            Message(
                "Unpacked, the file is larger than the limit of {limit} MB. Keep fewer rows or columns.",
                limit=MAX_MEGABYTES,
            )
        )


def check_rows(n_rows: int) -> None:
    if n_rows > MAX_ROWS:
        raise InputError(
            Message("The file has more rows than the limit of {limit}. Keep a sample of them.", limit=f"{MAX_ROWS:,}")
        )


def check_columns(n_columns: int) -> None:
    if n_columns > MAX_COLUMNS:
        raise InputError(
            Message(
                "The file has more columns than the limit of {limit}. Keep fewer of them.", limit=f"{MAX_COLUMNS:,}"
            )
        )


def check_padding(n_cells: int, n_bytes: int) -> None:
    """One very wide row among many short ones would take memory out of all proportion to the file."""
    if n_cells > n_bytes + SPARE_CELLS:
        raise InputError(
            Message(
                "Most rows are empty or far shorter than the widest, so this is not one table. "
                "Check the separator, and delete empty rows and any cells that lie far outside the table."
            )
        )
