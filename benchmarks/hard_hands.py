"""The solver's cost as `min_hu` rises, against its cost under the default rules.

python benchmarks/hard_hands.py [--hands 40] [--rule jing=five]
"""

import gc
from random import Random
from statistics import mean
from time import process_time

import click
from strength import print_table

from recorder.hands.groups import FULL_SIZE, Hand
from recorder.solver import analysis
from schemas.rules import DEFAULT_RULES, Rules, choose_rules


def milliseconds(hand: Hand, rules: Rules) -> float:
    began = process_time()
    analysis.analyze(hand, rules)
    return 1000 * (process_time() - began)


@click.command(help=__doc__)
@click.option("--hands", type=click.IntRange(min=1), default=40)
@click.option("--rule", "typed", multiple=True, metavar="NAME=VALUE")
def main(hands: int, typed: tuple[str, ...]) -> None:
    choices = dict(rule.split("=") for rule in typed)
    analysis.warm_up()
    gc.freeze()
    deck, usual = choose_rules(choices).setup.deck, DEFAULT_RULES.min_hu
    dealt = [Hand(tuple(Random(seed).sample(deck, FULL_SIZE))) for seed in range(hands)]
    times = {
        min_hu: [milliseconds(hand, choose_rules(choices | {"min_hu": min_hu})) for hand in dealt]
        for min_hu in (usual, 30, 40, 45, 50, 60)
    }
    rows = [
        [str(hu), f"{mean(each):.0f}", f"{max(each):.0f}", f"{mean(each) / mean(times[usual]):.1f}"]
        for hu, each in times.items()
    ]
    print_table(["min_hu", "mean, ms", "slowest, ms", f"mean against {usual}"], rows)


if __name__ == "__main__":
    main()
