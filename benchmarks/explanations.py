"""Prints flagged moves with their explanations, for a reader to check against the cards.

    python benchmarks/explanations.py --seed 1000 --moves 60

Each game has its own seed, from `--seed` up, and the games take the settings in turn. A few of each
game's mistakes are drawn at random. "Figures" are the coach's, and are not part of the explanation.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import count, cycle, islice
from random import Random

from recorder.bots.self_play import play_game
from recorder.coach import Candidate, evaluate
from recorder.game.replay import state_at
from recorder.game.view import View, view
from recorder.hands.notation import format_hand
from recorder.hands.unseen_cards import unseen
from recorder.review import Judgement, name_action, review_game
from recorder.review.plan_json import plans_json
from recorder.review.plan_text import KEY, plan_lines
from schemas.cards import sort_cards
from schemas.match import NOBODY_PAYS, Paying
from schemas.rules import PRESETS, choose_rules

SETTINGS = {
    **{name: (rules, NOBODY_PAYS) for name, rules in PRESETS.items()},
    "two seats": (choose_rules({"seats": 2}), NOBODY_PAYS),
    "common, losers pay": (PRESETS["common"], Paying(losers_pay=True)),
}
BOTS = ("beginner", "greedy", "beginner")
PER_GAME = 3


def flagged(first_seed: int) -> Iterator[tuple[str, Judgement, Candidate]]:
    for seed, (name, (rules, paying)) in zip(count(first_seed), cycle(SETTINGS.items())):
        record = play_game(BOTS[: rules.seats], seed, rules)
        record = record.model_copy(update={"match": {"paying": paying.model_dump()}})
        mistakes = [each for seat in review_game(record).seats for each in seat.mistakes]
        for each in Random(seed).sample(mistakes, min(PER_GAME, len(mistakes))):
            seen = view(state_at(record, each.event - 1), each.seat, paying)
            where = f"{name}, seed {seed}, event {each.event}"
            yield where, Judgement(seen, each.candidates), each.candidates[each.played]


def position(seen: View) -> list[str]:
    def counted(cards: dict[str, int]) -> str:
        return " ".join(f"{card}×{cards[card]}" for card in sort_cards(cards) if cards[card]) or "-"

    return [
        f"Hand: {format_hand(seen.hand)}",
        f"Phase: {seen.phase}. On offer: {seen.offered or '-'}. Wall: {seen.wall_count}.",
        f"On the table: {counted(Counter(seen.seen))}",
        f"Unseen: {counted(unseen(seen.hand, seen.seen, seen.rules))}",
    ]


def figures(each: Candidate) -> str:
    return (
        f"{name_action(each.action)}: distance {each.distance}, accepts {each.accepts} "
        f"({' '.join(each.faces)}), chance {each.chance:.1%}, points a win "
        f"{each.points_per_win:.1f}, 点炮 {each.risk:.1%}, expected points {each.points:.2f}"
        + (f", counting on {name_action(each.next_move)} next" if each.next_move else "")
    )


def describe(judgement: Judgement, played: Candidate) -> list[str]:
    verdict = judgement.verdict(played.action)
    lines = [f"Figures of {figures(each)}" for each in (played, judgement.best)]
    if verdict.plans[0].chance != played.chance:
        # The figures above count on the coach's move being made later. The explanation does not.
        discards = tuple(each for each in judgement.view.actions if each.type == "discard")
        alone = evaluate(judgement.view._replace(actions=discards))
        plain = next(each for each in alone if each.action == played.action)
        lines.append(f"Figures, counting on no later move, of {figures(plain)}")
    return [
        *position(judgement.view),
        *lines,
        f"Grade: {verdict.grade}",
        f"EN: {verdict.text.render('en')}",
        f"ZH: {verdict.text.render('zh')}",
        *plan_lines(plans_json(verdict.plans), str),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    parser.add_argument("--moves", type=int, default=60)
    options = parser.parse_args()
    print(KEY)
    for n, (where, *move) in enumerate(islice(flagged(options.seed), options.moves), 1):
        print(f"\n## {n}. {where}", *describe(*move), sep="\n", flush=True)


if __name__ == "__main__":
    main()
