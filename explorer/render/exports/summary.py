"""The facts of a fit as one JSON object, for scripts."""

import json
import math
from typing import Any

from explorer.evaluate.metrics import mean_loss, score_of
from explorer.pipeline.file_to_tree import fit_warnings
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.tree.tree import ROOT, Tree


def summary(model: Model, train_test: TrainTestSplit) -> str:
    """Return the JSON. Only the warnings and the reasons in `ignored` are in the current language."""
    tree, path, schema = model.tree, model.path, model.tree.schema
    facts = {
        "rows": len(train_test.train.data),
        "columns": list(train_test.train.table.names),
        "target": schema.target.name,
        "task": schema.task,
        "numeric": [column.name for column in schema.features if not column.is_categorical],
        "categorical": [column.name for column in schema.features if column.is_categorical],
        "ignored": {name: str(reason) for name, reason in train_test.prepared.ignored.items()},
        "classes": schema.classes,
        "criterion": model.recipe.settings.criterion,
        "alpha": model.alpha,
        "leaves": tree.n_leaves,
        "depth": tree.depth,
        "root_feature": None if tree.is_leaf[ROOT] else tree.column(ROOT).name,
        **_score(tree, train_test.train, "train"),
        **(
            {"holdout_rows": len(train_test.test.data), **_score(tree, train_test.test, "holdout")}
            if train_test.test
            else {}
        ),
        "pruning_path": [
            {"alpha": alpha, "leaves": leaves}
            for alpha, leaves in zip(path.alphas.tolist(), path.n_leaves.tolist(), strict=True)
        ],
        "warnings": [*map(str, fit_warnings(model, train_test))],
    }
    return json.dumps(facts, ensure_ascii=False, allow_nan=False, indent=2) + "\n"


def _score(tree: Tree, subset: Subset, prefix: str) -> dict[str, Any]:
    score = score_of(mean_loss(tree, subset.data), tree.schema)
    return {f"{prefix}_{'rmse' if tree.schema.is_regression else 'accuracy'}": score if math.isfinite(score) else None}
