"""The facts of a fit as one JSON object, for scripts."""

import json
import math
from dataclasses import replace

from explorer.evaluate.cv_metrics import AUC
from explorer.evaluate.metrics import Metrics, score_of
from explorer.evaluate.out_of_bag import ForestVotes, Votes
from explorer.evaluate.roc import roc_curve
from explorer.pipeline.file_to_tree import fit_warnings
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import Role, Subset, TrainTestSplit
from explorer.pipeline.yardstick import votes_for
from explorer.tree.provenance import Proof
from explorer.tree.tree import ROOT


def summary(model: Model, train_test: TrainTestSplit, votes: ForestVotes | None = None) -> str:
    """Return the JSON. Only the warnings, which people read, are in the current language."""
    tree, path, schema = model.tree, model.path, model.tree.schema
    ordered = [column.name for column in schema.features if column.is_ordered]
    proof = model.grown.provenance.proof
    facts = {
        "rows": len(train_test.train.data),
        "columns": list(train_test.train.table.names),
        "target": schema.target.name,
        "task": schema.task,
        "numeric": [column.name for column in schema.features if not column.is_categorical],
        "categorical": [column.name for column in schema.features if column.is_categorical],
        **({"ordered": ordered} if ordered else {}),
        "ignored": {name: reason.value for name, reason in train_test.prepared.ignored.items()},
        "classes": schema.classes,
        **(_origin(model) if tree.is_imported else {"criterion": model.recipe.settings.criterion}),
        **({} if proof is Proof.NOT_SOUGHT else {"proved_optimal": proof is Proof.PROVED, "proof": proof}),
        "alpha": model.alpha,
        "leaves": tree.n_leaves,
        "depth": tree.depth,
        "root_feature": None if tree.is_leaf[ROOT] else tree.column(ROOT).name,
        **_scores(model, train_test.train, "given" if train_test.train.role is Role.GIVEN else "train"),
        **(
            {"holdout_rows": len(train_test.test.data), **_scores(model, train_test.test, "holdout")}
            if train_test.test
            else {}
        ),
        **({"forest": _forest(model, votes or votes_for(model, train_test))} if model.recipe.forest else {}),
        "pruning_path": [
            {"alpha": alpha, "leaves": leaves}
            for alpha, leaves in zip(path.alphas.tolist(), path.n_leaves.tolist(), strict=True)
        ],
        "warnings": [*map(str, fit_warnings(model, train_test))],
    }
    return json.dumps(facts, ensure_ascii=False, allow_nan=False, indent=2) + "\n"


def _origin(model: Model) -> dict[str, object]:
    origin: dict[str, object] = {"fitted_by": model.grown.provenance.fitted_by}
    origin["leaves_hold"] = "contribution" if model.grown.is_boosted else "prediction"
    return origin | dict(zip(("tree", "trees"), model.grown.provenance.place, strict=True))


def _scores(model: Model, subset: Subset, prefix: str) -> dict[str, float | None]:
    """A figure that cannot be worked out is null, as the AUC of rows that are all of one class."""
    tree, data = model.tree, subset.data
    if tree.is_boosted:  # it has no score alone
        return {}
    metrics = Metrics.of(tree, data)
    scores = {"rmse" if tree.schema.is_regression else "accuracy": score_of(metrics.loss, tree.schema)}
    if model.positive is not None:
        roc = roc_curve(tree, data, model.positive)
        scores["auc"] = roc.area if roc else math.nan
    if tree.error_costs is not None:
        scores["cost"] = metrics.total_cost
    if data.weight is not None:
        scores["weight"] = data.total_weight
    return _keyed(prefix, scores)


def _forest(model: Model, votes: ForestVotes) -> dict[str, float | None]:
    held_out = _forest_scores(model, votes.held_out, "holdout") if votes.held_out else {}
    return {"trees": votes.n_trees, **_forest_scores(model, votes.out_of_bag, "out_of_bag"), **held_out}


def _forest_scores(model: Model, votes: Votes, prefix: str) -> dict[str, float | None]:
    tree, schema = model.tree, model.tree.schema
    scores = {"rmse" if schema.is_regression else "accuracy": score_of(votes.losses[-1], schema)}
    if model.positive is not None:
        scores["auc"] = 1 - votes.loss_by(replace(AUC, positive=schema.classes[model.positive]), tree.class_weight)
    if tree.error_costs is not None:
        scores["cost"] = votes.metrics.total_cost if votes.n_votes.any() else math.nan
    return _keyed(prefix, scores)


def _keyed(prefix: str, scores: dict[str, float]) -> dict[str, float | None]:
    return {f"{prefix}_{name}": score if math.isfinite(score) else None for name, score in scores.items()}
