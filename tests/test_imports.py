"""Imports go one way, and each library stays in the layers that need it."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "explorer"
WORDS = {"tree", "text", "errors", "interruption", "context"}
ENGINE = WORDS | {"builder", "evaluate", "explain"}
MAY_IMPORT = {
    "context": set(),
    "interruption": {"context"},
    "tree": {"interruption"},
    "text": {"tree", "context"},
    "errors": {"text"},
    "builder": WORDS,
    "data": WORDS,
    "importers": WORDS | {"builder", "data"},
    "evaluate": WORDS | {"builder"},
    "explain": WORDS | {"builder", "evaluate"},
    "pipeline": ENGINE | {"data", "importers"},
    "homework": ENGINE,
    "render": ENGINE | {"data", "pipeline", "homework"},
    "lessons": ENGINE | {"data", "pipeline", "render"},
    "ui": ENGINE | {"data", "importers", "pipeline", "homework", "render", "lessons"},
    "cli": ENGINE | {"data", "pipeline", "render", "lessons"},
    "notebook": ENGINE | {"data", "pipeline", "render"},
    "estimator": ENGINE | {"data", "exploring", "render"},
    "scripting": ENGINE | {"data", "notebook", "pipeline", "render"},
    "view": ENGINE | {"cli", "data", "notebook", "pipeline", "render", "scripting"},
    "exploring": ENGINE | {"data", "importers", "pipeline", "estimator", "scripting", "view"},
    "__init__": {"errors", "data", "estimator", "scripting", "exploring"},
    "__main__": {"cli"},
}


def imported(source, package):
    """The full name of everything that a module of this package imports."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def imports_by_layer():
    found = {}
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE.parent).parts
        names = imported(path.read_text(encoding="utf-8"), ".".join(parts[:-1]))
        found.setdefault(parts[1].removesuffix(".py"), set()).update(names)
    return found


IMPORTS = imports_by_layer()


def libraries(layer):
    return {name.split(".")[0] for name in IMPORTS[layer]} - {"explorer"} - sys.stdlib_module_names


def test_relative_imports_are_seen():
    source = "from . import split\nfrom ..ui.state import State\nfrom .. import cli"
    assert list(imported(source, "explorer.tree")) == ["explorer.tree.split", "explorer.ui.state.State", "explorer.cli"]


@pytest.mark.parametrize("layer", sorted(IMPORTS))
def test_a_layer_imports_only_those_below_it(layer):
    used = {name.split(".")[1] for name in IMPORTS[layer] if name.startswith("explorer.")} & set(IMPORTS)
    assert used - {layer} <= MAY_IMPORT[layer]


@pytest.mark.parametrize("layer", ["tree", "builder", "evaluate", "explain"])
def test_the_engine_needs_numpy_alone(layer):
    assert libraries(layer) == {"numpy"}


def test_only_the_app_imports_streamlit():
    assert [layer for layer in IMPORTS if "streamlit" in libraries(layer)] == ["ui"]


def test_importing_the_package_loads_no_app_library():
    code = "import sys, explorer; print(sorted({'streamlit', 'plotly', 'sklearn', 'babel'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=PACKAGE.parent, text=True).strip() == "[]"
