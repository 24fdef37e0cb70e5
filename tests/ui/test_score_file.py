import json

import pytest
from streamlit.testing.v1 import AppTest

from explorer.text.screens import Tab
from explorer.ui.tabs.predict.score_file import ScoreFileState, download
from tests.ui.screen import Screen

NEW = b"flipper_length_mm,bill_length_mm,island\n230,50,Biscoe\n180,36,Atlantis\n"


def panel():
    from explorer.text.screens import Tab
    from explorer.ui.loading import open_workspace, read_job
    from explorer.ui.progress import ProgressBar
    from explorer.ui.tabs.predict import score_file
    from explorer.ui.visit import current_visit
    from explorer.ui.widgets import lazy_tabs

    state, progress = current_visit().state, ProgressBar()
    read_job(state, progress)
    workspace = open_workspace(state, state.job, progress)
    lazy_tabs(state.tabs, "tab", {Tab.PREDICT: lambda: score_file.draw(workspace), Tab.DATA: lambda: None})


@pytest.fixture
def app():
    return AppTest.from_function(panel, default_timeout=60).run()


def upload(app, content):
    return app.file_uploader[0].set_value(("new.csv", content, "text/csv")).run()


def shown(element):
    return element.value.replace("\u2060\\", "")


def predictions(app):
    return app.dataframe[0].value["prediction"].tolist()


def test_before_an_upload_it_names_the_columns_needed(app):
    assert "island, bill_length_mm and flipper_length_mm" in shown(app.caption[0])


def test_an_upload_is_scored_and_its_new_categories_are_named(app):
    assert predictions(upload(app, NEW)) == ["Gentoo", "Adelie"]
    assert "'Atlantis'" in shown(app.warning[0])


def test_a_missing_column_is_named(app):
    assert "'island'" in shown(upload(app, b"flipper_length_mm,bill_length_mm\n230,50\n").error[0])


def test_a_refused_file_gets_the_controls_that_its_refusal_advises(app):
    upload(app, b"a,b,c\n1,2,3\n4,5,6\n" + NEW)
    assert "lacks the columns" in shown(app.error[0])
    assert len(predictions(app.selectbox(key="score_header_row").select(4).run())) == 2


def test_the_file_outlasts_a_closed_tab_and_follows_the_pruning(app):
    state = upload(app, NEW).session_state["state"]
    state.open(Tab.DATA)
    assert not app.run().dataframe
    state.job, state.tabs.tab = state.job.at_alpha(1000), Tab.PREDICT
    assert predictions(app.run()) == ["Adelie", "Adelie"]
    assert "Still using new.csv" in shown(app.caption[0])
    assert not app.button[0].click().run().dataframe


def test_the_download_has_the_files_own_separator_and_decimal_mark(app):
    state = upload(app, b"flipper_length_mm;bill_length_mm;island\n230;50,5;Biscoe\n").session_state["state"]
    scored = state.of(ScoreFileState).scored.value
    assert download(scored).decode("utf-8-sig").splitlines()[1].startswith("230;50,5;Biscoe;Gentoo;0,0;")


def test_a_file_that_was_scored_can_still_be_read_in_another_way(app):
    upload(app, NEW + b"999,36,Biscoe\n")
    assert (predictions(app)[-1], len(app.selectbox)) == ("Gentoo", 0)
    app.session_state["score_reading"] = True
    app.run().multiselect(key="score_missing").set_value(["999"])
    app.session_state["score_reading"] = True
    assert predictions(app.run())[-1] == "Adelie"


def test_a_late_change_to_how_the_last_file_is_read_does_not_bring_that_file_back(app):
    upload(app, b"a,b,c\n1,2,3\n4,5,6\n")
    app.toggle(key="score_merge").set_value(False)
    assert predictions(upload(app, NEW)) == ["Gentoo", "Adelie"]


def test_the_added_columns_are_headed_in_the_readers_language_and_downloaded_by_their_keys():
    screen = Screen(sample="penguins", language="zh", tab="predict", predict="score-file")
    screen.app.file_uploader(key="score_upload").set_value(("new.csv", NEW, "text/csv"))
    headings = json.loads(screen.run().app.dataframe[0].proto.columns)
    assert [headings[key]["label"] for key in ("prediction", "probability: Gentoo")] == ["预测", "“Gentoo”的概率"]
    assert b",prediction,probability: Adelie," in download(screen.state.of(ScoreFileState).scored.value)
