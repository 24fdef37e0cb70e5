"""A made-up language, generated from the catalogue. It has no ASCII letters, so any English left over stands out."""

import re
import string

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from tests.text.catalogue import TEMPLATE

LANGUAGE = "eo"  # any code that Babel knows will do
LETTERS = "ȧƀƈḓḗƒɠħīĵķŀḿƞǿƥɋřşŧŭṽẇẋẏẑȦƁƇḒḖƑƓĦĪĴĶĿḾȠǾƤɊŘŞŦŬṼẆẊẎẐ"
_PLACE = re.compile(r"(\{\w+\})")


def translated(english):
    pieces = _PLACE.split(english)  # text and places by turns
    table = str.maketrans(string.ascii_letters, LETTERS)
    return "".join(piece if i % 2 else piece.translate(table) for i, piece in enumerate(pieces))


def write_catalogue(folder):
    catalogue = Catalog(locale=LANGUAGE, fuzzy=False)
    with TEMPLATE.open("rb") as template:
        for message in filter(lambda message: message.id, read_po(template)):
            words = tuple(map(translated, message.id)) if message.pluralizable else translated(message.id)
            catalogue.add(message.id, words, context=message.context)
    with (folder / f"{LANGUAGE}.po").open("wb") as file:
        write_po(file, catalogue)


def english_in(text, allowed=""):
    """The words of two or more ASCII letters, apart from those that `allowed` holds."""
    words = set(re.findall(r"[A-Za-z]{2,}", text))
    return sorted(words - set(re.findall(r"[A-Za-z]{2,}", f"{allowed} log Tree Explorer")))


def is_translated(text):
    return bool(set(text) & set(LETTERS))
