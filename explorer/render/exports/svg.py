"""The tree as a picture for a slide or a notebook. Attributes carry all styling: slide programs ignore CSS."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

import numpy as np

from explorer.builder.algorithms import algorithm_of
from explorer.evaluate.rates import Rates
from explorer.interruption import checkpoint
from explorer.render.colours import (
    NEUTRAL,
    RateScale,
    Tints,
    class_colour,
    leaf_fill,
    on_white,
    scale_colour,
    scale_range,
    sign_keys,
    tints_of,
)
from explorer.render.exports.captions import accuracy, one_line, size_text, support_text
from explorer.render.exports.lettering import FONTS, text_width, wrap
from explorer.render.exports.rate_captions import basis_caption, has_rate, rate_caption, rateless_caption
from explorer.render.exports.svg_layout import centres, shown_children
from explorer.render.insets import inset as insets
from explorer.render.insets.styles import Faces, Insets
from explorer.text.amounts import leaves_text
from explorer.text.conditions import answer_text
from explorer.text.messages import tr, tr_plural
from explorer.text.nodes import mean_text, outcome_text, prediction_text
from explorer.text.rates import rate_text
from explorer.text.screens import NodeStyle
from explorer.text.stored_figures import has_our_impurity
from explorer.tree.condition import Condition, branch_conditions
from explorer.tree.dataset import Dataset, Schema
from explorer.tree.tree import ROOT, Tree

INK, FAINT_INK = "#1c2430", "#4d5766"
NAME_SIZE, EDGE_SIZE, NOTE_SIZE = 16, 14, 12
NAME_LINE, EDGE_LINE, NOTE_LINE = 19, 17, 15
NAME_WIDTH, EDGE_WIDTH, NARROWEST_BOX, NARROWEST_LEGEND = 200, 200, 84, 320
MARGIN, SPACING, PADDING, BAR, STEM, CORNER = 20, 14, 9, 7, 14, 8
LEAF_TINT = 0.28  # pale enough for dark text on every hue
MOST_CATEGORIES, MOST_CLASSES, SCALE_STEPS = 10, 30, 26


@dataclass(frozen=True)
class _Card:
    """A node's texts, broken into lines."""

    edge: list[str]  # the answer that leads here
    name: list[str]  # the column that it asks about, or a leaf's prediction
    notes: list[str]
    bar: list[tuple[str, float]]  # colours with their shares
    inset: insets.Inset | None  # in the place of the bar

    @property
    def width(self) -> float:
        names = (text_width(line, NAME_SIZE, bold=True) for line in self.name)
        notes = (text_width(line, NOTE_SIZE) for line in self.notes)
        return max(NARROWEST_BOX, 2 * PADDING + max(*names, *notes, self.inset.width if self.inset else 0))

    @property
    def middle_height(self) -> float:
        return self.inset.height if self.inset else BAR

    @property
    def height(self) -> float:
        return 2 * PADDING + len(self.name) * NAME_LINE + self.middle_height + 6 + len(self.notes) * NOTE_LINE

    @property
    def room(self) -> float:
        return max([self.width, *(text_width(line, EDGE_SIZE) for line in self.edge)])


