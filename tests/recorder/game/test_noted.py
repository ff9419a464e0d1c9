import json
from collections import Counter
from functools import cache
from random import Random

import pytest

from recorder.bots.self_play import play_game
from recorder.game.dealing import seeded_deal
from recorder.game.engine import apply, legal_actions, push, start
from recorder.game.next_events import next_events
from recorder.game.noted import passes_left_out
from recorder.game.records import new_record, read_record, record_from_json, write_record
from recorder.game.replay import check_file, known_seats, state_after, states, verify
from recorder.game.view import view
from recorder.hands.notation import parse_cards
from recorder.wording.noted_text import explain_noted_win
from schemas.errors import IllegalError
from schemas.events import Discard, MakeMeld, Pass, Win
from schemas.record import Player
from schemas.rules import DEFAULT_RULES, Rules
from tests.games import encoded, game
from tests.noting import noted, noted_record
from tests.recorder.solver.oracle import random_rules

#: In the last two, a discard turns up an unknown 统 and the same seat lays another.
SEEDS = (*range(10), 72, 148)


@cache
def played(seed):
    """A game under any rules: between bots that win, or players who make every meld they can."""
    chance = Random(seed)
    rules = random_rules(chance)
    if seed % 2:
        return play_game(["greedy"] * rules.seats, seed, rules)
    state = start(seeded_deal(seed, rules), rules)
    while actions := legal_actions(state):
        keen = [a for a in actions if a.type in ("win", "tong", "fan", "zhao")]
        apply(state, chance.choice(keen or actions))
    return new_record([Player(name="")] * rules.seats, rules, state.events)


def unordered(seen):
    """A record cannot say which of another seat's two unknown 统 became a 泛."""
    melds = [own if at == seen.seat else sorted(own) for at, own in enumerate(seen.melds)]
    return seen._replace(melds=melds)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_game_verifies_as_anyone_saw_it_and_no_card_is_invented(seed):
    whole = played(seed)
    seats = whole.rules.setup.seats
    for writer in [(), (seed % len(seats),), seats[1:], seats]:
        assert verify(noted_record(whole, writer, passes=(), groups=False)) is None
        record = noted_record(whole, writer, passes=seats)
        tables = list(states(record))
        assert len(tables) == len(whole.events), verify(record)
        assert known_seats(tables) == list(writer)
        for table, truth in zip(tables, states(whole), strict=True):
            for seat in seats:
                hand, real = table.hand(seat), truth.hand(seat)
                assert Counter(hand.known_part.all_cards) <= Counter(real.all_cards)
                assert len(hand.all_cards) == len(real.all_cards)
                if seat in writer and table.phase != "over":
                    assert unordered(view(table, seat)) == unordered(view(truth, seat))
        assert tables[-1].winner == truth.winner
        assert getattr(tables[-1].result, "hu", None) == getattr(truth.result, "hu", None)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_cards_at_all_may_be_unknown(seed):
    whole, chance = played(seed), Random(seed)
    data = json.loads(write_record(whole))
    deal, share = data["events"][0], chance.choice([0.03, 0.3, 0.8])

    def blanked(cards):
        return ["?" if chance.random() < share else card for card in cards]

    deal["hands"], deal["wall"] = list(map(blanked, deal["hands"])), ["?", *deal["wall"][1:]]
    for event, hidden in zip(data["events"], noted(whole, passes=range(3))["events"], strict=True):
        if "?" in hidden.get("cards", ()):
            event["cards"] = blanked(event["cards"])
        elif event["type"] == "draw":
            (event["card"],) = blanked([event["card"]])
    assert verify(record_from_json(data)) is None


@pytest.mark.parametrize("seed", SEEDS)
def test_an_impossible_card_is_caught_at_its_event(seed):
    whole, chance = played(seed), Random(seed)
    data = noted(whole, (0,))
    tables, slips = list(states(record_from_json(data))), []
    for at, event in enumerate(data["events"]):
        if event["type"] in ("discard", "draw"):
            own = view(tables[at - 1], 0)
            seen, copies = Counter(own.seen + own.hand.all_cards), whole.rules.setup.copies
            if (event["type"], event["seat"]) == ("discard", 0):
                slips += [(at, face) for face in copies if face not in own.hand.cards][:1]
            else:
                slips += [(at, face) for face in copies if seen[face] == copies[face]]
    for at, face in chance.sample(slips, min(len(slips), 4)):
        events = [*data["events"][:at], data["events"][at] | {"card": face}]
        assert verify(record_from_json(data | {"events": events})).event == at


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_what_happened_next_was_on_offer(seed):
    record = noted_record(played(seed), (0,))
    for table, event in list(zip(states(record), record.events[1:], strict=False))[seed::4]:
        offers = next_events(table)
        if isinstance(event, Win):
            assert any(isinstance(each, Win) and each.seat == event.seat for each in offers)
        else:
            assert event in offers


