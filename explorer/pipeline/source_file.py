"""A file's bytes, and the digest that stands for them."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from explorer.data.formats.file_formats import recognise
from explorer.data.formats.workbook import open_sheets
from explorer.errors import InputError


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    raw: bytes = field(repr=False)
    sample: str | None = None  # its key, if it is one of the samples and so is public

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.raw).hexdigest()

    @cached_property
    def layout_options(self) -> tuple[str, ...]:
        """The fields of `ReadOptions` that say where its cells are; none if it is refused whatever they say."""
        with suppress(InputError):
            return recognise(self.raw)[0].layout_options
        return ()

    @cached_property
    def sheets(self) -> tuple[str, ...]:
        """The names of its sheets, if it is a workbook that can be opened."""
        with suppress(InputError):
            file_format, raw, _ = recognise(self.raw)
            if file_format.sheets:
                return tuple(sheet.name for sheet in open_sheets(file_format.sheets, raw))
        return ()
