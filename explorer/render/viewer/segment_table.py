"""What the viewer needs from Python to show rates, and Rules as the table of segments."""

from functools import cached_property
from typing import Any

import numpy as np

from explorer.evaluate.segments import HeldOutCheck, Segments, gains, ranked, verdicts
from explorer.interruption import checkpoint
from explorer.pipeline.model import Model
from explorer.pipeline.plain_thresholds import with_plain_thresholds
from explorer.pipeline.segments import segments_of
from explorer.pipeline.train_test_split import Role, TrainTestSplit
from explorer.render.colours import RateScale, tints_of
from explorer.render.exports.rate_captions import has_rate, rate_caption
from explorer.render.panels.segments import MARK, measure_name, positives_name, rate_figures, share_figure, size_name
from explorer.render.viewer.node_places import Card, NodePlaces
from explorer.text.messages import tr
from explorer.text.nodes import amount_text, prediction_text
from explorer.text.rates import CONFIDENCE_INTERVAL, DOES_NOT_HOLD_UP, LIFT, lift_text, rate_text
from explorer.text.stored_figures import CONTRIBUTION
from explorer.tree.arrays import Ints

LINES_A_NODE = 5  # of the tables at all the slider's steps, for each node that a scene may send


class SegmentTable:
    """A grown tree's segments at any step of pruning. Like a scene, it serves one language."""

    def __init__(self, model: Model, train_test: TrainTestSplit | None) -> None:
        self._model, self._train_test, self._tree = model, train_test, model.grown
        self._role = train_test.subsets[-1].role if train_test else Role.HELD_OUT
        self.rates = None if model.positive is None else self._segments.train  # for every view to speak of
        self._tints = tints_of(model.grown, self.rates)
        self._lines: dict[int, Card] = {}

    @cached_property
    def _segments(self) -> Segments:
        return segments_of(self._model, self._train_test)

    @cached_property
    def _verdicts(self) -> Ints | None:
        return verdicts(self._segments.train, held_out) if (held_out := self._segments.held_out) else None

    @cached_property
    def _plain_places(self) -> NodePlaces:
        return NodePlaces(with_plain_thresholds(self._model, self._train_test).grown)

    def rate(self, node: int) -> Card:
        """Return a node's rate or mean, with its colour and all that is said of it."""
        tree, train, held_out = self._tree, self._segments.train, self._segments.held_out
        card: Card = rate_figures(tree, train, node)._asdict()
        card |= {"hue": self._tints.hue(node), "strength": self._tints.strength(node)}
        if tree.is_boosted:
            card["contribution"] = prediction_text(tree, node)
        if self.rates and has_rate(train, node):
            card |= {"caption": rate_caption(tree, train, node), "liftCaption": lift_text(train.lift[node])}
            card["basis"] = str(amount_text(tree, train.weight[node]))
            card["isDivided"] = not np.isclose(train.weight[node], tree.n_rows[node])
        if held_out and self._verdicts is not None:
            held = rate_figures(tree, held_out, node)
            card["heldOut"] = {
                "rows": held.rows,
                "rate": held.rate,
                "interval": held.interval,
                "fails": bool(self._verdicts[node] == HeldOutCheck.FAILS),
                "isUnsure": bool(self._verdicts[node] == HeldOutCheck.TOO_FEW_ROWS),
                "basis": str(self._role.rows_text(held_out.row_sums.rows[node])),
            }
        return card

    def legend(self) -> Card:
        """Return the key to the scale around the base rate, if there is a class of interest."""
        if not isinstance(scale := self._tints, RateScale) or not self.rates:
            return {}
        return {
            "title": tr("{target}:", target=measure_name(self._tree, self.rates)),
            "rates": {
                "low": f"≤ {rate_text(scale.low)}",
                "base": tr("{rate} overall", rate=rate_text(self.rates.base_rate)),
                "high": f"≥ {rate_text(scale.high)}",
                "below": scale.below,
                "above": scale.above,
            },
        }

    def payload(self, nodes: list[int], step: int, budget: int) -> dict[str, Any]:
        """Return a line for each of these nodes, parents first, and each segment's number and cumulative shares.

        Those depend on the pruning. They are given for this step, and for as many of the smallest trees as fit.
        """
        tree, train, path = self._tree, self._segments.train, self._model.path
        small = len(path) - 1 - np.flatnonzero(path.n_leaves[::-1].cumsum() <= LINES_A_NODE * budget)
        return {
            "lines": {str(node): self._line(node) for node in nodes},
            "steps": {str(each): self._standings(each, nodes) for each in sorted({step, *small.tolist()})},
            "hasLift": train.has_lift,
            "measure": tr("mean") if train.positive is None else measure_name(tree, train),
            "positives": tr("total") if train.positive is None else positives_name(tree, train),
            "heldOut": str(self._role.label) if self._segments.held_out else "",
            "rows": size_name(tree),
            "contribution": {key: str(text) for key, text in vars(CONTRIBUTION).items()} if tree.is_boosted else None,
        }

    def _line(self, node: int) -> Card:
        if node not in self._lines:
            checkpoint()
            place = self._plain_places.of(node)
            conditions = {name: place[name] for name in ("merged", "whole") if name in place}
            self._lines[node] = conditions | self.rate(node) | {"rank": int(self._segments.train.rank[node])}
        return self._lines[node]

    def _standings(self, step: int, nodes: list[int]) -> dict[str, tuple[str, str, str]]:
        checkpoint()
        path, train = self._model.path, self._segments.train
        leaves = ranked(np.flatnonzero((path.leaf_from <= step) & (step < path.gone_from(self._tree))), train)
        rows, positives = gains(leaves, train)
        return {
            str(leaves[place]): (f"{place + 1:,}", share_figure(rows[place]), share_figure(positives[place]))
            for place in np.flatnonzero(np.isin(leaves, nodes)).tolist()
        }


def segment_words() -> dict[str, str]:
    return {
        "segments": tr("Segments. Arrow keys move between them, and Enter selects one."),
        "segmentNumber": tr("Segment {number}", number="{number}"),
        "training": str(Role.TRAINING.label),
        "cumulative": tr("cumulative"),
        "cumulativeHelp": tr("The share that this segment and all those above it hold together."),
        "interval": str(CONFIDENCE_INTERVAL.name),
        "intervalHelp": str(CONFIDENCE_INTERVAL.help),
        "lift": str(LIFT.name),
        "liftHelp": str(LIFT.help),
        "mark": MARK,
        "fails": str(DOES_NOT_HOLD_UP.name),
        "failsHelp": str(DOES_NOT_HOLD_UP.help),
        "tooFewRows": tr("Too few rows to tell whether it holds up."),
        # Translators: as in "42% of 298 held-out rows".
        "rateOf": tr("{rate} of {rows}", rate="{rate}", rows="{rows}"),
        # Translators: a 95% confidence interval, as in "95% interval 39% to 45%".
        "withinInterval": tr("95% interval {interval}", interval="{interval}"),
        "countedWhole": tr(
            "The rate is of {rows}: here a row with a missing value follows the largest branch whole.", rows="{rows}"
        ),
        "chooseClass": tr("Make {label} the class of interest: every view then shows its rate", label="{label}"),
        "clearClass": tr("Have no class of interest"),
    }