def tree_svg(
    tree: Tree,
    style: NodeStyle = NodeStyle.PLAIN,
    train: Dataset | None = None,
    rates: Rates | None = None,
    children: dict[int, list[int]] | None = None,
) -> str:
    """Return the SVG document. It draws a few hundred nodes at most: a node whose branches are left out says so.

    Distributions need the training rows; without them the boxes are plain. With `rates`, nodes show those.
    `children` chooses the nodes to draw, as `shown_children` does.
    """
    children = children or shown_children(tree)
    faces = {} if style is NodeStyle.PLAIN else Insets(tree, algorithm_of(tree), train).of(style, children)
    tints = tints_of(tree, rates)
    cards = _cards(tree, rates, tints, children, style, faces)
    x = centres(children, {node: card.room for node, card in cards.items()}, SPACING)
    left = min(x[node] - card.room / 2 for node, card in cards.items())
    span = max(x[node] + card.room / 2 for node, card in cards.items()) - left
    width = max(span, NARROWEST_LEGEND) + 2 * MARGIN
    x = {node: centre - left + (width - span) / 2 for node, centre in x.items()}
    forks, tops = _levels(tree, cards)

    shapes: list[str] = []
    for node, card in cards.items():
        checkpoint()
        depth = tree.node_depth[node]
        for child in children[node]:
            start, end = (x[node], tops[depth] + card.height), (x[child], tops[depth + 1])
            shapes += _edge(start, forks[depth], end, cards[child].edge)
        shapes += _box(tree, node, card, tints, x[node], tops[depth])
    entries = _rate_entries(tree, rates) if rates else []
    if tree.is_boosted and not rates:
        entries += [(text, [colour]) for text, colour in sign_keys()]
    entries += _legend_entries(tree) if faces or not rates else []  # insets are in the classes' colours
    legend, bottom = _legend(entries, width, forks[-1] + STEM)
    return _document(tree, [*shapes, *legend], width, bottom + MARGIN)


def _document(tree: Tree, shapes: list[str], width: float, height: float) -> str:
    width, height = round(width), round(height)
    leaves = leaves_text(tree.n_leaves)
    title = tr("A decision tree for {target}, with {leaves}", target=tree.schema.target.name, leaves=leaves)
    if tree.is_boosted:
        title = tr("One tree of {model}, with {leaves}", model=tree.provenance.fitted_by, leaves=leaves)
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" font-family="{FONTS}">'
    )
    background = _rect(0, 0, width, height, "#ffffff")
    return "\n".join([opening, f"<title>{escape(one_line(title))}</title>", background, *shapes, "</svg>\n"])


def _cards(
    tree: Tree,
    rates: Rates | None,
    tints: Tints | RateScale,
    children: dict[int, list[int]],
    style: NodeStyle,
    faces: dict[int, Faces],
) -> dict[int, _Card]:
    schema, leaves_under = tree.schema, tree.sum_over_leaves(np.ones(len(tree)))
    cards, edges = {}, dict[int, list[str]]({ROOT: []})
    for node, shown in children.items():
        conditions = branch_conditions(tree, node)
        for child in shown:
            edges[child] = _edge_lines(conditions[child], schema)
        name = prediction_text(tree, node) if tree.is_leaf[node] else tree.column(node).name
        notes = [] if style is NodeStyle.FIGURES else [_size_note(tree, rates, node)]
        if rates and has_rate(rates, node):
            rate, basis = rate_caption(tree, rates, node), basis_caption(tree, rates, node)
            short = wrap(one_line(rate), NOTE_SIZE, NAME_WIDTH, most_lines=1)
            name, notes = (rate, [basis]) if tree.is_leaf[node] and not tree.is_boosted else (name, [*short, basis])
        if not tree.is_leaf[node] and len(shown) < len(conditions):
            hidden = leaves_under[node] - leaves_under[shown].sum()
            notes.append(tr_plural("{n} leaf not drawn", "{n} leaves not drawn", hidden))
        lines = wrap(one_line(name), NAME_SIZE, NAME_WIDTH, most_lines=6, bold=True)
        inset = faces[node].split or faces[node].leaf if node in faces else None
        cards[node] = _Card(edges[node], lines, notes, _shares(tree, rates, tints, node), inset)
    return cards


def _size_note(tree: Tree, rates: Rates | None, node: int) -> str:
    if rates:
        return rateless_caption(tree, rates, node)
    if tree.is_leaf[node]:
        is_told_by_bar = not tree.schema.is_regression and (tree.is_boosted or accuracy(tree, node) == 1)
        return (size_text if is_told_by_bar else support_text)(tree, node)
    if tree.schema.is_regression and has_our_impurity(tree) and not tree.is_empty[node]:
        return tr("{rows}, mean {value}", rows=size_text(tree, node), value=mean_text(tree, node))
    return size_text(tree, node)


def _edge_lines(condition: Condition, schema: Schema) -> list[str]:
    categories = schema.features[condition.feature].categories
    names = [one_line(categories[code]) for code in condition.categories[: MOST_CATEGORIES + 1]]
    answer = one_line(answer_text(condition, schema, MOST_CATEGORIES))
    return wrap(answer, EDGE_SIZE, EDGE_WIDTH, most_lines=8, whole=names)


