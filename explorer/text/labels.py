"""Things that have a stable id for code, links and files, and a label that is only ever shown."""

from enum import StrEnum
from typing import Any, Self

from explorer.text.messages import Message


class Labelled(StrEnum):
    """Each member is written as `NAME = "id", Message("Label")`."""

    label: Message

    def __new__(cls, key: str, label: Any = None) -> Self:  # the default lets type checkers accept `Tab("data")`
        member = str.__new__(cls, key)
        member._value_, member.label = key, label
        return member
