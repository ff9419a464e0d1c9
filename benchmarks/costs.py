"""The CPU time of common requests, here and in another version, which is installed for PYTHON.

    python -m benchmarks.costs PYTHON [--pupils 300] [--games 12]

Each version runs in a process of its own, on SQLite, and is asked through Flask's test client.
"""

import json
import os
import re
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import click
from sqlalchemy import MetaData, select

API = "/api/v1"
LESSONS, STEPS, DRILLS, DEALS = 20, 8, ("name", "find", "tip") * 2, 4
REPEATS, REVIEWS = 10, 3
NOTE = "先打**孔**，留着 [[上大人]] 等 *可知礼*，因为对家已经碰过一次。\n\n" * 40
#: The columns that differ between the first pupil's rows and their copies.
OWN_COLUMNS = ("id", "user_id", "origin", "pupil_id", "round_id", "table_id", "code", "name")


class Meter:
    """Makes requests, and keeps the CPU time and size of those that have a label."""

    def __init__(self, app):
        self.app, self.samples = app, defaultdict(list)

    def ask(self, client, path, label=None, method="GET", **options):
        start = time.thread_time()
        answer = client.open(path, method=method, **options)
        if label:
            self.samples[label].append((time.thread_time() - start, len(answer.data)))
        assert answer.status_code < 300, (path, answer.text[:500])
        return answer

    def post(self, client, path, body=None, label=None):
        return self.ask(client, API + path, label, "POST", json=body or {}).json

    def limit_rates(self, enabled):
        for limiter in self.app.extensions.get("limiter", ()):
            limiter.enabled = enabled
        if counts := self.app.extensions.get("rate_counts"):
            counts.add = partial(type(counts).add, counts) if enabled else lambda *_: 0


def replays(meter, games):
    ask, reviews = meter.ask, []
    for number, game in enumerate(games):
        client = meter.app.test_client()
        path = f"/records/{meter.post(client, '/records', game)['id']}"
        for label, page in (
            ("home page", "/"),
            ("library", "/records"),
            ("viewer, first opening", path),
            ("viewer, opened again", path),
        ):
            ask(client, page, label if number else None)
        if number >= REVIEWS:
            continue
        meter.post(client, f"{path}/review", label="asking for a review" if number else None)
        ask(client, f"{API}{path}/review", "a review's progress" if number else None)
        reviews.append((client, f"{API}{path}/review"))
    if find_spec("replay_web.platform"):  # The first release starts a worker by itself.
        from tests.jobs import work

        work(meter.app)
    for client, path in reviews:
        while ask(client, path, "a finished review, first reading").json["stage"] != "done":
            meter.samples["a finished review, first reading"].pop()
            time.sleep(0.5)
        ask(client, path, "a finished review, read again")
    notes = [{"event": event, "text": f"{event} {NOTE}"} for event in range(30)]
    longest = max(games, key=lambda game: len(game["events"]))
    client = meter.app.test_client()
    path = f"/records/{meter.post(client, '/records', longest | {'notes': notes})['id']}"
    ask(client, path, "viewer with 30 long notes, first opening")
    for _ in range(3):
        ask(client, path, "viewer with 30 long notes, opened again")


def drill(meter, client, name, counted=False):
    def label(text):
        return text if counted else None

    meter.ask(client, f"/learn/drills/{name}", label("drill page"))
    going = meter.post(client, f"/drills/{name}/rounds", label=label("new round"))
    while not going["over"]:
        question = going["question"]
        for picture in question.get("pictures") or [o["picture"] for o in question["options"]]:
            meter.ask(client, picture["url"], label("drill picture"))
        body, path = {"number": going["asked"], "option": 0, "ms": 900}, f"/rounds/{going['id']}"
        going = meter.post(client, f"{path}/answers", body, label("drill answer"))["round"]


