"""A hall of phones, under the limits on sockets that macOS and Windows have."""

import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from tests.remote import Remote, connect

PHONES = 120
#: A browser opens so many to one server.
CONNECTIONS = 6
FILES = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, {}))"
SELECT = """
import select
def limited(*lists, real=select.select):
    if sum(map(len, lists[:3])) > 512:
        raise ValueError("too many file descriptors in select()")
    return real(*lists)
select.select = limited
del select.poll
"""
#: Run before the server starts, and whether every connection can then stay open.
LIMITS = {
    "256 files": (FILES.format("resource.getrlimit(resource.RLIMIT_NOFILE)[1]"), True),
    "256 files, and no more to be had": (FILES.format(256), False),
    "512 sockets in select": (SELECT, True),
}


@pytest.fixture
def many_files():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


@pytest.mark.parametrize("limit", LIMITS)
def test_every_phone_is_served(serve, tmp_path, command_env, many_files, limit):
    code, has_room = LIMITS[limit]
    (tmp_path / "sitecustomize.py").write_text(code)
    path = f"{tmp_path}:{command_env.get('PYTHONPATH', '')}"
    server = serve(env={"PYTHONPATH": path, "HUAPAI_WORKERS": "2"})
    client = Remote(server)
    table = client.post("/api/v1/tables", json={"seats": ["human"] * 3}).json["id"]

    def fetch(connection):
        connection.request("GET", "/healthz")
        answer = connection.getresponse()
        return answer.status, answer.read() and not answer.will_close

    with ExitStack() as stack, ThreadPoolExecutor(60) as threads:
        phones = [
            stack.enter_context(closing(connect(server.url))) for _ in range(PHONES * CONNECTIONS)
        ]
        for _ in range(2):
            statuses, kept = zip(*threads.map(fetch, phones), strict=True)
            assert set(statuses) == {200} and all(kept) == has_room
        with client.stream(f"/api/v1/tables/{table}/stream") as versions:
            assert next(versions) == client.get(f"/api/v1/tables/{table}").json["revision"]
