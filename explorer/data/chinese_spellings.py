"""Numbers, times and dates as a Chinese keyboard or spreadsheet writes them, respelled as the parsers expect them."""

import re
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells import Strings, is_ascii, matches
from explorer.interruption import checkpoint

# Full-width forms. Brackets or a comma alone prove no number: （1） is an item, and 1，2 is two answers.
_WIDE = "[０-９．：／％＋－＜＞]|，[0-9]{3}"
_MAY_DIFFER = f"{_WIDE}|[0-9] ?[万亿年时点]|[0-9] ?(?:星期|周)|[上下]午"
_RESPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"(?<=\d) ?万(?=元?$)", "e4"),
        (r"(?<=\d) ?亿(?=元?$)", "e8"),
        (r"^(\d{4}) ?年 ?(\d\d?) ?月 ?(\d\d?) ?[日号] ?", r"\1-\2-\3 "),
        (r"^(\d{4}) ?年 ?(\d\d?) ?月$", r"\1年\2月"),
        (r"(?<=\d) ?(?:星期|周)[一二三四五六日天] ?", " "),
        (r"(?<=\d)[时点](\d\d)分(\d\d)秒", r":\1:\2"),
        (r"(?<=\d)[时点](\d\d)分", r":\1"),
        (r"([上下]午) ?([\d:]+)$", r"\2\1"),
        ("上午$", "am"),
        ("下午$", "pm"),
    )
]


def with_plain_signs(typed: str) -> str:
    """Return a figure as a Chinese input method types it, such as `４２。９％`, in ASCII."""
    return unicodedata.normalize("NFKC", typed).replace("。", ".")


def respelled_cell(cell: str) -> str:
    """Return `１２．５` as `12.5`, `1.5万` as `1.5e4`, and `2024年3月5日 星期二 下午2:30` as `2024-3-5 2:30pm`."""
    if cell.isascii() or not re.search(_MAY_DIFFER, cell):
        return cell
    if re.search(_WIDE, cell):
        cell = unicodedata.normalize("NFKC", cell)
    for pattern, plain in _RESPELLINGS:
        cell = pattern.sub(plain, cell)
    return cell.strip()


def respelled(text: Strings) -> Strings:
    """Return these tidy cells, each respelled so."""
    if is_ascii(text) or not (differs := matches(text, _MAY_DIFFER)).any():
        return text
    cells = []
    for cell in text.filter(differs).to_pylist():
        checkpoint()
        cells.append(respelled_cell(cell))
    return pc.replace_with_mask(text, pa.array(differs), pa.array(cells, pa.string()))
