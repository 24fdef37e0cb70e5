"""Every column's best split at a node, ranked, with the reason for its place."""

import math
from collections.abc import Collection, Container, Sequence

from explorer.builder.algorithms import Algorithm
from explorer.explain.competitors import COMPETING, Competitor, Verdict
from explorer.render.markup import Markup, table, tag
from explorer.text.conditions import split_text
from explorer.text.glossary import GAIN_RATIO, SPLIT_INFORMATION
from explorer.text.messages import Message, Text, tr, tr_plural
from explorer.text.nodes import gain_text
from explorer.text.numbers import NO_FIGURE
from explorer.tree.dataset import Schema

VERDICTS: dict[Verdict, Text] = {
    Verdict.WINNER: Message("★ best"),
    Verdict.TIED: Message("exact tie"),
    Verdict.LOWER: "",
    Verdict.BELOW_AVERAGE: Message("gain below average"),
    Verdict.NO_GAIN: Message("no gain"),
    Verdict.ONE_VALUE: Message("only one value here"),
    Verdict.TOO_FEW_ROWS: Message("branches too small"),
    Verdict.KNOWN_ROWS_PURE: Message("known rows all agree"),
    Verdict.TOO_CLOSE: Message("values too close"),
    Verdict.MANY_VALUED: Message("too many categories"),
}
USED_UP = Message("used already")
SHORTLIST = 5
SHORT_BAR = 0.55  # of the longest; a note would cover such a bar and make it look longer, so it stands beside it


def ranked(competitors: Sequence[Competitor]) -> list[Competitor]:
    """Return the winner, its ties, the other competitors by score, and then those ruled out."""

    def place(competitor: Competitor) -> tuple[int, bool, float]:
        group = COMPETING.index(competitor.verdict) if competitor.verdict in COMPETING else len(COMPETING)
        return (
            group,
            competitor.split is None,
            0.0 if competitor.verdict is Verdict.TIED else -round(competitor.score, 12),
        )

    return sorted(competitors, key=place)


def eligible(competitors: Sequence[Competitor]) -> list[Competitor]:
    """Return those that were not ruled out, ranked: the winner comes first."""
    return [competitor for competitor in ranked(competitors) if competitor.verdict in COMPETING]


def _made_first(competitors: Sequence[Competitor], made: Competitor | None) -> list[Competitor]:
    """The split that was made stands for its column, unless that has a better one."""
    if not made:
        return ranked(competitors)
    is_best_cut = math.isclose(made.gain, competitors[made.feature].gain, rel_tol=1e-7, abs_tol=1e-12)
    return [made, *(each for each in ranked(competitors) if each.feature != made.feature or not is_best_cut)]


def _verdict(competitor: Competitor, used: Collection[int]) -> Text:
    is_used_up = competitor.verdict is Verdict.ONE_VALUE and competitor.feature in used
    return USED_UP if is_used_up else VERDICTS[competitor.verdict]


