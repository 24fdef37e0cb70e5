"""Imports go one way, and each library stays in the layers that need it."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "explorer"
ENGINE = {"errors", "tree", "learn", "analysis"}
MAY_IMPORT = {
    "errors": set(),
    "tree": {"errors"},
    "learn": {"errors", "tree"},
    "data": {"errors", "tree"},
    "analysis": {"errors", "tree", "learn"},
    "model": ENGINE | {"data"},
    "render": ENGINE | {"data", "model"},
    "lessons": ENGINE | {"data", "model", "render"},
    "ui": ENGINE | {"data", "model", "render", "lessons"},
    "cli": ENGINE | {"data", "model", "render"},
    "estimator": ENGINE | {"data", "render"},
    "scripting": ENGINE | {"data", "model", "render", "estimator"},
    "__init__": {"errors", "data", "estimator", "scripting"},
    "__main__": {"cli"},
}


def imports_by_layer():
    found = {}
    for path in PACKAGE.rglob("*.py"):
        names = found.setdefault(path.relative_to(PACKAGE).parts[0].removesuffix(".py"), set())
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                names.update(f"{node.module}.{alias.name}" for alias in node.names)
    return found


IMPORTS = imports_by_layer()


def libraries(layer):
    return {name.split(".")[0] for name in IMPORTS[layer]} - {"explorer"} - sys.stdlib_module_names


@pytest.mark.parametrize("layer", sorted(IMPORTS))
def test_a_layer_imports_only_those_below_it(layer):
    used = {name.split(".")[1] for name in IMPORTS[layer] if name.startswith("explorer.")} & set(IMPORTS)
    assert used - {layer} <= MAY_IMPORT[layer]


@pytest.mark.parametrize("layer", ["tree", "learn"])
def test_the_engine_needs_numpy_alone(layer):
    assert libraries(layer) == {"numpy"}


def test_only_the_app_imports_streamlit():
    assert [layer for layer in IMPORTS if "streamlit" in libraries(layer)] == ["ui"]


def test_importing_the_package_loads_no_app_library():
    code = "import sys, explorer; print(sorted({'streamlit', 'plotly', 'sklearn'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=PACKAGE.parent, text=True).strip() == "[]"
