"""`huapai record`: games between bots, written as record files."""

import secrets
from functools import partial
from pathlib import Path

import click

from recorder.bots import BOTS, check_bot
from recorder.bots.self_play import play_game, seating
from recorder.game.records import write_record
from replay_web.cli.files import write_file
from replay_web.cli.options import jobs_option, out_option, rules_option, rules_used
from replay_web.cli.parallel import run_jobs
from replay_web.cli.terminal import progress, say
from replay_web.cli.usage import Command, WrongUsageError, option
from schemas.errors import HuapaiError
from schemas.events import Win
from schemas.messages import Joined, Message
from schemas.rules import Rules


def _bots(ctx: click.Context, _: click.Parameter, text: str | None) -> list[str] | None:
    if text is None:
        return None
    bots = [name.strip().lower() for name in text.replace("，", ",").split(",")]
    if len(bots) not in (2, 3):
        raise WrongUsageError(
            Message("--bots takes two or three names, such as greedy,greedy,random.")
        )
    try:
        for name in bots:
            check_bot(name)
    except HuapaiError as error:
        raise WrongUsageError(error.message) from None
    return bots


@click.command(cls=Command)
@option(
    "--games", type=click.IntRange(min=1), default=1, metavar="N", about=Message("How many games.")
)
@option("--seed", type=int, metavar="S", about=Message("Decides the deals; by default random."))
@option(
    "--bots",
    metavar="A,B[,C]",
    callback=_bots,
    about=Message(
        "The bot in each seat, from {names}. Name two for a game of two.",
        names=Joined(BOTS),
    ),
)
@out_option
@jobs_option
@rules_option
def record(
    games: int, seed: int | None, bots: list[str] | None, out: Path, jobs: int, rules: Rules
) -> None:
    bots = bots or ["greedy"] * rules.seats
    try:
        rules = seating(bots, rules)
    except HuapaiError as error:
        raise WrongUsageError(error.message) from None
    seed = secrets.randbelow(10**6) if seed is None else seed
    out.mkdir(parents=True, exist_ok=True)
    played = run_jobs(partial(_play, bots, seed, rules), range(games), jobs)
    wins = 0
    for game, (text, won) in enumerate(progress(played, Message("Playing"), games)):
        write_file(_free_path(out, f"game-{seed}-{game:05}", text), text)
        wins += won
    summary = Message(
        "Games written to {out}: {games}, from seed {seed}. Ended in a win: {wins}.",
        out=out,
        games=games,
        seed=seed,
        wins=wins,
    )
    print(say(summary))
    print(say(rules_used(rules)))


def _play(bots: list[str], seed: int, rules: Rules, game: int) -> tuple[str, bool]:
    played = play_game(bots, seed, rules, game)
    return write_record(played), isinstance(played.events[-1], Win)


def _free_path(out: Path, stem: str, text: str) -> Path:
    """A path that overwrites no different game, such as the same seed played by other bots."""
    path, suffix = out / f"{stem}.json", 1
    while path.exists() and path.read_bytes() != text.encode():
        suffix += 1
        path = out / f"{stem}-{suffix}.json"
    return path
