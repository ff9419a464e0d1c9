"""Tables of three people, each behaving as the page does. docs/benchmarks.md has the method.

    python benchmarks/locustfile.py [--tables 20] [--seconds 120]

starts a server of its own on 127.0.0.1, loads it, and stops. `locust -f benchmarks/locustfile.py
--host http://127.0.0.1:8000` loads one that is running. It refuses any host but this machine.
"""

import json
import random
import sys
import time
from collections import Counter, defaultdict, deque
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from typing import ClassVar
from urllib.parse import urlsplit

import click
import gevent
from gevent.event import Event
from locust import FastHttpUser, events, task
from locust.env import Environment

from tests.serving import own_server

SEATS = 3
MOST_SECONDS = 900
GOAL_MS = 200
#: A server loads the solver and draws the cards in its first seconds, before people arrive.
WARM_UP_SECONDS = 20
# As replay_web/games/table/static/connection.js polls.
POLL_SECONDS = 0.6
THINK_SECONDS = (1, 4)
ANSWER_SECONDS = (0.4, 1.5)


class News:
    """A stream, as replay_web/ui/static/news.js follows it."""

    def __init__(self, user, path, push=False):
        self.version = self.pushed = None
        self._changed = Event()
        cookie = "; ".join(f"{each.name}={each.value}" for each in user.client.cookiejar)
        address = f"{path}/stream{'?push=1' * push}"
        self._reader = gevent.spawn(self._read, user.host, address, cookie)

    def _read(self, host, path, cookie):
        connection = HTTPConnection(urlsplit(host).netloc)
        with closing(connection), suppress(OSError, HTTPException):
            connection.request("GET", path, headers={"Cookie": cookie})
            with connection.getresponse() as answer:
                for line in answer if answer.status == 200 else ():
                    if line.startswith(b"data: {"):
                        self.pushed = json.loads(line.removeprefix(b"data:"))
                    elif line.startswith(b"data:"):
                        self.version = int(line.removeprefix(b"data:"))
                        self._changed.set()
        self.version = None
        self._changed.set()

    def wait(self, is_news):
        """Until the version is news or, without a stream, it is time to poll."""
        while self.version is not None and not is_news(self.version):
            self._changed.clear()
            self._changed.wait()
        if self.version is None:
            time.sleep(POLL_SECONDS)

    def close(self):
        self._reader.kill()