def table_of(hand, rules=DEFAULT_RULES, opened=True):
    """Seat 0 deals and holds `hand`, filled up with unknown cards. Nothing else is known."""
    cards = list(parse_cards(hand))
    deal = {
        "type": "deal",
        "dealer": 0,
        "hands": [cards + ["?"] * (26 - len(cards)), ["?"] * 25, ["?"] * 25],
        "wall": ["?"] * (len(rules.setup.deck) - 76),
    }
    passes = [{"type": "pass", "seat": seat} for seat in (2, 1, 0)] if opened else []
    return game(version=2, rules=rules.model_dump(), events=[deal, *passes], notes=[])


def then(data, *moves):
    """More events, such as "1 discard 孔". A draw is from the top, a "refill" from the bottom."""
    events = []
    for move in moves:
        seat, kind, *cards = move.split()
        event = {"type": kind, "seat": int(seat)}
        if kind in ("draw", "refill"):
            end = "top" if kind == "draw" else "bottom"
            event |= {"type": "draw", "card": cards[0] if cards else "?", "from": end}
        elif kind == "discard":
            event["card"] = cards[0]
        elif cards:
            event["cards"] = cards
        events.append(event)
    return data | {"events": [*data["events"], *events]}


def fault_of(data):
    return check_file(encoded(data)).fault


def last_of(data):
    record = record_from_json(data)
    return state_after(record.events, record.rules)


#: Seat 0 knows its 26 cards, and could claim only 孔, 五 and 六.
HAND = "上大人 可知礼 化三千 七十土 八九子 孔孔 乙己 五五五花五 六六六"


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (["0 discard 二"], "has no 二"),
        (["0 discard 上", "2 draw"], "draws a card from the top"),
        (["0 discard 上", "1 discard 二"], "draws a card from the top"),
        (["0 discard 孔", "1 zhao 孔 孔 孔 孔", "1 draw 孔"], "one 孔 too many"),
        (["0 discard 六", "1 zhao 六 六 六 六"], "one 六 too many"),
        (["0 discard 上", "1 dui 上 上 ?"], "Only a face-down"),
        (["0 discard 上", "2 pass", "1 dui 上 上 上"], "already answered"),
        (["0 discard 上", "1 pass", "1 pass"], "already answered"),
        (["0 discard 上", "1 pass", "2 pass", "1 draw 上"], "No cards that are still unknown"),
        (["0 discard 六", "1 pass", "2 pass"], "No cards that are still unknown"),
        (["0 discard 上", "1 draw", "1 discard 二", "0 pass"], "cannot claim"),
        (["0 discard 上", "1 draw", "1 tong 六 ? ? ?"], "would make this 统"),
        (["0 discard 上", "1 draw", "1 tong ? ? ?"], "would make this 统"),
        (["0 discard 上", "1 draw", "1 fan ? ? ? ? ?"], "would make this 泛"),
        (["0 discard 上", "1 draw", "1 tong 孔 孔 孔 孔"], "one 孔 too many"),
        (["0 discard 上", "1 draw", "1 tong 大 ? ? ?", "1 refill", "1 discard 大"], "too many"),
        (["0 discard 上", "1 zhao 上 上 上 上", "1 draw", "1 fan ? ? ? ? ?"], "this 泛"),
    ],
)
def test_a_record_is_wrong_at_the_first_event_that_nothing_could_make_legal(moves, words):
    data = then(table_of(HAND), *moves)
    fault = fault_of(data)
    assert fault.event == len(data["events"]) - 1
    assert words in str(fault)


def test_a_face_down_meld_keeps_its_cards_from_the_rest_of_the_game():
    """Only 二 or 四 can lie in seat 1's 统, until both have been seen twice."""
    rules, data = (
        Rules(wilds=0),
        table_of("上上大大人人可可知知礼礼孔孔乙乙己己化化千千土土子子", Rules(wilds=0)),
    )
    data["events"][0]["wall"][2:16] = "三三五五六六七七八八九九十十"
    data = then(data, "0 discard 上", "1 draw", "1 tong ? ? ? ?", "1 refill 二", "1 discard 二")
    data = then(data, "2 draw 二", "2 discard 四", "0 draw", "0 discard 大", "1 draw")
    assert last_of(data).rules == rules
    assert fault_of(then(data, "1 discard 四")).event == len(data["events"])
    assert fault_of(then(data, "1 fan ? ? ? ? ?")).event == len(data["events"])
    assert fault_of(then(data, "1 discard 二")) is None


