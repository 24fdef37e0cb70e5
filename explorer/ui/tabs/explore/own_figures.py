"""A split's arithmetic with its sums held back, and a box beside each line for the student's own figure."""

import re
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from explorer.data.chinese_spellings import with_plain_signs
from explorer.data.numbers import typed_number
from explorer.errors import InputError
from explorer.explain.arithmetic import Figure
from explorer.explain.slips import Mark, Sum, Typed
from explorer.render.markup import Markup, tag
from explorer.render.panels.arithmetic import Line, formula_html
from explorer.render.panels.slips import finding_text
from explorer.text.messages import Message, tr
from explorer.text.screens import NodeStyle
from explorer.ui.state import Kept, State
from explorer.ui.widgets import add_styles, mirror, plain

SIGNS = {Mark.RIGHT: "✓", Mark.TOO_ROUGH: "≈", Mark.FOLLOWS: "↑", Mark.WRONG: "✗"}

_Question = tuple[Figure | None, str, str]


@dataclass
class OwnFiguresState:
    try_first: bool = False
    # By the sum that a line holds, so that what is typed outlasts a look at another node, column or table.
    typed: dict[_Question, str] = field(default_factory=dict)
    shown: Kept[bool] = field(default_factory=Kept)  # whether all the sums of one split were asked for


def is_on(state: State) -> bool:
    return state.of(OwnFiguresState).try_first


def switch(state: State, on: bool) -> None:
    state.of(OwnFiguresState).try_first = on
    if on and state.style is NodeStyle.FIGURES:  # which prints each node's impurity
        state.style = NodeStyle.PLAIN


def draw(state: State, lines: list[Line], worked: Sum) -> None:
    own, asked = state.of(OwnFiguresState), {line.figure: line for line in lines if line.figure}
    split = tuple(map(_question, asked.values()))
    typed, unread = {}, {}
    for figure, line in asked.items():
        if text := own.typed.get(_question(line), "").strip():
            try:
                typed[figure] = read_figure(text)
            except InputError as error:
                unread[figure] = error.message
    findings, subjects = worked.check(typed), {figure: line.subject for figure, line in asked.items()}
    is_shown = bool(own.shown.get(split))

    add_styles("own_figures.css")
    with st.container(key="own_figures"):
        for place, (figure, line) in enumerate(asked.items()):
            if line.step:
                st.html(tag("div", tag("div", line.step, kind="step"), kind="arithmetic"))
            _ask(own, line, place)
            finding, answer = findings.get(figure), []
            if is_shown or (finding and finding.mark is Mark.RIGHT):
                answer.append(tag("div", formula_html(line), " ", tag("b", f"= {line.result}")))
            if figure in unread:
                answer.append(_remark(Mark.WRONG, str(unread[figure])))
            elif finding:
                answer.insert(0, _remark(finding.mark, finding_text(figure, finding, subjects)))
            st.html(tag("div", *answer, kind="arithmetic finding", role="status"))  # always, so that no box moves
    with st.container(horizontal=True):
        label = tr("Hide the sums") if is_shown else tr("Show the sums")
        st.button(label, key="show_sums", on_click=partial(own.shown.keep, split, not is_shown))
        if typed or unread:
            st.button(tr("Clear my figures"), type="tertiary", on_click=partial(_clear, own, split))


def read_figure(text: str) -> Typed:
    """Read a decimal number, with either mark, or a fraction such as 12/25."""
    text = with_plain_signs(text)
    above, slash, below = (part.strip() for part in text.partition("/"))
    value = _number(above)
    if not slash:
        decimals = re.fullmatch(r"[-−+]?\d*[.,](\d+)", above)
        return Typed(value, 10.0 ** -len(decimals[1]) if decimals else 0.0)
    if not (divisor := _number(below)):
        raise InputError(Message("A fraction cannot have 0 below the line."))
    return Typed(value / divisor)


def _number(text: str) -> float:
    return typed_number(text, "," if "," in text and "." not in text else ".")


def _ask(own: OwnFiguresState, line: Line, place: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key=f"own_line_{place}"):
        subject = tag("span", line.subject, " ", tag("small", line.detail))
        st.html(tag("div", subject, kind="arithmetic"), width="stretch")
        question = _question(line)
        st.text_input(
            plain(tr("Your figure for {line}", line=line.subject)),
            placeholder="?",
            autocomplete="off",
            label_visibility="collapsed",
            width=88,
            **mirror(f"own_figure_{place}", own.typed.get(question, ""), partial(own.typed.__setitem__, question)),
        )


def _remark(mark: Mark, text: str) -> Markup:
    return tag("div", tag("b", SIGNS[mark]), " ", text, kind=f"remark {mark.name.lower()}")


def _question(line: Line) -> _Question:
    return line.figure, line.formula, line.result


def _clear(own: OwnFiguresState, split: tuple[_Question, ...]) -> None:
    own.typed = {question: text for question, text in own.typed.items() if question not in split}
