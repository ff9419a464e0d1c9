"""Every Python name that a release's docs give, called by position and by keyword.

A later release adds tests for its new names, and changes none of these.
"""

import json

import pytest

from recorder import analysis, api, coach, review
from tests.compatibility.samples import (
    ANALYSIS,
    CHEAP,
    NOT_ROUND,
    OUT_OF_TURN,
    READY,
    RECORD,
    RULES,
    WINNING,
    WINNING_SCORE,
)
from tests.compatibility.transcript import Transcript, includes, under
from tutorials import faces
from tutorials.faces import contact_sheet, draw_back, draw_card, features

NAMES = (
    "PRESETS HuapaiError Record Rules analyze apply legal_actions parse_cards parse_hand play_game "
    "read_record score start verify view write_record"
)


@pytest.fixture
def record():
    return api.read_record(data=json.dumps(RECORD))


@pytest.fixture
def first_discard(record):
    """The dealer's view when the 请统 is over."""
    state = api.start(record.events[0])
    for event in record.events[1:4]:
        api.apply(state, event)
    return api.view(state, 2)


def as_json(value):
    return json.loads(json.dumps(value))


def test_a_star_import_gives_every_name():
    assert set(NAMES.split()) <= set(api.__all__)


def test_what_is_computed_is_kept():
    transcript = Transcript("python")
    for name in ("source", "common"):
        rules = {rule: getattr(api.PRESETS[name], rule) for rule in RULES.split()}
        transcript.note(f"PRESETS[{name}]", facts=rules)
        assert api.Rules(**rules) == api.PRESETS[name]
    transcript.note("score", as_json(api.score(api.parse_hand(WINNING)).to_json()), **WINNING_SCORE)
    for hand in (READY, NOT_ROUND):
        transcript.note("analyze", as_json(api.analyze(api.parse_hand(hand)).to_json()), **ANALYSIS)
    game = api.play_game(bots=["random"] * 3, seed=1, rules=api.Rules(min_hu=11))
    kept = f"rules.min_hu players.*.bot {under('events.0', 'dealer hands wall')}"
    transcript.note("play_game", json.loads(api.write_record(game)), kept)
    transcript.check()


def test_other_tables_rules():
    five_jing = api.PRESETS["five_jing"]
    assert list(api.parse_cards("乙 别杠", rules=five_jing)) == ["乙", "别杠"]
    hand = api.parse_hand(WINNING, rules=api.PRESETS["jingzhou"])
    assert api.score(hand, api.Rules(points="round_up")).points == 20
    assert not five_jing.unknown
    game = api.play_game(["greedy", "random"], 1, five_jing)
    assert (game.version, len(game.players), api.verify(game)) == (2, 2, None)


def test_score():
    hand = api.parse_hand(text=WINNING)
    won = api.score(hand=hand, rules=api.Rules(), on_discard=None)
    assert (won.round, won.wins, won.hu, won.points) == (True, True, 18, 1)
    assert api.score(hand, api.PRESETS["common"], "二").wins
    assert not api.score(hand, api.Rules(min_hu=21)).wins
    cheap, broken = api.score(api.parse_hand(CHEAP)), api.score(api.parse_hand(NOT_ROUND))
    assert (cheap.wins, cheap.points) == (False, 0)
    assert (broken.round, broken.hu) == (False, None)


def test_analyze():
    hand, rules, seen = api.parse_hand(READY), api.PRESETS["common"], api.parse_cards(text="孔 5h")
    assert list(seen) == ["孔", "花五"]
    found = api.analyze(hand=hand, rules=rules, seen=seen)
    assert (found.distance, found.shape_distance, len(found.discards)) == (1, 1, 0)
    left = [(wait.card, wait.left) for wait in found.waits]
    assert left == [("孔", 2), ("乙", 2), ("花乙", 2), ("己", 4)]
    assert all(wait.hu >= rules.min_hu for wait in found.waits)
    best = api.analyze(api.parse_hand(NOT_ROUND), rules, seen).discards[0]
    assert best.card in ("二", "八") and best.distance == 1
    assert best.accepts == sum(best.faces.values())


def test_the_solver_agrees_with_analyze():
    rules, seen = api.PRESETS["common"], api.parse_cards("孔")
    ready, full = api.parse_hand(READY), api.parse_hand(NOT_ROUND)
    assert analysis.distance(ready) == analysis.distance(hand=ready, rules=rules, seen=seen) == 1
    assert analysis.shape_distance(ready) == analysis.shape_distance(hand=ready, seen=seen) == 1
    found = analysis.analyze(hand=ready, rules=rules, seen=seen)
    assert analysis.waits(hand=ready, rules=rules, seen=seen) == found.waits
    discards = analysis.discards(hand=full, rules=rules, seen=seen)
    assert discards == api.analyze(full, rules, seen).discards
    (nearest,) = analysis.nearest(hand=ready, rules=rules, seen=seen, limit=1)
    assert len(nearest.missing) == 1 and nearest.hu >= rules.min_hu


