"""Whether the coach's stated noise covers what another fit would say.

    python benchmarks/noise.py MODEL_A MODEL_B [--games 30]

Fit the two models to separate games. Both then judge the same decisions, from greedy's games.
"""

from math import hypot
from pathlib import Path

import click

from recorder.bots.self_play import play_game
from recorder.coach.network import Model
from recorder.coach.ranking import evaluate
from recorder.game.replay import states
from recorder.game.view import view
from recorder.review.grades import MISTAKES, grade
from schemas.rules import PRESETS

SEED = 2


@click.command(help=__doc__)
@click.argument("paths", nargs=2, type=click.Path(exists=True, path_type=Path))
@click.option("--games", default=30, help="Under each preset.")
def main(paths: tuple[Path, Path], games: int) -> None:
    models = [Model.parse(path.read_text(encoding="utf-8")) for path in paths]
    covered, overturned = [], []
    for rules in PRESETS.values():
        for game in range(games):
            for state in states(play_game(["greedy"] * len(rules.setup.seats), SEED, rules, game)):
                if state.actor != 0:
                    continue
                first, second = (evaluate(view(state, 0), model) for model in models)
                best, *twins = (
                    next(twin for twin in second if twin.action == each.action) for each in first
                )
                for each, twin in zip(first[1:], twins, strict=True):
                    gap, other_gap = first[0].points - each.points, best.points - twin.points
                    # Both gaps are estimates, and each is taken to be as noisy as the first.
                    covered.append(abs(gap - other_gap) <= 2 * hypot(each.noise, each.noise))
                    if grade(each, first[0]) in MISTAKES:
                        overturned.append(other_gap <= 0)
    print(f"Gaps that agree within two standard errors: {sum(covered)} of {len(covered)}")
    print(f"Mistakes that the other fit would play: {sum(overturned)} of {len(overturned)}")


if __name__ == "__main__":
    main()
