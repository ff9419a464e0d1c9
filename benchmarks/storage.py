"""What a game and its review take, and a SQLite data folder as a lesson is edited and deleted.

python -m benchmarks.storage
"""

import bz2
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from flask import Flask
from sqlalchemy import select

from replay_web.app import create_app
from replay_web.games.review.models import Review
from replay_web.platform.clean_up import clean_up
from replay_web.platform.quota import StorageUse
from replay_web.platform.settings import Settings
from schemas.limits import MIB
from tests.jobs import work
from tests.replay_web.teach.classes.school import API, LESSON, ok
from tutorials.data_urls import data_url

PICTURES, PICTURE_BYTES, EDITS = 40, 200_000, 5
GAMES = 20


def lesson_with_pictures() -> dict[str, object]:
    keys = [f"p{number}" for number in range(PICTURES)]
    return LESSON | {
        "steps": [{"id": key, "kind": "text", "text": {"en": key}, "picture": key} for key in keys],
        "pictures": {
            key: data_url("image/jpeg", Random(key).randbytes(PICTURE_BYTES)) for key in keys
        },
    }


def folder_size(app: Flask) -> int:
    """After the hourly clean-up."""
    clean_up(app)
    app.extensions["database"].dispose()
    return sum(path.stat().st_size for path in app.config["SETTINGS"].data.iterdir())


def measure_games(app: Flask) -> None:
    client, empty = app.test_client(), folder_size(app)
    games = [
        ok(client.post(f"{API}/records/bot-games", json={"seed": seed}))["id"]
        for seed in range(GAMES)
    ]
    stored = folder_size(app)
    for game in games:
        ok(client.post(f"{API}/records/{game}/review"))
    work(app)
    with app.extensions["database"].connect() as connection:
        reviews = connection.scalars(select(Review.packed)).all()
        quota = connection.scalars(select(StorageUse.size)).one()
    sizes = {
        "a game, towards the quota": quota,
        "a game on disk, with its search index": stored - empty,
        "its review as JSON": sum(len(bz2.decompress(each)) for each in reviews),
        "its review as stored": sum(map(len, reviews)),
        "its review on disk, with each seat's summary": folder_size(app) - stored,
    }
    print(f"| mean of {GAMES} bot games | size |\n|---|---|")
    for name, size in sizes.items():
        print(f"| {name} | {size / GAMES / 1024:.1f} kB |")


def measure_lesson(app: Flask) -> None:
    def report(moment: str) -> None:
        print(f"| {moment} | {folder_size(app) / MIB:.1f} MB |", flush=True)

    client = app.test_client()
    print("| after | data folder |\n|---|---|")
    report("the first start")
    lesson = ok(client.post(f"{API}/lessons", json=lesson_with_pictures()))["id"]
    report("publishing")
    draft = f"{API}/drafts/{ok(client.post(f'{API}/drafts', json={'edit': lesson}))['id']}"
    for number in range(EDITS):
        stored = ok(client.get(draft))
        edited = stored["lesson"] | {"title": {"en": f"Title {number}"}}
        saved = ok(client.put(draft, json={"revision": stored["revision"], "lesson": edited}))
        ok(client.post(f"{draft}/publish", json=saved))
    report(f"{EDITS} edits of its title, each published")
    ok(client.delete(draft))
    report("deleting it")


def main() -> None:
    for measure in (measure_lesson, measure_games):
        with TemporaryDirectory() as folder:
            measure(create_app(Settings(Path(folder))))
        print()


if __name__ == "__main__":
    main()
