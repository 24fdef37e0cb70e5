"""The columns to show a model's trees in: the user's own, wherever an input follows exactly from one of them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.column_names import unused_name
from explorer.data.dataframe_to_dataset import label_of, values_of
from explorer.errors import InputError
from explorer.importers.imported import Reading
from explorer.importers.pipelines.dummies import OTHER, TRUTH_VALUES
from explorer.importers.pipelines.rewritten_splits import Input
from explorer.importers.pipelines.trace import UNSCALED, Trace, Traces
from explorer.tree.arrays import Floats
from explorer.tree.dataset import UNSEEN, Column

TRANSFORMED = " (transformed)"  # it enters saved trees, so is not translated


@dataclass(frozen=True, eq=False)
class ShownColumn:
    reading: Reading
    inputs: dict[int, Input]  # those of the model that follow from it, by position
    values: Floats | None  # (n_rows,) in its codes, if there are rows

    def gives(self, inputs: Floats | None) -> bool:
        """Return whether these, the rows as the model really gets them, are just what its values lead to."""
        if inputs is None or (values := self.values) is None:
            return True
        return all(np.array_equal(each.of(values), inputs[:, j], equal_nan=True) for j, each in self.inputs.items())


@dataclass(frozen=True, eq=False)
class Encoding:
    """All that is known of the way from a table to a model's inputs."""

    given_names: Sequence[str]  # of the user's columns
    names: Sequence[str]  # of those of `table`, in which each set of dummies is one
    traces: Traces
    readings: Sequence[Reading]  # how the model reads each input, under the name that the last step gives it
    zero_is_missing: bool = False  # the steps give a sparse matrix, whose empty cells the model takes for missing
    table: pd.DataFrame | None = None
    inputs: Floats | None = None  # (n_rows, n_inputs) in the model's codes

    def shown_columns(self) -> list[ShownColumn]:
        """Return the table's columns that the model uses, and then the inputs that could not be traced to one."""
        by_source: dict[int, dict[int, Trace]] = {}
        for j, trace in enumerate(self.traces):
            if trace:
                by_source.setdefault(trace.source, {})[j] = trace
        shown = []
        for source, traces in sorted(by_source.items()):
            with suppress(InputError):  # such as text where numbers were expected
                shown += [next(filter(lambda each: each.gives(self.inputs), self._candidates(source, traces)), None)]
        found = [each for each in shown if each]
        traced, taken = {j for each in found for j in each.inputs}, {*self.given_names, *self.names}
        for j in sorted(set(range(len(self.readings))) - traced):
            # Under a column's own name, a file's values would be taken for it.
            name = unused_name(self._without_steps(self.readings[j].column.name, taken), taken, TRANSFORMED)
            taken.add(name)
            found.append(self._as_it_is(j, name))
        return found

    def _without_steps(self, name: str, taken: set[str]) -> str:
        """Return `age` for the first input such as `powertransformer__age`, of which a tile shows only the step."""
        column = name.rpartition("__")[2]
        is_first = column in self.given_names and column + TRANSFORMED not in taken
        return column if is_first and name not in self.given_names else name

    def _candidates(self, source: int, traces: dict[int, Trace]) -> Iterator[ShownColumn]:
        name, (j, first) = self.names[source], next(iter(traces.items()))
        cells = None if self.table is None else self.table.iloc[:, source]
        column, is_unfilled = self.readings[j].column, pd.isna(first.missing)
        is_plain = len(traces) == 1 and first.scaling == UNSCALED and is_unfilled
        if is_plain and (first.values is None or (column.is_categorical and first.values == TRUTH_VALUES)):
            yield self._as_it_is(j, name)
        elif any(trace.values is not None for trace in traces.values()):
            yield self._categories(name, traces, cells)
        elif column.is_categorical:  # the model's own categories, with the missing values filled in
            labels = {label: label for label in column.categories}
            yield self._categories(name, {j: replace(first, values=labels, unknown=OTHER)}, cells)
        elif all(self.readings[k].column.kind == "numeric" for k in traces):
            yield from self._numbers(name, traces, cells)

    def _as_it_is(self, j: int, name: str) -> ShownColumn:
        reading = self.readings[j]
        missing = 0.0 if self.zero_is_missing else reading.missing
        reading = replace(reading, column=replace(reading.column, name=name), missing=missing)
        return ShownColumn(reading, {j: Input(0)}, None if self.inputs is None else self.inputs[:, j])

    def _categories(self, name: str, traces: dict[int, Trace], cells: "pd.Series[Any] | None") -> ShownColumn:
        """The categories that only these rows have are listed too, and one for all others if they need it."""
        labels = tuple(dict.fromkeys(label for trace in traces.values() for label in trace.values or ()))
        column, values = Column(name, "categorical", labels, comparison="<="), None
        if cells is not None:
            new = cells[values_of(column, cells) == UNSEEN].unique()
            column = replace(column, categories=(*labels, *dict.fromkeys(map(label_of, new))))
            values = values_of(column, cells)
        traces = {j: trace for j, trace in traces.items() if trace.values is not None or trace.scaling.factor == 0}
        coded = {j: self._coded(j, trace.results([*column.categories, OTHER])) for j, trace in traces.items()}
        parts_others = not all(np.array_equal(each[-2], each[-1], equal_nan=True) for each in coded.values())
        if parts_others and OTHER not in column.categories:
            column = replace(column, categories=(*column.categories, OTHER))
        inputs = {
            j: Input(0, coded[j][-1], UNSCALED, coded[j][: len(column.categories)], each.saw_missing, each.is_one_hot)
            for j, each in traces.items()
        }
        unseen = column.categories.index(OTHER) if parts_others else UNSEEN
        return ShownColumn(Reading(column, unseen=unseen), inputs, values)

    def _numbers(self, name: str, traces: dict[int, Trace], cells: "pd.Series[Any] | None") -> Iterator[ShownColumn]:
        """A number that the model takes for missing is a gap in the scale, which no threshold can express."""
        j = next(iter(traces))
        if cells is None and (self.zero_is_missing or any(self.readings[k].missing is not None for k in traces)):
            return
        column = replace(self.readings[j].column, name=name)
        if scaled := [each.scaling for each in traces.values() if each.scaling.factor and each.scaling != UNSCALED]:
            column = replace(column, comparison="<=", centre=scaled[0].centre)
        values = None if cells is None else values_of(column, cells)
        for scalings in zip(*(trace.scaling.roundings() for trace in traces.values()), strict=True):
            inputs = {
                k: Input(0, self._coded(k, [trace.missing])[0], scaling, saw_missing=trace.saw_missing)
                for (k, trace), scaling in zip(traces.items(), scalings, strict=True)
            }
            if values is not None and self.inputs is not None and np.isnan(values).any():  # its rounding may differ too
                row = np.isnan(values).argmax()
                inputs = {k: replace(each, missing=self.inputs[row, k]) for k, each in inputs.items()}
            yield ShownColumn(Reading(column), inputs, values)

    def _coded(self, j: int, results: list[Any]) -> Floats:
        cells = pd.Series(results, dtype=object)
        if not self.readings[j].column.is_categorical or not any(isinstance(each, str) for each in results):
            with suppress(TypeError, ValueError):
                cells = cells.astype(np.float64)
        cells = cells.mask(cells == 0) if self.zero_is_missing else cells
        return self.readings[j].read(cells, from_array=True)
