"""Bots against greedy, in the same seat on the same deals.

    python benchmarks/strength.py [--setting NAME]… [--bot NAME]… [--paying NAME]… [--deals 2000]

The other seats are greedy, and the tested seat moves round the table. With --paying, the coach also
plays each deal knowing who pays, against itself not knowing. Seed 1 is kept for the published
figures: while changing the coach, measure with another seed.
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
from recorder.game.match import payments
from recorder.game.view import view
from replay_web.cli.parallel import run_jobs
from schemas.events import Discard, Win
from schemas.match import NOBODY_PAYS, Paying
from schemas.rules import PRESETS, Rules, choose_rules

SETTINGS = PRESETS | {
    "two_seats": Rules(seats=2),
    "two_seats_five_jing": choose_rules({"preset": "five_jing", "seats": 2}),
    "five_jing_ladder": choose_rules({"preset": "five_jing", "points": "ladder"}),
}
PAYINGS = {
    "one_share": Paying(losers_pay=True),
    "both_shares": Paying(losers_pay=True, discarder_pays="both_shares"),
    "both_shares_extra_5": Paying(losers_pay=True, discarder_pays="both_shares", extra=5),
    "each_pays": Paying(losers_pay=True, discarder_pays="each_pays"),
}
CHANCE_BANDS = (0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 1)
RISK_BANDS = (0, 0.02, 0.05, 0.1, 0.2, 1)


class Played(NamedTuple):
    #: The tested seat, and how the game ended.
    seat: int
    winner: int | None
    points: int
    fed_by: int | None
    #: For each of the coach's choices short of a win: the chance and the points that it stated.
    forecasts: list[tuple[float, float]]
    #: For each of its discards: the risk that it stated, and whether it was a 点炮.
    risks: list[tuple[float, bool]]

    @property
    def won(self) -> bool:
        return self.winner == self.seat

    def net(self, rules: Rules, paying: Paying = NOBODY_PAYS) -> int:
        return payments(self.winner, self.points, self.fed_by, paying, rules)[self.seat]


def play(bot: str, rules: Rules, paying: Paying, seed: int, game: int) -> Played:
    state, tested = start(seeded_deal(seed, rules, game), rules), game % len(rules.setup.seats)
    chance = Random(f"strength {seed} {game}")
    forecasts, risks = [], []
    while (seat := state.actor) is not None:
        seen = view(state, seat, paying)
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
    return Played(tested, state.winner, points, state.fed_by, forecasts, risks)


def resampled_means(values: np.ndarray) -> np.ndarray:
    """The means of 4,000 resamplings of whole deals, which are the same at every call."""
    random = np.random.default_rng(0)
    return np.array([random.choice(values, len(values)).mean() for _ in range(4000)])


def ratio_with_interval(points: np.ndarray, baseline: np.ndarray) -> tuple[float, float, float]:
    """The ratio of the means, and its 95% interval."""
    ratios = resampled_means(points) / resampled_means(baseline).clip(1e-9)
    return points.mean() / max(baseline.mean(), 1e-9), *np.percentile(ratios, [2.5, 97.5])


def print_table(headings: list[str], rows: list[list[str]]) -> None:
    for row in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def print_strength(games: dict[str, list[Played]], rules: Rules) -> None:
    points = {bot: np.array([game.net(rules) for game in own]) for bot, own in games.items()}
    rows = [
        [
            bot,
            f"{own.mean():.3f}",
            "{:.2f} ({:.2f}–{:.2f})".format(*ratio_with_interval(own, points["greedy"])),
            f"{wins / len(own):.1%}",
            f"{own.sum() / max(wins, 1):.2f}",
            f"{np.mean([g.points * (not g.won) for g in games[bot]]) / (rules.seats - 1):.3f}",
        ]
        for bot, own in points.items()
        for wins in [sum(game.won for game in games[bot])]
    ]
    print_table(
        ["bot", "points a game", "× greedy (95%)", "wins", "points a win", "each opponent"], rows
    )


def print_paying(blind: list[Played], aware: list[Played], rules: Rules, paying: Paying) -> None:
    """The coach that knows who pays, against the one that does not, on the same deals."""
    before, after = (np.array([g.net(rules, paying) for g in games]) for games in (blind, aware))
    low, high = np.percentile(resampled_means(after - before), [2.5, 97.5])
    stated = np.mean([game.forecasts[0][1] for game in aware if game.forecasts])
    row = [f"{before.mean():+.2f}", f"{after.mean():+.2f}"]
    row += [f"{(after - before).mean():+.2f} ({low:+.2f} to {high:+.2f})", f"{stated:+.2f}"]
    for happened in (lambda game: game.won, lambda game: game.fed_by == game.seat):
        row.append(" → ".join(f"{np.mean([*map(happened, own)]):.1%}" for own in (blind, aware)))
    print_table(["not knowing", "knowing", "gain (95%)", "first stated", "wins", "点炮"], [row])


def bands(rows: np.ndarray, edges: tuple[float, ...]) -> list[tuple[str, int, np.ndarray]]:
    """Rows banded by their first column: each band's name, size and means."""
    places = np.digitize(rows[:, 0], edges[1:-1])
    return [
        (f"{100 * low:.0f}–{high:.0%}", len(some), some.mean(axis=0))
        for place, (low, high) in enumerate(pairwise(edges))
        if len(some := rows[places == place])
    ]


def print_calibration(games: list[Played], rules: Rules) -> None:
    forecasts = [(*said, game.won, game.net(rules)) for game in games for said in game.forecasts]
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
@click.option(
    "--setting",
    "settings",
    type=click.Choice(list(SETTINGS)),
    multiple=True,
    default=[*PRESETS, "two_seats"],
)
@click.option(
    "--bot",
    "bots",
    type=click.Choice(["coach", "beginner"]),
    multiple=True,
    default=["coach", "beginner"],
)
@click.option("--paying", "payings", type=click.Choice(list(PAYINGS)), multiple=True)
@click.option("--deals", type=click.IntRange(min=1), default=2000)
@click.option("--seed", type=click.IntRange(0, 99), default=1)
@click.option("--jobs", type=click.IntRange(min=0), default=0)
def main(
    settings: list[str], bots: list[str], payings: list[str], deals: int, seed: int, jobs: int
) -> None:
    if payings and "coach" not in bots:
        raise click.UsageError("--paying needs the coach among the bots.")

    def games_of(bot: str, rules: Rules, paying: Paying = NOBODY_PAYS) -> list[Played]:
        return list(run_jobs(partial(play, bot, rules, paying, seed), range(deals), jobs))

    for name in settings:
        rules = SETTINGS[name]
        games = {bot: games_of(bot, rules) for bot in ("greedy", *bots)}
        print(f"## {name}: {deals} deals of seed {seed}, coach version {VERSION}\n")
        print_strength(games, rules)
        if "coach" in games:
            print_calibration(games["coach"], rules)
        for way in payings:
            aware = games_of("coach", rules, PAYINGS[way])
            print(f"### Losers pay: {way}\n")
            print_paying(games["coach"], aware, rules, PAYINGS[way])


if __name__ == "__main__":
    main()
