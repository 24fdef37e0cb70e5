"""Every column's best split at a node, ranked, with the reason for its place."""

from collections.abc import Collection, Sequence

from explorer.builder.algorithms import Algorithm
from explorer.explain.competitors import Competitor, Verdict
from explorer.render.markup import Markup, table, tag
from explorer.text.conditions import split_text
from explorer.text.nodes import gain_text
from explorer.text.words import counted
from explorer.tree.dataset import Schema

COMPETING = (Verdict.WINNER, Verdict.TIED, Verdict.LOWER)
VERDICTS = {
    Verdict.WINNER: "★ best",
    Verdict.TIED: "exact tie",
    Verdict.LOWER: "",
    Verdict.BELOW_AVERAGE: "gain below average",
    Verdict.NO_GAIN: "no gain",
    Verdict.ONE_VALUE: "only one value here",
    Verdict.TOO_FEW_ROWS: "branches too small",
    Verdict.KNOWN_ROWS_PURE: "known rows all agree",
    Verdict.TOO_CLOSE: "values too close",
    Verdict.MANY_VALUED: "too many categories",
}
USED_UP = "used already"


def ranked(competitors: Sequence[Competitor]) -> list[Competitor]:
    """The winner, its ties, the other competitors by score, and then those ruled out."""

    def place(competitor: Competitor) -> tuple[int, bool, float]:
        group = COMPETING.index(competitor.verdict) if competitor.verdict in COMPETING else len(COMPETING)
        return (
            group,
            competitor.split is None,
            0.0 if competitor.verdict is Verdict.TIED else -round(competitor.score, 12),
        )

    return sorted(competitors, key=place)


def eligible(competitors: Sequence[Competitor]) -> list[Competitor]:
    """Those that were not ruled out, ranked: the winner comes first."""
    return [competitor for competitor in ranked(competitors) if competitor.verdict in COMPETING]


def ranking_html(
    competitors: Sequence[Competitor],
    schema: Schema,
    algorithm: Algorithm,
    most: int | None = None,
    used: Collection[int] = (),
) -> Markup:
    """`used` holds the features asked about on the way to the node."""
    names = [
        str(algorithm.criterion.gain.name),
        *(["split info", "gain ratio"] if algorithm.ranking.by_gain_ratio else []),
    ]
    highest = max((competitor.score for competitor in competitors if competitor.split), default=0.0)

    def cells(competitor: Competitor) -> list[str]:
        name = tag(
            "span",
            schema.features[competitor.feature].name,
            kind="name",
            title=schema.features[competitor.feature].name,
        )
        verdict = (
            USED_UP
            if competitor.verdict is Verdict.ONE_VALUE and competitor.feature in used
            else VERDICTS[competitor.verdict]
        )
        if competitor.split is None:
            return [name, "–", *[""] * len(names), verdict]
        figures = [
            competitor.gain,
            *([competitor.split_info, competitor.score] if algorithm.ranking.by_gain_ratio else []),
        ]
        length = max(competitor.score, 0) / highest if highest > 0 else 0
        bar = tag("span", tag("span", style=f"width:{length:.0%}"), kind="meter")
        standing = tag("span", bar, verdict, kind="standing") if competitor.verdict in COMPETING else verdict
        text = split_text(competitor.split, schema)
        return [
            name,
            tag("span", text, kind="clipped", title=text),
            *(gain_text(number, schema) for number in figures),
            standing,
        ]

    def kind(competitor: Competitor) -> str:
        return "winner" if competitor.verdict is Verdict.WINNER else "" if competitor.verdict in COMPETING else "out"

    order = ranked(competitors)
    rows = [(kind(competitor), cells(competitor)) for competitor in order[:most]]
    if len(rows) < len(order):
        rows.append(("out", [f"and {counted(len(order) - len(rows), 'more column')}"]))
    outcome = (
        "standing, or why ruled out" if any(competitor.verdict not in COMPETING for competitor in competitors) else ""
    )
    ranking = table(["column", "its best split", *names, outcome], rows, numeric=range(2, 2 + len(names)))
    return tag("div", ranking, kind="ranking")
