"""Files of earlier format versions, rewritten as today's. Each step takes a JSON document one version further.

A new setting needs no step, as long as its default is what was done before it existed: absent keys take their defaults.
A step runs before any check, so it passes over whatever it does not find, and loading then names the damage.
"""

from collections.abc import Callable
from typing import Any

from explorer.data.column_format import BY_LAST_SIGN
from explorer.data.numbers import is_number

Document = dict[str, Any]


def _from_version_1(document: Document) -> None:
    _name_the_task(document)
    _keep_the_scale(document)


def _keep_the_scale(document: Document) -> None:
    """Version 1 read a workbook's 30% as 0.3 if its number format went on after the sign, as 0.0%_) does."""
    name, formats = _at(document, "source", "name"), _at(document, "formats")
    if isinstance(name, str) and name.lower().endswith((".xlsx", ".xlsm")) and isinstance(formats, list):
        for form in formats:
            if isinstance(form, dict):
                form.setdefault("scale", BY_LAST_SIGN)


def _name_the_task(document: Document) -> None:
    """Version 1 took any 20 numbers for classes. Decimals are amounts now, so such a tree must name its task."""
    selection, classes = _at(document, "recipe", "selection"), _at(document, "schema", "target", "categories")
    if isinstance(selection, dict) and selection.get("task") is None and isinstance(classes, list):
        numbers = [label for label in classes if isinstance(label, str) and is_number(label)]
        if not all(label.lstrip("-").isdecimal() for label in numbers):
            selection["task"] = "classification"


_STEPS: tuple[Callable[[Document], None], ...] = (_from_version_1,)
FORMAT_VERSION = len(_STEPS) + 1


def migrate(document: Document, version: int) -> None:
    """Rewrite a document of this version, in place, as one of FORMAT_VERSION."""
    for step in _STEPS[version - 1 :]:
        step(document)


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
