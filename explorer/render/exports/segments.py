"""The segments as a table, for a spreadsheet or a program."""

from typing import Any

import pandas as pd

from explorer.evaluate.segments import HeldOutCheck, Segments, gains, verdicts
from explorer.pipeline.model import Model
from explorer.pipeline.plain_thresholds import with_plain_thresholds
from explorer.pipeline.segments import segments_of
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.exports.rules import leaf_rules, size_heading
from explorer.render.exports.spreadsheet import safe_csv
from explorer.tree.arrays import Floats
from explorer.tree.tree import ROOT

HOLDS_UP = {HeldOutCheck.HOLDS_UP: "yes", HeldOutCheck.FAILS: "no", HeldOutCheck.TOO_FEW_ROWS: ""}


def segments_csv(model: Model, train_test: TrainTestSplit | None = None) -> str:
    return safe_csv(segments_table(segments_of(with_plain_thresholds(model, train_test), train_test)))


def segments_table(segments: Segments) -> pd.DataFrame:
    """Return a row for each segment. Programs read the header, so it is the same in every language."""
    tree, leaves, train, held_out = segments.tree, segments.leaves, segments.train, segments.held_out
    rate, positives = ("mean", "total") if train.positive is None else ("rate", "positives")
    conditions, so_far = leaf_rules(tree), gains(leaves, train)
    columns: dict[str, Any] = {
        "segment": segments.number[leaves],
        "conditions": [conditions[leaf] for leaf in leaves.tolist()],
        size_heading(tree): _amounts(train.weight[leaves]),
        "share": train.weight[leaves] / train.weight[ROOT],
        positives: _amounts(train.positives[leaves]),
        rate: train.rate[leaves],
        "lift": train.lift[leaves],
        "cumulative_share": so_far.rows,
        f"cumulative_{positives}": so_far.positives,
    }
    if held_out:
        columns |= {"holdout_rows": _amounts(held_out.weight[leaves]), f"holdout_{rate}": held_out.rate[leaves]}
        columns["holds_up"] = [HOLDS_UP[verdict] for verdict in verdicts(train, held_out)[leaves]]
    columns[f"{rate}_low"], columns[f"{rate}_high"] = (ends[leaves] for ends in train.interval)
    if tree.row_counts is not None:
        columns["unweighted_rows"] = _amounts(train.row_sums.rows[leaves])
    if train.positive is not None:
        columns["class"] = tree.schema.classes[train.positive]
    if tree.contribution is not None:
        columns["contribution"] = tree.contribution[leaves]
    return pd.DataFrame(columns)


def _amounts(amounts: Floats) -> pd.Series:
    """Whole numbers are written without a decimal point."""
    return pd.Series(amounts).convert_dtypes()
