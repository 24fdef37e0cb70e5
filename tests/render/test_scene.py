import json
from dataclasses import replace

import numpy as np
import pytest

from explorer.builder.algorithms import ALGORITHMS
from explorer.builder.growth.greedy import grow
from explorer.builder.pruning.cost_complexity import pruning_path
from explorer.builder.settings import Settings
from explorer.evaluate.metrics import mean_loss, score_text
from explorer.pipeline.file_to_tree import follow_recipe
from explorer.pipeline.keywords import recipe_from_keywords
from explorer.pipeline.source_file import Source
from explorer.render.colours import class_colour
from explorer.render.exports.web_page import page
from explorer.render.viewer.alpha_slider import AlphaSlider
from explorer.render.viewer.scene import MOST_BRANCHES, NODES_SENT, Place, Scene
from explorer.text.glossary import Term
from explorer.text.messages import Message
from explorer.ui.job import sample_source
from tests.builder.tables import table
from tests.render.trees import fitted, sample


def cards(data, criterion, node=0):
    tree = grow(data, Settings(criterion))
    payload = Scene(tree, ALGORITHMS[criterion], pruning_path(tree), data).payload(Place(node=node % len(tree)))
    return tree, {card["id"]: card for card in json.loads(json.dumps(payload, allow_nan=False))["nodes"]}


def test_the_watermelon_root_is_worded_as_in_the_book():
    model = sample("watermelon", criterion="id3").model
    root, clear, *_ = Scene(model.grown, model.algorithm, model.path).payload(Place())["nodes"]
    assert root["figures"] == [("samples", "17", "samples"), ("entropy", "0.998", "entropy")]
    assert (root["question"], root["gains"], clear["merged"]) == ("纹理", [("gain", "0.381", "gain")], "纹理 is 清晰")
    assert [(bar["name"], bar["count"], bar["percent"]) for bar in clear["bars"]] == [
        ("是", "7", "78%"),
        ("否", "2", "22%"),
    ]


def root_figures(tree, algorithm):
    """Each figure after the rows, as its name, its value and its help."""
    payload = Scene(tree, algorithm).payload(Place())
    return [(name, value, payload["help"].get(term)) for name, value, term in payload["nodes"][0]["figures"][1:]]


def test_the_inspector_shows_entropy_and_the_impurity_of_any_other_criterion():
    model = sample("loan").model  # 9 yes and 6 no
    assert [figure[:2] for figure in root_figures(model.tree, model.algorithm)] == [
        ("entropy", "0.971"),
        ("Gini", "0.480"),
    ]
    term = Term(Message("error rate"), Message("The share outside the commonest class."))
    criterion = replace(model.algorithm.criterion, term=term, impurity=lambda value: 1 - value.max() / value.sum())
    _, own = root_figures(model.tree, replace(model.algorithm, criterion=criterion))
    assert own == ("error rate", "0.400", "The share outside the commonest class.")


def test_a_regression_node_shows_its_mean_standard_deviation_and_squared_error():
    model = fitted("x,y\n1,10\n2,14\n", task="regression").model
    figures = [figure[:2] for figure in root_figures(model.tree, model.algorithm)]
    assert figures == [("mean", "12"), ("standard deviation", "2"), ("squared error", "4")]


def test_a_big_tree_is_sent_in_part_but_always_with_the_selected_node():
    rng = np.random.default_rng(0)
    tree, sent = cards(table(rng.integers(0, 2, 12_000), x=rng.random(12_000), z=rng.random(12_000)), "cart", node=-1)
    assert len(tree) > 5000
    assert len(sent) < 2.5 * NODES_SENT
    assert all(card["parent"] in sent for card in sent.values() if card["id"])
    assert len(tree) - 1 in sent


def test_hundreds_of_branches_and_classes_are_summed_up_without_losing_rows():
    _, sent = cards(table(np.arange(500) % 100, code=[f"v{row}" for row in range(500)]), "id3")
    assert sum(card["weight"] for card in sent.values() if card["id"]) == 500
    assert sent[-1]["answer"] == f"{501 - MOST_BRANCHES} more branches"
    assert (sent[0]["bars"][-1]["name"], sent[0]["bars"][-1]["count"]) == ("94 others", "470")


