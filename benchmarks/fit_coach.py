"""Fit the coach's networks to games that it plays against greedy.

    python benchmarks/fit_coach.py play GAMES_DIR --seed 101 [--tables other] [--model FILE]
    python benchmarks/fit_coach.py fit GAMES_DIR --out recorder/coach/model.json

`play` keeps each hand that it saw with how the game ended, and `fit` learns from all that is kept.
The traditional rules and those of other tables have their own networks; one without games is kept.
Seeds below 100 are reserved for `strength.py`. After a new fit, raise `recorder.coach.VERSION`.
"""

from pathlib import Path
from random import Random

import click
import numpy as np
from training import MEMBERS, Trainer, batches, blank, read, widened, write

from recorder.bots import greedy
from recorder.coach import features
from recorder.coach.danger import danger_rows
from recorder.coach.estimates import corrected
from recorder.coach.network import Model, Network, logistic
from recorder.coach.ranking import best_action
from recorder.coach.rates import is_traditional, table_facts
from recorder.coach.stakes import ladder_of
from recorder.game.dealing import seeded_deal
from recorder.game.engine import due, push, start
from recorder.game.holding import Holding
from recorder.game.state import State
from recorder.game.view import View, view
from recorder.hands.groups import FULL_SIZE
from recorder.scoring.scorer import score
from recorder.solver.analysis import waits
from schemas.events import Discard, Draw
from schemas.rules import PRESETS, Rules

#: The λ of TD(λ): how much of a label is the game's result, and not the estimate one step later.
HINDSIGHT = 0.6
GAMES_PER_FILE = 250
#: How strongly each network for other tables is held to the traditional one.
PULLS = {"three_jing": 4e-3, "five_jing": 5e-4}


def traditional_rules(chance: Random) -> Rules:
    """Mostly `source` and `common`, and now and then a mix of the two."""
    presets = PRESETS["source"], PRESETS["common"]
    if chance.random() < 0.88:
        return chance.choice(presets)
    mixed = {name: getattr(chance.choice(presets), name) for name in Rules.model_fields}
    return Rules(**mixed | {"min_hu": chance.randrange(34)})


def other_rules(chance: Random) -> Rules:
    """Mostly `five_jing`, `jingzhou` and two seats, and often any mix of rules."""
    kind = chance.choices(["five_jing", "jingzhou", "two", "mix"], [44, 16, 16, 24])[0]
    if kind in PRESETS:
        return PRESETS[kind]
    if kind == "two":
        preset = chance.choice([PRESETS["source"], *PRESETS.values()])
        return Rules(**preset.stated | {"seats": 2})
    while True:
        sources = list(PRESETS.values())
        mixed = {name: getattr(chance.choice(sources), name) for name in Rules.model_fields}
        mixed |= {
            "min_hu": chance.choice([17, chance.randrange(40)]),
            "win_on_discard": chance.random() < 0.5,
            "seats": chance.choice([2, 3, 3]),
            "wilds": chance.choice([0, 1, 2, 2]),
            "max_dui": chance.choice([0, 1, 2, 3, 8, 8, 8, 8]),
            "points": chance.choice(["ladder", "ladder", "per_hu", "round_up", "round_nearest"]),
        }
        if not is_traditional(rules := Rules(**mixed)):
            return rules


TABLES = {"traditional": traditional_rules, "other": other_rules}


def hand_row(seen: View, lag: int, model: Model, thrown: str | None = None) -> list[float]:
    """The row of the seat's hand, after it has thrown this card if one is given."""
    holding = Holding(seen.hand, seen.seen)
    holding = holding.discard(thrown) if thrown else holding
    return features.describe(holding, table_facts(seen, lag, model), True, thrown).row


def feeds(state: State, seat: int) -> set[str]:
    """The faces that would be a 点炮 if this seat threw them."""
    return {
        wait.card
        for hand in (state.hand(other) for other in state.rules.setup.seats if other != seat)
        for wait in waits(hand, state.rules)
        if score(hand.add(wait.card), state.rules, wait.card).wins
    }


