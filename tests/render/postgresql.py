"""A throw-away PostgreSQL server, which listens only on a socket in a folder of its own."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg


def programs():
    """The folder of `initdb` and `pg_ctl`, which Debian keeps off the PATH."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)]
    return next((Path(path).resolve().parent for path in found if path), None)


@contextmanager
def serve():
    """Yield a connection."""
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    # Not pytest's folder: another user cannot enter that, and a socket's path must be short.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            clean = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
            command = [programs() / program, "--pgdata=data", *arguments]
            subprocess.run(command, user=user, cwd=folder, env=clean | {"LC_ALL": "C"}, check=True)

        run("initdb", "--username=tests", "--auth=trust", "--encoding=UTF8", "--no-sync")
        settings = f"-c listen_addresses= -k {folder} -p 5432 -c fsync=off -c jit=off"
        run("pg_ctl", "--log=log", f"--options={settings}", "start")
        try:
            with psycopg.connect(host=folder, port=5432, user="tests", dbname="postgres", autocommit=True) as database:
                yield database
        finally:
            run("pg_ctl", "--mode=immediate", "stop")
