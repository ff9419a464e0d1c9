"""How long a reveal takes to reach every phone of a live class.

    python -m benchmarks.live_class [--phones 60] [--questions 5]

starts a server of its own on 127.0.0.1. Each phone is a thread that does what the page does: it
holds a stream open, and fetches its state at each new version. So does the projector. The time runs
from before the teacher's request until the last phone has read its verdict and the worked answer.
"""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median
from threading import Condition, Thread

import click
import requests

from recorder.bots.self_play import play_game
from recorder.game.records import write_record
from tests.serving import own_server
from tutorials.grading import lesson_from_json, write_lesson
from tutorials.practice.topics import exercise

GOAL_SECONDS = 1.0
PATIENCE_SECONDS = 120


class Device:
    def __init__(self, url):
        self.url, self.session = f"{url}/api/v1", requests.Session()
        self.session.trust_env = False
        self.state, self.heard_at, self.changed = None, 0.0, Condition()

    def call(self, path, body=None):
        method = "GET" if body is None else "POST"
        response = self.session.request(method, self.url + path, json=body, timeout=60)
        response.raise_for_status()
        return response.json() if response.content else None

    def follow(self, path, counter):
        """`counter` is the field of the state that the stream gives."""

        def listen():
            with self.session.get(f"{self.url}{path}/stream", stream=True, timeout=60) as stream:
                for line in stream.iter_lines(chunk_size=None):
                    if line and (self.state is None or int(line[6:]) > self.state[counter]):
                        state = self.call(path)
                        with self.changed:
                            self.state, self.heard_at = state, time.perf_counter()
                            self.changed.notify_all()
                        if state["ended"]:
                            return

        thread = Thread(target=listen, daemon=True)
        thread.start()
        return thread

    def wait_for(self, version):
        with self.changed:
            arrived = self.changed.wait_for(
                lambda: self.state and self.state["version"] >= version, PATIENCE_SECONDS
            )
        if not arrived:
            raise click.ClickException("A phone heard nothing.")
        return self.state


def activities(teacher, questions):
    """By name, what to go live with, and the move that leads to each question after the first."""
    counts = [exercise("count", 2, seed).step for seed in range(questions)]
    steps = [step.model_dump(mode="json") | {"id": f"s{n}"} for n, step in enumerate(counts)]
    file = {"format": "huapai-lesson", "version": 1, "title": {"en": "Counting"}, "steps": steps}
    lesson = teacher.call("/lessons", json.loads(write_lesson(lesson_from_json(file))))["id"]
    game = teacher.call("/records", json.loads(write_record(play_game(["greedy"] * 3, 1))))["id"]
    return {
        "a card's name": {"kind": "drill", "subject": "name"},
        "a hand's 胡": {"kind": "lesson", "subject": lesson},
        "a move in a game": {"kind": "game", "subject": game, "event": 20},
    }


def any_answer(step, chance):
    if step["kind"] == "count_hu":
        return chance.randrange(10, 40)
    return chance.choice(step.get("names") or [each["move"] for each in step["moves"]])


class Class:
    def __init__(self, url, size):
        self.teacher, self.phones = Device(url), [Device(url) for _ in range(size)]
        self.teacher.call("/classes", {"name": "Benchmark"})
        room = self.teacher.call("/live", {"kind": "drill", "subject": "name"})["id"]
        self.path, self.chance = f"/live/{room}", Random(0)
        for number, phone in enumerate(self.phones):
            phone.call(f"{self.path}/members", {"name": f"Pupil {number}", "enrol": True})
        self.threads = [phone.follow(self.path, "version") for phone in self.phones]
        self.threads.append(self.teacher.follow(f"{self.path}/projector", "pulse"))

    def move(self, move, version=None):
        version = version or self.teacher.call(f"{self.path}/projector")["version"]
        return self.teacher.call(f"{self.path}/moves", {"version": version, "move": move})

    def time_reveal(self, shown):
        """Every phone answers the open question, all at once. Then it is revealed."""

        def answer(phone, given):
            question = phone.wait_for(shown["version"])["question"]["id"]
            phone.call(f"{self.path}/answer", {"question": question, "answer": given})

        answers = [any_answer(shown["step"], self.chance) for _ in self.phones]
        with ThreadPoolExecutor(len(self.phones)) as pool:
            list(pool.map(answer, self.phones, answers))
        # The server looks for news at a steady beat, so the reveal falls anywhere within one.
        time.sleep(0.5 + self.chance.random())
        began = time.perf_counter()
        version = self.move("next", shown["version"])["version"]
        for phone in self.phones:
            if not {"verdict", "worked"} <= phone.wait_for(version)["saved"].keys():
                raise click.ClickException("A phone was not told the answer.")
        return max(phone.heard_at for phone in self.phones) - began

    def end(self):
        self.teacher.session.delete(self.teacher.url + self.path).raise_for_status()
        for thread in self.threads:
            thread.join(PATIENCE_SECONDS)


@click.command()
@click.option("--phones", default=60, show_default=True, type=click.IntRange(1, 500))
@click.option("--questions", default=5, show_default=True, type=click.IntRange(1, 12))
def main(phones, questions):
    """Time the reveal of several questions of each kind. Fails if any takes over a second."""
    slowest = 0.0
    with own_server() as server:
        room = Class(server.url, phones)
        print(f"| Question | Until all {phones} phones have it, median | Slowest |\n|---|---|---|")
        for name, what in activities(room.teacher, questions).items():
            room.teacher.call("/live", what)
            times, shown = [], room.move("next")
            for _ in range(questions):
                times.append(room.time_reveal(shown if shown["question"] else room.move("ask")))
                shown = room.move("skip")
            print(f"| {name} | {median(times):.2f} s | {max(times):.2f} s |", flush=True)
            slowest = max(slowest, *times)
        room.end()
    sys.exit(slowest > GOAL_SECONDS)


if __name__ == "__main__":
    main()
