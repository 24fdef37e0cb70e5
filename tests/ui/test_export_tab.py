import json
from pathlib import Path

import pytest

from explorer.pipeline.persistence.saved_tree import save
from explorer.render.exports.formats import EXPORTS
from explorer.text.screens import NodeStyle
from explorer.ui.tabs.export.preview import PREVIEW_LINES
from tests.render.trees import as_csv, fitted
from tests.ui.screen import Screen

ROOT = Path(__file__).parents[2]
BY_HAND = ROOT / "tests" / "fixtures" / "v1_by_hand.tree.json"


@pytest.fixture
def app():
    return Screen(sample="penguins", tab="export").app


def show(app, name):
    app.radio(key="export_format").set_value(name).run()
    assert not app.exception
    assert not app.error
    return app


def upload(app, name, content):
    app.sidebar.file_uploader[0].set_value((name, content, "application/octet-stream")).run()


def refit_buttons(app):
    return [button for button in app.button if button.label == "Refit on all rows"]


def test_a_preview_follows_the_pruning(app):
    assert len(show(app, "rules").code[0].value.splitlines()) > 1
    state = app.session_state["state"]
    state.job = state.job.at_alpha(1000)
    assert app.run().code[0].value.startswith("ALWAYS species = Adelie")


def test_refitting_uses_every_row_and_scales_alpha_with_them(app):
    state = app.session_state["state"]
    state.job = state.job.at_alpha(3)
    refit_buttons(app.run())[0].click().run()
    facts = json.loads(show(app, "summary").code[0].value)
    assert (facts["rows"], facts["alpha"]) == (344, 3 * 344 / 258)
    assert not refit_buttons(app)


def test_a_saved_tree_exports_without_its_table(app):
    upload(app, BY_HAND.name, BY_HAND.read_bytes())
    assert "Summary" not in app.radio(key="export_format").options
    assert len(app.radio(key="picture_style").options) == 2  # distributions need the rows
    for name in EXPORTS.keys() - {"json", "summary"}:
        show(app, name)
    assert show(app, "rebuild").code[0].value.startswith("tree-explorer fit orders.csv --target status")


def test_a_long_preview_is_cut_and_says_so(app):
    result = fitted(as_csv(["x", "y"], [(i / 2, "ab"[i % 2]) for i in range(400)]))
    upload(app, "long.json", save(result.model).encode())
    assert len(show(app, "rules").code[0].value.splitlines()) == PREVIEW_LINES
    assert any("of 400 lines" in caption.value for caption in app.caption)


def test_the_picture_shares_the_diagrams_style(app):
    def picture():
        return "".join(component.proto.json for component in app.get("bidi_component"))

    assert ">samples<" not in picture()
    app.radio(key="picture_style").set_value(NodeStyle.FIGURES).run()
    assert app.session_state["state"].style is NodeStyle.FIGURES
    assert ">samples<" in picture()
    app.session_state["state"].style = NodeStyle.DISTRIBUTION
    assert app.run().radio(key="picture_style").value == NodeStyle.DISTRIBUTION
    assert ">samples<" not in picture()


def test_only_sql_has_a_choice_of_database_and_its_preview_follows_it(app):
    assert '"flipper_length_mm"' in show(app, "sql").code[0].value
    assert "[flipper_length_mm]" in app.selectbox(key="dialect").select("sqlserver").run().code[0].value
    assert "dialect" not in [box.key for box in show(app, "python").selectbox]
    assert show(app, "sql").selectbox(key="dialect").value == "sqlserver"
