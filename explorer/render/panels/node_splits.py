"""“Why this split?” and Arithmetic at one node, in the parts that the app, a notebook and the exported page lay out."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

from explorer.explain.competitors import Competitor, competitors, cut_gains
from explorer.explain.node_column import NodeColumn
from explorer.pipeline.model import Model
from explorer.pipeline.plain_thresholds import plain_competitors
from explorer.render.markup import Markup, tag
from explorer.render.panels.arithmetic import Line, split_lines
from explorer.render.panels.column_choice import first_shown, shown_split, threshold_note
from explorer.render.panels.column_picture import categories_html, numbers_html
from explorer.render.panels.competitors import ranked, shortlist_html
from explorer.render.panels.imported_split import made_split
from explorer.text.messages import Message
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Dataset, Rows
from explorer.tree.routing import rows_at
from explorer.tree.split import Split
from explorer.tree.tree import Origin

MOST_COMPETITORS = 300
NO_SPLIT = Message("There is no split to work out here: the rows all agree, or no column can part them.")
NO_ROWS = Message("None of the given rows comes this way, so there is nothing to work out.")


def competitors_of(model: Model, train: Dataset, node: int, rows: Rows) -> list[Competitor]:
    """Return each column's best split of a node's rows, in column order. A pure node has none."""
    found = [] if model.grown.origin[node] == Origin.PURE else competitors(train, model.recipe.settings, rows)
    return plain_competitors(found, model, train, rows, node)


@dataclass(frozen=True, eq=False)
class NodeSplits:
    """Each column's best split of a node's training rows. Nothing here depends on alpha."""

    model: Model
    train: Dataset
    node: int
    rows: Rows  # of `train`, those that reach the node
    competitors: list[Competitor]

    @classmethod
    def search(cls, model: Model, train: Dataset, node: int) -> "NodeSplits":
        rows = rows_at(model.grown, train.X, node)
        return cls(model, train, node, rows, competitors_of(model, train, node, rows))

    @cached_property
    def choices(self) -> list[Competitor]:
        """The competitors that have a split, the best first."""
        return [each for each in ranked(self.competitors) if each.split]

    @property
    def has_no_rows(self) -> bool:
        """Whether it is a node of another library's tree that none of the given rows reaches."""
        return bool(self.model.grown.is_imported and self.model.grown.is_empty[self.node])

    def chosen(self, name: str | None) -> Competitor | None:
        """Return the choice of this column, or else the node's own, or else the best."""
        grown = self.model.grown
        named = next((each for each in self.choices if grown.schema.names[each.feature] == name), None)
        return named or (first_shown(grown, self.node, self.choices) if self.choices else None)

    def ranking_html(
        self, chosen: Competitor | None, most: int = MOST_COMPETITORS, opened: Container[int] | None = None
    ) -> Markup:
        """Given `opened`, the other features show their figures alone."""
        grown, feature = self.model.grown, chosen.feature if chosen else None
        used, made = grown.features_above(self.node), made_split(grown, self.node, self.competitors)
        return shortlist_html(self.competitors, grown.schema, self.model.algorithm, feature, most, used, opened, made)

    def column(self, competitor: Competitor) -> NodeColumn:
        return NodeColumn.of(self.model.grown, self.train, self.rows, competitor.feature)

    def split(self, competitor: Competitor) -> Split:
        return shown_split(self.model.grown, self.node, competitor)

    def cuts(self, competitor: Competitor) -> tuple[Floats, Floats]:
        """Return the threshold and the gain of every cut of a column that has an order."""
        return cut_gains(self.train, self.model.recipe.settings, self.rows, competitor.feature)

    def picture_html(self, competitor: Competitor, cuts: tuple[Floats, Floats] | None = None) -> str:
        """`cuts` are this competitor's, if they have been worked out already."""
        grown, column, split = self.model.grown, self.column(competitor), self.split(competitor)
        feature = grown.schema.features[competitor.feature]
        if feature.is_nominal:
            return categories_html(column, split, grown)
        draw = categories_html if feature.is_ordered else numbers_html
        return draw(column, split, cuts=cuts or self.cuts(competitor), tree=grown)

    def note(self, competitor: Competitor) -> str:
        """Return what is said under the picture, if anything."""
        grown = self.model.grown
        return "" if grown.schema.features[competitor.feature].is_nominal else threshold_note(grown, competitor)

    def picture_with_note(self, competitor: Competitor) -> str:
        note = self.note(competitor)
        return self.picture_html(competitor) + (tag("small", note) if note else "")

    def arithmetic(self, competitor: Competitor) -> list[Line]:
        return split_lines(self.model.grown, self.column(competitor), self.split(competitor), competitor)