def shortlist_html(
    competitors: Sequence[Competitor],
    schema: Schema,
    algorithm: Algorithm,
    chosen: int | None,
    most: int,
    used: Collection[int] = (),
    opened: Container[int] | None = None,
    made: Competitor | None = None,
) -> Markup:
    """Return a bar for each of the first few competitors, and the others up to `most` folded away.

    A column that has a split is a button, and the `chosen` feature's is pressed. Given `opened`, the other features
    show their figures alone, and not their splits. A split that was `made` by other rules than this ranking's comes
    first, and is the one that its column's button shows.
    """
    order, made_note = _made_first(competitors, made), tr("chosen") if algorithm.searches else tr("the model's")
    highest = max((competitor.figure for competitor in order if competitor.split), default=0.0)

    def row(competitor: Competitor) -> Markup:
        column, verdict = schema.names[competitor.feature], _verdict(competitor, used)
        name = tag("span", column, kind="name", title=column)
        if competitor.split is None:
            return tag("div", name, tag("small", verdict), kind="competitor out")
        competes, split = competitor.verdict in COMPETING, split_text(competitor.split, schema)
        length = max(competitor.figure, 0) / highest if highest > 0 else 0
        note = made_note if competitor is made else verdict if competitor.verdict is Verdict.TIED else ""
        bar_kind = "length short" if note and length < SHORT_BAR else "length"
        bar = tag("span", tag("span", style=f"width:{length:.0%}"), tag("small", note), kind=bar_kind)
        terms = [(algorithm.ranked_by, competitor.figure)]
        if algorithm.ranking.by_gain_ratio:
            terms = [(algorithm.criterion.gain, competitor.gain), *terms]
        figures = (tag("span", gain_text(value, schema), kind="number", title=term.name) for term, value in terms)
        standing, kind = (bar, "competitor") if competes else (tag("small", verdict), "competitor out")
        if opened is not None and competitor.feature not in opened:
            return tag("div", name, tag("span", kind="cut"), standing, *figures, kind=kind)
        if made and competitor is not made and competitor.feature == made.feature:
            return tag("div", name, tag("span", split, kind="cut"), standing, *figures, kind=kind, title=split)
        choice = {
            "data-choose-column": str(competitor.feature),
            "aria-pressed": str(competitor.feature == chosen).lower(),
        }
        return tag("button", name, tag("span", split, kind="cut"), standing, *figures, kind=kind, title=split, **choice)

    n_first = len(order) if len(order) <= SHORTLIST + 1 else SHORTLIST
    parts, others = [row(competitor) for competitor in order[:n_first]], order[n_first:most]
    if algorithm.ranking.by_gain_ratio and any(competitor.split for competitor in order):  # two figures need names
        names = (tag("small", term.name, kind="number") for term in (algorithm.criterion.gain, GAIN_RATIO))
        parts.insert(0, tag("div", *names, kind="competitor names"))
    elif (left := algorithm.impurity_left) and any(competitor.split for competitor in order):
        parts.insert(0, tag("small", tr("{figure}: the lowest wins", figure=left.name), title=left.help))
    if others:
        rest = [
            tag("summary", tr_plural("{n} more column", "{n} more columns", len(order) - n_first)),
            *map(row, others),
        ]
        if n_left := len(order[most:]):
            rest.append(tag("small", tr_plural("and {n} more column", "and {n} more columns", n_left)))
        is_open = any(each.feature == chosen for each in others) and not (made and made.feature == chosen)
        parts.append(tag("details", *rest, open="open" if is_open else ""))
    return tag("div", *parts, kind="shortlist")


def ranking_html(
    competitors: Sequence[Competitor],
    schema: Schema,
    algorithm: Algorithm,
    most: int | None = None,
    used: Collection[int] = (),
    made: Competitor | None = None,
) -> Markup:
    """Return a table of the first `most` competitors. `used` holds the features asked about on the way to the node.

    A split that was `made` by other rules than this ranking's comes first, and is the one that is marked.
    """
    by_ratio = algorithm.ranking.by_gain_ratio
    terms = [*([algorithm.criterion.gain, SPLIT_INFORMATION] if by_ratio else []), algorithm.ranked_by]
    highest = max((competitor.figure for competitor in competitors if competitor.split), default=0.0)

    def cells(competitor: Competitor) -> list[Text]:
        column = schema.names[competitor.feature]
        name = tag("span", column, kind="name", title=column)
        verdict = _verdict(competitor, used)
        if competitor is made:
            verdict = tr("★ chosen")
        elif made and competitor.verdict is Verdict.WINNER:
            verdict = tr("greedy")
        if competitor.split is None:
            return [name, NO_FIGURE, *[""] * len(terms), verdict]
        figures = [*([competitor.gain, competitor.split_info] if by_ratio else []), competitor.figure]
        length = max(competitor.figure, 0) / highest if highest > 0 else 0
        bar = tag("span", tag("span", style=f"width:{length:.0%}"), kind="meter")
        standing = tag("span", bar, verdict, kind="standing") if competitor.verdict in COMPETING else verdict
        split = split_text(competitor.split, schema)
        return [
            name,
            tag("span", split, kind="clipped", title=split),
            *(gain_text(number, schema) for number in figures),
            standing,
        ]

    def kind(competitor: Competitor) -> str:
        is_marked = competitor is made if made else competitor.verdict is Verdict.WINNER
        return "winner" if is_marked else "" if competitor.verdict in COMPETING else "out"

    order = _made_first(competitors, made)
    rows = [(kind(competitor), cells(competitor)) for competitor in order[:most]]
    if n_others := len(order) - len(rows):
        rows.append(("out", [tr_plural("and {n} more column", "and {n} more columns", n_others)]))
    all_compete = all(competitor.verdict in COMPETING for competitor in competitors)
    header = [
        tr("column"),
        tr("its best split"),
        *(tag("span", term.name, title=term.help) for term in terms),
        "" if all_compete else tr("standing, or why ruled out"),
    ]
    return tag("div", table(header, rows, numeric=range(2, 2 + len(terms))), kind="ranking")
