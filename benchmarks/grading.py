"""Whether grades mean the same under all rules: how one player's moves are graded under each.

    python benchmarks/grading.py [--games 60]

The player is the first seat of games between `beginner` bots.
"""

from collections import Counter
from statistics import fmean

import click
from strength import PAYINGS, SETTINGS, print_table

from recorder import coach
from recorder.bots.self_play import play_game
from recorder.game.replay import states
from recorder.game.view import view
from recorder.review import MISTAKES, grades, judge
from schemas.match import NOBODY_PAYS

SEED = 3
CASES = [("common", None), ("five_jing", None), ("two_seats", None), ("common", "one_share")]


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(min=1), default=60)
def main(games: int) -> None:
    rows = []
    for setting, way in CASES:
        rules, paying, moves = SETTINGS[setting], PAYINGS.get(way, NOBODY_PAYS), []
        for game in range(games):
            record = play_game(["beginner"] * rules.seats, SEED, rules, game)
            for state, event in zip(states(record), record.events[1:], strict=False):
                if state.actor == 0 and len((seen := view(state, 0, paying)).actions) > 1:
                    judgement = judge(seen)
                    moves.append((judgement.candidate(event), judgement.best))
        counts = Counter(grades.grade(*move) for move in moves)
        rows.append(
            [
                *(setting, way or "nobody", str(coach.unit(rules, paying)), str(len(moves))),
                *(f"{counts[grade] / len(moves):.0%}" for grade in MISTAKES),
                f"{fmean(grades.cost(*move) for move in moves):.2f}",
                f"{grades.accuracy(moves):.0f}%",
            ]
        )
    print_table(["rules", "paying", "unit", "moves", *MISTAKES, "mean loss", "accuracy"], rows)


if __name__ == "__main__":
    main()
