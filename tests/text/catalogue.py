"""The catalogue of every message, as Babel extracts it. Run this module to renew messages.pot and each translation.

With a language's code as its argument, it also starts that language's catalogue.
"""

import io
import sys
from contextlib import redirect_stderr
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import explorer
from explorer.text.language import CATALOGUES

PACKAGE = Path(explorer.__file__).parent
TEMPLATE = CATALOGUES / "messages.pot"
KEYWORDS = {
    "tr": None,
    "Message": None,
    "tr_plural": (1, 2),
    "PluralMessage": (1, 2),
    "tr_context": ((1, "c"), 2),
    "ContextMessage": ((1, "c"), 2),
}
HEADER = b"""# Every message of Tree Explorer. `python -m tests.text.catalogue` writes this file.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

"""
TRANSLATION_HEADER = """{comment}
msgid ""
msgstr ""
"Language: {language}\\n"
"Plural-Forms: {plurals}\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""


def extracted():
    with redirect_stderr(io.StringIO()):  # Babel warns of an f-string even where it only fills a place
        found = list(
            extract_from_dir(PACKAGE, keywords=KEYWORDS, comment_tags=["Translators:"], strip_comment_tags=True)
        )
    catalogue = Catalog()
    for file, _, text, comments, context in found:
        if text and all(text):  # not the definitions of the marking functions
            catalogue.add(text, locations=[(Path(file).as_posix(), None)], auto_comments=comments, context=context)
    return catalogue


def template_bytes():
    written = io.BytesIO()
    write_po(written, extracted(), width=120, omit_header=True)
    return HEADER + written.getvalue().rstrip() + b"\n"


def translation(language):
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        return read_po(file)


def renewed(old, template):
    """A translation's bytes, with new messages left empty and lost ones dropped.

    It is sorted and names no files, so that moving code leaves it as it is.
    """
    new = Catalog(locale=old.locale)
    for message in filter(lambda message: message.id, template):
        known = old.get(message.id, message.context)
        kept = (known.string, known.flags & {"fuzzy"}) if known and known.id == message.id else (None, ())
        new.add(message.id, kept[0], flags=kept[1], auto_comments=message.auto_comments, context=message.context)
    written = io.BytesIO()
    write_po(written, new, width=0, omit_header=True, sort_output=True)
    header = TRANSLATION_HEADER.format(comment=old.header_comment, language=old.locale, plurals=old.plural_forms)
    return header.encode() + written.getvalue().rstrip() + b"\n"


if __name__ == "__main__":
    TEMPLATE.write_bytes(template := template_bytes())
    started = {code: Catalog(locale=code, header_comment=f"# Tree Explorer in {code}.") for code in sys.argv[1:]}
    for code, old in (started | {path.stem: translation(path.stem) for path in CATALOGUES.glob("*.po")}).items():
        (CATALOGUES / f"{code}.po").write_bytes(renewed(old, read_po(io.BytesIO(template))))
