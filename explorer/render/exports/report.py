"""A page or two for a meeting: who stands out, the tree, how well it does, and how to grow it again."""

import math
import re
from collections.abc import Iterator
from itertools import accumulate

from explorer.evaluate.feature_importance import impurity_importance
from explorer.evaluate.metrics import Metrics, best_guess
from explorer.evaluate.roc import roc_curve
from explorer.evaluate.segments import Segments
from explorer.pipeline.file_to_tree import fit_warnings
from explorer.pipeline.model import Model
from explorer.pipeline.plain_thresholds import with_plain_thresholds
from explorer.pipeline.segments import segments_of
from explorer.pipeline.train_test_split import Role, Subset, TrainTestSplit
from explorer.pipeline.yardstick import Yardstick, yardstick_for
from explorer.render.assets import asset
from explorer.render.exports.captions import headline
from explorer.render.exports.lettering import text_width
from explorer.render.exports.rebuild import command_line
from explorer.render.exports.report_charts import gains_chart
from explorer.render.exports.report_opening import failing, is_by_class, opening, sources_text
from explorer.render.exports.report_picture import picture
from explorer.render.html_page import printed_page
from explorer.render.imported import ALONE, MAY_FLATTER, NO_PREDICTION_ALONE, is_one_of_many
from explorer.render.markup import Markup, table, tag
from explorer.render.panels.metrics import decimal_text, score_figures
from explorer.render.panels.segments import MOST_NAMED, mark_note, measure_name, segments_html
from explorer.render.panels.yardstick import yardstick_html
from explorer.text.conditions import path_text
from explorer.text.glossary import AUC
from explorer.text.language import ENGLISH, current_language
from explorer.text.lists import sentences
from explorer.text.messages import Text, tr, tr_plural
from explorer.text.nodes import outcome_text
from explorer.text.numbers import NO_FIGURE, percent
from explorer.tree.provenance import Counted
from explorer.tree.tree import Tree

MOST_SEGMENTS, MOST_COLUMNS, MOST_WARNINGS = 15, 6, 8
# On Letter, in the picture's or the table's own lines: the room that it shares with text, and its least and most.
PICTURE_LINES, TABLE_LINES = (60, 15, 39), (38, 8, 34)
TEXT_LINE, ROW_GAP = 1.45, 0.4  # in such lines: the height of a line of text, and the space around a row
EMS_A_LINE, EMS_A_ROW, FEWEST_EMS = 52, 36, 13
LONGEST_COMMAND = 1_500  # characters; hand-made splits and chosen rows can make one of any length


def report(model: Model, train_test: TrainTestSplit | None = None, yardstick: Yardstick | None = None) -> str:
    """Return the page. Without the rows it has the training figures that the tree itself keeps, and no scores."""
    plain = with_plain_thresholds(model, train_test)
    segments, tree = segments_of(plain, train_test), plain.tree
    title = tr("What predicts {target}", target=tree.schema.target.name)
    if tree.is_boosted:
        title = tr("How one tree of {model} divides the rows", model=tree.provenance.fitted_by)
    beside = tag(
        "div",
        _section(tr("Scores"), *_scores(model, segments, train_test)),
        _section(tr("Which columns matter"), _importance(tree)),
    )
    sources = _section(tr("What was predicted from what"), tag("p", sources_text(model, train_test)))
    before = [tag("h1", title), opening(plain, segments), sources]
    if yardstick := yardstick or yardstick_for(model, train_test):
        before.append(_section(tr("Beside a random forest"), yardstick_html(model, yardstick)))
    after = [_section(tr("Warnings"), _warnings(model, train_test)), _section(tr("Rebuild it"), *_rebuild(model))]
    sheet = [
        *before,
        _section(tr("The tree"), picture(plain, segments, _lines_left(before, *PICTURE_LINES))),
        tag("div", _section(tr("Cumulative gains"), gains_chart(segments)), beside, kind="pair"),
        _section(tr("Segments"), *_segments(segments, _lines_left(after, *TABLE_LINES))),
        *after,
        tag("footer", sentences(tr("Made with Tree Explorer from {file}.", file=model.source_name), headline(model))),
    ]
    return printed_page(title, asset("page_report.css"), Markup("\n".join(sheet)))


def _section(heading: Text, *content: Markup) -> Markup:
    """A section with nothing to say is left out."""
    return tag("section", tag("h2", heading), *content) if any(content) else Markup()


def _lines_left(texts: list[Markup], whole: int, least: int, most: int) -> int:
    """Estimate how many of a side's lines these texts leave to the picture or the table, so that two sides suffice."""
    paragraphs = (re.sub("<[^>]*>", "", part) for text in texts for part in re.split("</(?:p|li|pre|h1|h2)>", text))
    taken = sum(math.ceil(text_width(paragraph, 1) / EMS_A_LINE) for paragraph in paragraphs)
    return min(max(whole - round(TEXT_LINE * taken), least), most)


