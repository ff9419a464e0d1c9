"""All that the calculator's page says of a hand, with its words."""

from recorder.game.legality import NO_WIN_AFTER_DUI
from recorder.hands.groups import FULL_SIZE, KIND_NAMES, MELD_SIZES, Hand
from recorder.hands.restrictions import discard_restriction
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.scorer import score
from recorder.solver import analysis
from recorder.solver.nearest_wins import NearestWin
from recorder.wording import analysis_text, score_text
from recorder.wording.other_counts import disagreements
from recorder.wording.verdict import explain_verdict, left_over
from replay_web.tools.calculator.api_models import (
    ExplainedDiscard,
    ExplainedHand,
    ExplainedPlan,
    ExplainedWait,
    LaidOut,
    OtherCount,
    PlannedGroup,
)
from schemas.messages import Joined, Message
from schemas.rules import Rules


def explain_hand(
    hand: Hand, rules: Rules, seen: tuple[str, ...], on_discard: str | None, after_dui: bool
) -> ExplainedHand:
    result = score(hand, rules, on_discard) if hand.size == FULL_SIZE else None
    if result and result.tally and result.wins and after_dui:
        return ExplainedHand(
            score=score_text.explain_score(result.tally, rules),
            why_not=NO_WIN_AFTER_DUI,
            headline=Message("No win just after a 对"),
            verdict=Message("You must discard. The coach can say which card."),
        )
    if result and result.tally:
        answer = ExplainedHand(score=score_text.explain_score(result.tally, rules, result))
        answer.throwable = [
            card for card in dict.fromkeys(hand.cards) if _throwable(hand, card, rules)
        ]
    else:
        answer = ExplainedHand(
            so_far=score_text.explain_score(count_so_far(hand, rules).tally, rules)
        )
    if result and result.wins:
        answer.wins, answer.headline = True, analysis_text.name_worth(result)
    elif hand.size in analysis.SIZES:
        _add_analysis(answer, hand, rules, analysis.analyze(hand, rules, seen))
    if result:
        answer.why_not = None if result.wins else explain_verdict(hand, result, rules)
        if not result.round:
            cards, tally, _ = left_over(hand, rules)
            groups = [group.cards for group in tally.groups]
            answer.laid_out = LaidOut(groups=groups, left_over=cards)
        answer.other_counts = [
            OtherCount(presets=each.names, outcome=each.outcome, groups=each.groups)
            for each in disagreements(hand, rules, on_discard)
        ]
    return answer


def _throwable(hand: Hand, card: str, rules: Rules) -> bool:
    return rules.win_on_discard and not discard_restriction(hand, card, rules)


def _add_analysis(
    answer: ExplainedHand, hand: Hand, rules: Rules, found: analysis.Analysis
) -> None:
    if found.distance == 0:
        answer.headline = Message("No win on a discard")
        answer.verdict = Message(
            "On that discard it is short of 胡. With the same card drawn, it wins."
        )
        return
    answer.headline = _headline(found)
    answer.verdict = analysis_text.explain_distance(found, rules)
    answer.waits = [_wait(hand, wait, rules) for wait in found.waits]
    answer.accepted = {} if found.waits or found.discards else found.accepted
    options = () if found.distance is None else found.discards
    answer.discards = [_discard(option, found) for option in options]
    answer.kept_wild = analysis_text.explain_kept_wild(hand, rules) if options else None
    answer.nearest = [_plan(goal) for goal in found.nearest]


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
        return Message("Nearest to a win: discard {cards}", cards=Joined(best))
    return Message("{n} cards from a win", n=found.distance)


def _discard(option: analysis.DiscardOption, found: analysis.Analysis) -> ExplainedDiscard:
    return ExplainedDiscard(
        card=option.card,
        distance=option.distance,
        accepts=option.accepts,
        faces=option.faces,
        leaves=analysis_text.name_distance(option.distance),
        best=_is_best(option, found),
    )


def _wait(hand: Hand, wait: analysis.Wait, rules: Rules) -> ExplainedWait:
    full = hand.add(wait.card)
    drawn, on_discard = score(full, rules), None
    if _throwable(full, wait.card, rules):
        fed = score(full, rules, wait.card)
        on_discard = analysis_text.name_worth(fed) if fed.hu != drawn.hu else None
    return ExplainedWait(
        card=wait.card,
        left=wait.left,
        hu=wait.hu,
        worth=analysis_text.name_worth(drawn),
        on_discard=on_discard,
    )


def _plan(goal: NearestWin) -> ExplainedPlan:
    groups = [
        PlannedGroup(
            held=group.held,
            missing=group.missing,
            hu=group.hu,
            meld=KIND_NAMES[group.kind] if group.kind in MELD_SIZES else None,
        )
        for group in goal.groups
    ]
    return ExplainedPlan(text=analysis_text.explain_nearest_win(goal), groups=groups)
