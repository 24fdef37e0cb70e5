"""What pandas and databases make of a file's text: `01` is loaded as 1 or 1.0, and `TRUE` as True or 1."""

import re
from collections import Counter
from collections.abc import Sequence

PLAIN_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
# The defaults of `pandas.read_csv` that can be categories here.
MISSING_TO_PANDAS = {"None", "NA", "N/A", "n/a", "NULL", "null", "NaN", "nan", "<NA>", "#N/A"}

_TRUTH_PAIRS = (("true", "false"), ("1", "0"), ("yes", "no"), ("t", "f"), ("y", "n"))
_TRUTHS = (["true", "True", "1", "1.0"], ["false", "False", "0", "0.0"])


def loaded_as(text: str) -> list[str]:
    """Return the ways in which a cell is written after it has been loaded as a number or a date."""
    if re.fullmatch(PLAIN_NUMBER, pointed := text.replace(",", ".")):
        whole = [str(int(pointed))] if re.fullmatch(r"[-+]?\d{1,19}", pointed) else []
        return [*whole, repr(float(pointed)).removesuffix(".0"), repr(float(pointed))]
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return [f"{text} 00:00:00"]
    if re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d", text):
        return [text.replace("T", " ")]
    if re.fullmatch(r"\d\d?:\d\d", text):
        return [f"{text:0>5}:00", f"{text:0>5}:00.000000"]
    return ["nan", "NaN"] if text.lower() == "nan" else []


def other_spellings(categories: Sequence[str]) -> tuple[list[list[str]], bool]:
    """Return each category's spellings once loaded, and whether loading confuses two, as it does `01` and `1`."""
    lowered = [category.lower() for category in categories]
    pair = next((pair for pair in _TRUTH_PAIRS if set(lowered) <= set(pair)), None)
    found = [_TRUTHS[pair.index(word)] for word in lowered] if pair else [*map(loaded_as, categories)]
    if not all(found):  # one word keeps the whole column text, but for a workbook's cells, which load as typed
        return [[] for _ in categories], False
    uses = Counter(text for own, texts in zip(categories, found, strict=True) for text in {own, *texts})
    return [[text for text in texts if uses[text] == 1] for texts in found], max(uses.values(), default=0) > 1
