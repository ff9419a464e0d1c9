"""A position that is told in full is judged as it is in its game."""

import pytest

from recorder.bots.self_play import play_game
from recorder.game.position import Position, Side, position_view
from recorder.game.replay import state_after
from recorder.game.view import view
from recorder.hands.groups import Meld
from recorder.hands.notation import format_hand, parse_cards, parse_hand
from recorder.review import judge
from schemas.events import Discard
from schemas.match import Paying
from schemas.rules import PRESETS, Rules

HAND = parse_hand("上大人 可知 化花三千 七七花七 八九子 孔孔己 四五六 二二四 十土 大")


def told(seen, threw):
    seats = [seen.rules.setup.next_seat(seen.seat, n) for n in range(1, seen.rules.seats)]
    others = tuple(
        Side(
            seen.discards[seat],
            tuple(Meld(meld.kind, meld.cards) for meld in seen.melds[seat] if meld.cards),
            tuple(meld.kind for meld in seen.melds[seat] if not meld.cards),
        )
        for seat in seats
    )
    hand = parse_hand(format_hand(seen.hand.remove(threw)), rules=seen.rules)
    return Position(hand, seen.rules, threw, seen.discards[seen.seat], others, paying=seen.paying)


@pytest.mark.parametrize(
    ("rules", "paying"),
    [
        (PRESETS["source"], Paying()),
        (PRESETS["common"], Paying(losers_pay=True)),
        (PRESETS["jingzhou"], Paying(losers_pay=True, extra=1)),
        (PRESETS["five_jing"], Paying()),
        (Rules(seats=2, wilds=1), Paying()),
    ],
)
def test_every_discard_of_a_game_gets_the_same_wall_and_verdict(rules, paying):
    events = play_game(["greedy"] * rules.seats, 3, rules).events
    throws = [(at, event) for at, event in enumerate(events) if isinstance(event, Discard)]
    assert len(throws) >= 5
    for count, (at, event) in enumerate(throws):
        real = view(state_after(events[:at], rules), event.seat, paying)
        typed = position_view(told(real, event.card))
        assert (typed.wall_count, len(typed.history)) == (real.wall_count, count)
        if count % 4 == 0:
            one = judge(real).verdict(event)
            other = judge(typed).verdict(Discard(seat=0, card=event.card))
            assert (one.grade, one.text) == (other.grade, other.text)
            assert one.candidate.points == pytest.approx(other.candidate.points, abs=1e-4)


def test_a_short_wall_stands_for_discards_that_were_not_entered():
    seen = position_view(Position(HAND, discards=("礼",), wall=20))
    assert (seen.wall_count, len(seen.history), seen.seen) == (20, 16, ("礼",))


def test_seen_cards_are_discards_unless_the_wall_shows_a_meld_among_them():
    position = Position(HAND, seen=parse_cards("礼礼礼 土 子 八"))
    assert position_view(position).wall_count == 30
    assert [len(pile) for pile in position_view(position).discards] == [2, 2, 2]
    assert position_view(position._replace(wall=33)).wall_count == 33
