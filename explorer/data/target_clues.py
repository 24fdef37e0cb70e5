"""What speaks for or against a column being its table's target: its place, its values and its name."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from enum import Enum, auto

import numpy as np

from explorer.data.categories import Categories
from explorer.data.cells import evenly_spaced
from explorer.data.column_kinds import MANY_VALUES
from explorer.data.columns import TableColumn
from explorer.data.identifier_columns import name_words
from explorer.tree.arrays import Floats, Ints

ROWS_SAMPLED = 1000
BINS = 6

_ROLE = re.compile(
    r"^(?:is )?(?:target|label|class|y|outcome|response|result)(?:e?s| \w+)?$|\b(?:target|label|outcome)$"
    r"|^(?:klasse|ziel|ergebnis|classe|cible|résultat|clase|resultado|класс|результат)$"
)
_OUTCOME = re.compile(
    r"\b(?:surviv|churn|attrition|diagnos|fraud|spam|approv|renew|convert|purchased|exited|defaulted|died|death"
    r"|species|variety|admit|passed|success|fail|cancel|subscribed|clicked|poison|edible|bought|play$|是否|类别|标签)"
)
_AMOUNT = re.compile(r"\b(?:price|sales|salary|wage|charges|quality|risk|status|grade|disease|default|profit|yield)s?$")
_TRAIT = re.compile(r"\b(?:sex|gender|age|year|month|day|hour|name|country|city|region|notes?|comments?|remarks?)\b")


class Clue(Enum):
    LAST = auto()
    FIRST = auto()
    SECOND = auto()
    TWO_VALUES = auto()
    CROWDED = auto()  # categories with few rows each
    MISSING = auto()
    ODD_ONE_OUT = auto()  # the only one of its sort, where most columns are of one other sort
    LIKE_A_NEIGHBOUR = auto()
    IN_A_SERIES = auto()  # of names: q1, q2, q3 or x, y, z
    RELATED = auto()  # its rank by how much it has to do with the other columns
    NAMED_AS_ROLE = auto()
    NAMED_AS_OUTCOME = auto()
    NAMED_AS_AMOUNT = auto()
    NAMED_AS_TRAIT = auto()


def has_telling_name(column: TableColumn) -> bool:
    words = name_words(column.name)
    return any(pattern.search(words) for pattern in (_ROLE, _OUTCOME, _AMOUNT))


def target_clues(columns: Sequence[TableColumn]) -> list[dict[Clue, float]]:
    """Return how far each clue holds, from 0 to 1, for each of these columns. They stand in the table's order."""
    n, n_rows = len(columns), len(columns[0].text)
    rows = evenly_spaced(n_rows, ROWS_SAMPLED)
    samples = [_sample(column, rows) for column in columns]
    sorts = [_sort(column, sample) for column, sample in zip(columns, samples, strict=True)]
    stems = [re.sub(r"\d+|\b[xyz]\b", "#", name_words(column.name)) for column in columns]
    n_of_sort, n_of_stem = Counter(sorts), Counter(stems)
    has_usual_sort = n > 3 and 2 * max(n_of_sort.values()) > n
    related = _relatedness(np.column_stack([*map(_binned, columns, samples)]))

    def clues(j: int, column: TableColumn) -> dict[Clue, float]:
        words, is_few = name_words(column.name), column.distinct <= MANY_VALUES
        is_coordinate = words == "y" and not is_few and n_of_stem[stems[j]] > 1 and j < n - 1
        return {
            Clue.LAST: j == n - 1,
            Clue.FIRST: j == 0,
            Clue.SECOND: j == 1 and n > 2,
            Clue.TWO_VALUES: column.distinct == 2,
            Clue.CROWDED: column.distinct / n_rows if column.kind == "categorical" and not is_few else 0,
            Clue.MISSING: np.sqrt(column.n_missing / n_rows),
            Clue.ODD_ONE_OUT: has_usual_sort and n_of_sort[sorts[j]] == 1,
            Clue.LIKE_A_NEIGHBOUR: sorts[max(j - 1, 0) : j + 2].count(sorts[j]) > 1,
            Clue.IN_A_SERIES: 2 < n_of_stem[stems[j]] < n,
            Clue.RELATED: related[j],
            Clue.NAMED_AS_ROLE: bool(_ROLE.search(words)) and not is_coordinate,
            Clue.NAMED_AS_OUTCOME: bool(_OUTCOME.search(words)) and is_few,
            Clue.NAMED_AS_AMOUNT: bool(_AMOUNT.search(words)),
            Clue.NAMED_AS_TRAIT: bool(_TRAIT.search(words)),
        }

    return [clues(j, column) for j, column in enumerate(columns)]


def _sample(column: TableColumn, rows: Ints) -> Floats:
    if isinstance(column.values, Categories):
        codes = column.values.codes[rows]
        return np.where(codes < 0, np.nan, codes)
    return column.values[rows]


def _sort(column: TableColumn, sample: Floats) -> Hashable:
    """Return a key that is equal for columns of one sort: the same few values, or numbers of the same grain."""
    if isinstance(column.values, Categories):
        return frozenset(column.values.labels[:MANY_VALUES].to_pylist())
    known = sample[np.isfinite(sample)]
    if column.distinct <= 3:
        return frozenset(known.tolist())
    return bool((known % 1).any()), column.distinct <= MANY_VALUES


def _binned(column: TableColumn, sample: Floats) -> Ints:
    """Return a code below BINS for each value: its quartile, or else its rank by frequency, the rare ones as one."""
    known = np.sort(sample[np.isfinite(sample)])
    if column.kind != "categorical" and column.distinct > BINS and len(known):
        return np.searchsorted(known[np.arange(1, 4) * len(known) // 4], sample)
    _, codes, counts = np.unique(sample, return_inverse=True, return_counts=True)
    return np.minimum(np.argsort(np.argsort(-counts, kind="stable")), BINS - 1)[codes]


def _relatedness(codes: Ints) -> Floats:
    """Rank the columns of (n_rows, n) codes from 0 to 1, by their summed association with the others.

    Features are gathered because they bear on the target, and need have nothing to do with one another. The association
    is Cramér's V, less what chance gives.
    """
    n_rows, n = codes.shape
    indicators = np.eye(BINS)[codes].reshape(n_rows, n * BINS)
    totals = indicators.sum(axis=0)
    expected = np.outer(totals, totals) / n_rows
    terms = (indicators.T @ indicators - expected) ** 2 / np.where(expected > 0, expected, 1)
    chi_square = terms.reshape(n, BINS, n, BINS).sum(axis=(1, 3))
    freedom = np.maximum(np.count_nonzero(totals.reshape(n, BINS), axis=1) - 1, 1)
    excess = np.maximum(chi_square - np.outer(freedom, freedom), 0)
    association = np.sqrt(excess / n_rows / np.minimum.outer(freedom, freedom))
    np.fill_diagonal(association, 0)
    summed = association.sum(axis=1).round(9)  # so that equals are equal on every machine
    return (summed[:, None] > summed).sum(axis=1) / max(n - 1, 1)
