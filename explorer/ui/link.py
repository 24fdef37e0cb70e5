"""The address bar holds the screen, so that a link reproduces it. Only samples are linked, never an upload."""

import re
from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.data.samples import SAMPLES
from explorer.errors import InputError
from explorer.lessons.lesson import built_in
from explorer.pipeline.link_parameters import Parameters, recipe_in, recipe_parameters
from explorer.text.language import ENGLISH, languages
from explorer.text.lists import sentences
from explorer.text.messages import Message
from explorer.text.screens import EvaluatePanel, ExplorePanel, LearnPanel, PredictPanel, Tab, View, screen_named
from explorer.tree.address import Address, address, node_at
from explorer.ui.job import Job, sample_source
from explorer.ui.loading import open_workspace, table_of
from explorer.ui.progress import ProgressBar
from explorer.ui.state import OpenTabs, State
from explorer.ui.tabs.learn import watch_growth
from explorer.ui.tabs.learn.lesson_in_progress import current_lesson, go, start_of
from explorer.ui.tabs.learn.watch_growth import Playback
from explorer.ui.workspace import Workspace

BARS = {"tab": Tab, "detail": ExplorePanel, "evaluate": EvaluatePanel, "predict": PredictPanel, "learn": LearnPanel}
SWITCHES = {"ghosts": "ghosts", "present": "presenting"}  # parameter -> field of the state
_ADDRESS = re.compile(r"\d{1,9}(\.\d{1,9})*", re.ASCII)


def language() -> str:
    """Return the language that the address asks for, if there is a catalogue for it."""
    asked = st.query_params.get("language", ENGLISH)
    return asked if asked in languages() else ENGLISH


def follow(state: State, progress: ProgressBar) -> None:
    """Set a new visitor's screen from the address that they came by."""
    parameters = _parameters()
    if "sample" not in parameters:
        return
    last = {name: values[-1] for name, values in parameters.items()}
    if (key := last["sample"]) not in SAMPLES:
        state.messages.append(Message("This link names a sample that does not exist, so the first sample is shown."))
        return
    source = sample_source(key)
    try:
        job = Job(source, recipe_in(parameters, partial(table_of, state, source), SAMPLES[key].target))
        tree = open_workspace(state, job, progress).model.grown
    except InputError as error:
        state.job = Job.for_file(source)
        state.messages.append(
            sentences(Message("This link's settings do not work, so the sample is shown as it starts."), error.message)
        )
        return
    _join_lesson(state, last)
    state.job = job
    selected, zoom = _address(last.get("node")), _address(last.get("zoom"))
    if "node" in last and (not selected or address(tree, node_at(tree, selected)) != selected):
        state.messages.append(Message("This link's node is not in the tree, so the nearest one is selected."))
    state.go_to(selected, zoom)
    if "split" in last or "ask" in last:
        watch_growth.cue(state, next(iter(_address(last.get("split"))), 0), last.get("ask") == "1")
    state.view = screen_named(last.get("view", ""), View) or state.view
    for name, bar in BARS.items():
        setattr(state.tabs, name, screen_named(last.get(name, ""), bar) or getattr(state.tabs, name))
    for name, field in SWITCHES.items():
        setattr(state, field, last.get(name) == "1")


def _join_lesson(state: State, last: dict[str, str]) -> None:
    if "lesson" not in last:
        return
    name, step = f"{last['lesson']}.toml", next(iter(_address(last.get("step"))), 1)
    if name in built_in() and 1 <= step <= len(start_of(name).cues):
        go(state, replace(start_of(name), index=step - 1))
    else:
        state.messages.append(Message("This link's lesson or its step does not exist, so only its tree is shown."))


def publish(state: State, workspace: Workspace | None) -> None:
    wanted = _screen(state, workspace) if workspace and workspace.job is state.job else {}
    if state.language != ENGLISH:
        wanted = {**wanted, "language": [state.language]}
    if wanted != _parameters():
        st.query_params.from_dict(wanted)


def _screen(state: State, workspace: Workspace) -> Parameters:
    if not (sample := workspace.job.sample):
        return {}
    selected, zoom = (
        address(workspace.model.grown, node_at(workspace.model.grown, at)) for at in (state.selected, state.zoom)
    )
    lesson = current_lesson(state)
    place = {
        "node": ".".join(map(str, selected)),
        "zoom": ".".join(map(str, zoom)),
        "view": state.view if state.view is not View.TREEMAP or lesson else "",
        **{name: "1" if getattr(state, field) else "" for name, field in SWITCHES.items()},
        # A lesson's step opens its own screen, so there even the usual tab must be named.
        **{name: tab for name, tab in vars(state.tabs).items() if lesson or tab is not getattr(OpenTabs, name)},
    }
    if lesson and lesson.at.name:
        place |= {"lesson": lesson.at.name.removesuffix(".toml"), "step": str(lesson.at.index + 1)}
    if state.tabs.tab is Tab.LEARN:
        playback = state.of(Playback)
        place |= {"learn": state.tabs.learn, "split": str(playback.step or ""), "ask": "1" if playback.asking else ""}
    recipe = recipe_parameters(workspace.model.recipe)
    return {"sample": [sample], **recipe, **{name: [str(value)] for name, value in place.items() if value}}


def _parameters() -> Parameters:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def _address(text: str | None) -> Address:
    return tuple(map(int, text.split("."))) if text and _ADDRESS.fullmatch(text) else ()
