"""Whether grades tell players apart, and mean the same under all rules.

    python benchmarks/grading.py [--games 60]

Each bot plays the first seat of the same deals, against `greedy` bots. "Let off" counts the moves
that are called good although they set a hand back that is not hopeless, and lose over a third of
its worth.
"""

from collections import Counter
from statistics import fmean, stdev

import click
from strength import PAYINGS, SETTINGS, print_table

from recorder.bots.self_play import play_game
from recorder.coach import Candidate
from recorder.game.replay import states
from recorder.game.view import view
from recorder.review import MISTAKES, grades, judge
from schemas.match import NOBODY_PAYS, Paying
from schemas.record import Record

#: The thresholds were chosen on seed 7.
SEED = 3
CASES = [
    *(("source", None, bot) for bot in ("coach", "greedy", "beginner", "random")),
    *(
        (setting, way, bot)
        for setting, way in (("five_jing", None), ("two_seats", None), ("common", "one_share"))
        for bot in ("beginner", "random")
    ),
]


def first_seats_moves(record: Record, paying: Paying) -> list[tuple[Candidate, Candidate]]:
    """Each (played, best) pair of the first seat."""
    moves = []
    for state, event in zip(states(record), record.events[1:], strict=False):
        if state.actor == 0 and len((seen := view(state, 0, paying)).actions) > 1:
            judgement = judge(seen)
            moves.append((judgement.candidate(event), judgement.best))
    return moves


def is_grave(played: Candidate, best: Candidate) -> bool:
    if best.distance is None or best.chance < 0.02:
        return False
    farther = played.distance is None or played.distance > best.distance
    return farther and min(best.points - played.points, best.gains - played.gains) > best.gains / 3


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(min=2), default=60)
def main(games: int) -> None:
    rows = []
    for setting, way, bot in CASES:
        rules, paying = SETTINGS[setting], PAYINGS.get(way, NOBODY_PAYS)
        bots = [bot, *["greedy"] * (rules.seats - 1)]
        played = [first_seats_moves(play_game(bots, SEED, rules, n), paying) for n in range(games)]
        moves = [move for game in played for move in game]
        accuracies = [grades.accuracy(game) for game in played if game]
        error = stdev(accuracies) / len(accuracies) ** 0.5
        counts = Counter(grades.grade(*move) for move in moves)
        grave = [grades.grade(*move) for move in moves if is_grave(*move)]
        rows.append(
            [
                *(setting, way or "nobody", bot, str(len(moves))),
                *(f"{counts[grade] / len(moves):.0%}" for grade in MISTAKES),
                f"{sum(grade not in MISTAKES for grade in grave)} of {len(grave)}",
                f"{fmean(accuracies):.0f}% ± {error:.0f}",
            ]
        )
    print_table(["rules", "paying", "bot", "moves", *MISTAKES, "let off", "accuracy"], rows)


if __name__ == "__main__":
    main()
