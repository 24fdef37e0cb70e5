"""Any two settings work together, in every export, or are refused with the reason."""

import io
import json
from functools import cache
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from explorer.data.table import parse_table
from explorer.errors import InputError
from explorer.pipeline.keywords import keywords_of
from explorer.pipeline.persistence.saved_tree import load
from explorer.pipeline.scoring import score
from explorer.render.exports.formats import EXPORTS
from tests.render.databases import run_sqlite
from tests.render.trees import export, fitted, run_python

SIZES = ["small", "medium", "large", "huge"]
SETTINGS = {
    "row weights": {"weight": "w"},
    "class weights": {"class_weight": [["yes", 3]]},
    "balance": {"balance": True},
    "costs": {"error_cost": [["yes", "no", 4]]},  # a cut-off of 20%
    "class of interest": {"positive": "yes"},
    "order": {"order": [["size", *SIZES]]},
    "renamed": {"rename": [["age", "years"], ["y", "left"]], "relabel": [["y", "yes", "gone"], ["size", "huge", "XL"]]},
    "plain thresholds": {"plain_thresholds": True},
    "max leaves": {"max_leaves": 4},
    "optimal": {"criterion": "optimal", "max_depth": 2},
    "c4.5": {"criterion": "c4.5", "prune": "error-based"},
    "by hand": {
        "moves": [
            {"at": [], "action": "split", "column": "age", "threshold": 44.5},
            {"at": [0], "action": "finish"},
        ]
    },
    "validation rows": {"validation_rows": list(range(1, 31)), "prune": "reduced-error"},
    "validation column": {"validation_column": ["part", "b"], "prune": "pre"},
    "alpha by AUC": {"prune": "cv", "cv_metric": "auc"},
    "forest": {"forest": 3},
}
# Two values of one flag are no pair.
PAIRS = [pair for pair in combinations(SETTINGS, 2) if not SETTINGS[pair[0]].keys() & SETTINGS[pair[1]].keys()]
REFUSED = {("by hand", "alpha by AUC"): "A hand-made tree cannot be cross-validated"}
HOMEWORK = ("worksheet", "answers", "gift")


@cache
def table(seed):
    random, n = np.random.default_rng(seed), 120
    size, age = random.integers(4, size=n), random.integers(18, 70, n)
    chance = 0.05 + 0.13 * size + 0.4 * (age < 35)
    return pd.DataFrame(
        {
            "age": age,
            "size": np.array(SIZES)[size],
            "town": random.choice(["Ely", "Rye", "Wem"], n),
            "w": random.integers(1, 4, n),
            "part": random.choice(["a", "a", "b"], n),
            "y": np.where(random.random(n) < chance, "yes", "no"),
        }
    )


def as_file(seed):
    return table(seed).to_csv(index=False).encode()


def fit(pair):
    return fitted(as_file(0), **{"max_depth": 3, **SETTINGS[pair[0]], **SETTINGS[pair[1]]})


@pytest.mark.parametrize("pair", [pair for pair in PAIRS if pair not in REFUSED], ids=" + ".join)
def test_a_pair_of_settings_gives_one_tree_in_every_export(pair):
    result, new = fit(pair), table(1)
    model = result.model
    written = {name: export(result, name) for name in EXPORTS if name not in (*HOMEWORK, "html")}
    scored = score(model, as_file(1), segment=True).frame
    answers = scored["prediction"].tolist()

    assert list(map(run_python(written["python"])["predict"], new.to_dict("records"))) == answers
    assert run_sqlite(written["sql"], new) == answers
    assert score(load(written["json"].encode()), as_file(1), segment=True).frame.equals(scored)
    assert export(fitted(as_file(0), **keywords_of(model.recipe)), "rules") == written["rules"]

    weights = new["w"] if "row weights" in pair else None
    tested = EXPORTS["summary"].write(model, result.train_test.tested_on(parse_table(as_file(1))))
    assert json.loads(tested)["holdout_accuracy"] == pytest.approx(np.average(new["y"] == answers, weights=weights))

    trained = table(0).join(score(model, as_file(0), segment=True).frame["segment"])
    trained = trained.iloc[result.train_test.train.table_rows]
    trained = trained.assign(w=trained["w"] if "row weights" in pair else 1)
    segments = pd.read_csv(io.StringIO(written["segments"]), index_col="segment")
    assert segments["rows"].to_dict() == trained.groupby("segment")["w"].sum().to_dict()
    assert segments["positives"].sum() == trained["w"][trained["y"] == "yes"].sum()


@pytest.mark.parametrize("pair", REFUSED, ids=" + ".join)
def test_a_pair_that_cannot_work_says_why(pair):
    with pytest.raises(InputError, match=REFUSED[pair]):
        fit(pair)
