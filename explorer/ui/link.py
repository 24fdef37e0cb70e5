"""The address bar holds the screen, so that a link reproduces it.

An address names a visitor's own table only by a random id, which means nothing in any other browser.
"""

import re
from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.data.samples import SAMPLES, key_for
from explorer.errors import InputError
from explorer.lessons.served import SERVED
from explorer.pipeline.keywords import KEYWORDS
from explorer.pipeline.link_parameters import Parameters, recipe_in, recipe_parameters
from explorer.text.lists import sentences
from explorer.text.messages import Message
from explorer.text.screens import (
    EvaluatePanel,
    ExplorePanel,
    LearnPanel,
    NodeStyle,
    PredictPanel,
    Tab,
    View,
    screen_named,
)
from explorer.tree.address import Address, address, node_at
from explorer.ui import language_switch, saved_trees
from explorer.ui.job import Job, sample_source
from explorer.ui.loading import open_workspace, table_of
from explorer.ui.progress import ProgressBar
from explorer.ui.state import OpenTabs, State
from explorer.ui.tabs.explore import impurity_panel, own_figures
from explorer.ui.tabs.learn import watch_growth, watch_pruning
from explorer.ui.tabs.learn.forest import choices as forest
from explorer.ui.tabs.learn.lesson_in_progress import current_lesson, go, linked_step
from explorer.ui.tabs.learn.shared import LearnViewState
from explorer.ui.tabs.learn.watch_growth import Playback
from explorer.ui.tabs.learn.watch_pruning import PruningPlayback
from explorer.ui.workspace import Workspace

BARS = {"tab": Tab, "detail": ExplorePanel, "evaluate": EvaluatePanel, "predict": PredictPanel, "learn": LearnPanel}
SWITCHES = {"ghosts": "ghosts", "present": "presenting", "wide": "is_wide"}  # parameter -> field of the state
FOLDS = {"unfolded": True, "folded": False}
HISTORY_STEPS = ["sample", "table", "tab", "lesson", "step"]  # Back undoes a change of these, and of no others
ROOT = "root"  # its address is empty, which a list of addresses cannot hold
_ADDRESS = re.compile(r"\d{1,9}(\.\d{1,9})*", re.ASCII)


def parameters() -> Parameters:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def follow(state: State, given: Parameters, progress: ProgressBar) -> None:
    """Set the screen from a link."""
    given = _with_orders_apart(given)
    last = {name: values[-1] for name, values in given.items()}
    if "table" in last:
        if not _open_kept_table(state, last["table"]):
            return
    elif "lesson" in last and "sample" not in last:
        _join_lesson(state, last)
        state.presenting = last.get("present") == "1"
        return
    elif "sample" not in last or not _open_sample(state, given, progress):
        return
    selected = _address(last.get("node"))
    state.go_to(selected, _address(last.get("zoom")))
    if "column" in last:
        state.column.keep(selected, last["column"])
    if "split" in last or "ask" in last:
        watch_growth.cue(state, _number(last.get("split"), 0), last.get("ask") == "1")
    if "decision" in last:
        watch_pruning.cue(state, _number(last["decision"], 0))
    if last.keys() & forest.link_parameters(state).keys():
        n_trees = _number(last.get("trees"), forest.ForestState.n_trees)
        forest.cue(state, n_trees, last.get("bagging") == "1", _number(last.get("member"), 1))
    state.of(PruningPlayback).show_pruned = last.get("show_pruned") != "0"
    impurity_panel.cue(state, last.get("impurity") == "1")
    state.view = screen_named(last.get("view", ""), View) or state.view
    if view := screen_named(last.get("learn_view", ""), View):
        state.of(LearnViewState).view = view
    state.style = screen_named(last.get("style", ""), NodeStyle) or state.style
    own_figures.switch(state, last.get("try") == "1")
    state.rule_order = last.get("rule_order", state.rule_order)
    state.folds = {_address(at): is_open for name, is_open in FOLDS.items() for at in last.get(name, "").split()}
    if screen_named(last.get("tab", ""), Tab) is Tab.LEARN and "lesson" not in last:
        state.tabs.learn = LearnPanel.WATCH  # what released links mean if they name no panel
    for name, bar in BARS.items():
        setattr(state.tabs, name, screen_named(last.get(name, ""), bar) or getattr(state.tabs, name))
    for name, field in SWITCHES.items():
        setattr(state, field, last.get(name) == "1")


def _with_orders_apart(given: Parameters) -> Parameters:
    """`order` is that of the rules, and also a keyword of `fit`, whose value is in JSON."""
    of_categories = [text for text in given.get("order", ()) if text.startswith(("[", "{"))]
    of_rules = [text for text in given.get("order", ()) if text not in of_categories]
    return {name: texts for name, texts in {**given, "order": of_categories, "rule_order": of_rules}.items() if texts}


