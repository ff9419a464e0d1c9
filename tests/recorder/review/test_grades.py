import pytest

from recorder.bots.self_play import play_game
from recorder.coach import Candidate
from recorder.game.replay import state_at, states
from recorder.game.view import view
from recorder.review import MISTAKES, judge, review_game
from recorder.review.grades import accuracy, grade
from recorder.review.moments import decisive_moments, without_repeats
from schemas.events import Discard


def move(points, noise=0.0, chance=0.3, pays=0.0):
    return Candidate(Discard(seat=0, card="花五"), 1, 1, {}, chance, points, noise, 0, 17, pays)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, "good"),
        ({"points": 1.64, "chance": 0.246}, "mistake"),
        ({"distance": 2}, "mistake"),
        ({"accepts": 17}, "mistake"),
        ({"chance": 0.3, "hu": 14}, "mistake"),
        ({"chance": 0.3}, "good"),
        ({"risk": 0.06}, "mistake"),
        ({"action": Discard(seat=0, card="花五")}, "mistake"),
        ({"action": Discard(seat=0, card="别杠")}, "mistake"),
    ],
)
def test_a_small_loss_is_a_mistake_only_if_something_can_be_counted(change, expected):
    best = move(2)._replace(accepts=20)
    alike = move(1.7, chance=0.255)._replace(action=Discard(seat=0, card="上"), accepts=19)
    assert grade(alike._replace(**change), best) == expected


@pytest.mark.parametrize(
    ("points", "noise", "expected"),
    [
        (2, 0, "best"),
        (1.95, 0, "good"),
        (1.94, 0, "inaccuracy"),
        (1.85, 0, "inaccuracy"),
        (1.84, 0, "mistake"),
        (1.59, 0, "blunder"),
        (1.5, 0.25, "good"),
        (1.5, 0.24, "blunder"),
        (1.3, 0.5, "blunder"),
    ],
)
def test_a_strong_hand_is_graded_by_points_and_noise_excuses_up_to_a_third(points, noise, expected):
    assert grade(move(points, noise), move(2)) == expected


@pytest.mark.parametrize("unit", [1, 25])
def test_a_weak_hand_is_graded_by_the_share_that_it_loses_unless_it_is_hopeless(unit):
    best, *others = (move(p * unit)._replace(unit=unit) for p in (0.05, 0.041, 0.039, 0.03, 0.01))
    assert [grade(each, best) for each in others] == ["good", "inaccuracy", "mistake", "blunder"]
    assert {grade(each, best._replace(chance=0.019)) for each in others} == {"good"}


def test_a_little_more_risk_is_not_a_share_of_a_weak_hand():
    best = move(-0.9, pays=1)
    assert grade(move(-0.94, pays=1.04), best) == "good"
    assert grade(move(-0.94, pays=1), best) == "mistake"


def test_accuracy_falls_with_the_share_lost_and_leaves_out_a_hopeless_hand():
    best, hopeless = move(1), move(0.01, chance=0.01)
    assert accuracy([(move(0.97), best), (move(0.9), best)]) == 75
    assert accuracy([(best, best), (move(0.7), best), (hopeless, hopeless)]) == 50
    assert accuracy([(hopeless, hopeless)]) == 100
    assert accuracy([]) is None


def test_a_tong_that_is_put_off_is_graded_alike_on_every_turn():
    record = play_game(["beginner", "greedy", "coach"], 101, game=2)
    for event in (6, 34, 38, 46):
        judgement = judge(view(state_at(record, event - 1), 0))
        assert judgement.best.action.type == "tong"
        discards = [each for each in judgement.candidates if each.action.type == "discard"]
        assert judgement.grade(discards[0]) == "inaccuracy"
        assert judgement.verdict(record.events[event]).is_mistake


def test_no_setback_that_loses_a_third_of_a_live_hand_is_good_and_careless_play_shows():
    means = {}
    for bot in ("random", "beginner"):
        games = (play_game([bot, "greedy", "greedy"], 1, game=n) for n in range(6))
        moves = [move for record in games for move in ranked_moves(record)]
        means[bot] = accuracy([(each.candidate(event), each.best) for each, event in moves])
        grave = [
            judgement.grade(each)
            for judgement, _ in moves
            for each in judgement.candidates
            if judgement.best.chance >= 0.02 and each.points < judgement.best.points * 0.66
            if each.distance != judgement.best.distance or not each.keeps_up
        ]
        assert len(grave) > 50 and set(grave) <= set(MISTAKES)
    assert means["random"] + 20 <= means["beginner"] <= 85


def ranked_moves(record):
    """The first seat's choices, each with the event that it chose."""
    for state, event in zip(states(record), record.events[1:], strict=False):
        if state.actor == 0 and len((seen := view(state, 0)).actions) > 1:
            yield judge(seen), event


def test_the_decisive_moments_are_the_costliest_mistakes_with_no_omission_told_twice():
    learner, careful = review_game(
        play_game(["beginner", "greedy", "coach"], 101, game=2), [0, 2]
    ).seats
    moments = decisive_moments(learner.decisions)
    assert learner.mistakes[0] in moments and all(each.is_mistake for each in moments)
    assert len(moments) == 3
    put_off = [each for each in learner.mistakes if each.event in (21, 28, 38)]
    assert len(put_off) == 3 and list(without_repeats(put_off)) == put_off[:1]
    assert [each.event for each in moments] == sorted(each.event for each in moments)
    assert [each.grade for each in decisive_moments(careful.decisions)] == ["best"] * 3
