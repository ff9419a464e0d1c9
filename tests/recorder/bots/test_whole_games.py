"""What holds in every game, under random house rules."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from recorder.bots.self_play import play_game
from recorder.game.records import read_record, write_record
from recorder.game.replay import states, verify, verify_file
from recorder.game.view import view
from recorder.hands.groups import Meld
from schemas.events import Deal, Pass
from schemas.rules import PRESETS, Rules
from tests.recorder.scoring import brute_force
from tests.recorder.solver.oracle import random_rules

games = pytest.mark.parametrize("seed", range(40))


@cache
def game(seed):
    chance = Random(seed)
    rules = random_rules(chance)
    return play_game(chance.choices(["random", "greedy", "greedy"], k=rules.seats), seed, rules)


def test_these_games_hold_every_kind_of_event():
    kinds = {event.type for seed in range(40) for event in game(seed).events}
    assert kinds == set("deal pass draw discard dui zhao tong fan win exhausted".split())


@games
def test_the_whole_deck_is_there_after_every_event(seed):
    steps = list(states(game(seed)))
    assert len(steps) == len(game(seed).events)
    for state in steps:
        cards = Counter(state.wall)
        for seat in state.rules.setup.seats:
            cards.update([*state.hand(seat).all_cards, *state.discards[seat]])
        assert cards == Counter(state.rules.setup.deck)


@games
def test_no_house_rule_is_ever_broken(seed):
    record, rules = game(seed), game(seed).rules
    for state, event in zip(states(record), record.events[1:], strict=False):
        for melds in state.melds:
            assert sum(meld.kind == "dui" for meld in melds) <= rules.max_dui
            assert not rules.hidden_wild or all(m.face_down for m in melds if "别杠" in m.cards)
        if rules.hidden_wild and event.type == "discard" and event.card == "别杠":
            assert set(state.cards[event.seat]) == {"别杠"}
        if event.type == "win":
            hand = state.hand(event.seat)
            hand = hand.add(state.offered) if state.offered else hand
            assert event.hu == brute_force.best_hu(hand, rules, state.offered) >= rules.min_hu


@games
def test_what_is_played_verifies_and_reads_back_the_same(seed):
    text = write_record(game(seed))
    assert verify_file(text.encode()) is None
    assert read_record(text) == game(seed)
    assert write_record(read_record(text)) == text


@games
def test_a_doubled_or_dropped_event_is_found(seed):
    record = game(seed)
    at = Random(seed).randrange(1, len(record.events) - 2)
    before, after = record.events[:at], record.events[at:]
    assert verify(record.model_copy(update={"events": (*before, after[0], *after)})).event == at + 1
    assert verify(record.model_copy(update={"events": before + after[1:]})).event == at


def with_other_secrets(state, seat, chance):
    """The same table to `seat`, with all that it cannot see dealt anew, in the log too."""
    other = state.copy()
    others = [each for each in state.rules.setup.seats if each != seat]
    hidden = [*other.wall, *(card for each in others for card in other.cards[each])]
    chance.shuffle(hidden)
    other.wall = [hidden.pop() for _ in other.wall]
    for each in others:
        other.cards[each] = [hidden.pop() for _ in other.cards[each]]
        other.melds[each] = [
            Meld(meld.kind, (chance.choice("孔己化千"),) * len(meld.cards))
            if meld.face_down
            else meld
            for meld in other.melds[each]
        ]
    other.asked = [each for each in other.asked if each == seat] + others[: chance.randrange(3)]
    other.events, discarded = [], False
    for event in state.events:
        theirs = getattr(event, "seat", None) in others
        discarded = discarded or event.type == "discard"
        if isinstance(event, Deal):
            event = event.model_copy(update={"wall": (), "hands": ()})
        elif theirs and event.type == "draw":
            event = event.model_copy(update={"card": "孔"})
        elif theirs and event.type == "tong":
            event = event.model_copy(update={"cards": ("别杠",) * 4})
        if not (theirs and discarded and isinstance(event, Pass)):
            other.events.append(event)
    return other


@games
def test_a_view_never_depends_on_a_hidden_card(seed):
    chance = Random(seed)
    for state in list(states(game(seed)))[:-1]:
        seat = chance.choice([*state.rules.setup.seats, None])
        assert view(with_other_secrets(state, seat, chance), seat) == view(state, seat)


def test_a_seed_gives_the_same_deal_whatever_the_bots():
    first, second = (play_game([bot] * 3, 7) for bot in ("random", "greedy"))
    assert first.events[0] == second.events[0] != play_game(["random"] * 3, 8).events[0]


def test_a_thousand_greedy_games_verify_and_most_are_won():
    records = [play_game(["greedy"] * 3, 1, game=number) for number in range(1000)]
    assert [verify_file(write_record(record).encode()) for record in records] == [None] * 1000
    assert sum(record.events[-1].type == "win" for record in records) >= 850


@pytest.mark.parametrize(
    "rules",
    [PRESETS["common"], PRESETS["jingzhou"], PRESETS["five_jing"], Rules(seats=2)],
    ids=["common", "jingzhou", "five_jing", "two seats"],
)
def test_200_games_at_another_table_verify_and_most_are_won(rules):
    bots = ["greedy", "random", "greedy"][: rules.seats]
    records = [play_game(bots, 1, rules, number) for number in range(200)]
    assert [verify_file(write_record(record).encode()) for record in records] == [None] * 200
    assert sum(record.events[-1].type == "win" for record in records) > 100
