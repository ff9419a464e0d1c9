"""The app on a fresh database, its clients, and the command line."""

import os
import shutil
import subprocess
import sys
import uuid

import pytest
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache

from recorder.bots.self_play import play_game
from replay_web.app import create_app
from replay_web.platform.settings import Settings
from replay_web.platform.storage.database import open_database
from tests import postgres

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture(scope="session")
def postgres_server():
    with postgres.running() as server:
        yield server


@pytest.fixture
def postgres_url(postgres_server):
    """The address of a new, empty PostgreSQL database."""
    return postgres_server.new_database(f"test_{uuid.uuid4().hex}")


@pytest.fixture
def database_url(request):
    """None for SQLite. A test marked `both_databases` runs again on PostgreSQL."""
    on_postgres = getattr(request, "param", "sqlite") == "postgresql"
    return request.getfixturevalue("postgres_url") if on_postgres else None


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    """A data folder to copy, since the migrations take longer than most tests."""
    folder = tmp_path_factory.mktemp("migrated") / "data"
    open_database(Settings(folder)).dispose()
    return folder


@pytest.fixture(scope="session")
def migrated_postgres(postgres_server, tmp_path_factory):
    """The name of a database to copy."""
    url = postgres_server.new_database("migrated")
    open_database(Settings(tmp_path_factory.mktemp("unused"), url)).dispose()
    return "migrated"


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def app(request, tmp_path, database_url, compiled_templates):
    if database_url:
        template = request.getfixturevalue("migrated_postgres")
        request.getfixturevalue("postgres_server").copy_if_empty(database_url, template)
    elif not (tmp_path / "data").exists():
        shutil.copytree(request.getfixturevalue("migrated_sqlite"), tmp_path / "data")
    app = create_app(Settings(tmp_path / "data", database_url))
    app.jinja_env.bytecode_cache = compiled_templates
    app.testing = True
    yield app
    app.extensions["database"].dispose()


@pytest.fixture
def new_client(app):
    """Makes visitors, each with their own cookies, who read English."""

    def make():
        client = app.test_client()
        client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "en"
        return client

    return make


@pytest.fixture
def client(new_client):
    return new_client()


@pytest.fixture(scope="session")
def won_record():
    """A game between greedy bots that ends in a win."""
    games = (play_game(["greedy"] * 3, seed) for seed in range(50))
    return next(game for game in games if game.events[-1].type == "win")


@pytest.fixture
def command_env(tmp_path):
    """The environment of a command, which keeps it away from the developer's own data."""
    ours = {name: value for name, value in os.environ.items() if not name.startswith("HUAPAI_")}
    return ours | {"LC_ALL": "C.UTF-8", "HUAPAI_DATA": str(tmp_path / "data")}


@pytest.fixture
def huapai(tmp_path, command_env):
    """Runs the real command in a temporary folder, and checks that it shows no traceback."""

    def run(*arguments, input=b"", env=None):
        done = subprocess.run(
            [sys.executable, "-m", "replay_web", *map(str, arguments)],
            input=input.encode() if isinstance(input, str) else input,
            capture_output=True,
            cwd=tmp_path,
            env=command_env | (env or {}),
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr and "HUAPAI_DEBUG" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture
def serve(tmp_path, command_env):
    """Starts real `huapai serve` processes. Each has `.url` and `.owner_link`."""
    started = []

    def start(*arguments, env=None, stderr=None):
        process = subprocess.Popen(
            [sys.executable, "-m", "replay_web", "serve", "--port", "0", *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=stderr,
            encoding="utf-8",
            cwd=tmp_path,
            env=command_env | {name: value for name, value in (env or {}).items() if value},
        )
        started.append(process)
        process.url, process.owner_link = (process.stdout.readline().split()[-1] for _ in range(2))
        return process

    yield start
    for process in started:
        process.terminate()
        process.wait()
        process.stdout.close()
