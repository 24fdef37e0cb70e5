"""Text for a reader, marked for gettext: a whole sentence or label, with named places such as `{column}`.

`tr`, `tr_plural` and `tr_context` give a string in the current language, and suit text that is shown at once.
`Message` and its two kinds are values that are worded only when they are turned into a string. They suit whatever
is kept or passed on: constants, errors, warnings, and results in a cache.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from explorer.text.language import translations
from explorer.text.numbers import count

Escape = Callable[[str], str]


class Wording(ABC):
    """A value that `str` words in the current language. Two are equal if they say the same in every language."""

    @abstractmethod
    def worded(self, escape: Escape | None = None) -> str:
        """Return the text. `escape` is applied to the translation and to each string that is put into it."""

    def __str__(self) -> str:
        return self.worded()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.worded()!r})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))


Text = str | Wording  # a string here is the user's own text, a figure, or text that is worded already


class Message(Wording):
    """English text and the values of its places, which may be messages themselves."""

    def __init__(self, english: str, /, **places: object) -> None:
        self._english, self._places = english, tuple(places.items())

    def filled(self, **places: object) -> "Message":
        """Return this message with more of its places given, for one that is kept in a table."""
        message = object.__new__(type(self))
        vars(message).update(vars(self), _places=(*self._places, *places.items()))
        return message

    def worded(self, escape: Escape | None = None) -> str:
        template = escape(self._template()) if escape else self._template()
        return template.format_map({name: _worded(value, escape) for name, value in self._places})

    def _template(self) -> str:
        return translations().gettext(self._english)


class PluralMessage(Message):
    """A message whose form depends on an amount. That fills the place `{n}`, and may be fractional."""

    def __init__(self, singular: str, plural: str, n: float, /, **places: object) -> None:
        super().__init__(singular, n=count(n), **places)
        shown = round(float(n), 2)
        self._plural, self._n = plural, int(shown) if shown.is_integer() else 2  # gettext takes whole numbers only

    def _template(self) -> str:
        return translations().ngettext(self._english, self._plural, self._n)


class ContextMessage(Message):
    """A message for English that has two meanings. The context tells a translator which is meant."""

    def __init__(self, context: str, english: str, /, **places: object) -> None:
        super().__init__(english, **places)
        self._context = context

    def _template(self) -> str:
        return translations().pgettext(self._context, self._english)


class Joined(Wording):
    """Texts one after another. The `pair` is a message that shows how two are joined, as `{first}` and `{second}`."""

    def __init__(self, pair: Message, items: Iterable[Text]) -> None:
        self._pair, self._items = pair, tuple(items)

    def worded(self, escape: Escape | None = None) -> str:
        separator = self._pair.filled(first="", second="").worded(escape)
        return separator.join(str(_worded(item, escape)) for item in self._items)


class Note(Wording):
    """A warning that needs no action. The app folds these into a count."""

    def __init__(self, text: Wording) -> None:
        self._text = text

    def worded(self, escape: Escape | None = None) -> str:
        return self._text.worded(escape)


def is_note(text: Text) -> bool:
    return isinstance(text, Note)


def _worded(value: object, escape: Escape | None) -> object:
    if isinstance(value, Wording):
        return value.worded(escape)
    return escape(value) if escape and isinstance(value, str) else value


def tr(english: str, /, **places: object) -> str:
    return translations().gettext(english).format_map(places)


def tr_plural(singular: str, plural: str, n: float, /, **places: object) -> str:
    return PluralMessage(singular, plural, n, **places).worded()


def tr_context(context: str, english: str, /, **places: object) -> str:
    return ContextMessage(context, english, **places).worded()
