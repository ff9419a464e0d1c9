"""A visitor of a real server, over HTTP, and that server's processes."""

import json
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

import psutil

PATIENCE_SECONDS = 180


def connect(url):
    return HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE_SECONDS)


class Remote:
    """As much of Flask's test client as the tests' players need. It asks its servers in turn."""

    def __init__(self, *servers):
        self.urls = [getattr(server, "url", server) for server in servers]
        self.headers = {"Accept-Language": "en", "Content-Type": "application/json"}
        self._asked = 0

    def _connect(self):
        self._asked += 1
        return closing(connect(self.urls[self._asked % len(self.urls)]))

    def open(self, method, path, body=None):
        with self._connect() as connection:
            connection.request(method, path, body, self.headers)
            answer = connection.getresponse()
            data = answer.read()
        if cookie := answer.headers["Set-Cookie"]:
            self.headers["Cookie"] = cookie.partition(";")[0]
        parsed = json.loads(data) if data and "json" in answer.headers["Content-Type"] else None
        return SimpleNamespace(
            status_code=answer.status, headers=answer.headers, data=data, json=parsed
        )

    def get(self, path, query_string=None):
        return self.open("GET", f"{path}?{urlencode(query_string)}" if query_string else path)

    def post(self, path, **sent):
        return self.open("POST", path, json.dumps(sent.get("json", {})))

    def patch(self, path, **sent):
        return self.open("PATCH", path, json.dumps(sent["json"]))

    @contextmanager
    def stream(self, path):
        """The versions that an open stream gives, heartbeats included, and what it pushes."""
        with self._connect() as connection:
            connection.request("GET", path, headers=self.headers)
            with connection.getresponse() as answer:
                assert answer.headers["Content-Type"].startswith("text/event-stream")
                yield (json.loads(line[5:]) for line in answer if line.startswith(b"data:"))


def eventually(look):
    """The first true result of `look`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found


def workers(server, slow=False):
    """A server's processes for quick requests, or for slow ones."""
    front, found = psutil.Process(server.pid), []
    for child in front.children():
        with suppress(psutil.Error):
            serves = sum(each.status == "NONE" for each in child.net_connections("unix")) >= 3
            if serves and (child.nice() > front.nice()) == slow:
                found.append(child)
    return found
