"""The bar above the tabs that says what to look at while a lesson runs."""

from dataclasses import replace

import streamlit as st

from explorer.render.markup import tag
from explorer.ui.state import State
from explorer.ui.tabs.learn.lesson_in_progress import Bookmark, course_of, go, own_work
from explorer.ui.tabs.learn.shared import say
from explorer.ui.widgets import add_styles

# A new step starts with its tree in view. The number makes the element new, which is what runs the script again.
TO_THE_TOP = "<script>/* {} */ document.querySelector('[data-testid=stMain]').scrollTo(0, 0)</script>"
STRAYED = "The table or its settings have changed, so this step's words and figures no longer fit the screen."


def draw(state: State) -> None:
    slot = st.container(key="lesson_slot")  # there without a lesson too, so that the tabs keep their elements
    if not (course := course_of(state)):
        return
    add_styles("learn.css")
    at, cue = course.at, course.at.cues[course.at.index]
    work = own_work(state, course) if course.is_asking else None
    course.is_asking = bool(work)
    has_strayed = state.job.growth != course.job.growth
    text = STRAYED if has_strayed else cue.text
    with slot.container(key="lesson"):
        with st.container(horizontal=True, vertical_alignment="center", key="lesson_head"):
            place = f" · {at.title}, {at.index + 1} of {len(at.cues)}"
            st.html(tag("p", tag("b", cue.step.title), place, kind="heading"))
            if work:
                # Stay is where Next was, so that a double click discards nothing.
                st.button("Discard it and go on", on_click=go, args=(state, course.wanted, True))
                st.button("Stay", on_click=setattr, args=(course, "is_asking", False), type="primary", width=150)
            elif has_strayed:
                st.button("Reset this step", on_click=go, args=(state, at), type="primary")
                st.button("Leave", on_click=go, args=(state, None))
            else:
                _steering(state, at)
        say(f"Going on discards {work}. To hold on to a tree, save it from the Export tab." if work else text)
        st.html(TO_THE_TOP.format(at.index), unsafe_allow_javascript=True)


def _steering(state: State, at: Bookmark) -> None:
    st.button("Back", on_click=go, args=(state, replace(at, index=at.index - 1)), disabled=at.index == 0)
    if at.index + 1 < len(at.cues):
        st.button("Next", on_click=go, args=(state, replace(at, index=at.index + 1)), type="primary")
    else:
        st.button("Finish", on_click=go, args=(state, None), type="primary")
    st.button("Leave", on_click=go, args=(state, None), help="Back to the table and the tree that you had before.")
