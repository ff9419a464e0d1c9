"""A real server, and outside programs that call it with nothing but HTTP and a cookie."""

import json
import os
import re
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import quote

from tests.compatibility.transcript import Transcript

API = "/api/v1"
#: The first review after an install waits for the solver to be compiled.
PATIENCE_SECONDS = 600


class Server(NamedTuple):
    url: str
    owner_link: str


class Answer(NamedTuple):
    status: int
    headers: object
    data: bytes

    @property
    def kind(self):
        return self.headers.get_content_type() if self.data else None

    @property
    def body(self):
        return json.loads(self.data) if self.kind == "application/json" else self.data


@contextmanager
def serving(folder):
    """One `huapai serve` for the whole scenario, with its data in `folder`."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("HUAPAI_")}
    command = [sys.executable, "-m", "replay_web", "serve", "--port", "0", "--data", folder]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, encoding="utf-8", cwd=folder, env=env
    ) as process:
        try:
            yield Server(*(process.stdout.readline().split()[-1] for _ in range(2)))
        finally:
            process.terminate()


class Visit:
    """One area's calls. `ids` fills the `{names}` in their addresses."""

    def __init__(self, server, area):
        self.server, self.transcript, self.ids = server, Transcript(area), {}

    def visitor(self):
        return Visitor(self)


class Visitor:
    """Call it with a request such as "GET /records/{game}", a body, and the fields to keep."""

    def __init__(self, visit):
        self.visit = visit
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        )

    def send(self, request, body=None, headers=None, prefix=API):
        """Asks without keeping anything. Bytes are sent as they are, and all else as JSON."""
        with self._response(request, body, headers, prefix) as response:
            return Answer(response.status, response.headers, response.read())

    def first_event(self, path):
        """The data of a stream's first event. Its status and content type are kept."""
        with self._response(f"GET {path}", None, None, API) as response:
            line = next(line for line in response if line.startswith(b"data:"))
            self._keep(f"GET {path}", Answer(response.status, response.headers, line), "", "")
        return line.removeprefix(b"data:").decode().strip()

    def _response(self, request, body, headers, prefix):
        method, path = request.split(" ", 1)
        url = self.visit.server.url.rstrip("/") + prefix
        url += quote(path.format(**self.visit.ids), safe="/?&=,")
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", "Accept-Language": "en"} | (headers or {})
        sent = urllib.request.Request(url, data, headers, method=method)
        try:
            return self.opener.open(sent, timeout=PATIENCE_SECONDS)
        except urllib.error.HTTPError as refusal:
            return refusal

    def __call__(self, request, body=None, *, headers=None, same="", types=""):
        answer = self.send(request, body, headers)
        assert answer.status < 300, (request, answer.status, answer.body)
        return self._keep(request, answer, same, types)

    def make(self, name, request, body=None, *, same="", types=""):
        """As a call, and the answer's `id` becomes `{name}`."""
        made = self(request, body, same=same, types=f"id {types}")
        self.visit.ids[name] = made["id"]
        return made

    def refused(self, request, body=None, *, headers=None, same=""):
        answer = self.send(request, body, headers)
        assert 400 <= answer.status < 500, (request, answer.status, answer.body)
        return self._keep(request, answer, f"error.code {same}", "error.message")

    def open(self, *paths):
        """Pages and downloads, of which the status and the content type are kept."""
        for path in paths:
            self._keep(f"page {path}", self.send(f"GET {path}", prefix=""), "", "")

    def find_on_page(self, path, attribute):
        """For the two things that only a page gives: a CSRF token and an attempt's id."""
        page = self.send(f"GET {path}", prefix="").data.decode()
        return re.search(f'{attribute}="([^"]+)"', page)[1]

    def wait_for_review(self, game):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (stage := self.send(f"GET /records/{game}/review").body["stage"]) != "done":
            assert stage in ("waiting", "running") and time.monotonic() < deadline, stage
            time.sleep(0.2)

    def play_out(self, table):
        """Wins if it can, and otherwise passes or discards, to the game's end."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (view := self.send(f"GET /tables/{table}").body)["record"]:
            assert time.monotonic() < deadline
            if view["actions"]:
                action = min(view["actions"], key=lambda a: (a["type"] != "win", "cards" in a))
                move = {"version": view["version"], "action": action}
                assert self.send(f"POST /tables/{table}/actions", move).status == 200
            else:
                time.sleep(0.1)

    def _keep(self, question, answer, same, types):
        facts = {"(status)": answer.status, "(content type)": answer.kind}
        self.visit.transcript.note(question, answer.body, same, types, facts)
        return answer.body
