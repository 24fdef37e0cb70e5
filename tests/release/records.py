"""Reading what the release recorded, and comparing with it."""

import csv
import io
import json
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from explorer.__main__ import main

TOP = Path(__file__).parents[2]
HELD = Path(__file__).parent / "v0_1"


def recorded(name):
    return json.loads((HELD / f"{name}.json").read_bytes())


def each(cases):
    """Run a test once for each case, under its name."""
    return pytest.mark.parametrize("case", cases.values(), ids=cases)


def about(value):
    """Equal to whatever differs from `value` only in the last digits of its floats."""
    if isinstance(value, dict):
        return {key: about(item) for key, item in value.items()}
    if isinstance(value, list):
        return [about(item) for item in value]
    return pytest.approx(value, rel=1e-8, abs=1e-10) if isinstance(value, float) else value


def assert_holds(found, expected):
    """`found` may have more keys."""
    assert {key: found[key] for key in expected if key in found} == about(expected)


def run(*arguments):
    """A command's status, standard output and standard error."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with chdir(TOP), redirect_stdout(out), redirect_stderr(err):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
    return status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode()


def output(*arguments):
    status, out, err = run(*arguments)
    assert status == 0, err
    return out


def cells(text):
    return list(csv.reader(io.StringIO(text)))


def scored(text, is_regression):
    """The output of `predict`: its header, then each row with numbers as numbers and all else as typed."""
    header, *rows = cells(text)
    first = header.index("prediction") + (not is_regression)
    return [header, *([*row[:first], *map(float, row[first:])] for row in rows)]
