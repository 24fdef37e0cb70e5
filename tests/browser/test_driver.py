"""The driver waits where a person would, so that a busy machine changes no test's result."""


def test_a_section_that_unfolds_slowly_is_whole_before_the_next_step(app):
    devtools = app.page.context.new_cdp_session(app.page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0.1})
    app.open_section("Growth")
    section = app.sidebar.locator("details[open]")
    assert section.evaluate("section => section.scrollHeight - section.clientHeight") == 0
