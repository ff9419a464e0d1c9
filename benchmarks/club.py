"""A club at once: drilling, replaying and playing, while reviews run.

    python -m benchmarks.club [--people 60] [--seconds 120]

starts a server of its own on 127.0.0.1, loads it, and stops. docs/benchmarks.md has the method.
"""

import random
import sys
import time
from contextlib import closing
from functools import partial
from operator import ne

import click
import gevent
from locust import FastHttpUser, task

from benchmarks.locustfile import MOST_SECONDS, SEATS, News, TablePlayer, run, warm_server

API = "/api/v1"
DRILLS = ("name", "find", "tip")


class Driller(FastHttpUser):
    """Takes round after round, loading each picture and answering in one to three seconds."""

    @task
    def drill(self):
        name = random.choice(DRILLS)
        self.client.get(f"/learn/drills/{name}", name="drill page")
        going = self.client.post(f"{API}/drills/{name}/rounds", json={}, name="new round").json()
        while not going["over"]:
            question = going["question"]
            for picture in question.get("pictures") or [o["picture"] for o in question["options"]]:
                self.client.get(picture["url"], name="drill picture")
            time.sleep(seconds := random.uniform(1, 3))
            answer = {
                "number": going["asked"],
                "option": random.randrange(len(question["options"])),
                "ms": round(seconds * 1000),
            }
            path = f"{API}/rounds/{going['id']}/answers"
            going = self.client.post(path, json=answer, name="drill answer").json()["round"]


class Replayer(FastHttpUser):
    """Makes a game that nobody has seen, opens it, has it reviewed, and steps through it."""

    @task
    def replay(self):
        time.sleep(random.uniform(0, 10))
        self.client.get("/records", name="library page")
        game = self.client.post(f"{API}/records/bot-games", json={}, name="new game").json()["id"]
        self.client.get(f"/records/{game}", name="viewer page")
        review = f"{API}/records/{game}/review"
        self.client.post(review, json={}, name="ask for a review")
        # Stepping makes no request; only the review's progress is followed.
        leaves_at, known = time.monotonic() + random.randint(20, 40), None
        with closing(News(self, review)) as news:
            while (left := leaves_at - time.monotonic()) > 0:
                with gevent.Timeout(left, False):
                    news.wait(partial(ne, known))
                known = news.version
                if self.client.get(review, name="review").json()["stage"] == "done":
                    break
        time.sleep(max(0, leaves_at - time.monotonic()))


@click.command()
@click.option("--people", type=click.IntRange(9, 1500), default=60, show_default=True)
@click.option("--seconds", type=click.IntRange(1, MOST_SECONDS), default=120, show_default=True)
def main(people, seconds):
    TablePlayer.fixed_count = round(people / 3 / SEATS) * SEATS
    with warm_server() as host:
        met = run([TablePlayer, Driller, Replayer], host, people, seconds)
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
