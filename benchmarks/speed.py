"""Our speed beside the peers', in one run and on one thread.

    python benchmarks/speed.py [--rounds 7] [--games 10000]

No other 花牌 library exists, so the peers play mahjong and chess: the ratios set a scale, and
compare different games. Times are CPU times. Each round has fresh inputs, and times ours and the
peer's back to back. It needs the `benchmarks` extra, and Linux for the memory figures.
"""

import gc
import io
import os
import resource
import subprocess
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from unittest.mock import patch

import chess.pgn
import click
import speed_inputs as inputs
import xiangting
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig
from mahjong.shanten import Shanten
from strength import print_table

from recorder import coach
from recorder.bots import load_bot
from recorder.bots.self_play import play_game
from recorder.game.records import write_record
from recorder.game.replay import states, verify_file
from recorder.game.view import view
from recorder.hands.notation import format_hand
from recorder.review import review_game
from recorder.scoring.scorer import score
from recorder.solver import analysis
from replay_web import cli
from schemas.rules import PRESETS

HANDS, GAMES = 1000, 20
#: Ours, the peer, and the least ratio that is wanted.
COMPARISONS = (
    ("胡 of a 26-card hand", "mahjong HandCalculator", 1),
    ("score --json -", "mahjong HandCalculator", 0.2),
    ("shape_distance", "mahjong Shanten", 1),
    ("shape_distance", "xiangting (Rust)", None),
    ("distance", "mahjong Shanten", 0.1),
    ("events verified", "python-chess moves from PGN", 0.5),
)
HUAPAI = (sys.executable, "-m", "replay_web")
# A child's peak begins at its parent's size, so the command is started from a small process.
PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def seconds(work: Callable, tasks: Iterable) -> float:
    began = process_time()
    for task in tasks:
        work(task)
    return process_time() - began


def score_lines(text: bytes) -> None:
    """The whole command in this process, from the bytes that it reads to a real file."""
    lines = io.TextIOWrapper(io.BufferedReader(io.BytesIO(text)))
    with Path(os.devnull).open("w") as out, redirect_stdout(out), patch("sys.stdin", lines):
        assert cli.main(["score", "--json", "-"]) == 0


def value_tiles(tiles: list[int], config=HandConfig(is_tsumo=True)) -> None:  # noqa: B008
    assert HandCalculator.estimate_hand_value(tiles, tiles[0], config=config).error is None


def verify(data: bytes) -> None:
    assert verify_file(data) is None


def one_round(number: int) -> dict[str, float]:
    """How many of each thing are done in a second."""
    chance, rules = Random(number), list(PRESETS.values())[number % len(PRESETS)]

    def fresh(make: Callable, count: int = HANDS) -> list:
        return [make(chance) for _ in range(count)]

    def rate(work: Callable, make: Callable) -> float:
        return HANDS / seconds(work, fresh(make))

    typed = "\n".join(map(format_hand, fresh(inputs.round_hand))).encode()
    records = [
        play_game(["greedy"] * len(rules.setup.seats), number, rules, game) for game in range(GAMES)
    ]
    files = [write_record(record).encode() for record in records]
    pgns, moves = zip(*fresh(inputs.chess_game, GAMES), strict=True)
    four = xiangting.PlayerCount.FOUR
    return {
        "胡 of a 26-card hand": rate(lambda hand: score(hand, rules), inputs.round_hand),
        "mahjong HandCalculator": rate(value_tiles, inputs.complete_tiles),
        "score --json -": HANDS / seconds(score_lines, [typed]),
        "shape_distance": rate(analysis.shape_distance, inputs.dealt_hand),
        "mahjong Shanten": rate(Shanten.calculate_shanten, inputs.dealt_tiles),
        "distance": rate(lambda hand: analysis.distance(hand, rules), inputs.dealt_hand),
        "xiangting (Rust)": rate(
            lambda tiles: xiangting.calculate_replacement_number(tiles, four), inputs.dealt_tiles
        ),
        "events verified": sum(len(record.events) for record in records) / seconds(verify, files),
        "python-chess moves from PGN": sum(moves)
        / seconds(lambda pgn: chess.pgn.read_game(io.StringIO(pgn)), pgns),
    }


def print_ratios(rounds: int) -> None:
    # One round under each preset fills the tables of groups, and is not counted.
    rates = [one_round(number) for number in range(len(PRESETS) + rounds)][len(PRESETS) :]
    rows = []
    for ours, peer, least in COMPARISONS:
        ratios = [rate[ours] / rate[peer] for rate in rates]
        own, theirs = (f"{median(rate[name] for rate in rates):,.0f}" for name in (ours, peer))
        ratio = f"{median(ratios):.2f} ({min(ratios):.2f}–{max(ratios):.2f})"
        rows.append([ours, own, peer, theirs, ratio, str(least or "")])
    print("The peers play mahjong and chess, since no other 花牌 library exists.\n")
    print_table(["ours", "a second", "peer", "a second", "ratio (range)", "at least"], rows)


def spread(name: str, times: list[float]) -> list[str]:
    return [name, str(len(times)), f"{median(times):.3f}", f"{max(times):.3f}"]


def command_seconds(arguments: tuple[str, ...], folder: Path) -> float:
    # Warm means with compiled bytecode, as after an install, even where the shell turns that off.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "pyc")}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([*HUAPAI, *arguments], check=True, stdout=subprocess.DEVNULL, env=env)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def print_times(rounds: int, folder: Path) -> None:
    records = [
        play_game(["greedy"] * len(rules.setup.seats), 0, rules, game)
        for rules in PRESETS.values()
        for game in range(rounds)
    ]
    reviews = [seconds(lambda record: review_game(record, [0]), [record]) for record in records]
    views = [view(s, s.actor) for record in records for s in states(record) if s.actor in (1, 2)]
    moves = [seconds(lambda seen: load_bot("coach")(seen, Random(0)), [seen]) for seen in views]
    rows = [spread("one seat's review", reviews), spread("a coach's move", moves)]
    file = folder / "game.json"
    file.write_text(write_record(records[0]), encoding="utf-8")
    hand = format_hand(inputs.round_hand(Random(0)))
    for arguments in (("--help",), ("score", hand), ("verify", str(file))):
        for lang in ("en", "zh"):
            in_lang = (*arguments, "--lang", lang)
            _warming, *times = (command_seconds(in_lang, folder) for _ in range(4))
            rows.append(spread(f"huapai {arguments[0]} --lang {lang}", times))
    print_table(["what", "runs", "median, s", "slowest, s"], rows)


def print_memory(games: int, folder: Path) -> None:
    rows = []
    for arguments in (("record", "--games", str(games), "--seed", "0", "--out"), ("verify",)):
        command = [sys.executable, "-c", PEAK, *HUAPAI, *arguments, str(folder / "games")]
        kilobytes = int(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        rows.append([f"huapai {arguments[0]}", f"{games:,}", f"{kilobytes * 1024 / 1e6:.0f}"])
    print_table(["command", "games", "peak memory, MB"], rows)


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(min=1), default=7)
@click.option("--games", default=10_000, help="For the memory figures; 0 leaves them out.")
def main(rounds: int, games: int) -> None:
    coach.warm_up()
    # Otherwise whoever sets off a collection pays for walking numba's objects.
    gc.freeze()
    print_ratios(rounds)
    with TemporaryDirectory() as folder:
        print_times(rounds, Path(folder))
        if games:
            print_memory(games, Path(folder))


if __name__ == "__main__":
    main()
