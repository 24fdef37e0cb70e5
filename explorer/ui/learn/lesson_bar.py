"""The bar above the tabs that says what to look at while a lesson runs."""

import streamlit as st

from explorer.render.markup import tag
from explorer.ui.learn.course import Course
from explorer.ui.learn.shared import add_styles, say
from explorer.ui.state import State


def draw(state: State) -> None:
    slot = st.container()  # there with or without a lesson, so that the tabs below keep their elements
    if not (course := Course.of(state)):
        return
    add_styles()
    cue, last = course.cues[course.index], len(course.cues) - 1
    work = course.own_work if course.waiting else None
    with slot.container(key="lesson"):
        with st.container(horizontal=True, vertical_alignment="center", key="lesson_head"):
            place = f" · {course.title}, {course.index + 1} of {last + 1}"
            st.html(tag("p", tag("b", cue.step.title), place, kind="heading"))
            if work:
                st.button("Stay", on_click=course.answer, args=(False,))
                st.button("Discard it and go on", on_click=course.answer, args=(True,), type="primary")
            else:
                _steering(course, last)
        say(f"Going on discards {work}. To hold on to a tree, save it from the Export tab." if work else cue.text)


def _steering(course: Course, last: int) -> None:
    index = course.index
    st.button("Back", on_click=course.go, args=(max(index - 1, 0),), disabled=index == 0)
    if index < last:
        st.button("Next", on_click=course.go, args=(index + 1,), type="primary")
    else:
        st.button("Finish", on_click=course.leave, type="primary")
    st.button("Leave", on_click=course.leave, help="Back to the table and the tree that you had before the lesson.")
