"""Every sentence and plan, in whole games, against the cards.

`EXPLAINED_GAMES=60 pytest tests/recorder/review/test_claims.py` checks more games.
"""

import os
import re
from math import log
from random import Random

import pytest

from recorder.bots.self_play import play_game
from recorder.coach import evaluate
from recorder.game.replay import states
from recorder.game.view import view
from recorder.review import judge
from recorder.review.fact_templates import FACT_TEMPLATES
from recorder.review.plan_json import plans_json
from recorder.review.reason_facts import with_clauses
from schemas.match import NOBODY_PAYS, Paying
from schemas.rules import PRESETS, Rules
from tests.recorder.review.claims import CLAIMS, Case, Side, check_plan

SETTINGS = [
    *((rules, NOBODY_PAYS) for rules in PRESETS.values()),
    (Rules(seats=2), NOBODY_PAYS),
    (PRESETS["common"], Paying(losers_pay=True, discarder_pays="both_shares")),
]
GAMES = int(os.environ.get("EXPLAINED_GAMES", len(SETTINGS)))
#: The factor of the expected points that a reason blames, by its codes.
BLAMES = {
    "safety": {"danger", "danger_unseen", "dui_risks", "safer", "safer_seen", "no_discard"},
    "worth": {
        "cheapens",
        "quicker_but",
        "nearer_but",
        "richer",
        "richer_hand",
        "next_step",
        "richer_later",
    },
    "chance": {
        "throws",
        "richer_but",
        "nearer",
        "ready_instead",
        "wider",
        "wider_wait",
        "likelier",
    },
}


def case_of(judgement, verdict):
    seen, ranked = judgement.view, judgement.candidates
    if any(plan.chance != judgement.candidate(plan.action).chance for plan in verdict.plans):
        # A discard's plan is for its own nearest wins, and so are its figures.
        alone = evaluate(
            seen._replace(actions=tuple(a for a in seen.actions if a.type == "discard"))
        )
        judgement = judgement._replace(candidates=(*alone, *ranked))
    sides = [Side(seen, judgement.candidate(plan.action), plan) for plan in verdict.plans]
    sides = sides or [Side(seen, each, None) for each in (verdict.candidate, ranked[0])]
    sides.sort(key=lambda side: side.figures.points)
    return Case(seen, ranked, sides[0], sides[-1])


def check_verdict(judgement, verdict):
    case, facts = case_of(judgement, verdict), list(with_clauses(verdict.reason))
    for side in {case.worse, case.better}:
        if side.plan:
            check_plan(side)
    for fact in facts:
        case.check(fact)
    check_words(verdict, case)
    if verdict.is_mistake:
        assert [plan.role for plan in verdict.plans] == ["played", "coach"]
        if not judgement.view.paying.losers_pay:
            check_cause(case, {fact["code"] for fact in facts})


def check_words(verdict, case):
    english, chinese = str(verdict.text), verdict.text.render("zh")
    assert 1 <= len(re.findall(r"\.(?!\d)", english)) == chinese.count("。") <= 2 and not re.search(
        "[a-z{]", chinese
    )
    is_best = verdict.grade == "best"
    assert is_best or not re.search(r"\b(best|safest|least)\b", english)
    assert is_best or re.search("[Tt]he coach prefers|could have won", english)
    if verdict.is_mistake and case.better.action.type == "discard":
        assert f"hrowing {case.better.thrown}" not in str(verdict.objection)
    for plan in plans_json(verdict.plans):
        assert not re.search("[a-z{]", plan["title"].render("zh") + plan["caption"].render("zh"))
        bonus = re.search(r"(\d+) for black 对", str(plan["caption"]))
        shown = sum(group["hu"] for group in plan["groups"]) + int(bonus[1] if bonus else 0)
        assert shown == (plan["hu"] or 0)
    if richer := next((plan for plan in verdict.plans if plan.merit == "richer"), None):
        assert richer.hu > min(plan.hu for plan in verdict.plans)
    assert "and these plans do not show it" not in english
    if is_best:  # The reader has not made the other move.
        assert not re.search("your (plan|discard|quickest wins)|yours|you could still", english)


def check_cause(case, codes):
    """Expected points are a product of three factors. The one that is blamed lost the most."""
    worse, better = case.worse.figures, case.better.figures
    # Figures that count on a later move are one share of the best's, with no factors of their own.
    if min(worse.chance, better.chance) < 0.01 or worse.next_move:
        return
    if codes & {"dui_breaks_tong", "dui_breaks_wild_kan"}:
        return  # Both chance and worth are told, wherever they are lost.
    lost = {"safety": log((1 - better.risk) / (1 - worse.risk))}
    lost["chance"] = log(better.chance / worse.chance) - lost["safety"]
    lost["worth"] = log(better.points_per_win / worse.points_per_win)
    if case.better.action.type in ("tong", "fan") and case.view.phase == "turn":
        lost["chance"] += lost.pop("safety")  # The discard is only put off.
    are_discards = worse.action.type == better.action.type == "discard"
    if are_discards and worse.risk > better.risk:
        lost["chance"] += min(lost["worth"], 0)  # It wins more often, but for less.
    if worse.faces == better.faces and worse.distance == 1 and lost.get("safety", 0) > 0.025:
        lost["safety"] += max(lost["chance"], 0)  # The hands wait for the same cards.
    if are_discards and not codes & BLAMES["worth"] and lost["chance"] > lost["worth"] / 2:
        lost["worth"] = min(lost["worth"], lost["chance"])  # Plans may not show a gap in worth.
    for factor, own in BLAMES.items():
        assert not codes & own or lost[factor] > max(lost.values()) - 0.01


@pytest.mark.parametrize("seed", range(GAMES))
def test_every_sentence_and_plan_is_true_of_the_cards(seed):
    """For the move played, the best, and one at random, at each choice of a beginner."""
    (rules, paying), chance, checked = SETTINGS[seed % len(SETTINGS)], Random(seed), 0
    record = play_game(["beginner", "greedy", "beginner"][: rules.seats], seed, rules)
    for state, played in zip(states(record), record.events[1:], strict=False):
        if state.actor not in (0, 2) or not (seen := view(state, state.actor, paying)).actions:
            continue
        judgement = judge(seen)
        for action in (played, judgement.best.action, chance.choice(seen.actions)):
            verdict = judgement.verdict(action)
            try:
                check_verdict(judgement, verdict)
            except AssertionError as error:
                error.add_note(f"Event {len(state.events)}: {verdict.text}")
                raise
            checked += 1
    assert checked


def test_every_sentence_about_a_move_has_a_check():
    codes = list(FACT_TEMPLATES)
    assert set(codes[: codes.index("game_over")]) - set(CLAIMS) == {"not_the_best"}
