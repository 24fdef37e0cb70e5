import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from explorer import InputError
from explorer.render.markup import tag
from explorer.text.amounts import rows_text
from explorer.text.language import in_language, keeping_language, languages
from explorer.text.lists import all_of, any_of, sentences
from explorer.text.messages import Message, tr
from tests.text.made_up import translated

POLISH = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "{n} row"
msgid_plural "{n} rows"
msgstr[0] "{n} wiersz"
msgstr[1] "{n} wiersze"
msgstr[2] "{n} wierszy"
"""


@pytest.mark.parametrize(
    ("n", "text"),
    [(0, "0 rows"), (1, "1 row"), (0.999, "1 row"), (1.5, "1.5 rows"), (0.5, "0.5 rows"), (1200, "1,200 rows")],
)
def test_a_plural_agrees_with_the_amount_as_it_is_shown(n, text):
    assert str(rows_text(n)) == text


def test_a_language_brings_its_own_plural_forms_and_falls_back_on_english(tmp_path, monkeypatch):
    (tmp_path / "pl.po").write_text(POLISH, encoding="utf-8")
    monkeypatch.setattr("explorer.text.language.CATALOGUES", tmp_path)
    assert languages() == ["en", "pl"]
    with in_language("pl"):
        assert [str(rows_text(n)) for n in (1, 3, 5, 22)] == ["1 wiersz", "3 wiersze", "5 wierszy", "22 wiersze"]
        assert tr("all rows") == "all rows"


def test_lists_and_sentences_are_joined():
    assert [str(any_of("abcd"[:n])) for n in range(4)] == ["", "a", "a or b", "a, b or c"]
    assert [str(all_of("abcd", most)) for most in (2, 3)] == ["a, b and 2 others", "a, b, c and d"]
    assert str(sentences("One.", None, "", Message("Two."))) == "One. Two."


def test_a_users_braces_and_tags_stay_text_while_markup_stays_markup():
    message = Message("{a} < {b}", a="<i>{b}", b=all_of([tag("b", "&"), "<"]))
    assert tag("p", message) == "<p>&lt;i&gt;{b} &lt; <b>&amp;</b> and &lt;</p>"


def test_an_error_is_worded_by_whoever_shows_it(made_up):
    error = pickle.loads(pickle.dumps(InputError(rows_text(2))))
    with in_language(made_up):
        assert str(error) == translated("2 rows")
    assert (str(error), error.args) == ("2 rows", ("2 rows",))


def test_another_thread_has_a_language_only_if_it_is_handed_one(made_up):
    with in_language(made_up), ThreadPoolExecutor() as pool:
        worded = [pool.submit(word, "all rows").result() for word in (tr, keeping_language(tr))]
    assert worded == ["all rows", translated("all rows")]
