import json
import re
from random import Random

import pytest

from recorder import coach
from recorder.bots.self_play import play_game
from recorder.game.dealing import seeded_deal
from recorder.game.engine import start
from recorder.game.replay import states
from recorder.game.view import view
from recorder.review import MISTAKES, GameReview, Judgement, hint, judge, review_game, why_not_win
from recorder.review.fact_templates import FACT_TEMPLATES
from recorder.review.mistake_kinds import HABITS, habit_of
from recorder.solver import analysis
from schemas.errors import IllegalError
from schemas.events import Discard, Pass, Win
from schemas.match import NOBODY_PAYS, Paying
from schemas.rules import DEFAULT_RULES, PRESETS, Rules, choose_rules
from tests.recorder.review.test_reasons import MELDS, position

RULES = [DEFAULT_RULES, PRESETS["common"], Rules(min_hu=0), Rules(min_hu=27, win_on_discard=True)]
GAMES = [
    *((rules, NOBODY_PAYS) for rules in (*RULES, PRESETS["jingzhou"], PRESETS["five_jing"])),
    (Rules(seats=2, wilds=0, max_dui=0, points="round_up"), Paying(losers_pay=True, extra=10)),
    (choose_rules({"preset": "jingzhou", "jing": "five", "wilds": 1}), Paying(losers_pay=True)),
]


def candidate(points, noise=0.0, action=None):
    return coach.Candidate(action or Pass(seat=0), 1, 1, {}, 0.5, points, noise, 0, 17)


@pytest.fixture(scope="module")
def record():
    return play_game(["beginner", "random", "coach"], 1)


@pytest.fixture(scope="module")
def review(record):
    return review_game(record)


def test_a_hint_takes_a_win_that_is_as_good_as_playing_on():
    seen = position(f"五五花五 七七七 可知礼 二三四 孔己 {MELDS}")
    *_, other, win = sorted(judge(seen).candidates, key=lambda each: each.action.type)
    advice = Judgement(seen, (other._replace(points=win.points + 0.02), win)).hint()
    assert advice.action == win.action and isinstance(win.action, Win)
    assert [(plan.role, plan.hu) for plan in advice.plans] == [("coach", 21)]


def test_only_a_seat_with_a_choice_is_judged_and_only_on_its_choices():
    state = start(seeded_deal(0, DEFAULT_RULES))
    with pytest.raises(IllegalError, match="nothing to decide"):
        hint(view(state, state.dealer))
    with pytest.raises(IllegalError, match="not one of the choices"):
        judge(view(state, state.actor)).verdict(Discard(seat=state.actor, card="上"))


@pytest.mark.parametrize("seed", range(len(GAMES)))
def test_every_choice_of_a_game_gets_a_reason_in_both_languages(seed):
    told, (rules, paying) = 0, GAMES[seed]
    for state in states(play_game(["beginner", "greedy", "random"][: rules.seats], seed, rules)):
        seen = view(state, state.actor or 0, paying)
        assert not re.search("[a-z{]", why_not_win(seen).render("zh"))
        if not seen.actions:
            continue
        judgement = judge(seen)
        assert not judgement.verdict(judgement.hint().action).is_mistake
        for each in judgement.candidates[:2] + judgement.candidates[2::5]:
            verdict = judgement.verdict(each.action)
            assert verdict.is_mistake == (each not in judgement.near_best)
            assert re.fullmatch(r"[^a-z{][^{]*\.", str(verdict.text))
            assert re.fullmatch("[^a-z{]+。", verdict.text.render("zh"))
            assert json.loads(json.dumps(verdict.reason)) == list(verdict.reason)
            assert not verdict.is_mistake or habit_of(verdict.reason) in HABITS
            told += 1
    assert told > 10


def test_every_code_of_a_habit_has_a_sentence():
    assert {code for habit in HABITS.values() for code in habit.codes.split()} <= set(
        FACT_TEMPLATES
    )


def test_a_decision_is_judged_the_same_whatever_the_hidden_cards(record):
    state = next(s for s in states(record) if s.phase == "turn" and s.actor == 0 and s.discards[0])
    other = state.copy()
    hidden = [*other.cards[1], *other.cards[2], *other.wall]
    Random(0).shuffle(hidden)
    for cards in (other.cards[1], other.cards[2], other.wall):
        cards[:] = [hidden.pop() for _ in cards]
    played = record.events[len(state.events)]
    assert judge(view(state, 0)).verdict(played) == judge(view(other, 0)).verdict(played)


def test_what_happens_later_changes_no_earlier_verdict(record, review):
    short = review_game(record.model_copy(update={"events": record.events[:20]}), [0])
    assert short.seats[0].decisions == tuple(d for d in review.seats[0].decisions if d.event < 20)
    assert short.steps[:19] == review.steps[:19]


def test_every_decision_is_listed_and_the_coach_finds_no_fault_in_itself(record, review):
    decided = [n for n, event in enumerate(record.events) if hasattr(event, "auto")]
    assert sorted(d.event for seat in review.seats for d in seat.decisions) == decided
    _, careless, careful = review.seats
    assert (careful.accuracy, careful.mistakes) == (100, [])
    losses = [each.loss for each in careless.mistakes]
    assert losses == sorted(losses, reverse=True) != []
    assert sum(careless.counts[grade] for grade in MISTAKES) == len(losses)
    assert careless.accuracy < 100


def test_forced_and_automatic_moves_are_not_graded(record, review):
    worst = review.seats[1].mistakes[0].event
    events = list(record.events[: worst + 1])
    events[worst] = events[worst].model_copy(update={"auto": "trustee"})
    (seat,) = review_game(record.model_copy(update={"events": tuple(events)}), [1]).seats
    last = seat.decisions[-1]
    assert (last.grade, last.ungraded, last.loss) == (None, "trustee", 0)
    forced = [d for each in review.seats for d in each.decisions if len(d.candidates) == 1]
    assert {(each.grade, each.ungraded) for each in forced} == {(None, "forced")}


def test_steps_have_the_solvers_waits_and_turning_points_their_swings(record, review):
    for state, step in zip(states(record), review.steps, strict=True):
        for seen in (
            view(state, seat) for seat in DEFAULT_RULES.setup.seats if state.hand(seat).size == 25
        ):
            assert step[seen.seat].waits == analysis.waits(seen.hand, seen.rules, seen.seen)
    assert review.turning_points
    for turn in review.turning_points:
        old, new = (review.steps[n][turn.seat].points for n in (turn.event - 1, turn.event))
        assert turn.swing == pytest.approx(new - old)


def test_a_review_is_stored_without_loss_and_in_no_language(review):
    text = review.model_dump_json()
    assert GameReview.model_validate_json(text) == review
    assert " " not in text


def test_a_record_that_breaks_a_rule_is_reviewed_up_to_there(record):
    broken = record.model_copy(update={"events": (*record.events[:8], record.events[0])})
    found = review_game(broken)
    assert len(found.steps) == 8
    assert max(d.event for seat in found.seats for d in seat.decisions) < 8