@pytest.mark.parametrize("key", ["german_credit", "diabetes_progression"])
def test_each_stop_gives_its_own_tree_with_its_size_and_scores(key):
    result = sample(key, holdout=0.25)
    stops = AlphaSlider(result.model, result.train_test).payload([0], most=1000)["stops"]
    assert (stops[0]["place"], stops[-1]["place"], len(stops)) == (0, 1, len(result.model.path))
    for stop in stops:
        tree = result.model.at_alpha(stop["alpha"]).tree
        scores = [score_text(mean_loss(tree, subset.data), tree.schema) for subset in result.train_test.subsets]
        assert [value for value, _ in stop["figures"][:4]] == [str(tree.n_leaves), str(tree.depth), *scores]


def test_a_long_path_is_thinned_but_keeps_the_steps_next_to_the_present_one():
    result = sample("diabetes_progression")
    steps = [
        stop["step"] for stop in AlphaSlider(result.model, result.train_test).payload([100], chosen=7, most=20)["stops"]
    ]
    assert {0, 7, 99, 100, 101, len(result.model.path) - 1} <= set(steps)
    assert len(steps) < 70


def test_many_classes_get_distinct_colours():
    schema = table(range(200), x=range(200)).schema
    assert len({class_colour(schema, code) for code in range(200)}) == 200


def test_a_class_keeps_its_colour_whichever_row_comes_first():
    assert class_colour(table("ny", x=[1, 2]).schema, 1) == class_colour(table("yn", x=[1, 2]).schema, 0)


def test_the_exported_page_holds_no_rows_and_no_name_can_end_its_script():
    rows = "".join(f"secret-{row},{row % 2},</script>{row % 2}\n" for row in range(20))
    result = follow_recipe(Source("<i>.csv", f"who,x,</title>\n{rows}".encode()), recipe_from_keywords({}))
    html = page(result.model, result.train_test)
    assert (html.count("</script>"), html.count("for &lt;/title&gt;"), html.count("secret-")) == (2, 2, 0)
    assert "holds no data rows" in html


def headline(result, has_rows=True):
    slider = AlphaSlider(result.model, result.train_test if has_rows else None).payload([result.model.step])
    [scores] = [stop["scores"] for stop in slider["stops"] if stop["step"] == result.model.step]
    return [text.format(target="y", **scores) for text in (slider["headline"], *slider["asides"])]


def test_the_headline_is_true_of_each_kind_of_tree():
    def tree(content, **keywords):
        return follow_recipe(Source("t.csv", content), recipe_from_keywords(keywords))

    classes = b"x,y\n1,a\n2,a\n3,a\n4,b\n"
    assert headline(tree(classes, max_depth=0)) == [
        "Predicts y correctly for 75.0% of 4 training rows",
        "none held out",
        "always guessing 75.0%",
    ]
    balanced = headline(tree(classes, max_depth=0, balance=True))
    assert balanced[0] == "Predicts y with 50.0% balanced accuracy on 4 training rows"
    numbers = headline(tree(b"x,y\n1,10\n2,14\n", task="regression", max_depth=0))
    assert numbers[0] == "Predicts y with a typical miss (RMSE) of 2 on 2 training rows"
    assert headline(tree(classes), has_rows=False) == ["Predicts y", "no rows here to score it on"]
    credit = follow_recipe(sample_source("german_credit"), recipe_from_keywords({"holdout": 0.25, "alpha": 5.9}))
    assert headline(credit) == [
        "Predicts y correctly for 73.6% of 250 held-out rows",
        "training 76.4%",
        "always guessing 70.0%",
    ]


def test_a_condition_that_is_cut_short_is_also_sent_whole():
    rows = "".join(f"town{n:02},{'ab'[n % 2]}\n" * 4 for n in range(40))
    model = follow_recipe(Source("t.csv", f"town,y\n{rows}".encode()), recipe_from_keywords({})).model
    root, *branches = Scene(model.tree, model.algorithm).payload(Place())["nodes"]
    assert "whole" not in root
    assert [("others" in card["merged"], card["whole"].count("town") - 1) for card in branches] == [(True, 20)] * 2
