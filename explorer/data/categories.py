"""A column read as categories: which cells are missing, and which spellings are the same word."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells import Cells, Strings, flags, is_ascii, matches, may_hold
from explorer.data.column_format import ColumnFormat
from explorer.data.missing_values import is_marker
from explorer.tree.arrays import Ints

MISSING_CODE = -1
MOST_COMPARED = 20_000  # a column with more distinct values is not searched for spellings of one word
_YES_NO = {"yes", "no", "true", "false", "ja", "nein", "oui", "non", "si", "sí", "ok", "on", "off"}
_YES_NO_LETTERS = ({"y", "n"}, {"t", "f"})


@dataclass(frozen=True, eq=False)
class Categories:
    labels: Strings  # in order of first appearance
    codes: Ints  # (n_rows,) each row's place in `labels`, or MISSING_CODE
    merged: tuple[tuple[str, ...], ...] = ()  # spellings that became one; the first of each is kept
    alike: tuple[tuple[str, ...], ...] = ()  # labels that might be one word, but stay apart
    is_declared: bool = False  # the labels are in the order that the file gives, and not of first appearance


def read_categories(cells: Cells, form: ColumnFormat) -> Categories:
    distinct = _normalised(cells.distinct)
    is_missing = is_marker(distinct, form.markers)
    if form.missing is None:
        is_word = flags(pc.is_in(distinct.filter(is_missing), pa.array(["Na", "Nan"])))  # an element and a name
        is_missing[is_missing] = ~is_word
    if len(distinct) > MOST_COMPARED and cells.is_exact and distinct is cells.distinct:
        return Categories(
            distinct.filter(~is_missing), np.where(is_missing, MISSING_CODE, np.cumsum(~is_missing) - 1)[cells.index]
        )
    found = _encoded(pc.if_else(is_missing, pa.scalar(None, pa.string()), distinct), cells.index)
    return found if len(found.labels) > MOST_COMPARED else _compared(found, form.merge_spellings)


def in_declared_order(found: Categories, declared: Sequence[str]) -> Categories:
    """Return the categories with the declared ones first. One that no row has is no category."""
    ranks = pc.index_in(found.labels, _normalised(pa.array(declared, pa.string()))).fill_null(len(declared))
    order = np.argsort(ranks.to_numpy(), kind="stable")
    codes = np.append(np.argsort(order), MISSING_CODE)[found.codes]
    return replace(found, labels=found.labels.take(order), codes=codes, is_declared=True)


def are_codes(cells: Cells) -> bool:
    """Whether the values are short capital codes, among which NA is Namibia or North America."""
    others = cells.distinct[:40]
    others = others.filter(~is_marker(others, ColumnFormat("", "categorical").markers)).to_pylist()
    codes = [cell for cell in others if re.fullmatch("[A-Z]{2,5}", cell)]
    return (
        len(codes) >= 0.8 * len(others)
        and any(len(code) <= 4 for code in codes)
        and not all(code.lower() in _YES_NO for code in codes)
    )


def spelling_keys(labels: Sequence[str], among: Sequence[str] | None = None) -> list[str]:
    """A key for each label, shared by the spellings that count as one word."""
    lowered = {label.lower() for label in among or labels}
    short_words = _YES_NO.union(*(pair for pair in _YES_NO_LETTERS if lowered <= pair | _YES_NO))

    def key(label: str) -> str:
        word = label.lower()
        is_plain = label in (word, label.upper(), label.title(), label.capitalize())
        return word if is_plain and (word in short_words or sum(map(str.isalpha, word)) > 2) else label

    return [key(label) for label in labels]


def _normalised(text: Strings) -> Strings:
    """Differences that nobody can see are not differences: composed accents, kinds of space and of line end."""
    if is_ascii(text) and not may_hold(text, "\r"):
        return text
    special = matches(text, r"[\r\p{Mn}\x{a0}\x{202f}\x{1100}-\x{11ff}]")
    if not special.any():
        return text
    plain = [
        re.sub("\r\n?", "\n", re.sub("[\u00a0\u202f]", " ", unicodedata.normalize("NFC", cell)))
        for cell in text.filter(special).to_pylist()
    ]
    return pc.replace_with_mask(text, pa.array(special), pa.array(plain, pa.string()))


def _encoded(labels: Strings, index: Ints) -> Categories:
    encoded = labels.dictionary_encode()
    return Categories(
        encoded.dictionary, np.append(encoded.indices.fill_null(MISSING_CODE).to_numpy(), MISSING_CODE)[index]
    )


def _compared(found: Categories, merge: bool) -> Categories:
    labels: list[str] = found.labels.to_pylist()
    if not _groups(labels, _looks(labels)):
        return found
    merged: list[tuple[str, ...]] = []
    if merge:
        count = dict(zip(labels, np.bincount(found.codes + 1)[1:], strict=True))
        merged = [tuple(sorted(group, key=lambda x: -count[x])) for group in _groups(labels, spelling_keys(labels))]
        kept = {label: group[0] for group in merged for label in group}
        found = _encoded(pa.array([kept.get(label, label) for label in labels]), found.codes)
        labels = found.labels.to_pylist()
    return Categories(found.labels, found.codes, tuple(merged), tuple(_groups(labels, _looks(labels))))


def _looks(labels: list[str]) -> list[str]:
    return [" ".join(unicodedata.normalize("NFKC", label).lower().split()).removesuffix(".") for label in labels]


def _groups(labels: list[str], keys: list[str]) -> list[tuple[str, ...]]:
    """The labels that share their key with another."""
    by_key = defaultdict(list)
    for label, key in zip(labels, keys, strict=True):
        by_key[key].append(label)
    return [tuple(group) for group in by_key.values() if len(group) > 1]
