"""The Learn tab, worked as a teacher would."""

from playwright.sync_api import expect

from explorer.lessons.lesson import built_in
from explorer.text.screens import ExplorePanel, LearnPanel, Tab
from explorer.ui.tabs.learn.tab import group_of

TAB_OF = {ExplorePanel: Tab.EXPLORE, LearnPanel: Tab.LEARN}
PICTURES = {  # of the panels that draw no tree
    LearnPanel.FOREST: ".st-key-forest_error .main-svg",
    LearnPanel.FOREST_COLUMNS: ".ensemble",
    LearnPanel.FOREST_CASE: ".ensemble",
    LearnPanel.FOREST_REGIONS: ".st-key-forest_regions .main-svg",
}


def click(app, name):
    """Without waiting for the app to settle: what follows waits for its own text."""
    app.page.get_by_role("button", name=name, exact=True).click()


def test_the_watermelon_tree_grows_a_split_at_a_time_and_plays_by_itself(visit):
    app = visit("?sample=watermelon&criterion=id3&tab=learn")
    story, leaves = app.page.locator(".story"), app.page.locator(".te-leaf")
    app.switch("Ask the room")
    click(app, "Next split")
    expect(story).to_contain_text("Which column")
    expect(app.page.locator(".te-viewer")).not_to_contain_text("纹理")
    click(app, "脐部")
    expect(story).to_contain_text("place 2 of 6, with a gain of 0.289 against 0.381")
    app.switch("Ask the room")
    for column, size in (("根蒂", 5), ("触感", 6)):
        click(app, "Next split")
        expect(story).to_contain_text(column)
        expect(leaves).to_have_count(size)
    click(app, "Play")
    expect(story).to_contain_text("The tree is complete: 8 leaves, 4 deep.")
    expect(app.page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_the_loan_tree_built_by_hand_matches_the_algorithm_and_is_the_tree_everywhere(visit):
    app = visit("?sample=loan&criterion=id3&tab=learn&learn=by-hand")
    for column, gain in (("owns_house", "0.420"), ("has_job", "0.918")):
        app.open_list(app.page.get_by_role("combobox", name="Column to split on"))
        app.page.get_by_role("option", name=column).click()
        expect(app.page.locator(".gain b")).to_have_text(gain)
        app.press("Split")
    expect(app.page.locator(".manual-against-greedy tbody tr")).to_have_text(["Yours3100%", "ID33100%", "Optimal3100%"])
    expect(app.page.locator(".manual-against-greedy")).to_contain_text("You match ID3")
    app.page.locator(".te-card", has_text="has_job").click()
    expect(app.page.locator(".node")).to_contain_text("9 rows")
    app.press("Make it a leaf")
    app.open_tab("Explore")
    expect(app.scores).to_contain_text("80.0%")


def test_a_click_on_a_sibling_does_not_pass_the_question(visit):
    app = visit("?sample=play_tennis&criterion=id3&tab=learn&split=2&ask=1")
    app.page.locator(".te-leaf").last.click()
    expect(app.page.locator(".story")).to_contain_text("The later splits wait for this guess.")
    expect(app.page.locator(".node")).to_contain_text("outlook is sunny")
    expect(app.page.locator(".te-viewer")).not_to_contain_text("humidity")


def test_split_takes_what_was_typed_just_before_the_click(visit):
    def try_column(name):
        app.open_list(page.get_by_role("combobox", name="Column to split on"))
        page.get_by_role("option", name=name).click()
        app.settle()

    app = visit("?sample=iris&tab=learn&learn=by-hand")
    page, tree = app.page, app.page.locator(".te-viewer")
    try_column("petal_length_cm")
    page.get_by_role("textbox", name="Threshold").fill("100")
    app.press("Split")
    expect(page.get_by_text("without rows")).to_be_visible()
    page.get_by_role("textbox", name="Threshold").fill("5.05")
    app.press("Split")
    expect(tree).to_contain_text("≤ 5.05")

    app.press("Start over")
    app.upload("days.csv", "day,y\n" + "".join(f"2024-03-{day},{'ab'[day > 12]}\n" for day in range(10, 29)))
    try_column("day")
    page.get_by_test_id("stDateInput").get_by_role("spinbutton", name="day").click()
    page.keyboard.type("12")
    app.press("Split")
    expect(tree).to_contain_text("≤ 2024-03-12")


def test_on_a_phone_the_guesses_and_the_compared_scores_are_in_view(visit):
    app = visit("?sample=loan&tab=learn&split=1&ask=1", size=(390, 844))
    expect(app.page.get_by_role("button", name="Show the answer")).to_be_in_viewport(ratio=1)
    app = visit("?sample=loan&tab=learn&learn=compare", size=(390, 844))
    for card in range(3):  # the others are further down, but none is off to the side
        expect(app.page.locator("[data-name=cross-validated]").nth(card)).to_be_in_viewport(ratio=0.99)


def test_every_lesson_runs_to_its_end_and_opens_the_screens_that_it_names(visit):
    app = visit("?sample=loan&tab=learn&learn=lessons")
    page = app.page
    for name, lesson in built_in().items():
        page.locator(f".st-key-start_{name.replace('.', '-')} button").click()
        for step in lesson.steps:
            expect(page.locator(".heading")).to_contain_text(step.title, timeout=90_000)
            inner = group_of(step.show) if isinstance(step.show, LearnPanel) else step.show
            for tab in {TAB_OF.get(type(step.show), step.show), inner}:
                label = str(tab.label)
                expect(page.get_by_role("tab", name=label, exact=True)).to_have_attribute("aria-selected", "true")
            picture = PICTURES.get(step.show, ".te-viewer[data-drawn]")
            expect(page.locator(f"{picture}:visible").first).to_be_in_viewport(ratio=0.95, timeout=60_000)
            expect(page.locator("[data-testid=stException], [data-testid=stAlertContentError]")).to_have_count(0)
            if step.show is ExplorePanel.PRUNING:  # the next step must bring its tree back into view
                page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 500)")
                expect(page.locator(".heading")).to_be_in_viewport()
            click(app, "Finish" if step is lesson.steps[-1] else "Next")
        expect(page.locator(".heading")).to_have_count(0)