def _levels(tree: Tree, cards: dict[int, _Card]) -> tuple[list[float], list[float]]:
    """For each depth, the height at which branches fork below it, and that of the top of its boxes."""
    levels: dict[int, list[_Card]] = {}
    for node, card in cards.items():
        levels.setdefault(int(tree.node_depth[node]), []).append(card)
    forks: list[float] = []
    tops: list[float] = []
    for level in levels.values():
        tops.append(forks[-1] + 2 * STEM + EDGE_LINE * max(len(card.edge) for card in level) if forks else MARGIN)
        forks.append(tops[-1] + max(card.height for card in level) + STEM)
    return forks, tops


def _edge(start: tuple[float, float], fork: float, end: tuple[float, float], label: list[str]) -> Iterator[str]:
    """Down, across and down again, with a break for the label. Right angles keep labels clear of other branches."""
    (x0, y0), (x1, y1) = start, end
    label_top = y1 - STEM + 4 - EDGE_LINE * len(label)
    turn = float(np.clip(x1 - x0, -CORNER, CORNER))
    route = f"M{x0:.1f} {y0:.1f}V{fork:.1f}H{x1 - turn:.1f}q{turn:.1f} 0 {turn:.1f} {CORNER}V{label_top - 2:.1f}"
    yield f'<path d="{route}M{x1:.1f} {y1 - STEM + 6:.1f}V{y1:.1f}" fill="none" stroke="{NEUTRAL}" stroke-width="1.5"/>'
    for place, line in enumerate(label):
        yield _text(x1, label_top + place * EDGE_LINE + EDGE_SIZE - 1, line, EDGE_SIZE)


def _box(tree: Tree, node: int, card: _Card, tints: Tints | RateScale, x: float, top: float) -> Iterator[str]:
    left, dashes = x - card.width / 2, ' stroke-dasharray="4 3"' if tree.is_empty[node] else ""
    fill, border = "#ffffff", NEUTRAL
    if tree.is_leaf[node]:
        fill, border = leaf_fill(tree, tints, node, LEAF_TINT), tints.hue(node)
    yield _rect(
        left, top, card.width, card.height, fill, f' rx="{CORNER}" stroke="{border}" stroke-width="1.5"{dashes}'
    )
    y = top + PADDING
    for line in card.name:
        yield _text(x, y + NAME_SIZE - 2, line, NAME_SIZE, more=' font-weight="bold"')
        y += NAME_LINE
    if card.inset:
        yield from _inset(card.inset, x - card.inset.width / 2, y + 3)
    else:
        yield from _bar(left + PADDING, y + 3, card.width - 2 * PADDING, BAR, card.bar)
    ink = INK if isinstance(tints, RateScale) else FAINT_INK  # a rate's colour can be strong
    for place, line in enumerate(card.notes):
        yield _text(x, y + card.middle_height + 7 + NOTE_SIZE + place * NOTE_LINE, line, NOTE_SIZE, ink)


def _shares(tree: Tree, rates: Rates | None, tints: Tints | RateScale, node: int) -> list[tuple[str, float]]:
    if tree.is_empty[node] or (rates and not has_rate(rates, node)):
        return [(on_white(NEUTRAL, LEAF_TINT), 1.0)]
    if rates and isinstance(tints, RateScale):
        return [(tints.above, rates.rate[node]), (tints.below, 1 - rates.rate[node])]
    if tree.schema.is_regression:
        return [(tints.hue(node), 1.0)]
    of_classes = tree.value[node] / tree.value[node].sum()
    return [(class_colour(tree.schema, code), share) for code, share in enumerate(of_classes) if share > 0]


def _inset(inset: insets.Inset, left: float, top: float) -> Iterator[str]:
    for colour, outline in inset.shapes.items():
        fill = INK if colour == insets.INK else colour
        yield f'<path transform="translate({left:.1f} {top:.1f})" d="{outline}" fill="{fill}"/>'
    for text, x, y, anchor in inset.labels:
        yield _text(left + x, top + y + insets.TEXT_SIZE - 1, text, insets.TEXT_SIZE, anchor=anchor)


