"""Each translation of a built-in lesson teaches what its original does."""

import re
from dataclasses import replace
from functools import cache

import pytest

from explorer.data.samples import SAMPLES, version_for
from explorer.lessons.cues import cues_of
from explorer.lessons.lesson import FOLDER, built_in, read_lesson
from explorer.lessons.passage import Figure, Formula, read_passage
from explorer.lessons.placeholders import PLACEHOLDER
from explorer.text.language import ENGLISH, languages

TRANSLATED = sorted({path.parent.name for path in FOLDER.glob("*/*.toml")})
NAMES = {"ID", "CART", "RMSE", "Quinlan", "Mitchell"}
each_translation = pytest.mark.parametrize(
    ("language", "name"), [(language, name) for language in TRANSLATED for name in built_in()]
)


@cache
def cues(language, name):
    return cues_of(built_in(language)[name])


def passages(cue):
    asked = cue.question
    return [cue.passage, *([asked.text, asked.hint, asked.explanation] if asked else [])]


def pieces(passage):
    for piece in passage.pieces if passage else ():
        yield from piece.pieces if isinstance(piece, Formula) else [piece]


def numbers(passage):
    figures = (str(piece.text) for piece in pieces(passage) if isinstance(piece, Figure))
    return {number for figure in figures for number in re.findall(r"\d+(?:\.\d+)?", figure)}


def prose(cue):
    """What the author typed, outside formulas."""
    typed = (piece for passage in passages(cue) if passage for piece in passage.pieces if isinstance(piece, str))
    return " ".join([cue.step.title, *typed])


def line_of(sample):
    return SAMPLES[sample].version_of or sample


def test_every_language_has_all_the_lessons_and_no_others():
    assert {"zh", *languages()} - {ENGLISH} <= set(TRANSLATED)
    for language in TRANSLATED:
        assert sorted(path.name for path in (FOLDER / language).iterdir()) == list(built_in())


def test_a_language_without_lessons_gets_the_english_ones():
    assert built_in("eo") == built_in()


@each_translation
def test_the_steps_show_the_same_screens_and_nodes_of_the_same_table(language, name):
    def wordless(cue):
        step = replace(cue.step, title="", text="", question=None, column=None, sample=line_of(cue.step.sample))
        return step, cue.selected, cue.split, cue.recipe.held_out, cue.recipe.pruning, cue.recipe.settings.criterion

    assert list(map(wordless, cues(language, name))) == list(map(wordless, cues(ENGLISH, name)))
    for cue in cues(language, name):  # in the language's own version, if it has one
        line = line_of(cue.step.sample)
        assert version_for(line, language) in (line, cue.step.sample)


@each_translation
def test_the_figures_and_questions_are_the_same_and_none_is_typed(language, name):
    def asked(cue):
        if not (question := cue.question):
            return None
        answer = re.sub(r":[^@}]*", "", cue.step.question.answer)
        return answer, question.answer, question.tolerance, len(question.choices), [*map(bool, passages(cue))]

    for theirs, ours in zip(cues(language, name), cues(ENGLISH, name), strict=True):
        assert list(map(numbers, passages(theirs))) == list(map(numbers, passages(ours)))
        assert asked(theirs) == asked(ours)
        assert not re.search(r"\d", re.sub(r"ID3|C4\.5", "", prose(theirs)))


@pytest.mark.parametrize("name", built_in())
def test_a_chinese_lesson_has_no_english_but_names_and_its_tables_columns(name):
    lesson = built_in("zh")[name]
    assert not re.search("[A-Za-z]", lesson.title + lesson.about)
    for cue in cues("zh", name):
        columns = SAMPLES[cue.step.sample].read().decode().splitlines()[0].split(",")
        in_formulas = re.findall(r"\\text\{([^}]*)\}", cue.step.text)
        assert set(re.findall(r"[A-Za-z_]{2,}", " ".join([prose(cue), *in_formulas]))) <= NAMES | set(columns)
        assert not re.search(r"[一-鿿][,.;:?]|节点", PLACEHOLDER.sub("", cue.step.text))


def test_li_hangs_table_in_his_own_words_gives_his_gains():
    text = "{gain:年龄} {gain:有工作} {gain:有自己的房子} {gain:信贷情况} {entropy} {target}"
    file = f'title = "T"\nsample = "loan_zh"\nsettings.criterion = "id3"\n[[step]]\ntitle = "S"\ntext = "{text}"'
    assert str(cues_of(read_lesson(file.encode()))[0].passage) == "0.083 0.324 0.420 0.363 0.971 类别"


def test_the_end_of_a_line_is_no_space_in_chinese():
    assert str(read_passage("好瓜，\n  坏\n瓜共\n{rows} 个", lambda _: "17")) == "好瓜，坏瓜共\n17 个"
