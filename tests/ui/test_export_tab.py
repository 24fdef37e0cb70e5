import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from explorer.pipeline.held_out_rows import holding_out
from explorer.pipeline.persistence.saved_tree import save
from explorer.render.exports.formats import EXPORTS, Purpose
from explorer.text.screens import NodeStyle, Tab
from explorer.ui import memory
from explorer.ui.memory_needs import exports as needs
from explorer.ui.tabs.export.preview import PREVIEW_LINES
from explorer.ui.tabs.export.tab import RULES
from tests.render.trees import as_csv, fitted, sample
from tests.ui.screen import Screen

ROOT = Path(__file__).parents[2]
BY_HAND = ROOT / "tests" / "fixtures" / "v1_by_hand.tree.json"


@pytest.fixture
def app():
    return Screen(sample="penguins", tab="export").app


def show(app, name):
    purpose = EXPORTS[name].purpose if name in EXPORTS else Purpose.KEEP
    app.radio(key=f"export_{purpose}").set_value(RULES[0] if name in RULES else name).run()
    if name in RULES:
        app.selectbox(key="rules_form").set_value(name).run()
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
    assert not {"Summary", "Homework"} & {title for radio in app.radio for title in radio.options}
    assert len(app.radio(key="picture_style").options) == 2  # distributions need the rows
    for name in {name for name, export in EXPORTS.items() if not export.needs_rows} - {"json"}:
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


def marked(app):
    return [app.radio(key=f"export_{purpose}").value for purpose in Purpose]


def test_one_format_is_chosen_among_the_four_purposes(app):
    assert marked(app) == ["svg", None, None, None]
    assert marked(show(app, "sql")) == [None, None, "sql", None]
    assert marked(show(app, "text")) == ["rules", None, None, None]
    assert marked(show(app, "sql")) == [None, None, "sql", None]


def test_with_a_class_of_interest_the_tab_starts_on_the_report():
    app = Screen(sample="titanic", positive="yes", tab="export").app
    assert marked(app) == ["report", None, None, None]
    assert "What predicts survived" in app.get("iframe")[0].proto.srcdoc


def test_rows_go_into_the_page_only_for_the_table_that_they_were_asked_for(app):
    def has_rows():
        return "This file holds the data rows." in app.get("iframe")[0].proto.srcdoc

    show(app, "html")
    assert not has_rows()
    app.checkbox(key="with_rows").check().run()
    assert has_rows()
    upload(app, "private.csv", as_csv(["x", "y"], [(i, "ab"[i > 5]) for i in range(12)]))
    app.session_state["state"].tabs.tab = Tab.EXPORT
    assert not show(app.run(), "html").checkbox(key="with_rows").value
    assert not has_rows()


def test_a_refit_takes_in_chosen_rows_and_leaves_their_marking_column_out(app):
    rows = [(i, "test" if i % 4 == 0 else "train", "ab"[i > 9]) for i in range(20)]
    upload(app, "marked.csv", as_csv(["x", "part", "y"], rows))
    state = app.session_state["state"]
    state.job = replace(state.job, recipe=holding_out(state.job.recipe, column=("part", "test")))
    state.tabs.tab = Tab.EXPORT
    refit_buttons(app.run())[0].click().run()
    assert json.loads(show(app, "summary").code[0].value)["rows"] == 20
    assert "part" in state.job.recipe.selection.ignore


def test_a_tree_pruned_by_its_held_out_rows_is_not_refitted():
    screen = Screen(sample="penguins", prune="reduced-error", holdout="0.25", tab="export")
    assert not refit_buttons(screen.app)
    assert "cannot be refitted" in screen.said("caption")


def test_a_page_too_large_to_write_asks_for_less_depth_as_pruning_would_not_help(monkeypatch):
    monkeypatch.setattr(needs, "PAGE_NODE", memory.ROOM // 100)
    pruned = sample("german_credit", alpha=1000).model
    depth = int(re.search(r"maximum depth to (\d+)", str(needs.why_not_exported(pruned, "html")))[1])
    assert needs.why_not_exported(sample("german_credit", max_depth=depth).model, "html") is None
