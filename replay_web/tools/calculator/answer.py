"""All that the calculator's page says of a hand, with its words."""

from typing import Any

from recorder.hands.groups import FULL_SIZE, KIND_NAMES, MELD_SIZES, Hand
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.scorer import score
from recorder.solver import analysis
from recorder.solver.nearest_wins import NearestWin
from recorder.wording import analysis_text, score_text
from schemas.messages import Joined, Message
from schemas.rules import Rules


def describe_hand(
    hand: Hand, rules: Rules, seen: tuple[str, ...], on_discard: str | None
) -> dict[str, Any]:
    """`score` for a hand that is 圆, `so_far` for any other, and the ways on for 25 or 26 cards."""
    result = score(hand, rules, on_discard) if hand.size == FULL_SIZE else None
    if result and result.tally:
        counted = {"score": score_text.annotate(result.tally, rules, result)}
    else:
        counted = {"so_far": score_text.annotate(count_so_far(hand, rules).tally, rules)}
    if hand.size not in analysis.SIZES:
        return counted
    if result and result.wins:
        return counted | {"wins": True, "headline": analysis_text.name_worth(result)}
    found = analysis.analyze(hand, rules, seen)
    if found.distance == 0:
        verdict = Message("On that discard it is short of 胡. With the same card drawn, it wins.")
        return counted | {"headline": Message("No win on a discard"), "verdict": verdict}
    return counted | {
        "headline": _headline(found),
        "verdict": analysis_text.explain_distance(found, rules),
        "waits": [_wait(hand, wait, rules) for wait in found.waits],
        "accepted": {} if found.waits or found.discards else found.accepted,
        "discards": [
            option._asdict()
            | {
                "leaves": analysis_text.name_distance(option.distance),
                "best": _is_best(option, found),
            }
            for option in found.discards
            if found.distance is not None
        ],
        "nearest": [_target(goal) for goal in found.nearest],
    }


def _is_best(option: analysis.DiscardOption, found: analysis.Analysis) -> bool:
    best = found.discards[0]
    return (option.distance, option.accepts) == (best.distance, best.accepts)


def _headline(found: analysis.Analysis) -> Message:
    if found.distance is None:
        return Message("No win is within reach")
    if found.waits:
        return Message("Waiting for {cards}", cards=Joined(wait.card for wait in found.waits))
    if found.discards:
        best = [option.card for option in found.discards if _is_best(option, found)]
        return Message("Best discard: {cards}", cards=Joined(best))
    return Message("{n} cards from a win", n=found.distance)


def _wait(hand: Hand, wait: analysis.Wait, rules: Rules) -> dict[str, Any]:
    full = hand.add(wait.card)
    drawn, fed = score(full, rules), score(full, rules, wait.card)
    differs = rules.win_on_discard and fed.hu != drawn.hu
    return wait._asdict() | {
        "worth": analysis_text.name_worth(drawn),
        "on_discard": analysis_text.name_worth(fed) if differs else None,
    }


def _target(goal: NearestWin) -> dict[str, Any]:
    groups = [
        {
            "held": group.held,
            "missing": group.missing,
            "hu": group.hu,
            "meld": KIND_NAMES[group.kind] if group.kind in MELD_SIZES else None,
        }
        for group in goal.groups
    ]
    return {"text": analysis_text.explain_target(goal), "groups": groups}
