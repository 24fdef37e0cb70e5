"""The language in which messages are worded, and the gettext catalogue of each language."""

import gettext
import io
from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from functools import cache, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from explorer.context import set_to

P = ParamSpec("P")
T = TypeVar("T")

ENGLISH = "en"  # the messages are written in it, so it needs no catalogue
CATALOGUES = Path(__file__).parent / "locale"  # messages.pot, and a file such as zh.po for each other language

_language = ContextVar("language", default=ENGLISH)  # each visitor's thread has its own


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


def language_for(tag: str | None) -> str | None:
    """Return the one of `languages()` that is nearest to a tag such as `zh-CN`, if any is of the same language."""
    wanted = (tag or "").replace("-", "_").lower() + "_"
    return max((each for each in languages() if wanted.startswith(f"{each.lower()}_")), key=len, default=None)


def own_name(language: str) -> str:
    """Return what a language's speakers call it."""
    from babel import Locale

    return Locale.parse(language).display_name or language


def current_language() -> str:
    return _language.get()


def in_language(language: str) -> AbstractContextManager[None]:
    """Word this thread's messages in one of `languages()` until the block ends."""
    return set_to(_language, language)


def keeping_language(function: Callable[P, T]) -> Callable[P, T]:
    """Return the function bound to the current language, for a call that comes later or from another thread."""
    language = current_language()

    @wraps(function)
    def bound(*arguments: P.args, **keywords: P.kwargs) -> T:
        with in_language(language):
            return function(*arguments, **keywords)

    return bound


def translations() -> gettext.NullTranslations:
    return _translations(current_language())


@cache
def _translations(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()  # here, so that no build step and no binary file is needed
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