def danger_samples(state: State, seat: int) -> list[list[float]]:
    """A row for each card that the seat could throw, ending with whether it would be a 点炮."""
    wins, cards = feeds(state, seat), sorted(set(state.cards[seat]))
    rows = danger_rows(view(state, seat), cards)
    return [[*row, card in wins] for row, card in zip(rows, cards, strict=True)]


def play_one(
    tables: str, seed: int, game: int, model: Model
) -> tuple[list[list[float]], list[list[float]]]:
    """Rows of hands, and of discards for the danger network.

    A hand's row ends with: played by greedy, the seat's last row, and the rung that it won or 0.
    """
    chance = Random(f"fit {seed} {game}")
    rules = TABLES[tables](chance)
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
                    hands[other].append(hand_row(view(state, other), lag, model))
        else:
            seen = view(state, seat)
            event = best_action(seen, model) if seat == coach else greedy.choose(seen, chance)
            if isinstance(event, Discard):
                hands[seat].append(hand_row(seen, len(seats) - 1, model, event.card))
                if seat == coach and rules.win_on_discard and is_traditional(rules):
                    dangers += danger_samples(state, seat)
        push(state, event)
    if state.fed_by is not None:
        hands[state.fed_by].pop()  # A hand's worth is counted given that its discard got through.
    rung = ladder_of(rules).rung(state.result.points) if state.result else 0
    return [
        [*row, seat != coach, at == len(hands[seat]) - 1, rung * (seat == state.winner)]
        for seat in seats
        for at, row in enumerate(hands[seat])
    ], dangers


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


def fit_worth(
    samples: np.ndarray,
    epochs: int,
    random: np.random.Generator,
    start: Network | None = None,
    pull: float = 0,
) -> Network:
    """From nothing or, to make fewer games go further, from the network `start`."""
    rows, last, points = samples[:, :-2], samples[:, -2] > 0, samples[:, -1]
    # Each member sees its own resampling of the games, so that their spread is a standard error.
    game = np.cumsum(last) - last
    weights = random.poisson(1, (MEMBERS, game[-1] + 1)).astype(np.float32)
    if start is None:
        trainer = Trainer(blank(rows.shape[1], 24, 2, random), decay=5e-5)
    else:
        trainer = Trainer(widened(start, rows.shape[1]), decay=0, pull=pull)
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
            won = np.exp(some[:, features.LOG_RUNGS] + outputs[..., 1])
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


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--seed", type=click.IntRange(min=100), required=True)
@click.option("--games", default=4000)
@click.option("--tables", type=click.Choice(list(TABLES)), default="traditional")
@click.option("--model", "model_path", type=click.Path(exists=True, path_type=Path))
def play(folder: Path, seed: int, games: int, tables: str, model_path: Path | None) -> None:
    model = read(model_path)
    folder.mkdir(parents=True, exist_ok=True)
    for first in range(0, games, GAMES_PER_FILE):
        path = folder / f"{tables}-{seed}-{first}.npz"
        if not path.exists():
            played = [
                play_one(tables, seed, n, model) for n in range(first, first + GAMES_PER_FILE)
            ]
            hands, dangers = (
                np.array([row for rows in part for row in rows], np.float32)
                for part in zip(*played, strict=True)
            )
            np.savez(path, hands=hands, dangers=dangers)
            click.echo(path, err=True)


@main.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=click.Path(path_type=Path), required=True)
@click.option("--epochs", default=20)
def fit(folder: Path, out: Path, epochs: int) -> None:
    random, model = np.random.default_rng(0), read(out)
    for tables in TABLES:
        if not (files := sorted(folder.glob(f"{tables}-*.npz"))):
            continue
        hands, dangers = (
            np.concatenate([np.load(file)[name] for file in files]) for name in ("hands", "dangers")
        )
        if tables == "traditional":
            worth = fit_worth(hands, epochs, random)
            model = model._replace(worth=worth, danger=fit_danger(dangers, epochs, random))
        else:
            five = hands[:, features.FIVE_JING] > 0
            for name, own in (("three_jing", hands[~five]), ("five_jing", hands[five])):
                worth = fit_worth(own, epochs, random, model.worth, PULLS[name])
                model = model._replace(**{name: worth})
        click.echo(f"{tables}: {len(files) * GAMES_PER_FILE} games, {len(hands)} hands")
    write(model, out)


if __name__ == "__main__":
    main()
