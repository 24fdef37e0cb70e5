"""Segments in words, for the viewer's table, the gains charts and the report. Plain text, but for `segments_html`."""

from typing import NamedTuple

import numpy as np

from explorer.evaluate.rates import Rates
from explorer.evaluate.segments import HeldOutCheck, Segments, gains, verdicts
from explorer.render.markup import Markup, table
from explorer.render.panels.class_distribution import class_label
from explorer.text.conditions import path_text
from explorer.text.messages import Message, PluralMessage, Text, tr, tr_context
from explorer.text.nodes import outcome_text, prediction_text
from explorer.text.numbers import NO_FIGURE, count, percent
from explorer.text.rates import CONFIDENCE_INTERVAL, DOES_NOT_HOLD_UP, LIFT, lift_figure, rate_text
from explorer.text.stored_figures import CONTRIBUTION, SIZES, shows_stored
from explorer.tree.arrays import Ints
from explorer.tree.tree import ROOT, Tree

MARK = "⚠"  # on a segment that does not hold up
MOST_NAMED = 12  # categories in one condition


class RateFigures(NamedTuple):
    rows: str  # with row weights, their sum
    share: str  # of all rows
    rate: str  # or the mean
    interval: str
    lift: str


def value_text(tree: Tree, value: float) -> str:
    """Word a rate, or a regression tree's mean."""
    return outcome_text(tree, value) if tree.schema.is_regression and not np.isnan(value) else rate_text(value)


def share_figure(share: float) -> str:
    return NO_FIGURE if np.isnan(share) else percent(share)


def rate_figures(tree: Tree, rates: Rates, node: int) -> RateFigures:
    low, high = (value_text(tree, ends[node]) for ends in rates.interval)
    # Translators: a confidence interval, as in "37% to 48%".
    interval = "" if low == NO_FIGURE else tr("{low} to {high}", low=low, high=high)
    weight, rate = rates.weight[node], value_text(tree, rates.rate[node])
    return RateFigures(
        count(weight), percent(weight / rates.weight[ROOT]), rate, interval, lift_figure(rates.lift[node])
    )


def measure_name(tree: Tree, rates: Rates) -> str:
    """Name what the segments are ranked by: `rate of Yes`, `mean price`."""
    if rates.positive is None:
        return tr("mean {target}", target=tree.schema.target.name)
    return tr("rate of {label}", label=tree.schema.classes[rates.positive])


def size_name(tree: Tree) -> str:
    """Name what a segment's size is counted in."""
    if shows_stored(tree):
        return str(SIZES[tree.provenance.counted].name)
    return tr("rows") if tree.row_counts is None else tr("weight")


def positives_name(tree: Tree, rates: Rates) -> str:
    """Name what the gains are shares of: `Yes`, `the total price`."""
    if rates.positive is None:
        return tr("the total {target}", target=tree.schema.target.name)
    return class_label(tree.schema, rates.positive)


def gains_sentence(tree: Tree, rates: Rates, leaves: Ints) -> Message:
    """Word what some leaves hold: `These 3 segments are 18% of the rows and 46% of Yes.`"""
    rows, positives = (share_figure(shares[-1]) for shares in gains(leaves, rates))
    if not rates.has_lift:
        return PluralMessage(
            "This segment is {rows} of the rows.", "These {n} segments are {rows} of the rows.", len(leaves), rows=rows
        )
    return PluralMessage(
        "This segment is {rows} of the rows and {share} of {positives}.",
        "These {n} segments are {rows} of the rows and {share} of {positives}.",
        len(leaves),
        rows=rows,
        share=positives,
        positives=positives_name(tree, rates),
    )


def leading_segments(segments: Segments) -> Ints:
    """Return the leaves whose training rate is above the base rate, or else the first."""
    above = segments.train.rate[segments.leaves] > segments.train.base_rate
    return segments.leaves[: max(1, int(above.sum()))]


def segments_html(segments: Segments, most: int | None = None) -> Markup:
    """Return the table of the first segments. The row of one that does not hold up has the class `fails`."""
    tree, train, held_out = segments.tree, segments.train, segments.held_out
    header: list[Text] = [
        "#",
        tr("conditions"),
        size_name(tree),
        measure_name(tree, train),
        CONFIDENCE_INTERVAL.name,
        LIFT.name,
    ]
    is_weighted = tree.row_counts is not None
    header += [tr("weight so far") if is_weighted else tr("rows so far")]
    header += [tr("{positives} so far", positives=positives_name(tree, train))]
    if held_out:
        size = tr("held-out weight") if is_weighted else tr_context("number of rows", "held-out rows")
        header += [size, tr_context("rate or mean", "held out")]
    header += [CONTRIBUTION.name] if tree.is_boosted else []
    fails = verdicts(train, held_out) == HeldOutCheck.FAILS if held_out else np.zeros(len(tree), np.bool_)
    leaves, lines = segments.leaves[:most], []
    for place, (leaf, *so_far) in enumerate(zip(leaves.tolist(), *gains(leaves, train), strict=True), 1):
        own = rate_figures(tree, train, leaf)
        cells = [str(place), path_text(tree, leaf, MOST_NAMED), own.rows, own.rate, own.interval, own.lift]
        cells += map(share_figure, so_far)
        if held_out:
            held = rate_figures(tree, held_out, leaf)
            cells += [held.rows, f"{MARK} {held.rate}" if fails[leaf] else held.rate]
        cells += [prediction_text(tree, leaf)] if tree.is_boosted else []
        lines.append(("fails" if fails[leaf] else "", cells))
    return table(header, lines, numeric=range(2, len(header)))


def mark_note() -> str:
    """Return the key to `MARK`."""
    return f"{MARK} " + tr("{term}: {help}", term=DOES_NOT_HOLD_UP.name, help=DOES_NOT_HOLD_UP.help)
