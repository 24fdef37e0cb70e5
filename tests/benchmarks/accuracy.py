"""Cross-validated accuracy beside that of J48, rpart and scikit-learn on the same folds.

python -m tests.benchmarks.accuracy [FOLDER]    a folder laid out like tests/references, which is the default
"""

import sys
from pathlib import Path

import pandas as pd
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from explorer import TreeClassifier
from tests.references import tables

OURS = {"our c4.5": TreeClassifier("c4.5", prune="error-based"), "our cart": TreeClassifier("cart", prune="cv")}


def accuracies(result, folder):
    X, y = tables.frame(result, folder)
    folds = PredefinedSplit(result["cv"]["folds"])
    ours = {name: (cross_val_predict(model, X, y, cv=folds) == y).mean() for name, model in OURS.items()}
    return ours | {name: score for name, score in result["cv"].items() if name != "folds"}


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else tables.HERE
    scores = {name: accuracies(result, folder) for name, result in tables.results(folder).items() if result.get("cv")}
    table = pd.DataFrame(scores).T
    table.loc["mean"] = table.mean()
    print(table.round(4).to_string())
