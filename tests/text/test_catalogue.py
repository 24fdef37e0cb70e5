"""Every text for a reader is marked, is in the catalogue, and can be translated."""

import ast
import re
from string import Formatter

from babel.messages.pofile import read_po

from tests.text.catalogue import KEYWORDS, PACKAGE, TEMPLATE, template_bytes

MODULES = {path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")}
HOLD_OTHER_TEXT = {
    "text/screens.py",  # the names that released links use
    "data/left_out_reasons.py",  # ids that the summary has had since its release
    "data/dates.py",  # months as files spell them
    "render/exports/python.py",  # code
    "render/exports/rebuild.py",
}
MARKED = [
    (f"{name}:{call.lineno}", call)
    for name, module in MODULES.items()
    for call in ast.walk(module)
    if isinstance(call, ast.Call) and getattr(call.func, "id", "") in KEYWORDS and name != "text/messages.py"
]


def has_context(call):
    return "context" in call.func.id.lower()


def english_of(call):
    return call.args[1:2] if has_context(call) else call.args[: 2 if "plural" in call.func.id.lower() else 1]


def places_in(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_the_catalogue_is_up_to_date():
    is_current = TEMPLATE.read_bytes() == template_bytes()
    assert is_current, "Run: python -m tests.text.catalogue"


def test_every_message_is_a_literal_that_the_catalogue_holds():
    with TEMPLATE.open("rb") as file:
        known = {text for message in read_po(file) for text in (message.id if message.pluralizable else [message.id])}
    assert [
        where for where, call in MARKED for text in english_of(call) if getattr(text, "value", 0) not in known
    ] == []


def test_no_message_is_both_with_and_without_a_plural():
    """gettext keys both by the singular, so one would lose its translation."""
    forms = {}
    for _, call in MARKED:
        if not has_context(call):
            forms.setdefault(call.args[0].value, set()).add(tuple(text.value for text in english_of(call)))
    assert [found for found in forms.values() if len(found) > 1] == []


def test_a_message_is_given_the_places_that_it_names():
    wrong = []
    for where, call in MARKED:
        named = set().union(*(places_in(text.value) for text in english_of(call)))
        given = {keyword.arg for keyword in call.keywords} | (named & {"n"} if len(english_of(call)) == 2 else set())
        may_be_filled_later = call.func.id.endswith("Message") and given <= named
        if not all(map(str.isidentifier, named)) or not (named == given or None in given or may_be_filled_later):
            wrong.append(where)
    assert wrong == []


def test_nothing_is_worded_when_a_module_is_imported():
    def run_at_import(node):
        yield node
        for child in ast.iter_child_nodes(node.args if isinstance(node, ast.FunctionDef | ast.Lambda) else node):
            yield from run_at_import(child)

    early = {id(node) for module in MODULES.values() for node in run_at_import(module)}
    assert [where for where, call in MARKED if call.func.id.startswith("tr") and id(call) in early] == []


def test_no_sentence_is_left_unmarked():
    def exempt(node):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
            yield node.value
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") in KEYWORDS:
            yield from node.args
        elif isinstance(node, ast.Call) and re.search(r"^(logging\.|re\.)|(?<!Input)Error$", ast.unparse(node.func)):
            yield from ast.walk(node)  # for developers

    found = []
    for name, module in MODULES.items():
        skipped = {id(each) for node in ast.walk(module) for each in exempt(node)}
        found += [
            f"{name}:{node.lineno} {node.value[:50]}"
            for node in ast.walk(module)
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in skipped
            if re.search(r"\b[A-Za-z][a-z]+ [a-z]+ [a-z]+\b", node.value) and name not in HOLD_OTHER_TEXT
        ]
    assert not found, "\n".join(found)
