"""One case through a booster: the start, plus what each tree adds, is the score that gives the answer."""

import math

import numpy as np

from explorer.explain.ensemble_case import EnsembleCase
from explorer.render.colours import sign_colour
from explorer.render.markup import Markup, table, tag
from explorer.render.panels.class_distribution import class_label
from explorer.render.panels.ensemble_member import score_class, score_label
from explorer.render.panels.tree_tiles import ensemble_panel, tree_button, tree_name
from explorer.text.amounts import trees_text
from explorer.text.conditions import conditions_text
from explorer.text.lists import sentences
from explorer.text.messages import Message, Text, tr, tr_plural
from explorer.text.nodes import contribution_text
from explorer.text.numbers import exact, rounded, share_text
from explorer.tree.ensemble import Boosting, Link

MOST_SCORES = 4  # with a line of their own
MOST_DRAWN = 3  # scores
MOST_BARS = 500  # for one score
LARGEST_LISTED = 3  # contributions
CATEGORIES_NAMED = 2
LINK_NOTES = {
    Link.IDENTITY: None,
    Link.LOGISTIC: Message("The probability is 1 / (1 + exp(−{score}))."),
    Link.SOFTMAX: Message("Each class has its own trees, and a probability in proportion to exp({score})."),
    Link.ONE_VS_REST: Message(
        "Each class has its own trees, and against the rest a probability of 1 / (1 + exp(−{score}))."
    ),
    Link.EXPONENTIAL: Message("The answer is exp({score})."),
}


def contributions_html(case: EnsembleCase, current: int | None = None) -> Markup:
    """Return the sum for each score, and the leading scores as they grow from tree to tree."""
    boosting, schema = case.ensemble.boosting, case.ensemble.schema
    assert boosting
    order = np.argsort(-case.scores, kind="stable").tolist()
    if schema.is_regression:
        headline = Message("The model answers {value}.", value=tag("b", rounded(case.prediction)))
    else:
        label, probability = schema.classes[int(case.prediction)], share_text(case.estimate[int(case.prediction)])
        headline = Message(
            "The model answers {label}, with probability {share}.", label=tag("b", label), share=probability
        )
    no_start = None if boosting.start.any() else tr("The model keeps no start apart from its first trees.")
    notes = tag("p", sentences(_link_text(boosting), no_start), kind="note")
    parts = (
        _sums(case, boosting, order),
        _waterfalls(case, order[:MOST_DRAWN], current),
        _largest(case, order[0], current),
    )
    return ensemble_panel(len(case.ends), headline, *parts, notes)


def _link_text(boosting: Boosting) -> Message | None:
    note, score = LINK_NOTES[boosting.link], tr("score")
    return note and note.filled(score=score if boosting.scale == 1 else f"{exact(boosting.scale)} × {score}")


def _decimals(case: EnsembleCase) -> int:
    """As many as show the largest amount to four digits. With the same for every term, a sum can be checked."""
    amounts = np.concatenate([case.scores - case.added, case.added, case.scores])
    return max(0, 3 - math.floor(math.log10(np.abs(amounts).max() or 1)))


def _signed(amount: float, decimals: int, plus: str = "") -> str:
    digits = f"{abs(amount):.{decimals}f}"
    return f"{'−' if amount < 0 and float(digits) else plus}{digits}"


