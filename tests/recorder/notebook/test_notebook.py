from random import Random
from typing import get_args

import pytest
from pydantic import TypeAdapter

from recorder.game.replay import state_after, verify
from recorder.notebook.edits import Edit, edited
from recorder.notebook.from_record import jottings_of
from recorder.notebook.history import reversal
from recorder.notebook.lines import Jottings, Kind, Setup
from recorder.notebook.offers import offers
from recorder.notebook.placing import sort_meld
from recorder.notebook.reading import read
from schemas import limits
from schemas.cards import FACES
from schemas.errors import IllegalError, TooLargeError
from schemas.rules import DEFAULT_RULES, Rules
from tests.noting import noted_record, taps_for
from tests.recorder.game.test_noted import SEEDS, played
from tests.reviewing import careless_game

EDIT = TypeAdapter(Edit)


def opened(followed=(), rules=DEFAULT_RULES, dealer=0):
    setup = Setup(names=("东", "南", "西"), rules=rules, dealer=dealer, followed=followed)
    return read(Jottings(setup=setup))


def do(reading, **edit):
    new_id = max((line.id for line in reading.jottings.lines), default=0) + 1
    return edited(reading, EDIT.validate_python(edit), new_id)


def tap(reading, words):
    """Cards, calls and seats, with spaces between."""
    for word in words.split():
        if word.isdecimal():
            reading = do(reading, do="seat", seat=int(word))
        elif word.isascii() and word != "?":
            reading = do(reading, do="call", kind=word)
        else:
            reading = do(reading, do="card", card=word)
    return reading


def change(reading, at, **fields):
    return do(reading, do="change", line=reading.jottings.lines[at].model_dump() | fields)


def faults(reading):
    return {at: str(step.fault) for at, step in enumerate(reading.steps) if step.fault}


def note_down(whole, seats):
    reading = opened(seats, whole.rules, whole.events[0].dealer)
    for _, edit in taps_for(whole, seats):
        offered = offers(reading)
        if edit["do"] == "meld":
            assert sort_meld(edit["cards"]) in [way.cards for way in reading.steps[-1].ways] or (
                reading.steps[-1].ways[0].cards[0] == "?"
            )
            if reading.steps[-1].is_open:
                reading = change(reading, -1, cards=edit["cards"])
            continue
        if edit["do"] != "seat":
            assert edit.get("card") in offered.cards or edit.get("kind") in offered.calls
        reading = do(reading, **edit)
    return reading


