"""The facts of a fit as one JSON object, for scripts."""

import json
import math
from typing import Any

from explorer.analysis.scores import mean_loss, score_name, score_of
from explorer.model.fitting import fit_warnings
from explorer.model.model import Model
from explorer.model.study import Part, Study
from explorer.tree.tree import ROOT, Tree


def summary(model: Model, study: Study) -> str:
    tree, path, schema = model.tree, model.path, model.tree.schema
    facts = {
        "rows": len(study.train.data),
        "columns": list(study.train.table.names),
        "target": schema.target.name,
        "task": schema.task,
        "numeric": [column.name for column in schema.features if not column.is_categorical],
        "categorical": [column.name for column in schema.features if column.is_categorical],
        "ignored": dict(study.prepared.ignored),
        "classes": schema.classes,
        "criterion": model.recipe.settings.criterion,
        "alpha": model.alpha,
        "leaves": tree.n_leaves,
        "depth": tree.depth,
        "root_feature": None if tree.is_leaf[ROOT] else tree.column(ROOT).name,
        **_score(tree, study.train, "train"),
        **({"holdout_rows": len(study.test.data), **_score(tree, study.test, "holdout")} if study.test else {}),
        "pruning_path": [
            {"alpha": alpha, "leaves": leaves}
            for alpha, leaves in zip(path.alphas.tolist(), path.n_leaves.tolist(), strict=True)
        ],
        "warnings": fit_warnings(model, study),
    }
    return json.dumps(facts, ensure_ascii=False, allow_nan=False, indent=2) + "\n"


def _score(tree: Tree, part: Part, prefix: str) -> dict[str, Any]:
    score = score_of(mean_loss(tree, part.data), tree.schema)
    return {f"{prefix}_{score_name(tree.schema).lower()}": score if math.isfinite(score) else None}
