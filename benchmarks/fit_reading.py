"""Fit the networks that read the table (`recorder/coach/reading.py`) to games between greedy bots.

    python benchmarks/fit_reading.py --out recorder/coach/model.json [--games 12000]

The file's other networks are kept. The worth of hands rests on these, so fit that afterwards.
"""

from pathlib import Path
from random import Random

import click
import numpy as np
from fit_coach import feeds, other_rules, traditional_rules
from training import Trainer, batches, blank, read, write

from recorder.bots import greedy
from recorder.coach import reading
from recorder.coach.network import Network, logistic
from recorder.coach.stakes import ladder_of
from recorder.game.dealing import seeded_deal
from recorder.game.engine import apply, start
from recorder.game.state import State
from recorder.game.view import view
from schemas.cards import FACES
from schemas.events import Discard, MakeMeld, Pass

SEED = 100
#: The others' next discards that count as "soon".
SOON = 4
#: A face's labels: for each output, what happened and out of how many tries; then the wall's odds.
LABELS = 9


def face_samples(state: State, seat: int) -> np.ndarray:
    """A row for each face, with the labels that are known before the seat discards."""
    seen = view(state, seat)
    left = reading.unseen_by_face(seen)
    labels = np.zeros((len(FACES), LABELS))
    if state.rules.win_on_discard:
        fed = feeds(state, seat)
        labels[:, 2 * reading.RISK] = [face in fed and face in seen.hand.cards for face in FACES]
        labels[:, 2 * reading.RISK + 1] = [face in seen.hand.cards for face in FACES]
    labels[:, 2 * reading.IN_WALL] = [state.wall.count(face) for face in FACES]
    labels[:, 2 * reading.IN_WALL + 1] = left
    labels[:, 2 * reading.THROWN + 1] = left / left.sum()
    labels[:, -1] = reading.wall_odds(seen, left)
    return np.column_stack([reading.face_rows(seen, left), labels]).astype(np.float32)


def label_discards(samples: np.ndarray, state: State, at: int) -> None:
    """Add whether the discard at event `at` was claimed, and what the others threw soon after."""
    labels, (discard, *later) = samples[:, -LABELS:], state.events[at:]
    answer = next(event for event in later if not isinstance(event, Pass))
    claimed = isinstance(answer, MakeMeld), answer.type != "win"
    labels[FACES.index(discard.card), 2 * reading.CLAIMED : 2 * reading.CLAIMED + 2] = claimed
    thrown = [e.card for e in later if isinstance(e, Discard) and e.seat != discard.seat][:SOON]
    labels[:, 2 * reading.THROWN] = [thrown.count(face) for face in FACES]
    labels[:, 2 * reading.THROWN + 1] *= len(thrown)


def ending_labels(state: State, seat: int) -> list[float]:
    """Whether the seat won, and on a discard; which way it lost; and the rungs above the least."""
    won, fed_by = state.winner == seat, state.fed_by
    other = not won and state.winner is not None
    ways = [other and fed_by is None, fed_by == seat, other and fed_by not in (None, seat)]
    rungs = ladder_of(state.rules).rung(state.result.points) - 1 if other else 0
    possible = reading.possible_endings(state.rules)
    return [won and possible[1], fed_by is not None, *ways, state.winner is None, *possible, rungs]


def play_one(game: int) -> tuple[list[np.ndarray], list[list[float]]]:
    chance = Random(f"reading {SEED} {game}")
    rules = traditional_rules(chance) if game % 5 == 0 else other_rules(chance)
    state = start(seeded_deal(SEED, rules, game), rules)
    faces, tables = {}, []
    while (seat := state.actor) is not None:
        seen = view(state, seat)
        action = greedy.choose(seen, chance)
        if isinstance(action, Discard):
            tables.append((len(state.events), seat, reading.table_row(seen)))
            if chance.random() < 0.2:
                faces[len(state.events)] = face_samples(state, seat)
        apply(state, action)
    for at, samples in faces.items():
        label_discards(samples, state, at)
    if state.fed_by is not None:
        tables.pop()  # Endings are counted given that the seat's discard got through.
    endings = [[*row, *ending_labels(state, seat)] for _, seat, row in tables]
    return [samples.astype(np.float16) for samples in faces.values()], endings


def fit_faces(samples: np.ndarray, epochs: int, random: np.random.Generator) -> Network:
    trainer = Trainer(blank(samples.shape[1] - LABELS, 40, 4, random, members=1), decay=2e-6)
    trainer.network.level[..., [reading.RISK, reading.CLAIMED]] = -2.5
    for batch, rate, _ in batches(len(samples), epochs, random):
        rows, labels = np.hsplit(samples[batch].astype(np.float32), [-LABELS])

        def slope(outputs, labels=labels):
            outputs[..., reading.IN_WALL] += labels[:, -1]
            means = logistic(outputs)
            means[..., reading.THROWN] = np.exp(outputs[..., reading.THROWN])
            slopes = means * labels[:, 1:-1:2] - labels[:, 0:-1:2]
            return slopes * np.array([2, 4, 0.5, 2], np.float32)  # Rare labels weigh more.

        trainer.step(rows, slope, rate)
    return trainer.network


def fit_endings(samples: np.ndarray, epochs: int, random: np.random.Generator) -> Network:
    all_rows, all_labels = np.hsplit(samples, [-11])
    trainer = Trainer(blank(all_rows.shape[1], 10, 5, random, members=1), decay=2e-4)
    for batch, rate, _ in batches(len(samples), epochs, random):
        won, fed, ways, possible, rungs = np.hsplit(all_labels[batch], [1, 2, 6, 10])

        def slope(outputs, won=won, fed=fed, ways=ways, possible=possible, rungs=rungs):
            own, by_way, their = np.hsplit(outputs[0], [1, 4])
            odds = np.exp(np.pad(by_way, [(0, 0), (0, 1)])) * possible
            shares = odds / odds.sum(1, keepdims=True) * ways.sum(1, keepdims=True)
            lost = ways[:, :3].sum(1, keepdims=True)
            slopes = (logistic(own) - fed) * won, (shares - ways)[:, :3], np.exp(their) - rungs
            return np.hstack([*slopes[:2], slopes[2] * lost / 4])[None]

        trainer.step(all_rows[batch], slope, 2 * rate)
    return trainer.network


@click.command(help=__doc__)
@click.option("--out", type=click.Path(path_type=Path), required=True)
@click.option("--games", default=12000)
@click.option("--epochs", default=6)
def main(out: Path, games: int, epochs: int) -> None:
    faces, endings = [], []
    for game in range(games):
        some_faces, some_endings = play_one(game)
        faces += some_faces
        endings += [np.array(some_endings, np.float32)] if some_endings else []
    random = np.random.default_rng(0)
    model = read(out)._replace(
        faces=fit_faces(np.concatenate(faces), epochs, random),
        endings=fit_endings(np.concatenate(endings), epochs, random),
    )
    write(model, out)
    click.echo(f"{games} games, {len(faces)} positions")


if __name__ == "__main__":
    main()
