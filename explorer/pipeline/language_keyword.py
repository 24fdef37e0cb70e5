"""The `language` of `explore` and `fit_file`, which what they return keeps for all that it says later."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, cast

from explorer.errors import InputError
from explorer.pipeline.persistence.json_records import one_of
from explorer.text.language import in_language, language_for, languages

Method = TypeVar("Method", bound=Callable[..., Any])


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """Word the block's text and its refusals in a language such as `zh` or `zh-CN`. None changes nothing."""
    if language is None:
        yield
        return
    with in_language(one_of(languages(), language_for(str(language)), "language")):
        try:
            yield
        except InputError as error:
            error.message = str(error)  # or a traceback would word it, once the block has ended
            raise


def in_own_language(method: Method) -> Method:
    """Return the method, speaking its object's `_language`."""

    @wraps(method)
    def spoken(self: Any, *arguments: Any, **keywords: Any) -> Any:
        with speaking(self._language):
            return method(self, *arguments, **keywords)

    return cast(Method, spoken)
