"""The databases that exported SQL is run in. Without PostgreSQL its tests skip, except in CI, where they must run."""

import os
from functools import partial

import pytest

from tests.render import postgresql
from tests.render.databases import Database, run_duckdb, run_postgresql, run_sqlite


@pytest.fixture(scope="session")
def postgres():
    if not postgresql.programs():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No PostgreSQL server found: install it, or put its initdb on PATH")
    with postgresql.serve() as connection:
        yield connection


@pytest.fixture(params=["sqlite", "duckdb", "postgresql"])
def database(request):
    if request.param == "postgresql":
        return Database("postgresql", partial(run_postgresql, request.getfixturevalue("postgres")))
    return Database(request.param, {"sqlite": run_sqlite, "duckdb": run_duckdb}[request.param])
