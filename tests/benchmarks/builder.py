"""Times our `fit` beside scikit-learn's, in turns and on the same arrays. docs/speed.md holds the results.

python -m tests.benchmarks.builder [WORD ...]    runs the lines whose name holds one of the words, or all of them
"""

import os
import sys
import tempfile
import time
import tracemalloc
from contextlib import suppress
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, check_output

import numpy as np
import pandas as pd
import psutil
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from explorer.estimator import TreeClassifier, TreeRegressor
from tests.benchmarks.heavy_tables import heavy_tables

COLUMNS = 20
NOISE = 0.05  # the share of targets that are wrong
GAPS = 0.05
TEST_ROWS = 20_000
HEAVY_FLAGS = {
    "classes_and_categories.csv": "--target article --prune cv",
    "many_classes.csv": "",
    "gaps_c45.csv": "--criterion c4.5 --prune error-based",
    "gaps_id3.csv": "--criterion id3",
}


def target(rng, effects, n_classes):
    """A sum of eight columns and the product of two more; cut into classes of equal size unless there are 0."""
    signal = effects[:, :8] @ rng.normal(size=8) + effects[:, 8] * effects[:, 9]
    noisy = rng.random(len(signal)) < NOISE
    if not n_classes:
        return np.where(noisy, rng.permutation(signal), signal)
    y = np.digitize(signal, np.quantile(signal, np.arange(1, n_classes) / n_classes))
    return (y + noisy * rng.integers(1, n_classes, len(y))) % n_classes


def numbers(n_rows, n_classes=2):
    """Our table, scikit-learn's, and the target. The last TEST_ROWS rows are for scoring."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n_rows + TEST_ROWS, COLUMNS))
    return X, X, target(rng, X, n_classes)


def digits(n_rows):
    rng = np.random.default_rng(0)
    X = rng.integers(0, 10, (n_rows + TEST_ROWS, COLUMNS))
    return X, X, target(rng, (X - X.mean()) / X.std(), 2)


def mixed(n_rows):
    """Every other column is text, with 5 to 50 categories. All columns have gaps."""
    rng = np.random.default_rng(0)
    effects = rng.normal(size=(n_rows + TEST_ROWS, COLUMNS))
    table = pd.DataFrame(effects.copy()).add_prefix("x")
    for j, size in zip(range(1, COLUMNS, 2), range(5, 55, 5), strict=True):
        codes = rng.integers(0, size, len(table))
        table[f"x{j}"], effects[:, j] = np.char.add("kind ", codes.astype(str)), rng.normal(size=size)[codes]
    table = table.mask(rng.random(table.shape) < GAPS)
    return table, pd.get_dummies(table).to_numpy(np.float32), target(rng, effects, 2)


def in_turns(*calls, repeats=3):
    """The least CPU time of each call, in seconds."""
    times = np.empty((repeats, len(calls)))
    for turn, which in np.ndindex(times.shape):
        start = time.process_time()
        calls[which]()
        times[turn, which] = time.process_time() - start
    return times.min(axis=0)


def fitting(model, X, y):
    return partial(model.fit, X[:-TEST_ROWS], y[:-TEST_ROWS])


def described(model, seconds, X, y):
    return f"{seconds:.3f} s, {model.get_n_leaves():,} leaves, score {model.score(X[-TEST_ROWS:], y[-TEST_ROWS:]):.3f}"


def race(make, entropy=False, repeats=3):
    X, plain, y = make()
    ours = TreeClassifier("cart-entropy" if entropy else "cart")
    theirs = DecisionTreeClassifier(criterion="entropy" if entropy else "gini", random_state=0)
    if y.dtype.kind == "f":
        ours, theirs = TreeRegressor(), DecisionTreeRegressor(random_state=0)
    a, b = in_turns(fitting(ours, X, y), fitting(theirs, plain, y), repeats=repeats)
    return f"{b / a:.1f} times faster | ours {described(ours, a, X, y)} | theirs {described(theirs, b, plain, y)}"


def without_simd():
    """numpy reads this variable when it is imported, so the line runs in a process of its own."""
    command = [sys.executable, "-m", __spec__.name, "Gini"]
    environment = os.environ | {"NPY_DISABLE_CPU_FEATURES": "X86_V3"}
    return check_output(command, env=environment, text=True).strip().partition(": ")[2]


def cross_validation():
    X, _, y = numbers(100_000)
    one, validated = in_turns(*(fitting(TreeClassifier(prune=prune), X, y) for prune in ("none", "cv")), repeats=2)
    return f"{validated / one:.1f} times one fit | {validated:.2f} s"


def heavy():
    """The whole command, imports included, beside scikit-learn's fit of 100,000 rows."""
    (peer,), lines = in_turns(fitting(DecisionTreeClassifier(random_state=0), *numbers(100_000)[1:]), repeats=2), ""
    with tempfile.TemporaryDirectory() as folder:
        for table in heavy_tables():
            (file := Path(folder, table.name)).write_bytes(table.content)
            seconds, peak = spent_on(["fit", file, *HEAVY_FLAGS[table.name].split(), "--format", "summary"])
            lines += f"\n  {table.name}: {seconds / peer:.1f} times the peer's time | {seconds:.1f} s, {peak:.0f} MB"
    return lines