def a_class(meter, pupils):
    """One pupil does the homework, and the rest are copies of their rows."""
    teacher, pupil = meter.app.test_client(), meter.app.test_client()
    meter.limit_rates(False)
    made = meter.post(teacher, "/classes", {"name": "周五班"})
    tasks = f"/classes/{made['id']}/tasks"
    step = {"kind": "name_card", "card": "六", "options": ["十", "土"]}
    file = {"format": "huapai-lesson", "version": 1, "title": {"zh": "认牌"}}
    file["steps"] = [step | {"id": f"s{n}"} for n in range(STEPS)]
    lessons = [meter.post(teacher, "/lessons", file)["id"] for _ in range(LESSONS)]
    for lesson in lessons:
        meter.post(teacher, tasks, {"kind": "lesson", "lesson": lesson})
    for rounds, name in enumerate(DRILLS, 1):
        meter.post(teacher, tasks, {"kind": "drill", "drill": name, "rounds": rounds})
    deals = [meter.post(teacher, tasks, {"kind": "deal", "title": str(n)}) for n in range(DEALS)]
    tables = MetaData()
    engine = meter.app.extensions["database"]
    tables.reflect(engine)
    before = all_rows(engine, tables)
    meter.post(pupil, "/classes/join", {"code": made["code"], "name": "小梅"})
    for lesson in lessons[1:]:
        for n, answer in ((0, "十"), *((n, "六") for n in range(STEPS))):
            meter.post(pupil, f"/lessons/{lesson}/steps/s{n}/answer", {"answer": answer})
    for name in DRILLS[:3]:
        drill(meter, pupil, name)
    for deal in deals:
        meter.post(pupil, f"{tasks}/{deal['id']}/table")
    copy_new_rows(engine, tables, before, pupils - 1)
    meter.limit_rates(True)

    page, known = f"/teach/classes/{made['id']}", ""

    def look(label, versions):
        answer = meter.ask(teacher, page, label, headers={"Known-Versions": versions})
        return "".join(re.findall(r'data-version="([\w-]+)"', answer.text)) or versions

    look("class page, first opening", "")
    known = look("class page, opened again", "")
    for n in range(2):
        look("its refresh, when nothing has changed", known)
        meter.post(pupil, f"/lessons/{lessons[0]}/steps/s{n}/answer", {"answer": "六"})
        known = look("its refresh, after a pupil's answer", known)
    meter.ask(pupil, "/")
    for _ in range(REPEATS):
        meter.ask(pupil, "/", "home page of a pupil in that class")


def all_rows(engine, tables):
    with engine.connect() as connection:
        return {t: connection.execute(select(t)).mappings().all() for t in tables.sorted_tables}


def copy_new_rows(engine, tables, before, copies):
    def copy(row, number):
        return {k: f"{v}-{number}" if v and k in OWN_COLUMNS else v for k, v in row.items()}

    after = all_rows(engine, tables)
    with engine.begin() as connection:
        for table, rows in after.items():
            is_owned = table.name in ("users", "tables") or table.foreign_keys
            if is_owned and (new := rows[len(before[table]) :]):
                connection.execute(table.insert(), [copy(r, n) for n in range(copies) for r in new])


def measure(games, pupils):
    from replay_web.app import create_app

    meter = Meter(create_app())
    if games:
        replays(meter, games)
        for counted in (False, True):
            for name in DRILLS[:3]:
                drill(meter, meter.app.test_client(), name, counted)
    if pupils:
        a_class(meter, pupils)
    return {k: [mean(each) for each in zip(*v, strict=True)] for k, v in meter.samples.items()}


def measure_in(python, path, games, pupils):
    with TemporaryDirectory() as data:
        ours = {name: value for name, value in os.environ.items() if "HUAPAI_" not in name}
        done = subprocess.run(
            [python, "-P", __file__, "--measure"],
            input=json.dumps([games, pupils]),
            env=ours | {"PYTHONPATH": path, "HUAPAI_DATA": data},
            cwd=data,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
    return json.loads(done.stdout)


@click.command()
@click.argument("python", type=click.Path(exists=True, dir_okay=False))
@click.option("--pupils", type=click.IntRange(0, 500), default=300, help="0 leaves out the class.")
@click.option("--games", type=click.IntRange(0), default=12, help="0 leaves out all but the class.")
def main(python, pupils, games):
    from recorder.bots.self_play import play_game
    from recorder.game.records import write_record

    played = [json.loads(write_record(play_game(["greedy"] * 3, seed))) for seed in range(games)]
    versions = ((Path(python).absolute(), ""), (sys.executable, str(Path(__file__).parents[1])))
    with ThreadPoolExecutor() as pool:  # At once, so that both meet the same load on the machine.
        theirs, ours = pool.map(lambda each: measure_in(*each, played, pupils), versions)
    print("| request | there, ms | here, ms | ratio | there, kB | here, kB |")
    print("|---|---|---|---|---|---|")
    for label, (seconds, size) in ours.items():
        old, old_size = theirs[label]
        times = f"{old * 1000:,.1f} | {seconds * 1000:,.1f} | {seconds / old:.2f}"
        print(f"| {label} | {times} | {old_size / 1024:,.0f} | {size / 1024:,.0f} |")


if __name__ == "__main__":
    if sys.argv[1:] == ["--measure"]:
        print(json.dumps(measure(*json.load(sys.stdin))))
    else:
        main()