def test_an_unknown_meld_of_a_known_hand_is_known_only_if_it_can_be_one_thing():
    table = last_of(then(table_of(HAND), "0 tong ? ? ? ?"))
    assert table.knows(0)
    assert table.melds[0][0].cards == ("五", "五", "五", "花五")
    two_ways = then(table_of(HAND.replace("孔孔", "孔六")), "0 tong ? ? ? ?", "0 refill 上")
    assert not last_of(two_ways).knows(0)
    assert {"五", "六"}.isdisjoint(last_of(two_ways).hand(0).all_cards)
    assert fault_of(then(two_ways, "0 discard 二"))
    kept_five = then(two_ways, "0 discard 五", "1 draw", "1 discard 二", "2 draw", "2 discard 二")
    assert fault_of(then(kept_five, "0 draw 上", "0 discard 五")) is None
    assert fault_of(then(kept_five, "0 draw 上", "0 discard 六"))


def test_house_rules_bind_unknown_hands():
    hidden = table_of("", Rules(hidden_wild=True))
    assert "别字不下地" in str(fault_of(then(hidden, "0 discard 别杠")))
    assert "别字不下地" in str(fault_of(then(hidden, "0 discard 五", "1 dui 五 五 别杠")))
    no_dui = then(table_of("", Rules(max_dui=0)), "0 discard 上", "2 dui 上 上 上")
    assert "max_dui" in str(fault_of(no_dui))


def test_a_pass_that_is_left_out_is_still_a_decision():
    table = last_of(then(table_of(HAND), "0 discard 上", "1 draw", "1 discard 孔"))
    assert table.known_actor == 0
    assert passes_left_out(table, next_events(table)[-1]) == [0]
    assert passes_left_out(table, MakeMeld(type="dui", seat=2, cards=("孔",) * 3)) == []
    assert {event.seat for event in next_events(table) if isinstance(event, Pass)} == {0, 2}


def test_a_refused_event_changes_nothing():
    table = last_of(then(table_of(HAND), "0 discard 六"))
    before = table.copy()
    for event in (MakeMeld(type="zhao", seat=2, cards=("六",) * 4), Discard(seat=1, card="二")):
        with pytest.raises(IllegalError):
            push(table, event)
    assert table == before


def test_a_complete_game_needs_its_passes_and_all_its_cards():
    whole = played(0)
    every_hand = noted(whole, whole.rules.setup.seats, passes=())
    assert fault_of(every_hand) is None
    every_hand["events"][0]["wall"] = whole.events[0].wall
    assert "or pass" in str(fault_of(every_hand))
    state = start(whole.events[0], whole.rules)
    with pytest.raises(IllegalError, match="Only a face-down"):
        push(state, MakeMeld(type="tong", seat=state.actor, cards=("?",) * 4))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"wall": ["?"] * 35}, "wall should have 36"),
        ({"wall": ["六"] * 3 + ["?"] * 33}, "6 of 六"),
        ({"hands": [["?"] * 25] * 3}, "should have 26"),
    ],
)
def test_a_deal_keeps_its_true_sizes(change, words):
    data = table_of(HAND)
    data["events"][0] |= change
    assert (fault_of(data).event, words in str(fault_of(data))) == (0, True)


def won(**change):
    data = noted(record_from_json(game()))
    data["events"][-1] |= change
    return data


def test_a_win_is_checked_by_its_groups():
    groups, end = won()["events"][-1]["groups"], len(won()["events"]) - 1
    assert (last_of(won()).result.hu, explain_noted_win(last_of(won()))) == (23, None)
    loose = next(at for at, group in enumerate(groups) if group["kind"] == "ju")

    def with_group(**group):
        return {"groups": [*groups[:loose], group, *groups[loose + 1 :]]}

    for change, words in [
        ({"hu": 24}, "the hand has 23 胡"),
        ({"groups": groups[1:]}, "cards with"),
        (with_group(kind="ju", cards=["?"] * 3), f"Group {loose + 1}"),
        (with_group(kind=[], cards=7), f"Group {loose + 1}"),
        (with_group(kind="kan", cards=["别杠"] * 3), "别杠 too many"),
        (with_group(kind="dui", cards=["上"] * 3), "never made"),
    ]:
        fault = fault_of(won(**change))
        assert (fault.event, words in str(fault)) == (end, True), fault


def test_a_win_without_groups_is_taken_on_trust():
    checked = check_file(encoded(won(groups=None, hu=40, points=5, counted=42)))
    assert (checked.fault, checked.complete, checked.unchecked) == (None, False, True)
    remark = str(explain_noted_win(last_of(won(groups=None, hu=40, points=5, counted=42))))
    assert "Unchecked" in remark
    assert "counted 42" in remark
    assert "needs 17" in str(fault_of(won(groups=None, hu=16, points=0)))
    assert "points: 5" in str(fault_of(won(groups=None, hu=40, points=1)))


def test_a_noted_game_is_written_as_version_2_and_reads_back():
    record = record_from_json(won(counted=25) | {"version": 1, "rules": {"max_dui": 7}})
    text = write_record(record)
    assert (json.loads(text)["version"], record.rules.max_dui) == (2, 7)
    assert read_record(text) == record
    assert json.loads(write_record(record_from_json(won() | {"version": 1})))["version"] == 2
    assert '"counted": 25' in text
