"""Every translation is whole, and keeps the places that the code fills."""

import re
from string import Formatter

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

from explorer.text.language import CATALOGUES, ENGLISH, language_for, languages, own_name
from tests.text.catalogue import TEMPLATE, renewed, translation

TRANSLATED = [language for language in languages() if language != ENGLISH]


@pytest.fixture(scope="module")
def template():
    with TEMPLATE.open("rb") as file:
        return read_po(file)


def places_in(text):
    """Ours, and those of argparse's own messages."""
    ours = {field[1:] for field in Formatter().parse(text) if field[1] is not None}
    return ours | set(re.findall(r"%(?:\(\w+\))?[sr]", text))


def faults(catalogue, template):
    found = {}
    for message in filter(lambda message: message.id, template):
        english = message.id[-1] if message.pluralizable else message.id
        known = catalogue.get(message.id, message.context)
        forms = [] if not known else known.string if known.pluralizable else [known.string]
        if not forms or not all(forms) or known.fuzzy:
            found[english] = "untranslated"
        elif places_in(forms[-1]) != places_in(english) or any(places_in(form) - places_in(english) for form in forms):
            found[english] = "other places"
    return found


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_with_its_own_places(language, template):
    assert faults(translation(language), template) == {}


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_is_up_to_date(language, template):
    is_current = (CATALOGUES / f"{language}.po").read_bytes() == renewed(translation(language), template)
    assert is_current, "Run: python -m tests.text.catalogue"


@pytest.mark.parametrize(
    ("english", "chinese", "flags", "fault"),
    [
        ("{n} rows", "{n} 行", (), None),
        ("{n} rows", None, (), "untranslated"),
        ("{n} rows", "", (), "untranslated"),
        ("{n} rows", "{n} 行", ("fuzzy",), "untranslated"),
        ("{n} rows", "{m} 行", (), "other places"),
        ("{n} rows", "{n:d} 行", (), "other places"),
        ("{n} rows", "几行", (), "other places"),
        ("argument %(name)s", "参数 %s", (), "other places"),
        (("a row", "{n} rows"), ("{n} 行",), (), None),
        (("a row", "{n} rows"), ("一行",), (), "other places"),
    ],
)
def test_the_check_finds_a_missing_translation_and_a_changed_place(english, chinese, flags, fault):
    template, catalogue = Catalog(), Catalog(locale="zh")
    template.add(english)
    if chinese is not None:
        catalogue.add(english, chinese, flags=flags)
    assert list(faults(catalogue, template).values()) == ([fault] if fault else [])


def test_no_english_is_passed_off_as_chinese():
    def is_english(text):
        return re.search(r"\b[a-z]+ [a-z]+\b", re.sub(r"\{\w+\}", "#", text)) and not re.search("[一-鿿]", text)

    assert [message.id for message in translation("zh") if message.id and is_english("".join(message.string))] == []


@pytest.mark.parametrize(
    ("tag", "language"),
    [("zh", "zh"), ("zh-CN", "zh"), ("ZH_hans_cn", "zh"), ("en-GB", "en"), ("zha", None), ("de", None), (None, None)],
)
def test_a_browsers_tag_finds_its_language(tag, language):
    assert language_for(tag) == language


def test_a_language_goes_by_its_own_name():
    assert [own_name(language) for language in ("en", "zh")] == ["English", "中文"]
