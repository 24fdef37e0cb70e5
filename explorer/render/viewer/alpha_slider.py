"""The alpha slider's stops, each with the size and the scores of its tree."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from explorer.evaluate.diagnostics import is_no_better
from explorer.evaluate.metrics import guessing_loss, score_text
from explorer.evaluate.pruning_curve import loss_curve
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.tree.arrays import Floats, Ints
from explorer.tree.tree import ROOT

STOPS_SENT = 150  # spread over the slider; it has no pixels for more
NEIGHBOURS = 20  # steps either side of the present one that are always sent, for the arrow keys


class AlphaSlider:
    def __init__(self, model: Model, train_test: TrainTestSplit | None) -> None:
        self._path, self._tree = model.path, model.grown
        self._parts = train_test.subsets if train_test else []
        self.losses: dict[str, Floats] = {
            subset.role: loss_curve(model.grown, model.path, subset.data, model.is_balanced) for subset in self._parts
        }
        self._depths = _depths(model)
        self._remark = str(model.grower.remark or model.pruner.remark or "")
        # By the logarithm of the leaf count: the small trees, which matter most, are a few steps of hundreds.
        sizes = np.log(model.path.n_leaves)
        self._places = 1 - sizes / sizes[0] if len(sizes) > 1 else np.zeros(1)
        self._stops: dict[int, dict[str, Any]] = {}
        self._measure = str(model.score_term.name)
        self._guessing = guessing_loss(model.grown, self._parts[-1].data, model.is_balanced) if self._parts else 0.0

    def payload(self, around: Iterable[int], chosen: int | None = None, most: int = STOPS_SENT) -> dict[str, Any]:
        steps = np.arange(len(self._path))
        if len(steps) > most:
            near = [steps[max(0, step - NEIGHBOURS) : step + NEIGHBOURS + 1] for step in around]
            spread = np.searchsorted(self._places, np.linspace(0, 1, most))
            steps = np.unique(np.concatenate([spread, *near, steps[:0] if chosen is None else [chosen]]))
        return {
            "stops": [self._stop(step) for step in steps.tolist()],
            "rows": float(self._tree.weight[ROOT]),
            "chosen": chosen,
            "remark": self._remark,
        }

    def _stop(self, step: int) -> dict[str, Any]:
        if step not in self._stops:
            schema, leaves, depth = self._tree.schema, int(self._path.n_leaves[step]), self._depths[step]
            judged = list(self.losses.values())[-1:]
            figures = [(f"{leaves:,}", "leaf" if leaves == 1 else "leaves"), (f"{depth:,}", "deep")]
            for subset in self._parts:
                measure = f"{self._measure} " * (subset is self._parts[0])
                figures.append((score_text(self.losses[subset.role][step], schema), f"{measure}on {subset.rows_text}"))
            is_futile = any(is_no_better(self._tree, loss[step], self._guessing) for loss in judged)
            if self._parts:
                remark = "by guessing: the tree is no better" if is_futile else "by always guessing"
                figures.append((score_text(self._guessing, schema), remark))
            self._stops[step] = {
                "step": step,
                "alpha": self._path.short_alpha(step),
                "from": float(self._path.alphas[step]),
                "place": float(self._places[step]),
                "leaves": leaves,
                "figures": figures,
                "isNoBetter": is_futile,
            }
        return self._stops[step]


def _depths(model: Model) -> Ints:
    """(n_steps,) the depth of the deepest node that is still there."""
    last_seen = np.zeros(len(model.path) + 1, np.intp)
    np.maximum.at(last_seen, model.path.gone_from(model.grown), model.grown.node_depth)
    return np.maximum.accumulate(last_seen[:0:-1])[::-1]
