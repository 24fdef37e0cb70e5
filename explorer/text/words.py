"""TEMPORARY: English-only helpers, deleted once nothing imports them."""

from collections.abc import Sequence

from explorer.text.lists import all_of, any_of
from explorer.text.numbers import count


def counted(amount: float, singular: str, plural: str = "") -> str:
    text = count(amount)
    return f"{text} {singular if text == '1' else plural or singular + 's'}"


def listed(items: Sequence[str], joiner: str = "or", most: int | None = None) -> str:
    return str((any_of if joiner == "or" else all_of)(items, most))
