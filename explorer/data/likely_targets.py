"""Which columns a table is likeliest to be about, by weighing the clues for each."""

import math
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from explorer.data.cells import quoted
from explorer.data.columns import TableColumn
from explorer.data.table import Table
from explorer.data.target_clues import Clue, has_telling_name, target_clues
from explorer.data.weight_columns import likely_weight_column
from explorer.text.messages import Message

# Log odds. Most are rounded from a conditional logit fitted to public tables; docs/exploring.md says how well they do.
WEIGHTS = {
    Clue.LAST: 3.5,
    Clue.FIRST: 2.5,
    Clue.SECOND: 1.0,
    Clue.TWO_VALUES: 1.0,
    Clue.CROWDED: -4.0,
    Clue.MISSING: -2.0,
    Clue.ODD_ONE_OUT: 1.0,
    Clue.LIKE_A_NEIGHBOUR: -1.0,
    Clue.IN_A_SERIES: -2.0,
    Clue.RELATED: 1.5,
    Clue.NAMED_AS_ROLE: 3.5,
    Clue.NAMED_AS_OUTCOME: 4.0,
    Clue.NAMED_AS_AMOUNT: 2.0,
    Clue.NAMED_AS_TRAIT: -3.0,
}
MOST_OFFERED = 4
OFFERED_ODDS = 5  # a column is offered unless the likeliest is this many times as likely
WARNING_ODDS = 3  # the last column is warned of if another is this many times as likely
END_COLUMNS = 30  # of a wide table only so many at each end are weighed, and as many with a telling name

_SCORES: WeakKeyDictionary[Table, dict[str, float]] = WeakKeyDictionary()  # the app asks at every click


def likely_targets(table: Table) -> list[str]:
    """Return the name of the likeliest target, followed by those of the few that come close to it."""
    scores = _scores(table)
    least = max(scores.values()) - math.log(OFFERED_ODDS)
    return [name for name, score in scores.items() if score >= least][:MOST_OFFERED]


def likelier_target_warnings(table: Table, target: str, weight: str | None = None) -> Iterator[Message]:
    """Yield a warning if another column is clearly likelier than this target, which nobody chose."""
    scores = _scores(table)
    best = next(iter(scores))
    if best != weight and scores[best] - scores.get(target, -math.inf) >= math.log(WARNING_ODDS):
        yield Message(
            "No target is named, so the last column, {target}, is predicted. {likelier} looks likelier: "
            "name the one that you mean as the target.",
            target=quoted(target),
            likelier=quoted(best),
        )


def _scores(table: Table) -> dict[str, float]:
    """Return each candidate's log odds, the likeliest first. Of equals, the later column wins."""
    if table.declared_target:
        return {table.declared_target: 0.0}
    if table not in _SCORES:
        columns = _candidates(table)
        scored = [
            (column.name, float(sum(WEIGHTS[clue] * holds for clue, holds in clues.items())))
            for column, clues in zip(columns, target_clues(columns), strict=True)
        ]
        _SCORES[table] = dict(sorted(scored, key=lambda item: item[1])[::-1])
    return _SCORES[table]


def _candidates(table: Table) -> list[TableColumn]:
    weights = likely_weight_column(table)
    usable = [each for each in table.columns if not each.left_out and each.distinct > 1 and each.name != weights]
    columns = [column for column in usable if column.kind != "date"] or usable or [table.columns[-1]]
    rest = columns[END_COLUMNS:]
    named = [column for column in rest[:-END_COLUMNS] if has_telling_name(column)]
    return [*columns[:END_COLUMNS], *named[:END_COLUMNS], *rest[-END_COLUMNS:]]