def test_records(record):
    assert isinstance(record, api.Record)
    assert (record.format, record.version, record.title) == ("huapai-record", 1, None)
    assert (record.players[0].name, record.players[0].bot) == ("Beginner A", "beginner")
    assert (record.rules.min_hu, record.notes[0].event, record.events[0].dealer) == (17, 4, 2)
    win = record.events[-1]
    assert (win.type, win.seat, win.hu, win.points) == ("win", 2, 20, 1)
    text = api.write_record(record=record)
    assert includes(json.loads(text), RECORD)
    assert api.read_record(text.encode()) == record
    assert api.verify(record=record) is None
    assert api.verify(api.play_game(["greedy", "beginner", "random"], 1)) is None


def test_errors():
    fault = api.verify(api.read_record(json.dumps(OUT_OF_TURN)))
    assert isinstance(fault, api.HuapaiError) and fault.event == 4 and str(fault)
    for read in (api.parse_hand, api.parse_cards, api.read_record):
        with pytest.raises(api.HuapaiError) as raised:
            read("上大X")
        assert raised.value.event is None and str(raised.value)


def test_the_engine_plays_a_record_again(record):
    state = api.start(deal=record.events[0], rules=record.rules)
    with pytest.raises(api.HuapaiError):
        api.apply(state, record.events[4])
    while state.actor is not None:
        done = len(state.events)
        action = record.events[done]
        assert action.type in [legal.type for legal in api.legal_actions(state=state)]
        assert list(api.apply(state=state, action=action)) == list(state.events[done:])
    assert [event.type for event in state.events] == [event.type for event in record.events]
    assert not api.legal_actions(state)
    seen = api.view(state=state, seat=2)
    assert (seen.wall_count, len(seen.actions)) == (21, 0)
    assert api.score(seen.hand).hu == 20 and "己" in seen.seen


def test_the_coach(first_discard):
    candidates = coach.evaluate(view=first_discard)
    assert len(candidates) == len(first_discard.actions)
    assert all(candidate.action in first_discard.actions for candidate in candidates)
    assert candidates[0].points == max(candidate.points for candidate in candidates)
    best = candidates[0]
    assert 0 <= best.chance <= 1 and 0 <= best.risk <= 1 and best.noise >= 0 and best.hu >= 0
    assert best.distance > 0 and best.accepts == sum(best.faces.values())
    assert isinstance(coach.VERSION, str)


def test_judging(first_discard):
    judgement, hint = review.judge(view=first_discard), review.hint(view=first_discard)
    assert len(judgement.candidates) == len(first_discard.actions) and judgement.near_best
    assert hasattr(judgement, "clearly_best")
    verdict = judgement.verdict(hint.action)
    assert (verdict.grade, verdict.loss, verdict.is_mistake) == ("best", 0, False)
    for words in (verdict.text, hint.text, review.why_not_win(view=first_discard)):
        assert words.render("en") != words.render("zh") and str(words)


def test_reviewing():
    opening = api.read_record(json.dumps(RECORD | {"events": RECORD["events"][:7]}))
    reviewed = review.review_game(record=opening)
    assert reviewed.version.startswith(f"{coach.VERSION}.")
    assert [seat.seat for seat in reviewed.seats] == [0, 1, 2]
    assert [decision.event for decision in reviewed.seats[2].decisions] == [3, 4]
    assert len(reviewed.steps) == 7 and hasattr(reviewed, "turning_points")


def test_faces():
    for picture in (draw_card("花五", 160), draw_card(face="上", width=160), draw_back(width=160)):
        assert (picture.mode, picture.size) == ("RGBA", (160, 624))
    assert contact_sheet().width > 160
    assert isinstance(faces.VERSION, str) and faces.VERSION


def test_features():
    of_first, of_second = features.differences("乙", "八")
    assert (of_first, of_second) == features.differences(face="乙", other="八")
    assert of_first and of_second
    assert all(each.r > 0 and each.x >= 0 and each.y >= 0 and str(each.label) for each in of_first)
    assert len(features.PORTRAITS) == 28
    six = features.PORTRAITS["六"]
    assert all((six.meaning, six.shape, six.tip, six.features, six.look_alikes))
