"""What the rows can say about a model that the model itself often does not: names, categories and classes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.dataframe_to_dataset import Table, as_table, as_target, label_of, positional_names
from explorer.tree.dataset import Column


@dataclass(frozen=True, eq=False)
class Hints:
    """Each is used only where the model is silent, and only if it fits the model."""

    names: Sequence[str] = ()
    categories: Mapping[int, Sequence[Any]] = field(default_factory=dict)  # of each pandas Categorical, by position
    classes: Sequence[Any] = ()  # sorted
    target: str = "y"
    rows: Table | None = None  # they show which codes occur in a column whose categories have no names

    @classmethod
    def of(cls, X: Any = None, y: Any = None) -> "Hints":
        hints = cls(rows=None if X is None or hasattr(X, "toarray") else as_table(X))
        if isinstance(rows := hints.rows, pd.DataFrame):
            categories = {
                j: list(kind.categories) for j, kind in enumerate(rows.dtypes) if isinstance(kind, pd.CategoricalDtype)
            }
            names = list(rows.columns) if all(isinstance(name, str) for name in rows.columns) else []
            hints = replace(hints, names=names, categories=categories)
        if y is None:
            return hints
        target = as_target(y)
        classes = pd.factorize(target.dropna().to_numpy(), sort=True)[1].tolist()
        return replace(hints, classes=classes, target="y" if target.name is None else str(target.name))

    def for_columns(self, own_names: Sequence[str], n_columns: int) -> "Hints":
        """Return the hints with a name for each of a model's columns, and in the model's order."""
        if not own_names:
            fits = len(self.names) == n_columns
            return replace(self, names=self.names if fits else positional_names(n_columns))
        positions = {name: j for j, name in enumerate(self.names)}
        place = {spelling: positions[name] for spelling, name in by_spelling(self.names).items()}
        if not all(name in place for name in own_names):
            return replace(self, names=own_names)
        order = [place[name] for name in own_names]
        return replace(
            self,
            names=[self.names[j] for j in order],
            categories={new: self.categories[old] for new, old in enumerate(order) if old in self.categories},
            rows=self.rows.iloc[:, order] if isinstance(self.rows, pd.DataFrame) else self.rows,
        )

    def codes_in(self, feature: int) -> set[int]:
        """Return the whole numbers from 0 up that the rows hold in a column."""
        if self.rows is None or feature >= self.rows.shape[1]:
            return set()
        values = self.rows.iloc[:, feature] if isinstance(self.rows, pd.DataFrame) else self.rows[:, feature]
        numbers = pd.to_numeric(pd.Series(pd.unique(values)), errors="coerce").to_numpy(np.float64, na_value=np.nan)
        return set(numbers[(numbers >= 0) & (numbers < 2**31)].astype(int).tolist())

    def target_with(self, n_classes: int, own_classes: Sequence[Any] = ()) -> Column:
        """Return the target's column, which is numeric if there are no classes."""
        if not n_classes:
            return Column(self.target)
        classes = next(each for each in (own_classes, self.classes, range(n_classes)) if len(each) == n_classes)
        return Column(self.target, "categorical", labels_of(classes))


def by_spelling(names: Sequence[str]) -> dict[str, str]:
    """Return each of a table's names by the ways in which a model may spell it: LightGBM writes `_` for a space."""
    return {name.replace(" ", "_"): name for name in names} | {name: name for name in names}


def are_names(names: Sequence[str]) -> bool:
    """Return whether a booster's names for its columns are more than their positions."""
    return any(name not in (str(j), f"Column_{j}") for j, name in enumerate(names))


def labels_of(values: Sequence[Any]) -> tuple[str, ...]:
    """Return each value's label. Those that read alike, as 1 and "1" do, are numbered."""
    labels: dict[str, None] = {}
    for place, value in enumerate(values):
        label = label_of(value)
        while label in labels:
            label += f" ({place})"
        labels[label] = None
    return tuple(labels)


NO_HINTS = Hints()
