"""Every tab and panel of the app, with a tree that was fitted elsewhere."""

import json
import re

import pytest

from explorer.lessons.served import SERVED
from explorer.text.screens import EvaluatePanel, ExplorePanel, LearnPanel, PredictPanel, Tab
from explorer.ui.tabs.data.tab import DataPanel, DataTabState
from explorer.ui.tabs.export.tab import ExportState
from explorer.ui.tabs.learn.tab import Group
from tests.render.fitted_elsewhere import Case, cases, fitted
from tests.ui.screen import Screen

BARS = {
    Tab.EXPLORE: ("detail", ExplorePanel),
    Tab.EVALUATE: ("evaluate", EvaluatePanel),
    Tab.PREDICT: ("predict", PredictPanel),
    Tab.LEARN: ("learn", [LearnPanel.WATCH, LearnPanel.WATCH_PRUNING, LearnPanel.BY_HAND, LearnPanel.COMPARE]),
}


@pytest.fixture
def opened(monkeypatch):
    def screen(case, **link):
        monkeypatch.setattr(SERVED, "opened", {"model": case.view()._explored})
        return Screen(table="model", **link)

    return screen


def all_said(screen):
    return " ".join([*map(screen.said, ("markdown", "caption", "info", "warning")), screen.text])


def each_panel(screen, has_rows):
    state = screen.state
    for tab, (bar, panels) in BARS.items():
        for panel in panels if has_rows or tab is Tab.PREDICT else list(panels)[:1]:
            state.tabs.tab = tab
            setattr(state.tabs, bar, panel)
            yield panel
    for panel in (DataPanel.COLUMNS, DataPanel.PREVIEW):
        state.tabs.tab, state.of(DataTabState).data_view = Tab.DATA, panel
        yield panel
    for name in ("svg", "rules-csv", "report"):
        state.tabs.tab, state.of(ExportState).export_format = Tab.EXPORT, name
        yield name


@cases(rows=("all", "few", "none"))
def test_every_panel_draws_and_says_nothing_untrue(opened, case):
    screen = opened(case)
    for panel in each_panel(screen, case.rows != "none"):
        said = re.sub("<style>.*?</style>", "", all_said(screen.run()), flags=re.DOTALL)
        assert not screen.said("error"), panel
        assert screen.state.job.saved.grown.is_imported, panel
        assert not re.search(r"\bCART\b|\bnan\b" + "|training row" * (case.rows == "few"), said), panel
        assert not {"Cross-validate", "Refit on all rows"} & {button.label for button in screen.app.button}


def learn_tabs(screen):
    return [tab.label for tab in screen.app.tabs if tab.label in {str(group.label) for group in Group}]


def test_learn_offers_only_what_a_fitted_model_can_do(opened):
    screen = opened(Case("lightgbm", "classes", "all"))
    screen.state.tabs.tab = Tab.LEARN
    assert learn_tabs(screen.run()) == ["Lessons", "Forest"]


def test_a_link_to_growing_a_fitted_tree_opens_on_the_reason_why_not(opened):
    screen = opened(Case("lightgbm", "classes", "all"), tab="learn", learn="by-hand")
    assert learn_tabs(screen) == ["Lessons", "By hand", "Forest"]
    assert "this one was fitted elsewhere" in screen.said("info")


@cases(("xgboost",), rows=("all", "none"))
def test_a_boosters_headline_has_no_score(opened, case):
    viewer = opened(case).viewer
    assert not any(stop["scores"] for stop in viewer["pruning"]["stops"])
    assert all(re.fullmatch(r"[-+]\d[\d.e-]*|0", card["prediction"]) for card in viewer["nodes"])
    assert "training row" not in json.dumps([viewer["words"][key] for key in ("depthAndShare", "dotRates")])


def test_evaluate_gives_a_booster_the_whole_models_accuracy(opened):
    model, X, y = fitted("lightgbm", "classes")
    text = opened(Case("lightgbm", "classes", "all"), tab="evaluate").text
    assert re.search(f"The whole model.{{0,80}}<b>{model.score(X, y):.1%}</b>", text)
    assert "This tree" not in text
