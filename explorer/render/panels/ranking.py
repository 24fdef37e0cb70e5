"""Every column's best split at a node, ranked, with the reason for its place."""

from collections.abc import Collection, Sequence

from explorer.learn.algorithms import Algorithm
from explorer.learn.rivals import Rival, Verdict
from explorer.render.panels.markup import Markup, table, tag
from explorer.render.phrases import gain_name, gain_text, split_text
from explorer.tree import words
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


def ranked(rivals: Sequence[Rival]) -> list[Rival]:
    """The winner, its ties, the other competitors by score, and then those ruled out."""

    def place(rival: Rival) -> tuple[int, bool, float]:
        group = COMPETING.index(rival.verdict) if rival.verdict in COMPETING else len(COMPETING)
        return group, rival.split is None, 0.0 if rival.verdict is Verdict.TIED else -round(rival.score, 12)

    return sorted(rivals, key=place)


def competitors(rivals: Sequence[Rival]) -> list[Rival]:
    """Those that were not ruled out, ranked: the winner comes first."""
    return [rival for rival in ranked(rivals) if rival.verdict in COMPETING]


def ranking_html(
    rivals: Sequence[Rival], schema: Schema, algorithm: Algorithm, most: int | None = None, used: Collection[int] = ()
) -> Markup:
    """`used` holds the features asked about on the way to the node."""
    names = [gain_name(algorithm), *(["split info", "gain ratio"] if algorithm.uses_ratio else [])]
    highest = max((rival.score for rival in rivals if rival.split), default=0.0)

    def cells(rival: Rival) -> list[str]:
        name = tag("span", schema.features[rival.feature].name, kind="name", title=schema.features[rival.feature].name)
        verdict = USED_UP if rival.verdict is Verdict.ONE_VALUE and rival.feature in used else VERDICTS[rival.verdict]
        if rival.split is None:
            return [name, "–", *[""] * len(names), verdict]
        figures = [rival.gain, *([rival.split_info, rival.score] if algorithm.uses_ratio else [])]
        length = max(rival.score, 0) / highest if highest > 0 else 0
        bar = tag("span", tag("span", style=f"width:{length:.0%}"), kind="meter")
        standing = tag("span", bar, verdict, kind="standing") if rival.verdict in COMPETING else verdict
        text = split_text(rival.split, schema)
        return [
            name,
            tag("span", text, kind="clipped", title=text),
            *(gain_text(number, schema) for number in figures),
            standing,
        ]

    def kind(rival: Rival) -> str:
        return "winner" if rival.verdict is Verdict.WINNER else "" if rival.verdict in COMPETING else "out"

    order = ranked(rivals)
    rows = [(kind(rival), cells(rival)) for rival in order[:most]]
    if len(rows) < len(order):
        rows.append(("out", [f"and {words.counted(len(order) - len(rows), 'more column')}"]))
    outcome = "standing, or why ruled out" if any(rival.verdict not in COMPETING for rival in rivals) else ""
    ranking = table(["column", "its best split", *names, outcome], rows, numeric=range(2, 2 + len(names)))
    return tag("div", ranking, kind="ranking")
