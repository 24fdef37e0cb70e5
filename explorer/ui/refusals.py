"""Work that is refused on the way: saying so in its place, and not trying it again after every click."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import streamlit as st

from explorer.errors import InputError
from explorer.text.messages import Text
from explorer.ui.state import Kept, State
from explorer.ui.turns import ServerFullError
from explorer.ui.widgets import plain


@dataclass
class RefusalState:
    last: Kept[Text] = field(default_factory=Kept)


@contextmanager
def remembering_refusal(state: State, work: Hashable) -> Iterator[None]:
    """A tree may grow for seconds before it proves too large."""
    last = state.of(RefusalState).last
    if reason := last.get(work):
        raise InputError(reason)
    try:
        yield
    except InputError as error:
        if not isinstance(error, ServerFullError):
            last.keep(work, error.message)
        raise


@contextmanager
def showing_refusal() -> Iterator[None]:
    """End the panel within with the reason, if its work is refused."""
    try:
        yield
    except InputError as error:
        st.error(plain(error.message))