def _sums(case: EnsembleCase, boosting: Boosting, order: list[int]) -> Markup:
    is_number, decimals = case.ensemble.schema.is_regression, _decimals(case)
    shown = order if len(order) <= MOST_SCORES else order[: MOST_SCORES - 1]

    def line(score: int) -> list[Text]:
        name, start, added = score_label(case.ensemble, score), boosting.start[score], case.added[score]
        answer = rounded(case.prediction) if is_number else share_text(case.estimate[score_class(case.ensemble, score)])
        terms = _signed(start, decimals), _signed(added, decimals, "+"), f"= {_signed(start + added, decimals)}"
        return [tag("span", name, kind="name", title=name), *terms, f"→ {answer}"]

    lines = [("winner" if score == order[0] else "", line(score)) for score in shown]
    if len(case.estimate) > len(case.scores):  # the first of two classes has what the score leaves
        first: list[Text] = [class_label(case.ensemble.schema, 0), "", "", "", f"→ {share_text(case.estimate[0])}"]
        lines = [("winner" if case.prediction else "", lines[0][1]), ("" if case.prediction else "winner", first)]
    if rest := order[len(shown) :]:
        others = tr_plural("{n} other class", "{n} other classes", len(rest))
        lines.append(("out", [others, "", "", "", f"→ {share_text(case.estimate[rest].sum())}"]))
    n_trees = int((boosting.score_of_tree == order[0]).sum())
    # Translators: the heads of a sum: a start, plus what the trees add, is a score, which gives the answer.
    header: list[Text] = [
        "",
        tr("start"),
        trees_text(n_trees),
        tr("score"),
        tr("answer") if is_number else tr("probability"),
    ]
    width = len(header) - (boosting.link is Link.IDENTITY)
    facts = table(header[:width], [(kind, cells[:width]) for kind, cells in lines], numeric=(1, 2, 3, 4))
    return tag("div", facts, kind="sums")


def _waterfalls(case: EnsembleCase, scores: list[int], current: int | None) -> Markup:
    """These scores to one scale. Of very many trees, a bar sums a few in a row."""
    runs = [case.running_score(score)[1] for score in scores]
    span, together = max(map(np.ptp, runs)) or 1.0, math.ceil((len(runs[0]) - 1) / MOST_BARS) or 1
    merged = tr_plural("Each bar sums {n} tree.", "Each bar sums {n} trees.", together) if together > 1 else None
    caption = tag(
        "span", sentences(tr("The score, tree by tree. Click a bar to open its tree."), merged), kind="caption"
    )
    falls = (_waterfall(case, score, float(span), together, current) for score in scores)
    return tag("div", *falls, caption, kind="waterfalls", style=f"--scores:{len(scores)}")


def _waterfall(case: EnsembleCase, score: int, span: float, together: int, current: int | None) -> Markup:
    """A bar for each tree, from the score before it to the score after."""
    trees, running = case.running_score(score)
    heights, decimals = 0.5 + (running - (running.min() + running.max()) / 2) / span, _decimals(case)

    def bar(first: int) -> Markup:
        after = min(first + together, len(trees))
        added, (bottom, top) = running[after] - running[first], sorted(heights[[first, after]])
        about = tr(
            "{added}, which makes {score}", added=contribution_text(added), score=_signed(running[after], decimals)
        )
        mark = tag("i", style=f"bottom:{bottom:.2%};height:{top - bottom:.2%};background:{sign_colour(added)}")
        return tree_button(int(trees[first]), about, mark, current=current, tabindex="-1")

    def level(text: str, height: float, side: str) -> Markup:
        return tag("span", tag("b", text, style=f"bottom:{height:.1%}"), kind=side)

    start = level(_signed(running[0], decimals), heights[0], "before")
    end = level(_signed(running[-1], decimals), heights[-1], "after")
    bars = tag("span", *map(bar, range(0, len(trees), together)), kind="bars")
    name = score_label(case.ensemble, score)
    return tag("div", tag("span", name, kind="name", title=name), start, bars, end, kind="waterfall")


def _largest(case: EnsembleCase, score: int, current: int | None) -> Markup:
    """The trees that move the score most, with the conditions that the case meets in each."""
    trees = case.running_score(score)[0]

    def line(index: int) -> Markup:
        why = conditions_text(case.conditions(index), case.ensemble.schema, CATEGORIES_NAMED)
        cells = (
            tag("span", tree_name(index)),
            tag("b", contribution_text(case.outputs[index, 0])),
            tag("span", why, kind="name"),
        )
        return tree_button(index, why, *cells, current=current)

    largest = trees[np.argsort(-np.abs(case.outputs[trees, 0]), kind="stable")[:LARGEST_LISTED]].tolist()
    return tag(
        "div",
        tag(
            "span",
            tr("The largest contributions to the score of {name}", name=score_label(case.ensemble, score)),
            kind="caption",
        ),
        *map(line, largest),
        kind="largest",
    )