def go_back(state: State, given: Parameters, progress: ProgressBar) -> None:
    """Show the table, tab and lesson step of an earlier or later address. A table has the settings it was left with."""
    last, lesson = {name: values[-1] for name, values in given.items()}, current_lesson(state)
    state.address = None  # the address bar has changed behind Streamlit's back
    if "lesson" in last:
        _join_lesson(state, last)
    elif lesson and lesson.at.name:
        go(state, None)
    if not current_lesson(state):
        if (table_id := last.get("table") or last.get("sample")) in state.tables:
            _open_kept_table(state, table_id)
        else:
            follow(state, given, progress)
    state.tabs.tab = screen_named(last.get("tab", ""), Tab) or OpenTabs.tab


def _open_kept_table(state: State, table_id: str) -> bool:
    job = state.tables.get(table_id)
    if not job and table_id in SERVED.opened:
        job = replace(Job.as_given(SERVED.opened[table_id]), key=table_id)
    if job:
        state.propose(job)
    else:
        state.messages.append(
            Message("The table at this address is not here: an upload is kept for an hour, in its own browser alone.")
        )
    return job is not None


def _open_sample(state: State, given: Parameters, progress: ProgressBar) -> bool:
    last = {name: values[-1] for name, values in given.items()}
    if (key := key_for(last["sample"])) in SERVED.trees:
        saved_trees.open_linked(state, key, given)
        return True
    if key not in SAMPLES:
        state.messages.append(Message("This link names a sample that does not exist, so the first sample is shown."))
        return False
    source = sample_source(key)
    state.open_file(source)
    try:
        job = Job(source, recipe_in(given, partial(table_of, state, source), SAMPLES[key].target))
        tree = open_workspace(state, job, progress).model.grown
    except InputError as error:
        fallback = Message("This link's settings do not work, so the sample is shown without them.")
        state.messages.append(sentences(fallback, error.message))
        return False
    if not _join_lesson(state, last):
        state.propose(job)  # the browser may hold a hand-made tree of this sample
    elif state.job.sample != key or given.keys() & set(KEYWORDS):
        state.job = job
    selected = _address(last.get("node"))
    if "node" in last and (not selected or address(tree, node_at(tree, selected)) != selected):
        state.messages.append(Message("This link's node is not in the tree, so the nearest one is selected."))
    return True


def _join_lesson(state: State, last: dict[str, str]) -> bool:
    if "lesson" not in last:
        return False
    if at := linked_step(last["lesson"], _number(last.get("step"), 1)):
        go(state, at)
    else:
        state.messages.append(Message("This link's lesson or its step does not exist, so only its tree is shown."))
    return at is not None


def publish(state: State, workspace: Workspace | None) -> None:
    """Write the screen to the address bar. During an error that is the last screen that worked."""
    wanted = {**(_screen(state, workspace) if workspace else {}), **language_switch.link_parameters(state)}
    if state.address is None or wanted != parameters():
        st.query_params.from_dict(wanted)
    state.address = wanted


def _screen(state: State, workspace: Workspace) -> Parameters:
    job, grown, lesson = workspace.job, workspace.model.grown, current_lesson(state)
    # A lesson's step opens its own screen, so there even the usual tab and view must be named.
    place = {name: tab for name, tab in vars(state.tabs).items() if lesson or tab is not getattr(OpenTabs, name)}
    place |= {
        "node": _spelt(address(grown, node_at(grown, state.selected))),
        "zoom": _spelt(address(grown, node_at(grown, state.zoom))),
        "view": state.view if lesson or state.view is not State.view else "",
        "style": state.style if state.style is not State.style else "",
        "try": int(own_figures.is_on(state)),
        "impurity": int(impurity_panel.is_open(state)),
        **{name: "1" if getattr(state, field) else "" for name, field in SWITCHES.items()},
    }
    for name, wanted in FOLDS.items():
        place[name] = " ".join(_spelt(at) or ROOT for at, is_open in state.folds.items() if is_open == wanted)
    if lesson and lesson.at.name:
        place |= {"lesson": lesson.at.name.removesuffix(".toml"), "step": lesson.at.index + 1}
    if state.tabs.tab is Tab.LEARN:
        playback, view = state.of(Playback), state.of(LearnViewState).view
        place |= {"learn": state.tabs.learn, "split": playback.step, "ask": int(playback.asking)}
        pruning = state.of(PruningPlayback)
        place |= {"decision": pruning.step, "show_pruned": "" if pruning.show_pruned else "0"}
        place |= forest.link_parameters(state)
        place["learn_view"] = view if view is not LearnViewState.view else ""
    if job.served_tree:
        table = {"sample": [job.served_tree], "alpha": [repr(float(workspace.model.alpha))]}
    elif job.sample:  # these can hold the names and values in a table
        table = {"sample": [job.sample], **recipe_parameters(workspace.model.recipe)}
        place["column"] = state.column.get(state.selected)
        if state.rule_order != State.rule_order:
            table["order"] = [*table.get("order", ()), state.rule_order]
    else:
        table = {"table": [job.table_id]}
    return table | {name: [str(value)] for name, value in place.items() if value}


def _spelt(at: Address) -> str:
    return ".".join(map(str, at))


def _address(text: str | None) -> Address:
    return tuple(map(int, text.split("."))) if text and _ADDRESS.fullmatch(text) else ()


def _number(text: str | None, default: int) -> int:
    return next(iter(_address(text)), default)
