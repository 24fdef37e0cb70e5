"""How categories are typed in the file. Exported code has no reader to merge ` yes` with `Yes`, so it lists both."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.data.match_new_file import match
from explorer.pipeline.model import Model
from explorer.pipeline.scoring import asked_columns
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.text.messages import Message
from explorer.tree.dataset import UNSEEN


@dataclass(frozen=True)
class Spellings:
    """The cells of one categorical column, by what they were read as."""

    of_code: list[list[str]]  # for each category: its own name first, then whatever else was read as it
    markers: list[str]  # cells that were read as missing, other than the empty one

    def of(self, codes: tuple[int, ...] | list[int]) -> list[str]:
        return [text for code in codes for text in self.of_code[code]]


def spellings(model: Model, train_test: TrainTestSplit | None) -> dict[str, Spellings]:
    """Return those of each categorical column that the tree asks about. Without the table, a category has only one."""
    schema = model.tree.schema
    columns = [column for column in asked_columns(model.tree) if column.is_categorical]
    found = {column.name: Spellings([[name] for name in column.categories], []) for column in columns}
    if train_test is None or not columns:
        return found
    table = train_test.train.table
    X, cells = match(table, replace(schema, features=tuple(columns)), model.formats).X, table.cells()
    for column, codes in zip(columns, X.T, strict=True):
        for row, cell in cells[column.name].drop_duplicates().dropna().items():
            if (code := codes[row]) != UNSEEN:
                texts = found[column.name].markers if np.isnan(code) else found[column.name].of_code[int(code)]
                texts += [text for text in dict.fromkeys([cell.strip(), cell]) if text and text not in texts]
    return found


def spelling_notes(known: dict[str, Spellings], train_test: TrainTestSplit | None) -> list[Message]:
    """Return what exported code must tell its reader about how it compares text."""
    if not known:
        return []
    if train_test is None:
        return [
            Message(
                "Text is compared exactly. Trim it, spell each category as it is spelled here, and turn markers "
                "such as ? and N/A into missing values: anything else counts as a new category."
            )
        ]
    return [
        Message(
            "Text is compared exactly. The spellings and markers for missing that occur in the training file are "
            "known here; any other, even in another letter case, counts as a new category."
        )
    ]
