"""A split's arithmetic, written out with the node's own numbers in its criterion's formulas."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from explorer.builder.algorithms import algorithm_of
from explorer.builder.criteria.criterion import MOST_TERMS, joined_terms
from explorer.builder.criteria.entropy import ENTROPY
from explorer.builder.criteria.gain_ratio import gain_ratio
from explorer.builder.criteria.squared_error import squared_error_formula
from explorer.explain.arithmetic import Arithmetic, Group
from explorer.explain.competitors import Competitor
from explorer.render.markup import Markup, safe, tag
from explorer.text.amounts import rows_text
from explorer.text.conditions import MOST_CATEGORIES, condition_text
from explorer.text.glossary import GAIN_RATIO, SPLIT_INFORMATION
from explorer.text.lists import all_of
from explorer.text.messages import tr, tr_plural
from explorer.text.nodes import class_count_text, gain_text
from explorer.text.numbers import count, rounded
from explorer.tree.arrays import Floats
from explorer.tree.condition import branch_condition
from explorer.tree.split import Split
from explorer.tree.tree import Tree

_FRACTION = re.compile(r"(\d[\d.,e+-]*)/(\d[\d.,]*)")


@dataclass(frozen=True)
class Line:
    step: str  # the heading of a new step; blank within one
    subject: str
    detail: str
    formula: str
    result: str


class ArithmeticWriter:
    """Words the arithmetic of splits at one tree's nodes, by that tree's criterion."""

    def __init__(self, tree: Tree) -> None:
        self._schema, self._is_weighted = tree.schema, tree.is_weighted
        self._algorithm = algorithm_of(tree)
        self._criterion = self._algorithm.criterion

    def lines(self, arithmetic: Arithmetic, split: Split, competitor: Competitor | None) -> list[Line]:
        """Return the lines that lead from the node's impurity to the split's score.

        `competitor` is given when the split is its column's best, whose score may carry a penalty.
        """
        return [*self._before(arithmetic), *self._branches(arithmetic, split), *self._scores(arithmetic, competitor)]

    def each_alone(self, by_category: dict[int, Arithmetic], feature: int) -> list[Line]:
        """Return a line for each split of `one_against_rest`, with the impurity that it leaves."""
        column, step = self._schema.features[feature], tr("Each category against the rest")
        return [
            Line("" if place else step, column.categories[code], "", *self._after(arithmetic))
            for place, (code, arithmetic) in enumerate(by_category.items())
        ]

    def _before(self, arithmetic: Arithmetic) -> Iterator[Line]:
        step = tr("Before the split: {impurity}", impurity=self._criterion.term.name)
        yield self._group(step, tr("this node"), arithmetic.node)
        if arithmetic.unknown_weight:
            yield self._group("", tr("its rows with a known value"), arithmetic.known)

    def _branches(self, arithmetic: Arithmetic, split: Split) -> Iterator[Line]:
        step = tr("In each branch: {impurity}", impurity=self._criterion.term.name)
        for branch, group in enumerate(arithmetic.branches[:MOST_TERMS]):
            subject = condition_text(branch_condition(split, branch, self._schema), self._schema, MOST_CATEGORIES)
            yield self._group("" if branch else step, subject, group)
        if n_others := len(arithmetic.branches[MOST_TERMS:]):
            yield Line("", tr_plural("and {n} more branch", "and {n} more branches", n_others), "", "", "")

    def _scores(self, arithmetic: Arithmetic, competitor: Competitor | None) -> Iterator[Line]:
        criterion, total, gain = self._criterion, count(arithmetic.node.weight), arithmetic.gain
        name = criterion.weighted_name or tr("weighted {impurity}", impurity=criterion.term.name)
        if self._is_weighted:
            detail = tr("each branch by its share of the weight")
        else:
            detail = tr("each branch by its share of the rows")
        formula, after = self._after(arithmetic)
        yield Line(tr("What is left, and what is gained"), str(name), detail, formula, after)
        formula, detail = f"{self._text(arithmetic.known.impurity)} − {after}", tr("before less after")
        if arithmetic.unknown_weight:
            formula = f"{count(arithmetic.known.weight)}/{total} × ({formula})"
            detail = tr("before less after, times the share known")
        yield Line("", str(criterion.gain.name), detail, formula, self._text(gain))
        if competitor and competitor.penalty:
            formula = f"{self._text(gain)} − log₂({competitor.n_cuts}) ÷ {total}"
            gain -= competitor.penalty
            detail = tr_plural("for picking from {n} cut", "for picking from {n} cuts", competitor.n_cuts)
            yield Line("", tr("reduced gain"), detail, formula, self._text(gain))
        if self._algorithm.ranking.by_gain_ratio and arithmetic.split_info > 0:
            yield from self._gain_ratio(arithmetic, gain)

    def _gain_ratio(self, arithmetic: Arithmetic, gain: float) -> Iterator[Line]:
        info, formula = self._text(arithmetic.split_info), ENTROPY.formula(_fractions(arithmetic.parts))
        if arithmetic.unknown_weight:
            detail = tr("entropy of the branches' sizes, missing values as one more")
        else:
            detail = tr("entropy of the branches' sizes")
        yield Line(tr("Marking down many branches"), str(SPLIT_INFORMATION.name), detail, formula, info)
        ratio = self._text(float(gain_ratio(gain, arithmetic.split_info)))
        yield Line("", str(GAIN_RATIO.name), "", f"{self._text(gain)} ÷ {info}", ratio)

    def _after(self, arithmetic: Arithmetic) -> tuple[str, str]:
        """The formula and the value of the branches' mean impurity."""
        known = count(arithmetic.known.weight)
        terms = [f"{count(branch.weight)}/{known} × {self._text(branch.impurity)}" for branch in arithmetic.branches]
        return joined_terms(terms, "+"), self._text(arithmetic.impurity_after)

    def _group(self, step: str, subject: str, group: Group) -> Line:
        if self._schema.is_regression:
            mean, total = rounded(group.mean, group.impurity**0.5), count(group.weight)
            size = tr("weight {weight}", weight=total) if self._is_weighted else rows_text(group.weight)
            # Translators: as in "15 rows, mean 3.2" or "weight 15, mean 3.2".
            detail = tr("{size}, mean {mean}", size=size, mean=mean)
            formula = squared_error_formula(mean, rounded(group.impurity * group.weight), total)
        else:
            weights = zip(group.classes, self._schema.classes, strict=True)
            classes = all_of(
                [class_count_text(weight, name) for weight, name in weights if weight > 0], MOST_CATEGORIES
            )
            detail = tr("by weight, {classes}", classes=classes) if self._is_weighted else str(classes)
            formula = self._criterion.formula(_fractions(group.classes))
        return Line(step, subject, detail, formula, self._text(group.impurity))

    def _text(self, number: float) -> str:
        return gain_text(number, self._schema)


def _fractions(weights: Floats) -> list[str]:
    total = count(weights.sum())
    return [f"{count(weight)}/{total}" for weight in weights if weight > 0]


def lines_html(lines: Sequence[Line]) -> Markup:
    """Return the lines under their steps, with the fractions of their formulas stacked."""
    parts = []
    for line in lines:
        if line.step:
            parts.append(tag("div", line.step, kind="step"))
        fraction = r'<span class="fraction"><span>\1</span><i>/</i><span>\2</span></span>'
        stacked = Markup(_FRACTION.sub(fraction, safe(line.formula)))
        subject = tag("span", line.subject, " ", tag("small", line.detail), kind="subject")
        result = tag("b", f"= {line.result}" if line.result else "")
        parts.append(tag("div", subject, tag("span", stacked, kind="formula"), result, kind="line"))
    return tag("div", *parts, kind="arithmetic")
