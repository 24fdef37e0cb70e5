"""A split's arithmetic, written out with the node's own numbers in the formulas."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from explorer.builder.algorithms import Algorithm
from explorer.explain.arithmetic import Arithmetic, Group
from explorer.explain.competitors import Competitor
from explorer.render.markup import Markup, safe, table, tag
from explorer.text.conditions import MOST_CATEGORIES, condition_text
from explorer.text.nodes import gain_text
from explorer.text.numbers import count, rounded
from explorer.text.words import counted, listed
from explorer.tree.arrays import Floats
from explorer.tree.condition import branch_condition
from explorer.tree.dataset import Schema
from explorer.tree.split import Split

MOST_TERMS = 12
_FRACTION = re.compile(r"(\d[\d.,e+-]*)/(\d[\d.,]*)")


@dataclass(frozen=True)
class Line:
    step: str  # begins a new step of the sum; blank within one
    subject: str
    detail: str
    formula: str
    result: str


class WorkedSum:
    def __init__(self, schema: Schema, algorithm: Algorithm) -> None:
        self._schema, self._algorithm, self._measure = schema, algorithm, str(algorithm.criterion.term.name)

    def lines(self, arithmetic: Arithmetic, split: Split, competitor: Competitor | None) -> list[Line]:
        """`rival` is given when the split is the column's own best, whose score may carry C4.5's penalty."""
        return [*self._before(arithmetic), *self._branches(arithmetic, split), *self._scores(arithmetic, competitor)]

    def each_alone(self, sums: dict[int, Arithmetic], feature: int) -> list[Line]:
        column = self._schema.features[feature]
        return [
            Line("Each category against the rest" * (i == 0), column.categories[code], "", *self._after(arithmetic))
            for i, (code, arithmetic) in enumerate(sums.items())
        ]

    def _before(self, arithmetic: Arithmetic) -> Iterator[Line]:
        yield self._group(f"{_titled(self._measure)} before the split", "this node", arithmetic.node)
        if arithmetic.unknown_weight:
            yield self._group("", "its rows with a known value", arithmetic.known)

    def _branches(self, arithmetic: Arithmetic, split: Split) -> Iterator[Line]:
        for branch, group in enumerate(arithmetic.branches[:MOST_TERMS]):
            condition = branch_condition(split, branch, self._schema)
            subject = condition_text(condition, self._schema, MOST_CATEGORIES)
            yield self._group(f"{_titled(self._measure)} of each branch" * (branch == 0), subject, group)
        if (more := len(arithmetic.branches) - MOST_TERMS) > 0:
            yield Line("", f"and {counted(more, 'more branch', 'more branches')}", "", "", "")

    def _scores(self, arithmetic: Arithmetic, competitor: Competitor | None) -> Iterator[Line]:
        algorithm, total, gain = self._algorithm, count(arithmetic.node.weight), arithmetic.gain
        name = "conditional entropy" if self._measure == "entropy" else f"weighted {self._measure}"
        formula, after = self._after(arithmetic)
        yield Line("What is left, and what is gained", name, "each branch by its share of the rows", formula, after)
        formula, detail = f"{self._text(arithmetic.known.impurity)} − {after}", "before less after"
        if arithmetic.unknown_weight:
            formula = f"{count(arithmetic.known.weight)}/{total} × ({formula})"
            detail += ", times the share known"
        yield Line("", str(algorithm.criterion.gain.name), detail, formula, self._text(gain))
        if competitor and competitor.penalty:
            formula = f"{self._text(gain)} − log₂({competitor.n_cuts}) ÷ {total}"
            gain -= competitor.penalty
            yield Line("", "reduced gain", f"for picking from {competitor.n_cuts:,} cuts", formula, self._text(gain))
        if algorithm.ranking.by_gain_ratio and arithmetic.split_info > 0:
            info, formula = self._text(arithmetic.split_info), _entropy_formula(arithmetic.parts)
            detail = "entropy of the branches' sizes" + ", unknowns as one more" * bool(arithmetic.unknown_weight)
            yield Line("Marking down many branches", "split information", detail, formula, info)
            yield Line("", "gain ratio", "", f"{self._text(gain)} ÷ {info}", self._text(gain / arithmetic.split_info))

    def _after(self, arithmetic: Arithmetic) -> tuple[str, str]:
        known = count(arithmetic.known.weight)
        terms = [f"{count(side.weight)}/{known} × {self._text(side.impurity)}" for side in arithmetic.branches]
        return _joined(terms, "+"), self._text(arithmetic.impurity_after)

    def _group(self, step: str, subject: str, group: Group) -> Line:
        if self._schema.is_regression:
            mean = rounded(group.mean, group.impurity**0.5)
            total, squares = count(group.weight), rounded(group.impurity * group.weight)
            detail = f"{counted(group.weight, 'row')}, mean {mean}"
            formula = f"Σ(y − {mean})² ÷ {total} = {squares} ÷ {total}"
        else:
            present = [(name, rows) for name, rows in zip(self._schema.classes, group.classes, strict=True) if rows > 0]
            detail = listed([f"{count(rows)} {name}" for name, rows in present], "and", MOST_CATEGORIES)
            formula = (_entropy_formula if self._measure == "entropy" else _gini_formula)(group.classes)
        return Line(step, subject, detail, formula, self._text(group.impurity))

    def _text(self, number: float) -> str:
        return gain_text(number, self._schema)


def _fractions(weights: Floats) -> list[str]:
    total = count(weights.sum())
    return [f"{count(weight)}/{total}" for weight in weights if weight > 0]


def _entropy_formula(weights: Floats) -> str:
    return "− " + _joined([f"{share} log₂ {share}" for share in _fractions(weights)], "−")


def _gini_formula(weights: Floats) -> str:
    return "1 − " + _joined([f"({share})²" for share in _fractions(weights)], "−")


def _joined(terms: Sequence[str], sign: str) -> str:
    more = [f"… ({len(terms) - MOST_TERMS:,} more)"] if len(terms) > MOST_TERMS else []
    return f" {sign} ".join([*terms[:MOST_TERMS], *more])


def _titled(text: str) -> str:
    return text[0].upper() + text[1:]


def lines_html(lines: Sequence[Line]) -> Markup:
    rows: list[tuple[str, Sequence[str]]] = []
    for line in lines:
        if line.step:
            rows.append(("step", [line.step, "", ""]))
        stacked = Markup(
            _FRACTION.sub(r'<span class="fraction"><span>\1</span><span>\2</span></span>', safe(line.formula))
        )
        subject = tag("span", line.subject, tag("small", line.detail))
        rows.append(("", [subject, stacked, tag("b", f"= {line.result}" if line.result else "")]))
    return tag("div", table([], rows), kind="sum")