def _segments(segments: Segments, most_lines: int) -> Iterator[Markup]:
    tree, first = segments.tree, segments.leaves[:MOST_SEGMENTS].tolist()
    measure = measure_name(tree, segments.train)
    # Two headings hold the class or the target, and means are longer than rates. The conditions get what is left.
    figures = 2 * max(3, *(text_width(word, 1) for word in measure.split())) + 5 * tree.schema.is_regression
    ems = max(EMS_A_ROW - figures, FEWEST_EMS)
    lines = accumulate(ROW_GAP + math.ceil(text_width(path_text(tree, leaf, MOST_NAMED), 1) / ems) for leaf in first)
    n_listed = max(1, sum(so_far <= most_lines for so_far in lines))
    # A browser would break a narrow Chinese heading after every character.
    yield tag("div", segments_html(segments, n_listed), kind="segments", style="word-break:keep-all")
    order = tr("The segments are the tree's leaves, by falling {measure} among the training rows.", measure=measure)
    if tree.provenance.counted is Counted.GIVEN_ROWS:
        order = tr("The segments are the tree's leaves, by falling {measure} among the given rows.", measure=measure)
    cut_short = tr_plural(
        "These are the first {some} of {n}; the Segments export has them all.",
        "These are the first {some} of {n}; the Segments export has them all.",
        len(segments),
        some=n_listed,
    )
    yield tag("small", sentences(order, cut_short if len(segments) > n_listed else None))
    if failing(segments)[first[:n_listed]].any():
        yield tag("small", mark_note())


def _scores(model: Model, segments: Segments, train_test: TrainTestSplit | None) -> Iterator[Markup]:
    if model.grown.is_boosted:
        yield tag("p", NO_PREDICTION_ALONE)
        return
    if train_test is None:
        no_rows = tr("No rows were given to score it on.") if model.grown.is_imported else None
        yield tag("p", no_rows or tr("A saved tree holds no rows to score it on."))
        return
    tree, subsets = model.tree, train_test.subsets[::-1]
    guessing = score_figures(Metrics.of_guessing(tree, subsets[0].data))
    columns = [score_figures(Metrics.of(tree, subset.data)) for subset in subsets]
    columns.insert(1, guessing)
    lines: list[list[Text]] = [[each[0][0].name, *(value for _, value in each)] for each in zip(*columns, strict=True)]
    if (positive := segments.train.positive) is not None and not is_by_class(model):
        judged, *others = (_area(tree, subset, positive) for subset in subsets)
        lines.append([AUC.name, judged, decimal_text(0.5), *others])
    first, *later = (str(subset.role.label) for subset in subsets)
    header = ["", first, tr("always guessing"), *later]
    yield table(header, (("", line) for line in lines), numeric=range(1, len(header)))
    guess = tr(
        "To guess is to answer “{prediction}” for all {rows}.",
        prediction=outcome_text(tree, best_guess(tree)),
        rows=subsets[0].rows_text,
    )
    caveats = {
        Role.TRAINING: tr("No rows were held out, so these scores flatter the tree."),
        Role.GIVEN: str(MAY_FLATTER),
        Role.HELD_OUT: tr("They also decided the pruning, so their score is optimistic.") if model.pruner.judge else "",
    }
    yield tag("small", sentences(guess, caveats.get(subsets[0].role), ALONE if is_one_of_many(model) else None))


def _area(tree: Tree, subset: Subset, positive: int) -> str:
    roc = roc_curve(tree, subset.data, positive)
    return decimal_text(roc.area) if roc else NO_FIGURE


def _importance(tree: Tree) -> Markup:
    shares = impurity_importance(tree)
    features = sorted(tree.asked_features(), key=lambda feature: -shares[feature])
    if not features:
        return tag("p", tr("The tree is one leaf, so no column matters to it."))
    bars = [(tree.schema.names[feature], float(shares[feature])) for feature in features]
    if len(bars) > MOST_COLUMNS:
        bars, rest = bars[: MOST_COLUMNS - 1], bars[MOST_COLUMNS - 1 :]
        bars.append((tr_plural("{n} other", "{n} others", len(rest)), sum(share for _, share in rest)))
    longest = max(share for _, share in bars) or 1.0
    cells = (
        cell
        for name, share in bars
        for cell in (tag("span", name), tag("i", style=f"width:{share / longest:.0%}"), tag("span", percent(share)))
    )
    about = tr("Each column's share of the impurity that the tree's splits remove.")
    return tag("figure", tag("div", *cells, kind="importance"), tag("figcaption", about))


def _warnings(model: Model, train_test: TrainTestSplit | None) -> Markup:
    warnings = list(fit_warnings(model, train_test) if train_test else ())
    if n_others := len(warnings[MOST_WARNINGS:]):
        warnings[MOST_WARNINGS:] = [tr_plural("The app shows {n} more.", "The app shows {n} more.", n_others)]
    return tag("ul", *(tag("li", warning) for warning in warnings)) if warnings else Markup()


def _rebuild(model: Model) -> Iterator[Markup]:
    if model.grown.is_imported:
        return
    if len(command := command_line(model)) > LONGEST_COMMAND:
        yield tag("p", tr("The command is too long to print. The app's Export tab has it, under “Rebuild it”."))
        return
    about = tr(
        "In the folder that holds {file}, this grows the tree again and writes its report:", file=model.source_name
    )
    yield tag("p", about)
    language = "" if current_language() == ENGLISH else f" --language {current_language()}"
    words = f"{command}{language} --format report --output report.html".split(" ")
    yield tag("pre", Markup(" ".join(tag("span", word) for word in words)))
