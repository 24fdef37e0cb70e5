"""Tables as CSV text."""

import csv
import io

import pandas as pd

from explorer.interruption import checkpoint

BLOCK_CELLS = 50_000  # written between two checkpoints
# What a spreadsheet would run, after OWASP's list. A sign alone is only text.
_FORMULA = r"(?s)[\t\r].*|\s*[=+\-@].+"
# A signed amount, however it is grouped. It holds no operator, bracket or name, so nothing in it can run.
_AMOUNT = r" *[+\-][$€£¥ ]*[.,]?\d[\d.,' ]*(?:[eE][+\-]?\d+)?[$€£¥% ]*"


def plain_csv(frame: pd.DataFrame, separator: str = ",", decimal: str = ".") -> str:
    """Return CSV with every cell as it is, for programs to read."""
    text, step = io.StringIO(newline=""), max(1, BLOCK_CELLS // max(1, frame.shape[1]))
    for start in range(0, max(1, len(frame)), step):
        checkpoint()
        frame.iloc[start : start + step].to_csv(
            text,
            index=False,
            header=not start,
            sep=separator,
            decimal=decimal,
            lineterminator="\r\n",  # as RFC 4180 says. With a bare \n, a cell that holds \r would be left unquoted
            # Between spaces, an empty cell shows only by its quotes.
            quoting=csv.QUOTE_NONNUMERIC if separator == " " else csv.QUOTE_MINIMAL,
        )
    return text.getvalue()


def safe_csv(frame: pd.DataFrame, separator: str = ",", decimal: str = ".") -> str:
    """Return CSV for a spreadsheet: text that begins like a formula gets a leading apostrophe, and so stays text."""
    safe = {}
    for place, (_, column) in enumerate(frame.items()):
        checkpoint()
        safe[place] = _defused(column)
    names = list(_defused(pd.Series(frame.columns)))
    return plain_csv(pd.DataFrame(safe).set_axis(names, axis="columns"), separator, decimal)


def _defused(column: pd.Series) -> pd.Series:
    if pd.api.types.is_numeric_dtype(column):
        return column
    text = column.astype("str")
    return text.mask(text.str.fullmatch(_FORMULA, na=False) & ~text.str.fullmatch(_AMOUNT, na=False), "'" + text)
