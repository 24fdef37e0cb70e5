"""Several items in a sentence, and several sentences in a paragraph."""

from collections.abc import Iterable

from explorer.text.messages import ContextMessage, Joined, Message, PluralMessage, Text, Wording

# Translators: between the items of a list. Only the text between the two places is used.
COMMA = Message("{first}, {second}")
OR = Message("{first} or {second}")
AND = ContextMessage("both conditions hold", "{first} and {second}")
LAST_OF_ALL = Message("{first} and {second}")
# Translators: between two sentences. Only the text between the two places is used.
_SPACE = Message("{first} {second}")


def any_of(items: Iterable[Text], most: int | None = None) -> Wording:
    """`a, b or c`. Beyond `most` items, the rest are counted."""
    return _listed(OR, list(items), most)


def all_of(items: Iterable[Text], most: int | None = None) -> Wording:
    """`a, b and c`. Beyond `most` items, the rest are counted."""
    return _listed(LAST_OF_ALL, list(items), most)


def in_quotes(word: str) -> Message:
    # Translators: a name or a value of the user's, for a place in another message.
    return Message("'{word}'", word=word)


def comma_separated(items: Iterable[Text]) -> Wording:
    return Joined(COMMA, items)


def sentences(*parts: Text | None) -> Wording:
    """Whole sentences one after another, without those that are None or empty."""
    return Joined(_SPACE, filter(None, parts))


def _listed(last_pair: Message, items: list[Text], most: int | None) -> Wording:
    if most is not None and len(items) > most + 1:
        items = [*items[:most], PluralMessage("{n} other", "{n} others", len(items) - most)]
    if len(items) < 2:
        return comma_separated(items)
    return last_pair.filled(first=comma_separated(items[:-1]), second=items[-1])
