"""The app in a made-up language."""

import gc
import html
import json
import re
from concurrent.futures import ThreadPoolExecutor
from types import FunctionType, ModuleType

import pytest

from explorer.data.samples import SAMPLES
from explorer.lessons.lesson import built_in
from explorer.lessons.served import SERVED
from explorer.text.language import in_language, languages, own_name
from explorer.text.messages import Message
from explorer.text.screens import EvaluatePanel, ExplorePanel, LearnPanel, PredictPanel, Tab
from explorer.ui import cache, loading, workspace
from explorer.ui.cache import Cache, Caches
from explorer.ui.tabs.learn.lesson_in_progress import start_of
from tests.text.made_up import english_in, is_translated, translated
from tests.text.tables import FAULTY, orchard
from tests.ui.screen import Screen

BARS = {Tab.EXPLORE: ExplorePanel, Tab.EVALUATE: EvaluatePanel, Tab.PREDICT: PredictPanel, Tab.LEARN: LearnPanel}
SHOWN_FIELDS = {"label", "body", "help", "placeholder", "options", "title", "text", "content"}
MARKERS = "NA NaN NaT None null"  # cells that mean missing
LESSON_CARDS = " ".join(f"{lesson.title} {lesson.about}" for lesson in built_in().values())  # content, not messages


def shown(screen):
    """All the text of the page, its help and its charts. The viewer's is read in a browser."""
    texts = []

    def read_proto(proto):
        for field, value in proto.ListFields():
            for item in value if field.is_repeated else [value]:
                if hasattr(item, "ListFields"):
                    read_proto(item)
                elif field.name in SHOWN_FIELDS and isinstance(item, str):
                    texts.append(item)

    def read_figure(value, key=""):
        if isinstance(value, dict):
            for name, item in value.items():
                read_figure(item, name)
        elif isinstance(value, list):
            for item in value:
                read_figure(item, key)
        elif isinstance(value, str) and key in ("text", "name", "hovertemplate", "hovertext", "ticktext"):
            texts.append(re.sub(r"%\{[^}]*\}", "", value))

    for element in (*screen.app.main, *screen.app.sidebar):
        if element.type == "bidi_component":
            read_figure(json.loads(json.loads(element.proto.json).get("figure", "{}")))
        elif element.type == "dataframe":
            texts.extend(map(str, element.value.columns))
        elif element.proto is not None and element.type != "code":
            read_proto(element.proto)
    texts = [text for text in texts if text not in map(own_name, languages())]  # in the switch
    text = re.sub(r"(?s)<(style|script)>.*?</\1>|\u2060\\", "", " ".join(texts))
    titles = re.findall(r'title="([^"]*)"', text)
    return html.unescape(re.sub(r"<[^>]*>|:material/\w+:", " ", " ".join([text, *titles])))


def english_on(where, screen):
    return english_in(
        shown(screen), {(Tab.DATA, None): MARKERS, (Tab.LEARN, LearnPanel.LESSONS): LESSON_CARDS}.get(where, "")
    )


def every_screen(screen):
    for tab in Tab:
        for panel in BARS.get(tab, [None]):
            screen.state.tabs.tab = tab
            if panel:
                setattr(screen.state.tabs, "detail" if tab is Tab.EXPLORE else tab, panel)
            yield (tab, panel), screen.run()


@pytest.fixture
def fresh_caches(monkeypatch):
    shared = Caches(Cache(16), Cache(48), Cache(96), Cache(48))
    for module in (cache, loading, workspace):
        monkeypatch.setattr(module, "SHARED_CACHES", shared)
    return shared


@pytest.mark.parametrize(("target", "criterion"), [("品质", "c4.5"), ("品质", "cart"), ("价格", "cart")])
def test_no_tab_has_any_english(target, criterion, made_up):
    screen = Screen(language=made_up).upload("果园", orchard(target)).set("target", target).set("criterion", criterion)
    left = {where: english_on(where, each) for where, each in every_screen(screen)}
    assert {where: words for where, words in left.items() if words} == {}


def test_no_warning_or_error_has_any_english(made_up):
    screen = Screen(sample="watermelon", language=made_up)
    for content in FAULTY:
        screen.upload("表", content)
        assert is_translated(screen.said("error") + screen.said("warning"))
        assert english_in(shown(screen)) == []


def test_two_visitors_share_a_samples_work_and_each_reads_their_own_language(made_up, fresh_caches):
    link = {"sample": "watermelon", "criterion": "c4.5", "holdout": "0.3"}
    first, second = Screen(**link, language=made_up), Screen(**link)
    assert first.state.looked_at is second.state.looked_at
    for (where, theirs), (_, ours) in zip(every_screen(first), every_screen(second), strict=True):
        assert english_on(where, theirs) == [], where
        assert not is_translated(shown(ours) + "".join(c.proto.json for c in ours.app.get("bidi_component"))), where


def test_nothing_that_visitors_share_holds_worded_text(made_up, fresh_caches):
    start_of.cache_clear()
    for sample in ("penguins", "diabetes_progression"):
        assert list(every_screen(Screen(sample=sample, language=made_up)))
    Screen(sample="loan", lesson="1-entropy", language=made_up)
    seen, waiting, worded = set(), [fresh_caches, start_of("1-entropy.toml"), SAMPLES], []
    while waiting:
        if id(item := waiting.pop()) not in seen and not isinstance(item, type | ModuleType | FunctionType):
            seen.add(id(item))
            waiting.extend(gc.get_referents(item))
            worded += [item] if isinstance(item, str) and is_translated(item) else []
    assert (worded, len(seen) > 1000) == ([], True)


def test_one_cached_message_is_worded_for_each_of_two_threads(made_up):
    shared = Cache(1)

    def visit(language):
        with in_language(language):
            message = shared.get("key", lambda _: Message("all rows"))
            return str(message)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(visit, [made_up, "en"] * 20)) == [translated("all rows"), "all rows"] * 20


def test_a_link_means_the_same_in_every_language(made_up):
    link = {"sample": "loan", "criterion": "id3", "node": "0", "detail": "Why this split?", "view": "Diagram"}
    ours, theirs = Screen(**link, tab="Evaluate"), Screen(**link, tab="Evaluate", language=made_up)
    assert theirs.app.query_params == ours.app.query_params | {"language": made_up}
    assert Screen(**theirs.app.query_params).state.tabs.tab is Tab.EVALUATE
    assert "language" not in Screen(**link, language="../none").app.query_params


def test_a_lesson_runs_in_another_language_and_its_figures_are_worded_in_it(made_up):
    link = {"sample": "loan", "criterion": "id3", "lesson": "1-entropy"}
    ours, theirs = Screen(**link), Screen(**link, language=made_up)
    assert "6 no and 9 yes" in shown(ours)
    assert f"6 no {translated('and')} 9 yes" in shown(theirs)
    for _ in range(2):
        next(button for button in theirs.app.button if button.label == translated("Next")).click()
        theirs.run()
    assert (theirs.state.tabs.tab, theirs.state.tabs.detail) == (Tab.EXPLORE, ExplorePanel.ARITHMETIC)


def test_a_servers_language_is_where_visitors_start_unless_their_link_names_another(monkeypatch):
    monkeypatch.setattr(SERVED, "language", "zh")
    assert {"sample": "watermelon", "language": "zh"}.items() <= Screen().app.query_params.items()
    assert {"sample": "penguins", "language": "en"}.items() <= Screen(language="en").app.query_params.items()
