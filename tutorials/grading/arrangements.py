"""The scorer's arrangements of a hand or of part of one, ranked and explained for a lesson."""

from recorder.hands.groups import FULL_SIZE, Hand
from recorder.hands.regrouping import layouts, may_regroup, regrouping
from recorder.scoring.hu_table import main_jing_choices, points_for
from recorder.scoring.listing import groups_of, list_arrangements, recounted
from recorder.scoring.scorer import Score, Tally
from recorder.wording.score_text import ExplainedScore, explain_result, explain_score
from schemas.errors import IllegalError
from schemas.messages import Message
from schemas.rules import Rules

__all__ = ["all_tallies", "annotated", "best_tally", "groups_of", "loose_stacks", "recounted"]


def all_tallies(
    hand: Hand, rules: Rules, main_jing: str | None = None, on_discard: str | None = None
) -> list[Tally]:
    """Every arrangement, most 胡 first. Only part of a hand takes its 主精 from `main_jing`.

    Under 换统 those of a whole hand include each way to lay its face-down melds again.
    """
    is_full = hand.size == FULL_SIZE
    found = list_arrangements(hand, rules, on_discard)
    for layout in layouts(hand, rules, on_discard) if is_full and may_regroup(hand, rules) else ():
        change = regrouping(hand, layout)
        laid_again = list_arrangements(layout, rules, on_discard)
        found += [tally._replace(regrouping=change) for tally in laid_again]
    ranked = sorted(
        (
            recounted(tally, main, rules)
            for tally in found
            for main in (main_jing_choices(tally.jing_held, rules) if is_full else [main_jing])
        ),
        key=lambda tally: (-tally.hu, len(tally.regrouping.taken_up) if tally.regrouping else 0),
    )
    if not ranked and is_full:
        raise IllegalError(explain_result(Score(None, 0), rules))
    if not ranked:
        raise IllegalError(Message("These cards do not make whole groups and at most one 口."))
    return ranked


def best_tally(hand: Hand, rules: Rules) -> Tally:
    return all_tallies(hand, rules)[0]


def loose_stacks(tally: Tally) -> tuple[tuple[str, ...], ...]:
    """The cards of each group that is not a meld."""
    return tuple(group.cards for group in tally.in_hand)


def annotated(hand: Hand, tally: Tally, rules: Rules) -> ExplainedScore:
    """A tally with its explanation. Part of a hand has no points, and only a given 主精."""
    if hand.size == FULL_SIZE:
        return explain_score(tally, rules, Score(tally, points_for(tally.hu, rules)))
    given = tally.main_jing and Message("Here {jing} is 主精.", jing=tally.main_jing)
    return explain_score(tally, rules) | {"main_jing_text": given or ""}
