"""The app under AppTest, read as its visitor would."""

import json
import re
from pathlib import Path

from streamlit.testing.v1 import AppTest


class Screen:
    def __init__(self, **link):
        self.app = AppTest.from_file(str(Path(__file__).parents[2] / "app.py"), default_timeout=60)
        self.app.query_params.update(link)
        self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception
        return self

    @property
    def state(self):
        return self.app.session_state["state"]

    def set(self, key, value):
        kinds = ("selectbox", "toggle", "number_input", "text_input", "multiselect", "radio", "checkbox")
        next(widget for kind in kinds for widget in getattr(self.app, kind) if widget.key == key).set_value(value)
        return self.run()

    def upload(self, name, content):
        content = content.encode() if isinstance(content, str) else content
        self.app.sidebar.file_uploader[0].set_value((name, content, "application/octet-stream"))
        return self.run()

    @property
    def viewer(self):
        return json.loads(
            next(c for c in self.app.get("bidi_component") if c.proto.component_name != "browser").proto.json
        )

    @property
    def figures(self):
        """The tree's size and scores, by their captions."""
        viewer = self.viewer
        stop = next(stop for stop in viewer["pruning"]["stops"] if stop["step"] == viewer["place"]["step"])
        return {caption.removeprefix("{value} "): value for value, caption in stop["figures"]}

    @property
    def leaves(self):
        return int(next(iter(self.figures.values())).replace(",", ""))

    def said(self, kind):
        """The text of all errors, warnings or the like, without Markdown's escapes."""
        return re.sub(r"\u2060\\", "", " ".join(element.value for element in getattr(self.app, kind)))

    @property
    def text(self):
        """The HTML of the panels."""
        return "".join(element.proto.body for element in self.app.get("html"))
