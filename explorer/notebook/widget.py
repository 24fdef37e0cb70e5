"""The viewer as an anywidget. Its state is one packed screen; the panels are asked for, and are never saved."""

import gzip
import json
from base64 import b64encode
from typing import Any
from weakref import WeakSet

import anywidget
import pandas as pd
import traitlets

from explorer.errors import InputError
from explorer.notebook.screen import Screen
from explorer.notebook.selection import WIDGETS, Selectable
from explorer.pipeline.language_keyword import in_own_language
from explorer.render.assets import asset, viewer_script, viewer_styles
from explorer.text.screens import ExplorePanel

CHOICES = ("tree", "alpha", "node")
# The inspector stays beside the tree in narrower cells than on a page: marimo's are 690 pixels wide and 610 high.
STACKED_BELOW = ("@container (max-width: 700px)", "@container (max-width: 580px)")


def widget_script() -> str:
    """The styles go in with it, for a shadow root: anywidget would add its `_css` to the whole page."""
    shared = (asset(name) for name in ("page_panels.css", "tabs.css", "ensemble.css"))
    styles = "\n".join([viewer_styles(), *shared, asset("widget.css", __package__)])
    styles = styles.replace(*STACKED_BELOW)
    own = (asset(f"{name}.js", __package__) for name in ("tiles", "panels", "ensemble", "widget"))
    return "\n".join([f"const STYLES = {json.dumps(styles)};", viewer_script(), asset("tabs.js"), *own])


class TreeWidget(anywidget.AnyWidget):
    """`node`, `alpha` and `tree` are traits that follow the view's, and set them."""

    _esm = widget_script()
    node = traitlets.CInt().tag(sync=True)
    alpha = traitlets.CFloat().tag(sync=True)
    tree = traitlets.CInt().tag(sync=True)
    _packed = traitlets.Unicode().tag(sync=True)
    _seen = traitlets.Unicode().tag(sync=True)  # the browser repeats the choices here, since marimo reacts only to it

    def __init__(self, view: Selectable, height: int) -> None:
        self.view, self._screen, self._language = view, Screen(view, height), view._language
        self._heard: dict[str, int] = {}  # the last move of each copy of the widget on a screen
        super().__init__(_packed=self._pack(), **self._choices())
        WIDGETS.setdefault(view, WeakSet()).add(self)
        self.observe(self._pass_on, CHOICES)
        self.on_msg(self._hear)

    @property
    def rows(self) -> pd.DataFrame:
        return self.view.rows

    def follow(self) -> None:
        """Show the view as it now is."""
        with self.hold_sync():
            self._packed = self._pack()
            for name, value in self._choices().items():
                setattr(self, name, value)

    def close(self) -> None:
        WIDGETS.get(self.view, WeakSet()).discard(self)
        super().close()

    def _choices(self) -> dict[str, Any]:
        return {name: getattr(self.view, name) for name in CHOICES}

    @in_own_language
    def _pack(self) -> str:
        """Compressed, as a notebook may save it."""
        screen = self._screen.payload() | {"heard": self._heard, "choices": json.dumps(self._choices())}
        return b64encode(gzip.compress(json.dumps(screen).encode(), compresslevel=4, mtime=0)).decode()

    def _pass_on(self, change: Any) -> None:
        if change.new != getattr(self.view, change.name):
            try:
                setattr(self.view, change.name, change.new)
            except InputError:
                self.follow()
                raise

    @in_own_language
    def _hear(self, _: Any, request: dict[str, Any], buffers: Any) -> None:
        """Every request is answered, with a panel's HTML or with nothing, or else with why it was refused."""
        answer = {"html": "", "refusal": ""}
        with self.hold_sync():
            try:
                answer["html"] = self._answer(request)
            except InputError as error:
                answer["refusal"] = str(error)
            if request["kind"] not in ("panel", "columns"):  # which change nothing
                self.view._announce()
        self.send({"id": request["id"], **answer})

    def _answer(self, request: dict[str, Any]) -> str:
        screen, ensemble = self._screen, self._screen.ensemble
        match request:
            case {"kind": "move", "asker": asker, "number": number}:
                self._heard[asker] = number
                screen.move(request)
            case {"kind": "panel", "token": token} if token == screen.drawing.scene.token:
                panel = ExplorePanel(request["panel"])
                return screen.drawing.panels.html(panel, request["node"], request["step"], request.get("feature"))
            case {"kind": "tree", "index": index}:
                screen.open_tree(index)
            case {"kind": "columns"} if ensemble:
                return ensemble.columns_html()
            case {"kind": "case"} if ensemble:
                if "row" in request:
                    ensemble.take_row(request["row"])
                elif "feature" in request:
                    ensemble.take_value(request["feature"], request["text"])
                ensemble.is_following = True
                return ensemble.case_html()
            case {"kind": "unfollow"} if ensemble:
                ensemble.is_following = False
        return ""