def spent_on(arguments):
    """The CPU seconds and the peak megabytes of a command."""
    process = psutil.Popen([sys.executable, "-m", "explorer", *arguments], stdout=DEVNULL, stderr=DEVNULL)
    peak, before = 0, os.times()
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    assert process.returncode == 0
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system, peak / 1e6


def path():
    X, _, y = (part[:-TEST_ROWS] for part in numbers(100_000))
    theirs = DecisionTreeClassifier(random_state=0)
    a, b = in_turns(lambda: TreeClassifier().fit(X, y).path_, lambda: theirs.cost_complexity_pruning_path(X, y))
    return f"{b / a:.1f} times faster | ours {a:.3f} s | theirs {b:.3f} s | growth included in both"


def multiway():
    X, _, y = mixed(100_000)
    models = [TreeClassifier(name) for name in ("cart", "id3", "gain-ratio", "c4.5")]
    models.append(TreeClassifier("c4.5", prune="error-based"))
    times = in_turns(*(fitting(model, X, y) for model in models), repeats=2)
    lines = zip(models, times, strict=True)
    return "".join(
        f"\n  {model}: {t / times[0]:.1f} times CART's time | {described(model, t, X, y)}" for model, t in lines
    )


def prediction():
    X, _, y = (part[:-TEST_ROWS] for part in numbers(1_000_000))
    models = [
        model.fit(X[:100_000], y[:100_000]) for model in (TreeClassifier(), DecisionTreeClassifier(random_state=0))
    ]
    a, b = in_turns(*(partial(model.predict, X) for model in models))
    return f"{b / a:.1f} times scikit-learn's speed | ours {a:.3f} s | theirs {b:.3f} s"


def scaling():
    small, large = in_turns(*(fitting(TreeClassifier(), *numbers(n)[1:]) for n in (100_000, 1_000_000)), repeats=2)
    return f"{large / small:.1f} times as long"


def memory():
    X, _, y = (part[:-TEST_ROWS] for part in numbers(1_000_000))
    tracemalloc.start()
    TreeClassifier().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{peak / X.nbytes:.1f} times the table's {X.nbytes / 1e6:.0f} MB, beyond the table"


LINES = {
    "100,000 rows, Gini": partial(race, partial(numbers, 100_000)),
    "100,000 rows, without AVX2": without_simd,
    "100,000 rows, entropy": partial(race, partial(numbers, 100_000), entropy=True),
    "100,000 rows, 10 classes": partial(race, partial(numbers, 100_000, 10)),
    "100,000 rows, regression": partial(race, partial(numbers, 100_000, 0)),
    "100,000 rows of digits": partial(race, partial(digits, 100_000)),
    "100,000 rows, mixed": partial(race, partial(mixed, 100_000)),
    "1,000 rows": partial(race, partial(numbers, 1_000), repeats=30),
    "400,000 rows": partial(race, partial(numbers, 400_000), repeats=1),
    "a million rows": partial(race, partial(numbers, 1_000_000), repeats=1),
    "pruning path, 100,000 rows": path,
    "cross-validation, 100,000 rows": cross_validation,
    "heavy tables": heavy,
    "many-way criteria, 100,000 rows": multiway,
    "prediction of 1,000,000 rows": prediction,
    "scaling from 100,000 to 1,000,000 rows": scaling,
    "memory at 1,000,000 rows": memory,
}

if __name__ == "__main__":
    for name, measure in LINES.items():
        if any(word in name for word in sys.argv[1:] or [""]):
            print(f"{name}: {measure()}", flush=True)
