"""Stepping through a tree's growth or its pruning, by hand or by the clock."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from explorer.text.language import keeping_language
from explorer.text.messages import tr
from explorer.ui.widgets import mirror


@dataclass
class Steps:
    step: int = 0  # 0 is before the first split or decision; step k is about the k-th
    playing: bool = False
    subject: Hashable = None  # the tree that the steps belong to; None adopts the next one drawn

    def go(self, step: int) -> None:
        self.step, self.playing = step, False


def draw_controls(
    steps: Steps, last: int, key: str, labels: tuple[str, str, str], may_go_on: bool = True, may_play: bool = True
) -> None:
    """Draw the buttons and the slider. The `labels` are those of back, forward and the slider, whose key is given."""

    def back() -> None:
        steps.go(max(steps.step - 1, 0))

    def forward() -> None:
        steps.go(min(steps.step + 1, last))

    st.button(labels[0], on_click=back, disabled=steps.step == 0)
    st.button(labels[1], on_click=forward, disabled=steps.step == last or not may_go_on, type="primary")
    draw_play(steps, lambda step: step % last + 1, disabled=not may_play)
    st.slider(labels[2], 0, last, label_visibility="collapsed", **mirror(key, steps.step, steps.go))
    # Translators: as in "3 of 8".
    st.markdown(tr("{number} of {total}", number=f"{steps.step:,}", total=f"{last:,}"), width="content")


def draw_play(steps: Steps, first: Callable[[int], int], **options: Any) -> None:
    """Draw Play, or Pause. `first` gives the step with which playing begins, from the one on screen."""

    def play_or_pause() -> None:
        was_playing = steps.playing
        steps.go(steps.step if was_playing else first(steps.step))
        steps.playing = not was_playing

    # Translators: as on a video player.
    st.button(tr("Pause") if steps.playing else tr("Play"), on_click=play_or_pause, width=76, **options)


def advance_later(steps: Steps, pace: float) -> None:
    """Go on by a step after so many seconds, while it plays."""
    drawn = time.monotonic()

    @st.fragment(run_every=pace)
    @keeping_language
    def tick() -> None:
        if steps.playing and time.monotonic() - drawn > pace / 2:  # it also runs once as it is drawn
            steps.step += 1
            st.rerun()

    if steps.playing:
        tick()
