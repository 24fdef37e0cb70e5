"""What readers get comes in their language, and what programs read does not."""

import gettext
import json
import re

import pandas as pd
import pytest

from explorer.render.assets import viewer_script
from explorer.render.viewer.alpha_slider import AlphaSlider
from explorer.render.viewer.words import viewer_words
from explorer.text import language
from explorer.text.language import ENGLISH, in_language
from explorer.text.screens import View
from tests.render.databases import run_sqlite
from tests.render.trees import export, fitted, run_python

OTHER = "xx_YY"
TABLE = "colour,y\nred,a\nred,a\nblue,b\ngreen,b\n,b\n"


class Awkward(gettext.NullTranslations):
    """English in capitals, ending in what would close a docstring."""

    def gettext(self, message):
        return re.sub(r"\{\w+\}", lambda place: place[0].lower(), message.upper()) + '"""\\'

    def ngettext(self, singular, plural, n):
        return self.gettext(singular if n == 1 else plural)


@pytest.fixture(autouse=True)
def other_language(monkeypatch):
    catalogues = {ENGLISH: gettext.NullTranslations(), OTHER: Awkward()}
    monkeypatch.setattr(language, "_translations", catalogues.__getitem__)


def in_both(name):
    result = fitted(TABLE)
    with in_language(OTHER):
        translated = export(result, name)
    return export(result, name), translated


@pytest.mark.parametrize("name", ["text", "rules", "svg", "dot", "python"])
def test_an_export_for_readers_is_translated(name):
    english, translated = in_both(name)
    assert ("3 rows" in english, "3 rows" in translated, "3 ROWS" in translated) == (True, False, True)


def test_what_programs_read_stays_english():
    english, translated = in_both("dict")
    assert "or missing" in english
    assert translated == english
    assert {text.splitlines()[0] for text in in_both("rules-csv")} == {
        "rule,conditions,prediction,rows,support,accuracy"
    }
    english, translated = map(json.loads, in_both("summary"))
    assert list(translated) == list(english)


def test_a_translation_cannot_break_exported_code():
    predict = run_python(in_both("python")[1])["predict"]
    assert (predict({"colour": "red"}), predict.__doc__[:15]) == ("a", "THE FIRST CLASS")
    assert run_sqlite(in_both("sql")[1], pd.DataFrame({"colour": ["red"]})) == ["a"]


def test_the_page_names_its_language():
    assert [re.search('<html lang="(.*)">', page)[1] for page in in_both("html")] == ["en", "xx-YY"]


def test_one_slider_serves_every_language():
    result = fitted(TABLE)
    slider = AlphaSlider(result.model, result.train_test)
    with in_language(OTHER):
        assert slider.payload([0])["stops"][0]["figures"][0][1].startswith("{value} LEAVES")
    assert slider.payload([0])["stops"][0]["figures"][0] == ("2", "{value} leaves")


def test_the_scripts_ask_for_exactly_the_words_and_views_that_python_sends():
    script = re.sub(r"// .*", "", viewer_script())
    assert set(re.findall(r"\bwords\.(\w+)", script)) == set(viewer_words())
    assert re.findall(r"(\w+):", re.search(r"const VIEWS = (.*)", script)[1]) == list(View)
