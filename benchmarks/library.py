"""The library with 1,000 games and with 100,000: its pages' times, and import and export's memory.

    python -m benchmarks.library [--games N] [--imported N] [--postgres]

All games have one owner, which is the worst case.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import click
from flask import Flask
from sqlalchemy import insert, text

from recorder.bots.players import display_names
from recorder.bots.self_play import play_game
from recorder.game.records import write_record
from replay_web.app import create_app
from replay_web.games.library.models import Game, GameFile, GameTerm
from replay_web.games.library.record_summary import summary_columns
from replay_web.games.library.search_terms import game_terms
from replay_web.platform.identity.models import HOST_ID, ensure_user
from replay_web.platform.settings import Settings
from replay_web.platform.storage.database import new_session
from schemas.record import Player, Record
from schemas.rules import PRESETS
from tests import postgres

SMALL = 1_000
REPEATS = 15
_START = datetime(2020, 1, 1, tzinfo=UTC)
_NAMES = [family + given for family in "赵钱孙李周吴" for given in "甲乙丙丁戊"]
_PLACES = ("周五夜场", "茶馆", "俱乐部赛", "Club night", "练习")


def pages(games: int) -> dict[str, str]:
    middle, last = _id(games // 2), _id(40)
    return {
        "first page": "",
        "middle page": f"after={middle}",
        "last pages": f"after={last}",
        "a page back": f"before={middle}",
        "oldest first": "sort=oldest",
        "last added": "sort=added",
        "most 胡, middle page": f"sort=hu&after={middle}",
        "filter: a win": "result=win",
        "filter: drawn, by 胡": "result=drawn&sort=hu",
        "filter that nothing passes": "result=broken",
        "search: a name (10%)": "q=赵甲",
        "search: one character": "q=赵",
        "search: inside a word, middle page": f"q=夜场&after={middle}",
        "search: English, begun": "q=clu",
        "search: 1% of games": "q=友谊",
        "search: 25 games": "q=决赛",
        "search: one game by its number": f"q=第{games - 7}局",
        "search: nothing found": "q=没有",
        "search: only the oldest third": "q=老馆",
        "two words, a filter and a sort": "q=赵+茶馆&rules=common&sort=hu",
        "two common words, never together": "q=茶馆+夜场",
    }


def _id(number: int) -> str:
    return f"{Random(number).getrandbits(56):014x}"


def sample_records(games: int) -> Iterator[tuple[int, Record]]:
    """Forty real games under many titles, names and dates, each with which of the forty it is."""
    bots = [["random" if seed % 8 == 0 else "greedy"] * 3 for seed in range(40)]
    rules = list(PRESETS.values())
    played = [play_game(three, seed, rules[seed % 2]) for seed, three in enumerate(bots)]
    chance = Random(0)
    for number in range(games):
        words = {
            "友谊赛": chance.random() < 0.01,
            "决赛": number % (games // 25) == 0,
            "老馆": number < games // 3,
        }
        title = [chance.choice(_PLACES), f"第{number}局", *filter(words.get, words)]
        changes = {
            "title": " ".join(title),
            "players": tuple(Player(name=name) for name in chance.sample(_NAMES, 3)),
            "played_at": (_START + timedelta(minutes=number)).isoformat(),
        }
        play = chance.randrange(len(played))
        yield play, played[play].model_copy(update=changes)


def app_with_games(settings: Settings, games: int) -> Flask:
    """Rows as `store_record` writes them, in bulk, and with each play verified only once."""
    app = create_app(settings)
    plays = {}
    with new_session(app.extensions["database"]) as session:
        ensure_user(session, HOST_ID)
        records = enumerate(sample_records(games))
        while batch := list(islice(records, 5000)):
            rows, files, index = [], [], []
            for number, (play, record) in batch:
                if play not in plays:
                    plays[play] = summary_columns(record, _START), write_record(record)
                key, at = _id(number), datetime.fromisoformat(record.played_at)
                row = plays[play][0] | {
                    "id": key,
                    "owner_id": HOST_ID,
                    "digest": key,
                    "current_digest": key,
                    "title": record.title,
                    "players": [player.model_dump() for player in record.players],
                    "played_at": at,
                    "created_at": at,
                    "seat": None,
                    "shared": False,
                    "deleted_at": None,
                }
                terms = game_terms(SimpleNamespace(**row, names=display_names(record.players)))
                rows.append(row | {"terms": "".join(f" {term}" for term in terms)})
                files.append({"game_id": key, "text": plays[play][1]})
                entry = {"owner_id": HOST_ID, "played_at": at, "game_id": key}
                index += [entry | {"term": term} for term in terms]
            for model, values in ((Game, rows), (GameFile, files), (GameTerm, index)):
                session.execute(insert(model.__table__), values)
            session.commit()
    if settings.database_url:
        # What autovacuum would have done by the time a club had this many games.
        with app.extensions["database"].connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            connection.execute(text("VACUUM ANALYZE"))
    return app


def time_pages(apps: dict[int, Flask], clock: Callable[[], float]) -> None:
    """Prints each page's median in both libraries, alternating between them."""
    clients = {games: app.test_client() for games, app in apps.items()}
    for client in clients.values():
        with client.session_transaction() as cookie:
            cookie.update(user=HOST_ID, epoch=0)
    print("| page |", " | ".join(f"{games:,} games" for games in apps), "| ratio |")
    print("|---|---|---|---|")
    for name in pages(SMALL):
        times = {games: [] for games in apps}
        for _ in range(REPEATS):
            for games, client in clients.items():
                address, start = f"/records?{pages(games)[name]}", clock()
                assert client.get(address).status_code == 200
                times[games].append(1000 * (clock() - start))
        small, large = map(statistics.median, times.values())
        print(f"| {name} | {small:.1f} ms | {large:.1f} ms | {large / small:.2f} |", flush=True)


