"""The catalogue of every message, as Babel extracts it. Run this module to rewrite messages.pot."""

import io
from contextlib import redirect_stderr
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

import explorer
from explorer.text.language import CATALOGUES

PACKAGE = Path(explorer.__file__).parent
TEMPLATE = CATALOGUES / "messages.pot"
KEYWORDS = {"tr": None, "Message": None, "tr_plural": (1, 2), "PluralMessage": (1, 2), "tr_context": ((1, "c"), 2)}
HEADER = b"""# Every message of Tree Explorer. `python -m tests.text.catalogue` writes this file.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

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


if __name__ == "__main__":
    TEMPLATE.write_bytes(template_bytes())
