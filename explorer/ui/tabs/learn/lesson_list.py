"""The lessons to choose from, and a teacher's own."""

import streamlit as st

from explorer.lessons.lesson import Lesson, built_in, read_lesson
from explorer.lessons.script import cues_of
from explorer.render.markup import tag
from explorer.text.words import counted
from explorer.ui.tabs.learn.lesson_in_progress import Bookmark, course_of, go, start_of
from explorer.ui.workspace import Workspace

ACROSS = 3
OWN = "own_lesson"  # among the visitor's choices: the bytes of the file that they opened


def draw(workspace: Workspace) -> None:
    lessons = list(built_in().items())
    with st.container(key="shelf"):
        for first in range(0, len(lessons), ACROSS):
            for place, column in enumerate(st.columns(ACROSS, border=True)[: len(lessons) - first], first):
                name, lesson = lessons[place]
                with column:
                    if _card(lesson, f"{place + 1}. {lesson.title}", name):
                        go(workspace.state, start_of(name))
                        st.rerun()
    _own_lesson(workspace)


def _card(lesson: Lesson, title: str, file_name: str) -> bool:
    """Whether it was started."""
    st.html(tag("div", tag("b", title), tag("p", lesson.about), kind="lesson"))
    with st.container(horizontal=True, vertical_alignment="center"):
        is_started = st.button("Start", key=f"start_{file_name}", type="primary")
        st.download_button(
            "Its file",
            lesson.raw,
            file_name,
            "application/toml",
            key=f"file_{file_name}",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )
        st.caption(counted(len(lesson.steps), "step"), text_alignment="right")
    return is_started


def _own_lesson(workspace: Workspace) -> None:
    state = workspace.state

    def opened() -> None:
        upload = st.session_state["lesson_file"]
        state.choices[OWN] = upload and upload.getvalue()

    picker, card = st.columns([2, 1])
    with picker:
        label = "Your own lesson: download a lesson's file, change it in any text editor, and open it here"
        st.file_uploader(label, key="lesson_file", on_change=opened, max_upload_size=1)
        st.caption("When a lesson ends, your own table and tree come back as you left them.")
        if (raw := state.choices.get(OWN)) is None:
            return
        lesson = read_lesson(raw)
    with card.container(border=True):
        is_started = _card(lesson, lesson.title, "lesson.toml")
    if is_started:
        course = course_of(state)
        job = course.before.job if course else state.job
        with workspace.progress.running("Working out the lesson's figures", at_once=True):
            cues = cues_of(lesson, (job.source, job.recipe) if job.source else None)
        go(state, Bookmark(lesson.title, cues))
        st.rerun()