# A child's peak counts its parent's memory at the fork, so a small process starts it.
_MEASURE = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
    "print(used.ru_maxrss, used.ru_utime + used.ru_stime)"
)


def measure(label: str, *arguments: object) -> None:
    command = [sys.executable, "-c", _MEASURE, sys.executable, "-m", "replay_web", *arguments]
    peak, seconds = map(float, subprocess.check_output(list(map(str, command))).split())
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"| {label} | {megabytes:.0f} MB | {seconds:.1f} s |", flush=True)


def measure_commands(folder: Path, stored: list[int], imported: int) -> None:
    print("\n| command | peak memory | CPU time |\n|---|---|---|")
    for games in (SMALL, imported):
        with TemporaryDirectory(dir=folder) as files:
            for number, (_, record) in enumerate(sample_records(games)):
                Path(files, f"{number}.json").write_bytes(write_record(record).encode())
            measure(f"import {games:,}", "import", "--data", Path(files, "data"), files)
    for games in stored:
        with TemporaryDirectory(dir=folder) as out:
            measure(f"export {games:,}", "export", "--data", folder / str(games), "--out", out)


@click.command(help=__doc__)
@click.option("--games", default=100_000, help="How many games the large library has.")
@click.option("--imported", default=10_000, help="How many files the large import has; 0 for none.")
@click.option("--postgres", "on_postgres", is_flag=True, help="Time pages on a new PostgreSQL.")
def main(games: int, imported: int, on_postgres: bool) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        server = stack.enter_context(postgres.running()) if on_postgres else None
        apps = {}
        for size in (SMALL, games):
            url = server and server.new_database(f"library_{size}")
            apps[size] = app_with_games(Settings(folder / str(size), url), size)
            stack.callback(apps[size].extensions["database"].dispose)
        # SQLite works in this process, so CPU time counts it all, and none of the machine's load.
        time_pages(apps, time.perf_counter if on_postgres else time.process_time)
        if imported and not on_postgres:
            measure_commands(folder, list(apps), imported)


if __name__ == "__main__":
    main()
