"""A node's rows as a table, and its training rows beside its held-out ones."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from explorer.evaluate.metrics import score_term, score_text
from explorer.evaluate.row_predictions import RowPredictions
from explorer.pipeline.train_test_split import Subset
from explorer.render.markup import Markup, table, tag
from explorer.text.nodes import outcome_text
from explorer.text.numbers import count, percent
from explorer.tree.arrays import Ints, heaviest
from explorer.tree.tree import Tree

MOST_CLASSES = 5
WRONG, RIGHT = "✗ wrong", "✓"


def row_frame(tree: Tree, subset: Subset, report: RowPredictions, chosen: Ints, as_typed: bool = False) -> pd.DataFrame:
    """The `chosen` ones of the report's rows: the tree's verdict and the target first, then the other columns."""
    positions = subset.table_rows[report.rows.index[chosen]]
    frame = subset.table.cells(positions) if as_typed else subset.table.frame(positions)
    predicted, share = report.predicted[chosen], report.rows.share[chosen]
    added: dict[str, np.ndarray] = {"row": positions + 1}
    if tree.schema.is_regression:
        numbers = {"error": predicted - report.actual[chosen], "predicted": predicted}
        added |= numbers if as_typed else {name: _shortened(tree, values) for name, values in numbers.items()}
    else:
        labels = np.array(tree.schema.classes, dtype=object)[predicted.astype(np.intp)]
        added |= {"right?": np.where(report.losses[chosen] > 0, WRONG, RIGHT), "predicted": labels}
    if (share < 1).any():
        added["share here"] = share if as_typed else share.round(3)
    if (target := tree.schema.target.name) in frame:
        frame.insert(0, target, frame.pop(target))
    for place, (name, values) in enumerate(added.items()):
        while name in frame:  # the file's own column keeps its name
            name += "*"
        frame.insert(place, name, values)
    return frame


def _shortened(tree: Tree, numbers: np.ndarray) -> np.ndarray:
    return np.array([float(outcome_text(tree, number)) for number in numbers])


def subsets_html(tree: Tree, node: int, reports: Mapping[str, RowPredictions]) -> Markup:
    schema = tree.schema
    codes = heaviest(tree.value[node], MOST_CLASSES)
    outcomes = [f"mean {schema.target.name}"] if schema.is_regression else [schema.classes[code] for code in codes]

    def figures(report: RowPredictions) -> list[str]:
        if not report.n_rows:
            return ["–"] * (len(outcomes) + 1)
        if schema.is_regression:
            mix = [outcome_text(tree, report.mean(report.actual))]
        else:
            mix = [percent(report.mean(report.actual == code)) for code in codes]
        return [*mix, score_text(report.mean(report.losses), schema)]

    rows = [("", [name, count(report.n_rows), *figures(report)]) for name, report in reports.items()]
    header = ["", "rows here", *outcomes, f"the tree's {score_term(schema).name} on them"]
    return tag("div", table(header, rows, numeric=range(1, len(header))), kind="narrow")
