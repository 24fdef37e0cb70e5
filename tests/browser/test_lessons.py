"""The lessons' formulas, questions and figures, as a class sees them. `visit` fails on any outside request."""

import re

from playwright.sync_api import expect

from explorer.lessons.cues import cues_of
from explorer.lessons.lesson import built_in

ODD_NAME = r"$\frac$ <i>*a*</i> :smile: 50%_{b} www.x.org"
ODD_LESSON = r"""title = "Odd"
formulas = true
[[step]]
title = "Names"
text = '''{column} costs \$5 or \$6, *not* <u>7</u> -> :red[x]: $\fig{column}$$= 5%$'''
question = { text = 'Which, for $x$?', answer = "{column}" }
"""


def bar(app):
    return app.page.locator(".st-key-lesson")


def reply(app, text):
    app.page.get_by_role("textbox", name="Your answer").fill(text)
    app.press("Check")


def test_the_pruning_lesson_shows_zhous_three_scores_in_the_books_order(visit):
    app = visit("?sample=loan&tab=learn&learn=lessons")
    app.page.locator(".st-key-start_7-validation-toml button").click()
    said = []
    for number, step in enumerate(built_in()["7-validation.toml"].steps, 1):
        expect(bar(app)).to_contain_text(step.title)
        app.settle()
        text = bar(app).locator("p.story, [data-testid=stMarkdown] p").first.inner_text()
        said.append(re.findall(r"\d\d\.\d%", text))
        below = app.page.get_by_role("tabpanel").first
        for score in said[-1][-1:] if step.decision else said[-1][:1]:  # the app's own screen agrees with the text
            expect(below).to_contain_text(score)
        app.press("Next" if number < 9 else "Finish")
    assert said[0] == ["42.9%"]
    assert said[1:4] == [["42.9%", "71.4%"], ["71.4%", "57.1%"], ["71.4%", "71.4%"]]
    assert said[4:8] == [["42.9%"], ["42.9%", "57.1%"], ["57.1%"], ["57.1%", "71.4%"]]


def test_a_question_marks_a_reply_keeps_it_over_a_reload_and_starts_afresh_on_the_next_step(visit):
    app = visit("?lesson=8-missing&step=3")
    for text, said in (("lots", "is not a number"), ("0.48", "too high. Multiply by"), ("0,423", "Right: 0.424.")):
        reply(app, text)
        expect(bar(app)).to_contain_text(said)
    app.page.reload()
    expect(bar(app)).to_contain_text("Right: 0.424.")
    app.press("Next")
    expect(app.page.get_by_role("textbox", name="Your answer")).to_have_value("")
    app.press("Tell me")
    expect(bar(app)).to_contain_text("The answer is 0.467.")
    app.press("Next")
    expect(bar(app)).to_contain_text("7/15, 5/15 and 3/15")


def test_every_formula_is_set_in_fonts_that_the_app_itself_serves(visit):
    app = visit()
    base = app.page.url.split("?")[0]
    for name, lesson in built_in().items():
        for number, cue in enumerate(cues_of(lesson), 1):
            if cue.passage.has_formulas:
                app.page.goto(f"{base}?lesson={name.removesuffix('.toml')}&step={number}")
                expect(bar(app).locator(".katex").first).to_be_visible()
                assert (bar(app).locator(".katex-error").count(), "$" in bar(app).inner_text()) == (0, False)
    fonts = "document.fonts.ready.then(all => [...all].filter(f => f.status == 'loaded').map(f => f.family))"
    assert {"KaTeX_Main", "KaTeX_Math"} <= set(app.page.evaluate(fonts))


def test_beside_and_inside_a_formula_names_and_prose_stay_text(visit):
    app = visit("?sample=loan&tab=learn&learn=lessons")
    app.upload("odd.csv", f"{ODD_NAME},other,y\n" + "p,u,a\nq,u,b\np,v,a\n" * 2)
    app.upload("odd.toml", ODD_LESSON, within=app.page.locator(".st-key-lesson_file"))
    app.page.locator(".st-key-start_lesson-toml button").click()
    text = bar(app).locator("[data-testid=stMarkdown] p").first
    expect(text.locator(".katex")).to_have_count(2)
    assert text.inner_text().replace("\u2060", "").startswith(f"{ODD_NAME} costs $5 or $6, *not* <u>7</u> -> :red[x]: ")
    assert text.locator(".katex-html").first.text_content().replace("\xa0", " ") == ODD_NAME
    assert text.locator("i, u, em, a, img, .katex-error").count() == 0
    bar(app).get_by_text("other").click()
    expect(bar(app)).to_contain_text("Not that one.")
    bar(app).get_by_test_id("stButtonGroup").locator("button").first.click()
    expect(bar(app)).to_contain_text("Right")


def test_the_corner_covers_no_button_of_the_lesson_and_present_gives_the_tree_the_room_of_the_tabs(visit):
    app = visit("?lesson=7-validation&step=6")
    leave = bar(app).get_by_role("button", name="Leave").first.bounding_box()
    assert leave["x"] + leave["width"] < app.page.locator(".st-key-corner").bounding_box()["x"]
    app.switch("Present")
    expect(app.page.get_by_role("tab", name="Lessons")).to_be_hidden()
    expect(app.page.get_by_role("button", name="Next decision")).to_be_visible()