def essence(events):
    """Without passes, since a dealer's first 统 may be before or after its 请统 ends."""
    return [
        each.model_dump(include={"type", "seat", "card", "source", "hu", "points", "dealer"})
        | {"cards": sorted(getattr(each, "cards", ()))}
        for each in events
        if each.type != "pass"
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_any_game_can_be_tapped_in_as_anyone_saw_it(seed):
    whole = played(seed)
    seats = whole.rules.setup.seats
    for writer in [(), (seed % len(seats),), seats]:
        record, expected = note_down(whole, writer).record(), noted_record(whole, writer)
        assert verify(record) is None
        assert essence(record.events) == essence(expected.events)
        assert len(record.events) == len(expected.events)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_noted_record_can_be_written_out_as_lines(seed):
    whole = played(seed)
    for writer, groups in [((), True), ((), False), ((seed % 2,), True), ((0, 1), False)]:
        record = noted_record(whole, writer, groups=groups)
        # The engine fills in a face-down meld that can be only one thing.
        expected = state_after(record.events, record.rules).events
        assert essence(read(jottings_of(record)).record().events) == essence(expected)


def test_a_slip_in_the_dealt_hand_marks_one_line_and_is_mended_in_place():
    whole = careless_game()
    right = note_down(whole, (0,))
    hand = list(whole.events[0].hands[0])
    own = [line for line in right.jottings.lines if line.seat == 0]
    drawn = {line.cards[0] for line in own if line.kind == "draw"}
    thrown = (line.cards[0] for line in own if line.kind == "discard")
    slip = next(card for card in thrown if hand.count(card) == 1 and card not in drawn)
    other = next(face for face, left in offers(right).unseen.items() if left and face != slip)
    wrong = do(right, do="hand", seat=0, cards=[other if each == slip else each for each in hand])
    assert list(faults(wrong).values()) == [f"The hand has no {slip} to discard."]
    assert wrong.jottings.lines == right.jottings.lines
    with pytest.raises(IllegalError, match=r"Line \d+: The hand has no"):
        wrong.record()
    assert do(wrong, do="hand", seat=0, cards=hand).record() == right.record()


def test_a_deleted_line_marks_the_next_until_it_is_put_back():
    right = tap(opened(), "上 大 人 可 知 礼")
    wrong = do(right, do="delete", id=2)
    assert faults(wrong) == {1: "Out of turn: here 南 is to discard."}
    line = {"kind": "discard", "seat": 1, "cards": ["大"]}
    assert do(wrong, do="insert", before=3, line=line).record() == right.record()


def test_the_cards_after_a_missed_tap_can_be_moved_along():
    missed = tap(opened(), "上 人 可 知 礼")
    put_in = do(missed, do="insert", before=2, line={"kind": "discard", "seat": 1, "cards": ["大"]})
    assert list(faults(put_in)) == [2]
    assert do(put_in, do="reseat", id=2).record() == tap(opened(), "上 大 人 可 知 礼").record()


def test_a_call_without_its_seat_or_cards_stays_open_while_the_play_goes_on():
    reading = tap(opened(), "五 dui 上 大")
    assert not faults(reading) and str(reading.objection) == "Line 2 is not complete yet."
    reading = change(reading, 1, seat=2)
    assert [line.seat for line in reading.jottings.lines] == [0, 2, 2, 0]
    assert reading.steps[1].is_open
    events = change(reading, 1, cards=["五", "花五", "别杠"]).record().events
    assert [each.cards for each in events if each.type == "dui"] == [("五", "花五", "别杠")]


def test_a_claim_follows_a_corrected_discard():
    reading = change(tap(opened(), "上 dui 2 大"), 0, cards=["人"])
    assert reading.record().events[5].cards == ("人",) * 3


@pytest.mark.parametrize(
    ("taps", "fault"),
    [
        ("花五 花五 花五", "That is one 花五 too many: the deck has 2."),
        ("上 ?", "A discard lies face up, so its card must be entered."),
        ("dui", "Nobody can make a 对 here."),
        ("上 dui 0", "No other player's discard is on offer to 东 here."),
        ("上 上 上 zhao 1", "南 cannot take 上 for a 招."),
        ("上 exhausted", "By these notes the wall still has 36 cards."),
        ("上 fed_win 1", "Under these rules a discard cannot complete a hand."),
        ("上 dui 1 win 1", "A 对 brings no draw, and a win must follow a draw."),
        ("上 tong 2", "Out of turn: here 南 is to discard."),
    ],
)
def test_an_impossible_tap_is_kept_with_its_reason(taps, fault):
    reading = tap(opened(), taps)
    assert faults(reading) == {len(reading.steps) - 1: fault}


WINNER = "上 大 人 可 知 礼 孔 乙 己 八 九 子 花五 花五 别杠 化 三 千 二 三 四 七"


def test_a_winners_cards_are_tapped_in_any_order_with_or_without_the_discard():
    called = tap(opened(rules=Rules(win_on_discard=True)), "tong 1 十 fed_win 1")
    assert called.steps[-1].to_turn_up == 26 and called.objection
    cards = [*WINNER.split(), *"六六六六"]
    Random(1).shuffle(cards)
    records = [tap(called, " ".join(each)).record() for each in (cards, ["十", *cards])]
    assert records[0] == records[1] and verify(records[0]) is None
    assert {"kind": "tong", "cards": ["六"] * 4}.items() <= next(
        group for group in records[0].events[-1].groups if group["kind"] == "tong"
    ).items()


def test_cards_that_were_tapped_before_the_winner_was_named_become_its_hand():
    called = tap(opened(rules=Rules(win_on_discard=True)), "十 fed_win")
    hand = f"{WINNER} 六 六 六"
    assert change(tap(called, hand), 1, seat=2).record() == tap(called, f"2 {hand}").record()


def test_the_tables_count_is_trusted_without_a_hand_and_kept_beside_one():
    called = tap(opened(), "上 win")
    assert change(called, -1, hu=22).record().events[-1].points == 2
    assert "a win needs 17" in faults(change(called, -1, hu=5))[1]
    shown = tap(called, f"{WINNER} 十 六 六 六")
    hu = shown.record().events[-1].hu
    win = change(shown, -1, hu=hu + 2).record().events[-1]
    assert (win.hu, win.counted) == (hu, hu + 2)


def test_a_hand_or_a_draw_that_was_not_seen_is_unknown():
    reading = tap(opened((1,)), "上 大 ? 孔 ? 子")
    assert reading.record().events[0].hands[1] == ("上", "大", *"?" * 23)
    assert [(line.kind, line.seat) for line in reading.jottings.lines] == [
        ("discard", 0),
        ("draw", 1),
        ("discard", 1),
    ]


def test_a_full_notebook_says_so(monkeypatch):
    monkeypatch.setattr(limits, "NOTEBOOK_LINES", 2)
    with pytest.raises(TooLargeError, match="room for 2 lines"):
        tap(opened(), "上 大 人")


def random_edit(chance, reading):
    ids, seat = [line.id for line in reading.jottings.lines], chance.randrange(3)
    cards = chance.choices([*FACES, "?"], k=chance.choice([0, 1, 1, 1, 3, 4, 5, 26]))
    line = {"kind": chance.choice(get_args(Kind)), "seat": chance.choice([seat, seat, None])}
    line |= {"cards": cards, "hu": chance.choice([None, 3, 30]), "id": chance.choice(ids or [0])}
    edits = [
        {"do": "card", "card": chance.choice([*FACES, "?"])},
        {"do": "call", "kind": chance.choice(["dui", "zhao", "tong", "fan"])},
        {"do": "seat", "seat": seat},
        {"do": "hand", "seat": seat, "cards": chance.choices(FACES, k=chance.randint(23, 26))},
        {"do": "change", "line": line},
        {"do": "insert", "line": line, "before": line["id"]},
        {"do": "delete", "id": line["id"]},
        {"do": "reseat", "id": line["id"]},
    ]
    return chance.choice(edits if ids else edits[:4])


@pytest.mark.parametrize("seed", range(1, 7))
def test_any_edit_is_read_and_can_be_undone_and_only_a_legal_game_is_a_record(seed):
    chance, whole = Random(seed), played(seed)
    first = note_down(whole, (0,))
    for _ in range(6):
        reading = first
        for _ in range(6):
            before = reading.jottings
            reading = do(reading, **random_edit(chance, reading))
            assert reversal(before, reading.jottings).applied_to(reading.jottings) == before
            assert set(offers(reading).cards) <= {*FACES, "?"}
            assert reading.objection or verify(reading.record()) is None
        assert faults(read(reading.jottings)) == faults(reading)
