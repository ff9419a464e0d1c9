"""The server's CPU time for drills, moves and replays, against an earlier commit's.

    python -m benchmarks.server_cpu [--against 28a3159] [--seconds 60]

installs that commit in an environment of its own, and loads both servers at once on 127.0.0.1.
docs/benchmarks.md has the method.
"""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import psutil
from locust import FastHttpUser, task
from locust.env import Environment

from benchmarks.club import API, Driller
from benchmarks.locustfile import MOST_SECONDS, WARM_UP_SECONDS, TablePlayer
from schemas.messages import ROOT
from tests.serving import own_server

GOAL = 0.5
#: Before the count begins, so that arriving and filling caches are left out.
SETTLE_SECONDS = 15
REPLAY_SECONDS = 5


class Reader(FastHttpUser):
    """Goes from the home page through the library to a game that nobody has opened."""

    games_each = 0

    def on_start(self):
        made = (
            self.client.post(f"{API}/records/bot-games", json={}) for _ in range(self.games_each)
        )
        self.games = [each.json()["id"] for each in made]
        self.environment.prepared += 1
        while not self.environment.begun:
            time.sleep(0.1)

    @task
    def replay(self):
        self.client.get("/", name="home page")
        self.client.get("/records", name="library page")
        self.client.get(f"/records/{self.games.pop()}", name="viewer page")
        time.sleep(REPLAY_SECONDS)


class Load(NamedTuple):
    user: type
    people: int
    #: The request that counts as one piece of this work.
    unit: tuple[str, str]


LOADS = {
    "drill answer": Load(Driller, 45, ("drill answer", "POST")),
    "move": Load(TablePlayer, 60, ("actions", "POST")),
    "replay": Load(Reader, 10, ("viewer page", "GET")),
}


def install(commit):
    """The interpreter of an environment that has this commit, and its solver compiled."""
    folder = ROOT / ".venv" / "peers" / commit
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not (folder / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        with TemporaryDirectory() as temporary:
            archive = Path(temporary) / "huapai.zip"
            subprocess.run(["git", "archive", "-o", archive, commit], cwd=ROOT, check=True)
            subprocess.run([python, "-m", "pip", "install", "--quiet", archive], check=True)
        warm_up = "from recorder import coach; coach.warm_up()"
        subprocess.run([python, "-I", "-c", warm_up], check=True)
        (folder / "ready").touch()
    return python


def cpu_seconds(server):
    """Of the server and all its processes, ended ones too."""
    front, total = psutil.Process(server.pid), 0
    for process in (front, *front.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def begin(load, server, seconds):
    games = (SETTLE_SECONDS + seconds) // REPLAY_SECONDS + 2
    # A class for each server, since locust writes the host on the class.
    user = type(load.user.__name__, (load.user,), {"games_each": games})
    environment = Environment(user_classes=[user], host=server.url)
    environment.prepared, environment.begun = 0, False
    environment.create_local_runner().start(load.people, spawn_rate=6)
    return environment


def measure(load, servers, seconds):
    """For each server, how many pieces of the work it did, and its CPU milliseconds for one."""
    runs = [begin(load, server, seconds) for server in servers]
    deadline = time.monotonic() + MOST_SECONDS
    while load.user is Reader and any(run.prepared < load.people for run in runs):
        if time.monotonic() > deadline:
            sys.exit("The games to replay could not be made.")
        time.sleep(0.1)
    for run in runs:
        run.begun = True

    def totals():
        return [
            (run.stats.get(*load.unit).num_requests, cpu_seconds(server))
            for run, server in zip(runs, servers, strict=True)
        ]

    time.sleep(SETTLE_SECONDS)
    before = totals()
    time.sleep(seconds)
    after = totals()
    for run in runs:
        run.runner.quit()
    ours, peers = (
        [each.to_name() for each in run.stats.errors.values()] or run.runner.exceptions
        for run in runs
    )
    if ours:
        sys.exit(f"Requests failed: {ours}")
    if peers:  # The first release's rate limiter has a race, and now and then answers 500.
        print(f"Requests to the earlier commit failed: {peers}", file=sys.stderr)
    return [
        (done - had, 1000 * (used - had_used) / (done - had))
        for (had, had_used), (done, used) in zip(before, after, strict=True)
    ]


@click.command()
@click.option("--against", default="28a3159", show_default=True, metavar="COMMIT")
@click.option("--seconds", type=click.IntRange(10, 300), default=60, show_default=True)
@click.option("--only", type=click.Choice(list(LOADS)))
def main(against, seconds, only):
    peer, met = install(against), True
    print(f"| for one | now, ms (count) | {against}, ms (count) | ratio |\n|---|---|---|---|")
    for name in [only] if only else LOADS:
        with own_server() as ours, own_server(peer) as theirs:
            time.sleep(WARM_UP_SECONDS + 10)
            (count, ms), (peer_count, peer_ms) = measure(LOADS[name], (ours, theirs), seconds)
        print(
            f"| {name} | {ms:.1f} ({count}) | {peer_ms:.1f} ({peer_count}) | {ms / peer_ms:.2f} |"
        )
        met &= ms <= GOAL * peer_ms
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
