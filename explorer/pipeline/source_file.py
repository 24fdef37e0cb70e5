"""A file's bytes, and the digest that stands for them."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    raw: bytes = field(repr=False)
    sample: str | None = None  # its key, if it is one of the samples and so is public

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.raw).hexdigest()
