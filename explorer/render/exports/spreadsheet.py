"""Tables as CSV text."""

import csv

import pandas as pd

# What a spreadsheet would run, after OWASP's list. A sign alone is only text.
_FORMULA = r"(?s)[\t\r].*|\s*[=+\-@].+"
# A signed amount, however it is grouped. It holds no operator, bracket or name, so nothing in it can run.
_AMOUNT = r" *[+\-][$€£¥ ]*[.,]?\d[\d.,' ]*(?:[eE][+\-]?\d+)?[$€£¥% ]*"


def plain_csv(frame: pd.DataFrame, separator: str = ",", decimal: str = ".") -> str:
    """Return CSV with every cell as it is, for programs to read."""
    if separator == " ":  # between spaces, an empty cell shows only by its quotes
        return frame.to_csv(index=False, sep=" ", decimal=decimal, lineterminator="\r\n", quoting=csv.QUOTE_NONNUMERIC)
    # Lines end as RFC 4180 says. With a bare \n the writer would leave a cell that holds \r unquoted.
    return frame.to_csv(index=False, sep=separator, decimal=decimal, lineterminator="\r\n")


def safe_csv(frame: pd.DataFrame, separator: str = ",", decimal: str = ".") -> str:
    """Return CSV for a spreadsheet: text that begins like a formula gets a leading apostrophe, and so stays text."""
    safe = pd.DataFrame({place: _defused(column) for place, (_, column) in enumerate(frame.items())})
    return plain_csv(safe.set_axis(list(_defused(pd.Series(frame.columns))), axis="columns"), separator, decimal)


def _defused(column: pd.Series) -> pd.Series:
    if pd.api.types.is_numeric_dtype(column):
        return column
    text = column.astype("str")
    return text.mask(text.str.fullmatch(_FORMULA, na=False) & ~text.str.fullmatch(_AMOUNT, na=False), "'" + text)
