"""Fit the coach's networks to games that it plays against greedy.

    python benchmarks/fit_coach.py play GAMES_DIR --seed 101 --games 4000 [--model FILE]
    python benchmarks/fit_coach.py fit GAMES_DIR --out recorder/coach/model.json

`play` keeps each hand that it saw with how the game ended, and `fit` learns from all that is kept.
Seeds below 100 are reserved for `strength.py`. After a new fit, raise `recorder.coach.VERSION`.
"""

import json
from pathlib import Path
from random import Random

import click
import numpy as np

from recorder.bots import greedy
from recorder.coach import features
from recorder.coach.danger import danger_rows
from recorder.coach.estimates import corrected
from recorder.coach.network import Model, Network, fitted_model, logistic
from recorder.coach.ranking import best_action
from recorder.game.dealing import seeded_deal
from recorder.game.engine import due, push, start
from recorder.game.holding import Holding
from recorder.game.state import State
from recorder.game.view import view
from recorder.hands.groups import FULL_SIZE
from recorder.scoring.scorer import score
from recorder.solver.analysis import waits
from schemas.events import Discard, Draw
from schemas.rules import PRESETS, Rules

MEMBERS = 4
#: The λ of TD(λ): how much of a label is the game's result, and not the estimate one step later.
HINDSIGHT = 0.6
GAMES_PER_FILE = 250


def rules_for(chance: Random) -> Rules:
    """Mostly the presets, and now and then any table's rules."""
    if chance.random() < 0.88:
        return chance.choice(list(PRESETS.values()))
    mixed = {
        name: getattr(chance.choice(list(PRESETS.values())), name) for name in Rules.model_fields
    }
    return Rules(**mixed | {"min_hu": chance.randrange(34)})


def hand_row(state: State, seat: int, lag: int) -> list[float]:
    seen = view(state, seat)
    table = features.table_facts(seen, lag)
    return features.describe(Holding(seen.hand, seen.seen), table, wide=True).row


def danger_samples(state: State, seat: int) -> list[list[float]]:
    """A row for each card that the seat could throw, ending with whether it would be a 点炮."""
    wins = {
        wait.card
        for hand in (state.hand(other) for other in state.rules.setup.seats if other != seat)
        for wait in waits(hand, state.rules)
        if score(hand.add(wait.card), state.rules, wait.card).wins
    }
    cards = sorted(set(state.cards[seat]))
    rows = danger_rows(view(state, seat), cards)
    return [[*row, card in wins] for row, card in zip(rows, cards, strict=True)]


def play_one(seed: int, game: int, model: Model) -> tuple[list[list[float]], list[list[float]]]:
    """Rows of hands, each with: played by greedy, the seat's last row, the points it won."""
    chance = Random(f"fit {seed} {game}")
    rules = rules_for(chance)
    seats = rules.setup.seats
    state, coach = start(seeded_deal(seed, rules, game), rules), game % len(seats)
    hands: list[list[list[float]]] = [[] for _ in seats]
    dangers = []
    while state.phase != "over":
        if (seat := state.actor) is None:
            event = due(state)
            for other in seats if isinstance(event, Draw) and state.phase != "qing_tong" else ():
                lag = (other - event.seat) % len(seats)
                wanted = lag < len(seats) - 1 and chance.random() < (0.6 if other == coach else 0.2)
                if (wanted or (lag == 0 and state.owed)) and state.hand(other).size < FULL_SIZE:
                    hands[other].append(hand_row(state, other, lag))
        else:
            seen = view(state, seat)
            event = best_action(seen, model) if seat == coach else greedy.choose(seen, chance)
            if isinstance(event, Discard) and state.rules.win_on_discard and seat == coach:
                dangers += danger_samples(state, seat)
        push(state, event)
        if isinstance(event, Discard):
            hands[seat].append(hand_row(state, seat, lag=len(seats) - 1))
    if state.fed_by is not None:
        hands[state.fed_by].pop()  # A hand's worth is counted given that its discard got through.
    points = [state.result.points if seat == state.winner else 0 for seat in seats]
    return [
        [*row, seat != coach, at == len(hands[seat]) - 1, points[seat]]
        for seat in seats
        for at, row in enumerate(hands[seat])
    ], dangers


def blank(inputs: int, hidden: int, outputs: int, random: np.random.Generator) -> Network:
    shapes = [(1, hidden), (hidden, outputs), (inputs, outputs), (1, outputs)]
    into = random.normal(0, inputs**-0.5, (MEMBERS, inputs, hidden))
    parts = [into, *(np.zeros((MEMBERS, *shape)) for shape in shapes)]
    return Network(*(part.astype(np.float32) for part in parts))


class Trainer:
    """Adam with weight decay, on every member at once."""

    def __init__(self, network: Network, decay: float) -> None:
        self.network, self.decay, self.steps = network, decay, 0
        self.moments = [(np.zeros_like(part), np.zeros_like(part)) for part in network]

    def step(self, rows: np.ndarray, slope_of, rate: float) -> None:
        """`slope_of` gives the loss's slope by member, row and output, from the outputs."""
        net = self.network
        hidden = net.hidden(rows)
        slope = slope_of(hidden @ net.out + rows @ net.line + net.level) / len(rows)
        inner = slope @ net.out.swapaxes(1, 2) * (1 - hidden**2)
        slopes = (
            rows.T @ inner + self.decay * net.into,
            inner.sum(1, keepdims=True),
            hidden.swapaxes(1, 2) @ slope + self.decay * net.out,
            rows.T @ slope,
            slope.sum(1, keepdims=True),
        )
        self.steps += 1
        for part, now, (mean, square) in zip(net, slopes, self.moments, strict=True):
            mean += 0.1 * (now - mean)
            square += 0.01 * (now**2 - square)
            part -= rate * mean / (np.sqrt(square / (1 - 0.99**self.steps)) + 1e-6)


