"""The kernel's side of the widget, asked as the browser asks it."""

import gzip
import json
from base64 import b64decode
from pathlib import Path

import pandas as pd
import pytest
from lightgbm import LGBMClassifier
from sklearn.ensemble import GradientBoostingRegressor, HistGradientBoostingClassifier, RandomForestClassifier
from xgboost import XGBClassifier

from explorer import InputError, TreeClassifier, explore, fit_file

SAMPLES = Path(__file__).parents[2] / "sample_data"
PANELS = ("competitors", "arithmetic", "rows")


class Browser:
    def __init__(self, view):
        self.widget, self.answers = view.widget(), []
        self.widget.send = self.answers.append

    @property
    def screen(self):
        return json.loads(gzip.decompress(b64decode(self.widget._packed)), parse_constant=pytest.fail)

    def ask(self, kind, **request):
        request = {"kind": kind, "id": 1, "asker": "tab", "number": 1, "token": self.screen["token"]} | request
        self.widget._hear(None, request, [])
        return self.answers.pop()

    def move(self, **place):
        return self.ask("move", **self.screen["place"] | place)

    def panel(self, panel, node=0, **more):
        return self.ask("panel", panel=panel, node=node, step=0, **more)["html"]


def test_the_traits_and_the_view_follow_each_other():
    view = fit_file(SAMPLES / "iris.csv")
    widget, heard = view.widget(), []
    widget.observe(lambda change: heard.append((change.new, len(widget.rows))), "node")
    Browser(view).move(node=2)
    widget.alpha = 10
    assert (heard, view.alpha) == ([(2, 100)], 10)
    with pytest.raises(InputError):
        widget.node = 99
    assert widget.node == 2


def test_a_click_does_not_undo_an_alpha_that_python_has_just_set():
    browser = Browser(view := fit_file(SAMPLES / "iris.csv"))
    view.alpha = 10
    browser.move(node=1, alpha=0, step=0)
    assert (view.node, view.alpha) == (1, 10)


def test_a_move_in_a_tree_that_was_replaced_is_dropped():
    browser = Browser(view := fit_file(SAMPLES / "iris.csv"))
    browser.move(node=500, token="another tree's")
    assert view.node == 0


def test_the_best_alpha_is_cross_validations():
    browser = Browser(view := fit_file(SAMPLES / "penguins.csv"))
    browser.move(validate=True)
    assert view.export("rules") == fit_file(SAMPLES / "penguins.csv", prune="cv").export("rules")
    assert browser.screen["pruning"]["chosen"] == browser.screen["place"]["step"]


def test_only_an_algorithm_that_moves_its_threshold_has_a_note_on_that():
    c45, cart = (Browser(fit_file(SAMPLES / "iris.csv", criterion=name)) for name in ("c4.5", "cart"))
    assert "moved down to a value that occurs.</small>" in c45.panel("competitors")
    assert "moved down" not in cart.panel("competitors")


def test_a_class_of_interest_turns_the_rules_into_segments():
    browser = Browser(view := fit_file(SAMPLES / "titanic.csv"))
    browser.move(view="rules", positive=view._model.grown.schema.classes.index("yes"))
    assert browser.screen["segments"]
    assert view.export("rules") == fit_file(SAMPLES / "titanic.csv", positive="yes").export("rules")


def test_what_a_pruning_method_cut_can_be_shown():
    browser = Browser(fit_file(SAMPLES / "german_credit.csv", criterion="c4.5", prune="error-based", max_depth=3))
    before = len(browser.screen["nodes"])
    browser.move(ghosts=True)
    assert len(browser.screen["nodes"]) > before


def test_users_words_stay_text_and_no_row_is_in_the_saved_state():
    frame = pd.DataFrame({"<i>x": ["<img a>", "<img b>"] * 5, "name": [f"secret {n}" for n in range(10)]})
    browser = Browser(explore(frame.assign(y=["<script>", "b"] * 5), target="y", ignore=["name"]))
    panels = "".join(map(browser.panel, PANELS))
    assert "&lt;img a&gt;" in panels
    assert "secret 3" in panels
    assert not any(markup in panels for markup in ("<i>x", "<img", "<script"))
    assert "secret" not in json.dumps(browser.screen)


MODELS = {
    "ours": TreeClassifier(max_depth=3),
    "forest": RandomForestClassifier(3, max_depth=3, random_state=0),
    "boosting": GradientBoostingRegressor(n_estimators=3, max_depth=2, random_state=0),
    "histogram": HistGradientBoostingClassifier(max_iter=2, max_depth=2),
    "xgboost": XGBClassifier(n_estimators=2, max_depth=2, n_jobs=1),
    "lightgbm": LGBMClassifier(n_estimators=2, max_depth=2, n_jobs=1, verbose=-1),
}


@pytest.mark.parametrize("given", ["no rows", "X", "X and y", "a few rows"])
@pytest.mark.parametrize("name", MODELS)
def test_every_model_answers_every_request(name, given):
    iris = pd.read_csv(SAMPLES / "iris.csv")
    X, y = iris.drop(columns="species"), iris.species.astype("category").cat.codes.rename("kind")
    rows = {"no rows": (), "X": (X,), "X and y": (X, y), "a few rows": (X[48:53], y[48:53])}[given]
    browser = Browser(view := explore(MODELS[name].fit(X, y), *rows))
    if browser.screen["ensemble"]:
        assert "data-choose-tree" in browser.ask("columns")["html"]
        assert "data-choose-tree" in browser.ask("case", row=2)["html"]
        browser.ask("tree", index=1)
        assert view.tree == 1
        if rows:
            assert view.node == view.apply(rows[0])[2]
    for card in browser.screen["nodes"]:
        assert not browser.move(node=card["id"], view="diagram")["refusal"]
        assert len(rows) < 2 or all(browser.panel(panel, card["id"]) for panel in PANELS)
    assert view._repr_mimebundle_()[0]["image/png"]


def test_a_case_can_be_typed_and_a_value_that_is_no_number_is_refused():
    iris = pd.read_csv(SAMPLES / "iris.csv")
    forest = RandomForestClassifier(5, random_state=0).fit(iris[["petal_length_cm"]], iris.species)
    browser = Browser(explore(forest))
    for text, label in ("1.2", "setosa"), ("6,5", "virginica"):
        assert f"answers <b>{label}</b>" in browser.ask("case", feature=0, text=text)["html"]
    assert "long" in browser.ask("case", feature=0, text="long")["refusal"]
