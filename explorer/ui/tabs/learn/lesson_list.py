"""The lessons to choose from, and a teacher's own."""

from contextlib import nullcontext

import streamlit as st

from explorer.lessons.cues import cues_of
from explorer.lessons.lesson import Lesson, built_in, read_lesson
from explorer.lessons.served import SERVED
from explorer.render.markup import tag
from explorer.text.messages import Message, tr, tr_plural
from explorer.ui.memory_needs.files import room_to_follow
from explorer.ui.tabs.learn.lesson_in_progress import LessonPosition, LessonsState, current_lesson, go, start_of
from explorer.ui.workspace import Workspace

ACROSS = 3


def draw(workspace: Workspace) -> None:
    """Draw the server's own lessons, those that come with the app, and the place for the visitor's."""
    ours = built_in(workspace.state.language)
    numbered = {name: f"{place}. {lesson.title}" for place, (name, lesson) in enumerate(ours.items(), 1)}
    with st.container(key="lesson_list"):
        for prefix, lessons in {"served_": SERVED.lessons, "": ours}.items():
            names = list(lessons)
            for first in range(0, len(names), ACROSS):
                row = names[first : first + ACROSS]
                for name, column in zip(row, st.columns(ACROSS), strict=False):
                    with column.container(border=True, height="stretch", vertical_alignment="distribute"):
                        is_started = _card(lessons[name], numbered.get(name, lessons[name].title), name, prefix)
                    if is_started:
                        _start(workspace, lessons[name], name)
    _own_lesson(workspace)


def _card(lesson: Lesson, title: str, file_name: str, prefix: str = "") -> bool:
    """Draw a lesson's card, and return whether it was started. The prefix keeps its widgets' keys apart."""
    st.html(tag("div", tag("b", title), tag("p", lesson.about), kind="lesson"))
    with st.container(horizontal=True, vertical_alignment="center"):
        # Translators: a button that starts a lesson.
        is_started = st.button(tr("Start"), key=f"{prefix}start_{file_name}", type="primary")
        st.download_button(
            # Translators: a button that downloads a lesson's file.
            tr("Its file"),
            lesson.raw,
            file_name,
            "application/toml",
            key=f"{prefix}file_{file_name}",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )
        st.caption(tr_plural("{n} step", "{n} steps", len(lesson.steps)), text_alignment="right")
    return is_started


def _own_lesson(workspace: Workspace) -> None:
    lessons = workspace.state.of(LessonsState)

    def opened() -> None:
        upload = st.session_state["lesson_file"]
        lessons.uploaded = upload.getvalue() if upload else None

    picker, card = st.columns([2, 1])
    with picker:
        label = tr("Your own lesson: download a lesson's file, change it in any text editor, and open it here")
        st.file_uploader(label, key="lesson_file", on_change=opened, max_upload_size=1)
        st.caption(tr("When a lesson ends, your own table and tree come back as you left them."))
        if lessons.uploaded is None:
            return
        lesson = read_lesson(lessons.uploaded)
    with card.container(border=True):
        is_started = _card(lesson, lesson.title, "lesson.toml")
    if is_started:
        _start(workspace, lesson, None)


def _start(workspace: Workspace, lesson: Lesson, name: str | None) -> None:
    """A lesson that is the visitor's own, or that runs on their table, is worked out for them alone."""
    state, running = workspace.state, current_lesson(workspace.state)
    if name and not lesson.needs_table:
        go(state, start_of(name, state.language))
    else:
        job = running.before.job if running else state.job
        with workspace.progress.running(Message("Working out the lesson's figures"), at_once=True) as report:
            report(0.0)
            with room_to_follow(job.source) if job.source else nullcontext():
                cues = cues_of(lesson, (job.source, job.recipe) if job.source else None)
        go(state, LessonPosition(lesson.title, cues))
    st.rerun()
