"""`language=` words all that a view says, and changes no saved tree."""

import pickle
from pathlib import Path

import pandas as pd
import pytest
from lightgbm import LGBMClassifier
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PowerTransformer

from explorer import InputError, explore, fit_file
from explorer import view as view_module
from explorer.cli.main import main
from explorer.text.language import ENGLISH, current_language, languages
from tests.notebook.test_widget import Browser
from tests.view.rows import CATEGORIES, NUMBERS, customers, numbers

SAMPLES = Path(__file__).parents[2] / "sample_data"
FIXTURES = Path(__file__).parents[1] / "fixtures"
MELONS = SAMPLES / "watermelon.csv"


def is_chinese(text):
    return any("一" <= character <= "鿿" for character in str(text))


def forest_view(**keywords):
    X, y, _ = numbers()
    return explore(RandomForestClassifier(3, max_depth=2, random_state=0).fit(X, y), X, y, **keywords)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("language", ["zh", "zh-CN"])
def test_a_tree_is_worded_as_the_command_line_words_it(language, capsys):
    assert main(["fit", str(MELONS), "--criterion", "id3", "--format", "rules", "--language", "zh"]) == 0
    expected, options = capsys.readouterr().out, {"criterion": "id3", "language": language}
    fitted = fit_file(MELONS, **options)
    for view in (fitted, explore(fitted), explore(MELONS, **options), pickle.loads(pickle.dumps(fitted))):
        assert view.export("rules") == expected
    assert "纹理 = 清晰" in str(fitted)
    assert "纹理 is 清晰" in str(fit_file(MELONS, criterion="id3"))


def test_the_cell_keeps_its_language_for_what_is_asked_later():
    view = forest_view(language="zh")
    browser = Browser(view)
    browser.ask("tree", index=1)
    view.alpha = 0.5
    assert (browser.screen["language"], browser.screen["panels"]["arithmetic"]) == ("zh", "计算过程")
    assert all(map(is_chinese, [browser.panel("competitors"), browser.ask("case")["html"]]))
    assert is_chinese(view._repr_mimebundle_()[0]["text/plain"])


@pytest.mark.parametrize(("asked", "linked"), [("zh-CN", "zh"), ("en", "en"), (None, None)])
def test_the_app_is_started_in_the_views_language_if_it_has_one(asked, linked, monkeypatch):
    class App:
        def __init__(self, explored, port, language):
            self.address = language

    monkeypatch.setattr(view_module, "RunningApp", App)
    assert forest_view(language=asked).open(browser=False) == linked


@pytest.mark.parametrize(
    "act",
    [
        lambda view: forest_view(language="zh", tree=9),
        lambda view: fit_file(SAMPLES / "iris.csv", target="colour", language="zh"),
        lambda view: setattr(view, "alpha", -1),
        lambda view: setattr(view, "node", 99),
        lambda view: view.export("pdf"),
        lambda view: view.predict([[1]]),
    ],
)
def test_a_refusal_is_still_in_the_language_when_it_is_printed(act):
    with pytest.raises(InputError) as caught:
        act(forest_view(language="zh"))
    assert is_chinese(caught.value)
    assert current_language() == ENGLISH


def test_a_warning_is_in_the_language_and_points_at_the_caller():
    with pytest.warns(UserWarning) as caught:
        explore(pd.DataFrame({"x": [1, 2, 3, 4, 5], "y": ["a", "a", "b", "b", None]}), target="y", language="zh")
    assert all(is_chinese(each.message) and each.filename == __file__ for each in caught)


@pytest.mark.parametrize("language", ["xx", "", 3])
def test_an_unknown_language_is_refused(language):
    with pytest.raises(InputError, match=r"'language' must be one of 'en', .*'zh'"):
        fit_file(MELONS, language=language)


def pipeline_view(language):
    X, y, _ = customers()
    steps = make_column_transformer((OneHotEncoder(handle_unknown="ignore"), CATEGORIES), (PowerTransformer(), NUMBERS))
    model = make_pipeline(steps, LGBMClassifier(n_estimators=2, verbose=-1, n_jobs=1)).fit(X, y)
    return explore(model, X, y, language=language)


def headless_view(language):
    """Its columns are named by the reader, and one has Chinese months."""
    months = ["一月", "二月", "三月", "十月", "十二月"] * 6
    return explore(pd.DataFrame([[month, n, n % 5 > 1] for n, month in enumerate(months)]), language=language)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "view_in",
    [
        lambda language: fit_file(MELONS, criterion="c4.5", prune="error-based", language=language),
        lambda language: fit_file(FIXTURES / "orders.csv", holdout=0.25, language=language),
        lambda language: fit_file(FIXTURES / "harvest.csv", header_row=0, language=language),
        lambda language: fit_file(FIXTURES / "sales.xlsx", language=language),
        lambda language: explore(FIXTURES / "v2_all_settings.tree.json", language=language),
        lambda language: forest_view(language=language),
        pipeline_view,
        headless_view,
    ],
)
def test_a_saved_tree_has_the_same_bytes_in_every_language(view_in):
    assert len(languages()) > 1
    assert len({view_in(language).export("json").encode() for language in languages()}) == 1
