"""One tab of one browser: finding its work again after a reload, and following Back and Forward."""

import re
import secrets
from dataclasses import dataclass
from urllib.parse import parse_qs

import streamlit as st

from explorer.render.assets import asset
from explorer.text.lists import all_of
from explorer.text.messages import Message, PluralMessage
from explorer.ui import kept_work, language_switch, link, streamlit_words
from explorer.ui.kept_work import KeptWork
from explorer.ui.progress import ProgressBar
from explorer.ui.session_cleanup import watch_visitor
from explorer.ui.state import State

COOKIE = "tree_explorer"
_SECRET = re.compile(r"[0-9a-f]{64}")


@dataclass(frozen=True)
class Visit:
    secret: str  # known to this browser alone, and never part of an address
    work: KeptWork
    state: State
    times_forgotten: int  # the work's, when this state was made


def current_visit() -> Visit:
    """Return this tab's visit. A new one takes up the screen that the browser last had at this address."""
    visit: Visit | None = st.session_state.get("visit")
    if not visit:
        kept_work.sweep()
    secret = visit.secret if visit else _secret()
    work = kept_work.work_of(secret)
    if visit and (visit.work, visit.times_forgotten) == (work, work.times_forgotten):
        state = visit.state
    elif visit:  # it was forgotten, here or in another tab
        state = work.new_screen(visit.state.language)
        state.is_new = False
    else:
        watch_visitor(secret)
        state = work.screen_at(link.parameters()) or work.new_screen(language_switch.language_on_arrival())
    _tell_of_losses(work, state)
    work.keep(state)
    st.session_state["state"], st.session_state["visit"] = (
        state,
        (visit := Visit(secret, work, state, work.times_forgotten)),
    )
    return visit


def _secret() -> str:
    secret = st.context.cookies.get(COOKIE)
    return secret if isinstance(secret, str) and _SECRET.fullmatch(secret) else secrets.token_hex(32)


def _tell_of_losses(work: KeptWork, state: State) -> None:
    if lost := work.lost:
        work.lost = []
        state.messages.append(
            PluralMessage(
                "{tables} was too large to keep while you were away. Upload it again.",
                "{tables} were too large to keep while you were away. Upload them again.",
                len(lost),
                tables=all_of(lost),
            )
        )


def size_warning(visit: Visit) -> Message | None:
    """Return a warning if the table on screen would not outlast an absence."""
    if visit.state.job.size <= kept_work.BROWSER_BYTES:
        return None
    return Message(
        "Files of over {limit} MB are not kept if you are away for two minutes. Save the tree from the Export tab.",
        limit=kept_work.BROWSER_BYTES // 1_000_000,
    )


def follow_browser(visit: Visit, progress: ProgressBar) -> None:
    """Set the screen from the address that a new visitor came by, or that Back or Forward has led to."""
    state, data = visit.state, {"cookie": COOKIE, "secret": visit.secret, "steps": link.HISTORY_STEPS}
    wording = {"language": state.language.replace("_", "-"), "words": streamlit_words.translations()}
    script = asset("streamlit_words.js", "explorer.ui") + asset("browser.js", "explorer.ui")
    component = st.components.v2.component("browser", js=script)
    if went := component(key="browser", data=data | wording, on_went_change=lambda: None).get("went"):
        link.go_back(state, parse_qs(went["query"].removeprefix("?"), keep_blank_values=True), progress)
    elif state.is_new:
        link.follow(state, link.parameters(), progress)
    state.is_new = False
