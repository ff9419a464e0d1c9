"""A PostgreSQL of the tests' own, in a temporary folder and reachable only by a socket in it."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest


class Server:
    def __init__(self, programs, folder):
        self.programs, self.folder = programs, folder
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        self._run("initdb", "--auth=trust", "--username=test", "--encoding=UTF8", "--no-sync")

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", f"{self.folder}/data", *arguments]
        environment = os.environ | {"LC_ALL": "C"}
        subprocess.run(
            command,
            user=self.user,
            cwd=self.folder,
            env=environment,
            check=True,
            capture_output=True,
        )

    def start(self):
        options = f"-c listen_addresses='' -c fsync=off -k {self.folder}"
        self._run("pg_ctl", "-o", options, "-l", f"{self.folder}/log", "--wait", "start")

    def stop(self):
        self._run("pg_ctl", "--mode=fast", "--wait", "stop")

    def url(self, database):
        return f"postgresql://test@/{database}?host={self.folder}"

    def new_database(self, name):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def copy_if_empty(self, url, template):
        with psycopg.connect(url) as connection:
            name = connection.info.dbname
            if connection.execute("SELECT FROM pg_stat_user_tables").rowcount:
                return
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name}")
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")


@contextmanager
def running():
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    initdb = next(filter(None, found), None)
    if initdb is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    with tempfile.TemporaryDirectory(prefix="huapai-pg-") as folder:
        server = Server(Path(initdb).resolve().parent, folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()
