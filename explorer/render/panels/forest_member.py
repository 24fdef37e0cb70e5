"""One tree of a forest: its bootstrap sample, and the columns that a split was offered."""

import math

import numpy as np

from explorer.builder.algorithms import algorithm_of
from explorer.explain.competitors import Competitor, Verdict
from explorer.explain.forest_member import ForestMember, Offer
from explorer.render.markup import Markup, table, tag
from explorer.render.panels.forest_error import error_text
from explorer.text.amounts import rows_text
from explorer.text.conditions import split_text
from explorer.text.lists import all_of, sentences
from explorer.text.messages import Message, PluralMessage, Text, tr, tr_plural
from explorer.text.nodes import gain_text
from explorer.text.numbers import NO_FIGURE, percent
from explorer.tree.tree import Origin, Tree

MOST_COLUMNS = 9  # listed
COLUMNS_NAMED = 4
MOST_TIMES = 3  # rows that were drawn more often are counted together


def sample_text(member: ForestMember, loss: float) -> Text:
    """Say what a tree drew, and how it does on the rows that it did not. `loss` is its own there."""
    schema, n_rows = member.tree.schema, len(member.draws)
    drew = PluralMessage(
        "It drew {rows} with replacement, which left {n} out of bag ({share}).",
        "It drew {rows} with replacement, which left {n} out of bag ({share}).",
        member.n_out_of_bag,
        rows=rows_text(n_rows),
        share=percent(member.n_out_of_bag / n_rows),
    )
    score = (
        Message("Its RMSE on those is {error}.") if schema.is_regression else Message("Its error on those is {error}.")
    )
    return sentences(drew, None if math.isnan(loss) else score.filled(error=tag("b", error_text(loss, schema))))


def draws_html(member: ForestMember) -> Markup:
    """Return how many rows were drawn never, once, twice, and more often."""
    counts = np.bincount(np.minimum(member.draws, MOST_TIMES), minlength=MOST_TIMES + 1)
    names = [tr("never"), tr("once"), tr("twice"), tr("more often")]
    # Translators: before "never", "once", "twice" and "more often".
    header, line = [tr("drawn"), *names], [tr("rows"), *(f"{count:,}" for count in counts)]
    return table(header, [("", line)], numeric=range(1, len(header)))


def offer_text(tree: Tree, node: int, offer: Offer, n_offered: int) -> Text:
    """Say which columns a node was offered, and what that cost it. Each draw is of `n_offered` columns."""
    names, offered = tree.schema.names, np.flatnonzero(offer.offered)
    if tree.is_leaf[node]:
        if tree.origin[node] == Origin.NO_CANDIDATE:
            return tr("No column can split this leaf. Click a split to see the columns that it was offered.")
        return tr("This is a leaf. Click a split to see the columns that it was offered.")
    if n_offered >= len(names):
        return tr("This split was offered every column.")
    drawn = Message(
        "This split was offered {columns}.", columns=all_of((tag("b", names[j]) for j in offered), COLUMNS_NAMED)
    )
    again = tr("The first draw could not split, so more were drawn.") if len(offered) > n_offered else None
    own = offer.competitors[tree.splits.feature[node]]
    best = next((each for each in offer.competitors if each.verdict is Verdict.WINNER), own)
    if own.verdict in (Verdict.WINNER, Verdict.TIED) or offer.offered[best.feature]:
        return sentences(drawn, again, tr("No other column would have gained more."))
    return sentences(drawn, again, Message("{column} would have gained more.", column=names[best.feature]))


def offer_html(tree: Tree, node: int, offer: Offer) -> Markup:
    """Return each column's best split at a node, with those that were not offered faint."""
    schema, own = tree.schema, int(tree.splits.feature[node])
    order = sorted(offer.competitors, key=lambda each: (each.split is None, -round(each.gain, 12), each.feature != own))
    withheld = [each for each in order if not offer.offered[each.feature]]
    shown = [*withheld[:2], *(each for each in order if offer.offered[each.feature]), *withheld[2:]][:MOST_COLUMNS]

    def line(competitor: Competitor) -> tuple[str, list[Text]]:
        name, split = schema.names[competitor.feature], competitor.split
        split = tree.split(node) if competitor.feature == own else split
        question = split_text(split, schema) if split else NO_FIGURE
        cells = tag("span", name, kind="name", title=name), tag("span", question, kind="clipped", title=question)
        gain = gain_text(competitor.gain, schema) if split else ""
        if competitor.feature == own:
            return "winner", [*cells, gain, tr("★ chosen")]
        is_offered = offer.offered[competitor.feature]
        return ("", [*cells, gain, tr("offered")]) if is_offered else ("out", [*cells, gain, tr("not offered")])

    lines = [line(each) for each in order if each in shown]
    if n_others := len(order) - len(lines):
        lines.append(("out", [tr_plural("and {n} more column", "and {n} more columns", n_others)]))
    header: list[Text] = [tr("column"), tr("its best split"), algorithm_of(tree).ranked_by.name, ""]
    return tag("div", table(header, lines, numeric=(2,)), kind="ranking offers")
