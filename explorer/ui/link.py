"""The address bar holds the screen, so that a link reproduces it. Only samples are linked, never an upload."""

import re
from dataclasses import replace

import streamlit as st

from explorer.data.options import ReadOptions
from explorer.data.samples import SAMPLES
from explorer.errors import InputError
from explorer.lessons.lesson import built_in
from explorer.pipeline.link_parameters import Parameters, recipe_in, recipe_parameters
from explorer.render.viewer.scene import VIEWS
from explorer.tree.address import Address, address, node_at
from explorer.ui.job import Job, sample_source
from explorer.ui.loading import open_workspace, table_of
from explorer.ui.progress import ProgressBar
from explorer.ui.state import State
from explorer.ui.tabs.learn import watch_growth as watch
from explorer.ui.tabs.learn.lesson_in_progress import course_of, go, start_of
from explorer.ui.workspace import Workspace

TABS = ("tab", "detail", "evaluate", "predict", "learn")  # the keys of the tab bars
SWITCHES = {"ghosts": "ghosts", "present": "presenting"}  # parameter -> field of the state
_ADDRESS = re.compile(r"\d{1,9}(\.\d{1,9})*", re.ASCII)


def follow(state: State, progress: ProgressBar) -> None:
    """Set a new visitor's screen from the address that they came by."""
    parameters = _parameters()
    if "sample" not in parameters:
        return
    last = {name: values[-1] for name, values in parameters.items()}
    if (key := last["sample"]) not in SAMPLES:
        state.messages.append("This link names a sample that does not exist, so the first sample is shown.")
        return
    source = sample_source(key)
    try:
        job = Job(source, recipe_in(parameters, table_of(state, source, ReadOptions()), SAMPLES[key].target))
        tree = open_workspace(state, job, progress).model.grown
    except InputError as error:
        state.job = Job.for_file(source)
        state.messages.append(f"This link's settings do not work, so the sample is shown as it starts. {error}")
        return
    _join_lesson(state, last)
    state.job = job
    selected, zoom = _address(last.get("node")), _address(last.get("zoom"))
    if "node" in last and (not selected or address(tree, node_at(tree, selected)) != selected):
        state.messages.append("This link's node is not in the tree, so the nearest one is selected.")
    state.go_to(selected, zoom)
    if "split" in last or "ask" in last:
        watch.cue(state, next(iter(_address(last.get("split"))), 0), last.get("ask") == "1")
    state.view = last["view"] if last.get("view") in VIEWS else state.view
    state.choices |= {name: last[name] for name in TABS if name in last}
    for name, field in SWITCHES.items():
        setattr(state, field, last.get(name) == "1")


def _join_lesson(state: State, last: dict[str, str]) -> None:
    if "lesson" not in last:
        return
    name, step = f"{last['lesson']}.toml", next(iter(_address(last.get("step"))), 1)
    if name in built_in() and 1 <= step <= len(start_of(name).cues):
        go(state, replace(start_of(name), index=step - 1))
    else:
        state.messages.append("This link's lesson or its step does not exist, so only its tree is shown.")


def publish(state: State, workspace: Workspace | None) -> None:
    wanted = _screen(state, workspace) if workspace and workspace.job is state.job else {}
    if wanted != _parameters():
        st.query_params.from_dict(wanted)


def _screen(state: State, workspace: Workspace) -> Parameters:
    if not (sample := workspace.job.sample):
        return {}
    selected, zoom = (
        address(workspace.model.grown, node_at(workspace.model.grown, at)) for at in (state.selected, state.zoom)
    )
    place = {
        "node": ".".join(map(str, selected)),
        "zoom": ".".join(map(str, zoom)),
        "view": state.view if state.view != VIEWS[0] else "",
        **{name: "1" if getattr(state, field) else "" for name, field in SWITCHES.items()},
        **{name: state.choices.get(name, "") for name in TABS},
    }
    if (course := course_of(state)) and course.at.name:
        place |= {"lesson": course.at.name.removesuffix(".toml"), "step": str(course.at.index + 1)}
    if state.choices.get("tab") == "Learn" and (playback := state.choices.get("playback")):
        place |= {"split": str(playback.step or ""), "ask": "1" * playback.asking}
    recipe = recipe_parameters(workspace.model.recipe)
    return {"sample": [sample], **recipe, **{name: [value] for name, value in place.items() if value}}


def _parameters() -> Parameters:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def _address(text: str | None) -> Address:
    return tuple(map(int, text.split("."))) if text and _ADDRESS.fullmatch(text) else ()
