"""Our random forest beside scikit-learn's, each on one thread and in CPU time. docs/forest.md holds the results.

python -m tests.benchmarks.forest [accuracy] [large] [samples] [FOLDER]

Without a word it runs all three parts. The folder is laid out like tests/references, which is the default.
"""

import sys
import time
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from explorer.builder.fit import fit_tree
from explorer.builder.forest import ForestSettings, grow_forest
from explorer.builder.settings import Settings
from explorer.builder.specification import Specification
from explorer.data.dataframe_to_dataset import dataset_of
from explorer.data.samples import SAMPLES
from tests.benchmarks.builder import digits, mixed, numbers
from tests.evaluate.votes import out_of_bag
from tests.references import tables
from tests.render.trees import sample

TREES, SEEDS, ROWS = 100, 5, 20_000
LARGE = {
    "numbers, 2 classes": partial(numbers, ROWS),
    "half categories, missing values": partial(mixed, ROWS),
    "numbers, 10 classes": partial(numbers, ROWS, 10),
    "digits 0 to 9": partial(digits, ROWS),
    "regression": partial(numbers, ROWS, 0),
}


def timed(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def accuracy(folder):
    """Out-of-bag accuracy, as a mean over some seeds. scikit-learn gets a 0/1 column for each category."""
    scores = {}
    for name, result in tables.results(folder).items():
        if result["task"] != "classification":
            continue
        data, (X, y) = tables.dataset(result, folder), tables.frame(result, folder)
        forests = (grow_forest(data, Settings(), ForestSettings(TREES, seed)) for seed in range(SEEDS))
        ours = [1 - out_of_bag(forest).losses[-1] for forest in forests]
        theirs = [
            RandomForestClassifier(TREES, oob_score=True, random_state=seed).fit(pd.get_dummies(X), y).oob_score_
            for seed in range(SEEDS)
        ]
        scores[name] = {"rows": len(data), "ours": np.mean(ours), "theirs": np.mean(theirs)}
    table = pd.DataFrame(scores).T
    table.loc["mean"] = table.mean()
    return table.assign(difference=table.ours - table.theirs).round(4)


def large():
    """Growth alone is timed. The score is out of bag: accuracy, or R²."""
    lines = {}
    for name, make in LARGE.items():
        frame, X, y = (part[:ROWS] for part in make())
        is_regression = name == "regression"
        task = "regression" if is_regression else "classification"
        data = dataset_of(pd.DataFrame(frame).rename(columns=str), pd.Series(y), task)
        peer = RandomForestRegressor(max_features=1 / 3) if is_regression else RandomForestClassifier()
        peer.set_params(n_estimators=TREES, random_state=0, n_jobs=1)
        ours, forest = timed(partial(grow_forest, data, Settings(), ForestSettings(TREES)))
        theirs, _ = timed(partial(peer.fit, X, y))
        metrics = out_of_bag(forest).metrics
        with warnings.catch_warnings(action="ignore"):  # that a warm start adds no trees: it only scores them
            peer.set_params(warm_start=True, oob_score=True).fit(X, y)
        lines[name] = {
            "our seconds": ours,
            "their seconds": theirs,
            "times faster": theirs / ours,
            "our score": metrics.r_squared if is_regression else 1 - metrics.loss,
            "their score": peer.oob_score_,
        }
    return pd.DataFrame(lines).T.round(3)


def samples():
    """A single fit is of the full CART tree on all rows, without its pruning path. Medians of five, in turns."""
    lines = {}
    for key in SAMPLES:
        data = sample(key).train_test.train.data
        works = partial(fit_tree, data, Specification()), partial(grow_forest, data, Settings(), ForestSettings(TREES))
        single, forest = 1000 * np.median([[timed(work)[0] for work in works] for _ in range(5)], axis=0)
        lines[key] = {"rows": len(data), "one fit, ms": single, "forest, ms": forest, "single fits": forest / single}
    return pd.DataFrame(lines).T.round(1)


if __name__ == "__main__":
    parts = {"accuracy": lambda: accuracy(folder), "large": large, "samples": samples}
    folder = next((Path(word) for word in sys.argv[1:] if word not in parts), tables.HERE)
    for word in [word for word in parts if word in sys.argv[1:]] or parts:
        print(parts[word]().to_string(), end="\n\n", flush=True)
