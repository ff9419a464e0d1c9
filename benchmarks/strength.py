"""The coach and the beginner against greedy, in the same seat on the same deals.

    python benchmarks/strength.py [--deals 2000] [--jobs 0]

The other two seats are greedy, and the tested seat moves round the table. Seed 1 is kept for the
published figures: while changing the coach, measure with another seed.
"""

from functools import partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

import click
import numpy as np

from recorder.bots import load_bot
from recorder.coach import VERSION
from recorder.coach.ranking import ranked
from recorder.game.dealing import seeded_deal
from recorder.game.engine import apply, start
from recorder.game.view import view
from replay_web.cli.parallel import run_jobs
from schemas.events import Discard, Win
from schemas.rules import PRESETS, Rules

BOTS = ("greedy", "coach", "beginner")
CHANCE_BANDS = (0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 1)
RISK_BANDS = (0, 0.02, 0.05, 0.1, 0.2, 1)


class Played(NamedTuple):
    points: int
    #: What the other seats won, on average.
    others: float
    #: For each of the coach's choices short of a win: the chance and the points that it stated.
    forecasts: list[tuple[float, float]]
    #: For each of its discards: the risk that it stated, and whether it was a 点炮.
    risks: list[tuple[float, bool]]


def play(bot: str, rules: Rules, seed: int, game: int) -> Played:
    state, tested = (
        start(seeded_deal(seed, rules, game), rules),
        game % len(rules.setup.seats),
    )
    chance = Random(f"strength {seed} {game}")
    forecasts, risks = [], []
    while (seat := state.actor) is not None:
        seen = view(state, seat)
        if seat == tested and bot == "coach" and len(seen.actions) > 1:
            action, estimate = ranked(seen)[0]
            if not isinstance(action, Win):
                forecasts.append((estimate.chance, estimate.points))
            if isinstance(action, Discard):
                risks.append((estimate.risk, False))
        else:
            action = load_bot(bot if seat == tested else "greedy")(seen, chance)
        apply(state, action)
    if risks and state.fed_by == tested:
        risks[-1] = risks[-1][0], True
    points = state.result.points if state.result else 0
    own = points if state.winner == tested else 0
    return Played(own, (points - own) / (len(rules.setup.seats) - 1), forecasts, risks)


def ratio_with_interval(points: np.ndarray, baseline: np.ndarray) -> tuple[float, float, float]:
    """The ratio of the sums, and its 95% interval by resampling whole deals."""
    deals = np.random.default_rng(0).integers(len(points), size=(4000, len(points)))
    low, high = np.percentile(points[deals].sum(1) / baseline[deals].sum(1).clip(1), [2.5, 97.5])
    return points.sum() / max(baseline.sum(), 1), low, high


def print_table(headings: list[str], rows: list[list[str]]) -> None:
    for row in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def print_strength(games: dict[str, list[Played]]) -> None:
    points = {bot: np.array([game.points for game in games[bot]]) for bot in BOTS}
    rows = [
        [
            bot,
            f"{own.mean():.3f}",
            "{:.2f} ({:.2f}–{:.2f})".format(*ratio_with_interval(own, points["greedy"])),
            f"{(own > 0).mean():.1%}",
            f"{own.sum() / max((own > 0).sum(), 1):.2f}",
            f"{np.mean([game.others for game in games[bot]]):.3f}",
        ]
        for bot, own in points.items()
    ]
    print_table(
        ["bot", "points a game", "× greedy (95%)", "wins", "points a win", "each opponent"], rows
    )


def bands(rows: np.ndarray, edges: tuple[float, ...]) -> list[tuple[str, int, np.ndarray]]:
    """Rows banded by their first column: each band's name, size and means."""
    places = np.digitize(rows[:, 0], edges[1:-1])
    return [
        (f"{100 * low:.0f}–{high:.0%}", len(some), some.mean(axis=0))
        for place, (low, high) in enumerate(pairwise(edges))
        if len(some := rows[places == place])
    ]


def print_calibration(games: list[Played], rules: Rules) -> None:
    forecasts = [(*said, game.points > 0, game.points) for game in games for said in game.forecasts]
    print_table(
        ["stated chance", "decisions", "mean stated", "won", "points stated", "points won"],
        [
            [name, str(n), f"{chance:.1%}", f"{won:.1%}", f"{expected:.2f}", f"{points:.2f}"]
            for name, n, (chance, expected, won, points) in bands(np.array(forecasts), CHANCE_BANDS)
        ],
    )
    if rules.win_on_discard:
        risks = np.array([risk for game in games for risk in game.risks])
        print_table(
            ["stated risk", "discards", "mean stated", "were a 点炮"],
            [
                [name, str(n), f"{risk:.1%}", f"{fed:.1%}"]
                for name, n, (risk, fed) in bands(risks, RISK_BANDS)
            ],
        )


@click.command(help=__doc__)
@click.option("--deals", type=click.IntRange(min=1), default=2000)
@click.option("--seed", type=click.IntRange(0, 99), default=1)
@click.option("--jobs", type=click.IntRange(min=0), default=0)
def main(deals: int, seed: int, jobs: int) -> None:
    for name, rules in PRESETS.items():
        games = {
            bot: list(run_jobs(partial(play, bot, rules, seed), range(deals), jobs)) for bot in BOTS
        }
        print(f"## {name}: {deals} deals of seed {seed}, coach version {VERSION}\n")
        print_strength(games)
        print_calibration(games["coach"], rules)


if __name__ == "__main__":
    main()
