"""The bar above the tabs that says what to look at while a lesson runs."""

from dataclasses import replace

import streamlit as st

from explorer.render.markup import tag
from explorer.text.messages import Message, tr
from explorer.ui.job import Job
from explorer.ui.state import State
from explorer.ui.tabs.learn import lesson_question, lesson_text
from explorer.ui.tabs.learn.lesson_in_progress import LessonPosition, current_lesson, follow_language, go, loss_warning
from explorer.ui.tabs.learn.shared import say
from explorer.ui.widgets import add_styles

# A new step starts with its tree in view. The number makes the element new, which is what runs the script again.
TO_THE_TOP = "<script>/* {} */ document.querySelector('[data-testid=stMain]').scrollTo(0, 0)</script>"
STRAYED = Message("The table or its settings have changed, so this step's words and figures no longer fit the screen.")


def draw(state: State) -> None:
    """Draw the present step's title, text and buttons, if a lesson is running."""
    slot = st.container(key="lesson_slot")  # there without a lesson too, so that the tabs keep their elements
    if not (lesson := current_lesson(state)):
        return
    if follow_language(state, lesson):
        st.rerun()
    add_styles("learn.css")
    add_styles("lesson.css")
    at = lesson.at
    warning = loss_warning(state, lesson) if lesson.is_asking else None
    lesson.is_asking = warning is not None
    has_strayed = _has_strayed(state.job, lesson.job)
    with slot.container(key="lesson"):
        with st.container(horizontal=True, vertical_alignment="center", key="lesson_head"):
            st.html(tag("p", _heading(at), kind="heading"))
            if warning:
                # Stay is where Next was, so that a double click discards nothing.
                st.button(tr("Discard it and go on"), on_click=go, args=(state, lesson.wanted, True))
                # Translators: stay on this step of the lesson.
                st.button(tr("Stay"), on_click=setattr, args=(lesson, "is_asking", False), type="primary", width=150)
            elif has_strayed:
                st.button(tr("Reset this step"), on_click=go, args=(state, at), type="primary")
                # Translators: leave the lesson.
                st.button(tr("Leave"), on_click=go, args=(state, None))
            else:
                _navigation(state, at)
        if warning:
            say(warning, tr("To hold on to a tree, save it from the Export tab."))
        elif has_strayed:
            say(STRAYED)
        else:
            lesson_text.draw(at.cue.passage)
            if at.cue.question:
                lesson_question.draw(lesson, at.cue.question)
        st.html(TO_THE_TOP.format(at.index), unsafe_allow_javascript=True)


def _has_strayed(now: Job, set_up: Job) -> bool:
    """A step may invite the visitor to move alpha, but a pruner of another kind gives other figures."""
    cuts = [job.recipe.at_alpha(0.0).pruning if job.recipe.pruning.pruner.cuts else None for job in (now, set_up)]
    return now.growth != set_up.growth or cuts[0] != cuts[1]


def _heading(at: LessonPosition) -> Message:
    return Message(
        # Translators: the titles of a step and of its lesson, and which of the lesson's steps it is.
        "{step} · {lesson}, {number} of {total}",
        step=tag("b", at.cue.step.title),
        lesson=at.title,
        number=at.index + 1,
        total=len(at.cues),
    )


def _navigation(state: State, at: LessonPosition) -> None:
    # Translators: to the lesson's previous step.
    st.button(tr("Back"), on_click=go, args=(state, replace(at, index=at.index - 1)), disabled=at.index == 0)
    if at.index + 1 < len(at.cues):
        # Translators: to the lesson's next step.
        st.button(tr("Next"), on_click=go, args=(state, replace(at, index=at.index + 1)), type="primary")
    else:
        # Translators: finish the lesson.
        st.button(tr("Finish"), on_click=go, args=(state, None), type="primary")
    about = tr("Back to the table and the tree that you had before.")
    st.button(tr("Leave"), on_click=go, args=(state, None), help=about)