def _bar(x: float, y: float, width: float, height: float, parts: list[tuple[str, float]]) -> Iterator[str]:
    for colour, share in parts:
        start, x = round(x, 1), x + width * share  # both ends are rounded, or hairlines would show between parts
        if share:  # in a PNG even a part of no width would show
            yield _rect(start, y, round(x, 1) - start, height, colour, ' shape-rendering="crispEdges"')


def _legend(entries: list[tuple[str, list[str]]], width: float, top: float) -> tuple[list[str], float]:
    """The target's name and its colours, in centred lines; and where they end."""
    swatch, row_height = 13, 22
    lines: list[list[tuple[str, list[str], float]]] = [[]]
    for text, colours in entries:
        text = wrap(one_line(text), EDGE_SIZE, NARROWEST_LEGEND - 4 * swatch, most_lines=1)[0]
        key = 0 if not colours else swatch if len(colours) == 1 else 10 * swatch * len(colours) / SCALE_STEPS
        room = key + 5 + text_width(text, EDGE_SIZE) + SPACING
        if lines[-1] and sum(entry[2] for entry in lines[-1]) + room > width - 2 * MARGIN:
            lines.append([])
        lines[-1].append((text, colours, room))
    shapes: list[str] = []
    for place, line in enumerate(lines):
        x, y = (width + SPACING - sum(entry[2] for entry in line)) / 2, top + place * row_height
        for text, colours, room in line:
            key_width = room - 5 - text_width(text, EDGE_SIZE) - SPACING
            shapes += _bar(x, y, key_width, swatch, [(colour, 1 / len(colours)) for colour in colours])
            shapes.append(_text(x + key_width + 5, y + swatch - 1.5, text, EDGE_SIZE, anchor="start"))
            x += room
    return shapes, top + (len(lines) - 1) * row_height + swatch


def _rate_entries(tree: Tree, rates: Rates) -> list[tuple[str, list[str]]]:
    assert rates.positive is not None
    name, classes = tree.schema.target.name, tree.schema.classes
    around, strengths = RateScale(tree.schema, rates), np.linspace(0, 2 * LEAF_TINT, SCALE_STEPS // 2)
    return [
        (tr("{target}, rate of {label}:", target=name, label=classes[rates.positive]), []),
        (f"≤ {rate_text(around.low)}", []),
        (
            tr("{rate} overall", rate=rate_text(rates.base_rate)),
            [on_white(around.below, s) for s in strengths[::-1]],
        ),
        (f"≥ {rate_text(around.high)}", [on_white(around.above, s) for s in strengths]),
    ]


def _legend_entries(tree: Tree) -> list[tuple[str, list[str]]]:
    """Each text, with the colours that stand before it."""
    name, classes = tree.schema.target.name, tree.schema.classes
    if tree.schema.is_regression and tree.is_boosted:
        return []
    if tree.schema.is_regression:
        low, high = (outcome_text(tree, mean) for mean in scale_range(tree))
        scale = [scale_colour(position) for position in np.linspace(0, 1, SCALE_STEPS)]
        if low == high:
            return [(tr("mean {target}", target=name), [])]
        # Translators: before the scale of colours, as in "mean price:".
        return [(tr("mean {target}:", target=name), []), (low, []), (high, scale)]
    entries = [
        (tr("{target}:", target=name), []),
        *((label, [class_colour(tree.schema, code)]) for code, label in enumerate(classes[:MOST_CLASSES])),
    ]
    if len(classes) > MOST_CLASSES:
        # Translators: after a list of classes.
        entries.append((tr_plural("and {n} more", "and {n} more", len(classes) - MOST_CLASSES), []))
    return entries


def _rect(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{fill}"{more}/>'


def _text(x: float, y: float, text: str, size: int, fill: str = INK, anchor: str = "middle", more: str = "") -> str:
    style = f'font-size="{size}" fill="{fill}" text-anchor="{anchor}"{more}'
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(text, quote=False)}</text>'
