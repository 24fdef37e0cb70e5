"""What the reader of any kind of file hands over."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from explorer.data import limits
from explorer.data.cells import Strings, quoted
from explorer.data.column_names import default_name
from explorer.data.declared import Declared
from explorer.data.locate_table import EMPTY_FILE, Layout
from explorer.data.options import ReadOptions
from explorer.errors import InputError
from explorer.text.messages import Message, Text


@dataclass(frozen=True, eq=False)
class Contents:
    layout: Layout
    options: ReadOptions  # with the guesses filled in, and None for what this kind of file does not have
    notes: tuple[Text, ...] = ()
    declared: Mapping[str, Declared] = field(default_factory=dict)  # by column name
    sheets: tuple[str, ...] = ()


def declared_contents(
    columns: Sequence[tuple[str, Strings, Declared]],
    options: ReadOptions,
    notes: Sequence[Text] = (),
    encoding: str | None = None,
) -> Contents:
    """Return the contents of a file that names its own columns, and so has no titles or totals to look for."""
    names = [name.strip() or default_name(position) for position, (name, _, _) in enumerate(columns)]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(Message("Two columns are called {column}. Rename one.", column=quoted(repeated[0])))
    if not columns or not len(columns[0][1]):
        raise InputError(EMPTY_FILE)
    limits.check_rows(len(columns[0][1]))
    n_kept = len(columns[0][1]) - (options.skip_last or 0)
    if not 0 < n_kept <= len(columns[0][1]):
        raise InputError(
            Message(
                "The number of rows to skip must be from 0 to {most}, which leaves one.",
                most=f"{len(columns[0][1]) - 1:,}",
            )
        )
    declared = {
        name: replace(said, cells={kind: text[:n_kept] for kind, text in said.cells.items()})
        for name, (_, _, said) in zip(names, columns, strict=True)
    }
    headings = {name: typed for name, (typed, _, _) in zip(names, columns, strict=True) if typed and typed != name}
    texts = [text[:n_kept] for _, text, _ in columns]
    layout = Layout(names, texts, 1, False, (), headings=headings, n_skipped_last=options.skip_last or 0)
    options = replace(options, encoding=encoding, separator=None, sheet=None, decimal=".")
    return Contents(layout, options, tuple(notes), declared)


@contextmanager
def refusing(message: Message) -> Iterator[None]:
    """Refuse the file with this message if its library fails, as on a damaged file it can in any way."""
    try:
        yield
    except InputError:
        raise
    except Exception:
        raise InputError(message) from None