def batches(rows: int, epochs: int, random: np.random.Generator):
    """Row numbers, with a learning rate that falls to nothing, and whether an epoch begins."""
    per_epoch = max(1, rows // 1024)
    for epoch in range(epochs):
        for at, batch in enumerate(np.array_split(random.permutation(rows), per_epoch)):
            yield batch, 0.006 * (1 - (epoch + at / per_epoch) / epochs), at == 0


def labels(network: Network, rows: np.ndarray, last: np.ndarray, points: np.ndarray, hindsight):
    """For each row a chance and points: the later estimates of its game, and then the result."""
    guesses = []
    for part in np.array_split(rows, 1 + len(rows) // 4096):
        chance, won = corrected(network, part)
        guesses.append(np.stack([chance.mean(0), (chance * won).mean(0)], axis=1))
    following = np.roll(np.concatenate(guesses), -1, axis=0)
    result = np.stack([points > 0, points], axis=1).astype(np.float32)
    found = result
    for _ in range(12):
        later = (1 - hindsight) * following + hindsight * np.roll(found, -1, axis=0)
        found = np.where(last[:, None], result, later)
    return found


def fit_worth(samples: np.ndarray, epochs: int, random: np.random.Generator) -> Network:
    rows, last, points = samples[:, :-2], samples[:, -2] > 0, samples[:, -1]
    # Each member sees its own resampling of the games, so that their spread is a standard error.
    game = np.cumsum(last) - last
    weights = random.poisson(1, (MEMBERS, game[-1] + 1)).astype(np.float32)
    trainer = Trainer(blank(rows.shape[1], 24, 2, random), decay=5e-5)
    for batch, rate, begins in batches(len(rows), epochs, random):
        if begins:
            wanted = labels(trainer.network, rows, last, points, HINDSIGHT if trainer.steps else 1)
        some, (chance, expected) = rows[batch], wanted[batch].T
        # The coach often skips the wide forecast, so the network must also do without.
        narrow = random.random(len(batch)) < 0.35
        some[narrow, features.WIDE] = 0
        some[narrow, : features.WIDE.start] = some[narrow, features.NARROW]

        def slope(outputs, some=some, chance=chance, expected=expected, batch=batch):
            odds = logistic(some[:, features.LOG_ODDS] + outputs[..., 0]) - chance
            won = np.exp(some[:, features.LOG_POINTS] + outputs[..., 1])
            both = np.stack([odds, (chance * won - expected) / np.sqrt(won)], axis=2)
            return both * weights[:, game[batch], None]

        trainer.step(some, slope, rate)
    # The last input says that greedy played the hand. The coach is never greedy.
    net = trainer.network
    return net._replace(into=net.into[:, :-1], line=net.line[:, :-1])


def fit_danger(samples: np.ndarray, epochs: int, random: np.random.Generator) -> Network:
    trainer = Trainer(blank(samples.shape[1] - 1, 6, 1, random), decay=5e-5)
    trainer.network.level[:] = -3
    for batch, rate, _ in batches(len(samples), epochs, random):
        fed = samples[batch, -1:]
        trainer.step(
            samples[batch, :-1], lambda outputs, fed=fed: logistic(outputs) - fed, 3 * rate
        )
    return trainer.network


def write(model: Model, path: Path) -> None:
    parts = {
        name: {key: part.astype(float).round(4).tolist() for key, part in network._asdict().items()}
        for name, network in model._asdict().items()
    }
    path.write_text(json.dumps(parts, separators=(",", ":")) + "\n", encoding="utf-8")


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--seed", type=click.IntRange(min=100), required=True)
@click.option("--games", default=4000)
@click.option("--model", "model_path", type=click.Path(exists=True, path_type=Path))
def play(folder: Path, seed: int, games: int, model_path: Path | None) -> None:
    model = Model.parse(model_path.read_text(encoding="utf-8")) if model_path else fitted_model()
    folder.mkdir(parents=True, exist_ok=True)
    for first in range(0, games, GAMES_PER_FILE):
        path = folder / f"{seed}-{first}.npz"
        if not path.exists():
            played = [play_one(seed, n, model) for n in range(first, first + GAMES_PER_FILE)]
            hands, dangers = (
                np.array([row for rows in part for row in rows], np.float32)
                for part in zip(*played, strict=True)
            )
            np.savez(path, hands=hands, dangers=dangers)
            click.echo(path, err=True)


@main.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=click.Path(path_type=Path), required=True)
@click.option("--epochs", default=12)
def fit(folder: Path, out: Path, epochs: int) -> None:
    random = np.random.default_rng(0)
    files = sorted(folder.glob("*.npz"))
    hands, dangers = (
        np.concatenate([np.load(file)[name] for file in files]) for name in ("hands", "dangers")
    )
    write(Model(fit_worth(hands, epochs, random), fit_danger(dangers, epochs, random)), out)
    click.echo(f"{len(files) * GAMES_PER_FILE} games, {len(hands)} hands")


if __name__ == "__main__":
    main()