class TablePlayer(FastHttpUser):
    """Opens a table or joins one, then plays game after game."""

    #: By server: a table's id and code, once for each of its free seats.
    invitations: ClassVar = defaultdict(deque)
    arrivals: ClassVar = Counter()
    news = None

    def on_start(self):
        if urlsplit(self.host).hostname not in ("127.0.0.1", "localhost", "::1"):
            gevent.spawn(self.environment.runner.quit)
            raise ValueError("This load is only for a server on this machine.")
        self.table = self.view = None
        invitations = self.invitations[self.host]
        self.arrivals[self.host] += 1
        if self.arrivals[self.host] % SEATS == 1:
            opened = self.send("POST", "open", "/tables", {"seats": ["human"] * SEATS})
            invitations.extend([opened] * (SEATS - 1))
        else:
            while not invitations:
                time.sleep(0.05)
            opened = invitations.popleft()
            self.send("POST", "join", f"/tables/{opened['id']}/join", {"code": opened["code"]})
        self.sit(opened["id"])

    def on_stop(self):
        if self.news:
            self.news.close()

    def sit(self, table_id):
        self.on_stop()
        self.table = f"/tables/{table_id}"
        self.client.get(f"/play/{table_id}", name="table page")
        self.news = News(self, f"/api/v1{self.table}", push=True)
        self.view = self.send("GET", "first view", self.table)

    def send(self, method, name, path, body=None, may_be_stale=False):
        url = f"/api/v1{path}"
        with self.client.request(method, url, name=name, json=body, catch_response=True) as answer:
            # Another seat's claim may rightly be first.
            if answer.status_code == 409 and may_be_stale:
                answer.success()
            return answer.json() if answer.status_code in (200, 201) else None

    def change(self, method, route, body, **options):
        path = f"{self.table}/{route}?since={self.view['step']}"
        self.view = self.send(method, route, path, body, **options) or self.view

    @task
    def play(self):
        view = self.view
        if view is None:
            time.sleep(POLL_SECONDS)
            self.view = self.send("GET", "first view", self.table)
        elif view["record"]:
            time.sleep(random.uniform(*THINK_SECONDS))
            if following := self.send("POST", "next", f"{self.table}/next", {}):
                self.sit(following["id"])
        elif view["phase"] != "waiting" and view["piles"] is None:
            self.change("PATCH", "seat", {"arrange": True})
        elif view["actions"]:
            self.decide(view)
            if self.view["version"] == view["version"]:  # It was refused as stale.
                self.poll()
        else:
            self.poll()

    def poll(self):
        self.news.wait(lambda revision: revision > self.view["revision"])
        if (pushed := self.news.pushed) and pushed["revision"] > self.view["revision"]:
            self.view = pushed
            return
        path = f"{self.table}?since={self.view['step']}"
        if self.news.version is None:
            path += f"&revision={self.view['revision']}"
        self.view = self.send("GET", "news", path) or self.view

    def decide(self, view):
        in_turn = view["phase"] == "turn"
        time.sleep(random.uniform(*THINK_SECONDS if in_turn else ANSWER_SECONDS))
        if in_turn:
            # A player puts the drawn card somewhere, or asks for the hand to be arranged.
            body = {"arrange": True} if random.random() < 0.3 else {"piles": view["piles"]}
            self.change("PATCH", "seat", body)
        first = view["actions"][0]
        action = first if first["type"] in ("win", "tong") else random.choice(view["actions"])
        body = {"version": view["version"], "action": action}
        self.change("POST", "actions", body, may_be_stale=view["phase"] == "claim")


@events.test_start.add_listener
def stop_in_time(environment, **_):
    gevent.spawn_later(MOST_SECONDS, environment.runner.quit)


@contextmanager
def warm_server():
    with own_server() as server:
        time.sleep(WARM_UP_SECONDS)
        yield server.url


def run(user_classes, host, people, seconds):
    """Load a server, print each kind of request, and say whether it met the goal."""
    environment = Environment(user_classes=user_classes, host=host, events=events)
    runner = environment.create_local_runner()
    runner.start(people, spawn_rate=max(6, people / 10))
    gevent.sleep(seconds)
    runner.quit()
    total = environment.stats.total
    print(f"{'':24}{'requests':>9}{'errors':>8}{'median':>8}{'95%':>7}{'99%':>7}  (ms)")
    for row in (*environment.stats.entries.values(), total):
        median, high, higher = map(row.get_response_time_percentile, (0.5, 0.95, 0.99))
        counts = f"{row.num_requests:9}{row.num_failures:8}"
        print(f"{row.name:24}{counts}{median:8.0f}{high:7.0f}{higher:7.0f}")
    for error in environment.stats.errors.values():
        print(f"{error.occurrences} × {error.to_name()}")
    for fault in runner.exceptions.values():
        print(f"{fault['count']} × {fault['msg']}")
    errors = total.num_failures + sum(fault["count"] for fault in runner.exceptions.values())
    high = total.get_response_time_percentile(0.95)
    print(f"{people} people for {seconds} s: {errors} errors, 95% within {high:.0f} ms")
    return total.num_requests > 0 and not errors and high < GOAL_MS


@click.command()
@click.option("--tables", type=click.IntRange(1, 500), default=20, show_default=True)
@click.option("--seconds", type=click.IntRange(1, MOST_SECONDS), default=120, show_default=True)
def main(tables, seconds):
    with warm_server() as host:
        met = run([TablePlayer], host, tables * SEATS, seconds)
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
